// Finding a text in a page despite small differences. Places count code points.
import { toSymbols } from '../../../marks/edit-distance.ts'

export interface Passage {
  start: number
  end: number
}

/**
 * The passage of the longer text that is most like the shorter, and their likeness by insertions and deletions,
 * 0 to 1: RapidFuzz's "partial ratio". A passage is as long as the shorter text, unless an end of the longer cuts it.
 */
export function likestPassage(a: string, b: string): { likeness: number; text: string } {
  const [first, second] = [toSymbols(a), toSymbols(b)]
  const orders = [[first, second] as const, [second, first] as const]
  let best = { likeness: 0, text: '' }
  for (const [short, long] of orders.filter(([one, other]) => one.length > 0 && one.length <= other.length)) {
    const { likeness, start, end } = slideOver(short, long)
    const symbols = long === second ? long.slice(start, end) : second
    if (likeness > best.likeness) best = { likeness, text: symbols.map((code) => String.fromCodePoint(code)).join('') }
  }
  return best
}

function slideOver(short: readonly number[], long: readonly number[]): Passage & { likeness: number } {
  const origins = comb(short, long)
  const exits = new Int32Array(long.length).fill(long.length)
  for (const [exit, origin] of origins.entries()) if (origin >= 0) exits[origin] = exit

  let best = { likeness: 0, start: 0, end: 0 }
  let common = 0
  for (let start = 0, end = 0; start < long.length; ) {
    if (end - start === short.length || end === long.length) {
      if (origins[start]! < start) common--
      if (exits[start]! > start && exits[start]! < end) common++
      start++
    }
    if (end < long.length && origins[end++]! < start) common++
    const total = short.length + end - start
    const likeness = 1 - (total - 2 * common) / total
    if (likeness > best.likeness) best = { likeness, start, end }
  }
  return best
}

/**
 * Tiskin's seaweed combing. A strand enters each row and each column of the table of matches, and two strands cross
 * in a cell unless it is a match or they have crossed before. This gives, for the strand that leaves each column, the
 * column that it entered, or a negative number for a row. The longest common subsequence of `short` and any passage
 * is the number of the passage's strands that entered before it, so one pass serves all passages.
 */
function comb(short: readonly number[], long: readonly number[]): Int32Array {
  const symbols = Int32Array.from(long)
  const strands = symbols.map((_, column) => column)
  for (const [row, symbol] of short.entries()) {
    let running = -1 - row
    for (let column = 0; column < symbols.length; column++) {
      const falling = strands[column]!
      if (running > falling || symbol === symbols[column]) {
        strands[column] = running
        running = falling
      }
    }
  }
  return strands
}

/** Where `wanted` occurs with at most `maxEdits` edits. Of passages that overlap, only the closest counts. */
export function nearMatches(wanted: string, text: string, maxEdits: number): Passage[] {
  const matches: (Passage & { edits: number })[] = []
  let reach = 0
  for (const match of passagesWithin(toSymbols(wanted), toSymbols(text), maxEdits)) {
    const last = matches.at(-1)
    if (!last || match.start >= reach || maxEdits === 0) matches.push(match)
    else if ((match.edits - last.edits || last.end - last.start - (match.end - match.start)) < 0) {
      matches[matches.length - 1] = match
    }
    reach = match.end
  }
  return matches
}

/** The closest passage that ends at each place, by Sellers's table. Rows that are past `maxEdits` are not filled. */
function* passagesWithin(wanted: readonly number[], text: readonly number[], maxEdits: number) {
  const edits = Int32Array.from({ length: wanted.length + 1 }, (_, row) => row)
  const starts = new Int32Array(wanted.length + 1)
  let live = Math.min(maxEdits, wanted.length)
  for (let end = 1; end <= text.length; end++) {
    let diagonal = 0
    let diagonalStart = end - 1
    starts[0] = end
    live = Math.min(live + 1, wanted.length)
    for (let row = 1; row <= live; row++) {
      const matched = diagonal + (wanted[row - 1] === text[end - 1] ? 0 : 1)
      const inserted = edits[row]! + 1
      const least = Math.min(matched, inserted, edits[row - 1]! + 1)
      const start = least === matched ? diagonalStart : least === inserted ? starts[row]! : starts[row - 1]!
      diagonal = edits[row]!
      diagonalStart = starts[row]!
      edits[row] = least
      starts[row] = start
    }
    while (edits[live]! > maxEdits) live--
    if (live === wanted.length) yield { start: starts[live]!, end, edits: edits[live]! }
  }
}

/** Whether a likeness is enough for a text that may differ in `maxDiffs` places. */
export function isCloseEnough(likeness: number, wanted: string, maxDiffs: number): boolean {
  // The official scorer passes a likeness through percent. That can move its last bit, which decides a tie.
  return (likeness * 100) / 100 >= 1 - maxDiffs / Math.max(toSymbols(wanted).length, 1)
}
