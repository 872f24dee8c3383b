import { sum } from '../../marks/collections.ts'
import { areaOf, grow, holds, holdsMiddle, holdsPoint, indexRects } from '../../marks/geometry.ts'
import { moveMarks } from '../../marks/moving.ts'
import type { Marks, Rect } from '../../marks/types.ts'
import type { Scan } from './marks.ts'

/** A picture is a page or a table, and no figure, when its text covers this share of it. */
const WRITTEN_SHARE = 0.08

/** The page as it is drawn, with read glyphs in place of outlines, and traced marks in place of pictures of text. */
export function patched(marks: Marks, scan: Scan): Scan {
  for (const glyph of scan.marks.glyphs) glyph.y += scan.sag?.(glyph.x, glyph.y) ?? 0
  const read = moveMarks(scan.marks, scan.back)
  const cells = read.glyphs.map(({ x, y, width, size }) => ({
    left: x,
    right: x + width,
    top: y - size,
    bottom: y + size * 0.3,
  }))
  const cellsIn = indexRects(cells)
  const isLetter = (shape: Rect) =>
    cellsIn(shape).some((cell) => holdsMiddle(cell, shape) && holds(grow(cell, cell.bottom - cell.top, 1), shape))
  const isWritten = (picture: Rect) =>
    sum(read.glyphs, ({ x, y, width, size }) => (holdsPoint(picture, x, y) ? width * size : 0)) >
    areaOf(picture) * WRITTEN_SHARE
  const written = marks.pictures.filter(isWritten)
  const isTraced = (mark: Rect) => written.some((picture) => holds(picture, mark, 2))
  return {
    ...scan,
    back: [1, 0, 0, 1, 0, 0],
    sag: undefined,
    marks: {
      ...marks,
      glyphs: [...marks.glyphs, ...read.glyphs],
      outlines: marks.fills.filter(isLetter),
      strokes: [...marks.strokes, ...read.strokes.filter(isTraced)],
      fills: [...marks.fills.filter((fill) => !isLetter(fill)), ...read.fills.filter(isTraced)],
      pictures: [...marks.pictures.filter((picture) => !written.includes(picture)), ...read.pictures.filter(isTraced)],
    },
  }
}
