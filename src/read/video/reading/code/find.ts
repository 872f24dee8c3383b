// The lines that share a monospaced grid.
import { count, least, median, splitWhere, sum } from '../../../../marks/collections.ts'
import { bounds, middleY, overlapX } from '../../../../marks/geometry.ts'
import { type Beat, beatOf, fitTo, NARROWEST, type Typed, WIDEST } from './pitch.ts'

export interface Block extends Beat {
  lines: Typed[]
  size: number
}

/** A line of so many letters shows a pitch of its own. */
const TELLING = 6
/** Fits: what other type reaches by chance, what a listing has in all, and the least of each of its lines. */
const [CHANCE, MONOSPACED, ON_GRID] = [0.6, 0.72, 0.42]
/** A line opens a listing if its letters, times its fit beyond chance, come to this. */
const LEAST_EVIDENCE = 2.4
/** A listing has so many letters, and one of a single line the second. */
const [FEWEST_LETTERS, FEWEST_ALONE] = [16, 24]
/** The ratios within which the sizes and the pitches of its lines agree. */
const [SAME_SIZE, SAME_PITCH] = [1.22, 1.025]
/** Ems between the baselines of one listing: enough for two blank lines, and in one that scrolls for many. */
const [WIDEST_GAP, WIDEST_SCROLLED] = [5.2, 16]
/** Cells by which a line may start left of all the others, and still be of them. */
const OUTDENT = 24

export function findBlocks(lines: Typed[], scrolls: boolean): Block[] {
  const beats = new Map(
    lines
      .filter(({ telling }) => telling.length >= TELLING)
      .map((line) => [line, beatOf(line.telling, line.size * NARROWEST, line.size * WIDEST)]),
  )
  const evidenceOf = (line: Typed) => (beats.get(line)!.fit - CHANCE) * line.telling.length
  const blocks: Block[] = []
  let free = lines
  for (const seed of [...beats.keys()].sort((a, b) => evidenceOf(b) - evidenceOf(a))) {
    if (!free.includes(seed) || evidenceOf(seed) < LEAST_EVIDENCE) continue
    const block = grown(seed, beats.get(seed)!, free, scrolls ? WIDEST_SCROLLED : WIDEST_GAP)
    const letters = sum(block.lines, ({ telling }) => telling.length)
    if (block.fit < MONOSPACED || letters < (block.lines.length > 1 ? FEWEST_LETTERS : FEWEST_ALONE)) continue
    blocks.push(block)
    free = free.filter((line) => !block.lines.includes(line))
  }
  return blocks
}

/** A line may have too few letters to measure its size on, and plainly be of a listing all the same. */
export const isOnGrid = (block: Block, { telling, top, bottom }: Typed): boolean =>
  telling.length >= TELLING && fitTo(block, telling) > CHANCE && bottom - top < block.size * 2

function grown(seed: Typed, first: Beat, all: Typed[], widestGap: number): Block {
  let block: Block = { ...first, lines: [seed], size: seed.size }
  for (let round = 0; round < 3; round++) {
    const { size, pitch } = block
    const isAlike = (line: Typed) =>
      line.isMeasured &&
      Math.abs(Math.log(line.size / size)) < Math.log(SAME_SIZE) &&
      fitTo(block, line.telling) > ON_GRID
    const extent = bounds(block.lines)
    const beside = all.filter(
      (line) => line.telling.length > 1 && overlapX(line, extent) > -pitch * (isAlike(line) ? OUTDENT : 0),
    )
    // A line in other type ends a listing, unless it only stands beside it.
    const stops = beside.filter(
      (line) =>
        line.telling.length >= TELLING * 2 &&
        fitTo(block, line.telling) < ON_GRID / 2 &&
        line.left < extent.left + pitch * TELLING &&
        line.right > extent.left + pitch * TELLING &&
        beatOf(line.telling, pitch / SAME_PITCH, pitch * SAME_PITCH).fit < CHANCE,
    )
    const rows = beside.filter((line) => line === seed || isAlike(line)).sort((a, b) => a.baseline - b.baseline)
    const runs = splitWhere(rows, (line, run) => {
      const [from, to] = [run.at(-1)!.baseline, line.baseline]
      const between = all.filter((other) => middleY(other) > from && middleY(other) < to && overlapX(other, extent) > 0)
      return stops.some((stop) => between.includes(stop)) || to - from > size * (widestGap + between.length * 1.5)
    })
    const lines = runs.find((run) => run.includes(seed))!
    const beat = beatOf(
      lines.flatMap(({ telling }) => telling),
      pitch / SAME_PITCH,
      pitch * SAME_PITCH,
    )
    block = { ...beat, lines, size: median(lines.map((line) => line.size)) }
  }
  return block
}

/** This share of a listing's characters are signs that prose seldom has. */
const SYMBOLIC = 0.025
const SYMBOL = /[=(){}[\]<>;_*$#/\\|&+]/

const BULLET = /[-–•·*>+]/
/** Where this share of the lines are sentences after a bullet, they are a list. */
const BULLETED = 0.6

/** A slide may be set in a typewriter's face, and its sentences are still no code. */
export function isCode({ lines, pitch }: Block): boolean {
  const isPoint = ({ letters: [first, second] }: Typed) =>
    BULLET.test(first!.text) && second?.spaced === true && /\p{Lu}/u.test(second.text)
  if (count(lines, isPoint) > lines.length * BULLETED) return false
  const letters = lines.flatMap((line) => line.letters)
  const starts = lines.map((line) => line.letters[0]!)
  const leftmost = least(starts, ({ x }) => x)!
  const isIndented =
    starts.some(({ x }) => x > leftmost.x + pitch * 1.5) && !starts.some(({ text }) => /[–•]/.test(text))
  const share = count(letters, ({ text }) => SYMBOL.test(text)) / letters.length
  return share > SYMBOLIC * (lines.length > 1 ? 1 : 2) || (isIndented && lines.length > 2 && share > 0)
}
