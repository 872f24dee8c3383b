// DETR, which finds COCO's 80 kinds of thing.
import type { Bitmap, Rect } from '../../marks/types.ts'
import type { Tensor } from '../onnx/types.ts'
import type { Services } from '../services.ts'
import { COCO_LABELS } from './coco.ts'
import { look } from './model.ts'

export const DETECTOR = 'detr-resnet-50'

/** Pixels on each side of one cell of its features. */
const CELL = 32

/** In fractions of the picture. */
export interface Detection extends Rect {
  label: string
  confidence: number
}

/** What each of its hundred queries takes to be likeliest, however unlikely. */
export async function detect(bitmap: Bitmap, services: Services): Promise<Detection[]> {
  const [rows, columns] = [Math.ceil(bitmap.height / CELL), Math.ceil(bitmap.width / CELL)]
  const places: Tensor[] = [
    { shape: [rows, 1, 2 * CODE], data: codesOf(rows, 0) },
    { shape: [columns, 2 * CODE], data: codesOf(columns, CODE) },
  ]
  const [odds, boxes] = (await look(DETECTOR, 'object-detector', bitmap, places, services)) as [Tensor, Tensor]
  const [, queries, classes] = odds.shape as [number, number, number]
  return Array.from({ length: queries }, (_, query) => {
    const own = odds.data.subarray(query * classes, query * classes + COCO_LABELS.length) as Float32Array
    const confidence = Math.max(...own.filter((_, number) => COCO_LABELS[number]))
    const [x, y, width, height] = [...boxes.data.subarray(query * 4, query * 4 + 4)] as [number, number, number, number]
    return {
      label: COCO_LABELS[own.indexOf(confidence)]!,
      confidence,
      left: Math.max(0, x - width / 2),
      top: Math.max(0, y - height / 2),
      right: Math.min(1, x + width / 2),
      bottom: Math.min(1, y + height / 2),
    }
  })
}

/** A cell's row and its column are each told by so many sines and cosines, whose periods grow up to the second number. */
const [CODE, LONGEST_PERIOD] = [128, 10_000]

/** For each of `count` rows or columns, a vector that has its code from `start` on, and is 0 elsewhere. */
function codesOf(count: number, start: number): Float32Array {
  const codes = new Float32Array(count * 2 * CODE)
  for (let place = 0; place < count; place++) {
    for (let axis = 0; axis < CODE; axis += 2) {
      const angle = (2 * Math.PI * (place + 1)) / count / LONGEST_PERIOD ** (axis / CODE)
      codes.set([Math.sin(angle), Math.cos(angle)], place * 2 * CODE + start + axis)
    }
  }
  return codes
}
