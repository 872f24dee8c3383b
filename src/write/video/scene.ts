// What is written of a video's scenes and meetings. Their headings, and what is said in them, are written by index.ts.
import type { Claim, Node, Segment } from '../../record/types.ts'
import type { Block } from './blocks.ts'

export interface Scene {
  segment: Segment
  members: Node[]
  /** Those whose ids are the segment's. There are none below the level `interpret`. */
  claims: Claim[]
}

export function sceneBlocks({ claims }: Scene): Block[] {
  return paragraphOf(claims)
}

/** What opens the Markdown, from the claims about the whole. */
export function wholeBlocks(claims: Claim[], _nodes: ReadonlyMap<string, Node>): Block[] {
  return paragraphOf(claims)
}

const paragraphOf = (claims: Claim[]): Block[] =>
  claims.length > 0 ? [{ kind: 'paragraph', content: { text: claims.map(({ text }) => text).join(' ') } }] : []
