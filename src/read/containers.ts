// The formats that ffmpeg reads. Only a file that looks like one, or is named like one, is shown to it.
import type { Format } from './formats.ts'

/** A recording is streamed, so its size costs no memory. */
const MOST_RECORDING_BYTES = 50 * 1024 ** 3

export interface Container {
  /** ffmpeg's name for its reader. */
  demuxer: string
  /** Of a file with sound alone, and of one with pictures. */
  mediaType: string
  videoType?: string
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
  { demuxer: 'ogg', mediaType: 'audio/ogg', videoType: 'video/ogg', extensions: 'ogg oga ogv opus spx', signature: /^OggS\0/ },
  { demuxer: 'mov', mediaType: 'audio/mp4', videoType: 'video/quicktime', extensions: 'mov', signature: /^(.{4}ftypqt|\0.{3}(moov|wide|free|skip)|.{4}mdat[\0-\x08])/s },
  { demuxer: 'mov', mediaType: 'audio/mp4', videoType: 'video/mp4', extensions: 'm4a m4b 3ga mp4 m4v 3gp 3g2', signature: /^.{4}ftyp(?!avi[fs]|mif1)/s },
  { demuxer: 'matroska', mediaType: 'audio/webm', videoType: 'video/webm', extensions: 'weba webm', signature: /^\x1a\x45\xdf\xa3.{0,40}webm/s },
  { demuxer: 'matroska', mediaType: 'audio/matroska', videoType: 'video/matroska', extensions: 'mka mkv', signature: /^\x1a\x45\xdf\xa3/ },
  { demuxer: 'aiff', mediaType: 'audio/aiff', extensions: 'aif aiff aifc', signature: /^FORM.{4}AIF[FC]/s },
  { demuxer: 'caf', mediaType: 'audio/x-caf', extensions: 'caf', signature: /^caff\0\x01/ },
  { demuxer: 'amr', mediaType: 'audio/amr', extensions: 'amr awb', signature: /^#!AMR(-WB)?\n/ },
  { demuxer: 'asf', mediaType: 'audio/x-ms-wma', videoType: 'video/x-ms-wmv', extensions: 'wma wmv asf', signature: /^\x30\x26\xb2\x75\x8e\x66\xcf\x11/ },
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
  { demuxer: 'avi', mediaType: 'video/x-msvideo', extensions: 'avi', signature: /^RIFF.{4}AVI /s },
  { demuxer: 'flv', mediaType: 'video/x-flv', extensions: 'flv', signature: /^FLV\x01/ },
  { demuxer: 'mpeg', mediaType: 'video/mpeg', extensions: 'mpg mpeg vob', signature: /^\0\0\x01\xba/ },
  // Its packets begin with a G, and a camcorder puts four bytes before each. `.ts` and `.mts` are TypeScript's too.
  { demuxer: 'mpegts', mediaType: 'video/mp2t', extensions: 'm2ts', signature: /^(?=.{0,999}\0)((G.{187}){4}|(.{4}G.{187}){4})/s, doubtful: true },
  { demuxer: 'mxf', mediaType: 'application/mxf', extensions: 'mxf', signature: /^\x06\x0e\x2b\x34\x02\x05\x01\x01/ },
]
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are bytes

/** Of rarer formats, which ffmpeg tells. */
const OTHER_EXTENSIONS =
  'dff ds2 dsf dss dts g722 gsm mlp mpc oma qcp ra shn sln tak thd tta voc dv h264 hevc ivf m2v nut rmvb wtv y4m'

function formatOf(container?: Container): Format {
  const extensions = (container ? container.extensions : OTHER_EXTENSIONS)?.split(' ') ?? []
  return {
    name: container?.mediaType.startsWith('audio') === false ? 'video' : 'audio',
    mediaType: container?.mediaType ?? 'application/octet-stream',
    kind: 'audio',
    extensions: extensions.map((extension) => `.${extension}`),
    signature: container?.signature,
    mostBytes: MOST_RECORDING_BYTES,
    guessed: !container?.signature || container.doubtful,
    load: async () => {
      const { mediaReader } = await import('./media.ts')
      return mediaReader(container?.signature && !container.doubtful ? container : undefined)
    },
  }
}

export const RECORDINGS = CONTAINERS.map(formatOf)
/** For a file that has no known signature, and is still worth a try. */
export const ANY_RECORDING = formatOf()

/** Of a file whose format ffmpeg told. */
export function containerOf(demuxer: string): Container {
  const unlisted = { demuxer, mediaType: `audio/x-${demuxer}`, videoType: `video/x-${demuxer}` }
  return CONTAINERS.findLast((container) => container.demuxer === demuxer) ?? unlisted
}
