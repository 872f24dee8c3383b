// Gathers letters into the labels of atoms. Those of a scene will not do, since they follow lines of text.
import { connectedGroups, least, splitWhere } from '../../marks/collections.ts'
import { bounds, type Finder, grow, heightOf, indexRects, middleX, overlapX, overlapY } from '../../marks/geometry.ts'
import { crossingOf, distance, distanceToRect, distanceToSegment, middleOf, shareAlong } from '../../marks/plane.ts'
import type { Rect } from '../../marks/types.ts'
import type { Letter } from '../types.ts'
import type { Line, Scale } from './line.ts'

export interface Tag extends Rect {
  /** From the left. What stands over or under a letter comes after it. */
  letters: Letter[]
  /** Those that stand over or under the row. */
  stacked: Letter[]
}

/** In capitals: the widest gap in a row, that to a hydrogen or a charge over or under it, and how far feet may differ. */
const [GAP, STACK_GAP, OFF_LINE] = [0.5, 0.62, 0.27]
/** A letter under this many capitals high may be a script. */
const SCRIPT = 0.88

export const textOf = ({ letters }: Pick<Tag, 'letters'>): string => letters.map(({ text }) => text).join('')
export const tagOf = (letters: Letter[], stacked: Letter[] = []): Tag => ({ ...bounds(letters), letters, stacked })

export function tagsOf(letters: Letter[], linesIn: Finder<Line>, scale: Scale): Tag[] {
  const { capital } = scale
  const lettersIn = indexRects(letters)
  const isFull = (letter: Letter) => /[A-Z]/.test(letter.text) && heightOf(letter) > capital * SCRIPT
  const follows = (a: Letter, b: Letter) =>
    middleX(b) > middleX(a) &&
    overlapX(a, b) < capital * 0.3 &&
    (isFull(a) && isFull(b)
      ? Math.abs(a.bottom - b.bottom) < capital * OFF_LINE
      : overlapY(a, b) > (/[-+−⊕⊖\d]/.test(a.text + b.text) ? -capital * OFF_LINE : capital * 0.1)) &&
    !isParted(a, b, linesIn, scale)
  const rows = connectedGroups(letters, (letter) =>
    lettersIn(grow(letter, capital * GAP)).filter((other) => follows(letter, other)),
  )
  // A subscript may lead to the label of another atom, which stands lower.
  const isOffLine = (letter: Letter, row: Letter[]) =>
    isFull(letter) && Math.abs(letter.bottom - (row.findLast(isFull) ?? letter).bottom) > capital * OFF_LINE
  const level = rows.flatMap((row) =>
    splitWhere(
      row.sort((a, b) => middleX(a) - middleX(b)),
      isOffLine,
    ),
  )
  return withStacks(
    withSpaced(
      level.map((row) => tagOf(row)),
      linesIn,
      scale,
    ),
    linesIn,
    scale,
  )
}

/** In capitals: the widest gap in type that is set loosely, and how near a bond ends to its label. */
const [LOOSE_GAP, BONDED] = [1, 0.45]

/** Joins a label's parts across wider gaps, where no bond leads to one of them. */
function withSpaced(rows: Tag[], linesIn: Finder<Line>, scale: Scale): Tag[] {
  const { capital } = scale
  const rowsIn = indexRects(rows)
  const isBonded = (row: Tag) =>
    linesIn(grow(row, capital)).some(
      ({ ends, length }) => length > capital / 3 && ends.some((end) => distanceToRect(end, row) < capital * BONDED),
    )
  const goesOn = (row: Tag, next: Tag) => {
    const [last, first] = [row.letters.at(-1)!, next.letters[0]!]
    const drop = Math.abs(first.bottom - last.bottom) / capital
    const isScript = (own: Letter, other: Letter) =>
      /\d/.test(own.text) && own.bottom > other.bottom && overlapY(own, other) > 0
    const isInLine = /^[A-Za-z]{2}$/.test(last.text + first.text)
      ? drop < OFF_LINE / 2
      : isScript(first, last) || isScript(last, first)
    return (
      next.left > row.right && isInLine && !(isBonded(row) && isBonded(next)) && !isParted(last, first, linesIn, scale)
    )
  }
  return connectedGroups(rows, (row) =>
    rowsIn(grow(row, capital * LOOSE_GAP, 0)).filter((next) => goesOn(row, next)),
  ).map((parts) => tagOf(parts.sort((a, b) => a.left - b.left).flatMap(({ letters }) => letters)))
}

/** Whether a bond lies or passes between two letters. */
function isParted(a: Rect, b: Rect, linesIn: Finder<Line>, { capital }: Scale): boolean {
  const [from, to] = [middleOf(a), middleOf(b)]
  return linesIn(bounds([a, b])).some((line) => {
    if (line.length < capital / 5) return false
    const crossing = crossingOf(from, to, ...line.ends)
    const isOutside = (point = middleOf(line)) => distanceToRect(point, a) > 0 && distanceToRect(point, b) > 0
    const isWithin = (share: number) => share > 0 && share < 1
    const passes = crossing && isWithin(shareAlong(crossing, from, to)) && isWithin(shareAlong(crossing, ...line.ends))
    return (passes && isOutside(crossing)) || (isOutside() && distanceToSegment(middleOf(line), from, to) < capital / 4)
  })
}

/** Gives each lone hydrogen or charge to the atom that it stands over or under. */
function withStacks(rows: Tag[], linesIn: Finder<Line>, scale: Scale): Tag[] {
  const isRider = (row: Tag) => /^(H\d?[-+−]?|[-+−⊕⊖])$/.test(textOf(row))
  const hosts = rows.filter((row) => !isRider(row))
  const hostsIn = indexRects(hosts)
  const reach = scale.capital * STACK_GAP
  const left = rows.filter(isRider).filter((rider) => {
    const [first] = rider.letters as [Letter]
    const seats = hostsIn(grow(first, reach)).flatMap((host) =>
      host.letters
        .filter((letter) => /[A-GI-Z]/.test(letter.text) && -overlapY(letter, first) < reach)
        .filter((letter) => overlapX(letter, first) > (first.text === 'H' ? scale.capital / 4 : -reach))
        .filter((letter) => !isParted(letter, first, linesIn, scale))
        .map((letter) => ({ host, letter })),
    )
    const seat = least(seats, ({ letter }) => distance(middleOf(letter), middleOf(first)))
    if (!seat) return true
    const { letters, stacked } = seat.host
    const after = letters.indexOf(seat.letter) + 1
    letters.splice(after + Number(/[a-z]/.test(letters[after]?.text ?? '')), 0, ...rider.letters)
    stacked.push(...rider.letters)
    return false
  })
  return [...hosts.map(({ letters, stacked }) => tagOf(letters, stacked)), ...left]
}

/** The parts on each side of a label's widest gap, if that is wider than letters leave. */
export function halvesOf(tag: Tag, { capital }: Scale): Tag[] {
  const { letters, stacked } = tag
  const gapBefore = (letter: Letter) => letter.left - (letters[letters.indexOf(letter) - 1]?.right ?? Infinity)
  const second = least(letters, (letter) => -gapBefore(letter))
  if (!second || stacked.length > 0 || gapBefore(second) < (capital * GAP) / 2.5) return [tag]
  return splitWhere(letters, (letter) => letter === second).map((half) => tagOf(half))
}
