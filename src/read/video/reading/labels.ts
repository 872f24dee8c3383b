// A diagram's tracer parts print from its shapes by colour, which shading and compression upset. The slide's own reading is surer.
import { confidenceIn, contentOf } from '../../../layout/text/content.ts'
import type { Line, ReadFigure } from '../../../layout/types.ts'
import { holdsMiddle, rectOfBox } from '../../../marks/geometry.ts'
import { walk } from '../../../record/walk.ts'
import { inOrder } from './order.ts'

/** The confidence from which the slide's reading wins. */
const SURER = 0.9

/** The same contents, with the text of each vertex from the `pieces` that lie in it. */
export function withLabels(contents: ReadFigure['contents'], pieces: Line[]): ReadFigure['contents'] {
  return (nextId, setting) => {
    const nodes = contents(nextId, setting)
    const reading = { ...setting, knows: () => false, linksIn: () => [], typewritten: false, maths: undefined }
    for (const node of walk(nodes)) {
      if (node.type !== 'vertex' || node.children) continue
      const shape = rectOfBox(node.anchors[0].box!)
      const own = inOrder(pieces.filter((piece) => holdsMiddle(shape, rectOfBox(setting.anchorOf(piece).box!))))
      if ((confidenceIn(own.flatMap(({ words }) => words))?.confidence ?? 0) < SURER) continue
      const { text, words } = contentOf(own, reading)
      if (text.length * 2 > node.text.length) Object.assign(node, { text, words, spans: undefined })
    }
    return nodes
  }
}
