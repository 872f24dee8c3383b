// The figures in a page that are pictures.
import type { Services } from '../../engines/services.ts'
import type { FigureKind } from '../../figures/types.ts'
import type { Layout } from '../../layout/page.ts'
import { grow, heightOf, intersection, mapRect, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { ReadOptions } from '../reader.ts'
import { sheetFrom } from '../scan/straighten.ts'
import type { Attempt, FigureSource } from './page.ts'
import { attemptOf, judgePicture } from './picture.ts'
import { hasPhotoTones } from './route.ts'

/** Points of paper around a figure, so that no line lies on the very edge of what is traced. */
const MARGIN = 2

export async function attemptPictured(
  { frame }: Layout,
  block: Rect,
  render: NonNullable<FigureSource['render']>,
  named: FigureKind | undefined,
  options: ReadOptions,
  services: Services,
): Promise<Attempt | undefined> {
  const { width, height } = frame.marks
  const area = frame.leave(intersection(grow(block, MARGIN), { left: 0, top: 0, right: width, bottom: height }))
  const bitmap = await render(area)
  if (!named && hasPhotoTones(bitmap)) return { isPhoto: true, problems: () => [] }
  const judged = await judgePicture({ bitmap, sheet: sheetFrom(bitmap) }, named, options, services)
  const [across, down] = [widthOf(area) / bitmap.width, heightOf(area) / bitmap.height]
  const toFrame = (rect: Rect) => frame.enter(mapRect([across, 0, 0, down, area.left, area.top], rect))
  return judged && attemptOf(judged, toFrame, true)
}
