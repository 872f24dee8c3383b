// Charts in panels often print an axis's labels, or a legend, once for all. Each panel is lent what it lacks.
import { count, least, median } from '../marks/collections.ts'
import { bounds, grow, heightOf, holds, holdsMiddle, mapRect, middleX, middleY, widthOf } from '../marks/geometry.ts'
import type { Rect } from '../marks/types.ts'
import { figureOf } from './chart/index.ts'
import { labelOf } from './labels.ts'
import { drawingOf, type Loan, type Panel, panelsOf } from './panels.ts'
import { arePlots } from './plots.ts'
import type { Label, Scene } from './types.ts'

/** In ems: how far an axis's labels and title reach from it, and by how much the ends of a shared axis may differ. */
const [AXIS_REACH, SAME_END] = [7, 0.5]
const FEWEST_TICKS = 2
/** Two charts have more labels than this, and no more marks than that. */
const [FEWEST_LABELS, MOST_MARKS] = [4, 30_000]

interface Side {
  /** Where the labels of this axis stand. */
  stripOf(plot: Rect, em: number): Rect
  /** Whether two plots may share it. */
  agree(plot: Rect, other: Rect, slack: number): boolean
  shiftOf(plot: Rect, lender: Rect): [x: number, y: number]
}

const SIDES: Side[] = [
  {
    stripOf: (plot, em) => ({ ...grow(plot, 0, em), left: plot.left - em * AXIS_REACH, right: plot.left }),
    agree: (a, b, slack) =>
      b.right < a.left && Math.abs(a.top - b.top) < slack && Math.abs(a.bottom - b.bottom) < slack,
    shiftOf: (plot, lender) => [plot.left - lender.left, 0],
  },
  {
    stripOf: (plot, em) => ({ ...grow(plot, em, 0), top: plot.bottom, bottom: plot.bottom + em * AXIS_REACH }),
    agree: (a, b, slack) =>
      b.top > a.bottom && Math.abs(a.left - b.left) < slack && Math.abs(a.right - b.right) < slack,
    shiftOf: (plot, lender) => [0, plot.bottom - lender.bottom],
  },
]

/** The panels of a scene of charts. A legend may stand across the gap between them. */
export function chartPanelsOf(whole: Scene): Panel[] {
  if (whole.labels.length < FEWEST_LABELS || whole.strokes.length + whole.fills.length > MOST_MARKS) return [whole]
  const em = median(whole.labels.map(({ size }) => size))
  const legend = legendOf(whole)
  const outside = <T extends Rect>(all: T[]) => all.filter((mark) => !legend.marks.has(mark))
  const labels = whole.labels.filter((label) => !legend.labels.has(label))
  const panels = panelsOf({ ...whole, labels, strokes: outside(whole.strokes), fills: outside(whole.fills) }, arePlots)
  const plots = new Map(panels.map((panel) => [panel, bounds(drawingOf(panel))]))
  return panels.map((panel) => {
    const plot = plots.get(panel)!
    const loans = SIDES.flatMap(({ stripOf, agree, shiftOf }): Loan[] => {
      const labelsOf = (one: Scene) => one.labels.filter((label) => holdsMiddle(stripOf(plots.get(one)!, em), label))
      const hasAxis = (one: Scene) => labelsOf(one).length >= FEWEST_TICKS
      const lenders = hasAxis(panel)
        ? []
        : panels.filter((other) => agree(plot, plots.get(other)!, em * SAME_END) && hasAxis(other))
      const lender = least(lenders, (other) =>
        Math.hypot(middleX(other) - middleX(plot), middleY(other) - middleY(plot)),
      )
      return lender ? [moved(labelsOf(lender), shiftOf(plot, plots.get(lender)!))] : []
    })
    if (legend.labels.size > 0) loans.push({ labels: [...legend.labels], shift: [0, 0] })
    const withKeys = <T extends Rect>(own: T[], all: T[]) => [...own, ...all.filter((mark) => legend.marks.has(mark))]
    return {
      ...panel,
      labels: [...panel.labels, ...loans.flatMap(({ labels }) => labels)],
      strokes: withKeys(panel.strokes, whole.strokes),
      fills: withKeys(panel.fills, whole.fills),
      loans,
    }
  })
}

/** The one legend of all the panels; an empty one if they have several. */
function legendOf(whole: Scene): { labels: Set<Label>; marks: Set<Rect> } {
  const { keys, em } = figureOf(whole)
  const names = keys.flatMap(({ name }) => name)
  const labels = whole.labels.filter((label) => names.some((name) => holdsMiddle(label, name)))
  const isRepeated = ({ text }: Label) => count(whole.labels, (label) => label.text === text) > 1
  if (keys.length < 2 || labels.some(isRepeated)) return { labels: new Set(), marks: new Set() }
  const area = bounds([...labels, ...keys.map(({ sample }) => sample)])
  const isFrame = (mark: Rect) =>
    holds(area, mark, em * 1.5) && (widthOf(mark) > widthOf(area) || heightOf(mark) > heightOf(area))
  const isKey = (mark: Rect) => isFrame(mark) || keys.some(({ sample }) => holds(sample, mark, em / 4))
  return { labels: new Set(labels), marks: new Set([...whole.strokes, ...whole.fills].filter(isKey)) }
}

function moved(labels: Label[], shift: Loan['shift']): Loan {
  const move = <T extends Rect>(rect: T): T => ({ ...rect, ...mapRect([1, 0, 0, 1, ...shift], rect) })
  return { labels: labels.map((label) => labelOf(label.letters.map(move), label)), shift }
}
