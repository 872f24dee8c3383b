// An SVG as a page: from its marks, and from its pixels where those hold text that the marks do not.
import type { Services } from '../../engines/services.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { draftPage, layOut } from '../../layout/page.ts'
import { sketchPage } from '../../layout/sketch.ts'
import { sum } from '../../marks/collections.ts'
import { areaOf, heightOf, mapRect, widthOf } from '../../marks/geometry.ts'
import { areaWithin, hullOf } from '../../marks/plane.ts'
import type { Fill, Marks } from '../../marks/types.ts'
import type { Node, Problem } from '../../record/types.ts'
import { FIGURE_PIXELS, readFigures } from '../figure/page.ts'
import { hiddenNodes, hiddenProblem } from '../hidden.ts'
import type { PixelPage } from '../image/page.ts'
import { hasOutlines, LARGE_COVER, type Unread, unreadProblem } from '../pdf/unread.ts'
import type { ReadOptions } from '../reader.ts'
import { blankPage } from '../scan/outcome.ts'
import { findHidden } from './hidden.ts'
import { marksOf } from './marks.ts'
import { pixelsOf } from './pixels.ts'
import type { Drawing } from './types.ts'

const ENGINE = 'svg-text'
const CONTEXT = { number: 1, engine: ENGINE, links: [] }

export interface SvgDraft extends PageDraft {
  /** Under `keepHidden`. */
  hidden?: Node[]
}

export async function readDrawing(drawing: Drawing, options: ReadOptions, services: Services) {
  const drawn = marksOf(drawing)
  const [glyphs, hidden] = findHidden(drawn)
  const marks = { ...drawn, glyphs }
  const unread = findUnread(marks, drawing)
  const { words, keepHidden, ocr } = options
  const needsPixels = ocr === 'always' || (ocr === 'auto' && unread !== undefined)
  const page =
    needsPixels && glyphs.length === 0
      ? await (await import('../image/page.ts')).readPixels(pixelsOf(drawing, services), 1, true, options, services)
      : await readMarks(marks, drawing, needsPixels, options, services)
  const draft = (): SvgDraft => {
    const { problems, ...own } = page.draft()
    const notes = [
      ...(unread && !needsPixels ? [unreadProblem(unread, 1)] : []),
      ...(hidden.length > 0 && !keepHidden ? [hiddenProblem(1, hidden, marks)] : []),
      ...linkedProblems(drawing),
    ]
    const kept = keepHidden ? hiddenNodes(hidden, marks, { ...CONTEXT, words }) : []
    return { ...own, problems: [...problems, ...notes], hidden: kept }
  }
  return { ...page, draft }
}

async function readMarks(
  marks: Marks,
  drawing: Drawing,
  needsPixels: boolean,
  options: ReadOptions,
  services: Services,
): Promise<PixelPage> {
  const scan = needsPixels
    ? await (await import('./scanned.ts')).scanBeside(marks, drawing, options, services)
    : undefined
  const { layout, problems, models } = await readFigures(layOut(scan?.marks ?? marks), 1, options, services, {
    isDrawn: true,
    isWhole: true,
    render: (area) => pixelsOf(drawing, services, 'with text').renderBox(boxOn(marks, area), FIGURE_PIXELS),
  })
  const isBlank = marks.glyphs.length + marks.strokes.length + marks.fills.length + marks.pictures.length === 0
  return {
    draft: () => ({
      ...draftPage(layout, { ...CONTEXT, scanEngine: scan?.engine, words: options.words }),
      models: [...new Set([...(scan?.models ?? []), ...models])],
      problems: [
        ...(scan?.problems.map((problem) => ({ ...problem, anchors: [{ page: 1 }] })) ?? []),
        ...problems,
        ...(isBlank ? [blankPage(1)] : []),
      ],
    }),
    sketch: (nodes, width, height) => sketchPage(layout, nodes, 1, width, height),
  }
}

function findUnread(marks: Marks, { width, height, items }: Drawing): Unread | undefined {
  const embedded = items.flatMap((item) => (item.kind === 'image' && item.data ? mapRect(item.matrix, item.area) : []))
  if (marks.glyphs.length === 0)
    return embedded.length > 0 ? 'all' : marks.fills.some(mayBeLetter) ? 'outlines' : undefined
  if (hasOutlines(marks)) return 'outlines'
  return sum(embedded, areaOf) > width * height * LARGE_COVER ? 'picture' : undefined
}

/** A letter's outline leaves at least this share of its hull empty, unless it is round and has a hole. */
const HOLLOW = 0.1
/** A letter is at most this many times as wide as it is high. */
const WIDEST_LETTER = 2.5

function mayBeLetter(fill: Fill, index: number, fills: Fill[]): boolean {
  const { points, z } = fill
  if (points.length <= 5 || widthOf(fill) > heightOf(fill) * WIDEST_LETTER) return false
  return fills[index + 1]?.z === z || areaWithin(points) < areaWithin(hullOf(points)) * (1 - HOLLOW)
}

function linkedProblems(drawing: Drawing): Problem[] {
  const anchors = drawing.items.flatMap((item) =>
    item.kind === 'image' && !item.data ? [{ page: 1, box: boxOn(drawing, mapRect(item.matrix, item.area)) }] : [],
  )
  const message = 'page 1 shows a picture that is not PNG, JPEG, GIF or WebP inside the file, which was not opened'
  return anchors.length > 0 ? [{ code: 'unread-picture', severity: 'degraded', message, anchors }] : []
}
