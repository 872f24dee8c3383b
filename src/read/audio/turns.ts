// From stretches of speech to turns, each short enough to be read or retrieved as one.
import { least, splitWhere, sum } from '../../marks/collections.ts'
import { endingOf, saidIn } from '../../record/spoken.ts'
import {
  clip,
  inTimeOrder,
  lengthOf,
  nodesDuring,
  spanOf,
  type Time,
  timeOf,
  toMillisecond,
  unite,
} from '../../record/time.ts'
import type { Speech } from '../../record/types.ts'

type Stretch = Omit<Speech, 'id'>

export interface Turn {
  speaker: string
  /** The speaker's own, then any of other voices that were heard behind it. */
  speech: Stretch[]
  time: Time
}

/** Seconds. The paper cuts at a minute, which is some 150 words: a long paragraph. */
export const LONGEST_SEGMENT = 60
/** Seconds. A piece of a monologue that is shorter says too little to stand alone. */
const SHORTEST_PIECE = 15
/** Seconds of silence that end a turn: after a sentence, and inside one, as when a lecturer writes on the board. */
const PAUSE_AFTER_SENTENCE = 2.5
const PAUSE_IN_SENTENCE = 6
/** Seconds of pause that are as good a place to cut as these. A question belongs with its answer. */
const WORTH = { sentence: 6, question: 4, clause: 1, newTopic: 1 }
/** Words with which a speaker moves on. */
const NEW_TOPIC = /^(?:(?:Okay|OK|Alright|Now|Next|Finally|Anyway)\b|下面|接下来|最后|另外)/
/** Seconds by which a voice without words may outlast a turn, and still be behind it. */
const OVERHANG = 0.5
/** Seconds. A voice that is alone for less, with no words made out, is a murmur or a false start. */
const LONGEST_MURMUR = 2

/** In time order. A node is cut in two where a monologue has to be cut inside it. */
export function findTurns(speech: readonly Stretch[]): Turn[] {
  const { leading, behind } = setVoicesApart(inTimeOrder(speech))
  const turns = splitWhere(leading, (node, turn) => startsTurn(node, turn.at(-1)!))
    .flatMap(cutMonologue)
    .map((own): Turn => ({ speaker: own[0]!.speaker, speech: own, time: spanOf(own.map(timeOf)) }))
    .sort((a, b) => a.time[0] - b.time[0])
  // A voice joins the turn in which it starts, or the next if that is nearer. Any later one would pass others.
  let at = 0
  for (const node of behind) {
    const time = timeOf(node)
    while (turns[at + 1] && turns[at + 1]!.time[0] <= time[0]) at++
    const choices = turns.slice(at, at + (turns[at]!.time[0] <= time[0] ? 2 : 1))
    least(choices, (turn) => -lengthOf(clip(time, turn.time)))!.speech.push(node)
  }
  return turns.map((turn) => ({ ...turn, time: spanOf(turn.speech.map(timeOf)) }))
}

/** A voice without words does not take the turn if it is heard while another speaks, or briefly beside words. */
function setVoicesApart(speech: Stretch[]): { leading: Stretch[]; behind: Stretch[] } {
  const reaches = speech.map(timeOf).map(([start, end]): Time => [start - OVERHANG, end + OVERHANG])
  const worded = speech.filter(({ text }) => text !== '')
  const near = nodesDuring(reaches, worded)
  const leading: Stretch[] = []
  const behind: Stretch[] = []
  for (const [at, node] of speech.entries()) {
    const time = timeOf(node)
    const last = leading.at(-1)
    const lastEnd = last && last.speaker !== node.speaker ? timeOf(last)[1] : -Infinity
    const isUnder = time[0] < lastEnd && time[1] <= lastEnd + OVERHANG
    const shared = sum(unite(near[at]!.map(timeOf)), (other) => Math.max(0, lengthOf(clip(other, time))))
    const isBeside = near[at]!.length > 0 && lengthOf(time) - shared < LONGEST_MURMUR
    ;(node.text === '' && (isUnder || isBeside) ? behind : leading).push(node)
  }
  return { leading, behind }
}

