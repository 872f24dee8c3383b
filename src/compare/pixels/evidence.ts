import { blankGray, grayOf } from '../../marks/pixels/gray.ts'
import { highest, lowest } from '../../marks/pixels/morphology.ts'
import { halvedColors, type Likeness, likenessIn, marksAny, quantile, tilesOf } from '../../marks/pixels/planes.ts'
import type { Gray } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { maskOf } from './masks.ts'
import type { Fit, Pair } from './place.ts'
import { extraBlurOf, softened } from './sharpness.ts'

/** The strength of a difference that is just too large for noise. */
export const SURE = 32

export interface Evidence {
  /** Each pixel's difference, against the noise there. */
  strength: Gray
  /** The lightness of each, equally blurred. */
  grays: Both<Gray>
  /** The strength that a change has somewhere. */
  peak: number
}

/** One of the planes that are compared. */
interface Band {
  /** In its own pixels. */
  blur: number
  /** In levels: the faintest difference that counts in a photo, and in a drawn picture. */
  faintest: [photo: number, drawn: number]
  /** How many times the usual noise a difference must be. Compression's errors have long tails. */
  margin: number
}

const FINE: Band = { blur: 0.8, faintest: [22, 12], margin: 7 }
const COARSE: Band = { blur: 1.2, faintest: [14, 9], margin: 7 }
const COLOR: Band = { blur: 1.2, faintest: [8, 6], margin: 6 }

/** What was done to the pair, and so how much may differ without a change. */
export interface Handling {
  isDrawn: boolean
  fit: Fit
  isToned: boolean
  /** Print that was set at two sizes has its letters a part of a pixel apart. */
  isReset: boolean
}

/** The least noise to expect, as a share of the contrast: what resampling leaves at edges. */
const SLACKS: Record<Fit, number> = { exact: 0, resampled: 0.03, loose: 0.05 }
/** Tones are not matched exactly, so after that a difference must be this many times larger. */
const TONED = 1.4
/** In levels: with more noise at edges, a picture was shrunk by dropping pixels, and may have lost whole lines. */
const ALIASED = 10
/** In levels: with more noise at edges, a change must somewhere be this many times as strong as is sure. */
const ROUGH = 3
const ROUGH_PEAK = 1.5
/** In pixels: how far letters that were set anew may lie apart. */
const RESET_PLAY = 0.4
/** A poor JPEG bleeds colour. For each level of its noise, this share of the contrast is noise too, up to a limit. */
const BLEED = 0.04
const MOST_BLEED = 0.16

export function evidenceOf({ bitmaps, unseen }: Pair, { isDrawn, fit, isToned, isReset }: Handling): Evidence {
  const play = fit === 'loose' ? 1 : isReset ? RESET_PLAY : 0
  const slack = SLACKS[fit]
  const sharp = onBoth(bitmaps, grayOf)
  const extras = extraBlurOf(sharp, unseen, FINE.blur)
  const grays = onBoth(sharp, (gray, side) => softened(gray, FINE.blur, extras[side]))
  const hidden = hiddenOf(unseen, Math.floor(Math.max(...extras.flat()) * RIM_BLURS) + (fit === 'exact' ? 0 : 1))
  const strength = blankGray(unseen.width, unseen.height)
  const fine = tilesIn(grays, hidden, TILE)
  const columns = Math.ceil(unseen.width / TILE)
  const calm = calmOf(fine, columns)
  const faintestOf = (band: Band) => band.faintest[Number(isDrawn)]! * (isToned ? TONED : 1)
  const noise = noiseOf(fine, calm, slack, Infinity)
  if (noise.at(-1)! > ALIASED) for (const tile of fine) tile.contrast = Math.max(...tile.spreads)
  weigh(strength, grays, limitsOf(fine, noise, FINE.margin, faintestOf(FINE), strength), TILE, play)

  const halves = onBoth(bitmaps, halvedColors)
  const coarse = blankGray(halves[0][0]!.width, halves[0][0]!.height)
  const bleed = Math.min(MOST_BLEED, noise[2]! * BLEED)
  const mostNoise = noise.at(-1)! * MOST_COLOR_NOISE + 1
  ;[COARSE, COLOR, COLOR].forEach((band, at) => {
    const planes = onBoth(halves, (own, side) =>
      softened(
        own[at]!,
        band.blur,
        onBoth(extras[side], (extra) => extra / 2),
      ),
    )
    const tiles = tilesIn(planes, undefined, TILE / 2).map((tile, index) => ({
      ...tile,
      // Compression may wipe out all the colour of a small thing.
      contrast: band === COLOR ? Math.max(...tile.spreads) * 2 : fine[index]!.contrast,
    }))
    const own = noiseOf(
      tiles,
      band === COLOR ? withoutRecolored(calm, tiles, columns) : calm,
      Math.max(slack / 2, band === COLOR ? bleed : 0),
      mostNoise,
    )
    weigh(coarse, planes, limitsOf(tiles, own, band.margin, faintestOf(band), strength), TILE / 2, play)
  })
  for (let y = 0, at = 0; y < strength.height; y++) {
    for (let x = 0, row = (y >> 1) * coarse.width; x < strength.width; x++, at++) {
      strength.pixels[at] = hidden.pixels[at] ? 0 : Math.max(strength.pixels[at]!, coarse.pixels[row + (x >> 1)]!)
    }
  }
  return { strength, grays, peak: SURE * (noise.at(-1)! > ROUGH ? ROUGH_PEAK : 1) }
}

/** In pixels: the blurs carry what is not seen this far. */
const UNSEEN_REACH = 3
/** A blur makes up what lies beyond the frame, and that spoils this many of its deviations. Resampling spoils one pixel. */
const RIM_BLURS = 1.2

