// Where a page may draw a figure that can be read as data. Each area is generous: a reader takes the labels that it
// understands, and the rest go back to the page.
import { count, least, median, partition } from '../marks/collections.ts'
import {
  areaOf,
  bounds,
  grow,
  heightOf,
  holds,
  holdsMiddle,
  indexRects,
  longerSide,
  middleY,
  overlapY,
  sharedArea,
  shorterSide,
  widthOf,
} from '../marks/geometry.ts'
import type { Rect } from '../marks/types.ts'
import { type Art, gather, isRunningText } from './artwork.ts'
import { captionKind } from './captions.ts'
import { CONVINCING } from './margin-clues.ts'
import type { Layout } from './page.ts'
import { ENDS_SENTENCE } from './text/characters.ts'
import type { Block, TableBlock, TextBlock } from './types.ts'

/** In ems: how far a part of a figure may lie from the rest, among prose and on a page that has none. */
const [REACH, BARE_REACH] = [2.5, 6]
/** Bars, axes, ticks, titles and a legend follow one another outwards. */
const ROUNDS = 6
/** Points. A figure grows from marks that are together this long, and ends at least this long on both sides. */
const [SMALLEST_SEED, SMALLEST_STAGE] = [16, 20]
/** A page has no more figures than this; one with more seeds is ornament or a map. */
const MOST_SEEDS = 40
/** Type this many times the size of the page's own is a heading, even on a page with no prose. */
const HEADING = 1.6

/** A chart prints a name and a value for each bar, and a few titles. A table with bars in its cells prints more. */
const TEXTS_TO_BAR = 2.5

/** Ems. */
const SHORTEST_AXIS = 4
const TICK = /^\P{L}{0,2}\d[\d\s.,×]*\S{0,3}$/u

/** A bullet before four words or more. A key of a legend has fewer. */
const LIST_ITEM = /^• ?(?:\S+ ){3}/

/** A slide's number stands in this share of its height, at the foot. */
const FOOT = 0.08

interface Cluster extends Rect {
  marks: Art[]
}

export function findStages(layout: Layout): Rect[] {
  const { art, blocks, bodySize } = layout
  const drawn = art.filter(({ kind }) => kind !== 'picture')
  const axes = findAxes(drawn, layout)
  const evidence = drawn.filter(isEvidence)
  if (evidence.length + axes.length === 0) return []
  const evidenceIn = indexRects(evidence)
  const isPlot = (area: Rect) => axes.some((plot) => sharedArea(plot, area) > 0)
  const tables = blocks.filter(
    (block) => block.kind === 'table' && !isPlot(block) && !mayBeFigure(block, evidenceIn(block)),
  )
  const clusters = clustersOf(drawn.filter((mark) => !tables.some((table) => holds(table, mark, 2))))
  const seeds = clusters
    .filter((cluster) => longerSide(cluster) >= SMALLEST_SEED && (cluster.marks.some(isEvidence) || isPlot(cluster)))
    .sort((a, b) => areaOf(b) - areaOf(a))
    .slice(0, MOST_SEEDS)
  if (seeds.length === 0) return []

  const texts = blocks.flatMap(textsOf)
  const isEnclosed = (text: Rect) => clusters.some((cluster) => cluster.marks.length > 2 && holds(cluster, text))
  const prose = texts.filter((text) => isProse(text) && !isEnclosed(text))
  const isBare = prose.length === 0
  const formulas = blocks.filter((block) => block.kind === 'formula' && !isBare)
  const footers = footersOf(layout)
  // A legend of years looks like a page's number.
  const hasKey = (text: Rect) => evidenceIn({ ...text, left: text.left - bodySize }).length > 0
  const stages: Rect[] = []
  for (const seed of seeds) {
    if (stages.some((stage) => holdsMiddle(stage, seed))) continue
    const fonts = new Set(
      texts
        .filter((text) => holds(grow(seed, bodySize), text) && !isProse(text))
        .map((text) => text.lines[0]!.font.name),
    )
    const isHeading = ({ lines: [line] }: TextBlock) =>
      line!.angle === 0 &&
      (line!.size > bodySize * HEADING ||
        (!isBare && (line!.font.bold || line!.size > bodySize * 1.05) && !fonts.has(line!.font.name)))
    const isApart = (text: TextBlock) =>
      !holdsMiddle(seed, text) &&
      (isHeading(text) ||
        text.role === 'caption' ||
        Boolean(captionKind(text)) ||
        footers.includes(text) ||
        (isMarginal(text) && !isBare && !hasKey(text)))
    const obstacles = [
      ...prose,
      ...tables,
      ...formulas.filter((one) => !holds(grow(seed, bodySize * 2), one)),
      ...texts.filter(isApart),
      ...stages,
    ]
    const stage = spread(
      framed(seed, layout, obstacles),
      [...clusters, ...layout.pieces],
      obstacles,
      bodySize * (isBare ? BARE_REACH : REACH),
    )
    if (shorterSide(stage) >= SMALLEST_STAGE) stages.push(stage)
  }
  return stages
}

/** Where the title that stands over all of a page's drawing ends, as a slide's does; 0 if it has none. */
export function footOfTitle({ art, pieces, bodySize }: Layout): number {
  const { top } = bounds(art)
  const titles = pieces.filter(({ size, bottom }) => size > bodySize * HEADING && bottom < top)
  return art.length > 0 && titles.length > 0 ? bounds(titles).bottom : 0
}

