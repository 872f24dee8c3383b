// What became of the text in the regions that differ: which lines came, went, moved or were edited.
import { connectedGroups, count, median, splitWhere } from '../../marks/collections.ts'
import { indelSimilarity } from '../../marks/edit-distance.ts'
import { bounds, heightOf, holdsMiddle, overlapX, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { evened } from '../parts/names.ts'
import { onBoth, Pairing } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { type Edit, editsIn } from './edits.ts'
import { coverOf, type Line, textOf, touches, wordsOf } from './lines.ts'
import { type Carry, type Finding, isSeam, offsetOf, rectsAround, type Spot } from './spots.ts'

/** A region is text if lines cover this share of it, or if so many lines are found again in it. */
const [WRITTEN, FEWEST_SLID] = [0.3, 3]
/** Of its width: how much of a word that came or went must lie in the region. */
const SPANNED = 0.6
/** Two runs of lines that share more of their letters than this are one text, edited, wherever they lie. */
const ALIKE = 0.7
/** Of a line's height: a line that lies further than this from where it was has moved. */
const STILL = 0.5

/** Whether a region is text: lines cover much of it, or most of the lines in it have only slid. */
export function isWritten(spot: Spot, lines: Both<Line[]>): boolean {
  const { change, rects } = spot
  const words = onBoth(rects, (rect, side) =>
    isSeam(spot, side) ? [] : wordsOf(lines[side]).filter((word) => touches(rect, word)),
  )
  // A word that only one side has, and that mostly kept its pixels, was seen in some other shape.
  const isBorneOut = (side: 0 | 1) =>
    words[1 - side]!.length > 0 || words[side].some((word) => overlapX(word, rects[side]) >= SPANNED * widthOf(word))
  if (
    onBoth(
      rects,
      (rect, side) => isBorneOut(side) && coverOf(rect, lines[side]) >= WRITTEN && !isSeam(spot, side),
    ).includes(true)
  )
    return true
  const [before, after] = onBoth(rects, (rect, side) => lines[side].filter((line) => holdsMiddle(rect, line)))
  const slid = count(before, (line) => after.some((other) => other.text === line.text))
  return change === 'altered' && slid >= FEWEST_SLID && slid > before.length / 2
}

/** Heights of a word. In a photo, a region across more print than this is one change: mostly a thing on a page. */
const MOST_EDITED = 5
/** The confidence of every word in such a region, if its text is to be quoted. */
const LEGIBLE = 0.8

export const spansPrint = ({ rects }: Spot, lines: Both<Line[]>): boolean =>
  lines.some((own, side) => {
    const touched = wordsOf(own).filter((word) => touches(rects[side]!, word))
    // A slanted writing counts as one line, so the lines are told by the height of their words.
    return touched.length > 0 && heightOf(bounds(touched)) > median(touched.map(heightOf)) * MOST_EDITED
  })

export const isLegible = ({ rects }: Spot, lines: Both<Line[]>): boolean =>
  lines.every((own, side) =>
    wordsOf(own).every((word) => !holdsMiddle(rects[side]!, word) || word.confidence >= LEGIBLE),
  )

/** What is `restyled` reads the same and stands where it stood, but its pixels differ. */
export function textChanges(
  all: Both<Line[]>,
  spots: Spot[],
  carry: Carry,
): { edited: Finding[]; restyled: Finding[] } {
  const covers = (spot: Spot, rect: Rect, side: 0 | 1) => !isSeam(spot, side) && touches(spot.rects[side], rect)
  const isSeen = (rect: Rect, side: 0 | 1) => spots.some((spot) => covers(spot, rect, side))
  const lines = new Pairing(onBoth(all, (own, side) => own.filter((line) => isSeen(line, side))))
  const distance = (pair: Both<Rect>) => Math.hypot(...offsetOf(pair, carry))
  lines.pairBy((a, b) => evened(a.text) === evened(b.text) && 1 / (1 + distance([a, b])))
  const moved = lines.pairs.filter((pair) => distance(pair) > STILL * heightOf(pair[1]))
  const passages = pairRuns(
    onBoth(lines.lone, (lone, side) => runsOf(lone, all[side])),
    carry,
  )
    .map((pair) => ({ pair, edits: editsIn(onBoth(pair, wordsOf), isSeen) }))
    .filter(({ edits }) => edits.length > 0)
  const told = new Set([...moved.flat(), ...passages.flatMap(({ pair }) => pair.flat())])
  const linesIn = (spot: Spot) => onBoth(all, (own, side) => own.filter((line) => covers(spot, line, side)))
  const left = spots.filter(
    (spot) =>
      !linesIn(spot)
        .flat()
        .some((line) => told.has(line)),
  )
  const onOneLine = connectedGroups(left, (spot) =>
    left.filter((other) => linesIn(spot)[1].some((line) => covers(other, line, 1))),
  )
  return {
    edited: [...passages.flatMap(({ edits }) => edits.map((edit) => findingOf(edit, carry))), ...movesOf(moved, carry)],
    restyled: onOneLine.map((group) => {
      const rects = rectsAround(group)
      const text = textOf(wordsOf(all[1]).filter((word) => touches(rects[1], word)))
      return { change: 'altered', label: 'text', ...(text && { before: text, after: text }), rects }
    }),
  }
}

/** Lines that follow one another in a writing, since an edit may push words on to the next line. */
function runsOf(lone: Line[], all: Line[]): Line[][] {
  return splitWhere(lone, (line, run) => line.writing !== run[0]!.writing || all[all.indexOf(line) - 1] !== run.at(-1))
}

/** Runs that are alike, and then those that lie in one place. The two readings may have cut those differently. */
function pairRuns(runs: Both<Line[][]>, carry: Carry): Both<Line[]>[] {
  const lettersOf = (run: Line[]) => evened(run.map(({ text }) => text).join(''))
  const overlap = (a: Line[], b: Line[]) => a.some((line) => b.some((other) => touches(carry(line, 1), other)))
  const pairing = new Pairing(runs)
  pairing.pairBy((a, b) => {
    const likeness = indelSimilarity(lettersOf(a), lettersOf(b))
    return likeness > ALIKE && likeness + Number(overlap(a, b))
  })
  const [gone, come] = pairing.lone
  const groups = connectedGroups([...gone, ...come], (run) =>
    gone.includes(run) ? come.filter((other) => overlap(run, other)) : [],
  )
  return [
    ...pairing.pairs,
    ...groups.map((group) => onBoth(pairing.lone, (own) => own.filter((run) => group.includes(run)).flat())),
  ]
}

function findingOf({ changed, told }: Edit, carry: Carry): Finding {
  const [before, after] = onBoth(told, textOf)
  const placeOn = (side: 0 | 1): Rect => {
    const own = changed[side].length > 0 ? changed[side] : told[side]
    return own.length > 0 ? bounds(own) : carry(bounds(changed[1 - side]!), side)
  }
  return {
    change: before && after ? 'altered' : before ? 'removed' : 'added',
    label: 'text',
    ...(before && { before }),
    ...(after && { after }),
    rects: [placeOn(0), placeOn(1)],
  }
}

/** Lines that went the same way went together. */
function movesOf(pairs: Both<Line>[], carry: Carry): Finding[] {
  const goTogether = (one: Both<Line>, other: Both<Line>) => {
    const [[x, y], [otherX, otherY]] = [offsetOf(one, carry), offsetOf(other, carry)]
    return Math.hypot(x - otherX, y - otherY) <= STILL * heightOf(one[1])
  }
  return connectedGroups(pairs, (pair) => pairs.filter((other) => goTogether(pair, other))).map((group) => {
    const lines = onBoth([0, 1], (side) => group.map((pair) => pair[side]!))
    const text = textOf(wordsOf(lines[1]))
    return { change: 'moved', label: 'text', before: text, after: text, rects: onBoth(lines, bounds) }
  })
}
