// ResNet-50, which names what a picture mainly shows, and tells roughly where.
import { groupBy, least, sum } from '../../marks/collections.ts'
import { bounds } from '../../marks/geometry.ts'
import type { Bitmap, Rect } from '../../marks/types.ts'
import type { Services } from '../services.ts'
import { KINDS, type Kind } from './imagenet.ts'
import { look } from './model.ts'

export const CLASSIFIER = 'resnet-50'

/** Its rectangle, in fractions of the picture, holds the cells that speak for it. */
export interface Guess extends Kind, Rect {
  confidence: number
}

/** Less likely kinds than this are not given. */
const LEAST_ODDS = 0.05
/** A cell speaks for a class if it has this share of the best cell's score. */
const TELLING_SHARE = 0.25

const NAMED = [...KINDS.keys()].filter((number) => KINDS[number])
const CLASSES_BY_LABEL = [...groupBy(NAMED, (number) => KINDS[number]!.label).values()]

/** The likeliest first. */
export async function classify(bitmap: Bitmap, services: Services): Promise<Guess[]> {
  const [scores] = await look(CLASSIFIER, 'object-classifier', bitmap, [], services)
  const [, rows, columns, classes] = scores!.shape as [number, number, number, number]
  const cells = Array.from({ length: rows * columns }, (_, at) => ({
    scores: scores!.data.subarray(at * classes, (at + 1) * classes) as Float32Array,
    left: (at % columns) / columns,
    right: ((at % columns) + 1) / columns,
    top: Math.floor(at / columns) / rows,
    bottom: (Math.floor(at / columns) + 1) / rows,
  }))
  const weights = KINDS.map((_, number) => Math.exp(sum(cells, ({ scores }) => scores[number]!) / cells.length))
  const total = sum(weights, (weight) => weight)
  return CLASSES_BY_LABEL.flatMap((numbers) => {
    const confidence = sum(numbers, (number) => weights[number]!) / total
    if (confidence < LEAST_ODDS) return []
    const best = least(numbers, (number) => -weights[number]!)!
    const own = cells.map(({ scores }) => scores[best]!)
    const [low, high] = [Math.min(...own), Math.max(...own)]
    const telling = cells.filter((_, at) => own[at]! - low >= (high - low) * TELLING_SHARE)
    return { ...KINDS[best]!, ...bounds(telling), confidence }
  }).sort((one, other) => other.confidence - one.confidence)
}
