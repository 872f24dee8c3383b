// The figures inside a page. No reader is loaded for a page that has none.
import type { Services } from '../../engines/services.ts'
import type { Layout } from '../../layout/page.ts'
import { findStages } from '../../layout/stages.ts'
import type { ReadFigure } from '../../layout/types.ts'
import { areaOf, holdsMiddle, sharedArea } from '../../marks/geometry.ts'
import type { Bitmap, Rect } from '../../marks/types.ts'
import type { Anchor, Problem } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'

/** A figure in a page is traced with at most this many pixels on its longer side. */
export const FIGURE_PIXELS = 2000

export interface FigureSource {
  /** Whether the page's strokes and fills are its own, and not traced. */
  isDrawn: boolean
  /** The page is a picture file, so all of it is first tried as one figure. */
  isWhole?: boolean
  /** An area of the page as displayed, in its own units. */
  render?(area: Rect): Bitmap | Promise<Bitmap>
}

/** What came of one area, in the layout's frame. */
export interface Attempt {
  figure?: ReadFigure
  problems(anchorOf: (rect: Rect) => Anchor): Problem[]
  models?: string[]
}

/** A figure with fewer labels than this is an illustration, and nothing need be said of it. */
const FEWEST_LABELS = 3

/** `known` are the attempts that were made before the page was laid out. */
export async function readFigures(
  found: Layout,
  page: number,
  options: ReadOptions,
  services: Services,
  { isDrawn, isWhole, render }: FigureSource,
  known: Attempt[] = [],
): Promise<{ layout: Layout; problems: Problem[]; models: string[] }> {
  const { as, figures } = options
  if (figures === 'none' || as === 'page' || as === 'photo') return { layout: found, problems: [], models: [] }
  const tried = new Map<Rect, Attempt | undefined>(known.map((attempt) => [attempt.figure!, attempt]))
  const stages = isDrawn ? findStages(found) : []
  if (stages.length > 0 || isWhole) {
    const attempt = (await import('./drawn.ts')).attemptsOn(found, as)
    const all = { left: 0, top: 0, right: found.frame.marks.width, bottom: found.frame.marks.height }
    const whole = isWhole && (as || stages.length < 2) ? await attempt(all) : undefined
    if (whole) tried.set(all, whole)
    else for (const stage of stages) tried.set(stage, await attempt(stage))
  }
  const isRead = (area: Rect) =>
    [...tried.values()].some((attempt) => attempt?.figure && sharedArea(attempt.figure, area) > areaOf(area) / 2)
  const blocks = found.blocks.filter((block) => block.kind === 'figure')
  if (render && options.ocr !== 'never' && (figures === 'all' || as)) {
    const { attemptPictured } = await import('./pictured.ts')
    const isPictured = (area: Rect) =>
      !isDrawn ||
      found.frame.marks.pictures.some((picture) => holdsMiddle(area, picture)) ||
      !found.pieces.some((piece) => holdsMiddle(area, piece))
    for (const block of blocks.filter((block) => !isRead(block) && isPictured(block))) {
      tried.set(block, await attemptPictured(found, block, render, options, services))
    }
  }

  const anchorOf = (rect: Rect): Anchor => ({ page, box: found.frame.boxOf(rect) })
  const attempts = [...tried.values()].filter((attempt) => attempt !== undefined)
  const read = attempts.flatMap(({ figure }) => figure ?? [])
  const unknown = blocks.filter(
    (block) =>
      block.labels.length >= FEWEST_LABELS &&
      !isRead(block) &&
      [...tried].some(([area, attempt]) => !attempt && sharedArea(area, block) > areaOf(block) / 2),
  )
  return {
    layout: read.length > 0 ? { ...found, ...found.around(read) } : found,
    problems: [...attempts.flatMap(({ problems }) => problems(anchorOf)), ...unknownProblems(unknown.map(anchorOf))],
    models: attempts.flatMap(({ models = [] }) => models),
  }
}

function unknownProblems(anchors: Anchor[]): Problem[] {
  if (anchors.length === 0) return []
  const figures = anchors.length === 1 ? 'a figure that was' : `${anchors.length} figures that were`
  const message = `page ${anchors[0]!.page} has ${figures} not understood as a chart, diagram, geometry or molecule, and gave only text`
  return [{ code: 'unread-figure', severity: 'note', message, anchors }]
}
