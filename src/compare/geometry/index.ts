// What changed between two figures of plane geometry, and by which constructions.
import { bounds } from '../../marks/geometry.ts'
import { distance } from '../../marks/plane.ts'
import type { Box, Construction } from '../../record/types.ts'
import type { Both, Compared, Difference } from '../types.ts'
import { align } from './align.ts'
import { boxOn, type Told, tell, tellFinding } from './differences.ts'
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

export async function compareGeometry(sides: Both<GeometrySide>): Promise<Compared<Difference> | undefined> {
  const aligned = align(sides)
  if (!aligned) return undefined
  const { plans, scale } = aligned
  const marks = compareMarks(plans, scale)
  const surplusOf = (side: 0 | 1): Part[] => {
    const [own, other] = [plans[side], plans[1 - side]!]
    return [
      ...own.points.filter((point) => isSurplusPoint(point, own, other)),
      ...surplusStretches(own, other, scale),
      ...own.rounds.filter((round) => !twinOfRound(round, other, own, scale)),
      ...marks.surplus[side],
    ]
  }
  const [removed, added] = [surplusOf(0), surplusOf(1)]
  const edits = [
    ...constructions(0, removed, plans, scale).reverse(),
    ...alterations(plans, scale, [...removed, ...added]),
    ...marks.altered.map((pair) => alteration('measure', 'altered', pair, plans, scale)),
    ...constructions(1, added, plans, scale),
  ]
  const whole = bounds(plans.map(extentOf))
  return {
    shared: plans.map((plan) => boxOn(plan, whole)) as Both<Box>,
    found: edits.flatMap((edit, index) => differencesOf(edit, index + 1, plans)),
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

function alteration(
  name: string,
  change: Difference['change'],
  pair: Both<Part>,
  plans: Both<Plan>,
  scale: Scale,
): Edit {
  const told = pair.map((part, side) => tell(part, plans[side]!, scale)) as Both<Told>
  const of = told.flatMap(({ fields }) => (fields.label === 'point' ? fields.points! : []))
  return { construction: { name, of: [...new Set(of)] }, changes: [{ change, told }] }
}

/** The points that were renamed or moved, and the circles that were resized. The rest moves with them. */
function alterations(plans: Both<Plan>, scale: Scale, surplus: Part[]): Edit[] {
  const [before, after] = plans
  const points = before.points.flatMap((point) => {
    const { twin } = point
    if (!twin || surplus.includes(point) || surplus.includes(twin)) return []
    if (point.label !== twin.label)
      return alteration(
        !point.label ? 'label' : twin.label ? 'rename' : 'unlabel',
        'altered',
        [point, twin],
        plans,
        scale,
      )
    return distance(point.at, twin.at) > scale.near * 2 ? alteration('move', 'moved', [point, twin], plans, scale) : []
  })
  const rounds = before.rounds.flatMap((round) => {
    const twin = twinOfRound(round, after, before, scale)
    const isAltered = twin && Math.abs(twin.radius - round.radius) > scale.near
    return isAltered ? alteration('redraw', 'altered', [round, twin], plans, scale) : []
  })
  return [...points, ...rounds]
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
