// A picture as a whole: a figure, or else a page.
import type { Services } from '../../engines/services.ts'
import { namingOf, nodesOf, problemsOf } from '../../figures/index.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { bounds } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Figure } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'
import { withEngine } from '../scan/engines.ts'
import type { Photographed } from '../scan/straighten.ts'
import { canvasOf, judgeCanvas } from './index.ts'

/** The draft of a picture that is one figure; nothing for any other. */
export async function readAsFigure(
  { bitmap, sheet }: Photographed,
  page: number,
  options: ReadOptions,
  services: Services,
): Promise<PageDraft | undefined> {
  const { as, words } = options
  if (as === 'page' || as === 'photo') return undefined
  const done = await withEngine(options, services, (engine) => judgeCanvas(canvasOf(bitmap, sheet, engine), as))
  const verdict = done.result
  if (!verdict) return undefined
  let ordinal = 0
  const naming = namingOf(
    () => `p${page}-${ordinal++}`,
    (rect: Rect) => ({ page, box: boxOn(bitmap, rect) }),
    words,
  )
  const { labels, strokes, fills } = verdict.scene
  const area = bounds([...labels, ...strokes, ...fills])
  const anchor = naming.anchorOf(area)
  const id = naming.nextId()
  const node: Figure = {
    id,
    type: 'figure',
    anchors: [anchor],
    engine: done.engine.name,
    children: nodesOf(verdict, naming),
  }
  return {
    number: page,
    width: bitmap.width,
    height: bitmap.height,
    blocks: [{ ...area, page, node }],
    models: done.engine.models,
    problems: [
      ...done.problems.map((problem) => ({ ...problem, anchors: [{ page }] })),
      ...problemsOf(verdict, anchor),
    ],
  }
}
