// From a judgement to a figure's nodes and problems.
import { bounds, holdsMiddle } from '../marks/geometry.ts'
import { rectAt } from '../marks/plane.ts'
import type { Rect } from '../marks/types.ts'
import type { Anchor, Node, Problem } from '../record/types.ts'
import { isRead, type Judgement } from './judge.ts'
import { contentOfLabels, splitLabel } from './labels.ts'
import type { Label, Naming } from './types.ts'

export function namingOf(nextId: () => string, anchorOf: (rect: Rect) => Anchor, words: boolean): Naming {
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
  // A panel that was read keeps the labels of its own tracing.
  const read = verdicts.filter(isRead).map((verdict) => verdict.scene)
  const others = scene.labels.filter((label) => !read.some((panel) => holdsMiddle(panel, label) || panel === scene))
  return [...read.flatMap((panel) => panel.labels), ...others]
    .flatMap((label) => splitLabel(label, (letter, before) => used.has(letter) !== used.has(before)))
    .filter((label) => !used.has(label.letters[0]!))
}

/** What was read, and then `labels` as plain text. */
export function nodesOf({ verdicts }: Judgement, labels: Label[], naming: Naming): Node[] {
  const textOf = (label: Label): Node => ({
    id: naming.nextId(),
    type: 'text',
    anchors: [naming.anchorOf(label)],
    ...naming.contentOf([label]),
  })
  return [...verdicts.filter(isRead).flatMap(({ outcome }) => outcome.nodesOf(naming)), ...labels.map(textOf)]
}

export const extentOf = ({ labels, strokes, fills }: Judgement['scene']): Rect =>
  bounds([...labels, ...strokes, ...fills])

export function problemsOf({ verdicts }: Judgement, anchorOf: (rect: Rect) => Anchor): Problem[] {
  return verdicts.flatMap(({ kind, scene, outcome }): Problem[] => {
    const anchors = [anchorOf(scene)]
    const subject = `the ${kind === 'geometry' ? 'geometric figure' : kind} on page ${anchors[0]!.page}`
    if (!('fit' in outcome))
      return [
        {
          code: 'unread-figure',
          severity: 'note',
          message: `${subject} gave only its text, since ${outcome.because}`,
          anchors,
        },
      ]
    return outcome.doubts.map((doubt) => ({
      code: 'doubtful-figure',
      severity: 'degraded',
      message: `in ${subject}, ${doubt}`,
      anchors,
    }))
  })
}
