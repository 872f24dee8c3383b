// What is heard during each of a video's segments, as paragraphs.
import { splitWhere } from '../../marks/collections.ts'
import { endingOf } from '../../record/spoken.ts'
import { inTimeOrder, lengthOf, spanOf, timeOf } from '../../record/time.ts'
import type { Node, Segment } from '../../record/types.ts'
import { type Aside, labelled, NO_WORDS, SHORTEST_GAP, withAsides } from '../audio/transcript.ts'
import type { Line } from './blocks.ts'
import { partAt, speakerOf, type Uttered, utteredIn } from './words.ts'

/** Words after which a paragraph ends with its sentence, and after which it ends anyway. */
const [FULL_PARAGRAPH, LONGEST_PARAGRAPH] = [90, 250]
/** Seconds of pause that end a paragraph. */
const PARAGRAPH_PAUSE = 5

/** `wordsAlone` leaves out sounds and the labels of speakers. */
export function talkDuring(segments: readonly Segment[], nodes: readonly Node[], wordsAlone: boolean): Line[][] {
  const words = utteredIn(nodes)
  const starts = segments.map((segment) => timeOf(segment)[0])
  const areSeveral = !wordsAlone && new Set(words.flatMap((word) => speakerOf(word) ?? [])).size > 1
  const asides = wordsAlone ? [] : asidesIn(nodes, words)
  let next = 0
  const asidesBefore = (time = Infinity): Aside[] => {
    const first = next
    while (next < asides.length && timeOf(asides[next]!)[0] < time) next++
    return asides.slice(first, next)
  }
  return partAt(words, starts).map((own, index) => {
    const paragraphs = own.length > 0 ? splitWhere(own, startsParagraph) : [[]]
    return paragraphs.flatMap((said, at): Line[] => {
      const due = asidesBefore(Math.min(paragraphs[at + 1]?.[0]?.time[0] ?? Infinity, starts[index + 1] ?? Infinity))
      const content = labelled(areSeveral && said[0] ? speakerOf(said[0]) : undefined, withAsides(said, due))
      const time = spanOf(said.length > 0 ? said.map((word) => word.time) : due.map(timeOf))
      return content.text ? [{ content, time }] : []
    })
  })
}

/** Sounds, and the stretches of speech for which there are neither words nor subtitles. */
function asidesIn(nodes: readonly Node[], words: Uttered[]): Aside[] {
  const worded = new Set(words.map(({ time }) => Math.floor(time[0])))
  const isGap = (node: Node) => {
    const [start, end] = timeOf(node)
    if (node.type !== 'speech' || node.text !== '' || lengthOf([start, end]) < SHORTEST_GAP) return false
    for (let second = Math.ceil(start); second < end - 1; second++) if (worded.has(second)) return false
    return true
  }
  const gaps = nodes.filter(isGap).map(({ anchors }) => ({ anchors, label: NO_WORDS }))
  return inTimeOrder([...gaps, ...nodes.filter((node) => node.type === 'sound')])
}

function startsParagraph(word: Uttered, paragraph: readonly Uttered[]): boolean {
  const last = paragraph.at(-1)!
  if (speakerOf(word) !== speakerOf(last) || word.time[0] - last.time[1] >= PARAGRAPH_PAUSE) return true
  return paragraph.length >= (endingOf(last.text, word.text) === 'sentence' ? FULL_PARAGRAPH : LONGEST_PARAGRAPH)
}