const clustersOf = (art: Art[]): Cluster[] => gather(art).map((marks) => ({ ...bounds(marks), marks }))

/** The drawings that have evenly spaced numbers down their left side, outside them, as a plot has. */
function findAxes(art: Art[], { pieces, bodySize }: Layout): Rect[] {
  if (!art.some((mark) => heightOf(mark) > bodySize * SHORTEST_AXIS)) return []
  const numbersIn = indexRects(pieces.filter(({ text }) => TICK.test(text)))
  return clustersOf(art).filter((cluster) => {
    if (shorterSide(cluster) < bodySize * SHORTEST_AXIS) return false
    const beside = numbersIn({ ...cluster, left: cluster.left - bodySize * 2, right: cluster.left })
    const places = beside
      .filter((number) => number.right < cluster.left + 1)
      .map(middleY)
      .sort((a, b) => a - b)
    const spaces = places.slice(1).map((place, index) => place - places[index]!)
    const usual = median(spaces)
    return usual > 0 && count(spaces, (space) => Math.abs(space - usual) < 1) >= Math.max(2, spaces.length * 0.6)
  })
}

const isEvidence = ({ kind }: Art): boolean => kind === 'drawing' || kind === 'bar'

/** The boxes of a flowchart may stand in rows and columns, and so may the names and values beside bars. */
function mayBeFigure({ cells }: TableBlock, art: Art[]): boolean {
  const [bars, drawings] = partition(art, ({ kind }) => kind === 'bar')
  const sizes = new Set(bars.map((bar) => Math.round(areaOf(bar))))
  const texts = count(cells, ({ lines }) => lines.length > 0)
  return drawings.length > 1 || (sizes.size > Math.max(2, bars.length / 2) && texts <= bars.length * TEXTS_TO_BAR)
}

const isMarginal = ({ margin }: TextBlock): boolean => (margin?.weight ?? 0) >= CONVINCING

/** The texts that may stand inside a figure's frame, and are no labels of it: captions, and a slide's footer. */
export const strangersOf = (layout: Layout): Rect[] => [
  ...layout.blocks.flatMap(textsOf).filter(({ role }) => role === 'caption'),
  ...footersOf(layout),
]

/** A slide's number, and what stands in line with it. A tick or a value has other numbers in line, and a label has text under it. */
function footersOf({ blocks, frame, pieces }: Layout): TextBlock[] {
  const isAtFoot = ({ top }: Rect) => top > frame.marks.height * (1 - FOOT)
  const isAlone = (number: Rect) =>
    !pieces.some((piece) => piece.top > number.bottom + heightOf(number)) &&
    count(pieces, (piece) => Math.abs(piece.right - number.right) < 1) <= 2 &&
    count(pieces, (piece) => Math.abs(piece.bottom - number.bottom) < 1 && TICK.test(piece.text)) <= 2
  const texts = blocks.flatMap(textsOf).filter((text) => isMarginal(text) && isAtFoot(text))
  const numbers = pieces.filter((piece) => isAtFoot(piece) && /^\d{1,3}$/.test(piece.text))
  const number = numbers.find((piece) => texts.some((text) => holdsMiddle(text, piece)) && isAlone(piece))
  return number ? texts.filter((text) => overlapY(text, number) > 0) : []
}

function textsOf(block: Block): TextBlock[] {
  if (block.kind === 'text') return [block]
  return block.kind === 'formula' ? [] : [...block.captions, ...(block.kind === 'figure' ? block.labels : [])]
}

function isProse({ lines, role }: TextBlock): boolean {
  if (role === 'label' || role === 'caption') return false
  if (LIST_ITEM.test(lines[0]!.text)) return true
  const running = count(lines, isRunningText)
  return running > 2 || (running > 0 && ENDS_SENTENCE.test(lines.at(-1)!.text)) || (running > 1 && lines.length > 2)
}

/** The widest ground or frame around a seed that holds nothing foreign. */
function framed(seed: Rect, { frame: { marks } }: Layout, obstacles: Rect[]): Rect {
  const frames = [...marks.fills, ...marks.strokes].filter(
    (mark) => holds(mark, seed, 1) && !obstacles.some((obstacle) => sharedArea(obstacle, mark) > 0),
  )
  return bounds([seed, ...[least(frames, (mark) => -areaOf(mark)) ?? seed]])
}

/** Takes in the parts that lie near, as long as that covers no more of any obstacle. */
function spread(start: Rect, parts: Rect[], obstacles: Rect[], reach: number): Rect {
  const partsIn = indexRects(parts)
  let stage = start
  for (let round = 0, before: Rect | undefined; round < ROUNDS && stage !== before; round++) {
    before = stage
    for (const part of partsIn(grow(stage, reach))) {
      if (holds(stage, part)) continue
      const wider = bounds([stage, part])
      const isPageRule = heightOf(part) < 2 && widthOf(part) > widthOf(stage) * 1.3
      if (!isPageRule && obstacles.every((obstacle) => sharedArea(obstacle, wider) <= sharedArea(obstacle, stage) + 1))
        stage = wider
    }
  }
  return stage
}
