// Changes of text in the rows of a table or a form, whose cells are read as separate lines.
import { connectedGroups, least } from '../../marks/collections.ts'
import type { Both } from '../types.ts'
import { type Line, shareRow } from './lines.ts'
import { type Finding, rectsAround } from './spots.ts'

const WORD = /\p{L}{2}|\p{Script=Han}/u

/** A row that came or went is one change, and a bare number that changed is told with the words before it. */
export function inRows(findings: Finding[], lines: Both<Line[]>): Finding[] {
  const goTogether = (one: Finding, other: Finding) =>
    one.change === other.change &&
    (one.change === 'added' || one.change === 'removed') &&
    shareRow(one.rects[1], other.rects[1])
  return connectedGroups(findings, (one) => findings.filter((other) => goTogether(one, other))).map((row) =>
    row.length > 1 ? joined(row.toSorted((a, b) => a.rects[1].left - b.rects[1].left)) : withHead(row[0]!, lines[1]),
  )
}

function joined(row: Finding[]): Finding {
  const field = row[0]!.change === 'added' ? 'after' : 'before'
  const rects = rectsAround(row)
  return { ...row[0]!, [field]: row.map((cell) => cell[field]).join(' '), rects }
}

function withHead(finding: Finding, lines: Line[]): Finding {
  const { change, before = '', after = '', rects } = finding
  if (change !== 'altered' || WORD.test(before) || WORD.test(after)) return finding
  const heads = lines.filter((line) => line.right <= rects[1].left && shareRow(line, rects[1]) && WORD.test(line.text))
  const head = least(heads, ({ right }) => -right)
  return head ? { ...finding, subject: head.text } : finding
}
