// Pictures as rows of RGB, and what a presenter's program does between two of them.
import sharp from 'sharp'
import { escaped } from '../decks/photograph.ts'

export interface Size {
  width: number
  height: number
}

export type Still = Size & { data: Buffer }

const rawOf = ({ width, height }: Size) => ({ raw: { width, height, channels: 3 as const } })

export async function stillOf(source: string | Buffer, size: Size, fit: 'fill' | 'cover' = 'fill'): Promise<Still> {
  const { width, height } = size
  return {
    width,
    height,
    data: await sharp(source).resize(width, height, { fit }).flatten().toColourspace('srgb').raw().toBuffer(),
  }
}

/** `body` is SVG on a stage of 1280 by 720. */
export const svgOf = (body: string, { width, height }: Size): Buffer =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 1280 720" preserveAspectRatio="none">${body}</svg>`,
  )

export const textAt = (x: number, y: number, text: string, style: string): string =>
  `<text x="${x}" y="${y}" xml:space="preserve" style="${style}">${escaped(text)}</text>`

export async function drawnOn(still: Still, body: string): Promise<Still> {
  const drawing = sharp(still.data, rawOf(still)).composite([{ input: svgOf(body, still) }])
  return { ...still, data: await drawing.removeAlpha().raw().toBuffer() }
}

/** With rows of `other`, from its row `from` on, in an area. */
export function pasted(still: Still, other: Still, area: Size & { left: number; top: number }, from: number): Still {
  const data = Buffer.from(still.data)
  for (let row = 0; row < area.height && from + row < other.height; row++) {
    const start = (from + row) * other.width * 3
    other.data.copy(data, ((area.top + row) * still.width + area.left) * 3, start, start + area.width * 3)
  }
  return { ...still, data }
}

function mixed(one: Still, other: Still, ofOne: number, ofOther: number): Still {
  const data = Buffer.allocUnsafe(one.data.length)
  for (let at = 0; at < data.length; at++) data[at] = one.data[at]! * ofOne + other.data[at]! * ofOther
  return { ...one, data }
}

/** Each gives the picture when a share of the change is done. */
export const TRANSITIONS = {
  dissolve: (from: Still, to: Still, done: number) => mixed(from, to, 1 - done, done),
  fade: (from: Still, to: Still, done: number) => mixed(from, to, Math.max(0, 1 - 2 * done), Math.max(0, 2 * done - 1)),
  wipe: (from: Still, to: Still, done: number) =>
    pasted(from, to, { left: 0, top: 0, width: Math.round(from.width * done), height: from.height }, 0),
  push(from: Still, to: Still, done: number): Still {
    const bytes = Math.round(from.height * done) * from.width * 3
    return { ...from, data: Buffer.concat([from.data.subarray(bytes), to.data.subarray(0, bytes)]) }
  },
}

export const ppmOf = ({ width, height, data }: Still): Buffer =>
  Buffer.concat([Buffer.from(`P6\n${width} ${height}\n255\n`), data])
