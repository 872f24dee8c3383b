// A video as notes: what is claimed of the whole, and then its segments in order.
import { groupBy } from '../../marks/collections.ts'
import { saidIn, textOfSaid } from '../../record/spoken.ts'
import { timeOf } from '../../record/time.ts'
import type { Node, Parsed, Segment } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'
import { passagesOf } from '../audio/passages.ts'
import type { Block } from './blocks.ts'
import { sceneBlocks, wholeBlocks } from './scene.ts'

export function videoBlocks(record: Parsed): { opening: Block[]; body: Block[] } {
  const nodes = new Map([...walk(record.nodes)].map((node) => [node.id, node]))
  const claimsOn = groupBy(record.claims, ({ id }) => id.replace(/-c\d+$/, ''))
  const passages = passagesOf(record)
  const segmentBlocks = (segment: Segment): Block[] => {
    const members = segment.members.flatMap((id): Node | [] => nodes.get(id) ?? [])
    const said = passages.get(segment)?.speech.flatMap(saidIn) ?? []
    return [
      { kind: 'heading', level: 2, time: timeOf(segment), content: { text: '' } },
      ...(segment.genre === 'lecture'
        ? members.map((node): Block => ({ kind: 'nodes', nodes: node.type === 'slide' ? (node.children ?? []) : [] }))
        : sceneBlocks({ segment, members, claims: claimsOn.get(segment.id) ?? [] })),
      { kind: 'paragraph', content: { text: textOfSaid(said) } },
    ]
  }
  const firstShot = record.nodes.find(({ type }) => type === 'shot')
  return {
    opening: wholeBlocks(claimsOn.get(firstShot?.id ?? '') ?? [], nodes),
    body: record.nodes.filter((node) => node.type === 'segment').flatMap(segmentBlocks),
  }
}
