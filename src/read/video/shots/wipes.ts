// Wipes of any shape: each cell shows one picture until its turn comes, and then the other.
import { CELLS, cellsIn, type Frame, indexAway, sharedBounds } from './frame.ts'
import { mismatch } from './match.ts'
import { cellDistances, keptShare } from './palette.ts'
import { partWay, type Search, type Span } from './spans.ts'

/** Its cells are looked at after each of so many equal parts. */
const PARTS = 5
/** The least mean difference of its two ends' cells, as a share of their contrast, and in levels. */
const [LEAST_SHARE, LEAST_LEVELS] = [0.6, 6]
/** Of at most 1. Things that move across the picture come near it. */
const LEAST_FIT = 0.68
/** Of the direct way from end to end: the longest way in three equal stages, and the least that one of them takes. */
const [DETOUR, LEAST_THIRD] = [1.4, 0.12]
/** How many times its even share of the cells may turn in one part. */
const UNEVEN = 1.25
/** What a soft edge's fit counts, since slow motion is direct too. */
const SOFT = 0.8
/** Levels of change from which a cell counts as wholly turned. */
const TURNED = 12
/** The least mismatch of its two ends, and the greatest share of the picture that they have in common. */
const [UNRELATED, MOST_KEPT] = [0.45, 0.2]
/** The mismatch below which a picture is the same again. */
const SAME = 0.33
/** Seconds. A picture that is back so soon was only hidden by something that passed. */
const RETURNS = [0.15, 0.3, 0.5, 0.8, 1.2]

export function searchForWipes(frames: Frame[]): Search {
  const holds = ({ from, to }: Span) => {
    const [a, b] = [frames[from]!, frames[to]!]
    const comesBack = (seconds: number) =>
      Math.min(
        mismatch(a, frames[indexAway(frames, to, seconds)]!),
        mismatch(frames[indexAway(frames, from, -seconds)]!, b),
      ) < SAME
    return mismatch(a, b) > UNRELATED && keptShare(a, b) < MOST_KEPT && !RETURNS.some(comesBack)
  }
  return { fitOf: (from, to) => fitOf(frames, from, to), leastFit: LEAST_FIT, holds }
}

/** 1 where each cell changes once, in just one of the parts, and as many in one part as in another. */
function fitOf(frames: Frame[], from: number, to: number): number {
  const [a, b] = [frames[from]!, frames[to]!]
  const apart = roughDistance(a, b)
  if (apart < Math.max(LEAST_LEVELS, (LEAST_SHARE * (a.contrast + b.contrast)) / 2)) return 0
  const [second, third] = [frames[partWay(from, to, 1 / 3)]!, frames[partWay(from, to, 2 / 3)]!]
  const [early, middle, late] = [roughDistance(a, second), roughDistance(second, third), roughDistance(third, b)]
  if (early + middle + late > DETOUR * apart || Math.min(early, middle, late) < LEAST_THIRD * apart) return 0
  const parts = Math.min(PARTS, to - from)
  const stages = Array.from({ length: parts + 1 }, (_, part) => frames[partWay(from, to, part / parts)]!)
  const steps = stages.slice(1).map((stage, part) => cellDistances(stages[part]!, stage))
  const wholes = cellDistances(a, b)
  const turned = new Float32Array(parts)
  let greatest = 0
  let all = 0
  let direct = 0
  const cells = cellsIn(sharedBounds(a, b))
  for (const at of cells) {
    let turn = 0
    for (let part = 0; part < parts; part++) {
      all += steps[part]![at]!
      if (steps[part]![at]! > steps[turn]![at]!) turn = part
    }
    greatest += steps[turn]![at]!
    direct += wholes[at]!
    turned[turn]! += Math.min(1, steps[turn]![at]! / TURNED)
  }
  const suddenness = (greatest / all - 1 / parts) / (1 - 1 / parts)
  const evenness = turned.reduce((total, own) => total + Math.min(own / cells.length, UNEVEN / parts), 0)
  const directness = direct / all
  return (evenness * Math.max(suddenness, SOFT * directness ** 2) + directness) / 2
}

/** Levels: the mean difference of every third cell. It rules out most spans at little cost. */
function roughDistance({ cells: a }: Frame, { cells: b }: Frame): number {
  let total = 0
  for (let at = 0; at < 3 * CELLS; at += 3) total += Math.abs(a[at]! - b[at]!)
  return (3 * total) / CELLS
}
