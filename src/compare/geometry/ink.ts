// Where two readings disagree about ink that both pictures have, one of them is wrong and nothing has changed.
import { holdsPoint } from '../../marks/geometry.ts'
import { pixelsOf } from '../../marks/pixels/gray.ts'
import { darkestOf, narrowInkOf } from '../../marks/pixels/morphology.ts'
import { distance, distanceToSegment } from '../../marks/plane.ts'
import type { Gray, Point } from '../../marks/types.ts'
import { FAINTEST, REACH } from '../../read/figure/geometry/pens.ts'
import { onLightPaper } from '../../read/figure/geometry/tints.ts'
import { areaOfPart, mapArea } from './plan.ts'
import { isMark, isRound, isStretch, type Part, type Plan, type Scale } from './types.ts'

/** A page is looked at with its longer side within so many pixels. */
const [FEWEST_PIXELS, MOST_PIXELS] = [700, 1500]
/** So many pixels of a part may lack ink in the other picture, as noise. */
const STRAYS = 2

/** A figure's ink, and the ways between its pixels and the shared frame. */
export interface Print {
  plan: Plan
  ink: Gray
  toPixels(at: Point): Point
  fromPixels(at: Point): Point
}

export async function printOf(plan: Plan): Promise<Print> {
  const { width, height, render } = plan.side
  const pixels = Math.round(Math.min(MOST_PIXELS, Math.max(FEWEST_PIXELS, width, height)))
  const { bitmap } = onLightPaper(await render(pixels))
  const [across, down] = [bitmap.width / width, bitmap.height / height]
  return {
    plan,
    ink: narrowInkOf(darkestOf(bitmap), Math.ceil(pixels * REACH), FAINTEST),
    toPixels(at) {
      const [x, y] = plan.toPage(at)
      return [x * across, y * down]
    },
    fromPixels: ([x, y]) => plan.fromPage([x / across, y / down]),
  }
}

/** Whether the other picture has all the ink of a part of this one. */
export function isInkedInBoth(part: Part, own: Print, other: Print, scale: Scale): boolean {
  if (isMark(part) && part.node.relation === 'shaded') return false
  const isOfPart = (at: Point) =>
    isStretch(part)
      ? distanceToSegment(at, ...part.ends) < scale.exact
      : !isRound(part) || Math.abs(distance(at, part.middle) - part.radius) < scale.exact
  const { left, top, right, bottom } = pixelsOf(mapArea(areaOfPart(part, own.plan, scale), own.toPixels), own.ink)
  let [inked, strays] = [0, 0]
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const at = own.ink.pixels[y * own.ink.width + x] === 1 && own.fromPixels([x + 0.5, y + 0.5])
      if (!at || !isOfPart(at)) continue
      inked++
      if (!hasInkAt(other.ink, other.toPixels(at)) && ++strays > STRAYS) return false
    }
  }
  return inked > STRAYS * 4
}

/** Within a pixel. */
function hasInkAt({ width, height, pixels }: Gray, [x, y]: Point): boolean {
  if (!holdsPoint({ left: 1, top: 1, right: width - 2, bottom: height - 2 }, x, y)) return false
  const at = Math.floor(y) * width + Math.floor(x)
  return [at - width, at, at + width].some((row) => pixels[row - 1]! + pixels[row]! + pixels[row + 1]! > 0)
}
