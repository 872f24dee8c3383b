// The words that differ between two runs of text.
import { splitWhere } from '../../marks/collections.ts'
import { align } from '../../marks/edit-distance.ts'
import { evened } from '../parts/names.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { textOf, type Word } from './lines.ts'

export interface Edit {
  /** From the first word that changed to the last. One side may have none. */
  changed: Both<Word[]>
  /** The same, with the words around them. */
  told: Both<Word[]>
}

/** A line of up to so many words is told whole. Of a longer one, the second number on each side of the edit. */
const [SHORT_LINE, CONTEXT] = [8, 3]

/** One word of each run, or of one alone. */
type Step = Both<Word | undefined>

const isKept = ([before, after]: Step): boolean =>
  Boolean(before && after && evened(before.text) === evened(after.text))

/** `isSeen` says whether the pixels differ at a word. Where they do not, one of the two was misread. */
export function editsIn(runs: Both<Word[]>, isSeen: (word: Word, side: 0 | 1) => boolean): Edit[] {
  const steps = stepsOf(runs)
  const isEdit = (step: Step) => !isKept(step) && step.some((word, side) => word && isSeen(word, side as 0 | 1))
  const places = steps.flatMap((step, place) => (isEdit(step) ? place : []))
  const continues = (place: number, last: number) =>
    steps[place]!.some((word, side) => word && word.line === steps[last]![side]?.line) ||
    // An edit may run over the end of a line, but one line replaced under another is a change of its own.
    (place === last + 1 && !steps[place]!.every((word) => word === word?.line.words[0] && word))
  return splitWhere(places, (place, group) => !continues(place, group.at(-1)!)).flatMap((group) => {
    const changed = steps.slice(group[0], group.at(-1)! + 1)
    // Whether a space was seen between two words is a matter of luck.
    const [from, to] = onBoth(wordsOf(changed), (words) => evened(textOf(words)))
    if (from === to) return []
    const lead = contextOf(steps.slice(0, group[0]).reverse(), changed).reverse()
    const tail = contextOf(steps.slice(group.at(-1)! + 1), changed)
    return { changed: wordsOf(changed), told: wordsOf([...lead, ...changed, ...tail]) }
  })
}

const wordsOf = (steps: Step[]): Both<Word[]> => onBoth([0, 1], (side) => steps.flatMap((step) => step[side] ?? []))

/** The kept words beside an edit, from the nearest, as far as they are on its lines. */
function contextOf(beside: Step[], changed: Step[]): Step[] {
  const lines = new Set(changed.flat().flatMap((word) => word?.line ?? []))
  const end = beside.findIndex((step) => !isKept(step) || !step.some((word) => lines.has(word!.line)))
  const isShort = [...lines].every(({ words }) => words.length <= SHORT_LINE)
  return beside.slice(0, Math.min(end < 0 ? Infinity : end, isShort ? Infinity : CONTEXT))
}

function stepsOf(runs: Both<Word[]>): Step[] {
  const codes = new Map<string, number>()
  const codeOf = ({ text }: Word) => codes.get(evened(text)) ?? codes.set(evened(text), codes.size).size - 1
  const partners = align(...onBoth(runs, (words) => words.map(codeOf)))
  const [before, after] = runs
  const steps: Step[] = []
  let next = 0
  const catchUp = (to: number) => {
    while (next < to) steps.push([undefined, after[next++]])
  }
  before.forEach((word, place) => {
    catchUp(partners[place]!)
    steps.push([word, partners[place]! < 0 ? undefined : after[next++]])
  })
  catchUp(after.length)
  return steps
}
