// Two pages to what changed between them.
import { boxOn } from '../layout/frame.ts'
import { areaOf, rectOfBox } from '../marks/geometry.ts'
import type { Assembled, ReadOptions } from '../read/reader.ts'
import type { Anchor, Box, Change, Comparison, Problem } from '../record/types.ts'
import { compareFigures } from './figures.ts'
import { nameRegions } from './naming/index.ts'
import { WHOLE } from './parts/places.ts'
import { comparePixels } from './pixels/index.ts'
import type { Both, Compared, Difference, Region, Subject } from './types.ts'

export interface CompareOptions extends Pick<ReadOptions, 'as'> {
  level: 'detect' | 'recognize' | 'interpret'
}

type Outcome = Partial<Compared<Difference>> & Pick<Comparison, 'by'>

/** Of a page's area. Where two share less, there is room for a change that the pixels were not compared in. */
const MOSTLY = 0.99

export async function compare(subjects: Both<Subject>, options: CompareOptions): Promise<Assembled> {
  const { by, shared = [WHOLE, WHOLE], found } = await findDifferences(subjects, options)
  const anchorsOf = (boxes: Both<Box>) =>
    boxes.map(
      (box, source): Anchor => ({
        source,
        page: subjects[source]!.page,
        box: boxOn({ width: 1, height: 1 }, rectOfBox(box)),
      }),
    ) as Both<Anchor>
  const idOf = (ordinal: number) => `p${subjects[0].page}-${ordinal}`
  const verdict = !found ? 'unrelated' : found.length > 0 ? 'changed' : 'same'
  const comparison: Comparison = { id: idOf(0), type: 'comparison', anchors: anchorsOf(shared), verdict, by }
  const changes = (found ?? []).map(
    ({ boxes, ...rest }, index): Change => ({
      id: idOf(index + 1),
      type: 'change',
      anchors: anchorsOf(boxes),
      ...rest,
    }),
  )
  const models = [...new Set(subjects.flatMap((subject) => subject.account().models))]
  return { nodes: [comparison, ...changes], models, problems: problemsOf(subjects) }
}

/** The pixels come first, since they need no model and settle most pairs that are the same or unrelated. */
async function findDifferences(subjects: Both<Subject>, { level, as }: CompareOptions): Promise<Outcome> {
  const seen = await comparePixels(subjects)
  // A figure's page may have grown to take what was added.
  const isSame = seen?.found.length === 0 && seen.shared.every((box) => areaOf(rectOfBox(box)) > MOSTLY)
  if (level === 'detect' || isSame) return { by: 'pixels', ...seen, found: seen?.found.map(unnamed) }
  const mayBeFigures = as !== 'page' && !(await subjects[0].isPhoto()) && !(await subjects[1].isPhoto())
  // To look for a figure in a page takes all of its text, and to tell an edit only a few lines.
  if (mayBeFigures && seen?.found.length && !as && (await subjects[0].hasProse())) {
    const found = await nameRegions(subjects, seen, 'without things')
    if (found.every(({ label }) => label === 'text')) return { by: 'pixels', ...seen, found }
  }
  const read = mayBeFigures && (await compareFigures(subjects, seen))
  return read || { by: 'pixels', ...seen, found: seen && (await nameRegions(subjects, seen)) }
}

const unnamed = ({ change, boxes }: Region): Difference => ({ change, boxes, label: 'region' })

/** Each is said once, with anchors in the sources that have it. */
function problemsOf(subjects: Both<Subject>): Problem[] {
  const distinct = new Map<string, Problem>()
  subjects.forEach(({ account, page }, source) => {
    for (const problem of account().problems) {
      const { anchors } = distinct.get(problem.message) ?? { anchors: [] }
      const others = anchors.filter((anchor) => anchor.source !== source)
      distinct.set(problem.message, { ...problem, anchors: [...others, { source, page }] })
    }
  })
  return [...distinct.values()]
}
