// Takes out differences of exposure, contrast, white balance, saturation and vignetting.
import { count, groupBy, sum } from '../../marks/collections.ts'
import { areaOf, middleX, middleY } from '../../marks/geometry.ts'
import { grayOf, WHITE } from '../../marks/pixels/gray.ts'
import type { Bitmap, Gray, Rect } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { type Equation, leastSquares } from './fitting.ts'
import { colorGap } from './palette.ts'
import type { Pair } from './place.ts'
import { likenessIn, marksAny, quantile, spreadOut, tilesOf, within } from './planes.ts'

export type Rgb = [red: number, green: number, blue: number]

/** One tile's mean colour in each picture. Its place runs from -1 to 1. */
interface Sample {
  colors: Both<Rgb>
  x: number
  y: number
  weight: number
}

/** In pixels, and how many tiles are fitted. */
const TILE = 6
const SAMPLES = 1500
/** In levels: a tile that varies by less is flat. Its likeness proves little, so it has this weight. */
const FLAT = 3
const FLAT_WEIGHT = 0.25
/** The correlation of two tiles that show the same. */
const ALIKE = 0.8

export function meanColorIn({ width, pixels }: Bitmap, area: Rect): Rgb {
  let [red, green, blue] = [0, 0, 0]
  for (let y = area.top; y < area.bottom; y++) {
    for (let at = (y * width + area.left) * 4; at < (y * width + area.right) * 4; at += 4) {
      red += pixels[at]!
      green += pixels[at + 1]!
      blue += pixels[at + 2]!
    }
  }
  const count = areaOf(area)
  return [red / count, green / count, blue / count]
}

function samplesOf({ bitmaps, unseen }: Pair): Sample[] {
  const grays = bitmaps.map(grayOf) as Both<Gray>
  return spreadOut(tilesOf(unseen, TILE), SAMPLES).flatMap((tile) => {
    const { spreads, correlation } = likenessIn(...grays, tile)
    const weight = Math.min(...spreads) > FLAT && correlation > ALIKE ? 1 : FLAT_WEIGHT
    if (marksAny(unseen, tile) || (weight < 1 && Math.max(...spreads) > FLAT * 3 && correlation < ALIKE)) return []
    const colors = bitmaps.map((bitmap) => meanColorIn(bitmap, tile)) as Both<Rgb>
    return { colors, weight, x: (middleX(tile) / unseen.width) * 2 - 1, y: (middleY(tile) / unseen.height) * 2 - 1 }
  })
}

/**
 * What is added to each channel, as factors of these terms: a curve through so many knots, the other two channels'
 * excess over this one, and a gain that varies across, down and outwards.
 */
type Tone = number[][]
const KNOTS = 9
const TERMS = KNOTS + 5
const KNOT_STEP = WHITE / (KNOTS - 1)

function termsOf(color: Rgb, channel: number, x: number, y: number): number[] {
  const level = color[channel]!
  const terms = new Array<number>(KNOTS).fill(0)
  const knot = Math.min(KNOTS - 2, Math.floor(level / KNOT_STEP))
  terms[knot + 1] = level / KNOT_STEP - knot
  terms[knot] = 1 - terms[knot + 1]!
  const excess = (step: number) => color[(channel + step) % 3]! - level
  terms.push(excess(1), excess(2), level * x, level * y, level * (x * x + y * y))
  return terms
}

/** What holds the fit where samples are few: the curve is smooth, and the other factors stay near the usual. */
function priorsOf(stiffness: number, usual: number[]): Equation[] {
  const prior = (start: number, factors: number[], weight: number) => ({
    terms: Array.from({ length: TERMS }, (_, at) => factors[at - start] ?? 0),
    value: usual[start]!,
    weight,
  })
  return [
    ...Array.from({ length: KNOTS - 2 }, (_, knot) => prior(knot, [1, -2, 1], stiffness)),
    ...Array.from({ length: TERMS }, (_, at) => prior(at, [1], at < KNOTS ? 0.001 : stiffness * 2000)),
  ]
}

/** The first rounds of the fit are stiff, so that it does not bend to a large change before that is told apart. */
const STIFFNESSES = [1000, 1000, 100, 10, 1, 0.3]
/** A sample that misses by this many times the usual miss, and so many levels, lies on a change. */
const OUTLYING = 4
const OUTLYING_LEVELS = 16
/** In levels: no miss counts for more, when two fits are compared. */
const WORST_MISS = 24

interface Fit {
  tone: Tone
  from: number
  /** The mean miss, in levels. */
  miss: number
}

