// From a drawing to marks, in the form in which a PDF gives them.
import { FAINTEST } from '../../engines/pdfium/paint.ts'
import { median, sum } from '../../marks/collections.ts'
import { boundsOfPoints, compose, holdsPoint, intersection, mapPoint, mapRect } from '../../marks/geometry.ts'
import { alter, BLANK_GLYPH } from '../../marks/glyphs.ts'
import { areaWithin, lengthOf } from '../../marks/plane.ts'
import type { Glyph, Marks, Matrix, Rect } from '../../marks/types.ts'
import { pointsPerPixel } from '../scan/scale.ts'
import { subpathsOf } from './outlines.ts'
import { scaleOf } from './style/lengths.ts'
import type { Drawing, Letter, PathItem } from './types.ts'

const POINTS_PER_PIXEL = 0.75
/** Points: the longer side of a drawing that has no text to give it a scale. */
const USUAL_SIDE = 500
/** A line with fewer gaps than this only stops short of its ends. */
const FEWEST_GAPS = 2.5

/** Some of the layout's thresholds are in points, so the marks are scaled to give the text a usual size. */
export function marksOf({ width, height, items }: Drawing): Marks {
  const letters = items.flatMap((item) => (item.kind === 'text' ? item.letters.filter(({ paint }) => paint) : []))
  const em = median(letters.map(({ matrix }) => scaleOf(matrix)))
  const scale = em > 0 ? pointsPerPixel(em, POINTS_PER_PIXEL) : USUAL_SIDE / Math.max(width, height)
  const toPoints: Matrix = [scale, 0, 0, scale, 0, 0]
  const marks: Marks = {
    width: width * scale,
    height: height * scale,
    glyphs: [],
    strokes: [],
    fills: [],
    pictures: [],
  }
  const page = { left: 0, top: 0, right: marks.width, bottom: marks.height }
  items.forEach((item, z) => {
    const clip = shows(item.clip) ? intersection(page, mapRect(toPoints, item.clip)) : item.clip
    if (item.kind === 'text') {
      for (const letter of item.letters) marks.glyphs.push(...glyphOf(letter, toPoints, page, clip, z))
    } else if (item.kind === 'image') {
      const area = intersection(mapRect(compose(item.matrix, toPoints), item.area), clip)
      if (shows(area)) marks.pictures.push({ ...area, z })
    } else if (!item.isLettering) addShapes(marks, item, compose(item.matrix, toPoints), clip, z)
  })
  return marks
}

/** It is also false of what is no number. */
export const shows = ({ left, top, right, bottom }: Rect): boolean => right >= left && bottom >= top

function addShapes(marks: Marks, { outline, fill, stroke }: PathItem, matrix: Matrix, clip: Rect, z: number): void {
  const scale = scaleOf(matrix)
  for (const { points, curved } of subpathsOf(outline, matrix)) {
    const { left, top, right, bottom } = intersection(boundsOfPoints(points), clip)
    if (!shows({ left, top, right, bottom }) || !points.every(([x, y]) => Number.isFinite(x + y))) continue
    // Every path is filled unless it says not, even a straight line. A bar of no height is still a bar.
    if (fill && (points.length > 3 || areaWithin(points) > 0)) {
      marks.fills.push({ left, top, right, bottom, points, curved, color: fill.color, opacity: fill.opacity, z })
    }
    if (stroke) {
      const { color, opacity, width, dashes } = stroke
      const dashed = dashes.length > 0 && gapsAlong(lengthOf(points) / scale, dashes) >= FEWEST_GAPS
      marks.strokes.push({ left, top, right, bottom, points, curved, color, opacity, z, width: width * scale, dashed })
    }
  }
}

/** A list of odd length is run through twice, so each of its lengths is a gap in turn. */
function gapsAlong(length: number, dashes: number[]): number {
  const pattern = dashes.length % 2 === 0 ? dashes : [...dashes, ...dashes]
  const gaps = pattern.filter((gap, index) => index % 2 === 1 && gap > 0).length
  return (gaps * length) / sum(pattern, (part) => part)
}

/** Nothing for a letter that lies off the page. */
function glyphOf(letter: Letter, toPoints: Matrix, page: Rect, clip: Rect, z: number): Glyph[] {
  const { text, advance, rise, drop, font, paint, spaced } = letter
  const matrix = compose(letter.matrix, toPoints)
  const [a, b, , , x, y] = matrix
  const stretch = Math.hypot(a, b)
  const size = scaleOf(matrix) ** 2 / stretch
  const middle = mapPoint(matrix, advance / 2, (drop - rise) / 2)
  if (!text || !(size > 0 && size < Infinity) || !holdsPoint(page, ...middle)) return []
  return [
    alter(BLANK_GLYPH, {
      text,
      x,
      y,
      width: Math.max(0, advance * stretch),
      rise: rise * size,
      drop: drop * size,
      size,
      angle: (Math.round((Math.atan2(b, a) * 180) / Math.PI) + 360) % 360,
      font,
      color: paint?.color ?? 0,
      spaced,
      code: undefined,
      paint: !paint || paint.opacity < FAINTEST ? 'none' : holdsPoint(clip, ...middle) ? 'ink' : 'clipped',
      z,
    }),
  ]
}
