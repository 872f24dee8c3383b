// Cuts a track into parts, as it is decoded.
import type { Ending, SoundStretch } from '../../engines/ffmpeg/types.ts'
import type { Services } from '../../engines/services.ts'
import { mixDown } from './channels.ts'
import { amplify, centre, gainFor, quietestMoment } from './loudness.ts'
import { type Part, RATE } from './types.ts'

/** Seconds. Long enough to fill a model's batches, and short enough that little is lost with one, or held in memory. */
export const PART_SECONDS = 240
/** Seconds on each side of a part's due end in which the cut is sought. Anyone draws breath in twice this. */
const REACH = 10
/** Seconds past a part's due end. A recording that ends within them ends with that part. */
const TAIL = 40
/** Seconds that are mixed down at once. All the channels of a whole part would take much memory. */
const BLOCK = 10

/** How far the cutting has come. */
export interface Cursor {
  /** Frames that were decoded. */
  decoded: number
  /** The last of them, which are in no part yet. */
  rest: Float32Array
  /** Of each channel in the mix. */
  signs: number[]
}

/** The next part, and where to go on or how the track ended. Only a track without samples gives an empty part. */
export async function cutPart(
  stretch: SoundStretch,
  services: Services,
  cursor: Cursor = { decoded: 0, rest: new Float32Array(), signs: Array(stretch.channels).fill(1) },
): Promise<{ part: Part; next?: Cursor; ending?: Ending }> {
  const start = stretch.from + (cursor.decoded - cursor.rest.length) / RATE
  const signs = [...cursor.signs]
  const held = new Float32Array((PART_SECONDS + TAIL) * RATE)
  held.set(cursor.rest)
  let [length, decoded] = [cursor.rest.length, cursor.decoded]
  while (length < held.length) {
    const { samples, ending } = await services.readSound(stretch, decoded, Math.min(BLOCK * RATE, held.length - length))
    const mixed = mixDown(samples, signs)
    held.set(mixed, length)
    length += mixed.length
    decoded += mixed.length
    if (ending) return { part: partOf(held.slice(0, length), start), ending }
  }
  const earliest = (PART_SECONDS - REACH) * RATE
  const cut = earliest + quietestMoment(held.subarray(earliest, (PART_SECONDS + REACH) * RATE))
  return { part: partOf(held.slice(0, cut), start), next: { decoded, rest: held.slice(cut), signs } }
}

function partOf(samples: Float32Array, start: number): Part {
  const gain = gainFor(samples)
  centre(samples, gain)
  return { start, samples, gain, dips: amplify(samples, gain) }
}
