// A page that is one photo.
import type { Size } from '../../engines/sharp/types.ts'
import { boxOn } from '../../layout/frame.ts'
import { overlay, sketchNodes } from '../../layout/sketch.ts'
import { rectOfBox } from '../../marks/geometry.ts'
import type { Box, Figure, Problem } from '../../record/types.ts'
import type { Photo } from '../photo/index.ts'
import type { PixelPage } from './page.ts'

const NOTHING_KNOWN: Problem = {
  code: 'nothing-recognised',
  severity: 'note',
  message: 'the photo shows no text, and no thing of a kind that kedge knows',
  anchors: [],
}

export function photoPage(
  { contents, models, problems }: Photo,
  { width, height }: Size,
  page: number,
  words: boolean,
): PixelPage {
  const anchorOf = (box: Box) => ({ page, box: boxOn({ width: 1, height: 1 }, rectOfBox(box)) })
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
        problems: (children.length + problems.length > 0 ? problems : [NOTHING_KNOWN]).map((problem) => ({
          ...problem,
          anchors: [{ page }],
        })),
      }
    },
    sketch(nodes, wide, high) {
      const shown = nodes.flatMap(({ children = [] }) => children).filter(({ type }) => type !== 'setting')
      return overlay(wide, high, sketchNodes(shown, page, wide, high))
    },
  }
}

export const showsThings = (photo: PixelPage): boolean =>
  photo.draft().blocks.some(({ node }) => node.children?.some(({ type }) => type === 'entity'))
