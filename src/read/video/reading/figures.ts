// The drawings and photos on a slide, read as data where they can be.

import { isRunningText } from '../../../layout/artwork.ts'
import { markerOf } from '../../../layout/text/markers.ts'
import { bodySizeOf } from '../../../layout/text/paragraphs.ts'
import type { FigureBlock, Line } from '../../../layout/types.ts'
import { count, partition, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, grow, holdsMiddle, mapRect, sharedArea } from '../../../marks/geometry.ts'
import { levelAt, pixelsOf } from '../../../marks/pixels/gray.ts'
import { cropped } from '../../../marks/pixels/resize.ts'
import type { Rect } from '../../../marks/types.ts'
import { hasPhotoTones } from '../../figure/route.ts'
import { sheetFrom } from '../../scan/straighten.ts'
import type { Film, Remarks } from '../types.ts'
import { findDrawings } from './drawings.ts'
import { evenGrounds, mounted } from './grounds.ts'
import { depthsIn } from './ink.ts'
import { withLabels } from './labels.ts'
import { inOrder } from './order.ts'
import { paintOut } from './paint.ts'
import { isSure } from './scraps.ts'
import type { Surface } from './surface.ts'
import { linesOf, paragraphsOf } from './text.ts'

/** Ems: how far a label may lie from the rest of its figure; and the room that is kept around text and figures. */
const [LABEL_REACH, MARGIN] = [1.8, 0.25]
/** Ticks are next to the plot, titles next to the ticks, and a legend next to a title. */
const LABEL_ROUNDS = 3
/** More words than this are a row of ticks, or in small type a note; or else they are the slide's text. */
const LABEL_WORDS = 6
/** Levels. What has no label and stands out less is a part of a dimmed photo or a watermark, behind the text. */
const FAINTEST = 60
/** A drawing with less detail than this, around prose, is a pen's ring or an ornament. */
const SPARSE = 0.2
/** A tracer takes the commonest colour for the paper, so a figure gets a margin of this share of its length. */
const MOUNT = 0.05

export interface Figures {
  figures: FigureBlock[]
  /** The pieces that no figure took. */
  rest: Line[]
  problems: Remarks['problems']
}

const isProse = (piece: Line): boolean =>
  isRunningText(piece) || (markerOf(piece.text) !== undefined && piece.text.length > 14)

/** `known` are the places of what has been read as something else. */
export async function findFigures(pieces: Line[], known: Rect[], surface: Surface, film: Film): Promise<Figures> {
  const { bitmap, gray, screen, toPixels, toPoints } = surface
  const em = bodySizeOf(pieces)
  const text = [...pieces.filter(isSure), ...known].map((area) => toPixels(grow(area, em * MARGIN)))
  const high = toPixels({ left: 0, top: 0, right: 0, bottom: screen }).bottom
  const found: Figures = { figures: [], rest: pieces, problems: [] }
  // Prose on a slide that is all photo lies on its ground.
  if (pieces.some(isProse) && hasPhotoTones(bitmap)) return found
  for (const drawing of findDrawings(gray, high, text, pieces.filter(isProse).map(toPixels))) {
    const area = toPoints(drawing)
    if (found.figures.some((figure) => holdsMiddle(figure, area))) continue
    const [inside, outside] = partition(found.rest, (piece) => sharedArea(area, piece) > areaOf(piece) * 0.7)
    if (!inside.some(isSure) && levelAt(depthsIn(gray, drawing), 0.99) < FAINTEST) continue
    if (hasPhotoTones(cropped(bitmap, pixelsOf(drawing, bitmap)))) {
      const [kept, labels] = partition(inside.filter(isSure), isProse)
      found.figures.push({ ...figureOf(area, labels), shows: 'photo' })
      found.rest = [...outside, ...kept]
      continue
    }
    const labels = [...inside, ...labelsAround(area, outside, em)]
    const strangers = [...known, ...outside.filter((piece) => !labels.includes(piece))]
    const read = await readAsData(grow(bounds([area, ...labels]), em / 2), strangers, surface, film)
    found.problems.push(...(read?.problems ?? []))
    if (read?.figure) {
      const { taken, ...figure } = read.figure
      found.figures.push({
        ...figure,
        contents: withLabels(figure.contents, labels),
        kind: 'figure',
        labels: [],
        captions: [],
      })
      found.rest = found.rest.filter((piece) => !taken.some((own) => holdsMiddle(own, piece)))
    } else if (drawing.detail > SPARSE || sum(inside, (piece) => (isProse(piece) ? 1 : -1) * piece.text.length) <= 0) {
      found.figures.push(figureOf(area, labels))
      found.rest = found.rest.filter((piece) => !labels.includes(piece))
    }
  }
  return found
}

function figureOf(area: Rect, labels: Line[]): FigureBlock {
  const texts = inOrder(paragraphsOf(linesOf(labels))).map((text) => ({ ...text, role: 'label' as const }))
  return { ...bounds([area, ...labels]), kind: 'figure', labels: texts, captions: [] }
}

function labelsAround(drawing: Rect, pieces: Line[], em: number): Line[] {
  const loose = pieces.filter(
    (piece) =>
      !isProse(piece) &&
      (piece.words.length <= LABEL_WORDS ||
        count(piece.words, ({ text }) => /\p{Ll}{3}/u.test(text)) < 2 ||
        piece.size < em),
  )
  // The end of a wrapped sentence is short too.
  const prose = paragraphsOf(pieces).flatMap(({ lines }) => (lines.some(isProse) ? lines : []))
  let labels: Line[] = []
  for (let round = 0; round < LABEL_ROUNDS; round++) {
    const reach = grow(bounds([drawing, ...labels]), em * LABEL_REACH)
    labels = loose.filter((piece) => sharedArea(reach, piece) > 0 && !prose.includes(piece))
  }
  return labels
}

async function readAsData(stage: Rect, strangers: Rect[], { bitmap: whole, toPixels, toPoints }: Surface, film: Film) {
  if (film.options.figures === 'none') return undefined
  const area = pixelsOf(toPixels(stage), whole)
  const cut = cropped(whole, area)
  for (const stranger of strangers.filter((other) => sharedArea(other, stage) > 0))
    paintOut(cut, mapRect([1, 0, 0, 1, -area.left, -area.top], toPixels(grow(stranger, 1))))
  evenGrounds(cut)
  const margin = Math.round(Math.max(cut.width, cut.height) * MOUNT)
  const bitmap = mounted(cut, margin)
  const { attemptOf, judgePicture } = await import('../../figure/picture.ts')
  const judged = await judgePicture({ bitmap, sheet: sheetFrom(bitmap) }, undefined, film.options, film.services)
  if (!judged) return undefined
  const toFrame = (rect: Rect) => toPoints(mapRect([1, 0, 0, 1, area.left - margin, area.top - margin], rect))
  const { figure, problems } = attemptOf({ ...judged, problems: [] }, toFrame, false)
  return { figure, problems: problems(() => ({ page: 1 })) }
}
