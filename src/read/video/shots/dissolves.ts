// Dissolves. A blend of two pictures has less detail than either, however they move, and its colours run straight.
import { CELLS, type Frame, WIDTH } from './frame.ts'
import { BLOCK_HEIGHT, BLOCK_WIDTH, mismatch, type Pairing, pairBlocks } from './match.ts'
import { paletteChange } from './palette.ts'
import { partWay, type Search, type Span } from './spans.ts'

/** Shares of the way at which frames are compared with a blend: in their detail, and cell by cell. */
const [DIP_SAMPLES, CELL_SAMPLES] = [
  [0.15, 0.3, 0.5, 0.7, 0.85],
  [0.25, 0.5, 0.75],
]
/** Squared levels: the detail that noise gives. */
const NOISE = 0.5
/** The least share of a blend's dip in detail that must be there. */
const LEAST_DIP = 0.3
/** Cells that change at random stray from a straight course by this share of their whole change. */
const RANDOM_STRAY = 0.4
/** The fit, of at most 2, from which a span is looked into. */
const LEAST_FIT = 0.65
/** What is added to the fit for each unit of these, and the sum from which it is a dissolve. */
const [WEIGHTS, ENOUGH] = [{ palette: 0.65, blendError: -0.68 }, 0.66]
/** The least mismatch of its two ends. */
const UNRELATED = 0.28
/** Levels that noise leaves between a block and its match. */
const GRAIN = 0.3

export function searchForDissolves(frames: Frame[]): Search {
  const fitOf = (from: number, to: number) => {
    const [fine, coarse] = [dipOf(frames, from, to, 'detail'), dipOf(frames, from, to, 'relief')]
    const dip = Math.max(fine, coarse)
    return dip < LEAST_DIP ? 0 : (fine + coarse + dip) / 3 + Math.max(0, straightness(frames, from, to))
  }
  const holds = ({ from, to, fit }: Span) => {
    const [a, middle, b] = [frames[from]!, frames[partWay(from, to, 0.5)]!, frames[to]!]
    if (mismatch(a, b) < UNRELATED) return false
    return fit + WEIGHTS.palette * paletteChange(a, b) + WEIGHTS.blendError * blendError(a, middle, b) > ENOUGH
  }
  return { fitOf, leastFit: LEAST_FIT, holds }
}

/** 1 where the measure dips just as in a blend, and 0 where it runs straight from one end to the other. */
function dipOf(frames: Frame[], from: number, to: number, measure: 'detail' | 'relief'): number {
  const [first, last] = [frames[from]![measure], frames[to]![measure]]
  let error = 0
  let depth = 0
  for (const sample of DIP_SAMPLES) {
    const at = partWay(from, to, sample)
    const share = (at - from) / (to - from)
    const blended = (1 - share) ** 2 * first + share ** 2 * last
    const straight = (1 - share) * first + share * last + NOISE
    error += Math.abs(frames[at]![measure] - blended) / straight
    depth += 1 - blended / straight
  }
  return Math.max(-1, 1 - error / depth)
}

/** 1 where each cell runs straight from its first colour to its last, and about 0 where the picture moves instead. */
function straightness(frames: Frame[], from: number, to: number): number {
  const [a, b] = [frames[from]!.cells, frames[to]!.cells]
  let stray = CELLS
  let whole = CELLS
  for (const sample of CELL_SAMPLES) {
    const index = partWay(from, to, sample)
    const share = (index - from) / (to - from)
    const { cells } = frames[index]!
    for (let at = 0; at < 3 * CELLS; at++) {
      const change = b[at]! - a[at]!
      stray += Math.abs(cells[at]! - a[at]! - share * change)
      whole += Math.abs(change)
    }
  }
  return 1 - stray / whole / RANDOM_STRAY
}

/** What a blend of both ends leaves unexplained in the middle frame, over what the better end alone leaves. At most 1.5. */
function blendError(a: Frame, middle: Frame, b: Frame): number {
  const later = new Map(pairBlocks(middle, b).map((pairing) => [pairing.from, pairing]))
  const aloneOf = ({ own, other, shared }: Pairing) => Math.sqrt(Math.max(0, own + other - 2 * shared))
  let [both, alone] = [1, 1]
  for (const early of pairBlocks(middle, a)) {
    const late = later.get(early.from)
    if (!late) continue
    // In a blend, a block that has not moved may well match better elsewhere.
    const rests = [early.from, early.to].flatMap((inA) =>
      [late.from, late.to].map((inB) => restOf(middle.luma, early.from, a.luma, inA, b.luma, inB)),
    )
    both += Math.min(...rests) + GRAIN
    alone += Math.min(aloneOf(early), aloneOf(late)) + GRAIN
  }
  return Math.min(1.5, both / alone)
}

/** Levels: the deviation of a block from the mean of two others. */
function restOf(own: Uint8Array, at: number, a: Uint8Array, inA: number, b: Uint8Array, inB: number): number {
  let total = 0
  let squares = 0
  for (let row = 0; row < BLOCK_HEIGHT * WIDTH; row += WIDTH) {
    for (let offset = row; offset < row + BLOCK_WIDTH; offset++) {
      const rest = own[at + offset]! - (a[inA + offset]! + b[inB + offset]!) / 2
      total += rest
      squares += rest * rest
    }
  }
  const area = BLOCK_WIDTH * BLOCK_HEIGHT
  return Math.sqrt(Math.max(0, squares / area - (total / area) ** 2))
}
