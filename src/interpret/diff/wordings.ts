// What school geometry calls each construction.
import { listed, withArticle } from '../../write/plain.ts'

/** Each has a space before it, or is empty. */
export interface NewNames {
  line: string
  /** The first new point, and all of them. */
  point: string
  points: string
}

type Phrase = (of: string[], names: NewNames) => string

export interface Wording {
  /** All that can be said where the figure has no labels. */
  noun: string
  /** What is drawn or removed. */
  phrase: Phrase
  /** 'Draw' if absent. */
  verb?: string
  /** The sentence, where the verb and the phrase do not make it. */
  order?: Phrase
  /** The words before the new points that lie on something, and before the others that the phrase leaves out. */
  meeting?: string
  others?: string
  /** The phrase says where it meets what it is of. */
  saysWhere?: boolean
}

const optional = (before: string, name: string | undefined): string => (name ? `${before}${name}` : '')

const placing = (noun: string, phrase: Phrase): Wording => ({ noun, verb: 'Mark', phrase })

const round = (noun: string, phrase: Phrase): Wording => ({ noun, phrase, others: ', with centre' })

const inCircle = (noun: string): Wording => ({
  noun,
  phrase: ([circle], { line }) => `${line ? `the ${noun}${line}` : withArticle(noun)} of ${circle}`,
  saysWhere: true,
})

const plainLine = (noun: string, from: string): Wording => ({
  noun,
  phrase: ([start], { line }) => (line ? `${noun}${line}` : `${withArticle(noun)}${optional(from, start)}`),
})

const polygonOf = (corners = ''): string => `${corners.match(/\p{Lu}/gu)?.length === 3 ? 'triangle ' : ''}${corners}`

export const WORDINGS: Record<string, Wording> = {
  join: { noun: 'segment', phrase: ([a, b]) => `segment ${a}${b}`, order: ([a, b]) => `Join ${a} and ${b}` },
  diagonal: { noun: 'diagonal', phrase: ([ends]) => `the diagonal ${ends}` },
  diagonals: { noun: 'pair of diagonals', phrase: (both) => `the diagonals ${listed(both)}`, others: ', meeting at' },
  altitude: {
    noun: 'altitude',
    phrase: ([apex, base], { line }) => `the altitude${line} from ${apex}, perpendicular to ${base}`,
  },
  perpendicular: {
    noun: 'perpendicular',
    phrase: ([from, to], { line }) => `the perpendicular${line} from ${from} to ${to}`,
  },
  'perpendicular-at': {
    noun: 'perpendicular',
    phrase: ([at, to], { line }) => `the perpendicular${line} to ${to} at ${at}`,
    saysWhere: true,
  },
  'perpendicular-bisector': {
    noun: 'perpendicular bisector',
    phrase: ([ends]) => `the perpendicular bisector of ${ends}`,
  },
  median: {
    noun: 'median',
    phrase: ([apex, base], { line }) =>
      `the median${line} from ${apex} to the midpoint${line.replace(apex!, '')} of ${base}`,
    saysWhere: true,
  },
  midsegment: {
    noun: 'midsegment',
    phrase: (sides, { line }) => `the segment${line} that joins the midpoints of ${listed(sides)}`,
    saysWhere: true,
  },
  'angle-bisector': { noun: 'angle bisector', phrase: ([angle]) => `the bisector of angle ${angle}` },
  parallel: {
    noun: 'parallel line',
    phrase: ([to, through], { line }) => `the line${line}${optional(' through ', through)} parallel to ${to}`,
  },
  tangent: {
    noun: 'tangent',
    phrase: ([circle, at], { line }) => `${at ? 'the' : 'a'} tangent${line} to ${circle}${optional(' at ', at)}`,
    saysWhere: true,
  },
  'tangent-from': {
    noun: 'tangent',
    phrase: ([circle, from], { line }) => `the tangent${line} from ${from} to ${circle}`,
    meeting: ', touching',
  },
  radius: inCircle('radius'),
  diameter: inCircle('diameter'),
  chord: inCircle('chord'),
  extension: {
    noun: 'extension of a segment',
    phrase: ([ends]) => `the extension of ${ends}`,
    order: ([ends]) => `Extend ${ends}`,
    meeting: ' to meet',
    others: ' to',
  },
  doubling: {
    noun: 'extension of a segment',
    phrase: ([ends]) => `the extension of ${ends}`,
    order: ([ends], { line, point }) =>
      `Extend ${ends}${line ? ` to${point} so that${line} = ${ends}` : ' by its own length'}`,
  },
  segment: plainLine('segment', ' from '),
  ray: plainLine('ray', ' from '),
  line: plainLine('line', ' through '),

  circumcircle: round('circumcircle', ([corners]) => `the circumcircle of ${polygonOf(corners)}`),
  incircle: { ...round('incircle', ([corners]) => `the incircle of ${polygonOf(corners)}`), meeting: ', touching' },
  'circle-through': round('circle', ([centre, through]) => `the circle with centre ${centre} through ${through}`),
  'circle-on-diameter': round('circle', ([ends]) => `the circle with diameter ${ends}`),
  circle: round('circle', ([centre]) => `a circle${optional(' with centre ', centre)}`),
  arc: round('arc', ([centre]) => `an arc${optional(' with centre ', centre)}`),

  midpoint: placing('midpoint', ([ends], { point }) => `the midpoint${point} of ${ends}`),
  trisection: placing('pair of points', ([ends], { points }) => `the points${points} that trisect ${ends}`),
  intersection: placing('point of intersection', (both, { point }) => `the intersection${point} of ${listed(both)}`),
  centre: placing('centre', ([circle], { point }) => `the centre${point} of ${circle}`),
  centroid: placing('centroid', ([corners], { point }) => `the centroid${point} of ${polygonOf(corners)}`),
  foot: placing(
    'foot of a perpendicular',
    ([from, to], { point }) => `the foot${point} of the perpendicular from ${from} to ${to}`,
  ),
  'point-on': placing('point', ([curve], { point }) => `${point ? 'the' : 'a'} point${point} on ${curve}`),
  point: placing('point', (_, { point }) => `${point ? 'the' : 'a'} point${point}`),
  reflection: {
    ...placing(
      'reflected point',
      ([original, mirror], { point }) => `the reflection${point} of ${original} in ${mirror}`,
    ),
    order: ([original, mirror], { point }) => `Reflect ${original} in ${mirror}${optional(' to get', point)}`,
  },
}
