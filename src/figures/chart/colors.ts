// Colours, which are exact in a drawing and only roughly known in a picture.

import { least } from '../../marks/collections.ts'
import type { Color } from '../../marks/types.ts'

/** Of 255 in each channel, as a distance. Compression and smoothing move a flat colour by less. */
const SAME_FLAT = 22
/** Thin lines and small markers take on more of what is around them. */
export const SAME_THIN = 45
/** By `tintGap`. A text so near to a series is written in its colour. */
export const SAME_INK = 45

/** A colour that was converted from another space differs by its rounding. */
export const SAME_EXACT = 4
/** Past this many, colours are a gradient, and are not compared. */
const MOST_COLORS = 100

/** A fill with no channel darker than this is a ground. */
export const PALE_GROUND = 215

const channelsOf = (color: Color) => [color >> 16, (color >> 8) & 255, color & 255]

export const colorGap = (a: Color, b: Color): number =>
  Math.hypot((a >> 16) - (b >> 16), ((a >> 8) & 255) - ((b >> 8) & 255), (a & 255) - (b & 255))

/** As `colorGap`, but it counts for little that one is the other thinned with white, as a thin mark in a picture is. */
export function tintGap(a: Color, b: Color): number {
  const [weak, strong] = [a, b].sort((one, other) => colorGap(one, 0xffffff) - colorGap(other, 0xffffff)) as [
    Color,
    Color,
  ]
  const share = colorGap(weak, 0xffffff) / (colorGap(strong, 0xffffff) || 1)
  const thinned = channelsOf(strong).map((channel) => 255 - (255 - channel) * share)
  const hueGap = Math.hypot(...channelsOf(weak).map((channel, at) => channel - thinned[at]!))
  return hueGap / Math.max(share, 0.4) + 0.2 * colorGap(a, b)
}

export const isGray = (color: Color): boolean => Math.max(...channelsOf(color)) - Math.min(...channelsOf(color)) < 32

/** Groups of one colour, in the order of their first members. */
export function groupByColor<T extends { color: Color }>(
  items: readonly T[],
  exact: boolean,
  limit = SAME_FLAT,
): T[][] {
  const groups = new Map<Color, T[]>()
  for (const item of items) {
    const isKnown = groups.has(item.color) || groups.size > MOST_COLORS
    const nearest = isKnown ? item.color : least([...groups.keys()], (color) => colorGap(color, item.color))
    const group =
      nearest !== undefined && colorGap(nearest, item.color) <= (exact ? SAME_EXACT : limit) && groups.get(nearest)
    if (group) group.push(item)
    else groups.set(item.color, [item])
  }
  return [...groups.values()]
}
