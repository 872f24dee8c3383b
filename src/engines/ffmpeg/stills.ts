// The frames that are on show at some moments, at full quality.
import { buffer } from 'node:stream/consumers'
import type { Bitmap } from '../../marks/types.ts'
import { KedgeError } from '../../record/errors.ts'
import { clock } from '../../record/time.ts'
import { frameForFrame, inputArguments } from './input.ts'
import { isError, start } from './programs.ts'
import { toneFilters } from './tones.ts'
import type { Media, Stills } from './types.ts'

/** Steps a second. Each frame is repeated on these until the next, since a screen recorder's may last for minutes. */
const GRID = 200
/** Seconds by which a frame's time may have been rounded down. */
const ROUNDING = 0.001
/** Seconds before the first moment. In a file with no index, a seek may land after the frame that decoding needs. */
const RUN_UPS = [0, 15, Infinity]
/** Seconds for which the last frame stays on show, past the file's stated length. */
const HELD = 60

export async function readStills(path: string, media: Media, stills: Stills, signal: AbortSignal): Promise<Bitmap[]> {
  const { width, height, times } = stills
  const bytes = width * height * 4
  let complaint: string | undefined
  for (const runUp of RUN_UPS) {
    const seek = Math.max(0, times[0]! - runUp)
    const steps = times.map((time) => Math.ceil((time - seek + ROUNDING) * GRID))
    const distinct = [...new Set(steps)]
    const { output, ended } = start('ffmpeg', argumentsFor(path, media, stills, seek, distinct), signal, (remark) => {
      if (isError(remark)) complaint ??= remark.text
    })
    const [all] = await Promise.all([buffer(output), ended])
    if (all.length === distinct.length * bytes) {
      const pixelsAt = (index: number) => new Uint8Array(all.subarray(index * bytes, (index + 1) * bytes))
      return steps.map((step) => ({ width, height, pixels: pixelsAt(distinct.indexOf(step)) }))
    }
    if (seek === 0) break
  }
  throw new KedgeError(
    'damaged-file',
    `ffmpeg finds no frame at ${clock(times[0]!)}${complaint ? ` (${complaint})` : ''}`,
  )
}

function argumentsFor(path: string, media: Media, { track, width, height }: Stills, seek: number, steps: number[]) {
  const { isInterlaced, transfer } = media.videos.find(({ index }) => index === track)!
  const filters = [
    ...(isInterlaced ? ['yadif=deint=interlaced'] : []),
    `fps=${GRID}:round=up`,
    `tpad=stop_mode=clone:stop=${Math.ceil((media.duration ?? 0) + HELD) * GRID}`,
    `trim=end_pts=${steps.at(-1)! + 1}`,
    `select='${steps.map((step) => `eq(pts,${step})`).join('+')}'`,
    `scale=${width}:${height}:flags=bicubic+full_chroma_int+accurate_rnd`,
    ...toneFilters(transfer),
  ]
  return [
    ...['-nostdin', '-nostats', '-loglevel', 'level+error'],
    ...(seek > 0 ? ['-noaccurate_seek', '-ss', seek.toFixed(6)] : []),
    ...inputArguments(path, media.demuxer),
    ...['-map', `0:${track}`, '-vf', filters.join(','), '-frames:v', `${steps.length}`, ...frameForFrame(media)],
    ...['-threads', '1', '-f', 'rawvideo', '-pix_fmt', 'rgba', 'pipe:1'],
  ]
}
