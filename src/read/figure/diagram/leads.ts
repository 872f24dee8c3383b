// The places where arrowheads are looked for.
import { offsetFrom } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { count, least } from '../../../marks/collections.ts'
import { boundsOfPoints, grow, indexRects } from '../../../marks/geometry.ts'
import { distance, headingOf, meanOf, middleOf, rectAt } from '../../../marks/plane.ts'
import type { Point } from '../../../marks/types.ts'
import { type Lead, TURN } from './flanks.ts'
import { type Ink, OUTSIDE } from './ink.ts'
import { headingAt, type Lines } from './lines.ts'

/** Ems: how far a tip may stay from the shape that it points at. */
export const SHORT = 0.6
/** Ems: how far beyond the end of a line its head's tip is looked for. */
const ONWARD = [0, 0.25, 0.5, 0.75, 1]
/** The ink that comes nearest to each shape. */
export function leadsAround({ mask: { width, pixels }, zones, outlines, area, em }: Ink): Lead[] {
  return outlines.flatMap((outline) => {
    const near: { at: Point; offset: number }[] = []
    const rect = grow(boundsOfPoints(outline), Math.ceil(em * SHORT))
    for (let y = Math.max(0, rect.top | 0); y < Math.min(area.bottom, rect.bottom); y++) {
      for (let x = Math.max(0, rect.left | 0); x < Math.min(width, rect.right); x++) {
        if (pixels[y * width + x] === 0 || zones[y * width + x] !== OUTSIDE) continue
        const at: Point = [x + 0.5, y + 0.5]
        const offset = offsetFrom(outline, at)
        if (offset <= em * SHORT) near.push({ at, offset })
      }
    }
    const leads: typeof near = []
    const [apart, beside] = [Math.max(1.9, em / 8), em * 0.45]
    for (const own of near.sort((a, b) => a.offset - b.offset)) {
      const isBehind = ({ at, offset }: typeof own) =>
        distance(at, own.at) < (own.offset > offset + 1.2 ? beside : apart)
      if (!leads.some(isBehind)) leads.push(own)
    }
    // A border cuts a tip off, and the middle of the cut lies on the axis.
    const cuts = leads
      .flatMap((lead) => {
        const middle = meanOf(
          near
            .filter(({ at, offset }) => offset < lead.offset + 1 && distance(at, lead.at) < beside)
            .map(({ at }) => at),
        )
        return leads.some(({ at }) => distance(at, middle) < 0.9) ? [] : [middle]
      })
      .filter((middle, index, all) => all.findIndex((other) => distance(other, middle) < 0.9) === index)
    return [...leads.map(({ at }) => at), ...cuts].map((at) => {
      const heading = least([0, 45, 90, 135, 180, 225, 270, 315], (heading) =>
        offsetFrom(outline, ahead({ at, heading }, 2)),
      )!
      return { at, heading, swing: 90 }
    })
  })
}

/** The ends of lines that meet no other. */
export function freeEndsOf({ branches }: Lines) {
  const kept = new Set(branches)
  return branches.flatMap((branch) =>
    [branch.from, branch.to]
      .filter((joint) => count(joint.branches, (own) => kept.has(own)) === 1)
      .map((joint) => ({ branch, joint })),
  )
}

/** Where a head may be that points at no shape: at the free end of a line, or of a row of dashes. */
export function leadsOf(lines: Lines, em: number): Lead[] {
  const leads = freeEndsOf(lines).flatMap(({ branch, joint }) => {
    const heading = headingAt(branch, joint, em * 1.2)
    return ONWARD.map((onward) => ({ at: ahead({ at: joint.at, heading }, onward * em), heading, swing: TURN * 2 }))
  })
  const dashesIn = indexRects(lines.dashes)
  for (const middle of lines.letters.map(middleOf)) {
    for (const dash of dashesIn(rectAt(middle, em * 0.8)).slice(0, 3)) {
      const heading = headingOf(middleOf(dash), middle)
      leads.push({ at: ahead({ at: middle, heading }, em * 0.3), heading, swing: TURN * 2 })
    }
  }
  return leads
}
