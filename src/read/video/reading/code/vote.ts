// A listing draws each character many times in one way, so its cells vouch for one another.
import { groupBy, least, sum } from '../../../../marks/collections.ts'
import { type Row, shapeOf } from './cells.ts'
import type { Sign } from './types.ts'

interface Cell {
  shape: Float32Array
  /** What the engine read in it, once or twice. */
  readings: Sign[]
  column: number
}

/** A character's mean shape is made of the cells that were read this surely. */
const SURE = 0.8
/** A cell that was not read takes the character whose shape is within this distance. */
const NEAR = 0.16
/** A cell gives up its reading for a character that is this many times as near, and has so many cells. */
const [NEARER, FEWEST_WITNESSES] = [1.8, 2]
/** The confidence of a character that was told by its shape alone. */
const BY_SHAPE = 0.7

export function settled(rows: Row[], readings: Sign[][][]): Sign[][] {
  const cells = rows.map(({ ink, inked }, row) =>
    inked.map(
      (column): Cell => ({
        column,
        shape: shapeOf(ink, column),
        readings: readings.flatMap((own) => own[row]!.filter((sign) => sign.column === column)),
      }),
    ),
  )
  const sure = cells
    .flat()
    .filter(
      (cell) =>
        cell.readings.length > 0 &&
        cell.readings.every(({ text }) => text === cell.readings[0]!.text) &&
        choiceOf(cell)!.confidence >= SURE &&
        choiceOf(cell)!.text < '\x80',
    )
  const kinds = [...groupBy(sure, (cell) => choiceOf(cell)!.text)].map(([text, own]) => {
    const total = own[0]!.shape.map((_, at) => sum(own, ({ shape }) => shape[at]!))
    return { text, members: new Set(own), total, square: dot(total, total) }
  })
  const signOf = (cell: Cell): Sign[] => {
    const read = choiceOf(cell)
    // A cell is no witness for itself.
    const matches = kinds.flatMap(({ text, members, total, square }) => {
      const [product, isOwn] = [dot(total, cell.shape), members.has(cell)]
      const witnesses = members.size - Number(isOwn)
      const likeness = isOwn ? (product - 1) / Math.sqrt(square - 2 * product + 1) : product / Math.sqrt(square)
      return witnesses > 0 ? { text, witnesses, distance: 1 - likeness } : []
    })
    const nearest = least(matches, ({ distance }) => distance)
    const own = matches.find(({ text }) => text === read?.text)
    const byShape = nearest && { column: cell.column, text: nearest.text, confidence: BY_SHAPE }
    if (!read) return nearest && nearest.distance < NEAR ? [byShape!] : lowSignOf(cell)
    if (!nearest || nearest === own || nearest.distance > NEAR) return [read]
    if (cell.readings.some(({ text }) => text === nearest.text)) return [byShape!]
    const isOutvoted = own
      ? own.distance > nearest.distance * NEARER && nearest.witnesses >= FEWEST_WITNESSES
      : read.confidence < SURE
        ? nearest.distance < NEAR / 2
        : read.text > '\x7f' && nearest.distance < NEAR / 4
    return [isOutvoted ? byShape! : read]
  }
  return cells.map((row) => row.flatMap(signOf))
}

const choiceOf = ({ readings }: Cell): Sign | undefined =>
  least(readings, ({ text, confidence }) => (text < '\x80' ? -confidence : -confidence / 2))

function dot(one: Float32Array, other: Float32Array): number {
  let total = 0
  for (let at = 0; at < one.length; at++) total += one[at]! * other[at]!
  return total
}

/** The small signs that engines drop, by where their ink lies: from the top of the row, and how far across the cell. */
const SMALL_SIGNS = [
  { text: '_', height: 0.89, width: 0.28 },
  { text: '.', height: 0.69, width: 0.11 },
  { text: ',', height: 0.77, width: 0.11 },
  { text: '-', height: 0.5, width: 0.19 },
  { text: "'", height: 0.25, width: 0.09 },
  { text: '"', height: 0.25, width: 0.19 },
  { text: '`', height: 0.12, width: 0.12 },
]
/** Their ink is spread over at most this share of the row's height, to either side. */
const SMALL = 0.11

function lowSignOf({ shape, column }: Cell): Sign[] {
  const across = Math.sqrt(shape.length / 2)
  const mean = (value: (x: number, y: number) => number) =>
    shape.reduce(
      (total, depth, at) =>
        total + depth ** 2 * value(((at % across) + 0.5) / across, (Math.floor(at / across) + 0.5) / across / 2),
      0,
    )
  const [middle, height] = [mean((x) => x), mean((_, y) => y)]
  const [width, spread] = [mean((x) => (x - middle) ** 2), mean((_, y) => (y - height) ** 2)].map(Math.sqrt)
  if (spread! > SMALL) return []
  const { text } = least(SMALL_SIGNS, (sign) => Math.hypot(sign.height - height, sign.width - width!))!
  return [{ column, text, confidence: BY_SHAPE }]
}
