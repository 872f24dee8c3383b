// Names that a line or a circle runs through or touches. Once the curves are known, their ink can be taken away.
import { outlineOf } from '../../../figures/geometry/index.ts'
import { distanceToRound } from '../../../figures/geometry/measures.ts'
import type { Figure } from '../../../figures/geometry/types.ts'
import { labelOf } from '../../../figures/labels.ts'
import type { Label, Scene } from '../../../figures/types.ts'
import { connectedGroups, groupBy, least, median } from '../../../marks/collections.ts'
import { boundsOfPoints, grow, heightOf, holdsMiddle, widthOf } from '../../../marks/geometry.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { distance, distanceToRect, distanceToSegment, encloses, hullOf, middleOf } from '../../../marks/plane.ts'
import type { Gray, Point, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { glyphOf, readCapitals } from './capitals.ts'
import type { Inks } from './pens.ts'
import type { Piece } from './pieces.ts'
import { LIKE_CAPITAL } from './reading.ts'
import { LOWEST_CAPITAL, WIDEST_CAPITAL } from './rows.ts'

/** Pixels beyond half the pen: a curve's soft edge, and the slivers that a curve leaves where it is a little off. */
const [SOFT_EDGE, SLIVER] = [0.6, 1.8]
// In heights of a capital.
/** What is left of a letter. */
const [LOWEST, HIGHEST, NARROWEST, WIDEST] = [0.65, 1.45, 0.3, 1.7]
/** The widest break in a letter. */
const BREAK = 0.3
/** A name lies this near to its point, and a shorter line may be a stroke of one. */
const [NAME_GAP, SHORTEST_LINE] = [1.7, 2.2]
/** A label is read again if OCR was less sure of it than this. */
const SURE_NAME = 0.9
/** What a plain upright stroke is taken for, after all that was read. */
const STEM = { text: 'I', confidence: 0.5 }

/** The pixels of what may be a letter, by their indexes. */
interface Remnant extends Rect {
  places: number[]
}

export interface Lettered {
  /** With their pieces. */
  labels: Map<Label, Piece[]>
  dashes: Piece[]
  capital: number
}

/** Reads the names that points lack or that are in doubt, and takes their ink out of the pens. */
export async function readCrossed(
  canvas: Canvas,
  inks: Inks,
  scene: Scene,
  { labels, dashes, capital }: Lettered,
): Promise<Label[]> {
  const outline = outlineOf(scene, false)
  if (!outline) return []
  const { figure } = outline.drawing
  const dots = scene.fills.filter((fill) => outline.ink.dots.some((dot) => distance(dot, middleOf(fill)) === 0))
  const gapTo = gapsToDrawing(figure, median(dots.map(widthOf)) / 2, capital)
  const sound = [...labels.keys()].filter((label, _, all) => !isInDoubt(label, labels.get(label)!, all, gapTo, capital))
  const isSound = (name?: Label) => name !== undefined && sound.some((label) => holdsMiddle(label, name))
  const wanting = new Set(figure.points.filter(({ name, kind }) => !isSound(name) && kind !== 'tip'))
  const companions = [...labels.keys()]
    .filter(({ text }) => /^[A-Z]$/.test(text))
    .sort((a, b) => Number(isSound(b)) - Number(isSound(a)))
  if (companions.length === 0 || wanting.size === 0) return []

  const pointFor = (remnant: Rect) =>
    least(
      [...wanting].filter(({ at }) => distanceToRect(at, remnant) < capital * NAME_GAP),
      ({ at }) => distanceToRect(at, remnant),
    )
  const reach = Math.max(figure.scale.pen + SOFT_EDGE * 2 + SLIVER, capital * BREAK)
  // An I is too narrow to be told from a mark, unless it stands clear.
  const isStem = (remnant: Remnant) =>
    Math.abs(heightOf(remnant) / capital - 1) < LIKE_CAPITAL &&
    widthOf(remnant) <= capital * NARROWEST &&
    remnant.places.every((at) => gapTo(middleOfPixel(at, inks.ink.width)) > SLIVER)
  const taken = [...dashes, ...sound.flatMap((label) => labels.get(label)!)]
  const remnants = remnantsIn(inks, taken, gapTo, reach).filter(
    (remnant) => (isLetterSized(remnant, capital) || isStem(remnant)) && pointFor(remnant),
  )
  const { gray } = canvas.sheet
  const readings = await readCapitals(
    canvas,
    remnants.map((remnant) => showingsOf(remnant, gray, inks.ink, figure.scale.pen)),
    companions.slice(0, 2).map((label) => glyphOf(gray, inks.ink, label, () => true)),
    capital,
  )
  const names = new Set(sound.map(({ text }) => text))
  const surestFirst = remnants
    .flatMap((remnant, index) => (isStem(remnant) ? [STEM] : readings[index]!).map((reading) => ({ remnant, reading })))
    .sort((a, b) => b.reading.confidence - a.reading.confidence)
  const settled = new Set<Remnant>()
  return surestFirst.flatMap(({ remnant, reading }) => {
    const [point, { left, top, right, bottom, places }] = [pointFor(remnant), remnant]
    if (!point || names.has(reading.text) || settled.has(remnant)) return []
    names.add(reading.text)
    settled.add(remnant)
    wanting.delete(point)
    for (const { mask } of inks.pens) for (const at of places) mask.pixels[at] = 0
    const look = { size: capital / CAPITAL, angle: 0, color: companions[0]!.color, bold: false }
    return labelOf([{ left, top, right, bottom, spaced: false, ...reading }], look)
  })
}

/** One shape as high as a capital, which was read unsurely, as several characters, as another's name, or hard by a curve. */
function isInDoubt(
  label: Label,
  pieces: Piece[],
  all: Label[],
  gapTo: (place: Point) => number,
  capital: number,
): boolean {
  const { text, letters } = label
  if (pieces.length > 1 || !isLetterSized(label, capital) || heightOf(label) < capital * LOWEST_CAPITAL) return false
  const isName = /^[A-Z]$/.test(text)
  if (isName && pieces[0]!.points.some((at) => gapTo(at) < SLIVER * 2)) return true
  if (isName && all.some((other) => other !== label && other.text === text)) return true
  return letters.length > 1 ? widthOf(label) < capital * WIDEST_CAPITAL : (letters[0]!.confidence ?? 1) < SURE_NAME
}

const isLetterSized = (rect: Rect, capital: number): boolean =>
  heightOf(rect) > capital * LOWEST &&
  heightOf(rect) < capital * HIGHEST &&
  widthOf(rect) > capital * NARROWEST &&
  widthOf(rect) < capital * WIDEST

const middleOfPixel = (at: number, width: number): Point => [(at % width) + 0.5, Math.floor(at / width) + 0.5]

/** Gives how far a place lies outside the ink of the curves, and of the dots where the figure has any. */
function gapsToDrawing({ lines, rounds, points, scale }: Figure, dot: number, capital: number) {
  const long = lines.filter(({ ends }) => distance(...ends) > capital * SHORTEST_LINE)
  const dotted = dot > 0 ? points.filter(({ kind }) => kind !== 'spot' && kind !== 'tip') : []
  return (place: Point): number => {
    let gap = Infinity
    for (const { points: own } of long) gap = Math.min(gap, distanceToSegment(place, own[0]!.at, own.at(-1)!.at))
    for (const round of rounds) gap = Math.min(gap, distanceToRound(place, round))
    gap -= scale.pen / 2
    for (const { at } of dotted) gap = Math.min(gap, distance(at, place) - dot)
    return gap
  }
}

/** The ink that is neither a label nor the drawing, in groups that only a line parts. */
function remnantsIn({ ink, pens }: Inks, taken: Piece[], gapTo: (place: Point) => number, reach: number): Remnant[] {
  const { width, height } = ink
  const rest = blankGray(width, height)
  const known = new Set(taken.map(({ blob }) => blob))
  const gaps = new Map<number, number>()
  for (const { places, owners, blobs } of pens) {
    for (const at of places) {
      const gap = known.has(blobs[owners[at]! - 1]!) ? 0 : gapTo(middleOfPixel(at, width))
      if (gap <= SOFT_EDGE) continue
      gaps.set(at, gap)
      rest.pixels[at] = 1
    }
  }
  const { owners } = findIslands(rest)
  const remnantOf = (places: number[]): Remnant => ({
    ...grow(boundsOfPoints(places.map((at) => middleOfPixel(at, width))), 0.5),
    places,
  })
  const scraps = [...groupBy([...gaps.keys()], (at) => owners[at]).values()]
    .filter((places) => places.some((at) => gaps.get(at)! > SLIVER))
    .map(remnantOf)
  const isBeside = (one: Remnant, other: Remnant) =>
    other.places.some((at) => distanceToRect(middleOfPixel(at, width), one) < reach)
  return connectedGroups(scraps, (one) => scraps.filter((other) => isBeside(one, other))).map((group) =>
    remnantOf(group.flatMap(({ places }) => places)),
  )
}

/** Nothing says which of a curve's pixels the letter shares, so it is shown in several ways. */
function showingsOf(remnant: Remnant, gray: Gray, ink: Gray, pen: number): Gray[] {
  const own = new Set(remnant.places)
  const around = grow(remnant, Math.ceil(pen))
  const ways: [Rect, (at: number) => boolean][] = [
    [remnant, () => false],
    [remnant, bridged(remnant, ink.width, pen)],
    [remnant, withinHull(remnant, ink.width)],
    [around, () => true],
  ]
  return ways.map(([area, isShared]) => glyphOf(gray, ink, area, (at) => own.has(at) || isShared(at)))
}

/** The pixels that have the letter on two opposite sides. */
function bridged({ places }: Remnant, width: number, pen: number): (at: number) => boolean {
  const own = new Set(places)
  const steps = Array.from({ length: Math.ceil(pen + SOFT_EDGE * 2) + 1 }, (_, index) => index + 1)
  const reaches = (at: number, way: number) => steps.some((step) => own.has(at + way * step))
  return (at) => [1, width - 1, width, width + 1].some((way) => reaches(at, way) && reaches(at, -way))
}

function withinHull({ places }: Remnant, width: number): (at: number) => boolean {
  const hull = hullOf(places.map((at) => middleOfPixel(at, width)))
  return (at) => encloses(hull, middleOfPixel(at, width))
}
