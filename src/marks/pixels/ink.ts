import { median, sumOf } from '../collections.ts'
import type { Gray } from '../types.ts'
import { blankGray, coreOf, levelAt, rowsOf } from './gray.ts'
import { cutStrip, type Strip } from './strip.ts'

/** Lighting is taken to be even within a tile. There are this many along the longer side, of at least so many pixels. */
const TILES = 80
const SMALLEST_TILE = 12
/** Ink is darker than its paper by at least this share of the paper's lightness, and this many levels. */
const FAINTEST_SHARE = 0.14
const FAINTEST_LEVELS = 16
/** A pixel is ink when it has come this share of the way from the paper to the darkest ink near it. */
const INKED = 0.42

/** Marks the pixels that are darker than the paper around them. Inside a wide dark area, none is. */
export function inkOf({ width, height, pixels }: Gray): Gray {
  const tile = Math.max(SMALLEST_TILE, Math.ceil(Math.max(width, height) / TILES))
  const [columns, rows] = [Math.ceil(width / tile), Math.ceil(height / tile)]
  const lightest = new Uint8Array(columns * rows)
  const darkest = new Uint8Array(columns * rows).fill(255)
  for (let y = 0; y < height; y++) {
    for (let column = 0, cell = Math.floor(y / tile) * columns; column < columns; column++, cell++) {
      let light = lightest[cell]!
      let dark = darkest[cell]!
      for (let at = y * width + column * tile, end = Math.min(at + tile, (y + 1) * width); at < end; at++) {
        const level = pixels[at]!
        if (level > light) light = level
        if (level < dark) dark = level
      }
      lightest[cell] = light
      darkest[cell] = dark
    }
  }
  const limits = lightest.map((_, cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)]
    let [paper, ink] = [0, 255]
    for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
        paper = Math.max(paper, lightest[y * columns + x]!)
        ink = Math.min(ink, darkest[y * columns + x]!)
      }
    }
    return Math.max(0, paper - Math.max((paper - ink) * INKED, paper * FAINTEST_SHARE, FAINTEST_LEVELS))
  })
  const mask = blankGray(width, height)
  for (let y = 0; y < height; y++) {
    for (let column = 0, cell = Math.floor(y / tile) * columns; column < columns; column++, cell++) {
      const limit = limits[cell]!
      for (let at = y * width + column * tile, end = Math.min(at + tile, (y + 1) * width); at < end; at++) {
        mask.pixels[at] = (pixels[at]! - limit) >>> 31
      }
    }
  }
  return mask
}

/** Pixels: the side of a patch in which print and paper are compared, and the contrast in levels that shows print. */
const PATCH = 32
const PRINTED = 60
/** A page is a negative when it has this many patches of light print for each of dark. */
const MOSTLY = 2

export function darkOnLight(gray: Gray): Gray {
  return isLightOnDark(gray) ? { ...gray, pixels: gray.pixels.map((level) => 255 - level) } : gray
}

/** Whether print is lighter than its ground. There is less of print than of ground, so the mean lies nearer the ground. */
function isLightOnDark({ width, height, pixels }: Gray): boolean {
  let [light, dark] = [0, 0]
  for (let top = 0; top + PATCH <= height; top += PATCH) {
    for (let left = 0; left + PATCH <= width; left += PATCH) {
      let [total, lightest, darkest] = [0, 0, 255]
      for (let y = top; y < top + PATCH; y += 2) {
        for (let at = y * width + left, end = at + PATCH; at < end; at += 2) {
          total += pixels[at]!
          lightest = Math.max(lightest, pixels[at]!)
          darkest = Math.min(darkest, pixels[at]!)
        }
      }
      if (lightest - darkest < PRINTED) continue
      if (total / (PATCH / 2) ** 2 < (lightest + darkest) / 2) light++
      else dark++
    }
  }
  return light > dark * MOSTLY
}

/** Pixels at which a line is looked at, along it and across. */
const [ALONG, ACROSS] = [200, 24]

/** Whether the print of a line is lighter than its ground. */
export function isNegative(line: Strip, gray: Gray): boolean {
  const strip = cutStrip(gray, line, ALONG, ACROSS)
  return levelAt(coreOf(strip), 0.97) + levelAt(coreOf(strip), 0.03) > levelAt(strip, 0.5) * 2
}

/** A row of which this share is inked is a rule, or the edge of another ground. */
const RULED = 0.9
/** In heights of the strip: so is a stroke above the first or below the second, of the third's length. */
const [RULE_ABOVE, RULE_BELOW, SHORTEST_RULE] = [0.25, 0.78, 1]

/** Marks the print in a strip of one ground, whether it is darker or lighter than that. */
export function printOf(strip: Gray): Gray {
  const { width, height, pixels } = strip
  const mask = blankGray(width, height)
  // Heavy print may cover half of a row, but not half of the rows.
  const ground = median(Array.from({ length: height }, (_, y) => levelAt(rowsOf(strip, y, y + 1), 0.5)))
  const [dark, light] = [levelAt(coreOf(strip), 0.03), levelAt(coreOf(strip), 0.97)]
  const isLight = light - ground > ground - dark
  const limit = (ground + (isLight ? light : dark)) / 2
  for (let at = 0; at < pixels.length; at++)
    mask.pixels[at] = Number(isLight ? pixels[at]! > limit : pixels[at]! < limit)
  eraseRules(mask)
  return mask
}

/** In a close table the letters touch the rules of their cell, and would seem as high as it. */
function eraseRules({ width, height, pixels }: Gray): void {
  const level: [start: number, end: number][] = []
  for (let y = 0, start = 0; y < height; y++, start += width) {
    if (sumOf(pixels.subarray(start, start + width)) >= width * RULED) level.push([start, start + width])
    if (y > height * RULE_ABOVE && y < height * RULE_BELOW) continue
    for (let at = start, run = 0; at <= start + width; at++) {
      // A strip may slant a little against its rules.
      const isInked = at < start + width && (pixels[at] === 1 || pixels[at - width] === 1 || pixels[at + width] === 1)
      if (!isInked && run >= height * SHORTEST_RULE) level.push([at - run, at])
      run = isInked ? run + 1 : 0
    }
  }
  // Once the level rules are gone, the upright ones would pass for letters.
  for (let x = 0; x < width && level.length > 0; x++) {
    let inked = 0
    for (let at = x; at < pixels.length; at += width) inked += pixels[at]!
    if (inked >= height * RULED) for (let at = x; at < pixels.length; at += width) pixels[at] = 0
  }
  for (const [start, end] of level) pixels.fill(0, start, end)
}
