// From a scene to a figure's nodes.
import { least } from '../marks/collections.ts'
import { rectAt } from '../marks/plane.ts'
import type { Rect } from '../marks/types.ts'
import type { Anchor, Node, Problem } from '../record/types.ts'
import { READERS } from './kinds.ts'
import { contentOfLabels } from './labels.ts'
import type { FigureKind, Finding, Naming, Refusal, Scene } from './types.ts'

/** What a kind's reader made of a scene. */
export interface Verdict {
  kind: FigureKind
  scene: Scene
  outcome: Finding | Refusal
}

/** No other kind is tried after one that explains this share of the drawing. */
const CONVINCING = 0.9

const UNLIKE: Refusal = { because: 'it is not drawn as one' }

/** The verdict of the kind that fits best. `sceneFor` gives the marks that a kind is to be read from. */
export async function judge(
  sceneFor: (kind: FigureKind) => Promise<Scene | undefined> | Scene,
  named?: FigureKind,
): Promise<Verdict | undefined> {
  const verdicts: Verdict[] = []
  for (const kind of named ? [named] : (Object.keys(READERS) as FigureKind[])) {
    const scene = await sceneFor(kind)
    if (!scene) continue
    const outcome = (await (await READERS[kind]?.())?.(scene, kind === named)) ?? (named && UNLIKE)
    if (outcome) verdicts.push({ kind, scene, outcome })
    if (outcome && fitOf(outcome) >= CONVINCING) break
  }
  return least(verdicts, ({ outcome }) => -fitOf(outcome))
}

const fitOf = (outcome: Finding | Refusal): number => ('fit' in outcome ? outcome.fit : 0)

export function namingOf(nextId: () => string, anchorOf: (rect: Rect) => Anchor, words: boolean): Naming {
  return {
    nextId,
    anchorOf,
    placeOf: (point) => anchorOf(rectAt(point)).box!.slice(0, 2) as [number, number],
    contentOf: (labels) => contentOfLabels(labels, anchorOf, words),
  }
}

/** What was read, and after it the labels that it does not hold. */
export function nodesOf({ scene, outcome }: Verdict, naming: Naming): Node[] {
  const [read, used] =
    'fit' in outcome
      ? [outcome.nodesOf(naming), new Set(outcome.used.flatMap((label) => label.letters))]
      : [[], new Set()]
  const texts = scene.labels
    .filter((label) => !label.letters.some((letter) => used.has(letter)))
    .map(
      (label): Node => ({
        id: naming.nextId(),
        type: 'text',
        anchors: [naming.anchorOf(label)],
        ...naming.contentOf([label]),
      }),
    )
  return [...read, ...texts]
}

export function problemsOf({ kind, outcome }: Verdict, anchor: Anchor): Problem[] {
  const subject = `the ${kind === 'geometry' ? 'geometric figure' : kind} on page ${anchor.page}`
  const problem = (code: string, message: string): Problem => ({
    code,
    severity: 'degraded',
    message,
    anchors: [anchor],
  })
  return 'fit' in outcome
    ? outcome.doubts.map((doubt) => problem('doubtful-figure', `in ${subject}, ${doubt}`))
    : [problem('unread-figure', `${subject} gave only its text, since ${outcome.because}`)]
}
