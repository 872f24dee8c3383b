// The glances around the one that is being judged. Only what comes next tells a pointer or a speaker from a slide.
import { count } from '../../../marks/collections.ts'
import type { Gray } from '../../../marks/types.ts'
import { type Glance, SLIDE_RATE } from '../types.ts'
import { CELL, type Cells, changedCells, noCells, shareOf, spread } from './cells.ts'

/** Glances that are kept ahead of the one being judged, and behind it. Captions change twice in the first. */
export const [AHEAD, BEHIND] = [16 * SLIDE_RATE, 4 * SLIDE_RATE]
/** Levels. Neighbours that differ by at most the first are plain; a pixel that changes by more than the second moves. */
const [PLAIN, MOVED] = [1, 6]
/** Shares of the pixels. Footage has fewer plain ones than the first, and more that move than the second. */
const [PLAIN_SHARE, MOVING_SHARE] = [0.5, 0.35]
/** Where the first share of the pixels move, but at most the second leap by so many levels, it is noise or flicker. */
const [NOISY_SHARE, LEAPING_SHARE, LEAPT] = [0.2, 0.04, 28]
/** A cell is live if it or a neighbour changes in so many of so many steps, both before and after. */
const [LIVE_STEPS, LIVE_AMONG] = [4, 6]

export interface Frame extends Gray {
  index: number
  time: number
  /** The share of it that is of even colour. */
  plainness: number
  /** Whether it is a picture that moves all over. All its cells then count as changed. */
  footage: boolean
  /** Since the frame before. */
  changed: Cells
  changedShare: number
  /** The same, with their neighbours. */
  stirred: Cells
}

export class Reel {
  readonly #frames: Frame[] = []
  #count = 0

  /** A frame that leaves gives its memory to a new one, so whoever keeps one must copy it. */
  add(glance: Glance): Frame {
    const [width, height] = [glance.width, glance.height].map((side) => side - (side % CELL)) as [number, number]
    const slot = this.#count % (AHEAD + BEHIND + 1)
    const pixels = this.#frames[slot]?.pixels ?? new Uint8Array(width * height)
    if (width === glance.width) pixels.set(glance.pixels.subarray(0, pixels.length))
    else
      for (let y = 0; y < height; y++)
        pixels.set(glance.pixels.subarray(y * glance.width).subarray(0, width), y * width)
    const picture: Gray = { gray: true, width, height, pixels }
    const before = this.at(this.#count - 1) ?? picture
    const { plainness, isNoisy, footage } = sampled(before, picture)
    const changed = footage
      ? noCells(picture)
      : changedCells(before, picture, isNoisy && plainness < PLAIN_SHARE ? 2 * MOVED : 0)
    if (footage) changed.pixels.fill(1)
    const [changedShare, stirred] = footage ? [1, changed] : [shareOf(changed), spread(changed, 1)]
    const frame = {
      ...picture,
      index: this.#count++,
      time: glance.time,
      plainness,
      footage,
      changed,
      changedShare,
      stirred,
    }
    this.#frames[slot] = frame
    return frame
  }

  at(index: number): Frame | undefined {
    const frame = this.#frames[index % (AHEAD + BEHIND + 1)]
    return frame?.index === index ? frame : undefined
  }

  /** Those from `first` to `last`, as far as they are at hand. */
  between(first: number, last: number): Frame[] {
    const frames: Frame[] = []
    for (let index = Math.max(first, last - AHEAD - BEHIND); index <= last; index++) {
      const frame = this.at(index)
      if (frame) frames.push(frame)
    }
    return frames
  }

  /** The cells that are in motion before and after a frame. Near an end of the video, fewer steps must do. */
  liveAt({ index, changed }: Frame, besides: Cells): Cells {
    const live = { ...changed, pixels: new Uint8Array(changed.pixels.length) }
    const sides = [
      this.between(Math.max(1, index - LIVE_AMONG + 1), index),
      this.between(index + 1, index + LIVE_AMONG),
    ]
    const [fewBefore, fewAfter] = sides.map(({ length }) => Math.ceil((length * LIVE_STEPS) / LIVE_AMONG)) as [
      number,
      number,
    ]
    const [changesBefore, changesAfter] = sides.map((side) => count(side, ({ changedShare }) => changedShare > 0))
    if (changesBefore! < fewBefore || changesAfter! < fewAfter || fewBefore + fewAfter < LIVE_STEPS) return live
    const [before, after] = sides.map((side) =>
      tally(
        side.map(({ stirred }) => stirred),
        live,
      ),
    )
    for (let at = 0; at < live.pixels.length; at++) {
      if (before![at]! >= fewBefore && after![at]! >= fewAfter && besides.pixels[at] === 0) live.pixels[at] = 1
    }
    return live
  }
}

/** For each cell, how many of the masks have it. */
export function tally(masks: Cells[], like: Cells): Uint8Array {
  const counts = new Uint8Array(like.pixels.length)
  for (const { pixels } of masks) for (let at = 0; at < counts.length; at++) counts[at]! += pixels[at]!
  return counts
}

/** Looks at one pixel of each cell. Black bars around a film say nothing of it, and are left out. */
function sampled(before: Gray, { width, height, pixels }: Gray) {
  let [all, plain, moved, leapt] = [0, 0, 0, 0]
  for (let y = CELL / 2; y < height; y += CELL) {
    let plainHere = 0
    let lightest = 0
    for (let at = y * width + 2, end = (y + 1) * width; at < end; at += CELL) {
      const level = pixels[at]!
      const change = Math.abs(level - before.pixels[at]!)
      if (Math.abs(level - pixels[at + 2]!) <= PLAIN && Math.abs(level - pixels[at + 2 * width]!) <= PLAIN) plainHere++
      if (change > MOVED) moved++
      if (change > LEAPT) leapt++
      lightest |= level | change
    }
    if (lightest <= MOVED) continue
    all += width / CELL
    plain += plainHere
  }
  const plainness = all > 0 ? plain / all : 1
  const isNoisy = moved > all * NOISY_SHARE && leapt <= all * LEAPING_SHARE
  return { plainness, isNoisy, footage: plainness < PLAIN_SHARE && moved > all * MOVING_SHARE && !isNoisy }
}

export const copyOf = (frame: Frame): Frame => ({ ...frame, pixels: frame.pixels.slice() })
export const isPlain = ({ plainness }: Pick<Frame, 'plainness'>): boolean => plainness >= PLAIN_SHARE
