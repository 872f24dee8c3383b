// Boxes and routes as nodes.
import { commonest, groupBy, least, sum } from '../../marks/collections.ts'
import { areaOf, bounds, boundsOfPoints, grow, holds, middleX, middleY } from '../../marks/geometry.ts'
import type { Diagram, Edge, Vertex } from '../../record/figures/diagram.ts'
import type { Naming } from '../types.ts'
import { formOf } from './outline.ts'
import type { Box, Graph, Route } from './types.ts'

type Direction = NonNullable<Diagram['direction']>

/** The way that a route leads from one box to the next: along the axis on which it leaves and arrives. */
function directionOf({ from, to, points }: Route): Direction {
  const [first, last] = [points[0]!, points.at(-1)!]
  const [across, down] = [
    Math.max(to.left - from.right, from.left - to.right),
    Math.max(to.top - from.bottom, from.top - to.bottom),
  ]
  const isLevel =
    across > 0 &&
    (down < 0 || (Math.abs(first[0] - middleX(from)) > Math.abs(first[1] - middleY(from)) * 3 && across > down))
  if (isLevel) return last[0] > first[0] ? 'right' : 'left'
  return last[1] > first[1] ? 'down' : 'up'
}

/** Where a box stands along the flow, and across it. */
const PLACES: Record<Direction, (box: Box) => [along: number, across: number]> = {
  down: (box) => [middleY(box), middleX(box)],
  up: (box) => [-middleY(box), middleX(box)],
  right: (box) => [middleX(box), middleY(box)],
  left: (box) => [-middleX(box), middleY(box)],
}

/** In ranks along the flow. Boxes whose middles are within an em are of one rank. */
function inOrder(boxes: Box[], direction: Direction, em: number): Box[] {
  const placeOf = PLACES[direction]
  const ranks = new Map<Box, number>()
  let rank = -Infinity
  for (const box of boxes.toSorted((a, b) => placeOf(a)[0] - placeOf(b)[0])) {
    if (placeOf(box)[0] > rank + em) rank = placeOf(box)[0]
    ranks.set(box, rank)
  }
  return boxes.toSorted((a, b) => ranks.get(a)! - ranks.get(b)! || placeOf(a)[1] - placeOf(b)[1])
}

const shapeNameOf = ({ role, outline, isPicture }: Box): string =>
  role === 'group' ? 'group' : role === 'bare' ? 'none' : isPicture ? 'other' : formOf(outline).name

export function diagramOf({ boxes, routes }: Graph, em: number, naming: Naming): Diagram {
  const { nextId, anchorOf, contentOf } = naming
  const id = nextId()
  const arrows = routes.filter(({ directed, mutual, from, to }) => directed && !mutual && from !== to)
  const direction = commonest(arrows, directionOf)
  const groups = boxes.filter(({ role }) => role === 'group')
  const members = groupBy(boxes, (box) =>
    least(
      groups.filter((group) => areaOf(group) > areaOf(box) && holds(group, box, em / 2)),
      areaOf,
    ),
  )
  const vertices = new Map<Box, { id: string; place: number }>()
  const verticesIn = (group?: Box): Vertex[] =>
    inOrder(members.get(group) ?? [], direction ?? 'down', em).map((box) => {
      const own = nextId()
      vertices.set(box, { id: own, place: vertices.size })
      return {
        id: own,
        type: 'vertex',
        anchors: [anchorOf(box)],
        ...contentOf(box.block?.labels ?? []),
        shape: shapeNameOf(box),
        ...(box.role === 'group' && { children: verticesIn(box) }),
      }
    })
  const children: (Vertex | Edge)[] = verticesIn()

  const placeOf = (box: Box) => vertices.get(box)!.place
  const areas = new Map(routes.map((route) => [route, grow(boundsOfPoints(route.points), em / 4)]))
  const forward = (route: Route): [Box, Box] =>
    route.directed === route.mutual && placeOf(route.to) < placeOf(route.from)
      ? [route.to, route.from]
      : [route.from, route.to]
  const rankOf = (route: Route) => placeOf(forward(route)[0]) * vertices.size + placeOf(forward(route)[1])
  for (const route of routes.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const { entries, label, directed, mutual } = route
    const [from, to] = forward(route).map((box) => vertices.get(box)!.id) as [string, string]
    const isDashed = sum(entries, ({ wire }) => (wire.dashed ? wire.length : -wire.length / 2)) > 0
    children.push({
      id: nextId(),
      type: 'edge',
      anchors: [anchorOf(bounds([areas.get(route)!, ...(label ? [label] : [])]))],
      ...contentOf(label?.labels ?? []),
      from,
      to,
      directed,
      ...(mutual && { mutual }),
      ...(isDashed && { dashed: true }),
    })
  }
  const anchor = anchorOf(bounds([...boxes, ...areas.values()]))
  return { id, type: 'diagram', anchors: [anchor], ...(direction && { direction }), children }
}