const mixing = (mixes: number[][]): Tone => mixes.map((mix) => [...new Array(KNOTS).fill(0), ...mix, 0, 0, 0])
const UNCHANGED = mixing([
  [0, 0],
  [0, 0],
  [0, 0],
])
const TO_GREY = mixing([
  [0.587, 0.114],
  [0.114, 0.299],
  [0.299, 0.587],
])

function fitTone(samples: Sample[], from: number, start = UNCHANGED): Fit {
  const channels = [0, 1, 2].map((channel) =>
    samples.map(({ colors, x, y, weight }) => ({
      terms: termsOf(colors[from]!, channel, x, y),
      value: colors[1 - from]![channel]! - colors[from]![channel]!,
      weight,
    })),
  )
  const missesOf = (tone: Tone) =>
    samples.map(({ colors }, at) => {
      let worst = 0
      for (let channel = 0; channel < 3; channel++) {
        const { terms } = channels[channel]![at]!
        let level = colors[from]![channel]!
        for (let term = 0; term < TERMS; term++) level += terms[term]! * tone[channel]![term]!
        worst = Math.max(worst, Math.abs(within(level, 0, WHITE) - colors[1 - from]![channel]!))
      }
      return worst
    })
  let tone = start
  let misses = missesOf(tone)
  for (const stiffness of STIFFNESSES) {
    const farthest = quantile(misses, 0.5) * OUTLYING + OUTLYING_LEVELS
    tone = channels.map((equations, channel) => {
      samples.forEach(({ weight, colors }, at) => {
        // A level that was clipped says only that the curve lies beyond it.
        const trust = colors[1 - from]![channel]! > WHITE - 2 ? 0.02 : 1
        equations[at]!.weight = trust * weight * Math.max(0, 1 - (misses[at]! / farthest) ** 2) ** 2
      })
      return leastSquares([...equations, ...priorsOf(stiffness, start[channel]!)], TERMS)
    })
    misses = missesOf(tone)
  }
  return { tone, from, miss: sum(misses, (miss) => Math.min(WORST_MISS, miss)) / misses.length }
}

/** In levels: a channel this near to white may have been clipped, and may be this far from its true level. */
const CLIPPED = 6
const CLIPPED_DOUBT = 48
/** Programs differ in the grey that they give a colour, by this share of its vividness. */
const GREY_DOUBT = 0.2

const vividnessAt = (pixels: ArrayLike<number>, at: number) =>
  Math.max(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!) - Math.min(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!)

function toned({ width, height, pixels }: Bitmap, tone: Tone, { pixels: targets }: Bitmap, isToGrey: boolean): Bitmap {
  const levels = new Uint8ClampedArray(pixels)
  tone.forEach((factors, channel) => {
    const curve = Float32Array.from({ length: WHITE + 1 }, (_, level) =>
      termsOf([level, level, level], 0, 0, 0).reduce((total, term, at) => total + term * factors[at]!, level),
    )
    const [next, last, across, down, outwards] = factors.slice(KNOTS) as [number, number, number, number, number]
    const [toNext, toLast] = [((channel + 1) % 3) - channel, ((channel + 2) % 3) - channel]
    for (let row = 0, at = channel; row < height; row++) {
      const y = (row / height) * 2 - 1
      const rowGain = (down + outwards * y) * y - next - last
      for (let column = 0; column < width; column++, at += 4) {
        const x = (column / width) * 2 - 1
        const level = pixels[at]!
        const gain = rowGain + (across + outwards * x) * x
        const fitted = curve[level]! + level * gain + pixels[at + toNext]! * next + pixels[at + toLast]! * last
        const target = targets[at]!
        const isClipped = level > WHITE - CLIPPED || target > WHITE - CLIPPED
        const doubt = (isClipped ? CLIPPED_DOUBT : 0) + (isToGrey ? vividnessAt(pixels, at - channel) * GREY_DOUBT : 0)
        levels[at] = within(target, fitted - doubt, fitted + doubt)
      }
    }
  })
  const result = new Uint8Array(levels.buffer)
  for (let at = 0; at < width * height; at++) {
    // What was never touched, such as a clock printed over the picture, stays as it is.
    if (colorGap(pixels, at, targets, at) <= SAME_COLOR * 2 && colorGap(result, at, targets, at) > SAME_COLOR * 4) {
      for (let own = at * 4; own < at * 4 + 3; own++) result[own] = pixels[own]!
    }
  }
  return { width, height, pixels: result }
}

export const gapBetween = (one: Rgb, other: Rgb): number =>
  Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]), Math.abs(one[2] - other[2]))

