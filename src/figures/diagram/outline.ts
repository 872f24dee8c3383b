// Closed outlines: their hulls, and the names of their shapes.
import { least, sum } from '../../marks/collections.ts'
import { boundsOfPoints, heightOf, widthOf } from '../../marks/geometry.ts'
import { areaWithin, distanceToPath, encloses, hullOf } from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'

/** An outline is of a named shape if it strays from that by no more than this share of its shorter side, on average. */
const MOST_MISFIT = 0.035
/** Shares of the shorter side: the least radius of a rounded corner, and that of a stadium's ends. */
const [LEAST_ROUNDING, FULL_ROUNDING] = [0.07, 0.42]
/** An ellipse is a circle if its shorter axis is at least this share of its longer. */
const ROUND = 0.9
/** Straight pieces to a quarter of an ellipse. */
const ARC_STEPS = 5

export const closed = (points: Point[]): Point[] => [...points, points[0]!]

export const outlineOfRect = ({ left, top, right, bottom }: Rect): Point[] =>
  closed([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ])

/** Negative inside the outline. */
export const offsetFrom = (outline: Point[], point: Point): number =>
  distanceToPath(point, outline) * (encloses(outline, point) ? -1 : 1)

/** A rectangle whose corners are quarters of an ellipse with these radii. */
export function rounded(wide: number, high: number, across: number, down: number): Point[] {
  return [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, step): Point => {
      const angle = ((quarter + step / ARC_STEPS) * Math.PI) / 2
      const [x, y] = [quarter % 3 === 0 ? wide - across : across, quarter < 2 ? high - down : down]
      return [x + across * Math.cos(angle), y + down * Math.sin(angle)]
    }),
  )
}

const polygon = (...places: number[]): Point[] =>
  places.flatMap((x, index): Point[] => (index % 2 === 0 ? [[x, places[index + 1]!]] : []))

/** The named shapes of these bounds that leave about the area `spare` of them empty. */
function modelsOf(wide: number, high: number, spare: number): [name: string, outline: Point[]][] {
  const [shorter, corners] = [Math.min(wide, high), 4 - Math.PI]
  const radius = Math.min(shorter / 2, Math.sqrt(spare / corners))
  const rounding = radius / shorter
  const box = rounding < LEAST_ROUNDING ? 'rectangle' : rounding < FULL_ROUNDING ? 'rounded' : 'stadium'
  const models: [string, Point[]][] = [
    [shorter > Math.max(wide, high) * ROUND ? 'circle' : 'ellipse', rounded(wide, high, wide / 2, high / 2)],
    ['diamond', polygon(wide / 2, 0, wide, high / 2, wide / 2, high, 0, high / 2)],
  ]
  if (box !== 'stadium' || shorter < Math.max(wide, high) * ROUND)
    models.push([box, rounded(wide, high, radius, radius)])
  const [inset, cap] = [spare / high, (2 * spare) / (corners * wide)]
  if (inset < high * 0.1) return models
  if (cap < high * 0.36) models.push(['cylinder', rounded(wide, high, wide / 2, cap)])
  if (inset > wide * 0.4) return models
  const far = wide - inset
  models.push(
    ['hexagon', polygon(inset, 0, far, 0, wide, high / 2, far, high, inset, high, 0, high / 2)],
    ['parallelogram', polygon(inset, 0, wide, 0, far, high, 0, high)],
    ['parallelogram', polygon(0, 0, far, 0, wide, high, inset, high)],
    ['trapezoid', polygon(inset, 0, far, 0, wide, high, 0, high)],
    ['trapezoid', polygon(0, 0, wide, 0, far, high, inset, high)],
  )
  // A terminator's ends are halves of an ellipse.
  if (spare > corners * (high / 2) ** 2 && spare < corners * wide * high * 0.18)
    models.push(['stadium', rounded(wide, high, (2 * spare) / (corners * high), high / 2)])
  return models
}

/** The name of an outline's shape, and how far it strays from that, as a share of its shorter side. */
export function formOf(outline: Point[]): { name: string; misfit: number } {
  const rect = boundsOfPoints(outline)
  const [wide, high] = [widthOf(rect), heightOf(rect)]
  const own = closed(hullOf(outline)).map(([x, y]): Point => [x - rect.left, y - rect.top])
  const strayOf = (points: Point[], path: Point[]) =>
    sum(points, (point) => distanceToPath(point, path)) / points.length
  const fits = modelsOf(wide, high, Math.max(0, wide * high - areaWithin(own))).map(([name, model]) => ({
    name,
    misfit: (strayOf(model, own) + strayOf(own, closed(model))) / 2 / Math.min(wide, high),
  }))
  const best = least(fits, ({ misfit }) => misfit) ?? { name: 'other', misfit: 1 }
  return best.misfit > MOST_MISFIT ? { ...best, name: 'other' } : best
}
