// What changed between two photos, renders or screenshots. docs/diff/pixels.md describes the passes.
import { areaOf, boxOfRect, heightOf, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Box } from '../../record/types.ts'
import type { Both, Compared, Region, Side } from '../types.ts'
import { changesAt } from './changes.ts'
import { evidenceOf } from './evidence.ts'
import { chained, type Homography, projectRect, scaling } from './fitting.ts'
import { overlay, type Pair, sharedOf } from './overlay.ts'
import { isRelated } from './related.ts'
import { cropped, isWholeShift, laidOut } from './resample.ts'
import { spotsInDrawing, spotsInPhoto } from './spots.ts'
import { siteOf } from './things.ts'
import { matchTones } from './tone.ts'

export async function comparePixels(sides: Both<Side>): Promise<Compared<Region> | undefined> {
  const laid = await overlay(sides)
  const { bitmaps, isDrawn } = laid
  const exact = sharedOf(laid)
  const shared = {
    left: Math.round(exact.left),
    top: Math.round(exact.top),
    right: Math.round(exact.right),
    bottom: Math.round(exact.bottom),
  }
  if (areaOf(shared) === 0) return undefined
  const origin = scaling(1, 1, shared.left, shared.top)
  const map = chained(origin, laid.map)
  const { bitmap, unseen } = laidOut(bitmaps[1], map, { width: widthOf(shared), height: heightOf(shared) })
  const pair: Pair = matchTones({ bitmaps: [cropped(bitmaps[0], shared), bitmap], unseen })
  const evidence = evidenceOf(pair, isDrawn, isWholeShift(map) ? 0 : 0.03)
  if (!isRelated(evidence, unseen, isDrawn)) return undefined
  const spots = isDrawn ? spotsInDrawing(pair, evidence) : spotsInPhoto(pair, evidence)
  const found = changesAt(
    spots.map((spot) => siteOf(spot, pair, evidence, isDrawn)),
    isDrawn,
  )
  const maps = [origin, map].map((each, side) =>
    chained(each, scaling(1 / bitmaps[side]!.width, 1 / bitmaps[side]!.height)),
  )
  const boxesOf = (areas: Rect[]) => areas.map((area, side) => boxIn(maps[side]!, area)) as Both<Box>
  const whole = { left: 0, top: 0, right: unseen.width, bottom: unseen.height }
  return {
    shared: boxesOf([whole, whole]),
    found: found
      .map(({ change, areas }) => ({ change, boxes: boxesOf(areas) }))
      .sort((a, b) => a.boxes[0][1] - b.boxes[0][1] || a.boxes[0][0] - b.boxes[0][0]),
  }
}

const boxIn = (map: Homography, area: Rect): Box =>
  boxOfRect(projectRect(map, area)).map((side) => Math.min(1, Math.max(0, side))) as Box
