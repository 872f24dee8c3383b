// Flashes and dropped frames, which hide a shot for a moment and are no shots themselves.
import { count } from '../../../marks/collections.ts'
import { cellsIn, type Frame, sharedBounds, WIDTH } from './frame.ts'
import { BLOCK_HEIGHT, BLOCK_WIDTH, correlation, mismatch, pairBlocks } from './match.ts'
import { colourOf } from './palette.ts'

/** Levels by which a flash lifts the light. */
const LIFT = 8
/** Seconds. Light that lasts longer is a change of exposure, or another shot. */
const LONGEST_FLASH = 0.52
/** The share of the cells that may grow darker in a flash, because things move. */
const MOST_DARKER = 0.12
/** Levels beyond which a pixel shows nothing; and below which a frame without contrast is black. */
const [BURNT, CRUSHED, BLACK] = [235, 4, 20]
/** Levels of contrast from which a block has its full say. */
const FULL_SAY = 6
/** Blocks: that must have their say, for a frame to show anything; and that are taken to agree where the shot returns. */
const [FEWEST_BLOCKS, BENEFIT_BLOCKS] = [3, 14]
/** A flash is over when its lift has fallen to this share of the greatest. */
const AFTERGLOW = 0.3
/** Levels: the light of a flash that shows nothing, and the most colour that it adds. */
const [GLARING, TINT] = [200, 25]
/** The mean correlation of the blocks of one scene in two lights. */
const SAME_SCENE = 0.62
/** The mismatch from which frames are of two shots. */
const OTHER = 0.45

export function findFlashes(frames: Frame[]): Set<Frame> {
  const flashes = new Set([...flashesAfterClear(frames, 1), ...flashesAfterClear(frames.toReversed(), 1)])
  // The dark between two flashes is the shot itself.
  const others = frames.filter((frame) => !flashes.has(frame))
  return new Set([...flashes, ...flashesAfterClear(others, -1), ...loneBlacks(others)])
}

/** Those that light up the frame before them or, with a `sign` of -1, dim it for a moment. */
function flashesAfterClear(frames: Frame[], sign: 1 | -1): Frame[] {
  const flashes: Frame[] = []
  for (let start = 1; start < frames.length; start++) {
    const clear = frames[start - 1]!
    if (!(sign > 0 ? outshines(frames[start]!, clear) : outshines(clear, frames[start]!))) continue
    const isBrief = (end: number) =>
      Math.abs((frames[end] ?? frames[end - 1])!.time - frames[start]!.time) <= LONGEST_FLASH
    let over = start
    for (let peak = LIFT; frames[over] && isBrief(over); over++) {
      const lift = sign * (frames[over]!.light - clear.light)
      if (lift < AFTERGLOW * peak) break
      peak = Math.max(peak, lift)
    }
    const returns = frames[over] !== undefined && isBrief(over) && mismatch(clear, frames[over]!) < OTHER
    if (sign < 0 && !returns) continue
    const goesOn = (at: number) =>
      at > start && frames[at]!.contrast > FULL_SAY && mismatch(frames[at - 1]!, frames[at]!) < OTHER
    let end = start
    while (end < over && (goesOn(end) || isLitUp(frames[end]!, clear, returns))) end++
    if (end === start || !isBrief(end)) continue
    flashes.push(...frames.slice(start, end))
    start = end
  }
  return flashes
}

function outshines(lit: Frame, clear: Frame): boolean {
  if (lit.light < clear.light + LIFT) return false
  const cells = cellsIn(sharedBounds(lit, clear))
  return count(cells, (at) => lit.cells[at]! < clear.cells[at]! - LIFT) <= MOST_DARKER * cells.length
}

/** Where the shot `returns` after it, the little that a frame shows must tell more strongly against it. */
function isLitUp(lit: Frame, clear: Frame, returns: boolean): boolean {
  const { agreed, said } = likenessUnder(lit, clear)
  if (said >= FEWEST_BLOCKS && agreed > SAME_SCENE * said) return true
  if (colourOf(lit) > colourOf(clear) + TINT) return false
  if (returns) return agreed + BENEFIT_BLOCKS > SAME_SCENE * (said + BENEFIT_BLOCKS)
  return said < FEWEST_BLOCKS && lit.light > GLARING
}

/** Of the blocks that are neither flat nor burnt out: how many there are, and the sum of their correlations. */
function likenessUnder(lit: Frame, clear: Frame): { agreed: number; said: number } {
  const isLost = (level: number) => (lit.light > clear.light ? level > BURNT : level < CRUSHED)
  let [agreed, said] = [0, 0]
  for (const pairing of pairBlocks(clear, lit)) {
    let lost = 0
    for (let y = 0; y < BLOCK_HEIGHT; y++) {
      for (let x = 0; x < BLOCK_WIDTH; x++) if (isLost(lit.luma[pairing.to + y * WIDTH + x]!)) lost++
    }
    const say = Math.min(1, Math.sqrt(pairing.other) / FULL_SAY) * (1 - lost / (BLOCK_WIDTH * BLOCK_HEIGHT)) ** 2
    agreed += say * correlation(pairing)
    said += say
  }
  return { agreed, said }
}

/** Where a cut lies among flashes: each belongs to the shot that shows through it, and blank ones are shared out. */
export function firstAfterCut(frames: Frame[], from: number, to: number): number {
  let [earliest, latest] = [from + 1, to]
  for (let at = from + 1; at < latest; at++) {
    const [before, after] = [likenessUnder(frames[at]!, frames[from]!), likenessUnder(frames[at]!, frames[to]!)]
    if (Math.min(before.said, after.said) < 1) continue
    if (before.agreed / before.said > after.agreed / after.said) earliest = at + 1
    else latest = at
  }
  return (earliest + latest) >> 1
}

/** Editors and encoders leave them at cuts, and at the start. */
function loneBlacks(frames: Frame[]): Frame[] {
  const isBlack = (frame?: Frame) => frame !== undefined && frame.light < BLACK && frame.contrast < 1
  return frames.filter((frame, at) => isBlack(frame) && !isBlack(frames[at - 1]) && !isBlack(frames[at + 1]))
}
