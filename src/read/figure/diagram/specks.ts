// The small blobs outside the shapes: dashes, or letters.
import { connectedGroups, partition } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects, overlapX, overlapY, widthOf } from '../../../marks/geometry.ts'
import type { Blob, Islands } from '../../../marks/pixels/blobs.ts'
import { between, distance, distanceToLine } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'

/** A blob that is one straight stroke, or a dot. */
export interface Dash extends Rect {
  blob: Blob
  ends: [Point, Point]
  length: number
  width: number
}

/** Ems: the highest letter, the longest dash, and the widest gap between dashes and between letters. */
const [HIGHEST_LETTER, LONGEST_DASH, DASH_GAP, LETTER_GAP] = [1.35, 1.5, 0.75, 0.4]
/** A dash fills this share of the rectangle that has its moments, and is at most so many ems wide. */
const [STRAIGHT, WIDEST_DASH] = [0.72, 0.36]
/** Letters that touch fill at least this share of their bounds, which a bent connector does not. */
const DENSE = 0.2

export function placesOf(blob: Blob, { blobs, owners }: Islands, width: number): number[] {
  const places: number[] = []
  for (let y = blob.top; y < blob.bottom; y++) {
    for (let at = y * width + blob.left; at < y * width + blob.right; at++)
      if (blobs[owners[at]! - 1] === blob) places.push(at)
  }
  return places
}

function dashOf(blob: Blob, places: number[], stride: number, em: number): Dash | undefined {
  let [x, y, xx, xy, yy] = [0, 0, 0, 0, 0]
  for (const at of places) {
    const [across, down] = [(at % stride) - blob.left, Math.floor(at / stride) - blob.top]
    x += across / places.length
    y += down / places.length
    xx += across ** 2 / places.length
    xy += (across * down) / places.length
    yy += down ** 2 / places.length
  }
  ;[xx, xy, yy] = [xx - x * x, xy - x * y, yy - y * y]
  const [mean, off] = [(xx + yy) / 2, Math.hypot((xx - yy) / 2, xy)]
  const [length, width] = [Math.sqrt(12 * (mean + off) + 1), Math.sqrt(12 * (mean - off) + 1)]
  const isThin = width <= 1.9
  if (width > em * WIDEST_DASH || length > em * LONGEST_DASH || (!isThin && places.length < length * width * STRAIGHT))
    return undefined
  const angle = Math.atan2(2 * xy, xx - yy) / 2
  const endAt = (way: number): Point => [
    blob.left + x + 0.5 + (way * Math.cos(angle) * Math.max(0.2, length - width)) / 2,
    blob.top + y + 0.5 + (way * Math.sin(angle) * Math.max(0.2, length - width)) / 2,
  ]
  const { left, top, right, bottom } = blob
  return { left, top, right, bottom, blob, ends: [endAt(-1), endAt(1)], length, width: places.length / length }
}

/** Whether two dashes follow one another along a line. */
function follows(a: Dash, b: Dash, em: number): boolean {
  const [from, to] = [between(...a.ends), between(...b.ends)]
  const isAlong = (dash: Dash, other: Point) =>
    dash.length < dash.width * 2 + 1 || distanceToLine(other, ...dash.ends) < distance(from, to) * 0.4
  const gap = distance(from, to) - (a.length + b.length) / 2
  const isEven = Math.max(a.length, b.length) < Math.min(a.length, b.length) * 1.6 + 1.5
  return (
    isEven && gap < Math.min(em * DASH_GAP, Math.max(a.length, b.length) * 5 + 2) && isAlong(a, to) && isAlong(b, from)
  )
}

/** `isTied` says that a blob touches a shape or an arrowhead, and so is a connector. */
export function sortSpecks(islands: Islands, stride: number, em: number, isTied: (places: number[]) => boolean) {
  const straight: Dash[] = []
  const letters: Blob[] = []
  for (const blob of islands.blobs) {
    const [wide, high] = [widthOf(blob), heightOf(blob)]
    if (high > em * LONGEST_DASH || (wide > em * LONGEST_DASH && (high < em * 0.4 || blob.area < wide * high * DENSE)))
      continue
    const places = placesOf(blob, islands, stride)
    const dash = dashOf(blob, places, stride, em)
    if (dash) straight.push(dash)
    else if (high <= em * HIGHEST_LETTER && !isTied(places)) letters.push(blob)
  }
  const [straightIn, lettersIn] = [indexRects(straight), indexRects(letters)]
  const chains = connectedGroups(straight, (dash) =>
    straightIn(grow(dash, em * DASH_GAP)).filter((other) => follows(dash, other, em)),
  )
  const [lined, lone] = partition(chains, (chain) => chain.length > 2)
  // A straight blob beside a letter, or beside another such, is an l, an i or a stop.
  const rest = new Set(lone.flat())
  const isInLine = (dash: Dash, letter: Rect) =>
    -overlapX(dash, letter) < em * LETTER_GAP &&
    overlapY(dash, grow(letter, 0, em * (heightOf(dash) < em / 4 ? 0.35 : 0))) > heightOf(dash) * 0.55 &&
    (widthOf(dash) < em * 0.6 || heightOf(dash) > em / 2)
  const spelt: Blob[] = []
  for (let round = 0; round < 3; round++) {
    const speltIn = indexRects(spelt)
    for (const dash of rest) {
      const near = [
        ...lettersIn(grow(dash, em / 2)),
        ...speltIn(grow(dash, em / 2)).filter((blob) => heightOf(blob) > em / 3),
      ]
      if (near.some((letter) => heightOf(letter) > em / 3 && isInLine(dash, letter))) rest.delete(dash)
    }
    spelt.splice(0, spelt.length, ...lone.flat().flatMap((dash) => (rest.has(dash) ? [] : dash.blob)))
  }
  return { letters: [...letters, ...spelt], dashes: [...lined.flat(), ...rest] }
}
