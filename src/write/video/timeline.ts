// A video at the level `detect`: its segments, with their slides and shots.
import { clock, timeOf } from '../../record/time.ts'
import type { Node, Parsed, Shot } from '../../record/types.ts'
import type { Block, Item } from './blocks.ts'
import { contentsOf } from './segments.ts'

/** Each shot is listed once, in the segment where it starts. A lecture's are left out, since its slides tell more. */
export function timelineOf(record: Parsed): Block[] {
  const shots = record.nodes.filter((node) => node.type === 'shot')
  const numbers = new Map<Node, number>(shots.map((shot, at) => [shot, at + 1]))
  const items = contentsOf(record).parts.map(({ segment, members, name, slides }): Item => {
    const own = members.filter((node): node is Shot => node.type === 'shot' && timeOf(node)[0] >= timeOf(segment)[0])
    const under = (segment.genre === 'lecture' ? [] : own).map((shot) =>
      itemOf(shot, `Shot ${numbers.get(shot)}${shot.transition ? `, after a ${shot.transition}` : ''}`),
    )
    const text = slides[0]?.repeats ? `${name.text} again` : name.text
    return { ...itemOf(segment, text), under: [{ kind: 'list', items: under }] }
  })
  return [{ kind: 'list', items }]
}

function itemOf(node: Node, name: string): Item {
  const time = timeOf(node)
  return { time, content: { text: `${name}, until ${clock(time[1])}` } }
}
