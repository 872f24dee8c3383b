// Markers, hatching and bars read as text, if the engine is shown them.

import type { Label } from '../../../figures/types.ts'
import { UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { areaOf, heightOf, sharedArea, widthOf } from '../../../marks/geometry.ts'
import { chromaOf } from '../../../marks/trace/colors/paint.ts'
import { sureness } from './parts.ts'
import { isOnLine, type Print, scaledRect } from './print.ts'

/** Ems: print is of about the usual size within the first two. Beyond the others it is seldom print at all. */
const [SMALL, LARGE, TINY, HUGE] = [0.8, 1.18, 0.55, 2.6]
/** Real print is read more surely than this. */
const SURE = 0.93
/** Levels from grey. */
const COLORED = 30

/** Rings, crosses, and the strokes between them. */
const LIKE_MARKERS = /^[\s.,'’°•·~_=*+×∞\-–—oO08xX1Il]+$/

/** `others` are the figure's other labels. */
export function withoutDrawings(labels: Label[], em: number, print: Print, others: Label[] = []): Label[] {
  const ideographsIn = ({ letters }: Label) =>
    new Set(letters.map(({ text }) => text).filter((text) => UNSPACED_SCRIPT.test(text))).size
  const hasIdeographs = [...labels, ...others].some((label) => ideographsIn(label) > 1)
  const isDrawing = (label: Label) => {
    const { text, letters, angle, color } = label
    const [size, isSure] = [label.size / em, sureness(label) >= SURE]
    if ((size > HUGE && !isSure) || (letters.length === 1 && isSolid(label, print))) return true
    if (letters.length === 1 && (size < TINY || (angle !== 0 && LIKE_MARKERS.test(text)))) return true
    // Crosses and stars read as ideographs. A figure that has no words of those has no lone ones either.
    if (!hasIdeographs && ideographsIn(label) > 0 && !/[\da-z]/i.test(text)) return true
    if (!LIKE_MARKERS.test(text)) return false
    const isStrung = !text.includes('8') && letters.every((letter) => isOnLine(letter, em, print, widthOf))
    const isOdd = size < SMALL || size > LARGE
    return chromaOf(color) > COLORED
      ? !isSure || isStrung || (isOdd && letters.length === 1)
      : !isSure && isOdd && !/^\d+$/.test(text)
  }
  return labels.filter((label) => !isDrawing(label))
}

/** A disc or a square is at least this wide for its height, and covers this share of its bounds. */
const [ROUND, SOLID] = [0.85, 0.74]

function isSolid(label: Label, { blotsIn, layers }: Print): boolean {
  const box = scaledRect(label, 1 / layers.scale)
  return blotsIn(box).some((blot) => {
    const shape = widthOf(blot) / heightOf(blot)
    const isOwn = sharedArea(blot, box) > Math.max(areaOf(box), areaOf(blot)) / 2
    return isOwn && shape > ROUND && shape < 1 / ROUND && blot.places.length > areaOf(blot) * SOLID
  })
}
