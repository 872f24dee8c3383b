// The figures that a page draws with vectors.
import { judge, namingOf, nodesOf, problemsOf } from '../../figures/index.ts'
import { labelOfLine } from '../../figures/labels.ts'
import type { FigureKind, Scene } from '../../figures/types.ts'
import { isRunningText } from '../../layout/artwork.ts'
import type { Layout } from '../../layout/page.ts'
import type { FigureBlock } from '../../layout/types.ts'
import { count } from '../../marks/collections.ts'
import { bounds, holds, holdsMiddle } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Problem } from '../../record/types.ts'

/** Points. Producers round their coordinates to about this. */
const GRAIN = 0.02

function sceneIn({ frame: { marks }, pieces }: Layout, area: Rect): Scene {
  const { left, top, right, bottom } = area
  const inside = (mark: Rect) => holds(area, mark, 2)
  return {
    left,
    top,
    right,
    bottom,
    labels: pieces.filter((piece) => holdsMiddle(area, piece)).map(labelOfLine),
    strokes: marks.strokes.filter(inside),
    fills: marks.fills.filter(inside),
    pictures: marks.pictures.filter(inside),
    grain: GRAIN,
  }
}

export async function readDrawnFigures(layout: Layout, page: number, named?: FigureKind): Promise<Problem[]> {
  const { marks } = layout.frame
  const problems: Problem[] = []
  const read = async (figure: FigureBlock) => {
    const scene = sceneIn(layout, figure)
    const verdict = await judge(() => scene, named)
    if (!verdict) return false
    figure.contents = (nextId, { anchorOf, words }) => nodesOf(verdict, namingOf(nextId, anchorOf, words))
    problems.push(...problemsOf(verdict, { page, box: layout.frame.boxOf(figure) }))
    return true
  }
  if (count(layout.pieces, isRunningText) < 4) {
    const whole: FigureBlock = {
      ...bounds([...layout.pieces, ...marks.fills, ...marks.strokes]),
      kind: 'figure',
      labels: [],
      captions: [],
    }
    if (await read(whole)) {
      layout.blocks = [whole]
      return problems
    }
  }
  for (const block of layout.blocks) if (block.kind === 'figure') await read(block)
  return problems
}
