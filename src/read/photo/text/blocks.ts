// Gathers a photo's lines into blocks, and puts those in reading order.
import { orderBlocks } from '../../../layout/order.ts'
import type { FigureBlock } from '../../../layout/types.ts'
import { commonest, connectedGroups, least, splitWhere } from '../../../marks/collections.ts'
import { bounds, heightOf, middleY, overlapX, overlapY } from '../../../marks/geometry.ts'
import { partOf, type Strip, turnedBounds } from '../../../marks/pixels/strip.ts'
import { turnBetween } from '../../../marks/plane.ts'
import type { Rect } from '../../../marks/types.ts'
import type { WrittenLine } from './reading.ts'
import type { ReadWord } from './words.ts'

export interface Block {
  /** From the top down. Each is the lines that stand side by side, from the left. */
  rows: WrittenLine[][]
  /** These two are those of its longest line. */
  angle: number
  height: number
}

/** The lines of a block differ by at most so many degrees, and by this ratio in height. */
const [SAME_ANGLE, SAME_HEIGHT] = [12, 1.5]
/** In heights of a line: the most that lies between it and the next below, and the next beside it. */
const [LEADING, SPACE] = [0.75, 1]
/** Lines are of one row when they share this much of their height. */
const SAME_ROW = 0.6

export const stripOf = (line: Strip, { from, to }: Pick<ReadWord, 'from' | 'to'>): Strip =>
  partOf(line, { left: from, right: to, top: 0, bottom: line.height })

/** The box of a line's words, once the picture is turned so that what ran at `angle` is level. */
const levelled = (line: WrittenLine, angle: number): Rect =>
  turnedBounds(stripOf(line, { from: line.words[0]!.from, to: line.words.at(-1)!.to }), angle)

export function findBlocks(lines: WrittenLine[]): Block[] {
  const groups = connectedGroups(lines, (line) =>
    lines.filter((other) => other.length <= line.length && adjoins(line, other)),
  )
  return inOrder(groups.map(blockOf))
}

const isBeside = (a: Rect, b: Rect): boolean => overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) * SAME_ROW

function adjoins(line: WrittenLine, shorter: WrittenLine): boolean {
  const [low, high] = [Math.min(line.height, shorter.height), Math.max(line.height, shorter.height)]
  if (turnBetween(line.angle, shorter.angle) > SAME_ANGLE || high > low * SAME_HEIGHT) return false
  const [a, b] = [levelled(line, line.angle), levelled(shorter, line.angle)]
  return isBeside(a, b) ? overlapX(a, b) > -low * SPACE : overlapX(a, b) > 0 && overlapY(a, b) > -low * LEADING
}

function blockOf(lines: WrittenLine[]): Block {
  const { angle, height } = least(lines, ({ length }) => -length)!
  const placed = lines.map((line) => ({ ...levelled(line, angle), line })).sort((a, b) => middleY(a) - middleY(b))
  const rows = splitWhere(placed, (box, [first]) => !isBeside(box, first!))
  return { rows: rows.map((row) => row.sort((a, b) => a.left - b.left).map(({ line }) => line)), angle, height }
}

/** By columns and bands, with the picture held so that most of its text is upright. */
function inOrder(blocks: Block[]): Block[] {
  const lines = blocks.flatMap(({ rows }) => rows.flat())
  const turn =
    commonest(
      lines,
      ({ angle }) => (Math.round(angle / 90) * 90 + 360) % 360,
      ({ words }) => words.length,
    ) ?? 0
  const areas = new Map(
    blocks.map((block): [FigureBlock, Block] => {
      const area = bounds(block.rows.flat().map((line) => levelled(line, turn)))
      return [{ ...area, kind: 'figure', labels: [], captions: [] }, block]
    }),
  )
  return orderBlocks([...areas.keys()]).map((area) => areas.get(area as FigureBlock)!)
}
