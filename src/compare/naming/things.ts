// What became of the things in the regions that differ.
import { least } from '../../marks/collections.ts'
import { areaOf, bounds, overlapOverUnion, rectOfBox, sharedArea } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Thing } from '../../read/photo/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import type { Carry, Finding, Spot } from './spots.ts'

export interface Placed extends Rect {
  label: string
}

export const placed = ({ label, box }: Thing): Placed => ({ label, ...rectOfBox(box) })

/** Overlaps over unions: from the first on, a region is a thing; from the second, two things have one place. */
const [IS_THING, SAME_PLACE] = [0.4, 0.6]
/** A region with this share inside a thing lies on it. */
const WITHIN = 0.8

const liesOn = (thing: Rect, region: Rect): boolean => sharedArea(thing, region) >= WITHIN * areaOf(region)

/** Where the pixels show that nothing is left, a thing that stood behind it must not pass for it. */
export const thingIn = (spot: Spot, things: Placed[], side: 0 | 1): Placed | undefined =>
  thingAt(things, spot.rects[side], sidesOf(spot).includes(side) ? IS_THING : SAME_PLACE)

function thingAt(things: Placed[], region: Rect, overlap = IS_THING): Placed | undefined {
  return least(
    things.filter((thing) => overlapOverUnion(thing, region) >= overlap),
    (thing) => -overlapOverUnion(thing, region),
  )
}

/** Joins the regions that together make up one thing, such as the parts of a dog that differ from the rug behind it. */
export function joinedOnThings(given: Spot[], things: Both<Placed[]>): Spot[] {
  let spots = given
  things.forEach((own, side) => {
    for (const thing of own.toSorted((a, b) => areaOf(a) - areaOf(b))) {
      const isOther = (rect: Rect) => (thingAt(own, rect) ?? thing) !== thing
      const parts = spots.filter(
        ({ change, rects }) => change !== 'moved' && liesOn(thing, rects[side]!) && !isOther(rects[side]!),
      )
      const rects = onBoth([0, 1], (each) => bounds(parts.map((part) => part.rects[each]!)))
      if (parts.length < 2 || overlapOverUnion(thing, rects[side]!) < IS_THING) continue
      const { change } = least(parts, (part) => -areaOf(part.rects[side]!))!
      spots = [...spots.filter((spot) => !parts.includes(spot)), { change, rects }]
    }
  })
  return spots
}

/** The sides that should show something in a region. */
export const sidesOf = ({ change }: Spot): (0 | 1)[] => (change === 'added' ? [1] : change === 'removed' ? [0] : [0, 1])

/** `names` are those of what fills the region on each side. */
export function findingOf(spot: Spot, names: Both<string | undefined>, things: Both<Placed[]>, carry: Carry): Finding {
  const [before, after] = names
  if (spot.change === 'moved') return { ...spot, label: before ?? after ?? 'region' }
  if (before && after)
    return { ...spot, change: 'altered', label: before, ...(before !== after && { replacedBy: after }) }
  if (before ?? after) return { ...spot, label: (before ?? after)! }
  const bearers = things[0].filter(
    (thing) => liesOn(thing, spot.rects[0]) && thingAt(things[1], carry(thing, 1), SAME_PLACE)?.label === thing.label,
  )
  const bearer = least(bearers, areaOf)
  if (bearer && spot.change === 'altered') return { ...spot, label: bearer.label }
  return { ...spot, label: 'region', ...(bearer && { on: bearer.label }) }
}
