// When, where and with what a photo was taken, from its EXIF. None of it is read unless it is asked for.
import readExif from 'exif-reader'
import type { Capture, Problem } from '../../record/types.ts'
import type { Bytes } from '../reader.ts'

/** Bytes. A TIFF's tags may lie anywhere in it, so it is read whole, and a damaged tag may claim all of it. */
const LARGEST_TIFF = 64 * 2 ** 20
/** Six decimals of a degree are a tenth of a metre. */
const DECIMALS = 6
/** A camera whose clock was never set writes zeros. */
const FIRST_YEAR = 1900

export interface Tags {
  capture?: Capture
  problems: Problem[]
}

export function tagsOfTiff(bytes: Bytes): Tags {
  if (bytes.size > LARGEST_TIFF) return unread(`the TIFF is over ${LARGEST_TIFF / 2 ** 20} MB; save it as a JPEG`)
  const whole = new Uint8Array(bytes.size)
  bytes.read(whole, 0)
  return tagsOf(whole)
}

export function tagsOf(exif: Uint8Array | undefined): Tags {
  if (!exif) return { problems: [] }
  try {
    const capture = captureOf(readExif(Buffer.from(exif.buffer, exif.byteOffset, exif.length)))
    return { ...(capture && { capture }), problems: [] }
  } catch {
    return unread('its EXIF is damaged, or of a form that is not known')
  }
}

function unread(reason: string): Tags {
  const message = `when and where the photo was taken was not read, since ${reason}`
  return { problems: [{ code: 'unread-metadata', severity: 'note', message, anchors: [] }] }
}

/** In a damaged file, any tag may have any type. */
function captureOf({ Image: image, Photo: photo, GPSInfo: gps }: ReturnType<typeof readExif>): Capture | undefined {
  const latitude = degreesOf(gps?.GPSLatitude, textOf(gps?.GPSLatitudeRef), 'NS', 90)
  const longitude = degreesOf(gps?.GPSLongitude, textOf(gps?.GPSLongitudeRef), 'EW', 180)
  // A receiver that had no fix says that its reading is void, or writes zeros.
  const isFixed =
    latitude !== undefined && longitude !== undefined && (latitude !== 0 || longitude !== 0) && gps?.GPSStatus !== 'V'
  const height = Number.isFinite(gps?.GPSAltitude) ? Number(gps!.GPSAltitude!.toFixed(1)) : undefined
  const altitude = height !== undefined && { altitude: gps?.GPSAltitudeRef === 1 ? -height : height }
  const fields: { [Field in keyof Capture]: Capture[Field] | undefined } = {
    taken: timeOf(photo?.DateTimeOriginal ?? photo?.DateTimeDigitized, textOf(photo?.OffsetTimeOriginal)),
    make: textOf(image?.Make),
    model: textOf(image?.Model),
    lens: textOf(photo?.LensModel),
    serial: textOf(photo?.BodySerialNumber) ?? textOf(image?.CameraSerialNumber),
    lensSerial: textOf(photo?.LensSerialNumber),
    position: isFixed ? { latitude, longitude, ...altitude } : undefined,
  }
  const known = Object.entries(fields).filter(([, value]) => value !== undefined)
  return known.length > 0 ? Object.fromEntries(known) : undefined
}

/** One that is not ASCII comes as bytes. Many are padded. */
function textOf(value: unknown): string | undefined {
  const text = typeof value === 'string' || Buffer.isBuffer(value) ? value.toString() : ''
  return text.split('\0')[0]!.trim().normalize('NFC') || undefined
}

/** The library takes the camera's clock for UTC, so its UTC is the local time. */
function timeOf(clock: unknown, offset = ''): string | undefined {
  if (!(clock instanceof Date) || !(clock.getUTCFullYear() > FIRST_YEAR)) return undefined
  return clock.toISOString().replace(/\.\d+Z$/, /^[+-]\d\d:\d\d$/.test(offset) ? offset : '')
}

/** `sides` has the letter of the positive side, and then that of the negative. */
function degreesOf(parts: unknown, side: string | undefined, sides: string, most: number): number | undefined {
  if (!Array.isArray(parts) || side?.length !== 1 || !sides.includes(side)) return undefined
  const [degrees, minutes, seconds] = parts as number[]
  const size = degrees! + (minutes || 0) / 60 + (seconds || 0) / 3600
  return size >= 0 && size <= most ? Number((side === sides[0] ? size : -size).toFixed(DECIMALS)) || 0 : undefined
}
