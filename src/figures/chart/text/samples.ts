// The small marks that may be the keys of a legend.

import { connectedGroups, splitWhere } from '../../../marks/collections.ts'
import { bounds, grow, heightOf, holdsMiddle, indexRects, middleX, middleY, widthOf } from '../../../marks/geometry.ts'
import { labelOf, wordsOf } from '../../labels.ts'
import { colorGap } from '../colors.ts'
import { LOOSE, SLIP } from '../places.ts'
import type { Key, Part, Parts, Spot } from '../types.ts'
import { isRecognised, joined } from './amounts.ts'
import { isLevel, type Texts } from './texts.ts'

/** Ems, of a sample. */
const [SHORTEST, LONGEST, SHORTEST_LINE, HIGHEST] = [0.25, 5.5, 0.75, 1.7]

export type Sample = Omit<Key, 'name'>

/** A box, a marker, or a short line with any marker that lies on it. */
export function samplesOf({ boxes, spots, rules, lines }: Parts, em: number): Sample[] {
  const isSmall = (part: Part) =>
    widthOf(part) >= SHORTEST * em && widthOf(part) <= LONGEST * em && heightOf(part) <= HIGHEST * em
  const spotted = new Set(spots.map(({ marks }) => marks[0]))
  const solids = [...spots, ...boxes.filter(({ marks }) => !spotted.has(marks[0]))].filter(
    (part) => isSmall(part) && heightOf(part) > 0.15 * em,
  )
  const outlined = new Set(boxes.filter((box) => heightOf(box) > 0.2 * em).flatMap(({ marks }) => marks))
  const dashes = [...rules[1], ...lines.filter((line) => heightOf(line) < 0.2 * em)].filter(
    (rule) => widthOf(rule) <= LONGEST * em && !outlined.has(rule.marks[0]!),
  )
  const [solidsIn, dashesIn] = [indexRects(solids), indexRects(dashes)]
  const riders = new Set<Part>()
  const linksOf = (dash: Part) =>
    dashesIn(grow(dash, LOOSE * em, 0.05 * em)).filter(({ color }) => colorGap(color, dash.color) < 40)
  const strung = connectedGroups(dashes, linksOf).flatMap((pieces): Sample[] => {
    const line = bounds(pieces)
    const own = solidsIn(line).filter(
      (solid) =>
        Math.abs(middleY(solid) - middleY(line)) < SLIP * em &&
        widthOf(solid) <= HIGHEST * em &&
        heightOf(solid) > 0.2 * em,
    )
    const sample = {
      ...bounds([line, ...own]),
      color: pieces[0]!.color,
      marks: [...pieces, ...own].flatMap(({ marks }) => marks),
    }
    if (!isSmall(sample) || widthOf(sample) < SHORTEST_LINE * em) return []
    for (const solid of own) riders.add(solid)
    return [{ sample, color: sample.color, marker: own[0]?.marker, isLine: true }]
  })
  const alone = solids.filter((solid) => !riders.has(solid))
  return [...strung, ...alone.map((sample) => ({ sample, color: sample.color, marker: sample.marker, isLine: false }))]
}

/** Cuts a line of names that was read across their samples. */
export function partNames(texts: Texts, samples: Sample[]): void {
  const samplesIn = indexRects(samples.map(({ sample }) => sample))
  for (const label of texts.free) {
    const inside = isLevel(label) && label.text.includes(' ') ? samplesIn(label) : []
    if (inside.length === 0) continue
    const parts = splitWhere(wordsOf(label), (word, before) =>
      inside.some(
        (sample) =>
          middleX(sample) > before.at(-1)!.right &&
          middleX(sample) < word.left &&
          widthOf(sample) < word.left - before.at(-1)!.right + 0.2 * label.size,
      ),
    )
    if (parts.length > 1) texts.split(label, parts.map(joined))
  }
}

/** OCR may read a round marker as a letter, alone or at the start of the name beside it. */
export function dropMarkerLetters(texts: Texts, spots: Spot[]): void {
  const spotsIn = indexRects(spots)
  for (const label of texts.free.filter(isRecognised)) {
    const [first, ...rest] = label.letters
    if (
      !/^[OoQ0©®●○•]$/.test(first!.text) ||
      !spotsIn(first!).some((spot) => holdsMiddle(spot, first!) && heightOf(spot) > 0.8 * heightOf(first!))
    )
      continue
    const marker = labelOf([first!], label)
    texts.split(label, rest.length > 0 ? [marker, labelOf(rest, label)] : [marker])
    texts.take('legend', [marker])
  }
}
