// Traces a flowchart: its shapes as fills, its connectors as strokes between junctions, and its arrowheads as triangles.

import { FAINT_HEAD } from '../../../figures/diagram/heads.ts'
import { offsetFrom } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { least } from '../../../marks/collections.ts'
import { bounds, boundsOfPoints, indexRects } from '../../../marks/geometry.ts'
import { erase, findIslands } from '../../../marks/pixels/blobs.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { distance, middleOf, rectAt, shapeOf } from '../../../marks/plane.ts'
import { colorAlong } from '../../../marks/trace/line-art/index.ts'
import type { Branch, Joint } from '../../../marks/trace/line-art/skeleton.ts'
import { simplify } from '../../../marks/trace/outlines.ts'
import type { Gray, Point, Stroke } from '../../../marks/types.ts'
import type { Tracer } from '../canvas.ts'
import { markDividers } from './dividers.ts'
import { takeFrames } from './frames.ts'
import { mayBeDiagram, wouldBeRead } from './gate.ts'
import { type Head, headsAtShapes, isDoubtful, type Lead, otherHeads, triangleOf } from './heads.ts'
import { dropGlare, INSIDE, type Ink, inkOf, OUTSIDE } from './ink.ts'
import { branchesOf, headingAt, widthOfBranch, withoutLetters } from './lines.ts'
import { eachRow } from './outlines.ts'
import { patchesOf } from './patches.ts'
import { findPrint, readPrint, takeOverflow } from './print.ts'
import { findShapes } from './shapes.ts'
import { type Dash, sortSpecks } from './specks.ts'

/** Pixels: how closely a stroke follows its ink, and how well the place of an edge is known. */
const [SLACK, GRAIN] = [0.8, 1]
/** In `zones`, the pixels of arrowheads and of connectors. */
const [HEAD, LINE] = [3, 4]

function maskOf({ mask, places }: Ink, isKept: (at: number) => boolean): Gray {
  const kept = blankGray(mask.width, mask.height)
  for (const at of places) if (isKept(at)) kept.pixels[at] = 1
  return kept
}

function markHeads({ area, mask, em }: Ink, zones: Uint8Array, heads: Head[]): void {
  for (const head of heads) {
    eachRow(triangleOf(head, Math.max(1.3, em / 12)), area, (y, from, to) => {
      for (let at = y * mask.width + from; at < y * mask.width + to; at++)
        if (zones[at] === OUTSIDE || (zones[at] === INSIDE && mask.pixels[at] === 1)) zones[at] = HEAD
    })
  }
}

/** The dashes and the centre lines of what lies outside the shapes and the heads. */
function linesOf(ink: Ink, zones: Uint8Array) {
  const { em } = ink
  const mask = maskOf(ink, (at) => zones[at] === OUTSIDE)
  const { width } = mask
  const isTaken = (at: number) => zones[at] !== OUTSIDE
  const islands = findIslands(mask)
  const isTied = (places: number[]) => places.some((at) => [1, -1, width, -width].some((step) => isTaken(at + step)))
  const { letters, dashes } = sortSpecks(islands, width, em, isTied)
  erase(mask, islands, [...letters, ...dashes.map(({ blob }) => blob)])
  const dashesIn = indexRects(dashes)
  const reach = Math.max(2, Math.round(em / 6))
  const isMet = ([x, y]: Point, onward: Point) =>
    [0, 1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width].some((step) =>
      isTaken((y | 0) * width + (x | 0) + step * reach),
    ) ||
    (distance([x, y], onward) > 0 && dashesIn(rectAt(onward, em / 4)).length > 0)
  const all = branchesOf(mask)
  return { letters, dashes, all, branches: withoutLetters(all, em, isMet) }
}

/** Where a head may be that points at no shape: at the free end of a line, or of a row of dashes. */
function leadsOf({ letters, dashes, all, branches }: ReturnType<typeof linesOf>, em: number): Lead[] {
  const kept = new Set(branches)
  const isEnd = (joint: Joint) =>
    joint.branches.filter((branch) => kept.has(branch)).length === 1 || joint.width > em / 4
  const leads = all.flatMap((branch) =>
    [branch.from, branch.to]
      .filter((joint) => kept.has(branch) && isEnd(joint))
      .flatMap((joint) => {
        const heading = headingAt(branch, joint, em * 1.2)
        return [0, 0.25, 0.5, 0.75].map((onward) => ({
          at: ahead({ at: joint.at, heading }, onward * em),
          heading,
          swing: 20,
        }))
      }),
  )
  const dashesIn = indexRects(dashes)
  for (const letter of letters) {
    const middle = middleOf(letter)
    for (const dash of dashesIn(rectAt(middle, em * 0.8)).slice(0, 3)) {
      const [x, y] = middleOf(dash)
      const heading = (Math.atan2(middle[1] - y, middle[0] - x) * 180) / Math.PI
      leads.push({ at: ahead({ at: middle, heading }, em * 0.3), heading, swing: 20 })
    }
  }
  return leads
}

