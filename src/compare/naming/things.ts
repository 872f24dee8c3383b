// What became of the things in the regions that differ.
import { DETECTOR } from '../../engines/objects/detector.ts'
import { groupBy, least, sum } from '../../marks/collections.ts'
import { areaOf, overlapOverUnion, rectOfBox, sharedArea } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Thing } from '../../read/photo/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { type Carry, type Finding, rectsAround, type Spot, sidesOf } from './spots.ts'

export interface Placed extends Rect {
  label: string
}

/** A wrong name misleads more than none, and the detector gives a thing that it does not know the nearest name. */
const SURE = 0.97

/** Those of the kinds that either side surely shows. */
export function believedOf(things: Both<Thing[]>): Both<Placed[]> {
  const isSure = ({ confidence = 1, engine }: Thing) => engine !== DETECTOR || confidence >= SURE
  const labels = new Set(things.flat().flatMap((thing) => (isSure(thing) ? thing.label : [])))
  return onBoth(things, (own) =>
    own.flatMap(({ label, box }) => (labels.has(label) ? { label, ...rectOfBox(box) } : [])),
  )
}

/** Overlaps over unions: from the first on, a region is a thing; from the second, two things have one place; under the third, none. */
const [IS_THING, SAME_PLACE, NEAR_PLACE] = [0.4, 0.6, 0.2]
/** A region with this share inside a thing lies on it. */
const WITHIN = 0.8
/** Regions make up a thing only if they fill this share of its box. Fewer are things that lie on it. */
const FILLED = 0.3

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
      const rects = rectsAround(parts)
      const isFilled = sum(parts, (part) => areaOf(part.rects[side]!)) >= areaOf(thing) * FILLED
      if (parts.length < 2 || !isFilled || overlapOverUnion(thing, rects[side]!) < IS_THING) continue
      const { change } = least(parts, (part) => -areaOf(part.rects[side]!))!
      spots = [...spots.filter((spot) => !parts.includes(spot)), { change, rects }]
    }
  })
  return spots
}

/** `names` are those of what fills the region on each side. */
export function findingOf(spot: Spot, names: Both<string | undefined>, things: Both<Placed[]>, carry: Carry): Finding {
  const [before, after] = names
  if (spot.change === 'moved') return { ...spot, label: before ?? after ?? 'region' }
  if (before && after)
    return { ...spot, change: 'altered', label: before, ...(before !== after && { replacedBy: after }) }
  if (before ?? after) {
    const side = before ? 0 : 1
    // On a busy ground the pixels cannot tell what came or went from what was altered.
    const isAlone =
      thingAt(things[side], spot.rects[side], SAME_PLACE) &&
      !thingAt(things[1 - side]!, spot.rects[1 - side]!, NEAR_PLACE)
    const change = spot.change === 'altered' && isAlone ? (before ? 'removed' : 'added') : spot.change
    return { ...spot, change, label: (before ?? after)! }
  }

  const bearers = things[0].filter(
    (thing) => liesOn(thing, spot.rects[0]) && thingAt(things[1], carry(thing, 1), SAME_PLACE)?.label === thing.label,
  )
  const bearer = least(bearers, areaOf)
  if (bearer && spot.change === 'altered') return { ...spot, label: bearer.label }
  return { ...spot, label: 'region', ...(bearer && { on: bearer.label }) }
}

/** A thing that went from one place, and the only one of its kind and colour that came to another, has moved. */
export function withMoves(findings: Finding[]): Finding[] {
  const isLone = ({ change, label }: Finding) =>
    (change === 'added' || change === 'removed') && label !== 'region' && label !== 'text'
  const alike = groupBy(findings, (one) => (isLone(one) ? `${one.label} ${one.color}` : one))
  return [...alike.values()].flatMap((group) => {
    const [gone, come] = ['removed', 'added'].map((kind) => group.find(({ change }) => change === kind))
    if (group.length !== 2 || !gone || !come) return group
    const { on, ...both } = { ...come, ...gone }
    return { ...both, change: 'moved', rects: [gone.rects[0], come.rects[1]] }
  })
}
