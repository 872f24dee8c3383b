// The thin ink of a chart, sorted by the colour that it was drawn in.
import { commonest, groupBy, least } from '../../../marks/collections.ts'
import { CLEAN } from '../../../marks/trace/colors/noise.ts'
import {
  blueOf,
  contrast,
  coverOf,
  greenOf,
  medianColor,
  offMixture,
  redOf,
} from '../../../marks/trace/colors/paint.ts'
import { neighboursIn } from '../../../marks/trace/colors/pieces.ts'
import type { Color } from '../../../marks/types.ts'
import type { Board } from './board.ts'

export interface Pen {
  color: Color
  places: number[]
}

/** A pixel with this share of the strength of its strongest neighbour shows its pen's colour, or nearly. */
const PEAK = 0.88
/** Levels: how far such a pixel may be from a shade of its pen; and the least and most of that shade. */
const SAME_PEN = 20
const [PALEST, DEEPEST] = [0.72, 1.3]
/**
 * Two pens are one if this share of the rarer one's pixels touch the other's, and their hues are within so many
 * degrees.
 */
const [MINGLED, SAME_HUE] = [0.2, 24]
/** A pen has at least so many such pixels, and there are at most so many pens. */
const [FEWEST, MOST_PENS] = [5, 40]

export function findPens(places: number[], board: Board): Pen[] {
  const { ink, width, colors, grounds } = board
  const steps = neighboursIn(width)
  const isPeak = (at: number) => steps.every((step) => ink.pixels[at]! >= ink.pixels[at + step]! * PEAK)
  const pens = blended(clustered(places.filter(isPeak), board), steps, board)

  // The blur around a mark goes to the pen, among those that it touches, of which it is most nearly a shade.
  const marks = new Uint8Array(colors.length)
  for (const [index, pen] of pens.entries()) for (const at of pen.places) marks[at] = index + 1
  let waiting = places.filter((at) => marks[at] === 0)
  for (let round = 0; round < 3; round++) {
    const chosen = waiting.map((at) => {
      let [best, lowest] = [0, Infinity]
      for (const step of steps) {
        const mark = marks[at + step]!
        const off =
          mark === 0 || mark === best ? Infinity : offMixture(colors[at]!, grounds[at]!, pens[mark - 1]!.color)
        if (off < lowest) [best, lowest] = [mark, off]
      }
      return best
    })
    for (const [index, at] of waiting.entries()) marks[at] = chosen[index]!
    waiting = waiting.filter((at) => marks[at] === 0)
  }
  const sorted = groupBy(places, (at) => (board.noise > CLEAN ? prevailing(marks, at, width) : marks[at]!))
  return pens.map(({ color }, index) => ({ color, places: sorted.get(index + 1) ?? [] }))
}

/** Compression keeps colour more coarsely than shape, so a pixel goes with those around it. */
function prevailing(marks: Uint8Array, at: number, width: number): number {
  const near: number[] = []
  for (let y = -2; y <= 2; y++)
    for (let x = -2; x <= 2; x++) if (marks[at + y * width + x]) near.push(marks[at + y * width + x]!)
  return commonest(near, (mark) => mark) ?? 0
}

function clustered(peaks: number[], { colors, grounds, noise }: Board): Pen[] {
  const bins = [...groupBy(peaks, (at) => colors[at]! & 0xf0f0f0).values()].sort((a, b) => b.length - a.length)
  const pens: Pen[] = []
  for (const bin of bins) {
    const at = bin[bin.length >> 1]!
    const [color, ground] = [colors[at]!, grounds[at]!]
    const costOf = (pen: Pen) => {
      const cover = coverOf(color, ground, pen.color)
      const off = cover > 1 ? offMixture(pen.color, ground, color) : offMixture(color, ground, pen.color)
      if (contrast(color, pen.color) <= SAME_PEN) return off
      return cover >= PALEST && cover <= DEEPEST && off <= SAME_PEN + noise - CLEAN ? off : Infinity
    }
    const pen = least(pens, costOf)
    if (pen) for (const place of bin) pen.places.push(place)
    else if (pens.length < MOST_PENS * 3) pens.push({ color, places: bin })
  }
  return pens
}

/** A thin line is paler where it falls between pixels, and compression changes its colour as it goes. */
function blended(pens: Pen[], steps: number[], board: Board): Pen[] {
  const { colors, grounds, ink } = board
  const marks = new Uint8Array(colors.length)
  for (const [index, pen] of pens.entries()) for (const at of pen.places) marks[at] = index + 1
  const reach = [...steps, ...steps.map((step) => step * 2)]
  for (const pen of pens.toSorted((a, b) => a.places.length - b.places.length)) {
    const own = pens.indexOf(pen) + 1
    const touches = pens.map(() => 0)
    const counted = pens.map(() => -1)
    for (const at of pen.places) {
      for (const step of reach) {
        const mark = marks[at + step]!
        if (!mark || mark === own || counted[mark - 1] === at) continue
        counted[mark - 1] = at
        touches[mark - 1]!++
      }
    }
    const ground = grounds[pen.places[0]!]!
    const isRare = pen.places.length < FEWEST * 4
    const host = least(pens, (other) => {
      const share = touches[pens.indexOf(other)]! / pen.places.length
      const isLike = hueBetween(pen.color, other.color, ground) <= SAME_HUE * (isRare || board.noise > CLEAN ? 2 : 1)
      return share >= MINGLED && isLike ? -share : Infinity
    })
    if (!host) continue
    for (const at of pen.places.splice(0)) {
      marks[at] = pens.indexOf(host) + 1
      host.places.push(at)
    }
  }
  return pens
    .filter(({ places }) => places.length >= FEWEST)
    .sort((a, b) => b.places.length - a.places.length)
    .slice(0, MOST_PENS)
    .map(({ places }) => {
      const fullest = places.toSorted((a, b) => ink.pixels[b]! - ink.pixels[a]!).slice(0, Math.ceil(places.length / 2))
      return { places, color: medianColor(fullest.map((at) => colors[at]!)) }
    })
}

/** Degrees between the ways in which two colours depart from a ground. */
export function hueBetween(a: Color, b: Color, ground: Color): number {
  const [one, other] = [a, b].map((color) =>
    [redOf, greenOf, blueOf].map((channel) => channel(color) - channel(ground)),
  ) as [number[], number[]]
  const along = one.reduce((total, step, at) => total + step * other[at]!, 0)
  return (Math.acos(Math.min(1, along / (Math.hypot(...one) * Math.hypot(...other) || 1))) * 180) / Math.PI
}
