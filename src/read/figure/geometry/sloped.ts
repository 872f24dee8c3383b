// Labels that are written along a slanted line.
import { confidenceOf, spelt } from '../../../engines/ocr/types.ts'
import { mainHeading, ruler, slantBetween, stepFrom } from '../../../figures/geometry/measures.ts'
import { labelOf } from '../../../figures/labels.ts'
import type { Label } from '../../../figures/types.ts'
import { connectedGroups } from '../../../marks/collections.ts'
import { boundsOfPoints, grow, heightOf, indexRects, widthOf } from '../../../marks/geometry.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { boundsOfStrip, partOf, type Strip } from '../../../marks/pixels/strip.ts'
import { middleOf } from '../../../marks/plane.ts'
import type { Point } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import type { Piece } from './pieces.ts'

/** In heights of a capital: the widest gap in a label, its greatest height, and the room around it as it is shown. */
const WIDEST_GAP = 0.7
const HIGHEST = 1.7
const MARGIN = 0.2
/** In the same: the lowest letter, and how far the baselines of level text differ. */
const [LOWEST, LEVEL] = [0.6, 0.06]
/** Degrees. Level reading copes with less slope than this. */
const LEAST_SLOPE = 12
/** A reading is sure from this confidence. */
export const SURE = 0.9
/** A run with so many letters is tried even if they are sure. */
const FEWEST_SURE = 4

/** Reads along their own slope the runs of letters that lie aslant, and gives those that are then sure. */
export async function readSloped(
  canvas: Canvas,
  letters: Piece[],
  capital: number,
  isUnsure: (piece: Piece) => boolean,
): Promise<Map<Label, Piece[]>> {
  const lettersIn = indexRects(letters)
  const runs = connectedGroups(letters, (piece) => lettersIn(grow(piece, capital * WIDEST_GAP)))
    .filter((pieces) => pieces.length > (pieces.some(isUnsure) ? 1 : FEWEST_SURE - 1))
    .flatMap((pieces) => {
      const strip = stripAround(pieces, capital)
      if (hasLevelPair(pieces, capital) && slantBetween(strip.angle, 90) > LEAST_SLOPE) return []
      return slantBetween(strip.angle, 0) > LEAST_SLOPE && strip.height < capital * (HIGHEST + MARGIN * 2)
        ? { pieces, strip }
        : []
    })
  const readings =
    runs.length > 0
      ? await canvas.read(
          canvas.sheet.gray,
          runs.map(({ strip }) => strip),
        )
      : []
  const labels = new Map<Label, Piece[]>()
  for (const [index, characters] of readings.entries()) {
    const { pieces, strip } = runs[index]!
    const text = spelt(characters)
    // Letters that read well as they stand may be the numbers of several angles, or a name beside a number.
    const isOneLabel = pieces.some(isUnsure) ? /\d.|.\d/.test(text) : /^(?=.*\d)(?=.*\p{Ll})\P{Lu}+$/u.test(text)
    if (!isOneLabel || confidenceOf(characters) < SURE) continue
    const own = characters.map(({ text, from, to, spaced, confidence }) => {
      const area = boundsOfStrip(
        partOf(strip, { left: from, top: capital * MARGIN, right: to, bottom: strip.height - capital * MARGIN }),
      )
      return { ...area, text: text.replace('-', '−'), spaced, confidence }
    })
    labels.set(
      labelOf(own, { size: capital / CAPITAL, angle: strip.angle, color: pieces[0]!.pen.color, bold: false }),
      pieces,
    )
  }
  return labels
}

/** Two letters side by side on one baseline show that the text is level. */
function hasLevelPair(pieces: Piece[], capital: number): boolean {
  const letters = pieces.filter((piece) => heightOf(piece) > capital * LOWEST).sort((a, b) => a.left - b.left)
  return letters.slice(1).some(({ bottom }, index) => Math.abs(bottom - letters[index]!.bottom) <= capital * LEVEL)
}

/** Text runs rightwards, or upwards where it is upright. */
function stripAround(pieces: Piece[], capital: number): Strip {
  const points = pieces.flatMap(({ points }) => points)
  const heading = mainHeading(points)
  const angle = heading > 90 - LEAST_SLOPE ? heading - 180 : heading
  const origin: Point = middleOf(pieces[0]!)
  const area = grow(boundsOfPoints(points.map(ruler(origin, stepFrom(origin, angle, 1)))), capital * MARGIN)
  const [x, y] = stepFrom(stepFrom(origin, angle, area.left), angle + 90, area.top)
  return { x, y, angle, length: widthOf(area), height: heightOf(area) }
}
