// What changed between two figures of plane geometry, and by which constructions.
import { bounds } from '../../marks/geometry.ts'
import { distance } from '../../marks/plane.ts'
import type { Box, Construction } from '../../record/types.ts'
import type { Both, Compared, Difference } from '../types.ts'
import { align } from './align.ts'
import { boxOn, type Told, tell, tellFinding } from './differences.ts'
import { isInkedInBoth, printOf } from './ink.ts'
import { compareMarks } from './marks.ts'
import { extentOf } from './plan.ts'
import { explain } from './steps/index.ts'
import { isSurplusPoint, surplusStretches, twinOfRound } from './surplus.ts'
import type { GeometrySide, Part, Plan, Scale } from './types.ts'

/** The changes of one step, each with what stood before it and what stands after. */
interface Edit {
  construction?: Omit<Construction, 'step'>
  changes: { change: Difference['change']; told: Both<Told | undefined> }[]
}

interface Alteration {
  name: string
  parts: Both<Part>
}

export async function compareGeometry(sides: Both<GeometrySide>): Promise<Compared<Difference> | undefined> {
  const aligned = align(sides)
  if (!aligned) return undefined
  const { plans, scale } = aligned

  const prints = [await printOf(plans[0]), await printOf(plans[1])]
  const isUnchanged = (part: Part, side: number) => isInkedInBoth(part, prints[side]!, prints[1 - side]!, scale)
  const marks = compareMarks(plans, scale)
  const surplusOf = (side: 0 | 1): Part[] => {
    const [own, other] = [plans[side], plans[1 - side]!]
    return [
      ...own.points.filter((point) => isSurplusPoint(point, own, other)),
      ...surplusStretches(own, other, scale),
      ...own.rounds.filter((round) => !twinOfRound(round, other, own, scale)),
      ...marks.surplus[side],
    ].filter((part) => !isUnchanged(part, side))
  }
  const [removed, added] = [surplusOf(0), surplusOf(1)]
  const surplus = [...removed, ...added]
  const measures = marks.altered.map((parts): Alteration => ({ name: 'measure', parts }))
  if (surplus.length + measures.length > 0) shareLabels(plans, surplus)
  const alterations = [...alteredPoints(plans[0], scale, surplus), ...resizedRounds(plans, scale), ...measures]
  const edits = [
    ...constructions(0, removed, plans, scale).reverse(),
    ...alterations.filter(({ parts }) => !parts.every(isUnchanged)).map((each) => editOf(each, plans, scale)),
    ...constructions(1, added, plans, scale),
  ]
  const whole = bounds(plans.map(extentOf))
  return {
    shared: plans.map((plan) => boxOn(plan, whole)) as Both<Box>,
    found: edits.flatMap((edit, index) => differencesOf(edit, index + 1, plans)),
  }
}

/** Where a point has a label in one figure only, what was drawn there has more likely hidden it than taken it away. */
function shareLabels(plans: Both<Plan>, surplus: Part[]): void {
  for (const point of plans.flatMap(({ points }) => points)) {
    if (point.twin && !surplus.includes(point.twin)) point.label ??= point.twin.label
  }
}

/** What was removed is what would have to be drawn in the second figure to give the first. */
function constructions(side: 0 | 1, surplus: Part[], plans: Both<Plan>, scale: Scale): Edit[] {
  const plan = plans[side]
  return explain(plan, scale, surplus).map(({ construction, parts, shows }) => ({
    construction,
    changes: [
      ...parts.map((part) => tell(part, plan, scale)),
      ...shows.map((each) => tellFinding(each, plan, scale)),
    ].map((told) =>
      side === 0 ? { change: 'removed', told: [told, undefined] } : { change: 'added', told: [undefined, told] },
    ),
  }))
}

function editOf({ name, parts }: Alteration, plans: Both<Plan>, scale: Scale): Edit {
  const told = parts.map((part, side) => tell(part, plans[side]!, scale)) as Both<Told>
  const of = [...new Set(told.flatMap(({ fields }) => (fields.label === 'point' ? fields.points! : [])))]
  return { construction: { name, of }, changes: [{ change: name === 'move' ? 'moved' : 'altered', told }] }
}

/** The lines through a point that has moved go with it, and are no changes of their own. */
function alteredPoints(before: Plan, { near }: Scale, surplus: Part[]): Alteration[] {
  return before.points.flatMap((point): Alteration[] => {
    const { twin } = point
    if (!twin || surplus.includes(point) || surplus.includes(twin)) return []
    const relabelling = !point.label ? 'label' : twin.label ? 'rename' : 'unlabel'
    if (point.label !== twin.label) return [{ name: relabelling, parts: [point, twin] }]
    return distance(point.at, twin.at) > near * 2 ? [{ name: 'move', parts: [point, twin] }] : []
  })
}

function resizedRounds([before, after]: Both<Plan>, scale: Scale): Alteration[] {
  return before.rounds.flatMap((round): Alteration[] => {
    const twin = twinOfRound(round, after, before, scale)
    return twin && Math.abs(twin.radius - round.radius) > scale.near ? [{ name: 'resize', parts: [round, twin] }] : []
  })
}

function differencesOf({ construction, changes }: Edit, step: number, plans: Both<Plan>): Difference[] {
  return changes.map(({ change, told: [before, after] }) => ({
    change,
    ...(after ?? before)!.fields,
    ...(before?.words && { before: before.words }),
    ...(after?.words && { after: after.words }),
    ...(construction && { construction: { step, ...construction } }),
    boxes: [boxOn(plans[0], (before ?? after)!.area), boxOn(plans[1], (after ?? before)!.area)],
  }))
}
