// A page that is nothing but pixels: a figure, a photo, or a scan that may have figures in it.
import type { Services } from '../../engines/services.ts'
import { isRead } from '../../figures/judge.ts'
import { problemsOf } from '../../figures/nodes.ts'
import { sketchScene } from '../../figures/sketch.ts'
import { isRunningText } from '../../layout/artwork.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { orderBlocks } from '../../layout/order.ts'
import { draftPage, type Layout, layOut } from '../../layout/page.ts'
import { overlay, sketchPage } from '../../layout/sketch.ts'
import type { Block, FigureBlock, TextBlock } from '../../layout/types.ts'
import { count, sum } from '../../marks/collections.ts'
import { areaOf, mapRect } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Figure, Node, Problem } from '../../record/types.ts'
import { FIGURE_PIXELS, readFigures, type Tried } from '../figure/page.ts'
import { attemptOf, figureOf, type Judged, judgePicture } from '../figure/picture.ts'
import { hasPhotoTones } from '../figure/route.ts'
import type { ReadOptions } from '../reader.ts'
import { scanMarks } from '../scan/marks.ts'
import { asDisplayed, scanProblems } from '../scan/outcome.ts'
import { photograph } from '../scan/straighten.ts'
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
  const lying = await photograph(source)
  const mayBePhoto = as ? as === 'photo' : alone && hasPhotoTones(lying.bitmap)
  const mayBeFigure =
    !mayBePhoto && as !== 'page' && as !== 'photo' && (as !== undefined || (alone && figures !== 'none'))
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
  const isPhoto = mayBePhoto && (as !== undefined || !isWritten(found))
  const { layout, problems } = isPhoto
    ? { layout: asPhoto(found, source), problems: [] }
    : await readFigures(found, number, options, services, {
        isDrawn: false,
        known,
        render: judged ? undefined : render,
      })
  // That a photo has no text is worth no note.
  return {
    draft: () => ({
      ...draftPage(layout, { number, engine: scan.engine ?? 'tracer', links: [], words }),
      models: scan.models,
      problems: [
        ...scanProblems(scan, number).filter(({ severity }) => !isPhoto || severity !== 'note'),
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

/** The whole page as one figure, with each line that was read in it as a label. */
function asPhoto(layout: Layout, { width, height }: FramePixels): Layout {
  const labels = layout.pieces.map((line): TextBlock => ({ ...line, kind: 'text', role: 'label', lines: [line] }))
  const all = layout.frame.enter({ left: 0, top: 0, right: width, bottom: height })
  const photo: FigureBlock = {
    ...all,
    kind: 'figure',
    shows: 'photo',
    labels: orderBlocks(labels) as TextBlock[],
    captions: [],
  }
  return { ...layout, blocks: [photo] }
}

function unlike(kind: string, page: number): Problem {
  const message = `page ${page} was read as a page, since no ${kind} could be traced in it`
  return { code: 'unread-figure', severity: 'note', message, anchors: [{ page }] }
}
