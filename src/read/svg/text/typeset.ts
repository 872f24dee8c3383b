// SVG's own text: `text`, `tspan` and `textPath`.
import { Element, Text } from 'domhandler'
import { turning } from '../../../layout/frame.ts'
import { splitWhere, sum } from '../../../marks/collections.ts'
import { mapPoint } from '../../../marks/geometry.ts'
import { between, distance, headingOf, lengthOf as lengthAlong } from '../../../marks/plane.ts'
import type { Point } from '../../../marks/types.ts'
import { type Context, isVisible, measureOf, type Painter } from '../context.ts'
import { outlineOf, subpathsOf } from '../outlines.ts'
import { addressOf, referredBy } from '../parse.ts'
import { paintOf } from '../shapes.ts'
import type { Style } from '../style/cascade.ts'
import { lengthOf, lengthsOf, matrixOf } from '../style/lengths.ts'
import { opacityOf } from '../style/paints.ts'
import { type Character, charactersOf, inSeenOrder, isSpace, lettersOf, SCRIPT_SHIFTS } from './letters.ts'

const SPANS = new Set(['tspan', 'a', 'textPath'])
const LISTS = ['x', 'y', 'dx', 'dy', 'rotate'] as const
/** In ems: how far below its given place the baseline lies. */
const BASELINES: [RegExp, number][] = [
  [/^(?:middle)$/, 0.26],
  [/^(?:central|mathematical)$/, 0.35],
  [/^hanging$/, 0.73],
  [/before-edge$|^text-top$/, 0.9],
  [/after-edge$|^ideographic$|^text-bottom$/, -0.21],
]

/** In ems: the narrowest gap between words, and how far a script may be from its line. */
const [LEAST_SPACE, SAME_LINE] = [0.2, 0.7]

interface Addressed extends Character {
  /** What its element, or one around that, gives it. */
  given: Partial<Record<(typeof LISTS)[number], number>>
  /** The share of its chunk that lies before the chunk's place. */
  anchor: number
  /** How far its baseline is moved down. */
  lowered: number
  /** Its white space is neither merged nor trimmed. */
  isKept: boolean
  path?: Point[]
}

export function paintText(text: Element, context: Context, painter: Painter): void {
  const characters: Addressed[] = []
  gather(text, context, 0, characters, painter)
  while (characters.length > 0 && isLooseSpace(characters.at(-1)!)) characters.pop()
  const isVertical = /^(?:tb|vertical)/.test(context.style.passed['writing-mode'] ?? '')
  let pen: Point = [0, 0]
  const placed = splitWhere(characters, startsChunk).flatMap((chunk) => {
    const { given, path } = chunk[0]!
    const seen = inSeenOrder(chunk)
    pen = place(seen, path ? [given.x ?? 0, 0] : [given.x ?? pen[0], given.y ?? pen[1]], chunk[0]!.anchor, isVertical)
    return path ? seen.flatMap((character) => onPath(character, path, painter)) : seen
  })
  painter.items.push({ kind: 'text', letters: lettersOf(placed.filter(takesRoom), context.matrix), clip: context.clip })
}

const isLooseSpace = (character: Addressed): boolean => isSpace(character) && !character.isKept

/** The white space between spans that each have their own place is often only the file's indentation. */
function takesRoom(character: Addressed, index: number, all: Addressed[]): boolean {
  const { x, y, size } = character
  const next = all[index + 1]
  if (!isLooseSpace(character) || next?.given.x === undefined) return true
  return next.x - x > size * LEAST_SPACE || x - next.x > size || Math.abs(next.y - y) > size * SAME_LINE
}

const startsChunk = ({ given, path }: Addressed, [first]: Addressed[]): boolean =>
  given.x !== undefined || given.y !== undefined || path !== first!.path

