// The edges that came, went, or were turned, led elsewhere or relabelled.
import { linkLine } from '../../write/figures/diagram.ts'
import { oneLine } from '../../write/plain.ts'
import { onBoth, Pairing } from '../parts/pairing.ts'
import { altered, boxAround, boxOf, comingsAndGoings, type Lone } from '../parts/places.ts'
import type { Both, Difference } from '../types.ts'
import type { Match } from './match.ts'
import type { Link } from './net.ts'

const isOneWay = ({ edge }: Link): boolean => edge.directed && !edge.mutual
const headsOf = ({ edge }: Link): number => Number(edge.directed) + Number(edge.mutual ?? false)

/** Such as 'Pay → Ship'. */
const routeOf = ({ edge, from, to }: Link): string => linkLine({ ...edge, text: '' }, from.vertex, to.vertex)

export function edgeChanges({ diagrams, nets, steps, isSame }: Match): Difference[] {
  const keepsStart = (a: Link, b: Link) => steps.partnerOf(a.from) === b.from
  const keepsEnd = (a: Link, b: Link) => steps.partnerOf(a.to) === b.to
  const runsAlong = (a: Link, b: Link) => keepsStart(a, b) && keepsEnd(a, b)
  const runsBack = (a: Link, b: Link) => steps.partnerOf(a.from) === b.to && steps.partnerOf(a.to) === b.from
  const joinsTheSame = (a: Link, b: Link) => runsAlong(a, b) || runsBack(a, b)
  const pointsTheSame = (a: Link, b: Link) => headsOf(a) === headsOf(b) && (runsAlong(a, b) || !isOneWay(a))
  const saysTheSame = (a: Link, b: Link) => isSame(a.edge.text, b.edge.text)
  const endsOf = ({ from, to }: Link) => [from, to].flatMap((step) => steps.partnerOf(step)?.vertex ?? [])

  const links = new Pairing(onBoth(nets, (net) => net.links))
  links.pairBy((a, b) => joinsTheSame(a, b) && 1 + 2 * Number(pointsTheSame(a, b)) + Number(saysTheSame(a, b)))
  // An edge to a vertex that came or went has come or gone with it.
  const isLedElsewhere = (a: Link, b: Link) =>
    [a, b].every((link) => isOneWay(link) && endsOf(link).length === 2) &&
    saysTheSame(a, b) &&
    (keepsStart(a, b) || keepsEnd(a, b))
  links.pairBy((a, b) => isLedElsewhere(a, b) && 1 + Number(keepsStart(a, b)))

  const alterations = (pair: Both<Link>): Difference[] => {
    const [edges, routes] = [onBoth(pair, ({ edge }) => edge), onBoth(pair, routeOf)]
    const subject = routes[1]
    const lines = onBoth(edges, ({ dashed }) => (dashed ? 'dashed' : 'solid'))
    if (!joinsTheSame(...pair)) return [altered('edge', edges, routes, { aspect: 'ends' })]
    return [
      !pointsTheSame(...pair) && altered('edge', edges, routes, { aspect: 'direction' }),
      !saysTheSame(...pair) && altered('edge', edges, onBoth(edges, oneLine), { subject }),
      lines[0] !== lines[1] && altered('edge', edges, lines, { subject, aspect: 'line' }),
    ].filter((found) => found !== false)
  }
  const lonely = (link: Link): Lone => ({
    label: 'edge',
    text: linkLine(link.edge, link.from.vertex, link.to.vertex),
    box: boxOf(link.edge),
    vacancy: endsOf(link).length === 2 ? boxAround(endsOf(link)) : undefined,
  })
  return [
    ...comingsAndGoings(
      diagrams,
      onBoth(links.lone, (lone) => lone.map(lonely)),
    ),
    ...links.pairs.flatMap(alterations),
  ]
}
