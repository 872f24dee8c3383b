// What the things in a picture do with one another: who rides what, and what lies where.
import { least } from '../../marks/collections.ts'
import { middleX, widthOf } from '../../marks/geometry.ts'
import type { Entity } from '../../record/types.ts'
import { DOINGS, placed, type Relation, stands } from './relations.ts'

export interface Doing {
  subject: Entity
  relation: Relation
  object: Entity
}

/** The share of the picture below which a box is too coarse to tell. */
const SMALLEST = 0.001
/** A doubtful thing is counted, and nothing is built on it. */
const LEAST_CONFIDENCE = 0.85
/** Only one can do these to a thing. */
const SOLE: Relation[] = ['riding', 'holding', 'wearing']

export const isBelieved = ({ confidence = 1 }: Entity): boolean => confidence >= LEAST_CONFIDENCE

/** The most telling first, and among equals in the order of `entities`. */
export function doingsAmong(entities: Entity[]): Doing[] {
  const clear = entities.filter((entity) => isBelieved(entity) && entity.attributes.area >= SMALLEST)
  const isLaid = (thing: Entity) => entities.some((support) => stands(thing, 'on', support))
  return DOINGS.flatMap((relation) =>
    clear.flatMap((object) => {
      const doers = clear.filter((subject) => stands(subject, relation, object))
      if (doers.length === 0 || (relation === 'holding' && isLaid(object))) return []
      const offset = (subject: Entity) =>
        Math.abs(middleX(placed(subject)) - middleX(placed(object))) / widthOf(placed(subject))
      return (SOLE.includes(relation) ? [least(doers, offset)!] : doers).map((subject) => ({
        subject,
        relation,
        object,
      }))
    }),
  )
}
