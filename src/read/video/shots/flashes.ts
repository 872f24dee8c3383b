// Flashes and dropped frames, which hide a shot for a moment and are no shots themselves.
import { count } from '../../../marks/collections.ts'
import { CELLS, cellsIn, type Frame, sharedBounds, WIDTH } from './frame.ts'
import { BLOCK_HEIGHT, BLOCK_WIDTH, correlation, mismatch, pairBlocks } from './match.ts'

/** Levels by which a flash lifts the light. */
const LIFT = 8
/** Seconds. Light that lasts longer is a change of exposure, or another shot. */
const LONGEST_FLASH = 0.52
/** The share of the cells that may grow darker in a flash, because things move. */
const MOST_DARKER = 0.12
/** Levels from which a pixel is burnt out; and below which a frame without contrast is black. */
const [BURNT, BLACK] = [235, 20]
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
  return new Set([...flashesAfterClear(frames), ...flashesAfterClear(frames.toReversed()), ...dropouts(frames)])
}

/** Those that light up the frame before them. */
function flashesAfterClear(frames: Frame[]): Frame[] {
  const flashes: Frame[] = []
  for (let start = 1; start < frames.length; start++) {
    const clear = frames[start - 1]!
    if (!outshines(frames[start]!, clear)) continue
    const isBrief = (end: number) =>
      Math.abs((frames[end] ?? frames[end - 1])!.time - frames[start]!.time) <= LONGEST_FLASH
    let dimmed = start
    for (let peak = LIFT; frames[dimmed] && isBrief(dimmed); dimmed++) {
      const lift = frames[dimmed]!.light - clear.light
      if (lift < AFTERGLOW * peak) break
      peak = Math.max(peak, lift)
    }
    const returns = frames[dimmed] !== undefined && isBrief(dimmed) && mismatch(clear, frames[dimmed]!) < OTHER
    const goesOn = (at: number) =>
      at > start && frames[at]!.contrast > FULL_SAY && mismatch(frames[at - 1]!, frames[at]!) < OTHER
    let end = start
    while (end < dimmed && (goesOn(end) || isLitUp(frames[end]!, clear, returns))) end++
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

/** Levels: how far the cells are from grey. */
function colourOf({ cells }: Frame): number {
  return cells.subarray(CELLS).reduce((total, level) => total + Math.abs(level - 128), 0) / CELLS
}

/** Of the blocks that are neither flat nor burnt out: how many there are, and the sum of their correlations. */
function likenessUnder(lit: Frame, clear: Frame): { agreed: number; said: number } {
  let [agreed, said] = [0, 0]
  for (const pairing of pairBlocks(clear, lit)) {
    let burnt = 0
    for (let y = 0; y < BLOCK_HEIGHT; y++) {
      for (let x = 0; x < BLOCK_WIDTH; x++) if (lit.luma[pairing.to + y * WIDTH + x]! > BURNT) burnt++
    }
    const say = Math.min(1, Math.sqrt(pairing.other) / FULL_SAY) * (1 - burnt / (BLOCK_WIDTH * BLOCK_HEIGHT)) ** 2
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

/** Black frames within one shot, and a lone one anywhere. */
function dropouts(frames: Frame[]): Frame[] {
  const isBlack = (frame?: Frame) => frame !== undefined && frame.light < BLACK && frame.contrast < 1
  const dropped: Frame[] = []
  for (let start = 0, end = 0; start < frames.length; start = ++end) {
    while (isBlack(frames[end])) end++
    const [before, after] = [frames[start - 1], frames[end]]
    if (end === start || (!before && !after)) continue
    const isWithin =
      before && after && after.time - frames[start]!.time <= LONGEST_FLASH && mismatch(before, after) < OTHER
    if (isWithin || end === start + 1) dropped.push(...frames.slice(start, end))
  }
  return dropped
}
