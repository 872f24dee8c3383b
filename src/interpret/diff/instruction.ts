// The instruction that turns one geometric figure into another, from the constructions that its changes belong to.
import { groupBy } from '../../marks/collections.ts'
import type { Change, Construction } from '../../record/types.ts'
import { listed, withArticle } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'

interface Wording {
  /** Its noun, where the figure has no labels to say more with. */
  noun: string
  /** `line` is the new line's name with a space before it, or nothing. `point` is the first new point. */
  phrase(of: string[], names: { line: string; point: string }): string
  /** 'Draw' if absent. */
  verb?: string
  /** The sentence, where the verb and the phrase do not make it. */
  order?(of: string[], names: { line: string; point: string }): string
  /** How its new points are brought in: 'meeting' if absent. So many of them are `told` by the phrase. */
  meeting?: string
  told?: number
}

const optional = (before: string, name: string | undefined): string => (name ? `${before}${name}` : '')
const placing = (noun: string, phrase: (of: string[], point: string) => string): Wording => ({
  noun,
  verb: 'Mark',
  told: 1,
  phrase: (of, { point }) => phrase(of, point),
})
const inCircle = (noun: string): Wording => ({
  noun,
  phrase: ([circle], { line }) => `${line ? `the ${noun}${line}` : withArticle(noun)} of ${circle}`,
  told: Infinity,
})
const plainLine = (noun: string): Wording => ({
  noun,
  phrase: ([start], { line }) =>
    line ? `${noun}${line}` : `${withArticle(noun)}${optional(noun === 'line' ? ' through ' : ' from ', start)}`,
})

const WORDINGS: Record<string, Wording> = {
  join: { noun: 'segment', phrase: ([a, b]) => `segment ${a}${b}`, order: ([a, b]) => `Join ${a} and ${b}` },
  diagonal: { noun: 'diagonal', phrase: ([ends]) => `the diagonal ${ends}` },
  diagonals: {
    noun: 'pair of diagonals',
    phrase: ([one, other], { point }) => `the diagonals ${one} and ${other}${optional(', meeting at', point)}`,
    told: 1,
  },
  altitude: {
    noun: 'altitude',
    phrase: ([apex, base], { line }) => `the altitude${line} from ${apex} perpendicular to ${base}`,
  },
  perpendicular: {
    noun: 'perpendicular',
    phrase: ([from, to], { line }) => `the perpendicular${line} from ${from} to ${to}`,
  },
  'perpendicular-at': {
    noun: 'perpendicular',
    phrase: ([at, to], { line }) => `the perpendicular${line} to ${to} at ${at}`,
  },
  'perpendicular-bisector': {
    noun: 'perpendicular bisector',
    phrase: ([ends]) => `the perpendicular bisector of ${ends}`,
  },
  median: {
    noun: 'median',
    phrase: ([apex, base], { line, point }) =>
      `the median${line} from ${apex} to the midpoint${line ? ` ${line.trim().replace(apex!, '')}` : point} of ${base}`,
  },
  midsegment: {
    noun: 'midsegment',
    phrase: ([one, other], { line }) => `the segment${line} that joins the midpoints of ${one} and ${other}`,
    told: Infinity,
  },
  'angle-bisector': { noun: 'angle bisector', phrase: ([angle]) => `the bisector of angle ${angle}` },
  parallel: {
    noun: 'parallel',
    phrase: ([to, through], { line }) => `the line${line}${optional(' through ', through)} parallel to ${to}`,
  },
  tangent: {
    noun: 'tangent',
    phrase: ([circle, at], { line }) => `${at ? 'the' : 'a'} tangent${line} to ${circle}${optional(' at ', at)}`,
  },
  'tangent-from': {
    noun: 'tangent',
    phrase: ([circle, from], { line }) => `the tangent${line} from ${from} to ${circle}`,
    meeting: 'touching',
  },
  radius: inCircle('radius'),
  diameter: inCircle('diameter'),
  chord: inCircle('chord'),
  extension: {
    noun: 'extension of a segment',
    phrase: ([ends]) => `the extension of ${ends}`,
    order: ([ends]) => `Extend ${ends}`,
    meeting: 'to meet',
  },
  doubling: {
    noun: 'extension of a segment',
    phrase: ([ends], { point }) => `the extension of ${ends}${optional(' to', point)}`,
    order: ([ends, added], { point }) => `Extend ${ends}${optional(' to', point)} so that ${added} = ${ends}`,
    told: 1,
  },
  segment: plainLine('segment'),
  ray: plainLine('ray'),
  line: plainLine('line'),
  circumcircle: {
    noun: 'circumcircle',
    phrase: ([corners]) =>
      `the circumcircle of ${corners!.match(/\p{Lu}/gu)!.length === 3 ? 'triangle ' : ''}${corners}`,
  },
  incircle: { noun: 'incircle', phrase: ([corners]) => `the incircle of triangle ${corners}`, meeting: 'touching' },
  'circle-through': {
    noun: 'circle',
    phrase: ([centre, through]) => `the circle with centre ${centre} through ${through}`,
  },
  'circle-on-diameter': { noun: 'circle', phrase: ([ends]) => `the circle with diameter ${ends}` },
  circle: { noun: 'circle', phrase: ([centre]) => `a circle${optional(' with centre ', centre)}` },
  arc: { noun: 'arc', phrase: ([centre]) => `an arc${optional(' with centre ', centre)}` },
  midpoint: placing('midpoint', ([ends], point) => `the midpoint${point} of ${ends}`),
  intersection: placing(
    'point of intersection',
    ([one, other], point) => `the intersection${point} of ${one} and ${other}`,
  ),
  centre: placing('centre', ([circle], point) => `the centre${point} of ${circle}`),
  centroid: placing('centroid', ([corners], point) => `the centroid${point} of triangle ${corners}`),
  foot: placing(
    'foot of a perpendicular',
    ([from, to], point) => `the foot${point} of the perpendicular from ${from} to ${to}`,
  ),
  'point-on': placing('point', ([curve], point) => `${point ? 'the' : 'a'} point${point} on ${curve}`),
  point: placing('point', (_, point) => `${point ? 'the' : 'a'} point${point}`),
  reflection: {
    ...placing(
      'reflection of a point',
      ([original, mirror], point) => `the reflection${point} of ${original} in ${mirror}`,
    ),
    order: ([original, mirror], { point }) => `Reflect ${original} in ${mirror}${optional(' to get', point)}`,
  },
}

