// The labels that Mermaid and draw.io write in HTML: lines of text in nested boxes, wrapped and aligned.
import { Element, Text } from 'domhandler'
import { UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { splitWhere, sum } from '../../../marks/collections.ts'
import { bounds, heightOf, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { type Context, isVisible, type Painter } from '../context.ts'
import { groundOf } from '../shapes.ts'
import type { Style } from '../style/cascade.ts'
import { lengthOf } from '../style/lengths.ts'
import type { Paint } from '../types.ts'
import { type Character, charactersOf, inSeenOrder, isSpace, lettersOf, SCRIPT_SHIFTS } from './letters.ts'

const BLOCKS = /^(?:div|p|li|tr|h[1-6]|br|hr|pre|blockquote)$/
const UNSHOWN = /^(?:style|script|head|title|template|annotation)$/
/** What the tags themselves say of their type. */
const LOOKS: [RegExp, Record<string, string>][] = [
  [/^(?:b|strong|th|h[1-6])$/, { 'font-weight': 'bold' }],
  [/^(?:i|em)$/, { 'font-style': 'italic' }],
]
/** In ems: the usual distance between lines, the size of a script, and how far a line's middle is above its baseline. */
const [USUAL_LEADING, SCRIPT_SIZE, MIDDLE] = [1.2, 0.83, 0.35]
/** Widths are only estimated, so a line is broken when it is this many times as wide as its box. */
const OVERFULL = 1.05

/** Where the text goes, and the shares of the spare room that lie to its left and above it. */
interface Frame extends Rect {
  across: number
  down: number
  wraps: boolean
  /** The box was measured around the text, in the font that its author had. */
  isSnug: boolean
  /** A flexible box around it has set its place. */
  isFlexed: boolean
  leading: number
  ground?: Paint
}

interface Flow {
  /** Those of the first text. A label has one. */
  frame?: Frame
  paragraphs: Character[][]
}

export function paintHtml(object: Element, area: Rect, context: Context, painter: Painter): void {
  const flow: Flow = { paragraphs: [[]] }
  const outer = { ...area, across: 0, down: 0, wraps: true, isSnug: false, isFlexed: false, leading: USUAL_LEADING }
  gather(object, context, outer, 0, flow, painter)
  const { frame } = flow
  if (!frame) return
  const lines = flow.paragraphs.flatMap((paragraph) => wrap(paragraph, frame)).map(inSeenOrder)
  const heights = lines.map((line) => frame.leading * line.reduce((most, { size }) => Math.max(most, size), 0))
  let top = frame.top + (heightOf(frame) - sum(heights, (height) => height)) * frame.down
  const boxes = lines.map((line, index) => {
    top += heights[index]!
    return setLine(line, frame, top - heights[index]!, top)
  })
  const { matrix, clip } = context
  if (frame.ground) painter.items.push(groundOf(frame.isSnug ? frame : bounds(boxes), frame.ground, context))
  painter.items.push({ kind: 'text', letters: lines.flatMap((line) => lettersOf(line, matrix)), clip })
}

function gather(parent: Element, context: Context, frame: Frame, lowered: number, flow: Flow, painter: Painter): void {
  const { style, opacity } = context
  for (const child of parent.children) {
    painter.spend(child instanceof Text ? child.data.length : 1)
    if (child instanceof Text) {
      const paint = isVisible(style) ? painter.palette('currentColor', style, opacity) : undefined
      const text = child.data.replace(/[ \t\r\n]+/g, ' ')
      for (const own of charactersOf(text, style, paint)) flow.paragraphs.at(-1)!.push({ ...own, y: lowered })
      if (text.trim()) flow.frame ??= frame
    } else if (child instanceof Element) {
      const name = child.name.replace(/^.*:/, '')
      const script = SCRIPT_SHIFTS.get(name === 'sup' ? 'super' : name) ?? 0
      const passed = { ...style.passed, ...LOOKS.find(([tags]) => tags.test(name))?.[1] }
      const inner = painter.cascade(child, { ...style, passed, fontSize: style.fontSize * (script ? SCRIPT_SIZE : 1) })
      if (UNSHOWN.test(name) || inner.own.display === 'none') continue
      const ground = painter.palette(inner.own['background-color'], inner, opacity) ?? frame.ground
      const own = { ...framed(frame, inner), ground }
      if (BLOCKS.test(name)) flow.paragraphs.push([])
      gather(child, { ...context, style: inner }, own, lowered + script * style.fontSize, flow, painter)
      if (BLOCKS.test(name)) flow.paragraphs.push([])
      else if (name === 'td' || name === 'th') flow.paragraphs.at(-1)!.push(...charactersOf(' ', inner, undefined))
    }
  }
}

const shareOf = (alignment = ''): number | undefined =>
  /center/.test(alignment) ? 0.5 : /end|right/.test(alignment) ? 1 : /start|left/.test(alignment) ? 0 : undefined

function framed(outer: Frame, { own, passed, fontSize }: Style): Frame {
  const length = (name: string, whole = widthOf(outer)) => lengthOf(own[name], fontSize, whole)
  const left = outer.left + (length('margin-left') ?? 0) + (length('padding-left') ?? 0)
  const top = outer.top + (length('margin-top') ?? 0) + (length('padding-top') ?? 0)
  const [width, height] = [length('width'), length('height', heightOf(outer))]
  const isFlex = own.display?.includes('flex') ?? false
  // A box that shrinks to its text is what the object was sized by, unless another places it.
  const isSnug = outer.isSnug || (/^(?:table|inline-block)/.test(own.display ?? '') && !outer.isFlexed)
  const lineHeight = passed['line-height'] ?? ''
  return {
    left,
    top,
    right: width === undefined ? outer.right : left + width,
    bottom: height === undefined ? outer.bottom : top + height,
    across: isSnug ? 0.5 : ((isFlex ? shareOf(own['justify-content']) : shareOf(passed['text-align'])) ?? outer.across),
    down: isSnug ? 0.5 : ((isFlex ? shareOf(own['align-items']) : undefined) ?? outer.down),
    wraps: !/^(?:nowrap|pre)$/.test(passed['white-space'] ?? ''),
    isSnug,
    isFlexed: outer.isFlexed || isFlex,
    leading: Number(lineHeight) || (lengthOf(lineHeight, fontSize, fontSize) ?? 0) / fontSize || USUAL_LEADING,
  }
}

function wrap(paragraph: Character[], frame: Frame): Character[][] {
  const room = frame.wraps ? widthOf(frame) * OVERFULL : Infinity
  const words = splitWhere(
    paragraph.filter((own, at) => !isSpace(own) || (at > 0 && !isSpace(paragraph[at - 1]!))),
    (own) => isSpace(own) || UNSPACED_SCRIPT.test(own.text),
  )
  let used = 0
  const lines = splitWhere(words, (word, line) => {
    used += breadthOf(line.at(-1)!)
    const isFull = used + breadthOf(word) > room
    if (isFull) used = 0
    return isFull
  })
  return lines.map((line) => trimmed(line.flat())).filter(({ length }) => length > 0)
}

const breadthOf = (characters: Character[]): number => sum(characters, ({ advance }) => advance)

const trimmed = (line: Character[]): Character[] =>
  line.filter((own, at) => !isSpace(own) || (at > 0 && at < line.length - 1))

/** Places a line's characters, and gives its box. */
function setLine(line: Character[], frame: Frame, top: number, bottom: number): Rect {
  const natural = breadthOf(line)
  const squeeze = frame.isSnug && widthOf(frame) > 0 ? Math.min(1, widthOf(frame) / natural) : 1
  const left = frame.left + (widthOf(frame) - natural * squeeze) * frame.across
  const baseline = (top + bottom) / 2 + (MIDDLE * (bottom - top)) / frame.leading
  let right = left
  for (const character of line) {
    character.advance *= squeeze
    character.x = right
    character.y += baseline
    right += character.advance
  }
  return { left, top, right, bottom }
}
