// A record's motions and titles against the truth of its clip.
import { indelSimilarity } from '../../../src/marks/edit-distance.ts'
import { areaOf, rectOfBox, sharedArea } from '../../../src/marks/geometry.ts'
import { pairBestFirst } from '../../../src/marks/matching.ts'
import { clip, lengthOf, timeOf } from '../../../src/record/time.ts'
import type { Entity, Motion, Parsed } from '../../../src/record/types.ts'
import { walk } from '../../../src/record/walk.ts'
import { type Deed, SAMPLES, type Truth } from './truth.ts'

/** Seconds by which an edge's crossing, or a title's start or end, may be off. */
const SLACK = 0.5
/** The share of an entity's box that lies on its actor, the share of the actor that it covers, and how alike a title is read. */
const [ON_ACTOR, OF_ACTOR, ALIKE] = [0.6, 0.15, 0.9]

export const KINDS = ['enters', 'leaves', 'moves', 'comes into or goes out of view', 'titles', 'titles, timed'] as const

/** One thing that was wanted, found or both. */
export interface Outcome {
  kind: (typeof KINDS)[number]
  isWanted: boolean
  isFound: boolean
  what: string
}

/** The backdrop's own things may come into view. Nothing else that they are said to do is true. */
export function outcomesOf(record: Parsed, truth: Truth): Outcome[] {
  const nodes = [...walk(record.nodes)]
  const found = nodes
    .filter((node) => node.type === 'entity')
    .flatMap((entity) => ((entity.children ?? []) as Motion[]).map((it) => ({ ...it, actor: actorOf(entity, truth) })))
    .filter(({ motion, actor }) => actor >= 0 || !motion.endsWith('view'))
  const pairs = pairBestFirst(truth.deeds, found, (deed, motion) => {
    const isSame = nameOf(deed) === nameOf(motion)
    return isSame ? lengthOf(clip(deed.time, timeOf(motion))) + (deed.motion === 'moves' ? 0 : SLACK) : 0
  })
  const outcome = (it: Omit<Deed, 'time'>, isWanted: boolean, isFound: boolean): Outcome => {
    const kind = it.motion.endsWith('view')
      ? KINDS[3]
      : (({ appears: 'enters', disappears: 'leaves' } as const)[it.motion as 'appears'] ?? it.motion)
    return { kind, isWanted, isFound, what: nameOf(it) }
  }
  const titles = truth.titles.flatMap(({ text, time }): Outcome[] => {
    const read = nodes.filter(
      (node) => node.type === 'text' && !node.layer && indelSimilarity(node.text, text) >= ALIKE,
    )
    const isTimed = read.some((node) => timeOf(node).every((edge, end) => Math.abs(edge - time[end]!) <= SLACK))
    return [
      { kind: 'titles', isWanted: true, isFound: read.length > 0, what: text },
      ...read.slice(1).map((): Outcome => ({ kind: 'titles', isWanted: false, isFound: true, what: text })),
      { kind: 'titles, timed', isWanted: true, isFound: isTimed, what: text },
    ]
  })
  return [
    ...truth.deeds.map((deed) =>
      outcome(
        deed,
        true,
        pairs.some(({ wanted }) => wanted === deed),
      ),
    ),
    ...found.filter((it) => pairs.every((pair) => pair.found !== it)).map((it) => outcome(it, false, true)),
    ...titles,
  ]
}

const nameOf = ({ actor, motion, side, direction }: Omit<Deed, 'time'>): string =>
  `${actor} ${motion} ${side ?? direction ?? ''}`

/** Its index, or -1. Of two that overlap, the one that fits its sightings best. */
function actorOf({ anchors }: Entity, { actors }: Truth): number {
  const fits = actors.map((rects) =>
    anchors.reduce((total, { box, time }) => {
      const [own, actor] = [rectOfBox(box!), rects[Math.min(rects.length - 1, Math.round(time![0] * SAMPLES))]!]
      const shared = sharedArea(own, actor)
      return (
        total + (shared >= ON_ACTOR * areaOf(own) && shared >= OF_ACTOR * areaOf(actor) ? shared / areaOf(actor) : 0)
      )
    }, 0),
  )
  return Math.max(...fits) > 0 ? fits.indexOf(Math.max(...fits)) : -1
}