/** The steps that are told by what stood there before and after. */
const EDITS: Record<string, (change: Change, of: string[]) => string> = {
  mark: ({ before, after }) => (after ? `Mark ${after}` : `Remove the mark ${before}`),
  measure: ({ before, after }) => `Change ${before} to ${after}`,
  resize: ({ label, after }) => `Change the radius of ${after ? `${label} ${after}` : `the ${label}`}`,
  rename: (_, [old, label]) => `Rename point ${old} to ${label}`,
  label: (_, [label]) => `Label the point ${label}`,
  unlabel: (_, [label]) => `Remove the label ${label}`,
  move: ({ after }) => `Move point ${after}`,
}

/** Nothing for changes that are not those of a geometric figure. */
export function describeConstructions(changes: readonly Change[]): Statement[] {
  const own = changes.filter(({ construction }) => construction)
  return state('instruction', (draft) => {
    draft.cite(own)
    const steps = [...groupBy(own, ({ construction }) => construction!.step).values()]
    return steps.map(([first]) => `${sentenceOf(first!, first!.construction!)}.`).join(' ')
  })
}

function sentenceOf(change: Change, construction: Construction): string {
  const { name, of, line, points = [] } = construction
  const wording = WORDINGS[name]
  if (!wording) return EDITS[name]!(change, of ?? [])
  const isRemoved = change.change === 'removed'
  const verb = isRemoved ? 'Remove' : (wording.verb ?? 'Draw')
  if (!of) return `${verb} ${withArticle(wording.noun)}`
  const names = { line: optional(' ', line), point: optional(' ', points[0]?.label) }
  const opening = (!isRemoved && wording.order?.(of, names)) || `${verb} ${wording.phrase(of, names)}`
  if (!isRemoved) return opening + pointsOf(construction, wording, change)
  const labels = points.slice(wording.verb ? 1 : 0).map(({ label }) => label)
  return opening + (labels.length > 0 ? `, and the point${labels.length > 1 ? 's' : ''} ${listed(labels)}` : '')
}

/** Such as ', meeting AC at D'. */
function pointsOf({ name, of = [], line = '', points = [] }: Construction, wording: Wording, change: Change): string {
  const { meeting = 'meeting', told = 0 } = wording
  const isTold = ({ label, on }: { label: string; on?: string }) =>
    name === 'median' ? line.endsWith(label) : on !== undefined && name === 'tangent' && of.includes(label)
  const rest = points.slice(told).filter((point) => !isTold(point))
  const met = listed(rest.flatMap(({ label, on }) => (on ? `${on} at ${label}` : [])))
  const free = rest.flatMap(({ label, on }) => (on ? [] : label))
  if (name === 'extension')
    return `${met && ` to meet ${met}`}${free[0] ? `${met && ', and on'} to ${listed(free)}` : ''}`
  const unsaid = listed(free.filter((label) => !line.includes(label) || name.endsWith('bisector')))
  const others = unsaid && (change.label === 'line' ? `, through ${unsaid}` : `, with centre ${unsaid}`)
  return `${others}${met && `, ${meeting} ${met}`}`
}
