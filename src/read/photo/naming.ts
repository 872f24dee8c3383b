// What the classifier adds to the detector, which knows only 80 kinds and calls a lion a cat.
import { CLASSIFIER, classify, type Guess } from '../../engines/objects/classifier.ts'
import { COCO_LABELS } from '../../engines/objects/coco.ts'
import type { Detection } from '../../engines/objects/detector.ts'
import { KINDS } from '../../engines/objects/imagenet.ts'
import type { Services } from '../../engines/services.ts'
import { areaOf, boxOfRect, grow, heightOf, intersection, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { SMALL } from './attributes.ts'
import type { Picture } from './types.ts'
import { viewOf } from './view.ts'

export type Named = Detection & { engine?: string }

/** A little more than the classifier was trained on, which suits it. */
export const GLANCE_PIXELS = 256 ** 2
/** The odds at which a thing is named, and a place, which shares its picture with things. */
export const [SURE_THING, SURE_PLACE] = [0.7, 0.5]
/** A picture with a thing that covers this share of it has its subject. */
const SUBJECT_SHARE = 0.05
/** So many animals get a look of their own, if the whole picture hints at one that the detector does not know. */
const MOST_LOOKS = 6
/** A thing is seen with this share of its size around it. */
const MARGIN = 0.1

const WHOLE: Rect = { left: 0, top: 0, right: 1, bottom: 1 }
const isNew = ({ label }: Guess): boolean => !COCO_LABELS.includes(label)
const isAnimal = ({ label }: Detection): boolean =>
  KINDS.some((kind) => kind?.label === label && kind.group === 'animal')

/** What one part of a picture shows, if there is little doubt. */
export async function lookAt(picture: Picture, area: Rect, services: Services): Promise<Guess | undefined> {
  const box = boxOfRect(intersection(grow(area, widthOf(area) * MARGIN, heightOf(area) * MARGIN), WHOLE))
  const part = await picture.renderBox(box, 2 * Math.sqrt(GLANCE_PIXELS))
  const [best] = await classify(viewOf(part, GLANCE_PIXELS), services)
  return best && best.confidence >= SURE_THING && best.group !== 'place' ? best : undefined
}

/** `guesses` are of the whole picture. */
export async function withOtherKinds(
  things: Detection[],
  guesses: Guess[],
  picture: Picture,
  services: Services,
): Promise<Named[]> {
  const named: Named[] = [...things]
  if (guesses.some((guess) => guess.group === 'animal' && isNew(guess))) {
    for (const animal of things.filter((thing) => isAnimal(thing) && areaOf(thing) > SMALL).slice(0, MOST_LOOKS)) {
      const guess = await lookAt(picture, animal, services)
      if (guess?.group !== 'animal' || !isNew(guess)) continue
      named[things.indexOf(animal)] = {
        ...animal,
        label: guess.label,
        confidence: guess.confidence,
        engine: CLASSIFIER,
      }
    }
  }
  const [subject] = guesses
  const isMissed =
    subject &&
    subject.group !== 'place' &&
    subject.confidence >= SURE_THING &&
    isNew(subject) &&
    named.every((thing) => areaOf(thing) < SUBJECT_SHARE && thing.label !== subject.label)
  return isMissed ? [...named, { ...subject, engine: CLASSIFIER }] : named
}
