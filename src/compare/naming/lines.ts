// The text of one side, line by line. All rectangles are in fractions of that side.
import { splitWhere, sum } from '../../marks/collections.ts'
import { areaOf, bounds, heightOf, middleY, overlapX, overlapY, rectOfBox, sharedArea } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Writing } from '../../read/photo/types.ts'
import type { Range } from '../../record/types.ts'

export interface Word extends Rect {
  text: string
  range: Range
  confidence: number

  line: Line
}

export interface Line extends Rect {
  text: string
  words: Word[]
  writing: Writing
}

/** In reading order. A writing that is not level counts as one line. */
export function linesOf(writings: Writing[]): Line[] {
  return writings.flatMap((writing) => {
    const all = writing.words.map(({ box, range, confidence = 1 }) => ({
      confidence,
      ...rectOfBox(box),
      range,
      text: writing.text.slice(...range),
    }))
    const isBelow = (word: Rect, line: Rect[]) => middleY(word) > bounds(line).bottom
    return splitWhere(all, (word, line) => !writing.angle && isBelow(word, line)).map((own) => {
      const line: Line = { ...bounds(own), text: '', words: [], writing }
      line.words = own.map((word) => ({ ...word, line }))
      line.text = textOf(line.words)
      return line
    })
  })
}

export const wordsOf = (lines: Line[]): Word[] => lines.flatMap(({ words }) => words)

/** Words in a row, parted as they are in their writing. */
export function textOf(words: Word[]): string {
  const isJoined = (word: Word, last: Word) => word.line === last.line && word.range[0] === last.range[1]
  return words.map((word, at) => (at === 0 || isJoined(word, words[at - 1]!) ? '' : ' ') + word.text).join('')
}

/** The share of the lower one's height that a region must have in common with a word. Less is a neighbouring line. */
const TOUCHING = 0.4

export const touches = (region: Rect, text: Rect): boolean =>
  overlapX(region, text) > 0 && overlapY(region, text) > TOUCHING * Math.min(heightOf(region), heightOf(text))

/** The share of a region that lines cover. */
export const coverOf = (region: Rect, lines: Line[]): number =>
  sum(lines, (line) => sharedArea(line, region)) / (areaOf(region) || 1)

/** Two are in one row when they share this much of the height of the higher. */
const SAME_ROW = 0.5

export const shareRow = (a: Rect, b: Rect): boolean => overlapY(a, b) > SAME_ROW * Math.max(heightOf(a), heightOf(b))
