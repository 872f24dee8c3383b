// A picture in a page that holds no data is read as a photo is.
import type { Services } from '../../engines/services.ts'
import type { Layout } from '../../layout/page.ts'
import { sum } from '../../marks/collections.ts'
import { areaOf, heightOf, indexRects, mapRect, rectOfBox, sharedArea, widthOf } from '../../marks/geometry.ts'
import type { Bitmap, Rect } from '../../marks/types.ts'
import type { Box } from '../../record/types.ts'
import { readPhoto } from '../photo/index.ts'
import { pictureOf } from '../photo/picture.ts'
import { findWritings } from '../photo/text/index.ts'
import type { ReadOptions } from '../reader.ts'
import type { Attempt } from './page.ts'

/** A writing is one that the page has already, if the page's text covers this share of it. */
const KNOWN_SHARE = 0.3

/** `bitmap` shows `area` of the page as displayed. */
export async function attemptIllustration(
  { frame, pieces }: Layout,
  area: Rect,
  bitmap: Bitmap,
  isPhoto: boolean,
  options: ReadOptions,
  services: Services,
): Promise<Attempt> {
  const toFrame = (box: Box) =>
    frame.enter(mapRect([widthOf(area), 0, 0, heightOf(area), area.left, area.top], rectOfBox(box)))
  const piecesIn = indexRects(pieces)
  const isKnown = (rect: Rect) => sum(piecesIn(rect), (piece) => sharedArea(piece, rect)) > areaOf(rect) * KNOWN_SHARE
  const picture = pictureOf(bitmap)
  const writings = await findWritings(picture, options, services)
  writings.found = writings.found.filter(({ box }) => !isKnown(toFrame(box)))
  const { contents, models, problems } = await readPhoto(picture, writings, services, isPhoto ? 'photo' : 'drawing')
  return {
    isPhoto,
    illustration: (nextId, { anchorOf, words }) =>
      contents({ nextId, anchorOf: (box) => anchorOf(toFrame(box)), words }),
    models,
    problems: (anchorOf) => problems.map((problem) => ({ ...problem, anchors: [anchorOf(frame.enter(area))] })),
  }
}
