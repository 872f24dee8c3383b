// The ways from box to box, and the cheapest set of them that explains the wires.
import { count, least, sum } from '../../marks/collections.ts'
import { distance, turnBetween } from '../../marks/plane.ts'
import { contrast } from '../../marks/trace/colors/paint.ts'
import type { Network } from './network.ts'
import type { Block, End, Route, Scale, Wire } from './types.ts'
import { otherEnd, pointsFrom } from './wires.ts'

/** Costs, in degrees of bending. No route costs more than the first: two turns on a trunk, and a little. */
const DEAREST = 290
/** Of a connector with no head or with two, in a diagram of arrows; and of one that turns back between siblings. */
const [ODD_HEADS, TURNS_BACK] = [45, 130]
/** Of each em by which it strays and comes back, and of all of them. */
const [DETOUR_EM, LONGEST_DETOUR] = [8, 30]
/** Of sharing its first or last wire with a route that is already taken. */
const SHARED_END = 35
/** Of going from a solid to a dashed wire, to one of twice the width, and to one of the opposite colour. */
const [OTHER_DASH, OTHER_WIDTH, OTHER_COLOR] = [30, 30, 60]
/** Ems: a wire that is shorter than the first shows no look of its own, and one under the second may be two lines crossing. */
const [GLIMPSE, CROSSING] = [1.2, 5]
/** Ems: a further route must explain this much more wire, or another head. */
const NEWS = 1
/** Ems: a loop is at least this long. */
const SHORTEST_LOOP = 1.5
/** The search from one end takes at most so many steps, and enters a wire by at most so many ways. */
const [MOST_STEPS, MOST_VISITS] = [150, 2]

interface Candidate {
  route: Route
  cost: number
}

/** Across and down. */
const stepsBetween = ({ at: a }: End, { at: b }: End): number => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1])

function changeBetween(a: Wire, b: Wire): number {
  const widths = Math.abs(Math.log2((a.width + 0.5) / (b.width + 0.5)))
  return (
    (a.dashed === b.dashed ? 0 : OTHER_DASH) + widths * OTHER_WIDTH + (contrast(a.color, b.color) / 255) * OTHER_COLOR
  )
}

function candidatesFrom(start: End, { links, stops }: Network, hasArrows: boolean, { em }: Scale): Candidate[] {
  const found = new Map<End, Candidate>()
  const from = stops.get(start)!
  const finish = (entries: End[], spent: number, label?: Block) => {
    const last = otherEnd(entries.at(-1)!)
    const to = stops.get(last)
    const [isHeaded, isMutual] = [Boolean(last.head), start.head === 'firm']
    if (!to || (start.head && !isHeaded) || (isMutual && last.head !== 'firm')) return
    const length = sum(entries, ({ wire }) => wire.length)
    const isBack = turnBetween(start.heading, last.heading) < 45
    if (from.box === to.box && (length < em * SHORTEST_LOOP || (!last.head && hasArrows && !isBack))) return
    // Text is a vertex only at the end of an arrow, or of a line in a diagram that has none.
    if ([from, to].some(({ box }) => box.role === 'bare') && length < em * (last.head ? NEWS : SHORTEST_LOOP)) return
    const isOdd = isHeaded === isMutual && entries.length > 1
    const odd = isOdd ? (hasArrows ? ODD_HEADS : 0) + (isBack && from.box !== to.box ? TURNS_BACK : 0) : 0
    const direct = stepsBetween(start, last)
    const detour =
      entries.length > 1
        ? Math.min(
            LONGEST_DETOUR,
            (Math.max(0, sum(entries, (entry) => stepsBetween(entry, otherEnd(entry))) - direct) / em) * DETOUR_EM,
          )
        : 0
    const cost = spent + from.cost + to.cost + odd + detour + (start.head === 'faint' ? SHARED_END / 2 : 0)
    if (cost >= (found.get(last)?.cost ?? DEAREST)) return
    const points = entries.flatMap(pointsFrom)
    const route = { from: from.box, to: to.box, entries, points, directed: isHeaded, mutual: isMutual, label }
    found.set(last, { route, cost })
  }

  const seen = new Map<End, number>()
  const trails = [{ entries: [start], spent: 0, label: undefined as Block | undefined }]
  for (let steps = 0; steps < MOST_STEPS && trails.length > 0; steps++) {
    const cheapest = least(trails, ({ spent }) => spent)!
    const { entries, spent, label } = trails.splice(trails.indexOf(cheapest), 1)[0]!
    const visits = (seen.get(entries.at(-1)!) ?? 0) + 1
    seen.set(entries.at(-1)!, visits)
    if (visits > MOST_VISITS) continue
    finish(entries, spent, label)
    const [entry, before] = [entries.at(-1)!, entries.at(-2)]
    const known = entries.findLast(({ wire }) => wire.length > em * GLIMPSE)?.wire
    for (const link of links.get(otherEnd(entry))!) {
      const { wire } = link.to
      if (link.to.head || entries.some((own) => own.wire === wire)) continue
      // Lines that cross aslant run together for a while, and leave as they came.
      const isCrossing = before && entry.wire.length < em * CROSSING && distance(entry.at, otherEnd(before).at) < em / 4
      const swerve = isCrossing ? Math.min(60, turnBetween(otherEnd(before).heading, link.to.heading + 180)) / 2 : 0
      const change = known && wire.length > em * GLIMPSE ? changeBetween(known, wire) : 0
      const cost = spent + link.cost * (entry.wire.length < em / 2 && before ? 0.5 : 1) + swerve + change
      if (cost < DEAREST) trails.push({ entries: [...entries, link.to], spent: cost, label: label ?? link.label })
    }
  }
  return [...found.values()]
}

export function findRoutes(network: Network, scale: Scale): Route[] {
  const ends = [...network.stops.keys()]
  const hasArrows = ends.some(({ head }) => head)
  let candidates = ends.flatMap((end) => candidatesFrom(end, network, hasArrows, scale))
  const used = new Set<Wire>()
  const routes: Route[] = []
  const isNews = ({ route: { entries, from, to } }: Candidate) => {
    const fresh = entries.filter(({ wire }) => !used.has(wire))

    const isTwin = routes.some(
      (route) => (route.from === from && route.to === to) || (route.from === to && route.to === from),
    )
    const length = sum(fresh, ({ wire }) => wire.length)
    if (fresh.length === entries.length) return !isTwin || length >= scale.em * SHORTEST_LOOP
    const hasHead = fresh.some(({ wire }) => wire.ends.some(({ head }) => head))
    const hasEnd = fresh[0] === entries[0] || fresh.at(-1) === entries.at(-1)
    return hasHead || (length >= scale.em * NEWS * (isTwin || !hasEnd ? 4 : 1) && (hasEnd || !isTwin))
  }
  const costOf = ({ route: { entries }, cost }: Candidate) =>
    cost + SHARED_END * count([entries[0]!, entries.at(-1)!], ({ wire }) => used.has(wire))
  while (candidates.length > 0) {
    const { route } = least(candidates, costOf)!
    routes.push(route)
    for (const { wire } of route.entries) used.add(wire)
    candidates = candidates.filter(isNews)
  }
  return routes
}
