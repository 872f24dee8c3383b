// Whether two pictures show the same thing at all.
import { count } from '../../marks/collections.ts'
import { rectAt } from '../../marks/plane.ts'
import type { Gray } from '../../marks/types.ts'
import { findCorners } from './corners.ts'
import { type Evidence, SURE } from './evidence.ts'
import { likenessIn, marksAny } from './planes.ts'
import { SAME_PATCH } from './track.ts'

const CORNERS = 500
/** In pixels: half the side of the patch that is compared about a corner. */
const REACH = 8

/** Of each picture's corners, how many there are and how many the other has too. */
export function agreementOf({ grays }: Evidence, unseen: Gray): { all: number; kept: number }[] {
  return grays.map((gray) => {
    const patches = findCorners(gray, CORNERS, REACH)
      .map((corner) => rectAt(corner, REACH))
      .filter((patch) => !marksAny(unseen, patch))
    return {
      all: patches.length,
      kept: count(patches, (patch) => likenessIn(...grays, patch).correlation > SAME_PATCH),
    }
  })
}

export function isRelated(evidence: Evidence, unseen: Gray, isDrawn: boolean): boolean {
  const sides = agreementOf(evidence, unseen)
  const share = Math.max(...sides.map(({ all, kept }) => (kept >= 8 ? kept / all : 0)))
  let [seen, same] = [0, 0]
  for (let at = 0; at < unseen.pixels.length; at++) {
    if (unseen.pixels[at]) continue
    seen++
    if (evidence.strength.pixels[at]! < SURE / 2) same++
  }
  if (share >= (isDrawn ? 0.3 : 0.1)) return true
  return (
    Math.min(...sides.map(({ all }) => all)) < 40 &&
    Math.max(...sides.map(({ all }) => all)) < 100 &&
    same >= seen * 0.5 &&
    seen > 0
  )
}
