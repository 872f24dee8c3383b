// How much of one frame is found again in another, wherever it has moved and however it is lit.
import { type Frame, sharedBounds, WIDTH } from './frame.ts'
import { shiftOf } from './shift.ts'

/** Pixels. */
export const [BLOCK_WIDTH, BLOCK_HEIGHT] = [8, 6]
const BLOCK_AREA = BLOCK_WIDTH * BLOCK_HEIGHT
/** Pixels that a block may wander from the best of its first guesses. */
const WANDER = 3
/** The correlation from which no better match is sought. */
const ALIKE = 0.97
/** Squared levels: the variance that noise and rounding give a flat block. */
const NOISE = 1
/** The share of their contrast by which unrelated frames differ at least. */
const LEAST_CHANGE = 0.3
/** The share of its frame's contrast at which a block has its full say. */
const FULL_SAY = 0.25

/** A block of the first frame, and the one most like it in the second. */
export interface Pairing {
  /** Indexes of their first pixels. */
  from: number
  to: number
  /** Squared levels: their variances, and their covariance. */
  own: number
  other: number
  shared: number
}

/** Blocks that have left the picture have no pairing. */
export function pairBlocks(a: Frame, b: Frame): Pairing[] {
  const bounds = sharedBounds(a, b)
  const [left, top, right, bottom] = bounds
  const [shiftX, shiftY] = shiftOf(a, b, bounds)
  const fits = (x: number, y: number) => x >= left && y >= top && x + BLOCK_WIDTH <= right && y + BLOCK_HEIGHT <= bottom
  const pairings: Pairing[] = []
  let [lastX, lastY] = [0, 0]
  for (let y = top; y + BLOCK_HEIGHT <= bottom; y += BLOCK_HEIGHT) {
    for (let x = left; x + BLOCK_WIDTH <= right; x += BLOCK_WIDTH) {
      if (!fits(x + shiftX, y + shiftY)) continue
      const from = y * WIDTH + x
      let best = pair(a.luma, from, b.luma, from)
      let likest = correlation(best)
      let [bestX, bestY] = [0, 0]
      const attempt = (dx: number, dy: number) => {
        if ((dx === bestX && dy === bestY) || !fits(x + dx, y + dy)) return
        const next = pair(a.luma, from, b.luma, from + dy * WIDTH + dx)
        const likeness = correlation(next)
        if (likeness <= likest) return
        likest = likeness
        best = next
        bestX = dx
        bestY = dy
      }
      attempt(shiftX, shiftY)
      attempt(lastX, lastY)
      for (let step = 0; step < WANDER && likest < ALIKE; step++) {
        const [start, dx, dy] = [best, bestX, bestY]
        attempt(dx - 1, dy)
        attempt(dx + 1, dy)
        attempt(bestX, dy - 1)
        attempt(bestX, dy + 1)
        if (best === start) break
      }
      ;[lastX, lastY] = [bestX, bestY]
      pairings.push(best)
    }
  }
  return pairings
}

/** Whether two frames differ by enough `change`, in levels, to be unrelated. It saves most matching. */
export const mayDiffer = (a: Frame, b: Frame, change: number): boolean =>
  change > LEAST_CHANGE * Math.min(a.contrast, b.contrast)

export const correlation = ({ own, other, shared }: Pairing): number =>
  shared / Math.sqrt((own + NOISE) * (other + NOISE))

/** From 0, for frames of one shot, to about 0.7 for unrelated ones and 1 for a picture beside a blank. */
export function mismatch(a: Frame, b: Frame): number {
  if (a.time > b.time) return mismatch(b, a)
  a.mismatches ??= new Map()
  if (!a.mismatches.has(b.time)) a.mismatches.set(b.time, mismatchOf(a, b, pairBlocks(a, b)))
  return a.mismatches.get(b.time)!
}

function mismatchOf(a: Frame, b: Frame, pairings: Pairing[]): number {
  const [unitA, unitB] = [a.contrast + 4 * NOISE, b.contrast + 4 * NOISE]
  let [missed, said] = [0, 0]
  for (const { own, other, shared } of pairings) {
    const energy = own / unitA ** 2 + other / unitB ** 2
    const noise = NOISE / unitA ** 2 + NOISE / unitB ** 2
    const say = Math.min(1, Math.sqrt(Math.max(0, energy - noise) / 2) / FULL_SAY)
    missed += say * Math.min(1, (energy - (2 * shared) / (unitA * unitB)) / (energy + noise))
    said += say
  }
  return missed / (said + 0.5)
}

function pair(a: Uint8Array, from: number, b: Uint8Array, to: number): Pairing {
  let sumA = 0
  let sumB = 0
  let squaresA = 0
  let squaresB = 0
  let products = 0
  for (let row = 0; row < BLOCK_HEIGHT * WIDTH; row += WIDTH) {
    for (let at = row; at < row + BLOCK_WIDTH; at++) {
      const p = a[from + at]!
      const q = b[to + at]!
      sumA += p
      sumB += q
      squaresA += p * p
      squaresB += q * q
      products += p * q
    }
  }
  return {
    from,
    to,
    own: (squaresA - (sumA * sumA) / BLOCK_AREA) / BLOCK_AREA,
    other: (squaresB - (sumB * sumB) / BLOCK_AREA) / BLOCK_AREA,
    shared: (products - (sumA * sumB) / BLOCK_AREA) / BLOCK_AREA,
  }
}
