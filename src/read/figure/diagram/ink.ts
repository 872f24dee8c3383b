// What is drawn on the paper, on tints and in the shapes, whatever their colours.
import { sampled } from '../../../figures/diagram/wires.ts'
import { groupBy, median, partition } from '../../../marks/collections.ts'
import { blankGray, WHITE } from '../../../marks/pixels/gray.ts'
import { contrast, offMixture, type Paint } from '../../../marks/trace/colors/paint.ts'
import type { Patchwork } from '../../../marks/trace/colors/patches.ts'
import { ringOf } from '../../../marks/trace/line-art/thinning.ts'
import type { Gray, Point, Rect } from '../../../marks/types.ts'
import { eachRow, normalOf, widened } from './outlines.ts'
import type { Shapes } from './shapes.ts'

/** Where a pixel lies: outside the shapes, on a border or inside one; and what it has been found to belong to. */
export const [OUTSIDE, BORDER, INSIDE, HEAD, LINE] = [0, 1, 2, 3, 4]

export interface Ink {
  area: Rect
  /** The levels by which each pixel stands out from its ground. */
  depths: Gray
  mask: Gray
  /** The places of the mask's pixels, in rising order. */
  places: number[]
  zones: Uint8Array
  /** Of each shape, around its border. */
  outlines: Point[][]
  em: number
}

/** Levels: the faintest ink, over the picture's noise; and that from which it need not be a thin line. */
const [FAINTEST, STRONG] = [18, 105]
/** Faint ink is none within so many ems of ink that is so many times as deep. */
const [GLARE_REACH, GLARE] = [0.3, 3.6]
/** A border is double if a second line runs around this share of it. */
const RINGED = 0.85
/** A stroke's edge lies at this share of its depth. */
const EDGE_SHARE = 0.42
/** Ems: a ground is this thick, and covers a square of the second. No arrowhead is both. */
const [THINNEST_GROUND, SMALLEST_GROUND] = [0.5, 1.4]
/** Ems: how far a ground is looked for, and the widest border. */
const [GROUND_REACH, WIDEST_BORDER] = [0.7, 0.5]

function depthsOf(
  paint: Paint,
  { patches, owners, noise }: Patchwork,
  { shapes, paper, em }: Shapes,
  zones: Uint8Array,
) {
  const { width, height, colors } = paint
  const depths = blankGray(width, height)
  const places: number[] = []
  const isGround = Uint8Array.from([undefined, ...patches], (patch) =>
    Number(
      patch !== undefined &&
        (contrast(patch.color, paper) <= noise ||
          (patch.thickness >= em * THINNEST_GROUND && patch.area >= (em * SMALLEST_GROUND) ** 2)),
    ),
  )
  for (const { outline, color } of shapes) {
    eachRow(outline, { left: 0, top: 0, right: width, bottom: height }, (y, from, to) => {
      for (let at = y * width + from; at < y * width + to; at++) {
        zones[at] = INSIDE
        if (owners[at] !== 0 && color !== paper) isGround[owners[at]!] = 0
        if (colors[at] !== color) depths.pixels[at] = contrast(colors[at]!, color)
      }
    })
  }
  const reach = Math.ceil(em * GROUND_REACH)
  /** -1 if there is none. */
  const groundFrom = (start: number, step: number) => {
    for (let at = start + step, left = reach; left > 0 && zones[at] === OUTSIDE; at += step, left--) {
      if (isGround[owners[at]!] === 1) return colors[at]!
    }
    return -1
  }
  const depthBetween = (own: number, a: number, b: number) =>
    a < 0 && b < 0 ? 256 : a < 0 || b < 0 || a === b ? contrast(own, Math.max(a, b)) : offMixture(own, a, b)
  for (let at = 0; at < colors.length; at++) {
    if (zones[at] === OUTSIDE && isGround[owners[at]!] === 0 && colors[at] !== paper) {
      const own = colors[at]!
      const depth = Math.min(
        depthBetween(own, groundFrom(at, -1), groundFrom(at, 1)),
        depthBetween(own, groundFrom(at, -width), groundFrom(at, width)),
      )
      depths.pixels[at] = depth > 255 ? contrast(own, paper) : depth
    }
    if (depths.pixels[at]! >= (FAINTEST + noise) / 2) places.push(at)
  }
  return { depths, places }
}

