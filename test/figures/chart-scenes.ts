// Charts built by hand, as scenes, and what the reader makes of them.
import { readChart } from '../../src/figures/chart/index.ts'
import { labelOf } from '../../src/figures/labels.ts'
import { namingOf } from '../../src/figures/nodes.ts'
import { bounds } from '../../src/marks/geometry.ts'
import { shapeOf } from '../../src/marks/plane.ts'

export const [BLUE, RED, GREEN, BLACK] = [0x2060c0, 0xd03020, 0x30a040, 0]
const [SIZE, ADVANCE] = [10, 5.5]

/** Centred on `y`. `align` is 0 where `x` is its left end, and 1 where that is its right end. `^` raises the rest. */
export function text(words, x, y, { align = 0.5, size = SIZE, color = BLACK, upright = false } = {}) {
  const [plain, raised = ''] = words.split('^')
  const advance = (ADVANCE * size) / SIZE
  const start = -align * (plain + raised).length * advance
  const letters = [...(plain + raised)].flatMap((letter, at, all) => {
    const [from, to, half] = [start + at * advance, start + (at + 1) * advance, 0.36 * size]
    const box = upright
      ? { left: x - half, right: x + half, top: y - to, bottom: y - from }
      : { left: x + from, right: x + to, top: y - half, bottom: y + half }
    const script = at >= plain.length ? 'super' : undefined
    return letter === ' ' ? [] : { ...box, text: letter, spaced: all[at - 1] === ' ', script }
  })
  return labelOf(letters, { size, angle: upright ? -90 : 0, color, bold: false })
}

export const fill = (points, color) => shapeOf([...points, points[0]], color)
export const line = (points, color = BLACK) => ({ ...shapeOf(points, color), width: 1 })
export const rule = (x, y, toX, toY, color) =>
  line(
    [
      [x, y],
      [toX, toY],
    ],
    color,
  )
export const box = (left, top, right, bottom, color) =>
  fill(
    [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
    color,
  )

export const onCircle = (x, y, radius, degrees) => [
  x + radius * Math.sin((degrees * Math.PI) / 180),
  y - radius * Math.cos((degrees * Math.PI) / 180),
]
export const arc = (x, y, radius, from, to) =>
  Array.from({ length: 25 }, (_, at) => onCircle(x, y, radius, from + ((to - from) * at) / 24))
export const dot = (x, y, color) => fill(arc(x, y, 3, 0, 345), color)

/** A mark or a label, further right. */
export const moved = (part, by) => ({
  ...part,
  left: part.left + by,
  right: part.right + by,
  ...(part.points
    ? { points: part.points.map(([x, y]) => [x + by, y]) }
    : { letters: part.letters.map((letter) => ({ ...letter, left: letter.left + by, right: letter.right + by })) }),
})

/** The plot runs from x = 60 to 360, and from y = 240 up to 40. */
export const yAt = (share) => 240 - 200 * share
export const xAt = (index, count) => 60 + (300 * (index + 0.5)) / count

export const valueAxis = (ticks, right = false) =>
  ticks.flatMap((tick, at) => {
    const y = yAt(at / (ticks.length - 1))
    return right
      ? [rule(360, y, 364, y), text(tick, 368, y, { align: 0 })]
      : [rule(56, y, 60, y), text(tick, 52, y, { align: 1 })]
  })

export const categories = (names) => [
  rule(60, 240, 360, 240),
  ...names.map((name, at) => text(name, xAt(at, names.length), 252)),
]

/** Heights are shares of the plot's. */
export const bars = (heights, color = BLUE, { shift = 0, floors = [] } = {}) =>
  heights.flatMap((height, at) => {
    const [x, floor] = [xAt(at, heights.length) + shift, floors[at] ?? 0]
    const ends = [yAt(floor), yAt(floor + height)]
    return height ? box(x - 10, Math.min(...ends), x + 10, Math.max(...ends), color) : []
  })

export const curve = (heights, color = BLUE) =>
  line(
    heights.map((height, at) => [xAt(at, heights.length), yAt(height)]),
    color,
  )

export const overBars = (texts, heights) =>
  texts.map((own, at) => text(own, xAt(at, texts.length), yAt(heights[at]) - 8))

export const legend = (keys) =>
  Object.entries(keys).flatMap(([name, color], at) => [
    box(100 + 90 * at, 286, 108 + 90 * at, 294, color),
    text(name, 112 + 90 * at, 290, { align: 0 }),
  ])

/** `traced` makes it a picture's: coarse, and read by OCR. */
export function read(parts, { traced = false, insisted = false } = {}) {
  const all = parts.flat(Infinity).map((part, z) => ({ ...part, z }))
  const recognised = (label) => ({ ...label, letters: label.letters.map((letter) => ({ ...letter, confidence: 0.9 })) })
  const scene = {
    ...bounds(all),
    labels: all.filter((part) => part.letters).map((label) => (traced ? recognised(label) : label)),
    strokes: all.filter((part) => part.width),
    fills: all.filter((part) => part.points && !part.width),
    pictures: [],
    grain: traced ? 0.5 : 0.02,
  }
  const outcome = readChart(scene, insisted)
  if (!outcome?.nodesOf) return outcome
  let ordinal = 0
  const anchorOf = ({ left, top, right, bottom }) => ({ box: [left, top, right, bottom] })
  const [chart] = outcome.nodesOf(namingOf({ nextId: () => `n${ordinal++}`, anchorOf, words: false }))
  const cells = chart.children.find(({ type }) => type === 'table').children
  const rows = []
  for (const cell of cells)
    rows[cell.row] = [
      ...(rows[cell.row] ?? []),
      `${cell.column > 0 && cell.read === 'measured' ? '≈' : ''}${cell.text}`,
    ]
  const textsOf = (role) => chart.children.filter((child) => child.role === role).map((child) => child.text)
  return {
    ...outcome,
    chart,
    cells,
    textsOf,
    rows: rows.map((row) => row.join('|')),
    values: cells.filter((cell) => cell.column > 0 && cell.read).map(({ value }) => value),
  }
}