function hiddenOf(unseen: Gray, rim: number): Gray {
  const { width, height } = unseen
  const hidden = unseen.pixels.includes(1) ? highest(unseen, UNSEEN_REACH) : blankGray(width, height)
  for (let y = 0; y < height && rim > 0; y++) {
    const depth = y < rim || y >= height - rim ? width : Math.min(width, rim)
    hidden.pixels.fill(1, y * width, y * width + depth).fill(1, (y + 1) * width - depth, (y + 1) * width)
  }
  return hidden
}

/** In pixels: noise is measured in tiles of this side. */
const TILE = 8
/** The noise of a coarser band is at most this many times that of the finest. More is a change of colour. */
const MOST_COLOR_NOISE = 3

interface Tile extends Likeness {
  /** In levels: how much both pictures vary here. Noise grows with it. */
  contrast: number
  isSeen: boolean
}

function tilesIn(planes: Both<Gray>, hidden: Gray | undefined, side: number): Tile[] {
  return tilesOf(planes[0], side).map((area) => {
    const { spreads, correlation, error } = likenessIn(planes[0], planes[1], area)
    const contrast = Math.min(spreads[0], spreads[1])
    return { spreads, correlation, error, contrast, isSeen: !hidden || !marksAny(hidden, area) }
  })
}

/** In levels: a tile in which one picture varies by more, and the other does not follow, has changed. */
const CLEAR_CONTRAST = 12
const FOLLOWS = 0.6
/** In levels: no noise is larger. */
const MOST_NOISE = 20

/** Which tiles lie away from anything that clearly changed, so that what differs in them is noise. */
function calmOf(tiles: Tile[], columns: number): Uint8Array {
  const troubled = blankGray(columns, tiles.length / columns)
  tiles.forEach(({ spreads, correlation, error, isSeen }, at) => {
    const isUnlike = Math.max(spreads[0], spreads[1]) > CLEAR_CONTRAST && correlation < FOLLOWS
    troubled.pixels[at] = Number(!isSeen || isUnlike || error > MOST_NOISE)
  })
  return highest(troubled, 1).pixels.map((mark) => 1 - mark)
}

/** In levels: no noise of colour is larger. */
const MOST_TINT_NOISE = 14

function withoutRecolored(calm: Uint8Array, tiles: Tile[], columns: number): Uint8Array {
  const recolored = maskOf(
    { width: columns, height: tiles.length / columns },
    (at) => tiles[at]!.error > MOST_TINT_NOISE,
  )
  return highest(recolored, 2).pixels.map((mark, at) => (mark ? 0 : calm[at]!))
}

/** Tiles are classed by their contrast, which doubles from class to class. */
const CLASSES = 7
const classOf = (contrast: number) => Math.min(CLASSES - 1, Math.log2(contrast + 1))
/** A class with fewer tiles is taken to have this many times the noise of the class below. */
const FEWEST_TILES = 12
const CLASS_GROWTH = 1.3
/** Noise is read at this share of a class's tiles, which is low enough to pass under a large, faint change. */
const NOISE_SHARE = 0.6

/** In levels: the usual error in each class of tile. */
function noiseOf(tiles: Tile[], calm: Uint8Array, slack: number, most: number): number[] {
  const errors = Array.from({ length: CLASSES }, (): number[] => [])
  tiles.forEach(({ contrast, error }, at) => {
    if (calm[at]) errors[Math.round(classOf(contrast))]!.push(error)
  })
  let noise = 0
  return errors.map((own, rank) => {
    noise = Math.min(
      most,
      own.length < FEWEST_TILES ? noise * CLASS_GROWTH : Math.max(noise, quantile(own, NOISE_SHARE)),
    )
    return Math.max(noise, slack * (2 ** rank - 1))
  })
}

/** In levels: the difference that is sure in each tile. An edge's noise spills into the tiles beside it. */
function limitsOf(tiles: Tile[], noise: number[], margin: number, faintest: number, { width }: Gray): Gray {
  const columns = Math.ceil(width / TILE)
  const limits = blankGray(columns, tiles.length / columns)
  tiles.forEach(({ contrast }, at) => {
    const rank = classOf(contrast)
    const usual = noise[Math.floor(rank)]! * (1 - (rank % 1)) + noise[Math.ceil(rank)]! * (rank % 1)
    limits.pixels[at] = Math.min(255, Math.hypot(faintest, usual * margin))
  })
  return highest(limits, 1)
}

/** How far each pixel lies outside the levels of the pixels next to it in the other picture. */
function looseGapsOf(planes: Both<Gray>): Uint8Array {
  const gaps = new Uint8Array(planes[0].pixels.length)
  planes.forEach(({ pixels }, side) => {
    const [high, low] = [highest(planes[1 - side]!, 1).pixels, lowest(planes[1 - side]!, 1).pixels]
    for (let at = 0; at < gaps.length; at++)
      gaps[at] = Math.max(gaps[at]!, pixels[at]! - high[at]!, low[at]! - pixels[at]!)
  })
  return gaps
}

/** `play` is how far, up to one pixel, the two may lie apart. */
function weigh({ width, height, pixels }: Gray, planes: Both<Gray>, limits: Gray, side: number, play: number): void {
  const loose = play ? looseGapsOf(planes) : undefined
  const [ones, others] = [planes[0].pixels, planes[1].pixels]
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, row = Math.floor(y / side) * limits.width; x < width; x++, at++) {
      const plain = Math.abs(ones[at]! - others[at]!)
      const difference = loose ? plain + (loose[at]! - plain) * play : plain
      if (difference < 2) continue
      const strength = Math.min(255, (difference * SURE) / limits.pixels[row + ((x / side) | 0)]!)
      if (strength > pixels[at]!) pixels[at] = strength
    }
  }
}
