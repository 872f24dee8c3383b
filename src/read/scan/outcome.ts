// What a scan means for its page's anchors and problems. It loads no engine.
import { boxOn } from '../../layout/frame.ts'
import type { Layout } from '../../layout/page.ts'
import { count } from '../../marks/collections.ts'
import { mapRect } from '../../marks/geometry.ts'
import { inverse } from '../../marks/moving.ts'
import type { Sag } from '../../marks/pixels/sag.ts'
import type { Rect } from '../../marks/types.ts'
import type { Problem } from '../../record/types.ts'
import type { Measured, Scan } from './marks.ts'

/** A character is doubtful under this confidence, and a page when more than this share of its characters are. */
const DOUBTFUL = 0.9
const MOSTLY_DOUBTFUL = 0.2
/** A share of a page's print. */
const MOST_PASSED_OVER = 0.15

/** The layout of a scan's marks, with a frame that leads back to the page as displayed. */
export function asDisplayed(layout: Layout, { back, sag }: Scan, displayed: { width: number; height: number }): Layout {
  const { enter, leave } = layout.frame
  const forth = inverse(back)
  const frame: Layout['frame'] = {
    marks: layout.frame.marks,
    enter: (rect) => enter(mapRect(forth, rect)),
    leave: (rect) => mapRect(back, sag ? sagged(leave(rect), sag) : leave(rect)),
    boxOf: (rect) => boxOn(displayed, frame.leave(rect)),
  }
  return { ...layout, frame }
}

function sagged({ left, top, right, bottom }: Rect, sag: Sag): Rect {
  const along = (y: number) => [left, (left + right) / 2, right].map((x) => y + sag(x, y))
  return { left, top: Math.min(...along(top)), right, bottom: Math.max(...along(bottom)) }
}

export const isDoubtful = (characters: { confidence?: number }[]): boolean =>
  count(characters, ({ confidence = 1 }) => confidence < DOUBTFUL) > characters.length * MOSTLY_DOUBTFUL

export const blankPage = (page: number): Problem => problemOf(page, 'blank-page', 'note', 'is blank')

export function scanProblems(scan: Scan, page: number): Problem[] {
  return [...scan.problems.map((problem) => ({ ...problem, anchors: [{ page }] })), ...readingProblems(scan, page)]
}

export function readingProblems(
  { marks: { glyphs, pictures, strokes }, passedOver }: Measured,
  page: number,
): Problem[] {
  if (passedOver > MOST_PASSED_OVER) {
    const message =
      'has print that OCR could not read; if it is in a script such as Korean, Cyrillic or Arabic, name its --language'
    return [problemOf(page, 'unread-print', 'lost', message)]
  }
  if (glyphs.length + pictures.length + strokes.length === 0) return [blankPage(page)]
  if (glyphs.length === 0) return [problemOf(page, 'no-text-found', 'note', 'has no text that OCR could find')]
  if (!isDoubtful(glyphs)) return []
  const message =
    'was hard to read, as handwriting and poor scans are, so its text may be wrong; if it is in another script, name its --language'
  return [problemOf(page, 'doubtful-text', 'degraded', message)]
}

function problemOf(page: number, code: string, severity: Problem['severity'], message: string): Problem {
  return { code, severity, message: `page ${page} ${message}`, anchors: [{ page }] }
}
