// A diff as Markdown and as text: its claims, and then a numbered list of its changes.
import { formatAnchor } from '../../record/anchor.ts'
import type { Change, Parsed } from '../../record/types.ts'
import { writeInline } from '../inline/index.ts'
import { anchorLink } from '../link.ts'
import { capitalised } from '../plain.ts'
import { clauseOf, verdictOf } from './words.ts'

export function diffMarkdown(record: Parsed): string {
  const item = (change: Change) => {
    const links = change.anchors.map((anchor) => anchorLink(anchor.source ? 'after' : 'before', record, anchor))
    return `${writeInline({ text: sentenceOf(change) }, 'item')} (${links.join(', ')})`
  }
  return laidOut(record, (text) => writeInline({ text }, 'paragraph'), item)
}

export function diffText(record: Parsed): string {
  const item = (change: Change) =>
    `${sentenceOf(change)} (${change.anchors.map((anchor) => formatAnchor(record, anchor)).join(', ')})`
  return laidOut(record, (text) => text, item)
}

const sentenceOf = (change: Change): string => `${capitalised(clauseOf(change, true))}.`

function laidOut({ claims, nodes }: Parsed, paragraph: (text: string) => string, item: (change: Change) => string) {
  const changes = nodes.filter((node) => node.type === 'change')
  // Below the level that has claims, the verdict would otherwise go unsaid.
  const verdicts =
    changes.length > 0 ? [] : nodes.flatMap((node) => (node.type === 'comparison' ? verdictOf(node) : []))
  const opening = claims.length > 0 ? claims.map(({ text }) => text) : verdicts
  const list = changes.map((change, index) => `${index + 1}. ${item(change)}`).join('\n')
  return `${[...opening.map(paragraph), list].filter(Boolean).join('\n\n')}\n`
}
