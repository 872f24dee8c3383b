// The frames of groups, which connectors cross: rectangles, square or rounded, solid or dashed.
import { closed, rounded } from '../../../figures/diagram/outline.ts'
import { sampled } from '../../../figures/diagram/wires.ts'
import { count, least } from '../../../marks/collections.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { distance } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { INSIDE, type Ink, OUTSIDE } from './ink.ts'
import { normalOf } from './outlines.ts'

/** Ems: the least side of a frame, the widest gap between its dashes, and the largest radius of its corners. */
const [SHORTEST_SIDE, DASH_GAP, ROUNDEST] = [1.8, 0.6, 1.5]
/** The share of each side that is inked: of a solid frame, and of a dashed one. */
const [SOLID, DASHED] = [0.85, 0.35]
/** A picture with more level lines than this is ruled, and has no frames worth the search. */
const MOST_LINES = 300
/** Ems: how far a connector may run along a frame as it crosses, and the most from one dash to the next. */
const [LONGEST_CROSSING, WIDEST_PITCH] = [1.5, 1.6]
/** Pixels. */
const STEP = 0.5
/** Shapes hide at most this share of a frame's side. */
const MOST_HIDDEN = 0.25

/** The level lines, each as thick as the rows that it fills. Gaps of up to `gap` pixels do not end one. */
function levelLinesOf({ places, zones, mask: { width, pixels }, em }: Ink, gap: number): Rect[] {
  const lines: Rect[] = []
  const clear = Math.ceil(em / 4) * width
  const add = (from: number, to: number, thin: number) => {
    if (to - from < em * SHORTEST_SIDE || thin < (to - from) * DASHED) return
    const top = Math.floor(from / width)
    const line = { left: from - top * width, top, right: to + 1 - top * width, bottom: top + 1 }
    const above = lines.findLast((other) => other.bottom === top && other.left < line.right && line.left < other.right)
    if (above)
      Object.assign(above, {
        left: Math.min(above.left, line.left),
        right: Math.max(above.right, line.right),
        bottom: top + 1,
      })
    else lines.push(line)
  }
  let [from, to, thin] = [0, -Infinity, 0]
  for (const at of places) {
    if (zones[at] !== OUTSIDE) continue
    if (at - to > gap || Math.floor(at / width) !== Math.floor(to / width)) {
      add(from, to, thin)
      if (lines.length > MOST_LINES) return []
      from = at
      thin = 0
    }
    to = at
    if (pixels[at - clear] !== 1 && pixels[at + clear] !== 1) thin++
  }
  add(from, to, thin)
  return lines
}

const isInked = ({ mask: { width, pixels }, zones }: Ink, [x, y]: Point): boolean =>
  pixels[(y | 0) * width + (x | 0)] === 1 || zones[(y | 0) * width + (x | 0)] !== OUTSIDE

