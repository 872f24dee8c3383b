// Says of each spot what happened there.
import { areaOf, heightOf, widthOf } from '../../marks/geometry.ts'
import { pairBestFirst } from '../../marks/matching.ts'
import type { Rect } from '../../marks/types.ts'
import type { Both, Region } from '../types.ts'
import { nudgesAt } from './nudges.ts'
import { likenessOf } from './palette.ts'
import type { Pair } from './place.ts'
import type { Site, Thing } from './things.ts'

/** A region, in the pixels of the pair. */
export interface Found {
  change: Region['change']
  areas: Both<Rect>
}

/** With less presence, a picture shows only ground. With this much, it surely shows a thing. */
const PRESENT = 0.5
const SURELY_PRESENT = 0.7
/** The likeness of a thing to itself at another place, and how much more than to what took its place. */
const SAME_THING = 0.7
const SWAP_MARGIN = 0.08
/** A shape that fills this share of its box has been seen whole. */
const SOLID_SHARE = 0.6

const ratioOf = (one: number, other: number) => Math.min(one, other) / Math.max(one, other)

function likenessOfThings(one: Thing, other: Thing, isDrawn: boolean): number {
  const [across, down] = [widthOf, heightOf].map((sizeOf) =>
    ratioOf(sizeOf(one.shape), sizeOf(other.shape)),
  ) as Both<number>
  if (Math.min(across, down) < (isDrawn ? 0.85 : 0.4)) return 0
  return likenessOf(one.palette, other.palette) * Math.min(1, across * down * 2) ** 0.2
}

export function changesAt(all: Site[], pair: Pair, isDrawn: boolean): Found[] {
  const nudged = new Map(
    all
      .filter(({ things }) => things.every(({ presence }) => presence >= FAINTLY_PRESENT))
      .sort((a, b) => b.spot.area - a.spot.area)
      .slice(0, MOST_SEARCHED)
      .map((site) => [site, nudgesAt(site, pair, isDrawn)]),
  )
  const nudges = [...nudged.values()].flat().map((areas): Found => ({ change: 'moved', areas }))
  return [
    ...nudges,
    ...changesBetween(
      all.filter((site) => !nudged.get(site)?.length),
      isDrawn,
    ),
  ]
}

/** With less presence in one picture, nothing there has only been nudged. So many of the largest spots are searched. */
const FAINTLY_PRESENT = 0.25
const MOST_SEARCHED = 12

/** What was recoloured or replaced keeps the whole spot, since a part of it may have the colour of the ground. */
const isResized = ({ spot, things }: Site) =>
  likenessOf(things[0].palette, things[1].palette) >= SAME_THING &&
  things.every(({ shape }) => shape.area >= areaOf(shape) * SOLID_SHARE) &&
  things.some(({ shape }) => areaOf(shape) >= areaOf(spot) * SOLID_SHARE)

function changesBetween(sites: Site[], isDrawn: boolean): Found[] {
  const [leaving, arriving] = [0, 1].map((side) =>
    sites.filter(({ things }) => things[side]!.presence >= PRESENT * 0.6),
  ) as Both<Site[]>
  const staying = new Map(sites.map((site) => [site, likenessOfThings(...site.things, false)]))
  const moves = pairBestFirst(leaving, arriving, (from, to) => {
    if (from === to) return 0
    const likeness = likenessOfThings(from.things[0], to.things[1], isDrawn)
    const rivals = [
      from.things[1].presence >= PRESENT ? staying.get(from)! : 0,
      to.things[0].presence >= PRESENT ? staying.get(to)! : 0,
    ]
    const isMove = likeness >= SAME_THING && likeness > Math.max(...rivals) + SWAP_MARGIN
    const presence = Math.min(from.things[0].presence, to.things[1].presence)
    return isMove && presence >= PRESENT ? likeness * (from.things[0].presence + to.things[1].presence) : 0
  })
  const [left, arrived] = [new Set(moves.map(({ wanted }) => wanted)), new Set(moves.map(({ found }) => found))]
  const others = sites.flatMap((site): Found[] => {
    const {
      spot,
      things: [before, after],
    } = site
    if (left.has(site) && arrived.has(site)) return []
    if (left.has(site))
      return after.presence >= SURELY_PRESENT ? [{ change: 'added', areas: [after.shape, after.shape] }] : []
    if (arrived.has(site))
      return before.presence >= SURELY_PRESENT ? [{ change: 'removed', areas: [before.shape, before.shape] }] : []
    if (before.presence < PRESENT) return [{ change: 'added', areas: [spot, spot] }]
    if (after.presence < PRESENT) return [{ change: 'removed', areas: [spot, spot] }]
    return [{ change: 'altered', areas: isResized(site) ? [before.shape, after.shape] : [spot, spot] }]
  })
  const boxOf = (site: Site, side: number) =>
    site.things[1 - side]!.presence < PRESENT ? site.spot : site.things[side]!.shape
  return [
    ...moves.map(({ wanted, found }): Found => ({ change: 'moved', areas: [boxOf(wanted, 0), boxOf(found, 1)] })),
    ...others,
  ]
}
