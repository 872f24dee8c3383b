// The boxes that lie on one another at one place.

import { least } from '../../../marks/collections.ts'
import { bounds, boundsOfPoints } from '../../../marks/geometry.ts'
import { colorGap } from '../colors.ts'
import { centerOf, clustersOf, endOf, extentOf, gapIn, sortedBy, startOf } from '../places.ts'
import type { Datum, Dimension, Figure, Part } from '../types.ts'

export type Bar = Part & Omit<Datum, 'at'>

/** Ems. The parts of a stack, or a bar and its axis, may be so far apart. */
export const SEAM = 0.22
/**
 * In seams: how far the parts of a stack that was drawn by hand may overlap, and how long a part a picture may lose.
 */
const [DEEPEST_OVERLAP, LONGEST_LOST] = [4, 10]
/** By `colorGap`. Parts that touch in a picture and are so alike are one, which a gridline or a label cut. */
const SAME_PART = 10

/** The boxes that stand on the base, or on one that does, on either side of it. */
export function stackOn(boxes: Part[], base: number, dimension: Dimension, { em, grain, exact }: Figure): Bar[] {
  const seam = Math.max(5 * grain, SEAM * em)
  const distinct = uppermostOf(boxes, dimension, seam)
  return ([1, -1] as const).flatMap((direction) => {
    const [footOf, tipOf] = direction > 0 ? [startOf, endOf] : [endOf, startOf]
    const own = distinct.filter((box) => centerOf(box, dimension) >= base === direction > 0)
    const stack: Bar[] = []
    for (const box of sortedBy(own, (one) => direction * (footOf(one, dimension) + centerOf(one, dimension) / 1000))) {
      const { points, z } = box.marks[0]!
      const foot = footOf(box, dimension)
      // A bar that runs off the plot is cut there, but its outline still has its end.
      const to = tipOf(exact && points.length > 2 ? boundsOfPoints(points) : box, dimension)
      const under = least(stack, (bar) => Math.abs(bar.to - foot))
      const gap = (foot - (under?.to ?? base)) * direction
      const [toUnder, toBase] = [under ? Math.abs(gap) : Infinity, Math.abs(foot - base)]
      if (toBase <= Math.min(seam, toUnder)) stack.push({ ...box, to })
      else if (under && toUnder <= seam && !exact && colorGap(under.color, box.color) < SAME_PART) {
        Object.assign(under, bounds([under, box]), { to, marks: [...under.marks, ...box.marks] })
      } else if (under && (toUnder <= seam || (exact && gap < 0 && toUnder < DEEPEST_OVERLAP * seam))) {
        if (toUnder <= seam) under.to = (under.to + foot) / 2
        else if (z > under.marks[0]!.z) under.to = foot
        stack.push({ ...box, from: under.to, to })
      } else if (!exact && gap > 0 && gap < LONGEST_LOST * seam) stack.push({ ...box, from: foot, to })
    }
    return stack
  })
}

/** Of boxes that cover one another, such as a bar and its shadow, the uppermost that is filled. */
function uppermostOf(boxes: Part[], dimension: Dimension, seam: number): Part[] {
  return clustersOf(boxes, (box) => startOf(box, dimension), seam / 4)
    .flatMap((flush) => clustersOf(flush, (box) => endOf(box, dimension), seam / 4))
    .flatMap((same) =>
      extentOf(same[0]!, dimension) < seam
        ? same
        : least(same, ({ marks: [mark] }) => ('width' in mark! ? 0 : -1 - mark!.z))!,
    )
}

/**
 * With no axis, further sets of bars may stand beside the first, each on a base of its own, and share its categories.
 */
export function addPanels(stacks: Bar[][], places: Part[][], dimension: Dimension, slack: number): void {
  const spare = places.flatMap((boxes, place) =>
    boxes
      .filter((box) => stacks[place]!.every((bar) => gapIn(bar, box, dimension) > -slack))
      .map((box) => ({ box, place })),
  )
  const [footOf, tipOf] = dimension ? [endOf, startOf] : [startOf, endOf]
  for (const panel of clustersOf(spare, ({ box }) => footOf(box, dimension), slack)) {
    const tips = panel.map(({ box }) => tipOf(box, dimension))
    if (panel.length < Math.max(2, places.length / 2) || Math.max(...tips) - Math.min(...tips) < 2 * slack) continue
    for (const { box, place } of panel)
      stacks[place]!.push({ ...box, from: footOf(box, dimension), to: tipOf(box, dimension) })
  }
}
