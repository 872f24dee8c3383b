// Follows a small patch of one picture to its place in another, to a fraction of a pixel.
import { type Homography, type Match, project } from '../fitting.ts'
import type { Gray, Point } from '../types.ts'

const MOST_STEPS = 8
/** In pixels: a step this short ends the search, and one that has strayed this far has lost its patch. */
const SETTLED = 0.02
const FARTHEST = 5
/** The correlation of two patches that show the same. */
export const SAME_PATCH = 0.8

/** Lucas and Kanade's method, blind to brightness and contrast. One patch is taken, and then sought. */
export class Patch {
  /** In pixels: how far from the picture's edge its middle must lie. */
  readonly margin: number
  /** Where the last search ended: how far from the place that it was taken at. */
  across = 0
  down = 0
  readonly #reach: number
  readonly #own: Float32Array
  readonly #seen: Float32Array
  readonly #acrosses: Float32Array
  readonly #downs: Float32Array
  #x = 0
  #y = 0
  /** Of the patch and its slopes: their means, and the sums of their products about those. */
  readonly #sums = { own: 0.5, x: 0.5, y: 0.5, ownOwn: 0.5, ownX: 0.5, ownY: 0.5, xx: 0.5, xy: 0.5, yy: 0.5 }

  /** `reach` is half of its side, in pixels. */
  constructor(reach: number) {
    const plane = () => new Float32Array((reach * 2 + 1) ** 2)
    this.#reach = reach
    this.margin = reach + 1
    this.#own = plane()
    this.#seen = plane()
    this.#acrosses = plane()
    this.#downs = plane()
  }

