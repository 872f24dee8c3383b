// Keeps track of what lies over the slides: insets, captions, and whatever else is in motion.
import { grow, holdsMiddle } from '../../../marks/geometry.ts'
import { erase, findIslands } from '../../../marks/pixels/blobs.ts'
import type { Rect } from '../../../marks/types.ts'
import { areOn, type Captions, captionsIn } from './captions.ts'
import { type Cells, either, inPixels, noCells, spread, withAreas } from './cells.ts'
import { isBack, lasts, neverRests, walkersIn, withNewInsets } from './insets.ts'
import { mayHavePrint } from './kinds.ts'
import type { Patch } from './patches.ts'
import { printIn } from './print.ts'
import { BEHIND, type Frame, isPlain, type Reel } from './reel.ts'

/** Pixels around an inset into which its changes bleed. */
const BLEED = 2
/** Cells in motion that are too few to be text that scrolls or dissolves. */
const FEW_CELLS = 40

/** What is not of the slide in one frame. */
export interface Cover {
  insets: Rect[]
  /** The cells of the insets. */
  covered: Cells
  /** Those, and the cells in which something plays. */
  ignored: Cells
}

export class Overlays {
  readonly #reel: Reel
  #insets: Rect[] = []
  /** Insets that went lately, as they do in a fade, with the index of the frame. */
  #gone: { inset: Rect; index: number }[] = []
  #captions: Captions | undefined

  constructor(reel: Reel) {
    this.#reel = reel
  }

  /** Once for each frame. */
  pass(frame: Frame): void {
    const [reel, { index }] = [this.#reel, frame]
    const back = this.#gone
      .filter(({ inset }) => !frame.footage && isBack(inset, frame, reel))
      .map(({ inset }) => inset)
    const lasting = this.#insets.filter((inset) => lasts(inset, frame, reel))
    this.#gone = [
      ...this.#gone.filter((gone) => !back.includes(gone.inset) && gone.index > index - BEHIND),
      ...this.#insets.filter((inset) => !lasting.includes(inset)).map((inset) => ({ inset, index })),
    ]
    this.#insets = [...lasting, ...back.filter((inset) => !lasting.some((other) => holdsMiddle(other, inset)))]
  }

  searchInsets(frame: Frame): void {
    this.#insets = withNewInsets(this.#insets, frame, this.#reel)
  }

  /** Print in motion is a slide that changes, unless it never rests. It is looked for only where a slide may be. */
  coverOf(frame: Frame, isSlide: boolean): Cover {
    const insets = this.#insets
    const covered = withAreas(
      noCells(frame),
      insets.map((inset) => grow(inset, BLEED)),
    )
    const live = this.#reel.liveAt(frame, covered)
    const isBusy =
      this.#reel.at(frame.index + 1)!.changedShare * live.pixels.length > FEW_CELLS || live.pixels.includes(1)
    if (!isBusy) return { insets, covered, ignored: covered }
    if (!isSlide && !(isPlain(frame) && mayHavePrint(frame)))
      return { insets, covered, ignored: either(covered, spread(live, 1)) }
    const islands = findIslands(live)
    const isPrinted = (area: Rect) => printIn(frame).some((line) => holdsMiddle(area, line))
    const changing = islands.blobs.filter(
      (blob) => blob.area > FEW_CELLS && !neverRests(inPixels(blob), frame, this.#reel) && isPrinted(inPixels(blob)),
    )
    erase(live, islands, changing)
    return {
      insets,
      covered,
      ignored: withAreas(either(covered, spread(live, 1)), walkersIn(frame, covered, this.#reel)),
    }
  }

  captionsAt(frame: Frame): Rect | undefined {
    return areOn(this.#captions, frame) ? this.#captions : undefined
  }

  /** The captions that changed with these patches, if they did. */
  captionsAmong(patches: Patch[], frames: [Frame, Frame], { covered }: Cover): Rect | undefined {
    const captions = captionsIn(patches, this.#captions, frames, covered, this.#reel)
    this.#captions = captions ?? this.#captions
    return captions
  }
}
