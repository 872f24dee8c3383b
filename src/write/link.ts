import { formatAnchor } from '../record/anchor.ts'
import type { Anchor, Parsed } from '../record/types.ts'
import { destination } from './inline/atoms.ts'

/** A Markdown link to a place in a source. The `label` is written as it is. */
export function anchorLink(label: string, record: Parsed, anchor: Anchor): string {
  const address = formatAnchor(record, anchor)
  // A colon in a file's name would make what comes before it a scheme, and some schemes run code.
  const safe = /^https?:\/\//i.test(address)
    ? address
    : address.replace(/^[^#]*/, (name) => name.replaceAll(':', '%3A'))
  return `[${label}](${destination(safe)})`
}