function startsTurn(node: Stretch, last: Stretch): boolean {
  const isInSentence = last.text !== '' && endingOf(last.text, node.text) !== 'sentence'
  const pause = timeOf(node)[0] - timeOf(last)[1]
  return node.speaker !== last.speaker || pause >= (isInSentence ? PAUSE_IN_SENTENCE : PAUSE_AFTER_SENTENCE)
}

/** A word, or the whole of a node that has none. */
interface Step {
  node: Stretch
  /** Where it starts in the node's text. */
  offset: number
  text: string
  time: Time
}

function stepsOf(node: Stretch): Step[] {
  const steps = saidIn(node).map(({ range, text, time }) => ({ node, offset: range[0], text, time }))
  return steps.length > 0 ? steps : [{ node, offset: 0, text: '', time: timeOf(node) }]
}

function cutMonologue(turn: Stretch[]): Stretch[][] {
  const end = timeOf(turn.at(-1)!)[1]
  if (end - timeOf(turn[0]!)[0] <= LONGEST_SEGMENT) return [turn]
  const steps = turn.flatMap(stepsOf)
  const cuts = chooseCuts(steps, end)
  const pieces: Stretch[][] = [[]]
  let first = 0
  for (let next = 1; next <= steps.length; next++) {
    if (steps[next]?.node === steps[first]!.node && !cuts.has(next)) continue
    pieces.at(-1)!.push(excerpt(steps, first, next))
    if (cuts.has(next)) pieces.push([])
    first = next
  }
  return pieces
}

/** The indexes of the steps that start a piece: each at the best pause within reach of the one before. */
function chooseCuts(steps: Step[], end: number): Set<number> {
  const cuts = new Set<number>()
  const worthOf = (index: number) => {
    const [before, after] = [steps[index - 1]!, steps[index]!]
    const ending = /[?？]$/.test(before.text) ? 'question' : endingOf(before.text, after.text)
    const pause = after.time[0] - before.time[1]
    return pause + (ending ? WORTH[ending] : 0) + (NEW_TOPIC.test(after.text) ? WORTH.newTopic : 0)
  }
  for (let first = 0; first + 1 < steps.length && end - steps[first]!.time[0] > LONGEST_SEGMENT; ) {
    const start = steps[first]!.time[0]
    const near = [first + 1]
    for (let at = first + 2; at < steps.length && steps[at - 1]!.time[1] - start <= LONGEST_SEGMENT; at++) near.push(at)
    const roomy = near.filter(
      (at) => Math.min(steps[at - 1]!.time[1] - start, end - steps[at]!.time[0]) >= SHORTEST_PIECE,
    )
    first = least((roomy.length > 0 ? roomy : near).toReversed(), (at) => -worthOf(at))!
    cuts.add(first)
  }
  return cuts
}

/** The steps from `first` up to `next`, which are of one node, as a node. Its parts share out all of its time. */
function excerpt(steps: Step[], first: number, next: number): Stretch {
  const { node } = steps[first]!
  const isInside = (at: number) => steps[at - 1]?.node === node && steps[at]?.node === node
  if (!isInside(first) && !isInside(next)) return node
  const middleOfPause = (at: number) => toMillisecond((steps[at - 1]!.time[1] + steps[at]!.time[0]) / 2)
  const whole = timeOf(node)
  const time: Time = [
    isInside(first) ? middleOfPause(first) : whole[0],
    isInside(next) ? middleOfPause(next) : whole[1],
  ]
  const [from, to] = [isInside(first) ? steps[first]!.offset : 0, isInside(next) ? steps[next]!.offset : Infinity]
  const words = node.words
    ?.filter(({ range }) => range[0] >= from && range[0] < to)
    .map((word) => ({ ...word, range: [word.range[0] - from, word.range[1] - from] as [number, number] }))
  return { ...node, anchors: [{ ...node.anchors[0], time }], text: node.text.slice(from, to).trimEnd(), words }
}