  /** Takes the patch about a whole pixel. */
  take({ width, pixels }: Gray, x: number, y: number): void {
    const [reach, owns, acrosses, downs, sums] = [this.#reach, this.#own, this.#acrosses, this.#downs, this.#sums]
    let o = 0,
      a = 0,
      d = 0,
      oo = 0,
      oa = 0,
      od = 0,
      aa = 0,
      ad = 0,
      dd = 0
    for (let row = -reach, to = 0; row <= reach; row++) {
      for (let at = (y + row) * width + x - reach, end = at + reach * 2; at <= end; at++, to++) {
        const own = pixels[at]!
        const across = pixels[at + 1]! - pixels[at - 1]!
        const down = pixels[at + width]! - pixels[at - width]!
        owns[to] = own
        acrosses[to] = across
        downs[to] = down
        o += own
        a += across
        d += down
        oo += own * own
        oa += own * across
        od += own * down
        aa += across * across
        ad += across * down
        dd += down * down
      }
    }
    const area = owns.length
    this.#x = x
    this.#y = y
    sums.own = o / area
    sums.x = a / area
    sums.y = d / area
    sums.ownOwn = oo - o * sums.own
    sums.ownX = oa - o * sums.x
    sums.ownY = od - o * sums.y
    sums.xx = aa - a * sums.x
    sums.xy = ad - a * sums.y
    sums.yy = dd - d * sums.y
  }

  /** In levels a pixel: its usual slope in its flattest direction, and in its steepest. */
  slopes(): [least: number, most: number] {
    const { xx, xy, yy } = this.#sums
    const [mean, gap] = [(xx + yy) / 2, Math.hypot((xx - yy) / 2, xy)]
    const slopeOf = (squares: number) => Math.sqrt(Math.max(0, squares) / this.#own.length) / 2
    return [slopeOf(mean - gap), slopeOf(mean + gap)]
  }

  /**
   * From the patch's middle to the place whose motion a search gives when the picture grows or shrinks: that nearest
   * to the lines of all its edges, after Förstner.
   */
  focus(): Point {
    const { x, y, xx, xy, yy } = this.#sums
    const side = this.#reach * 2 + 1
    let [pullX, pullY] = [0, 0]
    for (let at = 0; at < side * side; at++) {
      const across = this.#acrosses[at]!
      const down = this.#downs[at]!
      const outward = across * ((at % side) - this.#reach) + down * (Math.floor(at / side) - this.#reach)
      pullX += (across - x) * outward
      pullY += (down - y) * outward
    }
    const spread = xx * yy - xy * xy
    return [(yy * pullX - xy * pullY) / spread, (xx * pullY - xy * pullX) / spread]
  }

  /** Searches from an offset, in `other` as seen through `map`. Gives the correlation where it ends, or 0 if lost. */
  seek(other: Gray, across: number, down: number, map?: Homography): number {
    const [seens, owns, acrosses, downs, sums] = [this.#seen, this.#own, this.#acrosses, this.#downs, this.#sums]
    const { ownOwn, ownX, ownY, xx, xy, yy } = sums
    // The slopes were kept at twice their size.
    const scale = 2 / (xx * yy - xy * xy)
    this.across = across
    this.down = down
    for (let step = 1; ; step++) {
      const x = this.#x + this.across
      const y = this.#y + this.down
      if (!((this.across - across) ** 2 + (this.down - down) ** 2 <= FARTHEST ** 2)) return 0
      if (!(map ? this.#sampleMapped(other, map, x + 0.5, y + 0.5) : this.#sample(other, x, y))) return 0
      let s = 0,
        ss = 0,
        so = 0,
        sa = 0,
        sd = 0
      for (let at = 0; at < seens.length; at++) {
        const seen = seens[at]!
        s += seen
        ss += seen * seen
        so += seen * owns[at]!
        sa += seen * acrosses[at]!
        sd += seen * downs[at]!
      }
      const gain = Math.sqrt(ownOwn / (ss - (s * s) / seens.length))
      const pullX = ownX - (sa - s * sums.x) * gain
      const pullY = ownY - (sd - s * sums.y) * gain
      const dx = (yy * pullX - xy * pullY) * scale
      const dy = (xx * pullY - xy * pullX) * scale
      this.across += dx
      this.down += dy
      if (step === MOST_STEPS || !(dx * dx + dy * dy > SETTLED ** 2)) {
        return Number.isFinite(dx + dy) ? ((so - s * sums.own) * gain) / ownOwn : 0
      }
    }
  }

  /** Samples the patch about a place. False if that leaves the picture. */
  #sample({ width, height, pixels }: Gray, x: number, y: number): boolean {
    const reach = this.#reach
    const seen = this.#seen
    if (!(x >= reach && y >= reach && x < width - 1 - reach && y < height - 1 - reach)) return false
    const along = x - (x | 0)
    const under = y - (y | 0)
    for (let row = -reach, to = 0; row <= reach; row++) {
      let at = ((y | 0) + row) * width + (x | 0) - reach
      let left = pixels[at]! + (pixels[at + width]! - pixels[at]!) * under
      for (const end = at + reach * 2; at++ <= end; ) {
        const right = pixels[at]! + (pixels[at + width]! - pixels[at]!) * under
        seen[to++] = left + (right - left) * along
        left = right
      }
    }
    return true
  }

  #sampleMapped({ width, height, pixels }: Gray, map: Homography, x: number, y: number): boolean {
    const [reach, seen] = [this.#reach, this.#seen]
    const [middle, right, below] = [project(map, x, y), project(map, x + 1, y), project(map, x, y + 1)]
    const [a, b, c, d] = [right[0] - middle[0], right[1] - middle[1], below[0] - middle[0], below[1] - middle[1]]
    for (let row = -reach, to = 0; row <= reach; row++) {
      for (let column = -reach; column <= reach; column++) {
        const u = middle[0] - 0.5 + a * column + c * row
        const v = middle[1] - 0.5 + b * column + d * row
        if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) return false
        const at = (v | 0) * width + (u | 0)
        const along = u - (u | 0)
        const upper = pixels[at]! + (pixels[at + 1]! - pixels[at]!) * along
        const lower = pixels[at + width]! + (pixels[at + width + 1]! - pixels[at + width]!) * along
        seen[to++] = upper + (lower - upper) * (v - (v | 0))
      }
    }
    return true
  }
}

const wide = new Patch(6)
export const PATCH_MARGIN = wide.margin

/** Where a corner of one picture lies in the other. The search starts where `map` puts it. */
export function track([one, other]: [Gray, Gray], map: Homography, [x, y]: Point): Match | undefined {
  wide.take(one, x, y)
  if (wide.seek(other, 0, 0, map) < SAME_PATCH) return undefined
  return [[x + 0.5, y + 0.5], project(map, x + 0.5 + wide.across, y + 0.5 + wide.down)]
}
