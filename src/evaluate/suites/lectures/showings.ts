// The slides of a lecture, from its labels or from a record.
import { type Time, timeOf } from '../../../record/time.ts'
import type { Node } from '../../../record/types.ts'
import { walk } from '../../../record/walk.ts'
import { damaged } from '../common/files.ts'
import type { Label } from '../common/recordings.ts'
import { quote } from '../common/results.ts'
import { isTime } from '../common/timed-formats.ts'

/** A slide that returns has the text of the one that it repeats, and no code. */
export interface Showing {
  time: Time
  text: string
  code?: string
}

export interface Truth {
  slides: Showing[]
  hasText: boolean
}

export function truthOf({ file, slides, slide_end_seconds: ends }: Label, path: string): Truth {
  const wrong = (cause: string) => damaged(path, `${quote(file)} ${cause}`)
  if (Array.isArray(slides)) {
    const showings = slides.map((slide): Showing => {
      if (!isTime(slide?.time)) throw wrong('has a slide without a "time", such as [1.5, 4]')
      const [text = '', code = ''] = [(slides[slide.repeats] ?? slide).text, slide.code]
      if (typeof text !== 'string' || typeof code !== 'string') throw wrong('has a "text" or "code" that is no string')
      return { time: slide.time, text, code }
    })
    return { slides: showings, hasText: showings.some(({ text }) => text !== '') }
  }
  if (!Array.isArray(ends) || !ends.every((end, index) => typeof end === 'number' && end > (ends[index - 1] ?? 0))) {
    throw wrong('lacks its "slides", or "slide_end_seconds" as a list of rising numbers')
  }
  return { slides: ends.map((end, index) => ({ time: [ends[index - 1] ?? 0, end], text: '' })), hasText: false }
}

export function showingsIn(nodes: Node[]): Showing[] {
  const slides = new Map(nodes.flatMap((node) => (node.type === 'slide' ? [[node.id, node] as const] : [])))
  return [...slides.values()].map((slide) => ({
    time: timeOf(slide),
    text: bodyOf(slides.get(slide.repeats ?? slide.id) ?? slide)
      .map((node) => (node.type === 'formula' ? node.latex : 'text' in node ? node.text : ''))
      .join(' '),
    code: bodyOf(slide)
      .flatMap((node) => (node.type === 'code' ? [node.text] : []))
      .join('\n'),
  }))
}

/** Without its footer, toolbars and the like. */
const bodyOf = ({ children = [] }: Node): Node[] => [...walk(children.filter(({ layer }) => !layer))]
