// Finds lines in a photo with no model: shapes of one size and tone that stand close together on a straight line.
import { count, least, median, sum } from '../../../marks/collections.ts'
import {
  areaOf,
  bounds,
  boundsOfPoints,
  grow,
  heightOf,
  indexRects,
  sharedArea,
  widthOf,
} from '../../../marks/geometry.ts'
import { grayOf } from '../../../marks/pixels/gray.ts'
import { moved, partOf, turnedBounds } from '../../../marks/pixels/strip.ts'
import { distance, distanceToLine, headingOf, shareAlong } from '../../../marks/plane.ts'
import type { Bitmap, Point, Rect } from '../../../marks/types.ts'
import type { Spot } from '../types.ts'
import { type Shape, shapesIn } from './shapes.ts'

const FEWEST_LETTERS = 3
/** Neighbours differ by at most this ratio in size, and by so many levels in tone. */
const [SAME_SIZE, SAME_TONE] = [1.9, 36]
/** In sizes of a letter: how far the next one's middle may lie from its own, and how far from the line. */
const [STEP, STRAY] = [1.7, 0.3]
/** A line is started from each shape towards so many of its nearest neighbours. */
const STARTS = 2
/** In heights of a letter: how exactly feet agree, and the widest gap within a word. */
const [SAME_FOOT, LETTER_GAP] = [0.09, 0.4]
/** The line through the middles of the end letters is turned by up to so many degrees, to lie on their feet. */
const TURNS = [0, -1.5, 1.5, -3, 3, -6, 6]
/** In heights of a line's ink: the room above and below it, and at its ends. */
const [ABOVE, BESIDE] = [0.3, 0.3]
/** A line is at least this regular, and only so many of the best are read. */
const [LEAST_ODDS, MOST_LINES] = [0.35, 80]
/** Two lines are the same where they share this much of the smaller. */
const SAME = 0.5

type Candidate = Spot & { worth: number }

export function spot(photo: Bitmap): Spot[] {
  const candidates = [...shapesIn(grayOf(photo))].flatMap(({ shapes, pitch }) =>
    chainsAmong(shapes).map((chain) => moved(lineOf(chain), pitch, 0, 0)),
  )
  const kept: Candidate[] = []
  for (const line of candidates.filter(({ odds }) => odds >= LEAST_ODDS).sort((a, b) => b.worth - a.worth)) {
    if (kept.length < MOST_LINES && !kept.some((other) => clash(line, other))) kept.push(line)
  }
  return kept.map(({ worth, ...line }) => line)
}

/** Whether their ink overlaps, as seen along the first. */
function clash(one: Spot, other: Spot): boolean {
  const inkOf = (line: Spot) => {
    const margin = (line.height * ABOVE) / (1 + 2 * ABOVE)
    const ink = partOf(line, { left: margin, top: margin, right: line.length - margin, bottom: line.height - margin })
    return turnedBounds(ink, one.angle)
  }
  const [a, b] = [inkOf(one), inkOf(other)]
  return sharedArea(a, b) > Math.min(areaOf(a), areaOf(b)) * SAME
}

/** A shape may be in several. */
function chainsAmong(shapes: Shape[]): Shape[][] {
  const shapesNear = indexRects(shapes)
  const neighbours = new Map(
    shapes.map((shape) => {
      const away = (other: Shape) => distance(shape.middle, other.middle)
      const near = shapesNear(grow(shape, shape.size * STEP)).filter((other) => {
        const [small, large] = [Math.min(shape.size, other.size), Math.max(shape.size, other.size)]
        const isAlike = large <= small * SAME_SIZE && Math.abs(shape.tone - other.tone) <= SAME_TONE
        return other !== shape && isAlike && away(other) <= large * STEP
      })
      return [shape, near.sort((a, b) => away(a) - away(b))]
    }),
  )
  const extended = (chain: Shape[]): Shape[] => {
    for (;;) {
      const [start, end] = [chain[0]!, chain.at(-1)!]
      // The line through two letters is known only roughly.
      const slack = end.size * STRAY * (1 + 1 / chain.length)
      const next = neighbours
        .get(end)!
        .find(
          ({ middle }) =>
            shareAlong(middle, start.middle, end.middle) > 1 &&
            distanceToLine(middle, start.middle, end.middle) <= slack,
        )
      if (!next) return chain
      chain.push(next)
    }
  }
  const linked = new Map(shapes.map((shape) => [shape, new Set<Shape>()]))
  return shapes.flatMap((shape) =>
    neighbours
      .get(shape)!
      .slice(0, STARTS)
      .flatMap((next) => {
        if (linked.get(shape)!.has(next) || distance(shape.middle, next.middle) === 0) return []
        const chain = extended(extended([shape, next]).reverse())
        for (const [index, one] of chain.entries())
          linked
            .get(one)!
            .add(chain[index - 1] ?? one)
            .add(chain[index + 1] ?? one)
        return chain.length >= FEWEST_LETTERS ? [chain] : []
      }),
  )
}

function lineOf(chain: Shape[]): Candidate {
  const heading = headingOf(chain[0]!.middle, chain.at(-1)!.middle)
  const rough = heading - Math.round(heading / 180) * 180
  const ways = TURNS.map((turn) => {
    const boxes = boxesAlong(chain, rough + turn)
    return { angle: rough + turn, boxes, level: levelShare(boxes) }
  })
  const { angle, boxes, level } = least(ways, (way) => -way.level)!
  const high = median(boxes.map(heightOf))
  const close = count(boxes, (box, index) => index > 0 && box.left - boxes[index - 1]!.right <= high * LETTER_GAP)
  const upright = count(boxes, (box) => widthOf(box) <= heightOf(box) * WIDEST)
  const odds = level * Math.min(1, (close + 1) / (boxes.length * CLOSE_SHARE)) * (upright / boxes.length)
  const ink = bounds(boxes)
  const strip = partOf(
    { x: 0, y: 0, angle, length: 0, height: 0 },
    grow(ink, heightOf(ink) * BESIDE, heightOf(ink) * ABOVE),
  )
  return { ...strip, odds, worth: odds ** 2 * boxes.length }
}

/** A letter is at most so many times as wide as it is high, and this share of a line's letters are close to the last. */
const [WIDEST, CLOSE_SHARE] = [1.4, 0.8]

/** In their order, with the picture turned so that what ran at `angle` is level. */
function boxesAlong(chain: Shape[], angle: number): Rect[] {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  return chain
    .map(({ rim }) => grow(boundsOfPoints(rim.map(([x, y]): Point => [x * cos + y * sin, y * cos - x * sin])), 0.5))
    .sort((a, b) => a.left - b.left)
}

/** How well the letters stand on one line, from 0 to 1. Either edge may be their feet, and that one counts double. */
function levelShare(boxes: Rect[]): number {
  const slack = Math.max(1, median(boxes.map(heightOf)) * SAME_FOOT)
  const shares = (['top', 'bottom'] as const).map((edge) => {
    const usual = median(boxes.map((box) => box[edge]))
    return (sum(boxes, (box) => Math.exp(-(((box[edge] - usual) / slack) ** 2) / 2)) - 1) / (boxes.length - 1)
  })
  return (Math.max(...shares) * 2 + Math.min(...shares)) / 3
}
