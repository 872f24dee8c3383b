// Takes out differences of exposure, contrast, white balance, saturation and vignetting.
import { count, groupBy } from '../../../marks/collections.ts'
import { WHITE } from '../../../marks/pixels/gray.ts'
import { quantile } from '../../../marks/pixels/planes.ts'
import { onBoth } from '../../parts/pairing.ts'
import type { Pair } from '../place.ts'
import { CLIPPED, fitTone, KNOT_STEP, KNOTS, TO_GREY, type ToneFit, toned } from './curves.ts'
import { lightOf, type Rgb, type Sample, samplesOf, vividnessAt } from './samples.ts'

/** One of the two is given the tones of the other. The pair itself is given back if they have the same. */
export function matchTones(pair: Pair): Pair {
  const samples = samplesOf(pair)
  const grey = greySideOf(samples)
  const fit = grey === undefined ? bestFitOf(samples) : fitTone(samples, 1 - grey, TO_GREY)
  if (!fit) return pair
  const bitmap = toned(pair.bitmaps[fit.from]!, fit.tone, pair.bitmaps[1 - fit.from]!, grey !== undefined)
  return { ...pair, bitmaps: onBoth(pair.bitmaps, (own, side) => (side === fit.from ? bitmap : own)) }
}

/** In levels: added to each picture's contrast, so that two flat ones have the same. */
const LEAST_CONTRAST = 12

/** Whichever way fits better, since what was clipped cannot be had back. */
function bestFitOf(samples: Sample[]): ToneFit | undefined {
  if (isUntouched(samples)) return undefined
  const fits = onBoth([0, 1], (from) => fitTone(samples, from))
  // A flatter picture is easier to fit, so misses are measured against the contrast.
  const [first, second] = onBoth(fits, ({ miss, from }) => {
    const lights = samples.map(({ colors }) => lightOf(colors[1 - from]!))
    return miss / (quantile(lights, 0.9) - quantile(lights, 0.1) + LEAST_CONTRAST)
  })
  const fit = fits[first < second ? 0 : 1]
  return isPlausible(fit, samples) ? fit : undefined
}

/** With fewer samples of detail, a change of tone cannot be told from a thing that was recoloured. */
const FEWEST_DETAILS = 12
const isBlind = (samples: Sample[]) => count(samples, ({ hasDetail }) => hasDetail) < FEWEST_DETAILS

const isMidtone = (color: Rgb) => color.some((level) => level > CLIPPED && level < WHITE - CLIPPED)
const gapAmong = (samples: Sample[], share: number) =>
  quantile(
    samples.map(({ gap }) => gap),
    share,
  )

/** In levels: a tile whose channels differ by more has colour. */
const COLORED = 8
/** A picture without colour is a grey copy of one that has colour in this share of its tiles, or has several hues. */
const COLORED_SHARE = 0.1

/** The picture that is a grey copy of the other, if one is. One hue that is gone from one thing is a change. */
function greySideOf(samples: Sample[]): number | undefined {
  const colored = onBoth([0, 1], (side) =>
    samples.map(({ colors }) => colors[side]!).filter((color) => vividnessAt(color, 0) > COLORED),
  )
  const grey = colored[0].length < colored[1].length ? 0 : 1
  const [few, many] = [colored[grey], colored[1 - grey]!]
  const hues = new Set(many.map((color) => color.indexOf(Math.max(...color))))
  const isWide = many.length >= samples.length * COLORED_SHARE && few.length < many.length * COLORED_SHARE
  return !isBlind(samples) && (isWide || (few.length === 0 && hues.size > 1)) ? grey : undefined
}

/** In levels: colours that differ by less are the same, and tiles that differ by less have the very same pixels. */
const SAME_COLOR = 4
const IDENTICAL = 0.3
/** If this share of the tiles have the very same pixels, nothing was done to all. */
const IDENTICAL_SHARE = 0.25
/** In levels: the width of a band of lightness. */
const BAND = 64

/** Black and white survive most changes of tone, and so does one level between them. So each band is asked. */
function isUntouched(samples: Sample[]): boolean {
  const telling = samples.filter(({ colors }) => colors.some(isMidtone))
  if (gapAmong(telling, IDENTICAL_SHARE) < IDENTICAL) return true
  const bands = groupBy(telling, ({ colors }) => Math.floor(lightOf(colors[0]) / BAND))
  return [...bands.values()].every((band) => gapAmong(band, 0.5) <= SAME_COLOR)
}

/** In levels: the most that light does to any picture, and to one without detail. */
const MOST_SHIFT = 170
const MOST_BLIND_SHIFT = 40
/** In levels: the most cast that light gives, and the most where half of the picture has kept its colour. */
const MOST_CAST = 110
const MOST_PARTIAL_CAST = 40
/** The most of another channel that a change of saturation mixes in, and the most where half has kept its colour. */
const MOST_MIX = 0.95
const MOST_PARTIAL_MIX = 0.15

/** Whether light could do this, or only paint. */
function isPlausible({ tone, from }: ToneFit, samples: Sample[]): boolean {
  const isPartial = gapAmong(samples, 0.5) <= SAME_COLOR
  const shiftsAt = (knot: number) => tone.map((factors) => factors[knot]!)
  const lights = samples.map(({ colors }) => lightOf(colors[from]!))
  const usual = shiftsAt(Math.round(quantile(lights, 0.5) / KNOT_STEP))
  if (isBlind(samples) && (isPartial || usual.some((shift) => Math.abs(shift) > MOST_BLIND_SHIFT))) return false
  if (tone.some((factors) => factors.slice(0, KNOTS).some((shift) => Math.abs(shift) > MOST_SHIFT))) return false
  const mixes = tone.flatMap((factors) => factors.slice(KNOTS, KNOTS + 2).map(Math.abs))
  const shifts = isPartial ? shiftsAt(KNOTS >> 1) : usual
  const cast = Math.max(...shifts) - Math.min(...shifts)
  return (
    cast < (isPartial ? MOST_PARTIAL_CAST : MOST_CAST) && Math.max(...mixes) < (isPartial ? MOST_PARTIAL_MIX : MOST_MIX)
  )
}
