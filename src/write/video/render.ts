// A video's blocks as Markdown, and as plain text.
import { clock } from '../../record/time.ts'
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
  const line = ({ content, time, linkLast }: Line, place: Place) => {
    const parts = [time && timeLink(record, { time }), writeInline(content, place, { strong: place !== 'heading' })]
    return (linkLast ? parts.reverse() : parts).filter(Boolean).join(' ')
  }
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
      case 'row':
        return `${block.label} ${block.lines.map((it) => line({ ...it, linkLast: true }, 'item')).join(', ')}`
    }
  }
  const all = (some: readonly Block[] = []): string[] => some.flatMap(write).filter(Boolean)
  return all(blocks)
}

/** `withTimes` opens each line with its time. */
export function inText(blocks: readonly Block[], writeNodes: WriteNodes, withTimes = false): string[] {
  const line = ({ content, time, linkLast }: Line) => {
    if (time && linkLast) return `${plain(content)} ${clock(time[0])}`
    return time && withTimes ? `${clock(time[0])} ${plain(content)}` : plain(content)
  }
  const write = (block: Block): string | string[] => {
    if (block.kind === 'nodes') return writeNodes(block.nodes)
    if ('lines' in block) return block.lines.map(line)
    if (block.kind !== 'list') return 'content' in block ? line(block) : []
    return block.items.map((item) => hang([`- ${line(item)}`, ...all(item.under)].join('\n'), ITEM_INDENT)).join('\n')
  }
  const all = (some: readonly Block[] = []): string[] => some.flatMap(write).filter(Boolean)
  return all(blocks)
}
