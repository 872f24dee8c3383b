import { count, groupBy, least, splitWhere, sum } from '../../marks/collections.ts'
import { bounds, heightOf, middleX, overlapX, overlapY, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { SNAP } from '../rules.ts'
import { STARTS_LOWERCASE } from '../text/characters.ts'
import { lineOf } from '../text/pieces.ts'
import type { Line, Rule } from '../types.ts'
import { TIGHT_GAP } from './entries.ts'
import { slotOf } from './grid.ts'
import { isAmount, isDatum } from './values.ts'

/** A piece of text, with the first and the last column that it stands in. */
export interface Entry {
  piece: Line
  from: number
  to: number
}

export interface Columns {
  /** The lines between the columns, the outer edges included. */
  xs: number[]
  /** For each column, the extent of the text that keeps to it. */
  inks: Rect[]
}

/** A stretch along x, and how many pieces cross it. */
interface Strip {
  left: number
  right: number
  crossings: number
}

/** A gap that only one level has parts columns if it is this wide, in ems. Justified text has narrower ones. */
const LONE_GAP = 1.6
/** The cut-off ends of cells follow them within this many ems, on at most this share of the levels. */
const SCRAP_GAP = 1
const SCRAP_SHARE = 0.34
/** Edges within this many points are aligned. */
const ALIGNED = 0.8

/** Finds the fewest columns that keep apart the pieces of each level. */
export function findColumns(levels: Line[][], verticals: Rule[]): Columns {
  const split = levels.filter((level) => level.length > 1)
  const area = bounds(levels.flat())
  const walls = wallsOf(verticals, area, split.flat())
  const strips = [...walls, ...valleysOf(split.flat()).filter((strip) => partsColumns(strip, split))]
  const gaps = split.flatMap((level) =>
    level.slice(1).map((piece, index) => {
      const [left, right] = [level[index]!.right, piece.left]
      const within = strips.filter((strip) => middleOf(strip) > left - 1 && middleOf(strip) < right + 1)
      return {
        within,
        sure:
          (isDatum(piece.text) && index === 0) ||
          (walls.length < 2 && (split.length === 1 || right - left > piece.size * LONE_GAP)),
      }
    }),
  )
  const shared = groupBy(
    gaps.flatMap((gap) => gap.within),
    (strip) => strip,
  )
  const choices = gaps
    .map(({ within, sure }) => within.filter((strip) => walls.includes(strip) || shared.get(strip)!.length > 1 || sure))
    .filter((choice) => choice.length > 0)
  const endOf = (choice: Strip[]) => Math.max(...choice.map(middleOf))
  const widest = stab(
    choices.toSorted((a, b) => a.length - b.length),
    walls,
    (strip) => strip.left - strip.right,
  )
  // Titles at the left of their columns, over numbers at the right, leave the widest strips inside the columns.
  const fewest = stab(
    choices.toSorted((a, b) => endOf(a) - endOf(b)),
    walls,
    (strip) => -middleOf(strip),
  )
  const chosen = fewest.size < widest.size ? fewest : widest
  const inner = withoutScraps(
    [...chosen].sort((a, b) => middleOf(a) - middleOf(b)),
    walls,
    split,
  ).map(middleOf)
  const xs = [area.left, ...inner, area.right]
  const kept = xs.slice(1).map((): Line[] => [])
  for (const piece of split.flat()) {
    const column = slotOf(xs, piece.left + 0.5)
    if (column === slotOf(xs, piece.right - 0.5)) kept[column]!.push(piece)
  }
  const inks = kept.map((pieces, at) =>
    pieces.length > 0 ? bounds(pieces) : { ...area, left: xs[at]!, right: xs[at + 1]! },
  )
  return widenLabels({ xs, inks }, levels.filter((level) => level.length === 1).flat())
}

/** Drops the strips that open a column just for the ends of a few cells, which a wide space has cut off. */
function withoutScraps(strips: Strip[], walls: Strip[], levels: Line[][]): Strip[] {
  const xs = [-Infinity, ...strips.map(middleOf), Infinity]
  const columns = groupBy(
    levels.flatMap((level) => level.map((piece, index) => ({ piece, level, before: level[index - 1] }))),
    ({ piece }) => slotOf(xs, piece.left + 0.5),
  )
  return strips.filter((strip, index) => {
    const own = columns.get(index + 1) ?? []
    const isScrap = ({ piece, level, before }: (typeof own)[number]) =>
      before !== undefined &&
      (level !== levels[0] || own.length === 1) &&
      piece.left - before.right < piece.size * SCRAP_GAP * (/^[)\]]/.test(piece.text) ? 2 : 1)
    return walls.includes(strip) || own.length === 0 || own.length > levels.length * SCRAP_SHARE || !own.every(isScrap)
  })
}

/** A strip from each choice, in turn, that has none yet: the least crossed, and of those the cheapest. */
function stab(choices: Strip[][], walls: Strip[], costOf: (strip: Strip) => number): Set<Strip> {
  const chosen = new Set(walls)
  for (const choice of choices) {
    if (!choice.some((strip) => chosen.has(strip)))
      chosen.add(least(choice, (strip) => strip.crossings * 1e5 + costOf(strip))!)
  }
  return chosen
}

