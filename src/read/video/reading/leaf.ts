// The passes over the pixels of one leaf.

import type { Prose } from '../../../layout/assemble/blocks.ts'
import { boxOn } from '../../../layout/frame.ts'
import { foldMaths, mathsOf } from '../../../layout/math/fold.ts'
import { draftPage } from '../../../layout/page.ts'
import { textBlockOf } from '../../../layout/text/paragraphs.ts'
import { findPieces } from '../../../layout/text/pieces.ts'
import type { Block, Line } from '../../../layout/types.ts'
import { holds, holdsMiddle, mapRect } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import type { Marks, Rect } from '../../../marks/types.ts'
import { marksAround } from '../../scan/marks.ts'
import type { Film, Remarks } from '../types.ts'
import { arrange } from './arrange.ts'
import { withBullets } from './bullets.ts'
import { findChrome } from './chrome.ts'
import { codeBlockOf } from './code/node.ts'
import { findFigures } from './figures.ts'
import type { LeafView } from './frames.ts'
import { makeHeading, markHeadings } from './headings.ts'
import { inOrder } from './order.ts'
import { findRim, findTitle, isScrap } from './parts.ts'
import { readPrint } from './print.ts'
import type { Surface } from './surface.ts'
import { linesOf } from './text.ts'
import type { Leaf } from './types.ts'

/** A slide may have one formula and no more, so one equals sign is enough to look for it. */
const FEWEST_SIGNS = 0.5

export async function readLeaf(view: LeafView, film: Film): Promise<Leaf & Remarks> {
  const { bitmap, bands } = view
  const { sheet, lines, listings, engine, problems } = await readPrint(view, film)
  const { marks: drawn, back } = await marksAround({ sheet, back: [1, 0, 0, 1, 0, 0] }, lines, FEWEST_SIGNS)
  const [toPixels, toPoints] = [back, inverse(back)].map((matrix) => (rect: Rect) => mapRect(matrix, rect))
  const surface: Surface = {
    bitmap,
    gray: sheet.gray,
    screen: view.screen / back[0],
    toPixels: toPixels!,
    toPoints: toPoints!,
  }
  const maths = mathsOf(drawn)
  const marks = maths ? foldMaths(drawn, maths) : drawn
  const pieces = findPieces(marks.glyphs)

  const code = listings.map((listing) => codeBlockOf(listing, view, surface, engine.name, film.options.words))
  const chrome = findChrome(pieces, code, bands.length > 1)
  const rim = [...chrome, ...findRim(outside(pieces, chrome), marks.height, surface.screen, view)]
  const inner = withBullets(outside(pieces, rim), surface)
  const title = view.isFirst ? findTitle(inner, surface.screen, code[0]?.size) : []
  const body = outside(inner, title)
  const plain = arrange(body, marks, maths)
  const known = [...rim, ...title, ...code, ...plain.filter(({ kind }) => kind !== 'text')]
  const {
    figures,
    rest,
    problems: ofFigures,
  } = chrome.length > 0
    ? { figures: [], rest: body, problems: [] }
    : await findFigures(outside(body, known), known, surface, film)
  const others = [...rest, ...body.filter((piece) => known.some((area) => holdsMiddle(area, piece)))]
  const arranged = figures.length > 0 ? arrange(others, without(marks, figures), maths) : plain

  const frame = { marks, enter: toPoints!, leave: toPixels!, boxOf: (rect: Rect) => boxOn(marks, rect) }
  const heads = title.length > 0 ? [textBlockOf(title)] : []
  const isEastern = pieces.some(({ text }) => /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{2}/u.test(text))
  const isText = (block: Block) => block.kind !== 'text' || !block.lines.every((line) => isScrap(line, isEastern))
  const edges = linesOf(rim)
    .map((line) => textBlockOf([line]))
    .filter(isText)
  const all: Block[] = [...heads, ...edges, ...arranged.filter(isText), ...figures]
  const layout = { frame, maths, pieces, rules: { horizontal: [], vertical: [] }, blocks: all }
  const { blocks } = draftPage(layout, { number: 1, engine: engine.name, links: [], words: film.options.words })
  const [heading, along] = [blocks.splice(0, heads.length), blocks.splice(0, edges.length)]
  const ordered = inOrder([...blocks, ...code])
  if (heading[0]) makeHeading(heading[0] as Prose, 1)
  markHeadings(ordered)
  if (chrome.length > 0) for (const { node } of along) node.layer = 'furniture'
  return {
    blocks: [...heading, ...ordered],
    rim: inOrder(along),
    bands,
    models: engine.models,
    problems: [...problems, ...ofFigures],
  }
}

const outside = (pieces: Line[], areas: Rect[]): Line[] =>
  pieces.filter((piece) => !areas.some((area) => holdsMiddle(area, piece)))

function without(marks: Marks, areas: Rect[]): Marks {
  const kept = <Mark extends Rect>(all: Mark[]) => all.filter((mark) => !areas.some((area) => holds(area, mark, 2)))
  return { ...marks, strokes: kept(marks.strokes), fills: kept(marks.fills), pictures: kept(marks.pictures) }
}
