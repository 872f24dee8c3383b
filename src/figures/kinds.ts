import { count, sum } from '../marks/collections.ts'
import { heightOf, widthOf } from '../marks/geometry.ts'
import { areaWithin } from '../marks/plane.ts'
import type { Shape } from '../marks/types.ts'
import type { FigureKind, FigureReader, Scene } from './types.ts'

interface Kind {
  /** A count of marks and labels, which spares most logos, maps and ornaments the loading of a reader. */
  mayBe(scene: Scene): boolean
  load(): Promise<FigureReader>
}

/** A chart has at most so many marks for each label, and a diagram the second number. Dashes and markers count. */
const [CHART_MARKS, DIAGRAM_MARKS] = [600, 150]
const MOLECULE_MARKS = 4000
/** A geometric figure has at most so many labels, and at least this share of them have at most so many letters. */
const [GEOMETRY_LABELS, TERSE_SHARE, TERSE] = [80, 0.5, 9]
/** A figure of molecules numbers at most so many atoms, unless it has more other labels than that. */
const MOST_LOCANTS = 24
/** A bond is at least this long, in points or pixels, and some lean by over this share of their length. */
const [SHORTEST_BOND, LEAN] = [3.5, 0.2]
/** A bond that is drawn as a fill has at most so many corners. The outlines of letters and logos have more. */
const MOST_CORNERS = 40
/** And it covers at most this share of the square on its length, as a wedge does. */
const SLENDER = 0.15

const marksIn = ({ strokes, fills }: Scene): number => strokes.length + fills.length
const numbersIn = ({ labels }: Scene): number => count(labels, ({ text }) => /^\P{L}*\d\P{L}*$/u.test(text))

/** How many of a shape's straight sides lean. The sides of a flattened curve are each about as long as the next. */
function leaningSidesOf({ points, curved }: Shape): number {
  const stepTo = (at: number) =>
    points[at] && points[at - 1] ? [points[at][0] - points[at - 1]![0], points[at][1] - points[at - 1]![1]] : [0, 0]
  return count(points, (_, at) => {
    const [across, down] = stepTo(at) as [number, number]
    const length = Math.hypot(across, down)
    if (length < SHORTEST_BOND || Math.min(Math.abs(across), Math.abs(down)) < length * LEAN) return false
    return !curved || Math.max(Math.hypot(...stepTo(at - 1)), Math.hypot(...stepTo(at + 1))) * 3 < length
  })
}

const isSlender = (fill: Shape): boolean =>
  fill.points.length <= MOST_CORNERS && areaWithin(fill.points) < (widthOf(fill) ** 2 + heightOf(fill) ** 2) * SLENDER

function mayBeMolecule(scene: Scene): boolean {
  const { labels, strokes, fills } = scene
  if (marksIn(scene) > MOLECULE_MARKS || numbersIn(scene) > Math.max(MOST_LOCANTS, labels.length / 2)) return false
  const isSpelt = count(labels, ({ text }) => /^[CH]|[CH]\d?$/.test(text) && !/[a-z]{3}/.test(text)) > 1
  const bonds = [...strokes, ...fills.filter(isSlender)]
  return isSpelt || sum(bonds, leaningSidesOf) > 1
}

/** In the order in which vectors meet them: a scale that agrees with the marks is the strongest evidence. */
export const KINDS: Record<FigureKind, Kind> = {
  chart: {
    mayBe: (scene) =>
      scene.labels.length > 1 && marksIn(scene) > 1 && marksIn(scene) <= scene.labels.length * CHART_MARKS,
    load: async () => (await import('./chart/index.ts')).readChart,
  },
  molecule: { mayBe: mayBeMolecule, load: async () => (await import('./molecule/index.ts')).readMolecules },
  geometry: {
    mayBe: ({ labels }) =>
      labels.length > 0 &&
      labels.length <= GEOMETRY_LABELS &&
      count(labels, ({ text }) => text.length <= TERSE) >= labels.length * TERSE_SHARE,
    load: async () => (await import('./geometry/index.ts')).readGeometry,
  },
  diagram: {
    mayBe: (scene) => scene.labels.length > 1 && marksIn(scene) <= scene.labels.length * DIAGRAM_MARKS,
    load: async () => (await import('./diagram/index.ts')).readDiagram,
  },
}
