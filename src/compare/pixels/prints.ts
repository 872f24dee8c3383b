// Which corner of one picture is which of another.

import type { Match } from '../../marks/fitting.ts'
import { findCorners } from '../../marks/pixels/corners.ts'
import { shrink } from '../../marks/pixels/gray.ts'
import { blurred } from '../../marks/pixels/planes.ts'
import { seededRandom } from '../../marks/random.ts'
import type { Gray, Point } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'

/** A corner's print says, of 256 pairs of pixels this near to it, which is the lighter. */
const PRINT_REACH = 13
const PRINT_WORDS = 8
/** Prints bear a change of scale of about an eighth, so they are taken at sizes this far apart. */
const SIZE_STEP = 1.26
const SIZES = 6
/** In pixels: the side of the tile that gives one corner. */
const PRINT_SPACING = 17
/** In bits: prints of one corner differ by less, and by less than this share of what the next best does. */
const MOST_BITS = 64
const RIVAL_SHARE = 0.9

const random = seededRandom(1)
const PROBES = Array.from({ length: PRINT_WORDS * 32 * 4 }, () => Math.round((random() - random()) * PRINT_REACH))

interface Prints {
  places: Point[]
  words: Int32Array
}

function printsOf(gray: Gray): Prints {
  const places: Point[] = []
  const words: number[] = []
  for (let size = 0, level = gray; size < SIZES; size++) {
    if (size) level = shrink(level, Math.ceil(level.width / SIZE_STEP), Math.ceil(level.height / SIZE_STEP))
    const soft = blurred(level, 1.3)
    const { width, height, pixels } = soft
    const steps = Int32Array.from(
      { length: PROBES.length / 2 },
      (_, at) => PROBES[at * 2]! * width + PROBES[at * 2 + 1]!,
    )
    for (const [x, y] of findCorners(soft, (width * height) / PRINT_SPACING ** 2, PRINT_REACH)) {
      places.push([((x + 0.5) * gray.width) / width, ((y + 0.5) * gray.height) / height])
      for (let step = 0, word = 0, at = y * width + x; step < steps.length; step += 2) {
        word = (word << 1) | Number(pixels[at + steps[step]!]! > pixels[at + steps[step + 1]!]! + 1)
        if (step % 64 === 62) words.push(word)
      }
    }
  }
  return { places, words: Int32Array.from(words) }
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555)
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** Corners that look alike, the surest first. Many are wrong. */
export function matchCorners(grays: Both<Gray>): Match[] {
  const [one, other] = onBoth(grays, printsOf)
  const [ones, others] = [one.words, other.words]
  const taken = new Map<number, { match: Match; share: number }>()
  one.places.forEach((place, index) => {
    let [best, rival, found] = [MOST_BITS * 2, MOST_BITS * 2, -1]
    for (let candidate = 0; candidate < other.places.length; candidate++) {
      let bits = 0
      for (let word = 0; word < PRINT_WORDS && bits < rival; word++) {
        bits += bitsIn(ones[index * PRINT_WORDS + word]! ^ others[candidate * PRINT_WORDS + word]!)
      }
      if (bits < best) [best, rival, found] = [bits, best, candidate]
      else if (bits < rival) rival = bits
    }
    const share = (best + 1) / (rival + 1)
    if (best > MOST_BITS || share > Math.min(RIVAL_SHARE, taken.get(found)?.share ?? 1)) return
    taken.set(found, { match: [place, other.places[found]!], share })
  })
  return [...taken.values()].sort((a, b) => a.share - b.share).map(({ match }) => match)
}
