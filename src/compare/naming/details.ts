// The text on what changed, and its colour.
import { holdsMiddle } from '../../marks/geometry.ts'
import type { Bitmap } from '../../marks/types.ts'
import { colorIn } from '../../read/photo/colors.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { type Line, shareRow, textOf, wordsOf } from './lines.ts'
import { type Finding, isSeam } from './spots.ts'

const byRows = (a: Line, b: Line): number => (shareRow(a, b) ? a.left - b.left : a.top - b.top)

export function withText(finding: Finding, lines: Both<Line[]>): Finding {
  const [before, after] = onBoth(finding.rects, (rect, side) =>
    isSeam(finding, side)
      ? ''
      : textOf(wordsOf(lines[side].toSorted(byRows)).filter((word) => holdsMiddle(rect, word))),
  )
  return { ...finding, ...(before && { before }), ...(after && { after }) }
}

export function withColors(findings: Finding[], bitmaps: Both<Bitmap>): Finding[] {
  return findings.map((finding) => {
    const { change, label, replacedBy, rects } = finding
    // A person has no one colour.
    if (label === 'person' || replacedBy) return finding
    const [before, after] = onBoth(bitmaps, (bitmap, side) => colorIn(bitmap, rects[side]))
    if (change === 'altered')
      return before && after && before !== after ? { ...finding, colors: [before, after] } : finding
    const color = change === 'added' ? after : before
    if (change === 'moved' || before !== after) return color ? { ...finding, color } : finding
    // It has the colour of the ground, so its words are all that there is of it.
    return label === 'region' && (change === 'added' ? finding.after : finding.before)
      ? { ...finding, label: 'text' }
      : finding
  })
}
