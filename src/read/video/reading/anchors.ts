// From a leaf's nodes to a video's: ids in time, and anchors with a time and a box in the frame.
import { boxOn } from '../../../layout/frame.ts'
import { heightOf, mapRect, middleY, rectOfBox, widthOf } from '../../../marks/geometry.ts'
import type { Anchor, Box, Node } from '../../../record/types.ts'
import { walk } from '../../../record/walk.ts'
import type { Band } from './types.ts'

/** The fields that hold ids, alone or in lists. */
const REFERENCES = new Set(['id', 'target', 'on', 'title', 'from', 'to', 'center', 'points', 'of'])
const FRAME = { width: 1, height: 1 }

export function inTime(nodes: Node[], bands: Band[], nextId: () => string): Node[] {
  const ids = new Map([...walk(nodes)].map(({ id }) => [id, nextId()]))
  const renamed = (value: unknown): unknown => (Array.isArray(value) ? value.map(renamed) : ids.get(value as string))
  const moved = (key: string, value: unknown): unknown => {
    if (REFERENCES.has(key)) return renamed(value)
    if (key === 'anchors') return (value as Anchor[]).map((anchor) => anchorIn(bands, anchor))
    if (key === 'anchor') return anchorIn(bands, value as Anchor)
    if (key === 'at') return anchorIn(bands, { box: [value, value].flat() as Box }).box!.slice(0, 2)
    return key === 'radius' ? Number(((value as number) * widthOf(bands[0]!.place)).toFixed(4)) : value
  }
  return JSON.parse(JSON.stringify(nodes, moved))
}

function anchorIn(bands: Band[], { box, range }: Anchor): Anchor {
  const rect = rectOfBox(box!)
  const { time, place } = bands.find(({ bottom }) => middleY(rect) <= bottom) ?? bands.at(-1)!
  const inFrame = mapRect([widthOf(place), 0, 0, heightOf(place), place.left, place.top], rect)
  return { time, box: boxOn(FRAME, inFrame), ...(range && { range }) }
}