/** Adds an element's characters. An inner element's lists come first, so they prevail. */
function gather(element: Element, context: Context, shifted: number, characters: Addressed[], painter: Painter): void {
  const { style, viewport } = context
  const start = characters.length
  const paint = isVisible(style)
    ? (paintOf('fill', context, painter) ?? paintOf('stroke', context, painter))
    : undefined
  const anchor = style.passed['text-anchor'] === 'middle' ? 0.5 : Number(style.passed['text-anchor'] === 'end')
  const isKept = style.passed['xml:space'] === 'preserve' || /^pre(?!-line)/.test(style.passed['white-space'] ?? '')
  const lowered = shifted + baselineOf(style)
  for (const child of element.children) {
    if (child instanceof Text) {
      painter.spend(child.data.length)
      const merged = isKept ? child.data : child.data.replace(/[ \t\r\n]+/g, ' ')
      const isRepeat = !isKept && (characters.length === 0 || isSpace(characters.at(-1)!))
      for (const own of charactersOf(isRepeat ? merged.replace(/^ /, '') : merged, style, paint)) {
        characters.push({ ...own, given: {}, anchor, lowered, isKept })
      }
    } else if (child instanceof Element && SPANS.has(child.name)) {
      painter.spend(1)
      const inner = painter.cascade(child, style)
      const { display, 'baseline-shift': raised = '', opacity } = inner.own
      const by =
        SCRIPT_SHIFTS.get(raised) ?? -(lengthOf(raised, 1, 1) ?? 0) / (/\d$|px$/.test(raised) ? style.fontSize : 1)
      const own = { ...context, style: inner, opacity: context.opacity * opacityOf(opacity) }
      if (display !== 'none') gather(child, own, shifted + by * style.fontSize, characters, painter)
    }
  }
  const own = characters.slice(start)
  if (element.name === 'textPath') follow(element, own, context, painter)
  for (const name of LISTS) {
    const list = lengthsOf(element.attribs[name], style.fontSize, name.endsWith('y') ? viewport.height : viewport.width)
    // The last turn holds for all further characters.
    const reach = name === 'rotate' && list.length > 0 ? own.length : list.length
    for (const [at, { given }] of own.slice(0, reach).entries()) given[name] ??= list[at] ?? list.at(-1)
  }
  const stretch = (measureOf(element, context)('textLength', 'x') ?? 0) / sum(own, ({ advance }) => advance)
  if (stretch > 0) for (const character of own) character.advance *= stretch
}

function baselineOf({ passed, own, fontSize }: Style): number {
  const name = [own['alignment-baseline'], passed['dominant-baseline']].find((value) => value && value !== 'auto') ?? ''
  return (BASELINES.find(([names]) => names.test(name))?.[1] ?? 0) * fontSize
}

/** Sets a chunk from `start` on, and gives where the pen is left. Vertical text is set lying on its side. */
function place(chunk: Addressed[], start: Point, anchor: number, isVertical: boolean): Point {
  const turn = isVertical ? 90 : 0
  const [a, b, c, d] = turning(-turn)
  const at = (along: number, across: number) => mapPoint([a, b, c, d, ...start], along, across)
  const [forth, down] = isVertical ? (['dy', 'dx'] as const) : (['dx', 'dy'] as const)
  const ink = chunk.slice(0, chunk.findLastIndex((character) => !isLooseSpace(character)) + 1)
  const length = sum(ink, ({ advance, given }) => advance + (given[forth] ?? 0)) - (chunk[0]!.given[forth] ?? 0)
  let [along, across] = [-length * anchor, 0]
  for (const character of chunk) {
    const { given, advance, lowered } = character
    along += given[forth] ?? 0
    across += (given[down] ?? 0) * (isVertical ? -1 : 1)
    ;[character.x, character.y] = at(along, across + lowered)
    character.turn = turn + (given.rotate ?? 0)
    along += advance
  }
  return at(along, across)
}

/** Ties characters to the path that they follow. Their x is then a distance along it. */
function follow(textPath: Element, characters: Addressed[], { style }: Context, painter: Painter): void {
  const { d = '', transform } = referredBy(addressOf(textPath), painter.tree)?.attribs ?? {}
  const path = subpathsOf(outlineOf(d), matrixOf(transform)).flatMap(({ points }) => points)
  painter.spend(path.length)
  if (path.length < 2 || characters.length === 0) return
  for (const character of characters) character.path = path
  characters[0]!.given.x = lengthOf(textPath.attribs.startOffset, style.fontSize, lengthAlong(path)) ?? 0
}

function onPath(character: Addressed, path: Point[], painter: Painter): Addressed {
  let [end, rest] = [1, character.x]
  for (; end < path.length - 1 && rest > distance(path[end - 1]!, path[end]!); end++) {
    rest -= distance(path[end - 1]!, path[end]!)
  }
  painter.spend(end)
  const [from, to] = [path[end - 1]!, path[end]!]
  const turn = headingOf(from, to)
  const [a, b, c, d] = turning(-turn)
  const [x, y] = mapPoint([a, b, c, d, ...between(from, to, rest / (distance(from, to) || 1))], 0, character.y)
  return { ...character, x, y, turn }
}
