// Whether a picture may be a skeletal formula, from a few of its blobs.

import { count, groupBy, least, median, sum } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import type { Blob } from '../../../marks/pixels/blobs.ts'
import { CAPITAL, lettersAmong, type Sheet } from '../../../marks/pixels/sheet.ts'
import { distance, headingOf, turnBetween } from '../../../marks/plane.ts'
import { type Ink, inkIn, joined } from '../../../marks/symbols/ink.ts'
import { barOf, segmentsOf, traceInk } from './segments.ts'

/** A figure of molecules has no more letters than this, no more blobs with its specks, and no more of its area inked. */
const [MOST_LETTERS, MOST_BLOBS, MOST_INK] = [500, 3000, 0.2]
/** So many of the largest blobs are looked at, and no more pixels of them than this. */
const [SAMPLED, MOST_PIXELS] = [10, 150_000]
/** A blob of bonds has at least this share of its edge aslant, which a table, a frame and a bar chart have not. */
const SLANTED = 0.2
/** Degrees between two bonds at an atom. */
const [NARROWEST, WIDEST] = [98, 150]
/** A bond is at least so many pens long. */
const SHORTEST_BOND = 4.5
/** Lines within this share of a length count towards it. */
const ALIKE = 0.2
/** Pens that a line may stray from its ink here, so that bad print does not break it. */
const COARSE = 0.7
/** A formula with all its atoms written out has no more blobs than this, and its bonds are about so many ems long. */
const [FEW_BLOBS, SPELT_BOND] = [200, 1.3]
/** In it, at least this share of the blobs are dashes, and what touches runs on for at most so many ems. */
const [DASHES, LONGEST_RUN] = [0.07, 12]

/** The length of the picture's bonds in pixels, if it seems to have any. */
export function bondLengthIn(sheet: Sheet, insisted: boolean): number | undefined {
  const { blobs, ink } = sheet
  if (blobs.length > MOST_BLOBS || sum(blobs, ({ area }) => area) > ink.pixels.length * MOST_INK) return undefined
  if (!insisted && lettersAmong(blobs, ink).length > MOST_LETTERS) return undefined
  const largest = blobs.toSorted((a, b) => spanOf(b) - spanOf(a)).slice(0, SAMPLED)
  if (largest.length === 0 || sum(largest, ({ area }) => area) > MOST_PIXELS) return undefined
  const slanted = largest.flatMap((blob) => inkIn(blob, ink) ?? []).filter((own) => slantOf(own) > SLANTED)
  const isMostly = sum(slanted, ({ area }) => area) * 4 > sum(largest, ({ area }) => area)
  const bond = isMostly ? bondAmong(slanted, insisted) : undefined
  if (bond) return bond
  // The sheet's own em counts large blobs for more, and here those are bonds.
  const em = median(lettersAmong(blobs, ink).map(heightOf)) / CAPITAL || sheet.em
  return insisted || isSpeltOut({ ...sheet, em }, largest[0]!) ? em * SPELT_BOND : undefined
}

const spanOf = (blob: Blob): number => Math.hypot(widthOf(blob), heightOf(blob))

/** The share of its edge that is neither upright nor level. */
function slantOf({ runs }: Ink): number {
  const rows = groupBy(runs, ({ y }) => y)
  let [slanted, all] = [0, 0]
  for (const { y, from, to } of runs) {
    const above = rows.get(y - 1)?.find((run) => run.from <= to && run.to >= from)
    const shift = above ? Math.abs(from - above.from) + Math.abs(to - above.to) : to - from
    all += Math.max(2, shift)
    if (above && shift <= 10) slanted += shift
  }
  return slanted / all
}

function bondAmong(inks: Ink[], insisted: boolean): number | undefined {
  const segments = segmentsOf(traceInk(joined(inks), COARSE))
  const bond = commonestOf(segments.map(({ ends }) => distance(...ends)))
  if (bond === 0 || bond < median(segments.map(({ width }) => width)) * SHORTEST_BOND) return undefined
  const bonds = segments.filter(({ ends }) => distance(...ends) > bond * 0.4 && distance(...ends) < bond * 1.6)
  const arms = bonds.flatMap(({ ends: [from, to] }) => [[from, to] as const, [to, from] as const])
  const isElbow = ([at, end]: (typeof arms)[number]) =>
    arms.some(([otherAt, otherEnd]) => {
      if (distance(at, otherAt) > bond / 4) return false
      const turn = turnBetween(headingOf(at, end), headingOf(otherAt, otherEnd))
      return turn > NARROWEST && turn < WIDEST
    })
  return insisted || (arms.length < MOST_BLOBS && count(arms, isElbow) > arms.length / 8) ? bond : undefined
}

/** A line counts by more than its length, so that the strokes of letters and the steps of ragged lines are outvoted. */
function commonestOf(all: number[]): number {
  const lengths = all.sort((a, b) => b - a).slice(0, MOST_LETTERS)
  const alike = (length: number) => lengths.filter((own) => Math.abs(own - length) < length * ALIKE)
  const weightOf = (own: number[]) => sum(own, (length) => length ** 1.5) * Math.min(1, own.length / 4) ** 2
  return median(least(lengths.map(alike), (own) => -weightOf(own)) ?? [])
}

/** Letters, with single lines between them. */
function isSpeltOut({ blobs, ink, em }: Sheet, largest: Blob): boolean {
  const marks = blobs.filter((blob) => spanOf(blob) > em / 4)
  if (marks.length > FEW_BLOBS || spanOf(largest) > em * LONGEST_RUN) return false
  const isDash = (blob: Blob) => {
    const own = widthOf(blob) > heightOf(blob) / 2 && inkIn(blob, ink)
    return !!own && !!barOf(own) && own.area < spanOf(blob) ** 2 / 3.5
  }
  return count(marks, isDash) >= Math.max(2, marks.length * DASHES)
}
