// Reads the pixels of one leaf as a page.
import { isProse } from '../../../layout/assemble/blocks.ts'
import { draftPage, layOut } from '../../../layout/page.ts'
import { textBlockOf } from '../../../layout/text/paragraphs.ts'
import { findPieces } from '../../../layout/text/pieces.ts'
import type { Line } from '../../../layout/types.ts'
import type { Marks } from '../../../marks/types.ts'
import { withEngine } from '../../scan/engines.ts'
import { readAsItLies } from '../../scan/lines.ts'
import { marksAround } from '../../scan/marks.ts'
import { asDisplayed } from '../../scan/outcome.ts'
import { type Straight, sheetFrom } from '../../scan/straighten.ts'
import type { Film, Remarks } from '../types.ts'
import type { LeafView } from './frames.ts'
import { findRim, findTitle } from './parts.ts'
import type { Leaf } from './types.ts'

export async function readLeaf(view: LeafView, { options, services }: Film): Promise<Leaf & Remarks> {
  const { bitmap, bands } = view
  const page: Straight = { sheet: sheetFrom(bitmap), back: [1, 0, 0, 1, 0, 0] }
  const { result, engine, problems } = await withEngine(options, services, (engine) => readAsItLies(page, engine))
  const scan = await marksAround(page, result.lines)
  const { marks } = scan
  const screen = (marks.height * view.screen) / bitmap.height
  const pieces = findPieces(marks.glyphs)
  const edges = findRim(pieces, marks.height, screen)
  const title = findTitle(
    pieces.filter((piece) => !edges.includes(piece)),
    screen,
  )
  const layout = asDisplayed(layOut(without(marks, [...title, ...edges])), scan, bitmap)
  const all = [
    ...(title.length > 0 ? [textBlockOf(title)] : []),
    ...layout.blocks,
    ...edges.map((line) => textBlockOf([line])),
  ]
  const { blocks } = draftPage(
    { ...layout, blocks: all },
    { number: 1, engine: engine.name, links: [], words: options.words },
  )
  const [first] = blocks
  if (title.length > 0 && isProse(first!)) Object.assign(first.node, { type: 'heading', level: 1, spans: undefined })
  const rim = blocks.splice(blocks.length - edges.length)
  return { blocks, rim, bands, models: engine.models, problems }
}

function without(marks: Marks, lines: Line[]): Marks {
  const gone = new Set(lines.flatMap(({ words }) => words.flatMap(({ glyphs }) => glyphs)))
  return { ...marks, glyphs: marks.glyphs.filter((glyph) => !gone.has(glyph)) }
}
