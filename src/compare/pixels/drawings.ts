import { heightOf, overlapX, overlapY, widthOf } from '../../marks/geometry.ts'
import { quantile } from '../../marks/pixels/planes.ts'
import type { Rect } from '../../marks/types.ts'
import type { Evidence } from './evidence.ts'
import { covers, forEachPixel, type Spot, spotIn } from './masks.ts'
import { colorGap } from './palette.ts'
import type { Pair } from './place.ts'
import { gathered, liesIn, patchesOf } from './spots.ts'

/** In pixels: the sure pixels that a changed mark has at least, and half the gap that is bridged between marks. */
const FEWEST_SURE = 4
const REACH = 2
/** A mark's own pixels differ by this share of what its boldest do, or by so many levels. The rest is the blur's. */
const OWN_SHARE = 0.3
const OWN_LEVELS = 24
/** In heights of the print: the gaps within a line and within a paragraph, and the shortest line. */
const WORD_GAP = 1.2
const LINE_GAP = 0.9
const SHORTEST_LINE = 4
/** In pixels: no print is taller, and a part of a letter is taken to be this tall. */
export const TALLEST_PRINT = 40
const SHORTEST_PRINT = 8
/** More changes than this tell nobody anything, so the nearest are joined. */
const MOST_SPOTS = 100

export function spotsInDrawing({ bitmaps: [before, after] }: Pair, evidence: Evidence): Spot[] {
  const gapAt = (at: number) => colorGap(before.pixels, at, after.pixels, at)
  const marks = patchesOf(evidence, REACH, FEWEST_SURE).flatMap((patch) => {
    const gaps: number[] = []
    forEachPixel(patch, before.width, (at) => gaps.push(gapAt(at)))
    const faintest = Math.min(OWN_LEVELS, quantile(gaps, 0.9) * OWN_SHARE)
    return spotIn(patch, (x, y) => covers(patch, x, y) && gapAt(y * before.width + x) >= faintest) ?? []
  })
  const lines = gathered(marks, isInLine, TALLEST_PRINT * WORD_GAP)
  let spots = gathered(gathered(lines, isInParagraph, TALLEST_PRINT * LINE_GAP), liesIn, 0)
  for (let reach = SHORTEST_PRINT; spots.length > MOST_SPOTS; reach *= 1.5) spots = gathered(spots, () => true, reach)
  return spots
}

const emOf = (mark: Rect) => (heightOf(mark) > TALLEST_PRINT ? 0 : Math.max(SHORTEST_PRINT, heightOf(mark)))

const isInLine = (one: Rect, other: Rect) =>
  overlapY(one, other) > -REACH && -overlapX(one, other) < Math.min(emOf(one), emOf(other)) * WORD_GAP

function isInParagraph(one: Rect, other: Rect): boolean {
  const em = Math.min(emOf(one), emOf(other))
  const isLong = Math.max(widthOf(one), widthOf(other)) > em * SHORTEST_LINE
  return isLong && overlapX(one, other) > 0 && -overlapY(one, other) < em * LINE_GAP
}
