// The passes over the pixels of one leaf.
import type { Prose } from '../../../layout/assemble/blocks.ts'
import { boxOn } from '../../../layout/frame.ts'
import { foldMaths, type Maths, mathsOf } from '../../../layout/math/fold.ts'
import { draftPage } from '../../../layout/page.ts'
import { textBlockOf } from '../../../layout/text/paragraphs.ts'
import { findPieces } from '../../../layout/text/pieces.ts'
import type { Block, Line } from '../../../layout/types.ts'
import { partition } from '../../../marks/collections.ts'
import { holds, holdsMiddle } from '../../../marks/geometry.ts'
import type { Marks, Rect } from '../../../marks/types.ts'
import { marksAround } from '../../scan/marks.ts'
import { readingProblems } from '../../scan/outcome.ts'
import type { Film, Remarks } from '../types.ts'
import { arrange } from './arrange.ts'
import { withBoldWords } from './bold.ts'
import { withBullets } from './bullets.ts'
import { findChrome } from './chrome.ts'
import { codeBlockOf } from './code/node.ts'
import { findFigures } from './figures.ts'
import type { LeafView } from './frames.ts'
import { makeHeading, markHeadings } from './headings.ts'
import { inOrder } from './order.ts'
import { findRim, findTitle, footerAt } from './parts.ts'
import { readPrint } from './print.ts'
import { withoutScraps } from './scraps.ts'
import { type Surface, surfaceOf } from './surface.ts'
import { linesOf } from './text.ts'
import type { Leaf } from './types.ts'

/** A slide may have one formula and no more, so one equals sign is enough to look for it. */
const FEWEST_SIGNS = 0.5
/** Pixels along a video's longer side. With fewer, a bold word's strokes cannot be told from blurred ones. */
const SHARP = 800

export async function readLeaf(view: LeafView, film: Film): Promise<Leaf & Remarks> {
  const { words } = film.options
  const { sheet, lines, listings, engine, problems } = await readPrint(view, film)
  const scan = await marksAround({ sheet, back: [1, 0, 0, 1, 0, 0] }, lines, FEWEST_SIGNS)
  const surface = surfaceOf(view, sheet, scan.back)
  const maths = mathsOf(scan.marks)
  const marks = maths ? foldMaths(scan.marks, maths) : scan.marks
  const pieces = findPieces(marks.glyphs)

  const code = listings.map((listing) => codeBlockOf(listing, view, surface, engine.name, words))
  const chrome = findChrome(pieces, code, view.bands.length > 1)
  const rim = [...chrome, ...findRim(outside(pieces, chrome), marks.height, surface.screen, view)]
  const isSharp = Math.max(film.width, film.height) >= SHARP
  const inner = withBullets(outside(pieces, rim), surface).map((own) => (isSharp ? withBoldWords(own, surface) : own))
  const title = view.isFirst ? findTitle(inner, surface.screen, code[0]?.size) : []
  const rest = outside(inner, title)
  const body =
    chrome.length > 0
      ? { blocks: arrange(rest, marks, maths), problems: [] }
      : await arrangeWithFigures(rest, [...rim, ...title, ...code], { marks, maths, surface }, film)

  const heads = title.length > 0 ? [textBlockOf(title)] : []
  const edges = withoutScraps(
    linesOf(rim).map((line) => textBlockOf([line])),
    pieces,
  )
  const frame = { marks, enter: surface.toPoints, leave: surface.toPixels, boxOf: (rect: Rect) => boxOn(marks, rect) }
  const all = [...heads, ...edges, ...withoutScraps(body.blocks, pieces)]
  const layout = { frame, maths, pieces, rules: { horizontal: [], vertical: [] }, blocks: all }
  const { blocks } = draftPage(layout, { number: 1, engine: engine.name, links: [], words })
  const [heading, along] = [blocks.splice(0, heads.length), blocks.splice(0, edges.length)]
  const ordered = inOrder([...blocks, ...code])
  if (view.isLast) along.push(...ordered.splice(footerAt(ordered, marks.height, surface.screen)))
  if (heading[0]) makeHeading(heading[0] as Prose, 1)
  if (chrome.length > 0) for (const { node } of along) node.layer = 'furniture'
  markHeadings(ordered)
  // The detail of a photo passes for print, and a slide may well have no text.
  const hasPhoto = body.blocks.some((block) => block.kind === 'figure' && block.shows)
  const doubts =
    hasPhoto || code.length > 0 ? [] : readingProblems(scan, 1).filter(({ severity }) => severity !== 'note')
  return {
    blocks: [...heading, ...ordered],
    rim: inOrder(along),
    bands: view.bands,
    models: engine.models,
    problems: [...problems, ...doubts, ...body.problems],
  }
}

interface Page {
  marks: Marks
  maths: Maths | undefined
  surface: Surface
}

/** Figures are looked for outside tables and formulas, and the text is then arranged again without their labels. */
async function arrangeWithFigures(pieces: Line[], apart: Rect[], { marks, maths, surface }: Page, film: Film) {
  const plain = arrange(pieces, marks, maths)
  const known = [...apart, ...plain.filter((block) => block.kind !== 'text' || block.role === 'code')]
  const [placed, loose] = partition(pieces, (piece) => known.some((area) => holdsMiddle(area, piece)))
  const { figures, rest, problems } = await findFigures(loose, known, surface, film)
  if (figures.length === 0) return { blocks: plain, problems }
  const kept = <Mark extends Rect>(all: Mark[]) => all.filter((mark) => !figures.some((area) => holds(area, mark, 2)))
  const others = { ...marks, strokes: kept(marks.strokes), fills: kept(marks.fills), pictures: kept(marks.pictures) }
  const blocks: Block[] = [...arrange([...rest, ...placed], others, maths), ...figures]
  return { blocks, problems }
}

const outside = (pieces: Line[], areas: Rect[]): Line[] =>
  pieces.filter((piece) => !areas.some((area) => holdsMiddle(area, piece)))
