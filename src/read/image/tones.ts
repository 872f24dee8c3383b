// What a picture's tones say of it, before any model runs.
import { count, median } from '../../marks/collections.ts'
import type { Bitmap } from '../../marks/types.ts'

/** The picture is judged in so many cells along its longer side, by so many samples along each. */
const [CELLS, SAMPLES] = [48, 8]
/** A picture with no more contrast than so many levels is blank. */
const BLANK_LEVELS = 20
/** A cell is flat when its samples lie within so many levels. */
const FLAT_LEVELS = 3
/** The flat ground of a design varies by less than this share of the picture's contrast, which no fog does. */
const FLAT_SHARE = 0.01
/** A cell is drawn when this share of its samples lie at two of so many steps from its darkest to its lightest. */
const [TWO_TONES, STEPS] = [0.62, 10]
/** Shares of the whole picture's contrast: a cell is bare ground when it has less, and lies as near to the ground. */
const [GRAIN, NEAR_GROUND] = [0.12, 0.12]

/** Levels: print is darker than its paper by the first, and paper is lighter than the second. */
const [PRINT_LEVELS, PAPER_LEVEL] = [40, 90]

/** Shares of the picture. */
export interface Tones {
  flat: number
  /** What is drawn dark on a light ground. */
  inked: number
  /** Marks of one tone on another, as print and line art are. */
  drawn: number
  /** Tones that pass into one another, as light on a thing does. */
  shaded: number
}

interface Cell {
  darkest: number
  lightest: number
  middle: number
  isTwoToned: boolean
}

export function tonesOf(bitmap: Bitmap): Tones {
  const cells = cellsOf(bitmap)
  const contrast = Math.max(...cells.map((cell) => cell.lightest)) - Math.min(...cells.map((cell) => cell.darkest))
  const ground = median(cells.map((cell) => cell.middle))
  const marked = cells.filter(({ darkest, lightest, middle }) => {
    const range = lightest - darkest
    return (
      contrast > BLANK_LEVELS &&
      range > FLAT_LEVELS &&
      (range > contrast * GRAIN || Math.abs(middle - ground) > contrast * NEAR_GROUND)
    )
  })
  const drawn = count(marked, (cell) => cell.isTwoToned)
  const shareOf = (some: number) => some / (cells.length || 1)
  return {
    flat: shareOf(count(cells, ({ darkest, lightest }) => lightest - darkest <= contrast * FLAT_SHARE)),
    inked: shareOf(count(marked, isInked)),
    drawn: shareOf(drawn),
    shaded: shareOf(marked.length - drawn),
  }
}

const isInked = ({ darkest, middle, lightest }: Cell): boolean =>
  middle > PAPER_LEVEL && middle - darkest > Math.max(PRINT_LEVELS, (lightest - middle) * 4)

function cellsOf({ width, height, pixels }: Bitmap): Cell[] {
  const side = Math.max(SAMPLES, Math.max(width, height) / CELLS)
  const cells: Cell[] = []
  const levels = new Uint8Array(SAMPLES ** 2)
  const steps = new Uint8Array(STEPS)
  for (let top = 0; top + side <= height; top += side) {
    for (let left = 0; left + side <= width; left += side) {
      for (let sample = 0; sample < levels.length; sample++) {
        const x = Math.floor(left + ((sample % SAMPLES) * side) / SAMPLES)
        const at = (Math.floor(top + (Math.floor(sample / SAMPLES) * side) / SAMPLES) * width + x) * 4
        levels[sample] = (pixels[at]! + 2 * pixels[at + 1]! + pixels[at + 2]!) >> 2
      }
      levels.sort()
      const [darkest, lightest] = [levels[0]!, levels.at(-1)!]
      steps.fill(0)
      for (const level of levels) steps[Math.floor(((level - darkest) * STEPS) / (lightest - darkest + 1))]!++
      steps.sort()
      const isTwoToned = steps.at(-1)! + steps.at(-2)! >= levels.length * TWO_TONES
      cells.push({ darkest, lightest, middle: levels[levels.length >> 1]!, isTwoToned })
    }
  }
  return cells
}
