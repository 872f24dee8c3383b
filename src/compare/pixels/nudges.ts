// Finds things that moved so little that their old and new places make one spot.

import { median, sum } from '../../marks/collections.ts'
import { areaOf, bounds, heightOf, intersection, widthOf } from '../../marks/geometry.ts'
import type { Bitmap, Point, Rect } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { covers, forEachPixel, type Spot, shifted } from './masks.ts'
import { colorGap } from './palette.ts'
import type { Pair } from './place.ts'
import { quantile, spreadOut } from './planes.ts'
import { liesIn } from './spots.ts'
import type { Site } from './things.ts'

/** A changed pixel. */
interface Probe {
  x: number
  y: number
  /** In levels: a colour this near to its own is the same. */
  slack: number
  /** How much it looks like a thing, and not like the ground, in each picture. */
  weights: Both<number>
}

/** How many pixels try each of about so many shifts across and down, and how many judge the best few. */
const SCOUTS = 60
const SHIFTS = 48
const JUDGES = 500
const FINALISTS = 6
/** A pixel is found again if it differs from its like by less than this share of its change, and so many levels. */
const SLACK_SHARE = 0.3
const SLACK = 4
/** The ground is found again at many shifts, so it counts for less. */
const GROUND_WEIGHT = 0.4
/** The share of a spot that its things must explain together, and each of them. */
const EXPLAINED = 0.62
const EACH_EXPLAINED = 0.17
const MOST_THINGS = 2
/** In a drawn picture things keep their very pixels, while one letter is much like another. */
const DRAWN_EXPLAINED = 0.9
/** In pixels: a smaller spot is explained by chance. */
const SMALLEST = 16
/** A thing that moved by less than this share of its size is an edge that wavered. */
const LEAST_SHIFT = 0.04
/** The share of its pixels, at each side, that a box leaves out as strays. */
const STRAYS = 0.015

/** The old and the new place of each thing. None if the spot is not explained that way. */
export function nudgesAt({ spot, things }: Site, { bitmaps: [before, after] }: Pair, isDrawn: boolean): Both<Rect>[] {
  if (Math.max(widthOf(spot), heightOf(spot)) < SMALLEST) return []
  const { width } = before
  const all: Point[] = []
  const stride = Math.ceil(spot.area / JUDGES)
  let seen = 0
  forEachPixel(spot, width, (_, x, y) => {
    if (seen++ % stride === 0) all.push([x, y])
  })
  let probes = all.map(([x, y]): Probe => {
    const slack = colorGap(before.pixels, y * width + x, after.pixels, y * width + x) * SLACK_SHARE + SLACK
    const weights = things.map(({ foreign }) => (foreign && covers(foreign, x, y) ? 1 : GROUND_WEIGHT)) as Both<number>
    return { x, y, slack, weights }
  })
  /** Whether what a side shows at a probe lies `dx`, `dy` further on in the second picture than in the first. */
  const fits = ({ x, y, slack }: Probe, side: number, dx: number, dy: number) => {
    const u = side ? x - dx : x + dx
    const v = side ? y - dy : y + dy
    if (u < spot.left || u >= spot.right || v < spot.top || v >= spot.bottom) return false
    const [own, there] = [y * width + x, v * width + u]
    return colorGap(before.pixels, side ? there : own, after.pixels, side ? own : there) < slack
  }
  const scoreOf = (judges: Probe[], dx: number, dy: number) => {
    let score = 0
    for (const probe of judges) {
      score += (fits(probe, 0, dx, dy) ? probe.weights[0] : 0) + (fits(probe, 1, dx, dy) ? probe.weights[1] : 0)
    }
    return score
  }
  const whole = sum(probes, ({ weights }) => Math.max(...weights))
  const usualSlack = median(probes.map(({ slack }) => slack))
  const nudges: Both<Rect>[] = []
  let explained = 0
  while (nudges.length < MOST_THINGS && explained < whole * (1 - EACH_EXPLAINED)) {
    const [dx, dy] = bestShift(spot, probes, scoreOf)
    const weightOf = (probe: Probe) =>
      Math.max(...probe.weights.map((weight, side) => (fits(probe, side, dx, dy) ? weight : 0)))
    const gain = sum(probes, weightOf)
    if (gain < whole * EACH_EXPLAINED) break
    // A thing's pixel has changed at its old place or at its new one, and mostly at both.
    const olds = [0, 1].flatMap((side) =>
      probes
        .filter((probe) => fits(probe, side, dx, dy) && probe.weights[side]! >= probe.weights[1 - side]!)
        .map(({ x, y }): Point => (side ? [x - dx, y - dy] : [x, y])),
    )
    const old = intersection(coreOf(olds), intersection(spot, shifted(spot, -dx, -dy)))
    if (areaOf(old) === 0 || Math.hypot(dx / widthOf(old), dy / heightOf(old)) < LEAST_SHIFT) break
    if (nudges.some(([other]) => liesIn(old, other)) || !isCarried(old, dx, dy, [before, after], usualSlack)) break
    nudges.push([old, shifted(old, dx, dy)])
    explained += gain
    probes = probes.filter((probe) => weightOf(probe) === 0)
  }
  if (explained < whole * (isDrawn ? DRAWN_EXPLAINED : EXPLAINED)) return []
  const [dx, dy] = [nudges[0]![1].left - nudges[0]![0].left, nudges[0]![1].top - nudges[0]![0].top]
  // A thing on its own reaches the spot's edges, also where it has the colour of the ground.
  const old = bounds([intersection(spot, shifted(spot, -dx, -dy))])
  return nudges.length === 1 && explained > whole * (1 - EACH_EXPLAINED) ? [[old, shifted(old, dx, dy)]] : nudges
}

