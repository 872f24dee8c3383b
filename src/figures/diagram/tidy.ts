// Routes that the wires allow, but that nobody would have drawn.
import { count, groupBy } from '../../marks/collections.ts'
import { lengthOf } from '../../marks/plane.ts'
import type { Box, End, Route, Scale } from './types.ts'
import { otherEnd } from './wires.ts'

/** Ems: a connector from text to text is at least this long. */
const SHORTEST_BARE = 1.5

const reversed = (route: Route): Route => ({
  ...route,
  from: route.to,
  to: route.from,
  points: route.points.toReversed(),
})

/** Curves that fan out from one point look like a head there. No head belongs to two-headed arrows alone. */
function withoutFans(routes: Route[]): Route[] {
  const tipsOf = ({ entries }: Route) => [entries[0]!, otherEnd(entries.at(-1)!)]
  const sharers = groupBy(
    routes.flatMap((route) => tipsOf(route).map((end) => ({ end, route }))),
    ({ end }) => end,
  )
  const isFan = (end: End) => sharers.get(end)!.length > 1 && sharers.get(end)!.every(({ route }) => route.mutual)
  return routes.map((route) => {
    const [first, last] = route.mutual ? tipsOf(route).map(isFan) : []
    return first === last ? route : { ...(last ? reversed(route) : route), mutual: false }
  })
}

/** Faint heads count among firm ones, or if most connectors have one. */
function withoutKnobs(routes: Route[]): Route[] {
  const hasFirm = routes.some(({ entries }) => otherEnd(entries.at(-1)!).head === 'firm')
  if (hasFirm || count(routes, ({ directed }) => directed) > routes.length / 2) return routes
  return routes.map((route) => ({ ...route, directed: false }))
}

/** Among arrows, a plain line into a text or a frame and an arrow out of it are one arrow. A plain line alone is a stray. */
function withoutHalves(routes: Route[]): Route[] {
  if (count(routes, ({ directed }) => directed) < routes.length / 2) return routes
  const kept = new Set(routes)
  const isOpen = ({ role }: Box) => role !== 'shape'
  for (const box of new Set(routes.flatMap(({ from, to }) => [from, to]).filter(isOpen))) {
    const own = [...kept].filter(({ from, to }) => from === box || to === box)
    const [line, arrow] = [own.find(({ directed }) => !directed), own.find(({ directed }) => directed)]
    if (!line || own.length > 2 || arrow?.to === box) continue
    // A lone word may well hang on a line, if that stops short of it.
    if (!arrow && box.role === 'bare' && own.length === 1 && ![line.from, line.to].every(isOpen)) continue
    for (const route of own) kept.delete(route)
    const before = line.to === box ? line : reversed(line)
    if (!arrow || before.from === box) continue
    const label = box.role === 'bare' ? box.block : (before.label ?? arrow.label)
    kept.add({
      ...arrow,
      from: before.from,
      entries: [...line.entries, ...arrow.entries],
      points: [...before.points, ...arrow.points],
      label,
    })
  }
  return [...kept]
}

export function tidy(routes: Route[], { em }: Scale): Route[] {
  const isLetter = ({ from, to, points }: Route) =>
    from.role === 'bare' && to.role === 'bare' && lengthOf(points) < em * SHORTEST_BARE * (from === to ? 2 : 1)
  return withoutHalves(withoutFans(withoutKnobs(routes.filter((route) => !isLetter(route)))))
}
