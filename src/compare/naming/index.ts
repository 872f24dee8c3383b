// Says what each region is, and what its text was and is.
import { partition } from '../../marks/collections.ts'
import { boxOfRect, heightOf, widthOf } from '../../marks/geometry.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both, Compared, Difference, Region, Subject } from '../types.ts'
import { withColors, withText } from './details.ts'
import { linesOf } from './lines.ts'
import { inRows } from './rows.ts'
import {
  type Carry,
  carrying,
  differenceOf,
  type Finding,
  joinedAtSeams,
  offsetOf,
  type Spot,
  sidesOf,
  spotOf,
} from './spots.ts'
import { isLegible, isWritten, spansPrint, textChanges } from './text.ts'
import { believedOf, findingOf, joinedOnThings, thingIn, withMoves } from './things.ts'

/** Colours are measured on a rendering with this long a side. */
const COLOR_PIXELS = 1000

/** From the top down. */
export async function nameRegions(
  subjects: Both<Subject>,
  { shared, found }: Compared<Region>,
  plain?: 'without things',
): Promise<Difference[]> {
  if (found.length === 0) return []
  const spots = joinedAtSeams(found.map(spotOf))
  const carry = carrying(shared, spots)
  const lines = await inTurn(subjects, async (subject, side) =>
    linesOf(await subject.writings(found.map(({ boxes }) => boxes[side]))),
  )
  const isPhoto = await subjects[0].isPhoto()
  const liesOnPrint = (spot: Spot) => isPhoto && spansPrint(spot, lines)
  const [written, others] = partition(spots, (spot) => !liesOnPrint(spot) && isWritten(spot, lines))

  const { edited, restyled } = textChanges(lines, written, carry)
  const things = plain ? others.map(unnamed) : await nameThingsIn(subjects, others, carry)
  const rest = [
    ...restyled,
    ...things.map((finding) =>
      liesOnPrint(finding) && !isLegible(finding, lines) ? finding : withText(finding, lines),
    ),
  ]
  const colored =
    rest.length > 0 ? withColors(rest, await inTurn(subjects, (subject) => subject.render(COLOR_PIXELS))) : []
  const isRescaled = subjects[0].width !== subjects[1].width
  const kept = colored.filter((finding) => !isArtefact(finding, isRescaled, carry))
  const findings = [...inRows(edited, lines), ...withMoves(kept)]
  return findings.sort((a, b) => a.rects[1].top - b.rects[1].top).map(differenceOf)
}

/** Of a side's height. A region as thin as this is the edge of something. */
const SLIVER = 0.006

/** Type that was set at another size differs in every edge, and so does what slid by a part of a pixel. */
function isArtefact({ label, change, colors, rects }: Finding, isRescaled: boolean, carry: Carry): boolean {
  if (change !== 'altered' || colors) return false
  if (label === 'text') return isRescaled
  return rects.every((rect) => heightOf(rect) < SLIVER) && Math.abs(offsetOf(rects, carry)[1]) > 2 * SLIVER
}

const unnamed = (spot: Spot): Finding => ({ ...spot, label: 'region' })

/** One after the other, since the two would only wait for the same models, with twice the memory. */
async function inTurn<Result>(
  subjects: Both<Subject>,
  work: (subject: Subject, side: 0 | 1) => Promise<Result>,
): Promise<Both<Result>> {
  return [await work(subjects[0], 0), await work(subjects[1], 1)]
}

/** Pixels. A narrower region is an icon, a button or a speck, which is not worth a look of its own. */
const SMALLEST_THING = 48

async function nameThingsIn(subjects: Both<Subject>, given: Spot[], carry: Carry): Promise<Finding[]> {
  const mayBeThing = (spot: Spot) =>
    sidesOf(spot).some(
      (side) =>
        Math.min(
          widthOf(spot.rects[side]) * subjects[side].width,
          heightOf(spot.rects[side]) * subjects[side].height,
        ) >= SMALLEST_THING,
    )
  if (given.length === 0 || !(given.some(mayBeThing) || (await subjects[0].isPhoto()))) return given.map(unnamed)
  const things = believedOf(await inTurn(subjects, (subject) => subject.things()))
  const spots = joinedOnThings(given, things)
  const names = await inTurn(subjects, async (subject, side) => {
    const known = new Map(spots.map((spot) => [spot, thingIn(spot, things[side], side)?.label]))
    const unknown = spots.filter((spot) => !known.get(spot) && sidesOf(spot).includes(side) && mayBeThing(spot))
    const looked = await subject.names(unknown.map(({ rects }) => boxOfRect(rects[side])))
    return spots.map((spot) => known.get(spot) ?? looked[unknown.indexOf(spot)])
  })
  return spots.map((spot, at) =>
    findingOf(
      spot,
      onBoth(names, (own) => own[at]),
      things,
      carry,
    ),
  )
}
