// Compares figures by what was read in them, and holds that against the pixels.
import { count, partition, sum } from '../marks/collections.ts'
import { areaOf, grow, holds, holdsMiddle, overlapOverUnion, rectOfBox, sharedArea } from '../marks/geometry.ts'
import type { Box, Chart, Comparison, Diagram, Geometry, Node } from '../record/types.ts'
import { walk } from '../record/walk.ts'
import { nameRegions } from './naming/index.ts'
import { onBoth, Pairing } from './parts/pairing.ts'
import { boxOf, carriedBetween } from './parts/places.ts'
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

interface Reading extends Compared<Difference> {
  figures: Both<Read>
}

/** Of a page's area. Two figures whose pixels differ in less are one, whatever was read in them. */
const SLIGHT = 0.08
/** Of a page's area. Figures of two kinds whose pixels differ in more have only their paper in common. */
const MUCH = 0.25
/** Of a page's side: how far a region may lie from what it belongs to. */
const REACH = 0.01
/** A part stands where it stood if its two boxes have this overlap over union. */
const STILL = 0.6
/** A figure was laid out anew if so many of its parts have shifted, though they did not change. */
const FEWEST_SHIFTED = 3

/** Gives nothing unless both have a figure of one kind, and those are related. `seen` is what the pixels show. */
export async function compareFigures(
  subjects: Both<Subject>,
  seen: Compared<Region> | undefined,
): Promise<(Partial<Compared<Difference>> & Pick<Comparison, 'by'>) | undefined> {
  const readings: Reading[] = []
  const { pairs, areUnlike } = await pairFigures(subjects, seen !== undefined)
  for (const figures of pairs) {
    const sides = onBoth(subjects, ({ width, height, render }, side) => ({
      width,
      height,
      render,
      figure: figures[side],
    }))
    const read = await (await COMPARERS[figures[0].type]())(sides as Parameters<Comparer>[0])
    if (read) readings.push({ ...read, figures })
  }
  if (!readings[0]) {
    // A few lines of any two geometric figures can be laid on each other.
    const isGeometry = pairs.length > 0 && pairs.every(([{ type }]) => type === 'geometry')
    const differing = sum(seen?.found ?? [], ({ boxes }) => areaOf(rectOfBox(boxes[0])))
    if (areUnlike && differing > MUCH) return { by: 'pixels' }
    return isGeometry && (!seen || differing > SLIGHT) ? { by: 'geometry' } : undefined
  }
  const by = readings[0].figures[0].type
  if (!seen) return { by, shared: readings[0].shared, found: readings.flatMap(({ found }) => found) }

  // On a new scale a bar may change its value and keep its pixels, and all the others keep theirs and change size.
  const [anew, still] = partition(readings, (reading) => isLaidOutAnew(reading, seen))
  // Geometry has held its changes against the ink itself, which tells thin lines better.
  const found = readings.flatMap((reading) =>
    anew.includes(reading) || reading.figures[0].type === 'geometry' ? reading.found : borneOut(reading.found, seen),
  )
  const edited = still.filter((reading) => reading.found.some((each) => found.includes(each)))
  const known = [...found, ...anew.map(wholeOf), ...edited.flatMap(knockOnOf)]
  const unexplained = seen.found.filter((region) => !known.some((each) => meet(each, region)))
  const others = await nameRegions(subjects, { ...seen, found: unexplained }, 'without things')
  return { by, shared: seen.shared, found: [...found, ...others] }
}

