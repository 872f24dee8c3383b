// Compares figures by what was read in them, and holds that against the pixels.
import { grow, rectOfBox, sharedArea } from '../marks/geometry.ts'
import type { Box, Chart, Comparison, Diagram, Geometry, Node } from '../record/types.ts'
import { walk } from '../record/walk.ts'
import type { Both, Compared, Difference, ReadSide, Region, Side, Subject } from './types.ts'

type Read = Chart | Diagram | Geometry
type Comparer = (
  sides: Both<ReadSide<never> & Pick<Side, 'render'>>,
) => Promise<Compared<Difference> | undefined> | Compared<Difference> | undefined

const COMPARERS: Record<Read['type'], () => Promise<Comparer>> = {
  geometry: async () => (await import('./geometry/index.ts')).compareGeometry,
  chart: async () => (await import('./chart/index.ts')).compareCharts,
  diagram: async () => (await import('./diagram/index.ts')).compareDiagrams,
}

export interface ComparedFigures extends Compared<Difference> {
  by: Comparison['by']
  /** Where the pixels differ, and what was read does not say why. */
  unexplained: Region[]
}

/** Of a page's side: how far a region may lie from what it belongs to. */
const REACH = 0.01

/** Gives nothing unless both have a figure of one kind, and those are related. `seen` is what the pixels show. */
export async function compareFigures(
  subjects: Both<Subject>,
  seen: Compared<Region> | undefined,
): Promise<ComparedFigures | undefined> {
  const [before] = figuresIn(await subjects[0].nodes())
  const after = before && figuresIn(await subjects[1].nodes()).find(({ type }) => type === before.type)
  if (!after) return undefined
  const sides = [before, after].map((figure, index) => ({
    width: subjects[index]!.width,
    height: subjects[index]!.height,
    render: subjects[index]!.render,
    figure,
  }))
  const read = await (await COMPARERS[before.type]())(sides as Parameters<Comparer>[0])
  if (!read || !seen) return read && { ...read, by: before.type, unexplained: [] }
  const found = read.found.filter((difference) => seen.found.some((region) => meet(difference, region)))
  const unexplained = seen.found.filter((region) => !found.some((difference) => meet(difference, region)))
  return { ...read, by: before.type, found, unexplained }
}

const figuresIn = (nodes: Node[]): Read[] => [...walk(nodes)].filter((node): node is Read => node.type in COMPARERS)

const touch = (one: Box, other: Box): boolean => sharedArea(grow(rectOfBox(one), REACH), rectOfBox(other)) > 0

const meet = ({ boxes }: Region, other: Region): boolean => boxes.some((box, side) => touch(box, other.boxes[side]!))
