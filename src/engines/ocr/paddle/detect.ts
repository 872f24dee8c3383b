// Finds lines of text with PP-OCR's detector, which marks the core of each line.
import { count, median } from '../../../marks/collections.ts'
import { holdsMiddle, indexRects, middleY } from '../../../marks/geometry.ts'
import { shrink } from '../../../marks/pixels/gray.ts'
import { COARSE_EM, lettersAmong, type Sheet } from '../../../marks/pixels/sheet.ts'
import { boundsOfStrip, type Strip } from '../../../marks/pixels/strip.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Services } from '../../services.ts'
import { LEVELS, STRIDE, stripAround, stripsAmong } from './cores.ts'
import { gather } from './gather.ts'

/** The size in pixels at which the detector is shown the usual type. Its time grows with the square of this. */
const SHOWN_EM = 10
/** It is shown at least and at most so many pixels, as far as enlarging by the third allows. */
const FEWEST_PIXELS = 640 * 480
const MOST_PIXELS = 2400 * 1800
const MOST_ENLARGEMENT = 2
/** Ems of paper are kept around all print, so that what stood apart stays apart. */
const MARGIN = 2
/** The page is looked at again if the smallest so many of its lines, which are so many ems high, want this much more. */
const SMALL_SHARE = 0.2
const LINE_EMS = 1.35
const WORTH_LOOKING = 1.25
/** Closely set lines may come as one, this many times as high as others. The page is then looked at this many times as large. */
const STACKED = 1.5
const CLOSER = 1.6
/** Each then has so many letters, and this share of those of both. */
const [FEWEST_IN_ROW, ROW_SHARE] = [4, 0.3]
/** The core of coarse print is fatter, so it grows up and down by only this share of the usual. */
const COARSE_GROWTH = 0.67
/** A core's own direction counts when it is this many times as long as it is thick. */
const ELONGATED = 3.5

export async function detect({ gray, blobs, em }: Sheet, path: string, services: Services): Promise<Strip[]> {
  const scaleFor = (pixels: number) => Math.sqrt(pixels / (gray.width * gray.height))
  const scaleOf = (size: number) =>
    Math.min(Math.max(SHOWN_EM / size, scaleFor(FEWEST_PIXELS)), scaleFor(MOST_PIXELS), MOST_ENLARGEMENT)
  const shaping = { elongated: ELONGATED, growth: em < COARSE_EM ? COARSE_GROWTH : 1 }
  const look = async (scale: number): Promise<Strip[]> => {
    const sideFor = (own: number) => Math.max(1, Math.round((own * scale) / STRIDE)) * STRIDE
    const small = shrink(gray, sideFor(gray.width), sideFor(gray.height))
    const { width, height, pixels, columns, rows } = gather(small, Math.ceil(em * scale * MARGIN), STRIDE)
    const [map] = await services.infer({ path, inputs: [{ shape: [1, 3, height, width], pixels, ...LEVELS }] })
    const odds = map!.data as Float32Array
    const [across, down] = [gray.width / small.width, gray.height / small.height]
    return stripsAmong(odds, width, (core) => {
      const xs = core.map((at) => (columns[at % width]! + 0.5) * across)
      const ys = core.map((at) => (rows[Math.floor(at / width)]! + 0.5) * down)
      return stripAround(xs, ys, (across + down) / 2, shaping)
    })
  }
  const strips = await look(scaleOf(em))
  // Blurred letters run together and seem larger than they are, and a page may have much print that is smaller.
  const heights = strips.filter((strip) => strip.length > strip.height * 4).map((strip) => strip.height)
  const small = heights.sort((a, b) => a - b)[Math.floor(heights.length * SMALL_SHARE)]
  const isStacked = hasStacks(strips, lettersAmong(blobs, gray), median(heights))
  const better = Math.max(small ? scaleOf(small / LINE_EMS) : 0, isStacked ? scaleOf(em / CLOSER) : 0)
  return better > scaleOf(em) * WORTH_LOOKING ? look(better) : strips
}

/** Whether a strip is high enough for two lines of the `usual` height, and holds two rows of letters. */
function hasStacks(strips: Strip[], letters: Rect[], usual: number): boolean {
  const lettersIn = indexRects(letters)
  return strips.some((strip) => {
    if (Math.abs(strip.angle) > 45 || strip.height < usual * STACKED) return false
    const box = boundsOfStrip(strip)
    const own = lettersIn(box).filter((letter) => holdsMiddle(box, letter))
    const [over, under] = [
      count(own, (letter) => letter.bottom < middleY(box) + usual * 0.1),
      count(own, (letter) => letter.top > middleY(box) - usual * 0.1),
    ]
    return Math.min(over, under) >= Math.max(FEWEST_IN_ROW, own.length * ROW_SHARE)
  })
}
