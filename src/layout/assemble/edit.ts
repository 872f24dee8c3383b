import type { Content, Node, Range, Span } from '../../record/types.ts'
import { lineJoin } from '../text/content.ts'

/** Moves the spans and words of a text by `offset`, and keeps what then lies within `length`. */
function shifted({ spans, words }: Content, offset: number, length: number): Pick<Content, 'spans' | 'words'> {
  const move = <T extends { range: Range }>(parts: T[]): T[] =>
    parts
      .map((part) => ({
        ...part,
        range: [Math.max(0, part.range[0] + offset), Math.min(length, part.range[1] + offset)] as Range,
      }))
      .filter(({ range }) => range[0] < range[1])
  const kept = spans && move(spans)
  return { spans: kept?.length ? kept : undefined, words: words && move(words) }
}

/** A text without its first `count` characters. */
export function dropStart(content: Content, count: number): Content {
  const text = content.text.slice(count)
  return { text, ...shifted(content, -count, text.length) }
}

/** Adds the text of `part` to a node, with a ranged anchor for each. `mend` drops the hyphen that ends the node. */
export function append(
  node: Node & Content,
  part: Node & Content,
  joint: 'mend' | 'touch' | 'space' | 'newline',
): void {
  const head = joint === 'mend' ? node.text.slice(0, -1) : node.text
  const start = head.length + Number(joint === 'space' || joint === 'newline')
  const text = head.padEnd(start, joint === 'space' ? ' ' : '\n') + part.text
  const [first, second] = [joint === 'mend' ? shifted(node, 0, head.length) : node, shifted(part, start, text.length)]

  const spans = [...(first.spans ?? [])]
  for (const span of second.spans ?? []) {
    const open =
      span.range[0] === start && spans.findLast((other) => other.range[1] === head.length && isOneStyle(other, span))
    if (open) open.range = [open.range[0], span.range[1]]
    else spans.push(span)
  }
  const last = node.anchors.at(-1)!
  last.range = [last.range?.[0] ?? 0, head.length]
  node.anchors.push({ ...part.anchors[0], range: [start, text.length] })
  node.text = text
  if (spans.length > 0) node.spans = spans
  if (first.words) node.words = [...first.words, ...(second.words ?? [])]
}

/** Appends `part` as the next line of the node's text. */
export function runOn(node: Node & Content, part: Node & Content): void {
  append(
    node,
    part,
    lineJoin(node.text.split(' ').at(-1)!, part.text.split(' ')[0]!, () => false),
  )
}

const isOneStyle = (a: Span, b: Span): boolean =>
  a.type === b.type && a.href === b.href && ['strong', 'emphasis', 'code', 'link'].includes(a.type)

/** Puts spaces before each line of a listing that is not empty. */
export function indent(node: Node & Content, spaces: number): void {
  if (spaces === 0) return
  const added = new Uint32Array(node.text.length + 1)
  for (let at = 0; at < node.text.length; at++) {
    const opens = (at === 0 || node.text[at - 1] === '\n') && node.text[at] !== '\n'
    added[at + 1] = added[at]! + (opens ? spaces : 0)
  }
  for (const word of node.words ?? []) {
    const [start, end] = word.range
    word.range = [start + added[start + 1]!, end + added[end]!]
  }
  for (const anchor of node.anchors) anchor.range &&= anchor.range.map((end) => end + added[end]!) as Range
  node.text = node.text.replace(/^(?=.)/gm, ' '.repeat(spaces))
}
