// A page that is nothing but pixels: a figure, a photo, or a scan that may have figures in it.
import type { Services } from '../../engines/services.ts'
import { isRead } from '../../figures/judge.ts'
import { problemsOf } from '../../figures/nodes.ts'
import { sketchScene } from '../../figures/sketch.ts'
import { isRunningText } from '../../layout/artwork.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { draftPage, type Layout, layOut } from '../../layout/page.ts'
import { overlay, sketchPage } from '../../layout/sketch.ts'
import type { Block } from '../../layout/types.ts'
import { count, sum } from '../../marks/collections.ts'
import { areaOf, mapRect } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Figure, Node, Problem } from '../../record/types.ts'
import { FIGURE_PIXELS, readFigures, type Tried } from '../figure/page.ts'
import { attemptOf, figureOf, type Judged, judgePicture } from '../figure/picture.ts'
import { hasPhotoTones } from '../figure/route.ts'
import { findWritings } from '../photo/text/index.ts'
import type { ReadOptions } from '../reader.ts'
import { scanMarks } from '../scan/marks.ts'
import { asDisplayed, scanProblems } from '../scan/outcome.ts'
import { photograph } from '../scan/straighten.ts'
import { photoPage } from './photo.ts'
import type { FramePixels } from './pixels.ts'

export interface PixelPage {
  draft(): PageDraft
  sketch(nodes: Node[], width: number, height: number): string
}

/** What a camera saw is a page if it has so many lines of running text, or if text covers this share of it. */
const [FEWEST_LINES, WRITTEN_SHARE] = [4, 0.12]

/** A page that is `alone` is the whole of its file, and may itself be a figure. */
export async function readPixels(
  source: FramePixels,
  number: number,
  alone: boolean,
  options: ReadOptions,
  services: Services,
): Promise<PixelPage> {
  const { as, figures, words } = options
  const asPhoto = async () => photoPage(source, await findWritings(source, options, services), number, words, services)
  if (as === 'photo') return asPhoto()
  const lying = await photograph(source)
  const mayBePhoto = !as && alone && hasPhotoTones(lying.bitmap)
  const mayBeFigure = !mayBePhoto && as !== 'page' && (as !== undefined || (alone && figures !== 'none'))
  const judged = mayBeFigure ? await judgePicture(lying, as, options, services) : undefined
  const isUnderstood = judged?.verdicts.some(isRead) === true
  if (judged && isUnderstood && !judged.hasProse) return figurePage(judged, lying.bitmap, number, words)

  const scan = await scanMarks(lying, options, services, isUnderstood)
  const found = asDisplayed(layOut(scan.marks), scan, source)
  // A table keeps more of a figure that gave no data than loose labels do.
  const hasTable = found.blocks.some((block) => block.kind === 'table')
  if (judged && !judged.hasProse && (as || !hasTable)) return figurePage(judged, lying.bitmap, number, words)

  const toFrame = (rect: Rect) => found.frame.enter(mapRect(lying.back, rect))
  const known: Tried = judged
    ? [[toFrame(judged.scene), attemptOf({ ...judged, problems: [] }, toFrame, false)]]
    : found.blocks.filter((block) => mayBeFigure && !as && fills(block, found)).map((block) => [block, undefined])
  const render = (area: Rect) => source.renderBox(boxOn(source, area), FIGURE_PIXELS)
  if (mayBePhoto && !isWritten(found)) return asPhoto()
  const { layout, problems } = await readFigures(found, number, options, services, {
    isDrawn: false,
    known,
    render: judged ? undefined : render,
  })
  return {
    draft: () => ({
      ...draftPage(layout, { number, engine: scan.engine ?? 'tracer', links: [], words }),
      models: scan.models,
      problems: [
        ...scanProblems(scan, number),
        ...problems,
        ...(as && mayBeFigure && !judged ? [unlike(as, number)] : []),
      ],
    }),
    sketch: (nodes, width, height) =>
      judged && !isUnderstood
        ? sketchOf(judged, lying.bitmap, width, height)
        : sketchPage(layout, nodes, number, width, height),
  }
}

const sketchOf = ({ scene }: Judged, traced: { width: number }, width: number, height: number): string =>
  overlay(width, height, sketchScene(scene, width / traced.width))

export function figurePage(
  judged: Judged,
  size: { width: number; height: number },
  page: number,
  words: boolean,
): PixelPage {
  const anchorOf = (rect: Rect) => ({ page, box: boxOn(size, rect) })
  const draft = (): PageDraft => {
    const { engine, models, problems } = judged
    const { contents, taken, ...area } = figureOf(judged, (rect) => rect, true)
    let ordinal = 1
    const children = contents(() => `p${page}-${ordinal++}`, { anchorOf, words })
    const node: Figure = { id: `p${page}-0`, type: 'figure', anchors: [anchorOf(area)], engine, children }
    return {
      number: page,
      width: size.width,
      height: size.height,
      blocks: [{ ...area, page, node }],
      models,
      problems: [...problems.map((problem) => ({ ...problem, anchors: [{ page }] })), ...problemsOf(judged, anchorOf)],
    }
  }
  return { draft, sketch: (_, width, height) => sketchOf(judged, size, width, height) }
}

/** A figure that covers this share of a picture is what the picture shows. */
const MAIN_SHARE = 0.4

const fills = (block: Block, { frame: { marks } }: Layout): boolean =>
  block.kind === 'figure' && areaOf(block) > marks.width * marks.height * MAIN_SHARE

function isWritten({ pieces, frame: { marks } }: Layout): boolean {
  const sure = pieces.filter(({ text }) => text.length > 3)
  return count(sure, isRunningText) >= FEWEST_LINES || sum(sure, areaOf) > marks.width * marks.height * WRITTEN_SHARE
}

function unlike(kind: string, page: number): Problem {
  const message = `page ${page} was read as a page, since no ${kind} could be traced in it`
  return { code: 'unread-figure', severity: 'note', message, anchors: [{ page }] }
}
