// Reads no more of a side than a comparison needs.

import type { OcrEngine } from '../engines/ocr/types.ts'
import type { Services } from '../engines/services.ts'
import type { FigureKind } from '../figures/types.ts'
import { connectedGroups, count } from '../marks/collections.ts'
import { bounds, boxOfRect, grow, heightOf, indexRects, intersection, rectOfBox } from '../marks/geometry.ts'
import { rowsOf } from '../read/figure/letters.ts'
import { judgePicture } from '../read/figure/picture.ts'
import { figurePage } from '../read/image/page.ts'
import { tonesOf } from '../read/image/tones.ts'
import { pictureOf } from '../read/photo/picture.ts'
import { findWritings } from '../read/photo/text/index.ts'
import type { Medium, Seen, Writing } from '../read/photo/types.ts'
import type { PagedDocument, ReadOptions } from '../read/reader.ts'
import { withEngine } from '../read/scan/engines.ts'
import { type Photographed, photograph } from '../read/scan/straighten.ts'
import type { Box, Node, Problem } from '../record/types.ts'
import { walk } from '../record/walk.ts'
import { loneCharacters } from './lone.ts'
import { carriedBetween, WHOLE } from './parts/places.ts'
import type { Side } from './types.ts'

const NOTHING: Seen<never> = { found: [], models: [], problems: [] }

/** What is amiss in a reading costs a diff only names, since the pixels still show each change. */
function ofConcern(problems: Problem[]): Problem[] {
  return problems.flatMap((problem) => (problem.severity === 'note' ? [] : { ...problem, severity: 'degraded' }))
}

export async function readDrawn(document: PagedDocument, page: number): Promise<Seen<Node>> {
  const { nodes, models = [], problems } = document.assemble([await document.readPage(page)], [])
  return { found: nodes, models, problems: ofConcern(problems) }
}

export const photographOf = (side: Side): Promise<Photographed> => photograph({ ...side, sharpness: 1 })

/** So many rows of the second number of shapes are running text, which few figures have. */
const [PROSE_ROWS, LONG_ROW] = [2, 45]
/** In ems: the widest space between words, and the heights of a letter. */
const [SPACE, LOWEST, HIGHEST] = [0.8, 0.4, 1.5]

export function hasProse({ sheet: { blobs, em } }: Photographed): boolean {
  const letters = blobs.filter((blob) => heightOf(blob) > em * LOWEST && heightOf(blob) < em * HIGHEST)
  return count(rowsOf(letters, em * SPACE), ({ length }) => length >= LONG_ROW) >= PROSE_ROWS
}

/** The figure that a picture shows. No model runs for one that cannot be a figure. */
export async function readFigureIn(
  lying: Photographed,
  page: number,
  as: FigureKind | undefined,
  options: ReadOptions,
  services: Services,
): Promise<Seen<Node>> {
  const judged = await judgePicture(lying, as, options, services)
  if (!judged) return NOTHING
  const { blocks } = figurePage(judged, lying.bitmap, page, false).draft()
  return { found: blocks.map(({ node }) => node), models: judged.models, problems: judged.problems }
}

/** The text of nodes that have their words. */
export function writingsOf(nodes: Node[]): Writing[] {
  const all = [...walk(nodes)].flatMap((node) => {
    const { box } = node.anchors[0]
    if (!box || !('words' in node) || !node.words) return []
    const words = node.words.flatMap(({ anchor, ...word }) => (anchor.box ? { ...word, box: anchor.box } : []))
    return { text: node.text, box, words }
  })
  // A chart's table repeats the words of its legend and its ticks.
  return [...new Map(all.map((writing) => [String(writing.words[0]?.box), writing])).values()]
}

/** Of a side's height: what is read above and below a region, so that its lines are whole. */
const MARGIN = 0.04
/** Of its width: what is read beside a region of a photo, whose lines do not run across it. */
const PHOTO_REACH = 0.2
/** Each band costs a run of the engine, so more than this many are read as one. */
const MOST_BANDS = 4
/** The longer side of a band. A 4K screenshot keeps all its pixels. */
const BAND_PIXELS = { drawing: 4000, photo: 1200 }

/** The text in the bands across a side that hold the boxes. The engine's time grows with the area that it sees. */
export async function writingsAround(
  side: Side,
  boxes: Box[],
  medium: Medium,
  options: ReadOptions,
  services: Services,
): Promise<Seen<Writing>> {
  const reach = medium === 'photo' ? PHOTO_REACH : 1
  const around = boxes.map((box) => intersection(grow(rectOfBox(box), reach, MARGIN), rectOfBox(WHOLE)))
  const apart = connectedGroups(around, indexRects(around)).map(bounds)
  const readStrips: OcrEngine['readStrips'] = async (...given) =>
    (await withEngine(options, services, (engine) => engine.readStrips(...given))).result
  const seen: Seen<Writing> = { found: [], models: [], problems: [] }
  for (const area of apart.length > MOST_BANDS ? [bounds(apart)] : apart.sort((a, b) => a.top - b.top)) {
    const band = boxOfRect(area)
    const bitmap = await side.renderBox(band, BAND_PIXELS[medium])
    const { found, models, problems } = await findWritings(pictureOf(bitmap), options, services)
    const regions = boxes.map((box) => carriedBetween(box, band, WHOLE))
    // Away from other text and among shaded things, the shape of a digit is chance.
    const mayHaveLone = medium === 'drawing' && (found.length > 0 || tonesOf(bitmap).shaded === 0)
    const lone = mayHaveLone ? await loneCharacters(bitmap, regions, found, readStrips) : []
    const inSide = (box: Box) => carriedBetween(box, WHOLE, band)
    for (const { box, words, ...rest } of [...found, ...lone]) {
      seen.found.push({ ...rest, box: inSide(box), words: words.map((word) => ({ ...word, box: inSide(word.box) })) })
    }
    seen.models.push(...models)
    seen.problems.push(...ofConcern(problems))
  }
  return seen
}