/** Leaves out the blur around strokes, and what is both faint and wide: shadows, and the grounds of labels. */
function inked({ width, pixels }: Gray, places: number[], em: number, noise: number): number[] {
  const depthAt = (at: number) => pixels[at] ?? 0
  const steps = [1, width, width + 1, width - 1]
  const reach = Math.max(2, Math.round(em / 7))
  return places.filter((at) => {
    const own = pixels[at]!
    let peak = own
    for (const step of steps) peak = Math.max(peak, depthAt(at - step), depthAt(at + step))
    if (peak < FAINTEST + noise) return false
    const isCrest = (step: number) => own >= Math.max(depthAt(at - step), depthAt(at + step))
    if (own < peak * (peak < STRONG && (isCrest(1) || isCrest(width)) ? EDGE_SHARE / 2 : EDGE_SHARE)) return false
    const isThin = (step: number) => Math.max(depthAt(at - step * reach), depthAt(at + step * reach)) < own * 0.6
    return peak >= STRONG || steps.some(isThin)
  })
}

/** Takes out faint ink beside strong ink: ringing, and the rim of a label's ground. */
export function dropGlare(ink: Ink): void {
  const { width, pixels } = ink.depths
  const reach = Math.ceil(ink.em * GLARE_REACH)
  const isOutshone = (at: number) => {
    const most = pixels[at]! * GLARE
    for (let row = at - reach * width; row <= at + reach * width; row += width) {
      for (let other = row - reach; other <= row + reach; other++) if (pixels[other]! > most) return true
    }
    return false
  }
  const mask = ink.mask.pixels
  const dim = ink.places.filter((at) => pixels[at]! * GLARE < WHITE)
  let gone = dim.filter(isOutshone)
  for (const at of gone) mask[at] = 0
  // A faint line that runs up to a strong one is put back, from its far end.
  const ring = ringOf(width)
  for (let round = 0; round < reach * 2; round++) {
    const [back, rest] = partition(gone, (at) =>
      ring.some((step) => mask[at + step] === 1 && pixels[at + step]! < pixels[at]! * 2),
    )
    for (const at of back) mask[at] = 1
    gone = rest
  }
  ink.places = ink.places.filter((at) => ink.mask.pixels[at] === 1)
}

/** An outline around the border of a shape, which may be thicker on the sides that have a shadow. */
function withBorder(outline: Point[], { width, pixels }: Gray, em: number): Point[] {
  const sideOf = ([x, y]: Point) => (Math.abs(x) > Math.abs(y) ? Math.sign(x) : Math.sign(y) * 2)
  const probes = outline.slice(1).flatMap((end, index) => {
    const normal = normalOf(outline[index]!, end)
    return sampled([outline[index]!, end], em / 3).map(([x, y]) => {
      const isInked = (out: number) =>
        pixels[Math.floor(y + normal[1] * out) * width + Math.floor(x + normal[0] * out)] === 1
      let thickness = 0
      for (let out = 0.25; out < em * WIDEST_BORDER && out < Math.max(2.9, thickness + 1.6); out += 0.5) {
        if (isInked(out)) thickness = out + 0.25
      }
      let ring = 0
      for (let out = thickness + 1.75; out < thickness + em * WIDEST_BORDER + 1; out += 0.5)
        if (isInked(out)) ring = out + 0.25
      return { side: sideOf(normal), thickness, ring }
    })
  })
  const rings = probes.map(({ ring }) => ring).filter(Boolean)
  if (rings.length > probes.length * RINGED) return widened(outline, () => median(rings) + 1)
  const sides = groupBy(probes, ({ side }) => side)
  const margins = new Map([...sides].map(([side, own]) => [side, median(own.map(({ thickness }) => thickness))]))
  const usual = median(probes.map(({ thickness }) => thickness))
  return widened(outline, (normal) => Math.min(Math.max(usual, margins.get(sideOf(normal))!), usual + 2) + 1)
}

export function inkOf(paint: Paint, patchwork: Patchwork, found: Shapes): Ink {
  const { width, height } = paint
  const { shapes, em } = found
  const area = { left: 0, top: 0, right: width, bottom: height }
  const zones = new Uint8Array(width * height)
  const { depths, places: deep } = depthsOf(paint, patchwork, found, zones)
  const places = inked(depths, deep, em, patchwork.noise)
  const mask = blankGray(width, height)
  for (const at of places) mask.pixels[at] = 1
  const outlines = shapes.map(({ outline }) => withBorder(outline, mask, em))
  for (const [index, outline] of outlines.entries()) {
    eachRow(outline, area, (y, from, to) => zones.fill(BORDER, y * width + from, y * width + Math.max(from, to)))
    eachRow(shapes[index]!.outline, area, (y, from, to) =>
      zones.fill(INSIDE, y * width + from + 1, y * width + Math.max(from, to - 1)),
    )
  }
  return { area, depths, mask, places, zones, outlines, em }
}

export function maskOf({ mask, places }: Ink, isKept: (at: number) => boolean): Gray {
  const kept = blankGray(mask.width, mask.height)
  for (const at of places) if (isKept(at)) kept.pixels[at] = 1
  return kept
}
