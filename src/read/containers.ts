// The formats that ffmpeg reads. Only a file that looks like one, or is named like one, is shown to it.
import type { Format } from './formats.ts'

/** A recording is streamed, so its size costs no memory. */
const MOST_RECORDING_BYTES = 50 * 1024 ** 3

interface Container {
  /** ffmpeg's name for its reader. */
  demuxer: string
  mediaType: string
  /** Those that only audio has. */
  extensions?: string
  signature?: RegExp
  /** Whether other files may begin like this by chance, so that ffmpeg must tell. */
  doubtful?: true
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures are bytes
// biome-ignore format: one row a line
const CONTAINERS: Container[] = [
  { demuxer: 'wav', mediaType: 'audio/wav', extensions: 'wav bwf', signature: /^(RIF[FX]|RF64|BW64).{4}WAVE/s },
  { demuxer: 'flac', mediaType: 'audio/flac', extensions: 'flac', signature: /^fLaC/ },
  { demuxer: 'ogg', mediaType: 'audio/ogg', extensions: 'ogg oga opus spx', signature: /^OggS\0/ },
  { demuxer: 'mov', mediaType: 'audio/mp4', extensions: 'm4a m4b 3ga', signature: /^.{4}ftyp(?!avi[fs]|mif1)/s },
  { demuxer: 'matroska', mediaType: 'audio/webm', extensions: 'weba', signature: /^\x1a\x45\xdf\xa3.{0,40}webm/s },
  { demuxer: 'matroska', mediaType: 'audio/matroska', extensions: 'mka', signature: /^\x1a\x45\xdf\xa3/ },
  { demuxer: 'aiff', mediaType: 'audio/aiff', extensions: 'aif aiff aifc', signature: /^FORM.{4}AIF[FC]/s },
  { demuxer: 'caf', mediaType: 'audio/x-caf', extensions: 'caf', signature: /^caff\0\x01/ },
  { demuxer: 'amr', mediaType: 'audio/amr', extensions: 'amr awb', signature: /^#!AMR(-WB)?\n/ },
  { demuxer: 'asf', mediaType: 'audio/x-ms-wma', extensions: 'wma', signature: /^\x30\x26\xb2\x75\x8e\x66\xcf\x11/ },
  { demuxer: 'au', mediaType: 'audio/basic', extensions: 'au snd', signature: /^\.snd\0/ },
  { demuxer: 'w64', mediaType: 'audio/x-w64', extensions: 'w64', signature: /^riff\x2e\x91\xcf\x11/ },
  { demuxer: 'wv', mediaType: 'audio/x-wavpack', extensions: 'wv', signature: /^wvpk/, doubtful: true },
  { demuxer: 'ape', mediaType: 'audio/x-ape', extensions: 'ape' },
  { demuxer: 'nistsphere', mediaType: 'audio/x-nist', extensions: 'sph', signature: /^NIST_1A\n/ },
  // An ID3 tag may stand before any of these. UTF-16's byte order mark would pass for a frame of MPEG's first layer.
  { demuxer: 'mp3', mediaType: 'audio/mpeg', extensions: 'mp3 mp2 mpga', signature: /^(ID3[\x02-\x04]|\xff[\xe2-\xe5\xf2-\xf5\xfa-\xfd])/, doubtful: true },
  { demuxer: 'aac', mediaType: 'audio/aac', extensions: 'aac', signature: /^\xff[\xf0\xf1\xf8\xf9]/, doubtful: true },
  { demuxer: 'ac3', mediaType: 'audio/ac3', extensions: 'ac3', signature: /^\x0b\x77/, doubtful: true },
  { demuxer: 'eac3', mediaType: 'audio/eac3', extensions: 'eac3 ec3' },
  { demuxer: 'avi', mediaType: 'video/x-msvideo', signature: /^RIFF.{4}AVI /s },
]
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are bytes

/** Of rarer formats, which ffmpeg tells. */
const OTHER_EXTENSIONS = 'dff ds2 dsf dss dts g722 gsm mlp mpc oma qcp ra shn sln tak thd tta voc'

function formatOf(container?: Container): Format {
  const extensions = (container ? container.extensions : OTHER_EXTENSIONS)?.split(' ') ?? []
  return {
    name: 'audio',
    mediaType: container?.mediaType ?? 'application/octet-stream',
    kind: 'audio',
    extensions: extensions.map((extension) => `.${extension}`),
    signature: container?.signature,
    mostBytes: MOST_RECORDING_BYTES,
    guessed: !container?.signature || container.doubtful,
    load: async () => {
      const { mediaReader } = await import('./media.ts')
      return mediaReader(container?.signature && !container.doubtful ? container.demuxer : undefined)
    },
  }
}

export const RECORDINGS = CONTAINERS.map(formatOf)
/** For a file that has no known signature, and is still worth a try. */
export const ANY_RECORDING = formatOf()

/** Of a file whose format ffmpeg told. */
export function mediaTypeOf(demuxer: string): string {
  return CONTAINERS.findLast((container) => container.demuxer === demuxer)?.mediaType ?? `audio/x-${demuxer}`
}