/** Those of one kind, the nearest first. Where the two `lookAlike`, a kind that only one gave is looked for in the other. */
async function pairFigures(
  subjects: Both<Subject>,
  lookAlike: boolean,
): Promise<{ pairs: Both<Read>[]; areUnlike?: boolean }> {
  const figuresIn = async (side: 0 | 1, as?: Read['type']) =>
    [...walk(await subjects[side].nodes(as))].filter((node): node is Read => Object.hasOwn(COMPARERS, node.type))
  const pairsOf = (figures: Both<Read[]>) => {
    const pairing = new Pairing(figures)
    pairing.pairBy((a, b) => a.type === b.type && 1 + overlapOverUnion(rectOfBox(boxOf(a)), rectOfBox(boxOf(b))))
    return pairing.pairs
  }
  if (!lookAlike && ((await subjects[0].hasProse()) || (await subjects[1].hasProse()))) return { pairs: [] }
  const first = await figuresIn(0)
  // A bare figure may have been missed on one side. A page is not worth a second try.
  if (first.length === 0 && (await subjects[0].hasProse())) return { pairs: [] }
  const figures: Both<Read[]> = [first, await figuresIn(1)]
  const areUnlike = figures.every(({ length }) => length > 0) && pairsOf(figures).length === 0
  for (const side of [1, 0] as const) {
    const kind = figures[1 - side]![0]?.type
    if (kind && (lookAlike || kind === 'geometry') && pairsOf(figures).length === 0) {
      const again = await figuresIn(side, kind)
      if (again.length > 0) figures[side] = again
    }
  }
  return { pairs: pairsOf(figures), areUnlike }
}

/**
 * A difference that the pixels do not show is a misreading, unless it lies outside what they share.
 * The changes of one construction stand or fall together.
 */
function borneOut(differences: Difference[], { found: regions, shared }: Compared<Region>): Difference[] {
  const isUnseen = ({ boxes }: Difference) =>
    boxes.some((box, side) => !holds(rectOfBox(shared[side]!), rectOfBox(box)))
  const stepOf = (difference: Difference) => difference.construction?.step ?? difference
  const shown = new Set(
    differences.filter((each) => isUnseen(each) || regions.some((region) => meet(each, region))).map(stepOf),
  )
  return differences.filter((difference) => shown.has(stepOf(difference)))
}

/** A new scale or a new vertex shifts much else, and those pixels are no changes of their own. */
function isLaidOutAnew({ figures, found }: Reading, seen: Compared<Region>): boolean {
  const [before, after] = onBoth(figures, partsOf)
  const hasShifted = (part: Node) => {
    const boxes: Both<Box> = [boxOf(part), carriedBetween(boxOf(part), ...seen.shared)]
    const area = rectOfBox(boxes[1])
    const isChanged = found.some((difference) => holdsMiddle(rectOfBox(difference.boxes[0]), rectOfBox(boxes[0])))
    if (isChanged || !seen.found.some((region) => meet({ boxes }, region))) return false
    return !after.some(
      (other) =>
        isLike(part, other) && overlapOverUnion(grow(area, REACH), grow(rectOfBox(boxOf(other)), REACH)) >= STILL,
    )
  }
  return count(before, hasShifted) >= FEWEST_SHIFTED
}

const partsOf = (figure: Node): Node[] => [...walk([figure])].filter(({ children }) => !children?.length)

const wholeOf = ({ figures }: Reading): Pick<Region, 'boxes'> => ({ boxes: onBoth(figures, boxOf) })

/** A change pushes the other parts aside. In geometry, labels that are no parts step aside too. */
function knockOnOf(reading: Reading): Pick<Region, 'boxes'>[] {
  const { figures } = reading
  if (figures[0].type === 'geometry') return [wholeOf(reading)]
  return figures.flatMap(partsOf).map((part) => ({ boxes: [boxOf(part), boxOf(part)] }))
}

/** A tick with another number has shifted too. */
const isLike = (one: Node, other: Node): boolean =>
  one.type === other.type && (one.type !== 'text' || one.role !== 'tick' || one.text === Reflect.get(other, 'text'))

const touch = (one: Box, other: Box): boolean => sharedArea(grow(rectOfBox(one), REACH), rectOfBox(other)) > 0

const meet = ({ boxes }: Pick<Region, 'boxes'>, other: Region): boolean =>
  boxes.some((box, side) => touch(box, other.boxes[side]!))
