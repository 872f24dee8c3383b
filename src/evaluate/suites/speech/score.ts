// One recording's transcript against its truth.
import { count, groupBy, partition } from '../../../marks/collections.ts'
import { align } from '../../../marks/edit-distance.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import { isUnspaced } from '../../../record/spoken.ts'
import type { Heard, Result } from '../../suite.ts'
import { listed, type Measure, NO_OUTPUT, quote, toResult } from '../common/results.ts'
import { type Token, tokensOf } from './tokens.ts'

export const ERROR_COLUMNS = ['word_error', 'character_error']
export const STARTS_COLUMN = 'word_starts'

/** Seconds by which a word's start may be off. Times are given to the millisecond, so a little more is allowed. */
const TOLERANCE = 0.2 + 1e-6
/** Tokens. A text without utterances is scored in stretches of about this length, which the bootstrap can draw. */
const STRETCH = 40

export interface Truth {
  /** The utterances, the timed words, or else the whole text. */
  parts: Heard[]
  isCut: boolean
}

interface Unit extends Token {
  /** The index of the utterance, or the like, that it comes from. */
  part: number
  /** Seconds: when the written word that it belongs to starts. */
  start?: number
  opensWord: boolean
}

/** A step of the alignment. An insertion lacks `wanted`, and a deletion `found`. */
interface Step {
  wanted?: Unit
  found?: Unit
  stretch: number
}

/** `heard` is absent when the output is missing. Stretches are numbered from 1. */
export function scoreTranscript(id: string, { parts, isCut }: Truth, heard: Heard[] | undefined): Result[] {
  const wanted = unitsOf(parts)
  const stretches = isCut ? parts.length : Math.max(1, Math.round(wanted.length / STRETCH))
  const stretchOf = (at: number) => (isCut ? wanted[at]!.part : Math.floor((at * stretches) / wanted.length))
  const steps = groupBy(stepsOf(wanted, unitsOf(heard ?? []), stretchOf), ({ stretch }) => stretch)
  return Array.from({ length: stretches }, (_, stretch) => {
    const own = steps.get(stretch) ?? []
    const units = own.flatMap(({ wanted }) => wanted ?? [])
    const isChinese = 2 * count(units, ({ text }) => isUnspaced(text)) > units.length
    const measures = { [ERROR_COLUMNS[Number(isChinese)]!]: measureErrors(own, isChinese ? '' : ' ') }
    if (units.some(isTimed)) measures[STARTS_COLUMN] = measureStarts(own)
    return Object.entries(measures).map(([column, measure]) =>
      toResult(id, column, heard ? measure : { ...measure, reason: NO_OUTPUT }, stretch + 1),
    )
  }).flat()
}

/** The parts are normalised as one text, so that it makes no difference where a tool cuts it. */
function unitsOf(heard: Heard[]): Unit[] {
  const marks: { offset: number; part: number; start?: number }[] = []
  let whole = ''
  for (const [part, { text = '', words = [] }] of heard.entries()) {
    marks.push({ offset: whole.length, part })
    // A word's range may leave out the sign that opens it, as in "$5".
    for (const { offset, start } of words)
      marks.push({ offset: whole.length + offset - Number(/\p{Sc}/u.test(text[offset - 1] ?? '')), part, start })
    whole += `${text} `
  }
  let at = -1
  return tokensOf(whole).map((token) => {
    const before = at
    while (at + 1 < marks.length && marks[at + 1]!.offset <= token.offset) at++
    return { ...marks[at]!, ...token, opensWord: at !== before }
  })
}

/** An insertion belongs to the stretch of the word before it. */
function stepsOf(wanted: Unit[], found: Unit[], stretchOf: (place: number) => number): Step[] {
  const symbols = new Map<string, number>()
  const symbolOf = ({ text }: Unit) => symbols.get(text) ?? symbols.set(text, symbols.size).size - 1
  const steps: Step[] = []
  let next = 0
  const insertUpTo = (end: number) => {
    while (next < end) steps.push({ found: found[next++], stretch: steps.at(-1)?.stretch ?? 0 })
  }
  for (const [at, partner] of align(wanted.map(symbolOf), found.map(symbolOf)).entries()) {
    insertUpTo(partner)
    steps.push({ wanted: wanted[at], found: partner < 0 ? undefined : found[next++], stretch: stretchOf(at) })
  }
  insertUpTo(found.length)
  return steps
}

const isRight = ({ wanted, found }: Step): boolean => wanted?.text === found?.text

function measureErrors(steps: Step[], joint: string): Measure {
  const amounts = {
    units: count(steps, ({ wanted }) => wanted !== undefined),
    substituted: count(steps, (step) => !!step.wanted && !!step.found && !isRight(step)),
    deleted: count(steps, ({ found }) => !found),
    inserted: count(steps, ({ wanted }) => !wanted),
  }
  const errors = count(steps, (step) => !isRight(step))
  const runs: Step[][] = []
  for (const [at, step] of steps.entries()) {
    if (isRight(step)) continue
    if (at === 0 || isRight(steps[at - 1]!)) runs.push([])
    runs.at(-1)!.push(step)
  }
  const side = (run: Step[], name: 'wanted' | 'found') =>
    quote(run.flatMap((step) => step[name]?.text ?? []).join(joint))
  const wrong = runs.map((run) => `${side(run, 'found')} for ${side(run, 'wanted')}`)
  const reason = listed(`${errors} wrong in ${amounts.units}`, wrong)
  return { score: Math.max(0, 1 - errors / (amounts.units || 1)), amounts, ...(reason && { reason }) }
}

const isTimed = (unit?: Unit): boolean => unit?.opensWord === true && unit.start !== undefined

/** Misheard words have many alignments of one cost, so those are paired by their times. */
function measureStarts(steps: Step[]): Measure {
  const offBy = (wanted: Unit, found?: Unit) => (found?.start ?? Number.NaN) - wanted.start!
  const margin = (wanted: Unit, found?: Unit) => TOLERANCE - Math.abs(offBy(wanted, found))
  const timed = steps.filter(({ wanted }) => isTimed(wanted))
  const [right, wrong] = partition(timed, isRight)
  const rightOnTime = right.filter(({ wanted, found }) => margin(wanted!, found) > 0)
  const misheard = steps.flatMap((step) => (!isRight(step) && isTimed(step.found) ? step.found! : []))
  const paired = pairBestFirst(wrong, misheard, ({ wanted }, found) => margin(wanted!, found))
  const onTime = new Set([...rightOnTime, ...paired.map(({ wanted }) => wanted)])
  const describe = ({ wanted, found }: Step) => {
    const seconds = offBy(wanted!, found)
    const fault = !found ? 'is missing' : Number.isNaN(seconds) ? 'has no time' : `is off by ${seconds.toFixed(2)} s`
    return `${quote(wanted!.text)} at ${wanted!.start} s ${fault}`
  }
  const reason = listed('not on time', timed.filter((step) => !onTime.has(step)).map(describe))
  const amounts = { words: timed.length, onTime: onTime.size, right: right.length, rightOnTime: rightOnTime.length }
  return { score: onTime.size / timed.length, amounts, ...(reason && { reason }) }
}
