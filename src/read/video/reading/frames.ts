// The pixels of a slide, without what is not of it.
import { splitWhere, sum } from '../../../marks/collections.ts'
import { grow, heightOf, intersection, mapRect, rectOfBox, widthOf } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { cropped, wordsOf } from '../../../marks/pixels/resize.ts'
import type { Bitmap, Rect } from '../../../marks/types.ts'
import type { Time } from '../../../record/time.ts'
import type { Box } from '../../../record/types.ts'
import { fitted } from '../film.ts'
import type { FoundSlide } from '../slides/types.ts'
import type { Film } from '../types.ts'
import { type Slice, slicesOf } from './scroll.ts'
import type { Band } from './types.ts'

/** The pixels of a leaf. `screen` is how many of its rows show at once. */
export interface LeafView {
  bitmap: Bitmap
  bands: Band[]
  screen: number
  isFirst: boolean
  isLast: boolean
}

/** Pixels along a frame's longer side. Print is measured badly on fewer, and more only cost time. */
const [FEWEST_PIXELS, MOST_PIXELS] = [1280, 1920]
/** Pixels around a mask, in which compression rings. */
const RINGING = 3
const WHOLE: Box = [0, 0, 1, 1]

/** A leaf of a scroll is about so many screens high, which bounds the memory that it takes. */
const LEAF_SCREENS = 4

export async function* viewsOf(slide: FoundSlide, film: Film): AsyncIterable<LeafView> {
  const pixels = Math.min(MOST_PIXELS, Math.max(FEWEST_PIXELS, film.width, film.height))
  const size = fitted(film, pixels)
  const inPixels = (box: Box) => mapRect([size.width, 0, 0, size.height, 0, 0], rectOfBox(box))
  const inFrame = (rect: Rect) => mapRect([1 / size.width, 0, 0, 1 / size.height, 0, 0], rect)
  let area = pixelsOf(inPixels(slide.area ?? WHOLE), size)
  async function* framesAt(moments: number[]) {
    for (const run of splitWhere(moments, (moment, own) => moment <= own.at(-1)!))
      for await (const frame of film.framesAt(run, pixels)) {
        for (const mask of slide.masks) paintOut(frame, grow(inPixels(mask), RINGING))
        if (!slide.scroll) area = withoutBars(frame, area)
        yield cropped(frame, area)
      }
  }

  if (!slide.scroll || slide.scroll.stops.length < 2) {
    for await (const bitmap of framesAt([slide.moment]))
      yield {
        bitmap,
        bands: [{ bottom: 1, time: slide.time, place: inFrame(area) }],
        screen: bitmap.height,
        isFirst: true,
        isLast: true,
      }
    return
  }
  const stops = slide.scroll.stops.toSorted((a, b) => a.offset - b.offset)
  const moments = stops.map(({ moment }) => moment)
  const offsets = stops.map(({ offset }) => offset * size.height)
  const screen = heightOf(area)
  const pane = mapRect(
    [1, 0, 0, 1, -area.left, -area.top],
    pixelsOf(intersection(inPixels(slide.scroll.area), area), size),
  )
  const viewOf = (slices: Slice[], isFirst: boolean, isLast: boolean): LeafView => {
    const height = sum(slices, ({ bitmap }) => bitmap.height)
    const bitmap = { width: widthOf(area), height, pixels: new Uint8Array(widthOf(area) * height * 4) }
    let reached = 0
    const bands = slices.map(({ bitmap: part, stop, top }): Band => {
      bitmap.pixels.set(part.pixels, reached * bitmap.width * 4)
      const start = area.top + top - reached
      reached += part.height
      const moment = moments[stop]!
      const time: Time = [
        moment,
        Math.max(moment, Math.min(slide.time[1], ...moments.filter((other) => other > moment))),
      ]
      return { bottom: reached / height, time, place: inFrame({ ...area, top: start, bottom: start + height }) }
    })
    return { bitmap, bands, screen, isFirst, isLast }
  }
  let [slices, isFirst] = [[] as Slice[], true]
  for await (const slice of slicesOf(framesAt(moments), offsets, pane)) {
    // What stands beside the pane is taken from the first frame alone.
    if (slice.stop > 0) clearSides(slice.bitmap, pane, pane.bottom - slice.top)
    slices.push(slice)
    const isFull = sum(slices, ({ bitmap }) => bitmap.height) > screen * (LEAF_SCREENS - 1)
    if (!isFull || offsets.at(-1)! - offsets[slice.stop]! < screen) continue
    yield viewOf(slices, isFirst, false)
    ;[slices, isFirst] = [[], false]
  }
  yield viewOf(slices, isFirst, true)
}

function clearSides(bitmap: Bitmap, { left, right }: Rect, bottom: number): void {
  paintOut(bitmap, { left: 0, right: left, top: 0, bottom })
  paintOut(bitmap, { left: right, right: bitmap.width, top: 0, bottom })
}

/** Levels under which the bars beside a slide of another shape stay, and the pixels that blur into them. */
const [BLACK, BLUR] = [24, 3]

/** An area without the black bars at its sides, or over and under it. Those are even, and end at a slide that is not black. */
function withoutBars({ width, pixels }: Bitmap, area: Rect): Rect {
  const litShare = (first: number, step: number, length: number) => {
    let lit = 0
    for (let at = 0; at < length; at += 4)
      lit += Number(
        pixels
          .subarray((first + at * step) * 4)
          .subarray(0, 3)
          .some((level) => level > BLACK),
      )
    return (lit * 4) / length
  }
  const barOf = (length: number, shareAt: (place: number) => number) => {
    let bar = 0
    while (bar < length / 3 && shareAt(bar) + shareAt(length - 1 - bar) === 0) bar++
    return bar > 0 && Math.min(shareAt(bar + BLUR), shareAt(length - 1 - bar - BLUR)) > 0.7 ? bar + BLUR : 0
  }
  const corner = area.top * width + area.left
  const across = barOf(widthOf(area), (x) => litShare(corner + x, width, heightOf(area)))
  return grow(area, -across, -barOf(heightOf(area), (y) => litShare(corner + y * width, 1, widthOf(area))))
}

/** So many pixels on each side of an area show the ground of a row. */
const BESIDE = 40

/** Fills each row of an area with the ground beside it, so that bands and gradients run on through it. */
export function paintOut(bitmap: Bitmap, area: Rect): void {
  const { left, top, right, bottom } = pixelsOf(area, bitmap)
  const [{ width }, colors] = [bitmap, wordsOf(bitmap)]
  for (let y = top; y < bottom; y++) {
    const row = colors.subarray(y * width, (y + 1) * width)
    const beside = [...row.subarray(Math.max(0, left - BESIDE), left), ...row.subarray(right, right + BESIDE)]
    const ground = beside.sort((a, b) => (a & 0xff00) - (b & 0xff00))[beside.length >> 1]
    row.fill(ground ?? colors[(top > 0 ? top - 1 : Math.min(bottom, bitmap.height - 1)) * width]!, left, right)
  }
}
