// The passes from a scene's bonds and letters to the structures that it draws. None needs the chemistry library.

import type { Structure } from '../../engines/chemistry/types.ts'
import { count, median } from '../../marks/collections.ts'
import { bounds, holdsMiddle, indexRects, widthOf } from '../../marks/geometry.ts'
import { distance, distanceToRect } from '../../marks/plane.ts'
import type { Rect, Shape } from '../../marks/types.ts'
import type { Scene } from '../types.ts'
import { alternate, ringAround } from './aromatic.ts'
import { hasSigns, isMolecule, MANY_SIGNS, mayBeMolecule } from './evidence.ts'
import { edgesOf, graphsOf, type Site } from './graph.ts'
import type { Line, Scale } from './line.ts'
import { partsOf } from './parts.ts'
import { withSalts } from './salts.ts'
import type { Circle } from './shapes.ts'
import { type Reading, readingAt, structureOf } from './structure.ts'
import { halvesOf, type Tag, tagsOf, textOf } from './tags.ts'
import { faultOf, oddityOf, troubleOf, withLeftovers } from './trouble.ts'

export interface Drawing extends Rect {
  structure: Structure
  /** Its labels, as read. */
  labels: { tag: Tag; reading: Reading }[]
  marks: Shape[]
  /** Why it can have no SMILES, if that is plain already. */
  fault?: string
  /** In bonds: the lines and letters at it that it does not explain, and its bonds of odd lengths and angles. */
  untidy: number
  /** That, and all else that speaks against this reading of it. */
  trouble: number
}

export interface Drawings {
  drawings: Drawing[]
  /** Something has the signs of a molecule, though it may have too many faults to be taken for one. */
  nearly: boolean
}

/** What a ring's circle is read as, where it was taken for an O. */
const CIRCLE: Reading = { text: '', letters: [], strain: 0, formula: { parts: [], links: [], hosts: [] } }

/** A drawing whose bonds are under this share of the figure's is a sign or a character of its caption. */
const SMALLEST = 0.62
/** In bonds: the smallest circle in a ring, and how near a drawing a lone capital names one of its points. */
const [SMALLEST_CIRCLE, NAMING] = [0.55, 1]
/** A line this many pens wide may be two that have run together. */
const FUSED = 1.5

export async function drawingsIn(scene: Scene, insisted: boolean): Promise<Drawings> {
  const parts = await partsOf(scene, insisted)
  if (!parts) return { drawings: [], nearly: false }
  const { lines, letters, circles, drawnBy, scale } = parts
  const { tags, graphs } = graphed(lines, tagsOf(letters, indexRects(lines), scale), scale)
  const bonded = new Set(graphs.flat().map(({ tag }) => tag))
  const loose = tags.filter((tag) => !bonded.has(tag))
  // The circle in a small ring looks like a letter.
  const round = [
    ...circles,
    ...loose.flatMap((tag) => (textOf(tag) === 'O' ? { ...bounds([tag]), marks: [], tag } : [])),
  ]
  const found = graphs.flatMap((sites) => drawingOf(sites, round, loose, scale, insisted) ?? [])
  const salts = withSalts(found, loose, scale).map((drawing) => {
    const lettered = drawing.labels.flatMap(({ tag }) => tag.letters.flatMap((letter) => drawnBy.get(letter) ?? []))
    return { ...drawing, marks: [...drawing.marks, ...lettered] }
  })
  const drawings = withLeftovers(salts, lines, loose, scale).filter((drawing) => insisted || !isSketchy(drawing))
  return { drawings, nearly: graphs.some(hasSigns) }
}

/** In bonds: the most ink that a drawing with few signs of a molecule may leave unexplained. */
const TIDY = 0.5

/** A polygon with ticks and names at its corners may pass for a hydrocarbon. */
const isSketchy = ({ labels, structure, untidy }: Drawing): boolean =>
  labels.length === 0 && untidy > TIDY && count(structure.bonds, ({ order }) => order > 1) < MANY_SIGNS

/** A label that means nothing, and that two bonds arrive at, may be the labels of two crowded atoms. */
function graphed(lines: Line[], rows: Tag[], scale: Scale): { tags: Tag[]; graphs: Site[][] } {
  const graphs = graphsOf(lines, rows, scale)
  const isCrowded = (site: Site) => site.tag && site.edges.length > 1 && !readingAt(site, scale).formula
  const crowded = new Set(graphs.flat().flatMap((site) => (isCrowded(site) ? site.tag! : [])))
  const tags = rows.flatMap((tag) => (crowded.has(tag) ? halvesOf(tag, scale) : tag))
  return { tags, graphs: tags.length === rows.length ? graphs : graphsOf(lines, tags, scale) }
}

function drawingOf(
  sites: Site[],
  circles: (Circle & { tag?: Tag })[],
  loose: Tag[],
  scale: Scale,
  insisted: boolean,
): Drawing | undefined {
  const edges = edgesOf(sites)
  for (const site of sites) partFused(site, scale)
  const readings = new Map(sites.flatMap((site) => (site.tag ? [[site, readingAt(site, scale)] as const] : [])))
  const labels = [...readings].map(([site, reading]) => ({ tag: site.tag!, reading }))
  const area = bounds([...edges.map(({ line }) => line), ...labels.map(({ tag }) => tag)])
  const structure = structureOf(sites, readings)
  const rings = new Map(
    circles
      .filter((circle) => holdsMiddle(area, circle) && widthOf(circle) > scale.bond * SMALLEST_CIRCLE)
      .map((circle) => [circle, ringAround(circle, structure, scale.bond)] as const)
      .filter(([, ring]) => ring.length > 0),
  )
  // The points of a geometric figure are named beside them.
  const isAtCorner = (tag: Tag) => sites.some((site) => !site.tag && distanceToRect(site.at, tag) < scale.bond * NAMING)
  const strays = count(loose, (tag) => /^[A-NP-Z][\d'′]?$/.test(textOf(tag)) && isAtCorner(tag))
  const usual = median(edges.map(({ sites: [from, to] }) => distance(from.at, to.at)))
  if (usual < scale.bond * SMALLEST) return undefined
  if (!isMolecule(sites, readings, rings.size, strays) && !(insisted && mayBeMolecule(sites))) return undefined
  const isAromatic = alternate([...new Set([...rings.values()].flat())], structure)
  const fault = isAromatic ? faultOf(sites, readings) : 'a ring with a circle in it cannot be aromatic'
  const marks = [...edges.map(({ line }) => line), ...rings.keys()].flatMap((own) => own.marks)
  const untidy = oddityOf(sites)
  const circled = [...rings.keys()].flatMap(({ tag }) => (tag ? { tag, reading: CIRCLE } : []))
  return {
    ...area,
    structure,
    labels: [...labels, ...circled],
    marks,
    fault,
    untidy,
    trouble: untidy + troubleOf(sites, readings, !!fault),
  }
}

/** In bad print the two lines to an oxygen run together, and look like one that is too wide. */
function partFused({ tag, edges: [edge, second] }: Site, { pen }: Scale): void {
  if (!tag || second || textOf(tag) !== 'O' || edge!.line.order > 1 || tag.letters[0]!.confidence === undefined) return
  const { line } = edge!
  if (line.stereo || line.width > pen * FUSED) edge!.line = { ...line, order: 2, stereo: undefined }
}