/** The share of a box's middle, changed or not, that must have gone along with it. So many places a side are tried. */
const CARRIED_SHARE = 0.7
const PLACES = 16

function isCarried(old: Rect, dx: number, dy: number, [before, after]: Both<Bitmap>, slack: number): boolean {
  const gaps: number[] = []
  for (let place = 0; place < PLACES * PLACES; place++) {
    const [across, down] = [((place % PLACES) + 0.5) / PLACES, (Math.floor(place / PLACES) + 0.5) / PLACES]
    if (Math.hypot(across - 0.5, down - 0.5) > 0.4) continue
    const at = Math.floor(old.top + down * heightOf(old)) * before.width + Math.floor(old.left + across * widthOf(old))
    gaps.push(colorGap(before.pixels, at, after.pixels, at + dy * before.width + dx))
  }
  return quantile(gaps, CARRIED_SHARE) < slack
}

function coreOf(points: Point[]): Rect {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]!)) as Both<number[]>
  return {
    left: quantile(xs, STRAYS),
    top: quantile(ys, STRAYS),
    right: quantile(xs, 1 - STRAYS) + 1,
    bottom: quantile(ys, 1 - STRAYS) + 1,
  }
}

/** A coarse search with a few probes, and then a climb from the best of it with all. */
function bestShift(spot: Spot, probes: Probe[], scoreOf: (judges: Probe[], dx: number, dy: number) => number): Point {
  const scouts = spreadOut(probes, SCOUTS)
  const [across, down] = [widthOf(spot), heightOf(spot)].map((size) => Math.ceil(size / SHIFTS)) as Both<number>
  const [wide, high] = [Math.floor((widthOf(spot) * 0.6) / across), Math.floor((heightOf(spot) * 0.6) / down)]
  const tried: { dx: number; dy: number; score: number }[] = []
  for (let dy = -high * down; dy <= high * down; dy += down) {
    for (let dx = -wide * across; dx <= wide * across; dx += across)
      tried.push({ dx, dy, score: scoreOf(scouts, dx, dy) })
  }
  let best = { dx: 0, dy: 0, score: -1 }
  for (const start of tried.sort((a, b) => b.score - a.score).slice(0, FINALISTS)) {
    let top = { ...start, score: scoreOf(probes, start.dx, start.dy) }
    for (let step = Math.max(across, down); step > 1; ) {
      step = Math.ceil(step / 2)
      const from = top
      for (let way = 0; way < 9; way++) {
        const [dx, dy] = [from.dx + ((way % 3) - 1) * step, from.dy + (Math.floor(way / 3) - 1) * step]
        const score = scoreOf(probes, dx, dy)
        if (score > top.score) top = { dx, dy, score }
      }
    }
    if (top.score > best.score) best = top
  }
  return [best.dx, best.dy]
}
