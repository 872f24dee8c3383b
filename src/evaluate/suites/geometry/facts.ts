// Statements as texts that are equal when they say the same.
import { connectedGroups, groupBy, pairsOf } from '../../../marks/collections.ts'
import { headingOf, shareAlong, turnBetween } from '../../../marks/plane.ts'
import type { Drawing, Statement } from './types.ts'

/** Degrees. Annotated points lie a few pixels off their lines. */
const STRAIGHT = 8
const UNIT = /(?<=[\d})]|\w )\s*(?:in|ft|yd|mi|[mck]?m|units?|inches|feet|meters)\.?$/

export const segmentKey = (ends: string[]): string => ends.toSorted().join('')

/** The same text for `(3x − 5)°` and `3x-5`, for `14 in.` and `14`, and for `2√3` and `2\sqrt{3}`. */
function expressionKey(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\^?\{?\\circ\}?|°/g, '')
    .replace(UNIT, '')
    .replace(/\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, '$1/$2')
    .replace(/\\sqrt/g, '√')
    .replace(/\\pi/g, 'π')
    .replace(/\\theta/g, 'θ')
    .replace(/[−–]/g, '-')
    .replace(/⁄/g, '/')
    .replace(/[\s{}^*]/g, '')
    .replace(/\(([\w./]+)\)/g, '$1')
    .replace(/^\(([^()]*)\)$/, '$1')
}

/** What the statements say. The lines of `truth` settle which names mean the same line or angle. */
export function factsOf(statements: Statement[], truth: Drawing): string[] {
  const places = new Map(truth.points.map(({ name, at }) => [name, at]))
  const drawn = new Set(truth.segments.map(segmentKey))
  const isInLine = (...names: string[]) => {
    const [a, b, c] = names.map((name) => places.get(name)!)
    const turns = [
      [a, b, c],
      [b, c, a],
      [c, a, b],
    ].map(([p, q, r]) => turnBetween(headingOf(p!, q!), headingOf(q!, r!)))
    return Math.min(...turns) < STRAIGHT
  }
  const lineThrough = ([a = '', b = '']: string[]): string[] => {
    const isOn = (name: string) => [a, b].every((end) => drawn.has(segmentKey([end, name]))) && isInLine(a, b, name)
    return [a, b, ...[...places.keys()].filter(isOn)].sort()
  }
  const rayKey = (vertex: string, through: string): string =>
    lineThrough([vertex, through]).find(
      (name) =>
        name === through ||
        (name !== vertex && shareAlong(places.get(name)!, places.get(vertex)!, places.get(through)!) > 0),
    )!
  const keyOf = (relation: string, names: string[]): string => {
    if (names.length === 3) return [rayKey(names[1]!, names[0]!), rayKey(names[1]!, names[2]!)].sort().join(names[1])
    const isLine = names.length === 2 && ['on-line', 'parallel', 'perpendicular'].includes(relation)
    return segmentKey(isLine ? lineThrough(names) : names)
  }
  const facts = [...groupBy(statements, ({ relation }) => relation)].flatMap(([relation, own]) => {
    const lists = own.map(({ of }) => of.map((names) => keyOf(relation, names)))
    if (relation === 'parallel' || relation.startsWith('equal-'))
      return classesOf(lists).flatMap((members) => pairsOf(members).map((pair) => `${relation} ${pair.join(' ')}`))
    return lists.map((keys, index) =>
      [relation, ...(relation === 'perpendicular' ? keys.sort() : keys), expressionKey(own[index]!.text ?? '')]
        .join(' ')
        .trim(),
    )
  })
  return [...new Set(facts)]
}

/** Lists of equals, joined where they share a member. */
const classesOf = (lists: string[][]): string[][] =>
  connectedGroups([...new Set(lists.flat())].sort(), (key) => lists.filter((list) => list.includes(key)).flat())