function markLines({ mask: { width } }: Ink, zones: Uint8Array, branches: Branch[], dashes: Dash[]): void {
  const mark = ([x, y]: Point, reach: number) => {
    for (let row = Math.ceil(y - reach - 0.5); row <= y + reach - 0.5; row++) {
      for (let column = Math.ceil(x - reach - 0.5); column <= x + reach - 0.5; column++) {
        if (zones[row * width + column] === OUTSIDE) zones[row * width + column] = LINE
      }
    }
  }
  for (const branch of branches) {
    const reach = widthOfBranch(branch) / 2 + 0.4
    for (const point of branch.path) mark(point, reach)
  }
  for (const { left, top, right, bottom } of dashes) {
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) mark([x + 0.5, y + 0.5], 0.1)
  }
}

export const traceDiagram: Tracer = async (canvas, insisted) => {
  if (!insisted && !mayBeDiagram(canvas)) return undefined
  const { paint, patchwork } = patchesOf(canvas.bitmap)
  const found = findShapes(paint, patchwork)
  if (!found || found.shapes.length < (insisted ? 1 : 2)) return undefined
  const ink = inkOf(paint, patchwork, found)
  const { em } = ink
  const frames = takeFrames(ink)
  markDividers(ink)
  dropGlare(ink)
  takeOverflow(ink)
  const zones = ink.zones.slice()
  const heads = headsAtShapes(ink)
  markHeads(ink, zones, heads)
  let lines = linesOf(ink, zones)
  const others = otherHeads(ink, leadsOf(lines, em), heads)
  if (others.length > 0) {
    heads.push(...others)
    markHeads(ink, zones, others)
    lines = linesOf(ink, zones)
  }
  const { branches, dashes } = lines

  markLines(ink, zones, branches, dashes)
  const print = findPrint(
    ink,
    maskOf(ink, (at) => zones[at] === OUTSIDE || zones[at] === INSIDE),
    (at) => zones[at] === LINE,
  )

  const colorAt = (x: number, y: number) => {
    const at = (y | 0) * paint.width + (x | 0)
    const around = [at, at - 1, at + 1, at - paint.width, at + paint.width]
    return paint.colors[around.reduce((a, b) => ((ink.depths.pixels[b] ?? 0) > ink.depths.pixels[a]! ? b : a))] ?? 0
  }
  const headsIn = indexRects(heads.map((head) => ({ ...boundsOfPoints(triangleOf(head)), head })))
  const reach = em * 0.15 + 2.5
  const baseAt = (point: Point): Point[] => {
    const bases = headsIn(rectAt(point, reach))
      .filter(
        ({ head }) => offsetFrom(triangleOf(head), point) <= reach && distance(point, head.at) > head.length * 0.6,
      )
      .map(({ head }) => ahead(head, -head.length))
    return bases.length > 0 ? [least(bases, (base) => distance(base, point))!] : []
  }
  const strokeOf = (points: Point[], color: number, width: number): Stroke => ({ ...shapeOf(points, color), width })
  const strokes = [
    ...frames.map((outline) => strokeOf(outline, colorAlong(outline, colorAt), 1)),
    ...branches.map((branch) => {
      const { from, to, path } = branch
      const [start, end] = [from, to].map((joint) => (joint.branches.length === 1 ? baseAt(joint.at) : []))
      const inner = simplify([from.at, ...path.slice(1, -1), to.at], SLACK)
      const isOneBase = start![0] && end![0] && distance(start![0], end![0]) === 0
      return strokeOf(
        isOneBase ? inner : [...start!, ...inner, ...end!],
        colorAlong(path, colorAt),
        widthOfBranch(branch),
      )
    }),
    ...dashes.map((dash) => strokeOf(dash.ends, colorAt(...middleOf(dash)), dash.width)),
    ...heads.map((head) =>
      strokeOf(
        [ahead(head, -head.length), ahead(head, -head.length * 0.45)],
        colorAt(...ahead(head, -head.length * 0.4)),
        1,
      ),
    ),
  ]
  const fills = [
    ...found.tints.map(({ outline, color }) => shapeOf(outline, color)),
    ...found.shapes.map(({ color }, index) => shapeOf(ink.outlines[index]!, color, 1)),
    ...heads.map((head, index) => ({
      ...shapeOf(triangleOf(head), colorAt(...ahead(head, -head.length * 0.4)), 2 + index),
      opacity: isDoubtful(head) ? FAINT_HEAD : 1,
    })),
  ]
  const scene = { ...ink.area, labels: [], strokes, fills, pictures: [], grain: GRAIN }
  if (!insisted && !(await wouldBeRead(scene, print.rows.map(bounds), em))) return undefined
  return { ...scene, labels: await readPrint(canvas, ink, print) }
}
