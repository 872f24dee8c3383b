// Keeps the slides that have been up, packed, to know one that returns.
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { count } from '../../../marks/collections.ts'
import { grow, holdsMiddle } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { type Cells, changedCells, either, shareIn, withAreas, without } from './cells.ts'
import { bodyOf, isFurniture, isOnPrint, isSpot, touches } from './losses.ts'
import { edgesIn, type Patch, patchesBetween } from './patches.ts'
import { printIn } from './print.ts'
import type { Look, Shown } from './showing.ts'

/** Bytes of packed pictures, which is some two thousand slides. Beyond it the oldest go, and are read anew if they return. */
const ROOM = 48e6
/** Seconds after a slide with print for which pictures without are kept too. */
const DECK_PAUSE = 120
/** The bits of a level that are kept. The others are noise, and do not pack. */
const KEPT_BITS = 0xf8
/** Cells along the side of a block, whose count of edges is compared first. */
const BLOCK = 4
/** How many of the likeliest are compared pixel by pixel. */
const TRIED = 6
/** Shares of the earlier one's edges: a return has at least the first, and with the second is most of it. */
const [SOME, MOST] = [0.08, 0.5]
/** Edges that may go in a patch by compression alone: so many, or this share of them. */
const [NOISE_EDGES, NOISE_SHARE] = [2, 0.12]

interface Kept {
  shown: Shown
  packed: Uint8Array
  /** Edges in each block; -1 where something lay over it. */
  blocks: Int16Array
  ignored: Cells
  pointer: Rect[]
}

export class Shelf {
  readonly #kept: Kept[] = []
  #bytes = 0
  #lastSlide = -Infinity

  /** Sets what `shown` repeats, or else keeps it. */
  file(shown: Shown, look: Look): void {
    const isInDeck = shown.seen[0] - this.#lastSlide <= DECK_PAUSE
    if (shown.kind === 'slide') this.#lastSlide = shown.seen[1]
    else if (shown.kind === 'blank' || !isInDeck) return
    const ignored = withAreas(look.ignored, shown.masks)
    const blocks = blocksOf(edgesIn(look.frame), ignored)
    const likely = this.#kept
      .map((kept) => ({ kept, ...compared(blocks, kept.blocks) }))
      .filter(({ share, surplus }) => share >= SOME && surplus < 0.3)
      .reverse()
      .sort((a, b) => a.distance - b.distance)
    const found = shown.scroll ? undefined : likely.slice(0, TRIED).find(({ kept }) => hasAllOf(kept, look, ignored))
    if (found) {
      Object.assign(shown, { repeats: found.kept.shown, isMostOf: found.share >= MOST })
      return
    }
    const packed = new Uint8Array(
      deflateRawSync(
        look.frame.pixels.map((level) => level & KEPT_BITS),
        { level: 2 },
      ),
    )
    this.#kept.push({ shown, packed, blocks, ignored, pointer: look.pointer })
    this.#bytes += packed.length
    while (this.#bytes > ROOM) this.#bytes -= this.#kept.shift()!.packed.length
  }
}

function blocksOf(edges: Cells, ignored: Cells): Int16Array {
  const columns = Math.ceil(edges.width / BLOCK)
  const blocks = new Int16Array(columns * Math.ceil(edges.height / BLOCK))
  edges.pixels.forEach((amount, cell) => {
    const block = Math.floor(cell / edges.width / BLOCK) * columns + Math.floor((cell % edges.width) / BLOCK)
    blocks[block] = ignored.pixels[cell] || blocks[block]! < 0 ? -1 : blocks[block]! + amount
  })
  return blocks
}

/** `surplus` is the share of the new one's edges that the old cannot have. Lacking some, as an earlier state does, costs little. */
function compared(now: Int16Array, old: Int16Array): { share: number; surplus: number; distance: number } {
  let [nowTotal, oldTotal, more, fewer] = [1, 1, 0, 0]
  for (let at = 0; at < now.length; at++) {
    if (now[at]! < 0 || old[at]! < 0) continue
    nowTotal += now[at]!
    oldTotal += old[at]!
    more += Math.max(0, now[at]! - old[at]!)
    fewer += Math.max(0, old[at]! - now[at]!) / (now[at] === 0 ? 50 : 1)
  }
  return { share: nowTotal / oldTotal, surplus: more / nowTotal, distance: more + fewer }
}

function hasAllOf(kept: Kept, { frame, pointer }: Look, ignored: Cells): boolean {
  const pixels = new Uint8Array(inflateRawSync(kept.packed)).map((level) => level + 4)
  const old: Gray = { gray: true, width: frame.width, height: frame.height, pixels }
  const changed = without(changedCells(frame, old), ignored)
  // What lay under the earlier one's inset was not read.
  const lines = printIn(frame).filter((line) => holdsMiddle(bodyOf(frame), line))
  if (lines.some((line) => touches(line, kept.shown.masks) && shareIn(changed, line) > 0.25)) return false
  const extras = patchesBetween(frame, old, without(changed, either(ignored, kept.ignored))).filter(
    (patch) =>
      !isFurniture(patch, frame) &&
      patch.inked > 0 &&
      patch.lost > Math.max(NOISE_EDGES, isSpot(patch.loss) ? 0 : patch.had * NOISE_SHARE),
  )
  const isPointer = (patch: Patch) => isSpot(patch.loss) && touches(patch.loss, [...pointer, ...kept.pointer])
  const isStray = (patch: Patch) => isSpot(patch) && patch.gained <= NOISE_EDGES && !isOnPrint(grow(patch, 4, 0), frame)
  const unexplained = extras.filter((patch) => !isPointer(patch))
  return unexplained.length === 0 || (unexplained.length === 1 && count(unexplained, isStray) === 1)
}
