// Geometry3K's annotation of one figure.
import type { Point } from '../../../marks/types.ts'
import { KedgeError } from '../../../record/errors.ts'
import { parseJson, readText } from '../common/files.ts'
import type { Drawing, Statement } from './types.ts'

interface Annotation {
  width: number
  height: number
  point_positions: Record<string, Point>
  line_instances: string[]
  diagram_logic_forms: string[]
  /** PGDP's boxes around all that is printed. */
  symbols?: { text_class: string; text_content: string | null }[]
}

export type Truth = Drawing & Pick<Annotation, 'width' | 'height'>

export async function readTruth(path: string): Promise<Truth> {
  const annotation = (parseJson(await readText(path), path) ?? {}) as Partial<Annotation>
  const { width, height, point_positions: places, line_instances: lines, diagram_logic_forms: forms } = annotation
  if (!width || !height || !places || !Array.isArray(lines) || !Array.isArray(forms)) {
    const fields = 'width, height, point_positions, line_instances and diagram_logic_forms'
    throw new KedgeError('damaged-file', `${path}: it should hold ${fields}; copy the labels again`)
  }
  const printed = annotation.symbols?.filter((each) => each.text_class === 'point').map((each) => each.text_content)
  const names = Object.keys(places)
  const endsOf = (line: string) =>
    names.filter((name) => line.startsWith(name)).map((name) => [name, line.slice(name.length)])
  return {
    width,
    height,
    points: names.map((name) => ({
      name,
      at: places[name]!,
      ...(printed?.includes(name) !== false && { label: name }),
    })),
    segments: lines.flatMap(endsOf).filter(([, other]) => names.includes(other!)),
    statements: forms.filter((form) => form.trim()).map(statementOf),
  }
}

/** `Line(A, B)` has the head `Line` and two parts. Anything else, such as `2(x + 1)`, has no head. */
function termOf(text: string): { head?: string; parts: string[] } {
  const [, head, inside] = /^\s*([A-Z][A-Za-z]+)\((.*)\)\s*$/.exec(text) ?? []
  if (!head) return { parts: [text.trim()] }
  const parts = ['']
  let depth = 0
  for (const sign of inside!) {
    depth += Number(sign === '(') - Number(sign === ')')
    if (sign === ',' && depth === 0) parts.push('')
    else parts[parts.length - 1] += sign
  }
  return { head, parts: parts.map((part) => part.trim()) }
}

const RELATIONS: Record<string, string> = {
  PointLiesOnLine: 'on-line',
  PointLiesOnCircle: 'on-circle',
  Parallel: 'parallel',
  Perpendicular: 'perpendicular',
}
const QUANTITIES: Record<string, string> = {
  'LengthOf Line': 'length',
  'MeasureOf Angle': 'angle',
  'MeasureOf Arc': 'arc-measure',
  'LengthOf Arc': 'arc-length',
}

function pointsOf(text: string): string[] {
  const { head, parts } = termOf(text)
  if (head === 'Circle') return parts.slice(0, 1)
  return head === 'Arc' ? [parts[0]!, parts.at(-1)!] : parts
}

/** One side of an equation: a quantity of the figure, a numbered angle, or an expression. */
function sideOf(text: string): Statement {
  const numbered = /^MeasureOf\((?:angle|Angle\()\s*(\w+)\)+$/.exec(text)
  if (numbered) return { relation: 'angle-name', of: [], text: numbered[1] }
  const { head, parts } = termOf(text)
  const relation = QUANTITIES[`${head} ${termOf(parts[0]!).head}`]
  return relation ? { relation, of: [pointsOf(parts[0]!)] } : { relation: '', of: [], text }
}

/** A form of no known kind keeps its text, so that it counts as missed. */
function statementOf(form: string): Statement {
  const { head = '', parts } = termOf(form)
  if (head in RELATIONS) return { relation: RELATIONS[head]!, of: parts.map(pointsOf) }
  const [one, other] = head === 'Equals' ? parts.map(sideOf).sort((a, b) => b.of.length - a.of.length) : []
  if (!one?.of.length || !other) return { relation: 'unknown', of: [], text: form }
  if (other.of.length > 0) return { relation: `equal-${one.relation}`, of: [...one.of, ...other.of] }
  return { relation: other.relation || one.relation, of: one.of, text: other.text }
}
