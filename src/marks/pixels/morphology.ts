// Filters over square windows, whose cost does not depend on the size of the window.
import type { Bitmap, Gray } from '../types.ts'

/** Each pixel becomes the highest within `reach` of it, across and down. On a mask, that grows the shapes. */
export const highest = (gray: Gray, reach: number): Gray => turnedHighest(turnedHighest(gray, reach), reach)

export const lowest = (gray: Gray, reach: number): Gray => inverted(highest(inverted(gray), reach))

export function inverted(gray: Gray): Gray {
  const pixels = new Uint8Array(gray.pixels.length)
  for (let at = 0; at < pixels.length; at++) pixels[at] = 255 - gray.pixels[at]!
  return { ...gray, pixels }
}

/** Filters the rows, and writes them as columns. A window spans two blocks, whose running peaks give its own. */
function turnedHighest({ width, height, pixels }: Gray, reach: number): Gray {
  const block = reach * 2 + 1
  const length = Math.ceil((width + reach * 2) / block) * block
  const [row, rising, falling] = [new Uint8Array(length), new Uint8Array(length), new Uint8Array(length)]
  const turned = new Uint8Array(pixels.length)
  for (let y = 0; y < height; y++) {
    row.set(pixels.subarray(y * width, (y + 1) * width), reach)
    for (let start = 0; start < length; start += block) {
      for (let step = 0, ahead = 0, behind = 0, last = start + block - 1; step < block; step++) {
        rising[start + step] = ahead = Math.max(ahead, row[start + step]!)
        falling[last - step] = behind = Math.max(behind, row[last - step]!)
      }
    }
    for (let x = 0; x < width; x++) turned[x * height + y] = Math.max(falling[x]!, rising[x + block - 1]!)
  }
  return { gray: true, width: height, height: width, pixels: turned }
}

/** Each pixel's darkest channel, in which a yellow line stands out from white as a black one does. */
export function darkestOf({ width, height, pixels }: Bitmap): Gray {
  const darkest = new Uint8Array(width * height)
  for (let at = 0; at < darkest.length; at++) {
    darkest[at] = Math.min(pixels[at * 4]!, pixels[at * 4 + 1]!, pixels[at * 4 + 2]!)
  }
  return { gray: true, width, height, pixels: darkest }
}

/** A stroke's edge lies at this share of its depth, which is looked for so many pixels around. */
export const EDGE_SHARE = 0.42
const PEAK_REACH = 1

/**
 * Marks what is at least `faintest` levels darker than its ground, and at most twice `reach` wide. So it finds
 * lines, print and arrowheads, on paper and on a tint alike, and leaves wide areas out.
 */
export function narrowInkOf(gray: Gray, reach: number, faintest: number): Gray {
  const depths = lowest(highest(gray, reach), reach)
  for (let at = 0; at < depths.pixels.length; at++) depths.pixels[at]! -= gray.pixels[at]!
  const mask = highest(depths, PEAK_REACH)
  for (let at = 0; at < mask.pixels.length; at++) {
    const peak = mask.pixels[at]!
    mask.pixels[at] = Number(peak >= faintest && depths.pixels[at]! >= peak * EDGE_SHARE)
  }
  return mask
}
