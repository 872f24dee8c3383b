// A picture that is one figure.
import type { Services } from '../../engines/services.ts'
import { isRead, type Judgement, judge } from '../../figures/judge.ts'
import { extentOf, namingOf, nodesOf, problemsOf, unusedBy } from '../../figures/nodes.ts'
import type { FigureKind, Label } from '../../figures/types.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { grow } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Figure, Problem } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'
import { withEngine } from '../scan/engines.ts'
import type { Photographed } from '../scan/straighten.ts'
import type { Canvas } from './canvas.ts'
import type { Attempt } from './page.ts'
import { TRACERS } from './tracers.ts'

export interface Judged extends Judgement {
  /** All the pixels that were traced. */
  size: { width: number; height: number }
  engine: string
  models: string[]
  /** Of the engine. They have no anchors. */
  problems: Problem[]
}

/** Gives nothing for a picture that is no figure of a known kind. */
export async function judgePicture(
  { bitmap, sheet }: Omit<Photographed, 'back'>,
  options: ReadOptions,
  services: Services,
): Promise<Judged | undefined> {
  const { as } = options
  if (as === 'page' || as === 'photo') return undefined
  const { result, engine, problems } = await withEngine(options, services, (engine) => {
    const canvas: Canvas = { bitmap, sheet, lines: () => engine.read(sheet), read: engine.readStrips }
    return judge(async (kind: FigureKind) => (await TRACERS[kind]?.())?.(canvas, kind === as), as)
  })
  return result && { ...result, size: bitmap, engine: engine.name, models: engine.models, problems }
}

/** A judged picture that fills `area` of a page. */
export function attemptOf(
  judged: Judged,
  toFrame: (rect: Rect) => Rect,
  area: Rect,
  labels: Label[] = unusedBy(judged),
): Attempt {
  const { engine, models } = judged
  const { left, top, right, bottom } = area
  const contents: NonNullable<Attempt['figure']>['contents'] = (nextId, { anchorOf, words }) =>
    nodesOf(
      judged,
      labels,
      namingOf(nextId, (rect) => anchorOf(toFrame(rect)), words),
    ).map((node) => ({ ...node, engine }))
  return {
    figure: judged.verdicts.some(isRead) ? { left, top, right, bottom, taken: [grow(area, 1)], contents } : undefined,
    models,
    problems: (anchorOf) => [
      ...judged.problems.map((problem) => ({ ...problem, anchors: [anchorOf(area)] })),
      ...problemsOf(judged, (rect) => anchorOf(toFrame(rect))),
    ],
  }
}

export function draftFigure(judged: Judged, page: number, words: boolean): PageDraft {
  const { scene, size, engine, models, problems } = judged
  let ordinal = 0
  const naming = namingOf(
    () => `p${page}-${ordinal++}`,
    (rect) => ({ page, box: boxOn(size, rect) }),
    words,
  )
  const area = extentOf(scene)
  const id = naming.nextId()
  const children = nodesOf(judged, unusedBy(judged), naming)
  const node: Figure = {
    id,
    type: 'figure',
    anchors: [naming.anchorOf(area)],
    engine,
    ...(children.length > 0 && { children }),
  }
  return {
    number: page,
    width: size.width,
    height: size.height,
    blocks: [{ ...area, page, node }],
    models,
    problems: [
      ...problems.map((problem) => ({ ...problem, anchors: [{ page }] })),
      ...problemsOf(judged, naming.anchorOf),
    ],
  }
}
