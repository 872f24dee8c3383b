// Traces a flowchart: its shapes as fills, its connectors as strokes between junctions, and its arrowheads as triangles.
import { bounds } from '../../../marks/geometry.ts'
import { shapeOf } from '../../../marks/plane.ts'
import type { Tracer } from '../canvas.ts'
import { markDividers } from './dividers.ts'
import { takeFrames } from './frames.ts'
import { hasArrows, mayBeDiagram, wouldBeRead } from './gate.ts'
import { headsAtShapes, knobsOf, markHeads, otherHeads } from './heads.ts'
import { dropGlare, type Ink, inkOf } from './ink.ts'
import { leadsOf } from './leads.ts'
import { linesOf, markLines } from './lines.ts'
import { patchesOf } from './patches.ts'
import { findPrint, takeOverflow } from './print.ts'
import { readPrint } from './reading.ts'
import { findShapes } from './shapes.ts'
import { marksOf } from './strokes.ts'

/** Pixels: how well the place of an edge is known. */
const GRAIN = 1

/** The heads and the lines outside the shapes, with `zones` that have their pixels marked. */
function connectorsOf(ink: Ink) {
  const zones = ink.zones.slice()
  const atShapes = headsAtShapes(ink)
  markHeads(ink, zones, atShapes)
  const first = linesOf(ink, zones)
  const free = otherHeads(ink, leadsOf(first, ink.em), atShapes)
  const others = [...free, ...knobsOf(ink, first, [...atShapes, ...free])]
  markHeads(ink, zones, others)
  const lines = others.length > 0 ? linesOf(ink, zones) : first
  markLines(ink, zones, lines)
  return { heads: [...atShapes, ...others], lines, zones }
}

export const traceDiagram: Tracer = async (canvas, insisted) => {
  if (!insisted && !mayBeDiagram(canvas)) return undefined
  const { paint, patchwork } = patchesOf(canvas.bitmap)
  const found = findShapes(paint, patchwork, canvas.sheet.em)
  if (!found || (found.shapes.length < 2 && !insisted && !hasArrows(canvas))) return undefined
  const ink = inkOf(paint, patchwork, found)
  const frames = takeFrames(ink)
  markDividers(ink)
  dropGlare(ink)
  takeOverflow(ink)
  const { heads, lines, zones } = connectorsOf(ink)
  const print = findPrint(ink, zones)

  const marks = marksOf(paint, ink, lines, heads, frames)
  const fills = [
    ...found.tints.map(({ outline, color }) => shapeOf(outline, color)),
    ...found.shapes.map(({ color }, index) => shapeOf(ink.outlines[index]!, color)),
    ...marks.fills,
  ].map((fill, z) => ({ ...fill, z }))
  const scene = { ...ink.area, labels: [], strokes: marks.strokes, fills, pictures: [], grain: GRAIN }
  if (!insisted && !(await wouldBeRead(scene, print.rows.map(bounds), ink.em))) return undefined
  return { ...scene, labels: await readPrint(canvas, ink, print) }
}
