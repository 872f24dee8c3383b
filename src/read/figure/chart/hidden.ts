// Where a line does not show as itself: another lies on it, or its colour drifts.
import { count, least } from '../../../marks/collections.ts'
import { distance } from '../../../marks/plane.ts'
import type { Point } from '../../../marks/types.ts'
import type { Board } from './board.ts'
import type { Trail } from './lines.ts'
import { hueBetween } from './pens.ts'

/** Ems: a line that is shorter than this is a key, or a scrap. */
const SHORTEST = 3
/** Ems between the end of one part of a line and the start of the next, and degrees between their hues. */
const [NEAR, SAME_HUE] = [1.2, 20]
/** Pixels beyond their half widths, within which one line hides another. */
const BLUR = 0.8
/** Pixels, likewise: a line is lost this near to one that it runs under. */
const APPROACH = 3.5
/** More lines than this are not compared. */
const MOST_LINES = 60

const startOf = ({ points }: Trail): number => points[0]![0]
const endOf = ({ points }: Trail): number => points.at(-1)![0]

export function completed(trails: Trail[], board: Board): Trail[] {
  const isLong = (trail: Trail) => endOf(trail) - startOf(trail) >= board.em * SHORTEST
  const long = trails.filter(isLong).sort((a, b) => startOf(a) - startOf(b))
  if (long.length > MOST_LINES) return trails
  const lines: Trail[] = []
  for (const trail of long) {
    const before = least(lines, (line) => gapBetween(line, trail, long, board))
    if (before) lines[lines.indexOf(before)] = joined(before, trail, long)
    else lines.push(trail)
  }
  const whole = lines.map((line) => carriedOn(line, lines, board.em))
  const isScrap = (trail: Trail) =>
    whole.some((line) => count(trail.points, (point) => liesOn(point, trail, line)) > trail.points.length * 0.8)
  return [...whole, ...trails.filter((trail) => !isLong(trail) && !isScrap(trail))]
}

function heightAt({ points }: Trail, x: number): number | undefined {
  let [low, high] = [0, points.length - 1]
  if (x < points[low]![0] || x > points[high]![0]) return undefined
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (points[middle]![0] <= x) low = middle
    else high = middle
  }
  const [[fromX, fromY], [toX, toY]] = [points[low]!, points[high]!]
  return fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX || 1)
}

function liesOn([x, y]: Point, own: Trail, other: Trail, slack = BLUR): boolean {
  const height = heightAt(other, x)
  if (height === undefined) return false
  const slope = ((heightAt(other, x + 2) ?? height) - (heightAt(other, x - 2) ?? height)) / 4
  return Math.abs(y - height) / Math.hypot(1, slope) <= (own.width + other.width) / 2 + slack
}

/** The line that hides all that lies between two parts of another. */
const coverOf = (before: Trail, after: Trail, all: Trail[]): Trail | undefined =>
  all.find(
    (other) =>
      other.color !== before.color &&
      other !== after &&
      liesOn(before.points.at(-1)!, before, other, APPROACH) &&
      liesOn(after.points[0]!, after, other, APPROACH),
  )

/** Infinite, unless one is the next part of the other. */
function gapBetween(before: Trail, after: Trail, all: Trail[], { em, grounds, width }: Board): number {
  const [end, start] = [before.points.at(-1)!, after.points[0]!]
  if (start[0] < end[0] - em / 2) return Infinity
  const gap = distance(end, start)
  if (before.color === after.color) return gap <= em * NEAR || coverOf(before, after, all) ? gap : Infinity
  const ground = grounds[Math.floor(end[1]) * width + Math.floor(end[0])]!
  return gap <= em * NEAR && hueBetween(before.color, after.color, ground) <= SAME_HUE ? gap : Infinity
}

function joined(before: Trail, after: Trail, all: Trail[]): Trail {
  const hidden =
    coverOf(before, after, all)?.points.filter(
      ([x]) => x > endOf(before) + APPROACH && x < startOf(after) - APPROACH,
    ) ?? []
  return {
    ...(before.points.length > after.points.length ? before : after),
    points: [...before.points, ...hidden, ...after.points.filter(([x]) => x > endOf(before))],
    places: [...before.places, ...after.places],
    markers: [...before.markers, ...after.markers],
  }
}

/** A line that runs under another and does not come out again goes on as that one does. */
function carriedOn(line: Trail, all: Trail[], em: number): Trail {
  const beyond = (end: Point, isBeyond: (x: number) => boolean) => {
    const cover = all.find(
      (other) => other.color !== line.color && other.points.length > line.points.length && liesOn(end, line, other),
    )
    const points = cover?.points.filter(([x]) => isBeyond(x)) ?? []
    // It may as well end there, unless it came alongside first.
    const alongside = cover
      ? count(line.points, (point) => liesOn(point, line, cover) && Math.abs(point[0] - end[0]) < em)
      : 0
    const isHidden = alongside >= em / 3 || Math.abs((points[0]?.[0] ?? 0) - (points.at(-1)?.[0] ?? 0)) < em * 2
    return isHidden ? points : []
  }
  const before = beyond(line.points[0]!, (x) => x < startOf(line))
  return { ...line, points: [...before, ...line.points, ...beyond(line.points.at(-1)!, (x) => x > endOf(line))] }
}
