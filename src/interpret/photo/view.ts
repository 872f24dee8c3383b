// All that a picture's description is chosen from.
import { areaOf, rectOfBox } from '../../marks/geometry.ts'
import type { Entity, Figure, Setting, TextNode } from '../../record/types.ts'
import { childrenOf } from '../../write/nodes.ts'
import { wordsIn } from '../check/names.ts'
import { type Doing, doingsAmong } from './doings.ts'
import { type Kind, kindsOf, weightOf } from './kinds.ts'
import { type Scene, sceneOf } from './scenes.ts'

/** A doubtful reading, or a scrap of under so many letters, is listed and never quoted. */
const LEAST_CONFIDENCE = 0.85
const SAYS_SOMETHING = /[\p{L}\d].*[\p{L}\d].*[\p{L}\d]|\p{Ideographic}{2}/su
/** The share of the picture that a text of ordinary length covers, if no viewer would miss it. */
const PROMINENT = 0.006
/** Characters. A longer text is large for its length and not for its letters. */
const ORDINARY_LENGTH = 20

export interface View {
  /** The most striking first, as are the kinds and the texts. */
  entities: Entity[]
  kinds: Kind[]
  doings: Doing[]
  scene?: Scene | undefined
  setting?: Setting | undefined
  /** Those that are worth quoting. */
  texts: { node: TextNode; isProminent: boolean }[]
}

export function viewOf(figure: Figure): View {
  const frame = figure.anchors[0].box
  const weights = new Map(childrenOf(figure, 'entity').map((entity) => [entity, weightOf(entity, frame)]))
  const weigh = (entity: Entity) => weights.get(entity)!
  const entities = [...weights.keys()].sort((a, b) => weigh(b) - weigh(a))
  const shareOf = ({ anchors: [{ box }], text }: TextNode) =>
    box && frame ? (areaOf(rectOfBox(box)) / areaOf(rectOfBox(frame))) * Math.min(1, ORDINARY_LENGTH / text.length) : 0
  const texts = childrenOf(figure, 'text')
    .filter((node) => isWorthQuoting(node, entities))
    .sort((a, b) => Number(b.role === 'title') - Number(a.role === 'title') || shareOf(b) - shareOf(a))
  return {
    entities,
    kinds: kindsOf(entities, weigh),
    doings: doingsAmong(entities),
    scene: sceneOf(entities),
    setting: childrenOf(figure, 'setting')[0],
    texts: texts.map((node) => ({ node, isProminent: shareOf(node) >= PROMINENT })),
  }
}

/** That a stop sign reads “STOP” is no news, and a brand is told as one. */
function isWorthQuoting({ id, text, role, on, layer, confidence = 1 }: TextNode, entities: Entity[]): boolean {
  const bearer = entities.find((entity) => entity.id === on)
  const isTold =
    bearer?.label.split(' ').includes(wordsIn(text.toLowerCase()).join(' ')) || bearer?.identity?.evidence.includes(id)
  const isAside = layer !== undefined || role === 'timestamp' || role === 'watermark'
  return !isAside && !isTold && confidence >= LEAST_CONFIDENCE && SAYS_SOMETHING.test(text)
}