/** The frame of which these are the top and the bottom. */
function frameBetween(ink: Ink, upper: Rect, lower: Rect, inked: number): Point[] | undefined {
  const { em } = ink
  const [top, bottom] = [upper, lower].map((line) => line.top + (heightOf(line) >> 1) + 0.5) as [number, number]
  const rows = sampled(
    [
      [0, top + em / 2],
      [0, bottom - em / 2],
    ],
    Math.max(1.3, (bottom - top) / 60),
  ).map(([, y]) => y)
  const shareAt = (x: number) => count(rows, (y) => isInked(ink, [x, y])) / rows.length
  const sideNear = (start: number, way: number) => {
    const columns = Array.from(
      { length: Math.ceil(em * (ROUNDEST + 0.3)) },
      (_, out) => start + way * (out - Math.ceil(em * 0.3)) + 0.5,
    )
    const shares = columns.map(shareAt)
    const enough = Math.max(inked * 0.9, Math.max(...shares) * 0.8)
    const first = shares.findIndex((share) => share >= enough)
    const own = columns.slice(first, first + Math.ceil(em / 4)).filter((_, index) => shares[first + index]! >= enough)
    return first < 0 ? undefined : own[(own.length - 1) >> 1]
  }
  const [left, right] = [
    sideNear(Math.min(upper.left, lower.left), -1),
    sideNear(Math.max(upper.right, lower.right) - 1, 1),
  ]
  if (left === undefined || right === undefined) return undefined
  const largest = Math.min(em * ROUNDEST, (bottom - top) / 2)
  const outlines = Array.from({ length: Math.ceil(largest) }, (_, radius) =>
    closed(rounded(right - left, bottom - top, radius, radius).map(([x, y]): Point => [x + left, y + top])),
  )
  const outline = least(outlines, (own) => -count(own, (point) => isInked(ink, point)))!
  const isDrawn = (from: Point, to: Point) => {
    const points = sampled([from, to], 1)
    const marks = points.map((point) => isInked(ink, point))
    const hidden = count(points, ([x, y]) => ink.zones[(y | 0) * ink.mask.width + (x | 0)] !== OUTSIDE)
    const dashes = count(marks, (mark, index) => mark && !marks[index - 1])
    const isEven = inked === SOLID || (dashes * em * WIDEST_PITCH > points.length && hidden < em)
    const buried = count(points, ([x, y]) => ink.zones[(y | 0) * ink.mask.width + (x | 0)] === INSIDE)
    return (
      isEven &&
      buried < em * 2 &&
      count(marks, Boolean) >= points.length * inked &&
      hidden <= points.length * MOST_HIDDEN
    )
  }
  const isWhole = outline.every(
    (point, index) => index === 0 || distance(outline[index - 1]!, point) < em || isDrawn(outline[index - 1]!, point),
  )
  return isWhole ? outline : undefined
}

/** Rubs out an outline, except where something crosses or touches it. */
function rubOut({ mask: { width, pixels }, zones, em }: Ink, outline: Point[], thickness: number): void {
  const reach = thickness / 2 + 1.2
  const stations = outline.slice(1).flatMap((end, index) => {
    const [across, down] = normalOf(outline[index]!, end)
    if (Number.isNaN(across)) return []
    return sampled([outline[index]!, end], STEP).map(
      ([x, y]) =>
        (out: number) =>
          ((y + down * out) | 0) * width + ((x + across * out) | 0),
    )
  })
  const gone = new Set(stations)
  // A line that crosses aslant comes to one side well before it leaves the other.
  const latest = [-Infinity, -Infinity]
  for (const [index, placeAt] of stations.entries()) {
    for (const side of [0, 1]) {
      if (pixels[placeAt((reach + 0.6) * (side * 2 - 1))] !== 1) continue
      const other = latest[1 - side]!
      const from = other > latest[side]! && (index - other) * STEP < em * LONGEST_CROSSING ? other : index
      for (const kept of stations.slice(from, index + 1)) gone.delete(kept)
      latest[side] = index
    }
  }
  for (const placeAt of gone)
    for (let out = -reach; out <= reach; out += STEP) if (zones[placeAt(out)] === OUTSIDE) pixels[placeAt(out)] = 0
}

/** Finds the frames, and takes them out of the ink. */
export function takeFrames(ink: Ink): Point[][] {
  const { em } = ink
  const frames: Point[][] = []
  for (const [gap, inked] of [
    [2, SOLID],
    [em * DASH_GAP, SOLID],
    [em * DASH_GAP, DASHED],
  ] as const) {
    const lines = new Set(levelLinesOf(ink, gap))
    for (const upper of lines) {
      for (const lower of lines) {
        const isFlush =
          Math.max(Math.abs(upper.left - lower.left), Math.abs(upper.right - lower.right)) <
          em * (inked === SOLID ? 0.6 : 1)
        const frame = isFlush && lower.top > upper.bottom + em * SHORTEST_SIDE && frameBetween(ink, upper, lower, inked)
        if (!frame) continue
        frames.push(frame)
        rubOut(ink, frame, Math.min(heightOf(upper), heightOf(lower)))
        lines.delete(lower)
        break
      }
    }
    ink.places = ink.places.filter((at) => ink.mask.pixels[at] === 1)
  }
  return frames
}
