// The passes from a scene's marks to the structures that it draws. None of them needs the chemistry library.

import type { Structure } from '../../engines/chemistry/types.ts'
import { count, median, sum } from '../../marks/collections.ts'
import { bounds, heightOf, holdsMiddle, indexRects, widthOf } from '../../marks/geometry.ts'
import { distance, distanceToRect, rectAt } from '../../marks/plane.ts'
import type { Fill, Rect, Shape } from '../../marks/types.ts'
import type { Letter, Scene } from '../types.ts'
import { alternate, ringAround } from './aromatic.ts'
import { hasSigns, isMolecule, mayBeMolecule } from './evidence.ts'
import { edgesOf, graphsOf, type Site } from './graph.ts'
import { withHashes } from './hashes.ts'
import { barsAmong } from './letters/bars.ts'
import { bondLengthOf, type Line, type Scale } from './line.ts'
import { withMultiples } from './multiple.ts'
import { withSalts } from './salts.ts'
import { type Circle, shapesIn, withWaves } from './shapes.ts'
import { cutAtAtoms, joinStraight } from './straight.ts'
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

const CIRCLE: Reading = { text: '', letters: [], strain: 0, formula: { parts: [], links: [], hosts: [] } }
const NONE: Drawings = { drawings: [], nearly: false }

/** No figure of molecules has more marks, corners or letters than this. */
const [MOST_MARKS, MOST_POINTS, MOST_LETTERS] = [3000, 40_000, 2000]
/** In bonds: the usual height of a capital, and the lengths between which at least half of the ink's lines lie. */
const [USUAL_CAPITAL, SHORT_LINE, LONG_LINE] = [0.48, 0.25, 3.2]
/** In bonds. Wider lines are the bars of a chart. */
const WIDEST_PEN = 0.25
/** A line this many pens wide may be two that have run together; and one of so many is a bold bond. */
const [FUSED, BOLD] = [1.5, 2.6]
/** A drawing whose bonds are under this share of the figure's is a sign or a character of its caption. */
const SMALLEST = 0.62
/** In bonds. */
const SMALLEST_CIRCLE = 0.55

export async function drawingsIn(scene: Scene, insisted: boolean): Promise<Drawings> {
  const marks = [...scene.strokes, ...scene.fills]
  const letters = scene.labels.flatMap((label) => (label.angle === 0 ? label.letters : []))
  if (marks.length > MOST_MARKS || letters.length > MOST_LETTERS) return NONE
  if (sum(marks, ({ points }) => points.length) > MOST_POINTS) return NONE
  const { lines: pieces, circles, outlines } = shapesIn(scene)
  if (pieces.length > MOST_MARKS) return NONE
  const bond = bondLengthOf(pieces)
  if (!(bond > 0) || !(insisted || mayBeBonds(pieces, bond))) return NONE

  const drawnBy = await outlinedLetters(outlines, bond)
  letters.push(...drawnBy.keys())
  const scale = scaleOf(pieces, letters, bond, scene.grain)
  const withoutBars = (lines: Line[]) => {
    const bars = barsAmong(lines, letters, scale)
    for (const [line, letter] of bars) drawnBy.set(letter, line.marks)
    letters.push(...[...bars.values()].filter(({ text }) => text !== ' '))
    return lines.filter((line) => !bars.has(line))
  }
  const apart = withoutBars(withHashes(withWaves(pieces, bond), scale))
  // A stem that a bond runs into is whole only now.
  const straight = withoutBars(joinStraight(apart, indexRects(letters), scale))
  const lettersIn = indexRects(letters)
  const lines = withMultiples(cutAtAtoms(straight, lettersIn, scale), scale).map((line) => withBold(line, scale))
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
  return { drawings: withLeftovers(salts, lines, loose, scale), nearly: graphs.some(hasSigns) }
}

/** A label that means nothing, and that two bonds arrive at, may be the labels of two crowded atoms. */
function graphed(lines: Line[], rows: Tag[], scale: Scale): { tags: Tag[]; graphs: Site[][] } {
  const graphs = graphsOf(lines, rows, scale)
  const isCrowded = (site: Site) => site.tag && site.edges.length > 1 && !readingAt(site, scale).formula
  const crowded = new Set(graphs.flat().flatMap((site) => (isCrowded(site) ? site.tag! : [])))
  const tags = rows.flatMap((tag) => (crowded.has(tag) ? halvesOf(tag, scale) : tag))
  return { tags, graphs: tags.length === rows.length ? graphs : graphsOf(lines, tags, scale) }
}

/** Axes, rules and connectors are of many lengths, and bonds of about one. */
function mayBeBonds(lines: Line[], bond: number): boolean {
  const usual = lines.filter(({ length }) => length > bond * SHORT_LINE && length < bond * LONG_LINE)
  return (
    usual.length >= 2 &&
    median(usual.map(({ width }) => width)) < bond * WIDEST_PEN &&
    sum(usual, ({ length }) => length) * 2.5 > sum(lines, ({ length }) => length)
  )
}

async function outlinedLetters(outlines: Fill[][], bond: number): Promise<Map<Letter, Shape[]>> {
  const small = outlines.filter((path) => heightOf(bounds(path)) < bond * 1.2)
  if (small.length === 0) return new Map()
  const { lettersOfPath } = await import('./letters/outlines.ts')
  return new Map(small.flatMap(lettersOfPath).map(({ letter, fills }) => [letter, fills]))
}

function scaleOf(lines: Line[], letters: Letter[], bond: number, grain: number): Scale {
  const long = lines.filter(({ length, stereo }) => length > bond * SHORT_LINE && !stereo)
  const pen = Math.max(grain, median(long.map(({ width }) => width)))
  const linesIn = indexRects(lines)
  const capitals = letters.filter(({ text }) => /[A-Z]/.test(text))
  const isAtBond = (letter: Letter) => linesIn(rectAt([letter.left, letter.top], heightOf(letter) * 1.7)).length > 0
  const sure = capitals.filter((letter) => /[HNFB]/.test(letter.text) || heightOf(letter) > bond / 5).filter(isAtBond)
  const capital = median((sure.length > 0 ? sure : capitals).map(heightOf)) || bond * USUAL_CAPITAL
  // Where every atom is written out, its bonds are mere dashes.
  return { bond: Math.max(bond, capital * 1.3), capital, pen, touch: Math.max(pen * 0.75, grain * 1.5, bond * 0.03) }
}

const withBold = (line: Line, { pen }: Scale): Line =>
  line.width > pen * BOLD && line.order === 1 && !line.stereo ? { ...line, stereo: 'up', blunt: true } : line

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
  const isAtCorner = (tag: Tag) => sites.some((site) => !site.tag && distanceToRect(site.at, tag) < scale.capital)
  const strays = count(loose, (tag) => /^[A-NP-Z]['′]?$/.test(textOf(tag)) && isAtCorner(tag))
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
