// The titles and notes that differ between two charts.
import type { Chart, TextNode } from '../../record/types.ts'
import { childrenOf } from '../../write/nodes.ts'
import { oneLine } from '../../write/plain.ts'
import { evened, type Sameness } from '../parts/names.ts'
import { onBoth, Pairing } from '../parts/pairing.ts'
import { altered, boxOf, comingsAndGoings } from '../parts/places.ts'
import type { Both, Difference } from '../types.ts'

/** What a change calls each role. The table holds what the other texts say. */
const LABELS: Record<string, string> = {
  title: 'title',
  subtitle: 'subtitle',
  'axis-title': 'axis title',
  note: 'note',
  source: 'source',
}

/** A note that is more digits than letters is a tick or a value that found no place. */
const isTitle = ({ role = '', text }: TextNode): boolean =>
  Object.hasOwn(LABELS, role) &&
  (role !== 'note' || text.replace(/\P{L}/gu, '').length > text.replace(/\D/g, '').length)

/** One reading may take for a title what the other takes for a note or a legend, or may cut it in two. */
export function pairTitles(charts: Both<Chart>, isSame: Sameness): { kept: number; changed: Pairing<TextNode> } {
  const texts = onBoth(charts, (chart) => childrenOf(chart, 'text').filter(({ text }) => text))
  const titles = onBoth(texts, (own) => own.filter(isTitle))
  const [first, second] = onBoth(titles, (own) => evened(own.map(({ text }) => text).join('')))
  const lacking = onBoth(titles, (own, side) =>
    first === second ? [] : own.filter(({ text }) => !texts[1 - side]!.some((other) => isSame(text, other.text))),
  )
  const axisRoles = new Map(
    charts.map((chart) => [chart, new Map(chart.axes?.map(({ title, role }) => [title, role]))]),
  )
  const axisOf = ({ id }: TextNode, side: 0 | 1) => axisRoles.get(charts[side])!.get(id)
  const changed = new Pairing(lacking)
  changed.pairBy((a, b) => a.role === b.role && axisOf(a, 0) === axisOf(b, 1))
  return { kept: titles[0].length - lacking[0].length, changed }
}

export function titleChanges(charts: Both<Chart>, { pairs, lone }: Pairing<TextNode>): Difference[] {
  const lonely = (node: TextNode) => ({ label: LABELS[node.role!]!, text: oneLine(node), box: boxOf(node) })
  return [
    ...pairs.map((pair) => altered(LABELS[pair[0].role!]!, pair, onBoth(pair, oneLine))),
    ...comingsAndGoings(
      charts,
      onBoth(lone, (own) => own.map(lonely)),
    ),
  ]
}
