// The labelled changes of pairs of pictures.
import { parse } from 'node:path'
import type { Both } from '../../../compare/types.ts'
import { rectOfBox } from '../../../marks/geometry.ts'
import { lackingFrom } from '../../../marks/matching.ts'
import type { Rect } from '../../../marks/types.ts'
import { isBox } from '../common/boxes.ts'
import { damaged, parseJson, readText } from '../common/files.ts'
import { quote } from '../common/results.ts'

export interface Changed {
  change: string
  label?: string
  /** In pixels. */
  rects: Both<Rect>
}

export interface Pair {
  id: string
  files: Both<string>
  changes: Changed[]
}

const KINDS = ['added', 'removed', 'altered', 'moved']

export async function readPairs(path: string): Promise<Pair[]> {
  const list = parseJson(await readText(path), path)
  const isPair = (pair: Record<string, unknown> | null) =>
    typeof pair?.before === 'string' && typeof pair.after === 'string'
  if (!Array.isArray(list) || list.length === 0 || !list.every(isPair))
    throw damaged(path, 'it should be a list of pairs, each with "before", "after" and "changes"')
  const pairs = list.map(
    ({ before, after, changes }): Pair => ({
      id: parse(before).name,
      files: [before, after],
      changes: changesIn(changes, `${path}, ${quote(before)}`),
    }),
  )
  const ids = pairs.map(({ id }) => id)
  const [twice] = lackingFrom([...new Set(ids)], ids)
  if (twice)
    throw damaged(path, `two pairs begin with ${quote(twice)}, which names a pair's output; give each its own copy`)
  return pairs
}

export function changesIn(list: unknown, place: string): Changed[] {
  const areBoxes = (boxes: unknown) => Array.isArray(boxes) && boxes.length === 2 && boxes.every(isBox)
  if (!Array.isArray(list) || !list.every((one) => KINDS.includes(one?.change) && areBoxes(one.boxes)))
    throw damaged(place, `its changes should be a list, each with a "change" (${KINDS.join(', ')}) and two "boxes"`)
  return list.map(({ change, label, boxes }) => ({ change, label, rects: boxes.map(rectOfBox) }))
}
