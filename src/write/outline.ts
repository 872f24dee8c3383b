import { formatAnchor } from '../record/anchor.ts'
import type { Node, Parsed } from '../record/types.ts'
import { shown, type WriteOptions } from './nodes.ts'

/** Whether the record only says what is where, and so has no text to write. */
export function isDetectOnly(record: Parsed): boolean {
  return record.producer.options.level === 'detect'
}

/** A line for each node, with its name and anchors, indented under its parent. `finish` puts a line in its format. */
export function outline(record: Parsed, options: WriteOptions, finish: (line: string) => string): string {
  const lines = (nodes: readonly Node[] | undefined, indent: string): string =>
    shown(nodes, options)
      .map((node) => {
        const places = node.anchors.map(({ range: _, ...place }) => formatAnchor(record, place))
        return `${indent}${finish(`${nameOf(node)} ${places.join(' ')}`)}\n${lines(node.children, `${indent}  `)}`
      })
      .join('')
  return lines(record.nodes, '')
}

/** Its type, and who or what was heard or seen: 'speech S1', 'sound dog', 'entity bus'. */
function nameOf(node: Node): string {
  const isLabelled = node.type === 'sound' || node.type === 'entity' || node.type === 'setting'
  const which = isLabelled ? node.label : 'speaker' in node ? node.speaker : undefined
  return which ? `${node.type} ${which}` : node.type
}
