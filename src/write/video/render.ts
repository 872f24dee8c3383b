// A video's blocks as Markdown, and as plain text.
import type { Node, Parsed } from '../../record/types.ts'
import { timeLink } from '../audio/transcript.ts'
import { destination } from '../inline/atoms.ts'
import type { Place } from '../inline/draft.ts'
import { writeInline } from '../inline/index.ts'
import { writeItem } from '../list.ts'
import { hang } from '../nodes.ts'
import { plain } from '../plain.ts'
import type { Block, Line } from './blocks.ts'

/** How the nodes of a page are written in the same format. */
type WriteNodes = (nodes: readonly Node[]) => string[]

/** Spaces before the further lines of an item in text. */
const ITEM_INDENT = 2

export function inMarkdown(blocks: readonly Block[], record: Parsed, writeNodes: WriteNodes): string[] {
  const line = ({ content, time }: Line, place: Place) =>
    [time && timeLink(record, { time }), writeInline(content, place, { strong: place !== 'heading' })]
      .filter(Boolean)
      .join(' ')
  const write = (block: Block): string | string[] => {
    switch (block.kind) {
      case 'heading':
        return `${'#'.repeat(block.level)} ${line(block, 'heading')}`
      case 'paragraph':
        return line(block, 'paragraph')
      case 'quote':
        return block.lines.map((said) => line(said, 'paragraph').replace(/^/gm, '> ')).join('\n>\n')
      case 'list':
        return block.items
          .map((item, at) => writeItem(block.numbered ? `${at + 1}.` : '-', line(item, 'item'), all(item.under)))
          .join('\n')
      case 'picture':
        return `![${writeInline({ text: block.alt }, 'alt')}](${destination(block.file)})`
      case 'nodes':
        return writeNodes(block.nodes)
      case 'rule':
        return '---'
    }
  }
  const all = (some: readonly Block[] = []): string[] => some.flatMap(write).filter(Boolean)
  return all(blocks)
}

export function inText(blocks: readonly Block[], writeNodes: WriteNodes): string[] {
  const write = (block: Block): string | string[] => {
    if (block.kind === 'nodes') return writeNodes(block.nodes)
    if (block.kind === 'quote') return block.lines.map(({ content }) => plain(content))
    if (block.kind !== 'list') return 'content' in block ? plain(block.content) : []
    return block.items
      .map(({ content, under }) => hang([`- ${plain(content)}`, ...all(under)].join('\n'), ITEM_INDENT))
      .join('\n')
  }
  const all = (some: readonly Block[] = []): string[] => some.flatMap(write).filter(Boolean)
  return all(blocks)
}