/** In levels: colours that differ by less are the same. */
const SAME_COLOR = 4
/** If this share of the tiles kept their colour, dark, middling and light ones alike, nothing was done to all. */
const KEPT_SHARE = 0.5
/** In levels: a tile whose channels differ by more has colour. */
const COLORED = 8
/** A picture without colour is a grey copy of one that has colour in this share of what the two have in common. */
const COLORED_SHARE = 0.1
/** With fewer samples of detail, a change of tone cannot be told from a thing that was recoloured. */
const FEWEST_DETAILS = 12

/** One of the two is given the tones of the other: whichever fits better, since what is clipped or grey is lost. */
export function matchTones(pair: Pair): Pair {
  const samples = samplesOf(pair)
  const grey = greySideOf(samples)
  const withTone = ({ tone, from }: Fit): Pair => {
    const bitmap = toned(pair.bitmaps[from]!, tone, pair.bitmaps[1 - from]!, grey !== undefined)
    return { ...pair, bitmaps: from ? [pair.bitmaps[0], bitmap] : [bitmap, pair.bitmaps[1]] }
  }
  if (grey !== undefined) return withTone(fitTone(samples, 1 - grey, TO_GREY))
  if (isUntouched(samples)) return pair
  const contrasts = [0, 1].map((side) => contrastOf(samples, side))
  const fits = [0, 1].map((from) => fitTone(samples, from)) as Both<Fit>
  // A flatter picture is easier to fit, so misses are measured against its contrast.
  const fit = fits[0].miss * contrasts[0]! < fits[1].miss * contrasts[1]! ? fits[0] : fits[1]
  return isPlausible(fit.tone, samples, fit.from) ? withTone(fit) : pair
}

/** The picture that is a grey copy of the other, if one is. One hue that is gone from one thing is a change. */
function greySideOf(samples: Sample[]): number | undefined {
  const lit = samples.filter(({ colors }) => colors.some(isMidtone))
  const colored = [0, 1].map((side) =>
    lit.map(({ colors }) => colors[side]!).filter((color) => vividnessAt(color, 0) > COLORED),
  ) as Both<Rgb[]>
  const grey = colored[0].length < colored[1].length ? 0 : 1
  const [few, many] = [colored[grey], colored[1 - grey]!]
  if (count(samples, ({ weight }) => weight === 1) < FEWEST_DETAILS) return undefined
  const hues = new Set(many.map((color) => color.indexOf(Math.max(...color))))
  const isWide = many.length >= samples.length * COLORED_SHARE && few.length < many.length * COLORED_SHARE
  return isWide || (few.length === 0 && hues.size > 1) ? grey : undefined
}

const isMidtone = (color: Rgb) => color.some((level) => level > CLIPPED && level < WHITE - CLIPPED)

const lightOf = (color: Rgb) => (color[0] + color[1] * 2 + color[2]) / 4

function contrastOf(samples: Sample[], side: number): number {
  const lights = samples.map(({ colors }) => lightOf(colors[side]!))
  return quantile(lights, 0.9) - quantile(lights, 0.1) + FLAT * 4
}

/** Black and white survive most changes of tone, and so does one level between them. */
function isUntouched(samples: Sample[]): boolean {
  const telling = samples.filter(({ colors }) => colors.some(isMidtone))
  const gaps = telling.map(({ colors }) => gapBetween(...colors))
  if (quantile(gaps, KEPT_SHARE / 2) < IDENTICAL) return true
  const bands = groupBy(telling, ({ colors }) => Math.floor(lightOf(colors[0]) / BAND))
  return [...bands.values()].every(
    (band) =>
      quantile(
        band.map(({ colors }) => gapBetween(...colors)),
        KEPT_SHARE,
      ) <= SAME_COLOR,
  )
}

/** In levels: tiles that differ by less have the same pixels; and the width of a band of lightness. */
const IDENTICAL = 0.3
const BAND = 64

/** In levels: the most that light does to a picture without detail, and the most cast that it gives to any. */
const MOST_BLIND_SHIFT = 40
const MOST_CAST = 110
/** The most of another channel that a change of saturation mixes in. A change of hue takes more, or takes it away. */
const MOST_MIX = 0.95

function isPlausible(tone: Tone, samples: Sample[], from: number): boolean {
  const knot = Math.round(
    quantile(
      samples.map(({ colors }) => lightOf(colors[from]!)),
      0.5,
    ) / KNOT_STEP,
  )
  const shifts = tone.map((factors) => factors[knot]!)
  const isBlind = samples.filter(({ weight }) => weight === 1).length < FEWEST_DETAILS
  if (isBlind && shifts.some((shift) => Math.abs(shift) > MOST_BLIND_SHIFT)) return false
  const isMixed = tone.some((factors) => factors.slice(KNOTS, KNOTS + 2).some((mix) => Math.abs(mix) > MOST_MIX))
  return !isMixed && Math.max(...shifts) - Math.min(...shifts) < MOST_CAST
}