/** The first column is as wide as its longest label, which may stand on a level of its own. */
function widenLabels({ xs, inks }: Columns, lone: Line[]): Columns {
  const [labels, next] = inks as [Rect, Rect?]
  if (!next) return { xs, inks }
  const { right } = bounds([
    labels,
    ...lone.filter((piece) => piece.left < middleX(labels) && piece.right < next.left - 1),
  ])
  return { xs: xs.with(1, Math.max(xs[1]!, right)), inks: inks.with(0, { ...labels, right }) }
}

/** The vertical rules that run down much of an area, with text on both sides and none between two of them. */
function wallsOf(verticals: Rule[], area: Rect, pieces: Line[]): Strip[] {
  const inside = verticals
    .filter(({ left }) => left > area.left + 2 && left < area.right - 2)
    .sort((a, b) => a.left - b.left)
  const lines = splitWhere(inside, (rule, line) => rule.left - line.at(-1)!.left > SNAP * 1.5)
  const xs = lines
    .filter((line) => sum(line, (rule) => Math.max(0, overlapY(rule, area))) > heightOf(area) * 0.4)
    .map((line) => line[0]!.left)
  const edges = [area.left, ...xs, area.right]
  const used = new Set(pieces.map((piece) => slotOf(edges, middleX(piece))))
  return xs.filter((_, index) => used.has(index + 1)).map((x) => ({ left: x, right: x, crossings: 0 }))
}

const middleOf = (strip: Strip): number => (strip.left + strip.right) / 2

/** The strips that fewer pieces cross than cross their neighbours on both sides. */
function valleysOf(pieces: Line[]): Strip[] {
  const edges = pieces.flatMap(({ left, right }) => [
    { x: left, step: 1 },
    { x: right, step: -1 },
  ])
  edges.sort((a, b) => a.x - b.x)
  const valleys: Strip[] = []
  let crossings = 0
  edges.forEach(({ x, step }, index) => {
    crossings += step
    const next = edges[index + 1]
    if (step < 0 && next && next.step > 0 && next.x > x) valleys.push({ left: x, right: next.x, crossings })
  })
  return valleys
}

/** A strip parts columns when more levels leave it clear than cross it. Titles above those do not count. */
function partsColumns(strip: Strip, levels: Line[][]): boolean {
  if (strip.crossings === 0) return true
  const x = middleOf(strip)
  const crosses = (level: Line[]) => level.some((piece) => piece.left < x && piece.right > x)
  const clears = (level: Line[]) => level[0]!.right <= x && level.at(-1)!.left >= x && !crosses(level)
  const first = levels.findIndex(clears)
  if (first < 0) return false
  const [clear, crossing] = [count(levels, clears), count(levels.slice(first), crosses)]
  return clear >= 2 && clear > crossing && clear * 2 >= strip.crossings
}

/** Puts a level's pieces in their columns. */
export function entriesOf(level: Line[], columns: Columns): Entry[] {
  const { xs, inks } = columns
  return level
    .flatMap((piece) => cutAtColumns(piece, columns))
    .map((piece) => {
      let [from, to] = [slotOf(xs, piece.left + 0.5), slotOf(xs, piece.right - 0.5)]
      const touches = (column: number) => overlapX(piece, inks[column]!) > 0
      if (from < to && !touches(to) && (touches(to - 1) || to - from > 1)) to--
      if (from < to && !touches(from) && touches(from + 1)) from++
      return { piece, from, to }
    })
    .map((entry, index, all) => ({
      ...entry,
      to: Math.max(entry.from, Math.min(entry.to, (all[index + 1]?.from ?? Infinity) - 1)),
    }))
}

/** Cuts a piece that is really the texts of neighbouring cells, set close. */
function cutAtColumns(piece: Line, { xs, inks }: Columns): Line[] {
  if (piece.angle !== 0 || slotOf(xs, piece.left) === slotOf(xs, piece.right)) return [piece]
  const parts = splitWhere(piece.words, (word, part, index) => {
    const previous = part.at(-1)!
    if (part.findLast(({ text }) => /[()]/.test(text))?.text.match(/\([^)]*$/)) return false
    const [own, column] = [slotOf(xs, part[0]!.left + 1), slotOf(xs, middleX(word))]
    const startsBoth = column > own && near(word.left, inks[column]!.left) && near(part[0]!.left, inks[own]!.left)
    const isSeam = column > own && near(word.left, inks[column]!.left) && near(previous.right, inks[column - 1]!.right)
    if ((startsBoth || isSeam) && !STARTS_LOWERCASE.test(word.text)) return true
    if (column === slotOf(xs, middleX(previous))) return false
    const [before, after] = [inks[column - 1]!, inks[column]!]
    if (piece.right < after.left || previous.right > after.left || word.left < before.right - widthOf(before) / 2)
      return false
    const gap = word.left - previous.right
    const usual = piece.words[index + 1] ? piece.words[index + 1]!.left - word.right : 0

    return (
      gap >
        Math.max(piece.size * (piece.font.monospace ? 0.7 : TIGHT_GAP), usual < piece.size * 0.4 ? usual * 1.3 : 0) ||
      (isAmount(previous.text) && isAmount(word.text) && piece.words.length <= inks.length) ||
      (near(previous.right, before.right) && piece.words.some((other) => near(other.right, after.right)))
    )
  })
  return parts.length === 1 ? [piece] : parts.map((part) => lineOf(part, piece))
}

const near = (a: number, b: number): boolean => ALIGNED > Math.abs(a - b)
