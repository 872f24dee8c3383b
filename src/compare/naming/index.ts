// Says what each region is, and what its text was and is.
import { partition } from '../../marks/collections.ts'
import { boxOfRect, holdsMiddle, rectOfBox } from '../../marks/geometry.ts'
import { colorIn } from '../../read/photo/colors.ts'
import { onBoth } from '../parts/pairing.ts'
import { carriedBetween } from '../parts/places.ts'
import type { Both, Compared, Difference, Region, Subject } from '../types.ts'
import { type Line, linesOf, textOf, touches } from './lines.ts'
import { inRows } from './rows.ts'
import { type Carry, differenceOf, type Finding, type Spot, spotOf } from './spots.ts'
import { isWritten, textChanges } from './text.ts'
import { findingOf, joinedOnThings, placed, sidesOf, thingIn } from './things.ts'

/** Colours are measured on a rendering with this long a side. */
const COLOR_PIXELS = 1000

/** From the top down. */
export async function nameRegions(
  subjects: Both<Subject>,
  { shared, found }: Compared<Region>,
  plain?: 'without things',
): Promise<Difference[]> {
  if (found.length === 0) return []
  const carry: Carry = (rect, to) => rectOfBox(carriedBetween(boxOfRect(rect), shared[1 - to]!, shared[to]))
  const lines = await inTurn(subjects, async (subject, side) =>
    linesOf(await subject.writings(found.map(({ boxes }) => boxes[side]))),
  )
  const [written, others] = partition(found.map(spotOf), (spot) => isWritten(spot, lines))
  const texts = textChanges(lines, written, carry)
  const isTold = ({ rects }: Spot) =>
    texts.some((text) => text.lines.some((own, side) => own.some((line) => touches(rects[side]!, line))))
  const restyled = written.filter((spot) => !isTold(spot)).map((spot): Finding => ({ ...spot, label: 'text' }))
  const rest = [...restyled, ...(plain ? others.map(unnamed) : await nameThingsIn(subjects, others, carry))].map(
    (finding) => withText(finding, lines),
  )
  const findings = [...inRows(texts.map(({ lines, ...finding }) => finding), lines), ...(await withColors(subjects, rest))]
  return findings.sort((a, b) => a.rects[1].top - b.rects[1].top).map(differenceOf)
}

const unnamed = (spot: Spot): Finding => ({ ...spot, label: 'region' })

/** One after the other, since the two would only wait for the same models, with twice the memory. */
async function inTurn<Result>(
  subjects: Both<Subject>,
  work: (subject: Subject, side: 0 | 1) => Promise<Result>,
): Promise<Both<Result>> {
  return [await work(subjects[0], 0), await work(subjects[1], 1)]
}

async function nameThingsIn(subjects: Both<Subject>, given: Spot[], carry: Carry): Promise<Finding[]> {
  if (given.length === 0) return []
  const things = await inTurn(subjects, async (subject) => (await subject.things()).map(placed))
  const spots = joinedOnThings(given, things)
  const names = await inTurn(subjects, async (subject, side) => {
    const known = new Map(spots.map((spot) => [spot, thingIn(spot, things[side], side)?.label]))
    const unknown = spots.filter((spot) => !known.get(spot) && sidesOf(spot).includes(side))
    const looked = await subject.names(unknown.map(({ rects }) => boxOfRect(rects[side])))
    return spots.map((spot) => known.get(spot) ?? looked[unknown.indexOf(spot)])
  })
  return spots.map((spot, at) =>
    findingOf(
      spot,
      onBoth(names, (own) => own[at]),
      things,
      carry,
    ),
  )
}

function withText(finding: Finding, lines: Both<Line[]>): Finding {
  const [before, after] = onBoth(finding.rects, (rect, side) =>
    textOf(
      lines[side]
        .flatMap(({ words }) => words)
        .filter((word) => (finding.label === 'text' ? touches(rect, word) : holdsMiddle(rect, word))),
    ),
  )
  return { ...finding, ...(before && { before }), ...(after && { after }) }
}

/** A person has no one colour, and the box of a text is mostly its ground. */
async function withColors(subjects: Both<Subject>, findings: Finding[]): Promise<Finding[]> {
  const hasColor = ({ label, replacedBy, change }: Finding) =>
    label !== 'person' && !replacedBy && (label !== 'text' || change === 'altered')
  if (!findings.some(hasColor)) return findings
  const bitmaps = await inTurn(subjects, (subject) => subject.render(COLOR_PIXELS))
  return findings.map((finding) => {
    if (!hasColor(finding)) return finding
    const [before, after] = onBoth(bitmaps, (bitmap, side) => colorIn(bitmap, finding.rects[side]))
    if (finding.change === 'altered')
      return before && after && before !== after ? { ...finding, colors: [before, after] } : finding
    const color = finding.change === 'added' ? after : before
    return color ? { ...finding, color } : finding
  })
}
