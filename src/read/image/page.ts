// A page that is nothing but pixels: a figure, or a scan that may have figures in it.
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
import { areaOf, holds, holdsMiddle, mapRect } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Figure, Node, Problem } from '../../record/types.ts'
import { FIGURE_PIXELS, readFigures, type Tried } from '../figure/page.ts'
import { attemptOf, figureOf, type Judged, judgePicture } from '../figure/picture.ts'
import type { ReadOptions } from '../reader.ts'
import { scanMarks } from '../scan/marks.ts'
import { asDisplayed, scanProblems } from '../scan/outcome.ts'
import type { PixelSource } from '../scan/source.ts'
import { type Photographed, photograph } from '../scan/straighten.ts'
import type { FramePixels } from './pixels.ts'

export interface PixelPage {
  draft(): PageDraft
  sketch(nodes: Node[], width: number, height: number): string
}

/** What a camera saw is a page if it has so many lines of running text, or if text covers this share of it. */
const [FEWEST_LINES, WRITTEN_SHARE] = [4, 0.12]
/** So is one with this many lines of any length, as a receipt has. */
const MANY_LINES = 20

/** Lines of prose that a figure on a page may have as its title and its notes. */
const MOST_NOTES = 3

/** A picture with more words than this is no cartoon, but a figure or a page. */
const MOST_CARTOON_WORDS = 12
/** A drawing that covers less of a picture than this is an ornament. */
const ORNAMENT = 0.03

/** `content` says whether a figure or a page's worth of text was `read`, or else whether it is all but only a `drawing`. */
interface Printed {
  page: PixelPage
  content: 'read' | 'drawing' | 'little'
}

export async function readPrinted(
  source: FramePixels,
  number: number,
  mayBeFigure: boolean,
  options: ReadOptions,
  services: Services,
): Promise<Printed> {
  const { as, words } = options
  const lying = await photograph(source)
  const named = as === 'page' || as === 'photo' ? undefined : as
  const judged = mayBeFigure ? await judgePicture(lying, named, options, services) : undefined
  const isUnderstood = judged?.verdicts.some(isRead) === true
  if (judged && isUnderstood && !judged.hasProse)
    return { page: figurePage(judged, lying.bitmap, number, words), content: 'read' }

  const scan = await scanMarks(lying, options, services, isUnderstood)
  const found = asDisplayed(layOut(scan.marks), scan, source)
  // A table keeps more of a figure that gave no data than loose labels do.
  const hasTable = found.blocks.some((block) => block.kind === 'table')
  const content = isUnderstood || hasTable || isWritten(found) ? 'read' : isDrawing(found, lying) ? 'drawing' : 'little'
  if (judged && !judged.hasProse && (as || !hasTable))
    return { page: figurePage(judged, lying.bitmap, number, words), content }

  const toFrame = (rect: Rect) => found.frame.enter(mapRect(lying.back, rect))
  const known: Tried = judged
    ? figuresIn(judged).map((own) => [toFrame(judged.scene), attemptOf({ ...own, problems: [] }, toFrame, false)])
    : found.blocks.filter((block) => mayBeFigure && !as && fills(block, found)).map((block) => [block, undefined])
  const render = (area: Rect) => source.renderBox(boxOn(source, area), FIGURE_PIXELS)
  const { layout, problems, models } = await readFigures(found, number, options, services, {
    isDrawn: false,
    known,
    render: judged ? undefined : render,
  })
  const page: PixelPage = {
    draft: () => ({
      ...draftPage(layout, { number, engine: scan.engine ?? 'tracer', links: [], words }),
      models: [...scan.models, ...models],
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
  return { page, content }
}

/** On a page, each panel is a figure of its own. One that has spread over the paragraphs is left as it is printed. */
function figuresIn(judged: Judged): Judged[] {
  if (judged.prose.length === 0) return [judged]
  const panels = judged.verdicts.filter(isRead).map((verdict) => ({ ...judged, verdicts: [verdict], unread: [] }))
  return panels.filter((panel) => {
    const area = figureOf(panel, (rect) => rect, false)
    return count(judged.prose, (line) => holdsMiddle(area, line)) <= MOST_NOTES
  })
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
  return (
    sure.length >= MANY_LINES ||
    count(sure, isRunningText) >= FEWEST_LINES ||
    sum(sure, areaOf) > marks.width * marks.height * WRITTEN_SHARE
  )
}

function isDrawing({ pieces, frame }: Layout, { sheet: { blobs, gray }, back }: Photographed): boolean {
  if (sum(pieces, ({ words }) => words.length) > MOST_CARTOON_WORDS) return false
  const isLetter = (blob: Rect) =>
    pieces.some((piece) => holds(piece, frame.enter(mapRect(back, blob)), piece.size / 2))
  return blobs.some((blob) => areaOf(blob) > gray.width * gray.height * ORNAMENT && !isLetter(blob))
}

function unlike(kind: string, page: number): Problem {
  const message = `page ${page} was read as a page, since no ${kind} could be traced in it`
  return { code: 'unread-figure', severity: 'note', message, anchors: [{ page }] }
}

export function unread({ width, height }: PixelSource, number: number): PixelPage {
  const message = `page ${number} is a picture, so any words on it were not read; leave out --ocr never to read them`
  const problem: Problem = { code: 'no-text-layer', severity: 'lost', message, anchors: [{ page: number }] }
  return {
    draft: () => ({ number, width, height, blocks: [], problems: [problem] }),
    sketch: (_, wide, high) => overlay(wide, high, ''),
  }
}
