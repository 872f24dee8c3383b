// Reads a picture as what it is: a photo, a figure or a page.
import type { Services } from '../../engines/services.ts'
import { readPhoto } from '../photo/index.ts'
import type { Medium } from '../photo/types.ts'
import type { ReadOptions } from '../reader.ts'
import { type PixelPage, readPrinted, unread } from './page.ts'
import { photoPage, showsThings } from './photo.ts'
import { keep } from './picture.ts'
import type { FramePixels } from './pixels.ts'
import { routeOf } from './route.ts'

/** A page that is `alone` is the whole of its file, and may itself be a figure or a photo. */
export async function readPixels(
  source: FramePixels,
  number: number,
  alone: boolean,
  options: ReadOptions,
  services: Services,
): Promise<PixelPage> {
  const { as, ocr, words } = options
  if (as ? as !== 'photo' : !alone) {
    if (ocr === 'never') return unread(source, number)
    const mayBeFigure = as !== undefined && as !== 'page'
    return (await readPrinted(source, number, mayBeFigure, options, services)).page
  }

  const picture = await keep(source)
  const { look, isIllustrated, glimpse } = await routeOf(picture, options, services)
  const asPhoto = async (medium: Medium) =>
    photoPage(await readPhoto(picture, await (await glimpse()).read(), services, medium), picture, number, words)
  if (look === 'photo') return asPhoto('photo')
  if (ocr === 'never') return unread(source, number)

  const figures = isIllustrated && options.figures === 'vector' ? 'all' : options.figures
  const mayBeFigure = (look === 'shaded' || look === 'drawn') && figures !== 'none'
  const { page, content } = await readPrinted(picture.source, number, mayBeFigure, { ...options, figures }, services)
  if (content === 'read' || (look === 'sheet' && content === 'little')) return page
  if (look !== 'drawn') return asPhoto('photo')
  const cartoon = content === 'drawing' && figures !== 'none' && (await asPhoto('drawing'))
  return cartoon && showsThings(cartoon) ? cartoon : page
}
