// Labels along an axis that stand so close that they came as one.

import { least, median, splitWhere } from '../../../marks/collections.ts'
import { middleX } from '../../../marks/geometry.ts'
import { labelOf, wordsOf } from '../../labels.ts'
import type { Label } from '../../types.ts'
import { missOf, stepsOf } from '../places.ts'
import { joined } from '../text/amounts.ts'
import { isLevel, type Texts } from '../text/texts.ts'

const MOST_WORDS = 60

/** Into as many runs of words as are each centred on a slot. */
function partWords(label: Label, slots: number[]): Label[] {
  const words = wordsOf(label)
  const pitch = median(stepsOf(slots))
  if (
    words.length < 2 ||
    words.length > MOST_WORDS ||
    pitch < label.size ||
    !isLevel(label) ||
    label.right - label.left < pitch
  )
    return [label]
  const slack = Math.min(0.15 * pitch, 0.6 * label.size)
  // The most parts that the words up to each place can be cut into.
  const cuts: (Label[] | undefined)[] = [[]]
  for (let end = 1; end <= words.length; end++) {
    const ways = cuts.flatMap((before, start) => {
      const [left, right] = [words[start]!.left, words[end - 1]!.right]
      const fits = before && right - left < 1.15 * pitch && missOf(slots, (left + right) / 2) <= slack
      return fits ? [[...before, joined(words.slice(start, end))]] : []
    })
    cuts.push(least(ways, (parts) => -parts.length))
  }
  return cuts.at(-1) ?? [label]
}

/** Labels that touch or overlap have no space between them. Each ends as far past its slot as it starts before it. */
function partLetters(label: Label, slots: number[]): Label[] {
  const { letters, size } = label
  const parts: Label[] = []
  let start = 0
  for (const slot of slots.filter((place) => place > label.left && place < label.right)) {
    const missAt = (last: number) => Math.abs((letters[start]!.left + letters[last]!.right) / 2 - slot)
    const last = least([...letters.keys()].slice(start, start + 40), missAt)
    if (last === undefined || missAt(last) > 0.2 * size) return [label]
    parts.push(labelOf(letters.slice(start, last + 1), label))
    start = last + 1
  }
  return start === letters.length && parts.length > 1 && parts.every(({ text }) => text.length > 1) ? parts : [label]
}

/** Dates or numbers of as many words each, if that spaces them evenly. */
function partEvenly(label: Label): Label[] {
  const words = wordsOf(label)
  const ways = [1, 2, 3]
    .filter((length) => words.length % length === 0 && words.length >= 4 * length)
    .map((length) => splitWhere(words, (_, part) => part.length === length).map(joined))
  const isEven = (parts: Label[]) => {
    const steps = stepsOf(parts.map(middleX))
    return (
      parts.every(({ text }) => /\d/.test(text) && text.length > 2) &&
      steps.every((step) => Math.abs(step / median(steps) - 1) < 0.12)
    )
  }
  return ways.find(isEven) ?? [label]
}

/** Cuts up those of the labels that are several, by the first choice of slots that shows it. */
export function partCrowded(
  labels: Label[],
  choices: number[][],
  texts: Texts,
  byLetters: (label: Label) => boolean,
): void {
  for (const label of labels.filter(isLevel)) {
    const ways = choices.flatMap((slots) => [
      partWords(label, slots),
      ...(byLetters(label) && label.letters.length > 5 ? [partLetters(label, slots)] : []),
    ])
    let parts = least(ways, ({ length }) => -length) ?? []
    if (parts.length < 2) parts = partEvenly(label)
    if (parts.length > 1) texts.split(label, parts)
  }
}
