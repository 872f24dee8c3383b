// Whether what a claim says that things and the camera do is what their nodes hold.
import type { Claim, Entity, Shot } from '../../record/types.ts'
import { childrenOf } from '../../write/nodes.ts'
import { ALL_DEEDS, CAMERA_DEEDS, deedOf, FOLLOWS, STILL } from '../video/words.ts'
import type { Cited } from './evidence.ts'
import type { Fault } from './failure.ts'

const anyOf = (phrases: string[]) => new RegExp(`\\b(?:${phrases.join('|')})\\b`, 'g')
const [DEED, CAMERA_DEED] = [anyOf(ALL_DEEDS), anyOf([...Object.values(CAMERA_DEEDS), STILL, FOLLOWS])]
const QUOTATION = /“[^“”]*”/g

export function sceneFaults({ text }: Claim, cited: Cited[]): Fault[] {
  const nodes = cited.map(({ node }) => node)
  const own = text.replace(QUOTATION, '')
  const entities = nodes.filter((node): node is Entity => node.type === 'entity' && Boolean(node.anchors[0].time))
  const shots = nodes.filter((node) => node.type === 'shot')
  const unfounded = (pattern: RegExp, isSo: (deed: string) => boolean, subject: string) =>
    (own.match(pattern) ?? [])
      .filter((deed) => !isSo(deed))
      .map((deed): Fault => ['relation', `it says "${deed}", and that is not what ${subject} does`])
  const does = (entity: Entity, deed: string) =>
    childrenOf(entity, 'motion').some((motion) => deed === deedOf(motion) || deed === deedOf(motion, true))
  return [
    ...(entities.length > 0 ? unfounded(DEED, (deed) => entities.some((it) => does(it, deed)), 'the thing') : []),
    ...(shots.length > 0 ? unfounded(CAMERA_DEED, (deed) => shots.flatMap(deedsOf).includes(deed), 'the camera') : []),
  ]
}

const deedsOf = ({ camera = [] }: Shot): (string | undefined)[] =>
  camera.flatMap(({ level1, level2 }) => [
    level1 === 'tracking' ? FOLLOWS : level2.length === 0 ? STILL : undefined,
    ...level2.map((label) => CAMERA_DEEDS[label]),
  ])
