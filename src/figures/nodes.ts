// From a judgement to a figure's nodes and problems.
import { partition } from '../marks/collections.ts'
import { bounds, holdsMiddle } from '../marks/geometry.ts'
import { rectAt } from '../marks/plane.ts'
import type { Rect } from '../marks/types.ts'
import type { Anchor, Node, Problem } from '../record/types.ts'
import { isRead, type Judgement } from './judge.ts'
import { contentOfLabels, splitLabel } from './labels.ts'
import { printedPlaceOf } from './panels.ts'
import type { Label, Naming } from './types.ts'

/** What a page gives to the nodes of its figures. */
export interface Setting {
  nextId(): string
  anchorOf(rect: Rect): Anchor
  words: boolean
}

export function namingOf({ nextId, anchorOf, words }: Setting): Naming {
  return {
    nextId,
    anchorOf,
    placeOf: (point) => anchorOf(rectAt(point)).box!.slice(0, 2) as [number, number],
    contentOf: (labels) => contentOfLabels(labels, anchorOf, words),
  }
}

export const usedBy = ({ verdicts }: Judgement): Label[] =>
  verdicts.filter(isRead).flatMap(({ outcome }) => outcome.used)

/** The labels, and the parts of labels, that no finding holds. */
export function unusedBy(judgement: Judgement): Label[] {
  const { scene, verdicts } = judgement
  const used = new Set(usedBy(judgement).flatMap((label) => label.letters))
  // A panel that was read as another kind has labels of its own tracing.
  const known = new Set(scene.labels)
  const others = verdicts
    .filter(isRead)
    .map((verdict) => verdict.scene)
    .filter((panel) => !panel.labels.some((label) => known.has(label)))
  const lent = new Set(others.flatMap(({ loans = [] }) => loans.flatMap(({ labels }) => labels)))
  return [
    ...scene.labels.filter((label) => !others.some((panel) => holdsMiddle(panel, label))),
    ...others.flatMap(({ labels }) => labels.filter((label) => !lent.has(label))),
  ]
    .flatMap((label) => splitLabel(label, (letter, before) => used.has(letter) !== used.has(before)))
    .filter((label) => !used.has(label.letters[0]!))
}

/** What was read, with `labels` as plain text: before it if they stand over it, and otherwise after. */
export function nodesOf({ verdicts }: Judgement, labels: Label[], setting: Setting): Node[] {
  const naming = namingOf(setting)
  const textOf = (label: Label): Node => ({
    id: naming.nextId(),
    type: 'text',
    anchors: [naming.anchorOf(label)],
    ...naming.contentOf([label]),
  })
  const { top } = bounds(
    verdicts.filter(isRead).map(({ scene, outcome }) => extentOf({ ...scene, labels: outcome.used })),
  )
  const [over, rest] = partition(labels, (label) => label.bottom <= top)
  const first = over.map(textOf)
  const read = verdicts
    .filter(isRead)
    .flatMap(({ outcome, scene }) =>
      outcome.nodesOf(namingOf({ ...setting, anchorOf: (rect) => setting.anchorOf(printedPlaceOf(rect, scene)) })),
    )
  return [...first, ...read, ...rest.map(textOf)]
}

export const extentOf = ({ labels, strokes, fills }: Judgement['scene']): Rect =>
  bounds([...labels, ...strokes, ...fills])

export function problemsOf({ verdicts, unread }: Judgement, anchorOf: (rect: Rect) => Anchor): Problem[] {
  const noteOn = (subject: string, because: string, anchor: Anchor): Problem => {
    const message = `${subject} on page ${anchor.page} gave only its text, since ${because}`
    return { code: 'unread-figure', severity: 'note', message, anchors: [anchor] }
  }
  const ofVerdicts = verdicts.flatMap(({ kind, scene, outcome }): Problem[] => {
    const [anchor, subject] = [anchorOf(scene), `the ${kind === 'geometry' ? 'geometric figure' : kind}`]
    if (!('fit' in outcome)) return [noteOn(subject, outcome.because, anchor)]
    return outcome.doubts.map((doubt) => ({
      code: 'doubtful-figure',
      severity: 'degraded',
      message: `in ${subject} on page ${anchor.page}, ${doubt}`,
      anchors: [anchor],
    }))
  })
  return [
    ...ofVerdicts,
    ...unread.map((panel) => noteOn('a panel of a figure', 'it is of no known kind', anchorOf(panel))),
  ]
}
