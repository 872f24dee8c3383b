// A recording's nodes as the paragraphs of its transcript.
import { timeOf } from '../../record/time.ts'
import type { Anchor, Node, Parsed, Sound, Speech } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'

export interface Passage {
  anchor: Anchor
  speaker?: string
  speech: Speech[]
  /** Under speech, only those that no earlier passage has. */
  sounds: Sound[]
}

export const nodesOfType = <Type extends Node['type']>(record: Parsed, type: Type) =>
  [...walk(record.nodes)].filter((node): node is Node & { type: Type } => node.type === type)

/** By the node in whose place each is written: its segment, or else a speech or sound that is in none. */
export function passagesOf(record: Parsed): Map<Node, Passage> {
  const heard = new Map([...nodesOfType(record, 'speech'), ...nodesOfType(record, 'sound')].map((it) => [it.id, it]))
  const passages = new Map<Node, Passage>()
  const written = new Set<Node>()
  const add = (place: Node, members: (Speech | Sound)[], speaker?: string) => {
    const fresh = members.filter((node) => !written.has(node))
    const speech = fresh.filter((node) => node.type === 'speech')
    const sounds = (speech.length > 0 ? fresh : members).filter((node) => node.type === 'sound')
    const anchor = { source: place.anchors[0].source, time: timeOf(place) }
    if (speech.length + sounds.length > 0)
      passages.set(place, { anchor, speaker: speaker ?? speech[0]?.speaker, speech, sounds })
    for (const node of fresh) written.add(node)
  }
  for (const segment of nodesOfType(record, 'segment')) {
    const members = segment.members.flatMap((id) => heard.get(id) ?? [])
    add(segment, members, segment.speaker)
  }
  for (const node of heard.values()) if (!written.has(node)) add(node, [node])
  return passages
}

/** Such as '[dog, rain]'. */
export const inBrackets = (sounds: readonly Pick<Sound, 'label'>[]): string =>
  `[${[...new Set(sounds.map(({ label }) => label))].join(', ')}]`
