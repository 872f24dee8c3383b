// Wipes of any shape: each cell shows one picture until its turn comes, and then the other.
import { CELLS, cellsIn, type Frame, indexAway, sharedBounds } from './frame.ts'
import { mismatch } from './match.ts'
import { cellDistance, keptShare } from './palette.ts'
import { bestSpans, partWay, type Span } from './spans.ts'

/** Its cells are looked at after each of so many equal parts. */
const PARTS = 5
/** The least mean difference of its two ends' cells, as a share of their contrast, and in levels. */
const [LEAST_SHARE, LEAST_LEVELS] = [0.6, 6]
const LEAST_FIT = 0.55
/** The least mismatch of its two ends, and the greatest share of the picture that they have in common. */
const [UNRELATED, MOST_KEPT] = [0.45, 0.2]
/** Seconds. A picture that is back so soon was only hidden by something that passed. */
const RETURNS = [0.15, 0.3, 0.5, 0.8, 1.2]

export function findWipes(frames: Frame[]): { spans: Span[]; holds(span: Span): boolean } {
  const holds = ({ from, to }: Span) => {
    const [a, b] = [frames[from]!, frames[to]!]
    const comesBack = (seconds: number) =>
      Math.min(
        mismatch(a, frames[indexAway(frames, to, seconds)]!),
        mismatch(frames[indexAway(frames, from, -seconds)]!, b),
      ) < UNRELATED
    return mismatch(a, b) > UNRELATED && keptShare(a, b) < MOST_KEPT && !RETURNS.some(comesBack)
  }
  return { spans: bestSpans(frames, (from, to) => fitOf(frames, from, to), LEAST_FIT), holds }
}

/** 1 where each cell changes in just one of the parts, and as many in one part as in another. */
function fitOf(frames: Frame[], from: number, to: number): number {
  const [a, b] = [frames[from]!, frames[to]!]
  let apart = 0
  for (let at = 0; at < CELLS; at += 3) apart += cellDistance(a, b, at)
  if ((3 * apart) / CELLS < Math.max(LEAST_LEVELS, (LEAST_SHARE * (a.contrast + b.contrast)) / 2)) return 0
  const parts = Math.min(PARTS, to - from)
  const stages = Array.from({ length: parts + 1 }, (_, part) => frames[partWay(from, to, part / parts)]!)
  const turned = new Float32Array(parts)
  let [greatest, all] = [0, 0]
  const cells = cellsIn(sharedBounds(a, b))
  for (const at of cells) {
    let most = 0
    let turn = 0
    for (let part = 0; part < parts; part++) {
      const step = cellDistance(stages[part]!, stages[part + 1]!, at)
      all += step
      if (step <= most) continue
      most = step
      turn = part
    }
    greatest += most
    turned[turn]! += Math.min(1, most / LEAST_LEVELS / 2)
  }
  const suddenness = (greatest / all - 1 / parts) / (1 - 1 / parts)
  const evenness = turned.reduce((total, own) => total + Math.min(own / cells.length, 1.25 / parts), 0)
  return suddenness * evenness
}
