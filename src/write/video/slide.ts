// A slide in the notes: its heading, its picture and its content.
import { least } from '../../marks/collections.ts'
import { timeOf } from '../../record/time.ts'
import type { Content, Heading, Node, Slide } from '../../record/types.ts'
import { childrenOf, joinContents } from '../nodes.ts'
import { oneLine } from '../plain.ts'
import { wholeStyles, withoutStyles } from '../type-style.ts'
import type { Block } from './blocks.ts'

/** The first of its highest headings. */
export const titleOf = (slide: Slide): Heading | undefined =>
  least(
    childrenOf(slide, 'heading').filter(({ layer, text }) => !layer && text.trim()),
    ({ level }) => level,
  )

/** What each slide is called: by its title, or else by its number. One that comes back has the name that it had. */
export function slideNames(nodes: readonly Node[]): Map<string, Content> {
  const names = new Map<string, Content>()
  let count = 0
  for (const slide of nodes) {
    if (slide.type !== 'slide') continue
    const [known, title] = [names.get(slide.repeats ?? ''), titleOf(slide)]
    if (!known) count++
    names.set(slide.id, known ?? (title ? withoutStyles(title, wholeStyles(title)) : { text: `Slide ${count}` }))
  }
  return names
}

/** `original` is the slide that it shows again. */
export function slideBlocks(slide: Slide, name: Content, level: number, original?: Node): Block[] {
  const time = timeOf(slide)
  if (original) {
    return [
      { kind: 'heading', level, time, content: joinContents([name, { text: '(again)' }], ' ') },
      { kind: 'paragraph', time: timeOf(original), linkLast: true, content: { text: 'See this slide at' } },
    ]
  }
  const title = titleOf(slide)
  const rest = (slide.children ?? []).filter((node) => node !== title)
  const levels = [...new Set(rest.flatMap((node) => (node.type === 'heading' ? node.level : [])))].sort((a, b) => a - b)
  const nested = rest.map((node) =>
    node.type === 'heading' ? { ...node, level: level + 1 + levels.indexOf(node.level) } : node,
  )
  return [
    { kind: 'heading', level, time, content: name },
    ...(slide.file ? [{ kind: 'picture', file: slide.file, alt: oneLine(name) } as const] : []),
    { kind: 'nodes', nodes: nested },
  ]
}
