// The line search often cuts a short number just after its sign.
import { labelOf } from '../../../figures/labels.ts'
import type { Label } from '../../../figures/types.ts'
import { heightOf, holds, indexRects, middleY, widthOf } from '../../../marks/geometry.ts'
import { type Print, scaledRect } from './print.ts'

/** Ems: how far before a number its sign may start; and the sign's least length and greatest thickness. */
const [REACH, SHORTEST, THICKEST] = [0.95, 0.18, 0.2]

/**
 * Gives a number the dash before it, in a figure that has negative numbers. In any other, that is a tick or a
 * leader.
 */
export function withMinuses(labels: Label[], { blotsIn, layers: { scale } }: Print): Label[] {
  if (!labels.some(({ text }) => /^[-−]\d/.test(text))) return labels
  const labelsIn = indexRects(labels)
  return labels.map((label) => {
    const { left, size, text, angle, letters } = label
    if (angle !== 0 || !/^\d[\d.,]*%?$/.test(text) || Number.parseFloat(text) === 0) return label
    const middle = middleY(letters[0]!)
    const before = { left: left - size * REACH, right: left + 1, top: middle - size * 0.2, bottom: middle + size * 0.3 }
    const sign = blotsIn(scaledRect(before, 1 / scale))
      .map((blot) => scaledRect(blot, scale))
      .find(
        (blot) =>
          holds(before, blot, 0.5) &&
          widthOf(blot) >= Math.max(size * SHORTEST, heightOf(blot) * 1.5) &&
          heightOf(blot) <= size * THICKEST + 0.5,
      )
    if (!sign || labelsIn(sign).some((other) => other !== label)) return label
    const { confidence } = letters[0]!
    return labelOf([{ ...sign, text: '-', spaced: false, confidence }, ...letters], label)
  })
}
