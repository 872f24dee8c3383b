// matplotlib draws each letter as a shape, and writes the line's text in a comment before them. That spares the OCR.
import { createRequire } from 'node:module'
import { Comment, type Element, Text } from 'domhandler'
import { boundsOfPoints, compose } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import type { Matrix } from '../../../marks/types.ts'
import { type Context, measureOf, type Painter } from '../context.ts'
import { pair, subpathsOf } from '../outlines.ts'
import { addressOf, elementsIn } from '../parse.ts'
import { matrixOf, shift } from '../style/lengths.ts'
import type { Letter, PathItem } from '../types.ts'
import { faceOf } from './metrics.ts'

/** Such as `#DejaVuSans-Bold-4f`. */
const GLYPH = /^#(.+)[-_][\da-f]+$/
/** From an em square to the units of a glyph, which is set at a size of 100 with y upwards. */
const EM: Matrix = [100, 0, 0, -100, 0, 0]
/** In ems: the room that a letter leaves to the right of its ink. */
const BEARING = 0.05
const ESCAPES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&#x27;': "'" }

/** Paints a group that is such a line, as shapes and as text. Says whether it was one. */
export function paintNamedOutlines(group: Element, context: Context, painter: Painter): boolean {
  const before = group.prev instanceof Text ? group.prev.prev : group.prev
  if (!(before instanceof Comment)) return false
  const parts = elementsIn(group).filter(({ name }) => name !== 'defs')
  const uses = parts.filter(({ name }) => name !== 'path')
  if (uses.length === 0 || !uses.every((use) => use.name === 'use' && GLYPH.test(addressOf(use)))) return false
  if (!/scale\([\d.e-]+[ ,]+-/.test(group.attribs.transform ?? '')) return false
  const texts = textsFor(before.data, uses.length)
  if (!texts) return false

  const letters: Letter[] = []
  let spaced = false
  for (const part of parts) {
    const start = painter.items.length
    painter.paint(part, context)
    if (part.name !== 'use') continue
    const text = texts.pop()!
    const shape = painter.items[start]
    if (shape?.kind === 'path' && text.trim()) {
      shape.isLettering = true
      letters.push({ ...letterOf(part, shape, context), text, spaced })
    }
    spaced = !text.trim()
  }
  painter.items.push({ kind: 'text', letters, clip: context.clip, isOutlined: true })
  return true
}

function letterOf(use: Element, shape: PathItem, context: Context): Omit<Letter, 'text' | 'spaced'> {
  const place = shift(...pair(measureOf(use, context), 'x', 'y'))
  const matrix = [EM, place, matrixOf(use.attribs.transform), context.matrix].reduce(compose)
  const ink = boundsOfPoints(
    subpathsOf(shape.outline, compose(shape.matrix, inverse(matrix))).flatMap(({ points }) => points),
  )
  const name = GLYPH.exec(addressOf(use))![1]!
  const passed = {
    'font-family': name.replace(/-.*/, ''),
    'font-weight': /bold/i.test(name) ? 'bold' : '',
    'font-style': /italic|oblique/i.test(name) ? 'italic' : '',
  }
  const { font } = faceOf({ ...context.style, passed })
  const advance = ink.right + Math.max(BEARING, ink.left)
  return { matrix, advance, rise: -ink.top, drop: ink.bottom, font, paint: shape.fill }
}

/** The text of each of so many glyphs, the last first; nothing if the comment does not fit them. */
function textsFor(comment: string, glyphs: number): string[] | undefined {
  const source = unescaped(comment.replace(/^ | $/g, ''))
  // Two dashes may not stand together in a comment, so a space was put between them.
  for (const line of [source, source.replace(/- (?=-)/g, '-')]) {
    const text = line.replace(/\\\$|\$((?:\\.|[^$\\])+)\$/g, (_, tex) => (tex ? glyphsOfMaths(tex) : '$')).normalize()
    for (const pattern of [/./gu, /ff[il]|f[fil]|./gu, /f[il]|./gu, /\S/gu]) {
      const texts: string[] = text.match(pattern) ?? []
      if (texts.length === glyphs) return texts.reverse()
    }
  }
  return undefined
}

const unescaped = (text: string): string => text.replace(/&[#\w]+;/g, (entity) => ESCAPES[entity] ?? entity)

/** Ticks are by far the commonest maths, and need no typesetter. */
function glyphsOfMaths(written: string): string {
  const tex = written.replace(/\\math(?:default|regular)/g, '').replace(/\\times(?![a-z])/g, '×')
  if (!tex.includes('\\')) return tex.replace(/[{}^_ ]/g, '').replaceAll('-', '−')
  const katex: typeof import('katex').default = createRequire(import.meta.url)('katex')
  const mathml = katex.renderToString(tex, { output: 'mathml', throwOnError: false, strict: false })
  return unescaped(mathml.replace(/<annotation.*|<[^>]*>|[\s\p{Cf}]/gsu, ''))
}
