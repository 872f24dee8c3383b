import type { Gray, Rect } from '../types.ts'

/** Pixels of a mask that touch, corners included. */
export interface Blob extends Rect {
  /** How many pixels it has, and how many horizontal runs they lie in. */
  area: number
  runs: number
}

/** The blobs of a mask, with the blob of each pixel: its index plus one, or 0 for none. */
export interface Islands {
  blobs: Blob[]
  owners: Int32Array
}

export function findIslands(mask: Gray): Islands {
  const owners = new Int32Array(mask.pixels.length)
  return { blobs: findBlobs(mask, owners), owners }
}

/** Clears the pixels of these blobs in their mask. */
export function erase({ width, pixels }: Gray, { blobs, owners }: Islands, gone: Iterable<Blob>): void {
  for (const blob of gone) {
    for (let y = blob.top; y < blob.bottom; y++) {
      for (let at = y * width + blob.left; at < y * width + blob.right; at++) {
        if (owners[at]! > 0 && blobs[owners[at]! - 1] === blob) pixels[at] = 0
      }
    }
  }
}

/** The blobs of a mask, in the order of their first pixels. */
export function findBlobs({ width, height, pixels }: Gray, owners?: Int32Array): Blob[] {
  const blobs: Blob[] = []
  const parents: number[] = []
  const rootOf = (label: number): number => {
    let root = label
    while (parents[root] !== root) root = parents[root] = parents[parents[root]!]!
    return root
  }
  const unite = (one: number, other: number): number => {
    const [kept, gone] = one < other ? [one, other] : [other, one]
    const [into, from] = [blobs[kept]!, blobs[gone]!]
    parents[gone] = kept
    extend(into, from.left, from.right, from.bottom, from.area, from.runs)
    return kept
  }

  // The runs of a row, as their start, end and label in turn.
  let above = new Int32Array(width * 2 + 3)
  let here = new Int32Array(width * 2 + 3)
  for (let y = 0, aboveEnd = 0; y < height; y++) {
    const row = y * width
    let hereEnd = 0
    for (let x = 0, first = 0; x < width; x++) {
      if (pixels[row + x] === 0) continue
      const start = x
      while (x < width && pixels[row + x] !== 0) x++
      while (first < aboveEnd && above[first + 1]! < start) first += 3
      let label = -1
      for (let run = first; run < aboveEnd && above[run]! <= x; run += 3) {
        const root = rootOf(above[run + 2]!)
        label = label < 0 || label === root ? root : unite(label, root)
      }
      if (label < 0) {
        label = parents.length
        parents.push(label)
        blobs.push({ left: start, top: y, right: x, bottom: y + 1, area: x - start, runs: 1 })
      } else extend(blobs[label]!, start, x, y + 1, x - start, 1)
      owners?.fill(label + 1, row + start, row + x)
      here[hereEnd++] = start
      here[hereEnd++] = x
      here[hereEnd++] = label
    }
    ;[above, here, aboveEnd] = [here, above, hereEnd]
  }
  if (owners) {
    let kept = 0
    const numbers = parents.map((parent, label) => (parent === label ? ++kept : 0))
    for (let at = 0; at < owners.length; at++) if (owners[at] !== 0) owners[at] = numbers[rootOf(owners[at]! - 1)]!
  }
  return blobs.filter((_, label) => parents[label] === label)
}

function extend(blob: Blob, left: number, right: number, bottom: number, area: number, runs: number): void {
  if (left < blob.left) blob.left = left
  if (right > blob.right) blob.right = right
  if (bottom > blob.bottom) blob.bottom = bottom
  blob.area += area
  blob.runs += runs
}
