// An SVG as a page: from its marks, and from its pixels where those hold text that the marks do not.
import type { Services } from '../../engines/services.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { boxOn } from '../../layout/frame.ts'
import { draftPage, layOut } from '../../layout/page.ts'
import { sketchPage } from '../../layout/sketch.ts'
import { sum } from '../../marks/collections.ts'
import { areaOf, holdsMiddle, mapRect } from '../../marks/geometry.ts'
import type { Marks } from '../../marks/types.ts'
import type { Node, Problem } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'
import { FIGURE_PIXELS, readFigures } from '../figure/page.ts'
import { hiddenNodes, hiddenProblem } from '../hidden.ts'
import type { PixelPage } from '../image/page.ts'
import { hasOutlines, LARGE_COVER, type Unread, unreadProblem } from '../pdf/unread.ts'
import type { ReadOptions } from '../reader.ts'
import type { Scan } from '../scan/marks.ts'
import { blankPage } from '../scan/outcome.ts'
import { findHidden } from './hidden.ts'
import { marksOf } from './marks.ts'
import { letterShapesIn } from './outlined.ts'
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
  const { words, keepHidden } = options
  const { page, unread } = await readSeen(marks, drawing, options, services)
  const draft = (): SvgDraft => {
    const { problems, ...own } = page.draft()
    const notes = [
      ...(unread ? [unreadProblem(unread, 1)] : []),
      ...(hidden.length > 0 && !keepHidden ? [hiddenProblem(1, hidden, marks)] : []),
      ...linkedProblems(drawing),
    ]
    const kept = keepHidden ? hiddenNodes(hidden, marks, { ...CONTEXT, words }) : []
    return { ...own, problems: [...problems, ...notes], hidden: kept }
  }
  return { ...page, draft }
}

/** `unread` says why some text needed the OCR that was turned off. */
async function readSeen(
  marks: Marks,
  drawing: Drawing,
  options: ReadOptions,
  services: Services,
): Promise<{ page: PixelPage; unread?: Unread }> {
  const unread = findUnread(marks, drawing)
  if (options.ocr !== 'always') {
    const page = await readMarks(marks, drawing, undefined, options, services)
    // The reader of molecules knows the shapes of its own letters.
    if (!unread || (unread === 'outlines' && isMolecular(page.draft(), marks))) return { page }
    if (options.ocr === 'never') {
      // A figure that was read without its words could be wrong.
      const bare = { ...options, as: 'page' } as const
      return { page: unread === 'outlines' ? await readMarks(marks, drawing, undefined, bare, services) : page, unread }
    }
  }
  const { readUnwritten, scanBeside } = await import('./scanned.ts')
  if (marks.glyphs.length === 0) return { page: await readUnwritten(marks, drawing, options, services) }
  return {
    page: await readMarks(marks, drawing, await scanBeside(marks, drawing, options, services), options, services),
  }
}

/** A structure has at most this many letters and digits for each of its atoms, hydrogen aside. */
const MOST_LETTERS = 2

/** Whether molecules account for all the letter shapes. A caption, or a chart's ticks, would be left over. */
function isMolecular({ blocks }: PageDraft, marks: Marks): boolean {
  const molecules = [...walk(blocks.map(({ node }) => node))].filter((node) => node.type === 'molecule')
  const elements = molecules.flatMap(({ formula }) => [...formula.matchAll(/([A-Z][a-z]?)(\d*)/g)])
  const atoms = sum(elements, ([, symbol, count]) => (symbol === 'H' ? 0 : Number(count || 1)))
  const areas = molecules.map(({ anchors: [{ box }] }) => {
    const [left, top, right, bottom] = box!
    return mapRect([marks.width, 0, 0, marks.height, 0, 0], { left, top, right, bottom })
  })
  const shapes = letterShapesIn(marks)
  const letters = new Set(shapes.map(({ z }) => z)).size
  return letters <= atoms * MOST_LETTERS && shapes.every((shape) => areas.some((area) => holdsMiddle(area, shape)))
}

async function readMarks(
  marks: Marks,
  drawing: Drawing,
  scan: Scan | undefined,
  options: ReadOptions,
  services: Services,
): Promise<PixelPage> {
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
    return embedded.length > 0 ? 'all' : letterShapesIn(marks).length > 0 ? 'outlines' : undefined
  if (hasOutlines(marks)) return 'outlines'
  return sum(embedded, areaOf) > width * height * LARGE_COVER ? 'picture' : undefined
}

function linkedProblems(drawing: Drawing): Problem[] {
  const anchors = drawing.items.flatMap((item) =>
    item.kind === 'image' && !item.data ? [{ page: 1, box: boxOn(drawing, mapRect(item.matrix, item.area)) }] : [],
  )
  const message = 'page 1 shows a picture that is not PNG, JPEG, GIF or WebP inside the file, which was not opened'
  return anchors.length > 0 ? [{ code: 'unread-picture', severity: 'degraded', message, anchors }] : []
}
