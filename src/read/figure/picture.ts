// A picture that is one figure.
import type { Services } from '../../engines/services.ts'
import type { Size } from '../../engines/sharp/types.ts'
import { judge, namingOf, nodesOf, problemsOf, type Verdict } from '../../figures/index.ts'
import type { FigureKind } from '../../figures/types.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { bounds } from '../../marks/geometry.ts'
import type { Figure, Problem } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'
import { withEngine } from '../scan/engines.ts'
import type { Photographed } from '../scan/straighten.ts'
import type { Canvas } from './canvas.ts'
import { TRACERS } from './tracers.ts'

export interface Judged {
  verdict: Verdict
  /** Of the pixels that were traced. */
  size: Size
  engine: string
  models: string[]
  problems: Problem[]
}

/** Gives nothing for a picture that is no figure. */
export async function judgePicture(
  { bitmap, sheet }: Photographed,
  options: ReadOptions,
  services: Services,
): Promise<Judged | undefined> {
  const { as } = options
  if (as === 'page' || as === 'photo') return undefined
  const { result, engine, problems } = await withEngine(options, services, (engine) => {
    const canvas: Canvas = { bitmap, sheet, lines: () => engine.read(sheet), read: engine.readStrips }
    return judge(async (kind: FigureKind) => (await TRACERS[kind]?.())?.(canvas, kind === as), as)
  })
  return result && { verdict: result, size: bitmap, engine: engine.name, models: engine.models, problems }
}

export function draftFigure(
  { verdict, size, engine, models, problems }: Judged,
  page: number,
  words: boolean,
): PageDraft {
  let ordinal = 0
  const naming = namingOf(
    () => `p${page}-${ordinal++}`,
    (rect) => ({ page, box: boxOn(size, rect) }),
    words,
  )
  const { labels, strokes, fills } = verdict.scene
  const area = bounds([...labels, ...strokes, ...fills])
  const anchor = naming.anchorOf(area)
  const node: Figure = {
    id: naming.nextId(),
    type: 'figure',
    anchors: [anchor],
    engine,
    children: nodesOf(verdict, naming),
  }
  return {
    number: page,
    width: size.width,
    height: size.height,
    blocks: [{ ...area, page, node }],
    models,
    problems: [...problems.map((problem) => ({ ...problem, anchors: [{ page }] })), ...problemsOf(verdict, anchor)],
  }
}
