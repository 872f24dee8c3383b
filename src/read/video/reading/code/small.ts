// Engines drop and confuse the smallest signs, which their place in a cell tells apart.
import { count, least, sum } from '../../../../marks/collections.ts'

/** The middle of each one's ink, as a share of its row from the top, and how far that is spread across its cell. */
const SIGNS = [
  { text: '_', height: 0.89, width: 0.28 },
  { text: '.', height: 0.69, width: 0.11 },
  { text: ',', height: 0.77, width: 0.11 },
  { text: '-', height: 0.5, width: 0.19 },
  { text: "'", height: 0.25, width: 0.09 },
  { text: '"', height: 0.25, width: 0.19 },
]
/** Their ink is spread up and down by at most this share of the row. */
const SMALL = 0.11
/** Shares of the row: a quote lies over the first, and a stop under the second. */
const [HIGH, LOW] = [0.36, 0.58]
/** The correlation from which a quote leans as a backtick does. */
const LEANING = 0.3

/** What a cell holds, given what was `read` in it. */
export function smallSignOf(shape: Float32Array, read: string | undefined): string | undefined {
  const across = Math.sqrt(shape.length / 2)
  if (isBarred(shape, across)) return '='
  if (read !== undefined && !/['^.,]/.test(read)) return read
  const weights = shape.map((depth) => depth ** 4)
  const whole = weights.reduce((a, b) => a + b)
  const mean = (value: (x: number, y: number) => number) =>
    weights.reduce(
      (total, weight, at) =>
        total + weight * value(((at % across) + 0.5) / across, (Math.floor(at / across) + 0.5) / across / 2),
      0,
    ) / whole
  const [middle, height] = [mean((x) => x), mean((_, y) => y)]
  const [width, spread] = [Math.sqrt(mean((x) => (x - middle) ** 2)), Math.sqrt(mean((_, y) => (y - height) ** 2))]
  if (!(spread <= SMALL)) return read
  if (height < HIGH && mean((x, y) => (x - middle) * (y - height)) > width * spread * LEANING) return '`'
  const isInPlace = read !== undefined && (/['^]/.test(read) ? height < LOW : height > HIGH)
  return isInPlace ? read : least(SIGNS, (sign) => Math.hypot(sign.height - height, sign.width - width))!.text
}

/** This share of such a cell's ink is the same from side to side. */
const EVEN = 0.93

/** Whether a cell has two or three level bars, as a part of the ligature that some faces draw for `==` has. */
function isBarred(shape: Float32Array, across: number): boolean {
  const rows = Array.from({ length: across * 2 }, (_, y) =>
    shape.subarray(y * across, (y + 1) * across).reduce((a, b) => a + b),
  )
  const deepest = Math.max(...rows)
  const high = count(rows, (row) => row > deepest / 2)
  const span = rows.findLastIndex((row) => row > deepest / 2) - rows.findIndex((row) => row > deepest / 2) + 1
  return (
    sum(rows, (row) => row * row) / across > EVEN &&
    span > across / 2 - 1 &&
    (span > high || (high > 3 && high < across * 0.7))
  )
}
