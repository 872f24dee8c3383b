// The detector loses what is squeezed, so it sees a panorama a panel at a time.
import { type Detection, detect } from '../../engines/objects/detector.ts'
import type { Services } from '../../engines/services.ts'
import type { Size } from '../../engines/sharp/types.ts'
import { boxOfRect, heightOf, mapRect, middleX, middleY, widthOf } from '../../marks/geometry.ts'
import type { Bitmap, Rect } from '../../marks/types.ts'
import type { Picture } from './types.ts'
import { LONGEST_SHAPE, viewOf } from './view.ts'

/** Up to this shape, squeezing costs the detector little, and less than a second run would. */
const LONGEST_WHOLE = 4
/** Each panel is a run of the detector. Those of a picture that is longer still are squeezed. */
const MOST_PANELS = 6
/** A panel reaches this share of its own stretch into each neighbour's, so that a thing on the seam is whole in one. */
const OVERLAP = 0.25
/** Of a stretch. Two panels may each put a thing just over their seam, so there both keep it, and `keptOf` drops one. */
const SLACK = 0.03

/** `view` is the whole picture as the detector would see it, and a panel gets as many pixels. */
export async function detectIn(picture: Picture, view: Bitmap, services: Services): Promise<Detection[]> {
  const count = panelsIn(picture)
  if (count === 1) return detect(view, services)
  const isWide = picture.width > picture.height
  const pixels = view.width * view.height
  const found: Detection[] = []
  for (let panel = 0; panel < count; panel++) {
    const [start, end] = [Math.max(0, (panel - OVERLAP) / count), Math.min(1, (panel + 1 + OVERLAP) / count)]
    const area: Rect = isWide
      ? { left: start, top: 0, right: end, bottom: 1 }
      : { left: 0, top: start, right: 1, bottom: end }
    const part = await picture.renderBox(boxOfRect(area), Math.max(view.width, view.height))
    for (const one of await detect(viewOf(part, pixels), services)) {
      const rect = mapRect([widthOf(area), 0, 0, heightOf(area), area.left, area.top], one)
      // What two panels show belongs to the one whose stretch has its middle.
      const along = (isWide ? middleX(rect) : middleY(rect)) * count - panel
      if (along >= -SLACK && along <= 1 + SLACK) found.push({ ...one, ...rect })
    }
  }
  return found
}

function panelsIn({ width, height }: Size): number {
  const shape = Math.max(width / height, height / width)
  return shape <= LONGEST_WHOLE ? 1 : Math.min(MOST_PANELS, Math.ceil((shape * (1 + 2 * OVERLAP)) / LONGEST_SHAPE))
}
