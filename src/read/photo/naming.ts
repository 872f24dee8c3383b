// What the classifier adds to the detector, which knows only 80 kinds and calls a lion a cat.
import { CLASSIFIER, classify, type Guess } from '../../engines/objects/classifier.ts'
import { COCO_LABELS } from '../../engines/objects/coco.ts'
import type { Detection } from '../../engines/objects/detector.ts'
import { KINDS } from '../../engines/objects/imagenet.ts'
import type { Services } from '../../engines/services.ts'
import { partition } from '../../marks/collections.ts'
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
/** The odds at which the classifier seconds the detector. */
const SECONDING = 0.4
/** A picture with a thing that covers this share of it has its subject. */
const SUBJECT_SHARE = 0.05
/** So many things in one picture get a look of their own. */
const MOST_LOOKS = 6
/** A thing is seen with this share of its size around it. */
const MARGIN = 0.1

const WHOLE: Rect = { left: 0, top: 0, right: 1, bottom: 1 }
const isNew = ({ label }: Guess): boolean => !COCO_LABELS.includes(label)
const isAnimal = ({ label }: Detection): boolean =>
  KINDS.some((kind) => kind?.label === label && kind.group === 'animal')

async function guessesAt(picture: Picture, area: Rect, services: Services): Promise<Guess[]> {
  const box = boxOfRect(intersection(grow(area, widthOf(area) * MARGIN, heightOf(area) * MARGIN), WHOLE))
  return classify(viewOf(await picture.renderBox(box, 2 * Math.sqrt(GLANCE_PIXELS)), GLANCE_PIXELS), services)
}

/** What one part of a picture shows, if there is little doubt. */
export async function lookAt(picture: Picture, area: Rect, services: Services): Promise<Guess | undefined> {
  const [best] = await guessesAt(picture, area, services)

  return best && best.confidence >= SURE_THING && best.group !== 'place' ? best : undefined
}

/** The detector is sure that a pie chart is a stop sign, so what it finds in a drawing needs a second opinion. */
export async function seconded(things: Detection[], picture: Picture, services: Services): Promise<Detection[]> {
  const [kept, doubtful] = partition(things, isPerson)
  for (const thing of doubtful.slice(0, MOST_LOOKS)) {
    // The classifier's "sign" is the detector's "stop sign".
    const agrees = ({ label, confidence }: Guess) => confidence >= SECONDING && ` ${thing.label}`.endsWith(` ${label}`)
    if ((await guessesAt(picture, thing, services)).some(agrees)) kept.push(thing)
  }
  return kept
}

/** The classifier has no class for people. */
export const isPerson = ({ label }: Detection): boolean => label === 'person'

/** `guesses` are of the whole picture. Animals get a look if it hints at one that the detector does not know. */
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
