// A page that is one photo.
import type { Services } from '../../engines/services.ts'
import { boxOn } from '../../layout/frame.ts'
import { overlay, sketchNodes } from '../../layout/sketch.ts'
import type { Box, Figure } from '../../record/types.ts'
import { readPhoto } from '../photo/index.ts'
import type { Picture, Seen, Writing } from '../photo/types.ts'
import type { PixelPage } from './page.ts'

export async function photoPage(
  picture: Picture,
  writings: Seen<Writing>,
  page: number,
  words: boolean,
  services: Services,
): Promise<PixelPage> {
  const { contents, models, problems } = await readPhoto(picture, writings, services)
  const { width, height } = picture
  const anchorOf = (box: Box) => ({
    page,
    box: boxOn({ width: 1, height: 1 }, { left: box[0], top: box[1], right: box[2], bottom: box[3] }),
  })
  return {
    draft() {
      let ordinal = 1
      const children = contents({ nextId: () => `p${page}-${ordinal++}`, anchorOf, words })
      const node: Figure = {
        id: `p${page}-0`,
        type: 'figure',
        anchors: [anchorOf([0, 0, 1, 1])],
        shows: 'photo',
        ...(children.length > 0 && { children }),
      }
      return {
        number: page,
        width,
        height,
        blocks: [{ left: 0, top: 0, right: width, bottom: height, page, node }],
        models,
        problems: problems.map((problem) => ({ ...problem, anchors: [{ page }] })),
      }
    },
    sketch: (nodes, wide, high) =>
      overlay(
        wide,
        high,
        sketchNodes(
          nodes.flatMap(({ children = [] }) => children),
          page,
          wide,
          high,
        ),
      ),
  }
}
