// Markers and keys: alone, overlapping one another, or strung on a line.
import { groupBy, least, median, partition, sum } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { distance, meanOf, middleOf, rectAt } from '../../../marks/plane.ts'
import { maskOf, type Piece, pieceOf, piecesOf } from '../../../marks/trace/colors/pieces.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { directionOf, extentOf } from '../lettering/words.ts'
import type { Board } from './board.ts'
import { cornersOf } from './board.ts'

export interface Marker extends Rect {
  shape: 'round' | 'square' | 'diamond' | 'up' | 'down'
  hollow: boolean
  /** The pixels that it explains. */
  places: number[]
}

/** The least size of a marker in pixels, and the greatest in ems. */
const [SMALLEST, LARGEST] = [4, 2.2]
/** Fewer pixels than this, among other ink, are a scrap of a line between two crossings. */
const SCRAP = 28
/** A marker is at most this many times as long as wide. */
const OBLONG = 1.45
/** Pixels: a smaller one shows no shape. */
const SHAPED = 7
/** Shares of its bounds: a square covers more than the first, and a disc more than the second. */
const [SQUARE, DISC] = [0.9, 0.66]

const pointAt = (at: number, width: number): Point => [(at % width) + 0.5, Math.floor(at / width) + 0.5]

/** The markers in a pen's ink, and the ink that is left. `inked` marks that of all pens. */
export function findMarkers(places: number[], inked: Uint8Array, board: Board): { markers: Marker[]; rest: number[] } {
  const { width, em } = board
  const holes = holesIn(places, board)
  const isHole = new Set(holes)
  const pieces = piecesOf([...places, ...holes], board)
  const isCompact = (piece: Piece) => {
    const box = extentOf(piece, width, directionOf(piece, width) ?? 0)
    const sides = [widthOf(box), heightOf(box), widthOf(piece), heightOf(piece)]
    const [short, long] = [Math.min(...sides), Math.max(...sides)]
    const isScrap = piece.places.length < SCRAP && !isAlone(piece, inked, width)
    return !isScrap && short >= SMALLEST - 0.5 && long <= em * LARGEST && long <= short * OBLONG
  }
  const markerOf = (piece: Piece) => describe(piece, piece.places.filter((at) => isHole.has(at)).length, width)
  const [compact, others] = partition(pieces, isCompact)
  const usual = usualOf(compact.filter((piece) => isAlone(piece, inked, width)))
  const isUsual = (piece: Piece) => !usual || Math.abs(piece.places.length / usual.places.length - 1) <= SAME_AREA
  const markers = compact.filter(isUsual).map(markerOf)
  const rest: number[] = []
  const stamp = usual && stampOf(usual, isHole)
  for (const piece of [...compact.filter((one) => !isUsual(one)), ...others]) {
    const own = piece.places.filter((at) => !isHole.has(at))
    const spots = stamp && stamped(own, stamp, inked, board)
    if (spots)
      markers.push(
        ...spots.map((spot) => ({ ...markerOf(usual!), ...movedTo(usual!, spot, stamp.origin, width), places: own })),
      )
    else if (isCompact(piece)) markers.push(markerOf(piece))
    else {
      const beads = beadsOn(piece, board)
      markers.push(...beads.map((bead) => ({ ...bead, hollow: bead.places.some((at) => isHole.has(at)) })))
      const taken = new Set(beads.flatMap((bead) => bead.places))
      for (const at of own) if (!taken.has(at)) rest.push(at)
    }
  }
  return { markers, rest }
}

/** The pixels that a pen's ink encloses, in holes no larger than a marker's. */
function holesIn(places: number[], board: Board): number[] {
  const { pixels, width } = maskOf(places, board)
  const widest = board.em * 1.2
  const between: number[] = []
  for (const step of [1, width]) {
    for (const start of places) {
      if (pixels[start + step] === 1) continue
      let gap = 1
      while (gap <= widest && pixels[start + (gap + 1) * step] !== 1) gap++
      if (gap > widest) continue
      for (let at = start + step; gap > 0; gap--, at += step) {
        if (step === 1) pixels[at] = 2
        else if (pixels[at] === 2) {
          pixels[at] = 3
          between.push(at)
        }
      }
    }
  }
  const isShut = (at: number) => [-1, 1, -width, width].every((step) => pixels[at + step]! & 1)
  return piecesOf(between, board).flatMap((hole) => (hole.places.every(isShut) ? hole.places : []))
}

function describe(piece: Piece, holes: number, width: number): Marker {
  const { left, top, right, bottom, places } = piece
  const cover = places.length / (widthOf(piece) * heightOf(piece))
  const [[x, y], [middleX, middleY]] = [meanOf(places.map((at) => pointAt(at, width))), middleOf(piece)]
  const lean = (y - middleY) / heightOf(piece)
  const shape =
    widthOf(piece) < SHAPED && cover < 1
      ? 'round'
      : cover > SQUARE
        ? 'square'
        : cover > DISC
          ? 'round'
          : Math.abs(lean) < 0.08
            ? 'diamond'
            : lean > 0
              ? 'up'
              : 'down'
  // The mean of its pixels is finer than its bounds.
  const [shiftX, shiftY] = [x - middleX, y - middleY].map((shift) => (Math.abs(shift) < 0.6 ? shift : 0)) as Point
  return {
    left: left + shiftX,
    right: right + shiftX,
    top: top + shiftY,
    bottom: bottom + shiftY,
    shape,
    hollow: holes > 0,
    places,
  }
}

/** A scrap of a line that others cut up is no pattern for markers. */
function isAlone({ places }: Piece, inked: Uint8Array, width: number): boolean {
  const own = new Set(places)
  return places.every((at) => [-2, 2, -2 * width, 2 * width].every((step) => own.has(at + step) || !inked[at + step]))
}

/** Markers of one kind differ in area by this share, and so many of them make it the usual one. */
const [SAME_AREA, FEWEST_ALIKE] = [0.25, 3]

function usualOf(pieces: Piece[]): Piece | undefined {
  const area = median(pieces.map(({ places }) => places.length))
  const alike = pieces.filter(({ places }) => Math.abs(places.length / area - 1) <= SAME_AREA)
  return alike.length >= FEWEST_ALIKE ? alike.find(({ places }) => places.length === area) : undefined
}

/** A marker's ink, as steps from its first pixel. */
interface Stamp {
  origin: number
  steps: number[]
}

function stampOf({ places }: Piece, isHole: Set<number>): Stamp {
  const origin = places[0]!
  return { origin, steps: places.filter((at) => !isHole.has(at)).map((at) => at - origin) }
}

function movedTo({ left, top, right, bottom }: Rect, spot: number, origin: number, width: number): Rect {
  const [[x, y], [fromX, fromY]] = [pointAt(spot, width), pointAt(origin, width)]
  return { left: left + x - fromX, right: right + x - fromX, top: top + y - fromY, bottom: bottom + y - fromY }
}

/** Shares of a stamp: what must be inked under it, and what it must add. Stamps explain the third share of a heap. */
const [FITS, ADDS, EXPLAINED] = [0.8, 0.22, 0.7]
/** The most pixels that are compared for one heap. */
const MOST_WORK = 3e6

/** Where stamps of the usual marker make up this ink, if they do. Other ink may cover a part of each. */
function stamped(places: number[], { steps }: Stamp, inked: Uint8Array, { width }: Board): number[] | undefined {
  if (places.length * steps.length > MOST_WORK || steps.length < SMALLEST ** 2) return undefined
  const open = new Set(places)
  const anchors = [steps[0]!, steps[steps.length >> 1]!, steps.at(-1)!]
  const tried = new Set(
    places.flatMap((at) => anchors.flatMap((step) => [at - step, at - step - 1, at - step - width])),
  )
  const gainOf = (spot: number) => sum(steps, (step) => Number(open.has(spot + step)))
  let spots = [...tried]
    .map((spot) => ({ spot, missing: sum(steps, (step) => 1 - (inked[spot + step] ?? 0)), gain: 0 }))
    .filter(({ missing }) => missing <= steps.length * (1 - FITS))
  for (const one of spots) one.gain = gainOf(one.spot)
  const found: number[] = []
  const reach = Math.max(...steps) - Math.min(...steps)
  while (spots.length > 0) {
    const best = least(spots, ({ gain, missing }) => missing - gain)!
    if (best.gain < steps.length * ADDS) break
    found.push(best.spot)
    for (const step of steps) open.delete(best.spot + step)
    for (const one of spots) if (Math.abs(one.spot - best.spot) <= reach) one.gain = gainOf(one.spot)
    spots = spots.filter(({ gain }) => gain >= steps.length * ADDS)
  }
  return open.size <= places.length * (1 - EXPLAINED) ? found : undefined
}

/** A marker on a line is at least this many times as deep as the line, and so many pixels more. */
const [BEAD_RATIO, BEAD_PIXELS] = [1.25, 0.9]

/** The places where a line swells. */
function beadsOn(piece: Piece, board: Board): Marker[] {
  const { width, em } = board
  const own = new Set(piece.places)
  const rings = ringsUpTo(em, width)
  const depths = new Map(piece.places.map((at) => [at, rings.find(({ step }) => !own.has(at + step))?.reach ?? em]))
  const crests = [...groupBy(piece.places, (at) => at % width).values()]
    .map((column) => column.reduce((deepest, at) => Math.max(deepest, depths.get(at)!), 0))
    .sort((a, b) => a - b)
  // A key is mostly marker, so its line is the thinnest part of it.
  const line =
    widthOf(piece) < em * 3 ? crests[Math.floor(crests.length * 0.15)]! : crests[Math.floor(crests.length * 0.4)]!
  const deep = piece.places.filter((at) => depths.get(at)! >= line * BEAD_RATIO + BEAD_PIXELS)
  return piecesOf(deep, board).flatMap((swelling): Marker[] => {
    const depth = Math.max(...swelling.places.map((at) => depths.get(at)!))
    const heart = pieceOf(
      swelling.places.filter((at) => depths.get(at)! > depth - 0.9),
      width,
    )
    // Two stretches of a line that run together make a long swelling.
    if (Math.max(widthOf(heart), heightOf(heart)) > Math.max(3, depth)) return []
    const center = meanOf(heart.places.map((at) => pointAt(at, width)))
    const middle = Math.floor(center[1]) * width + Math.floor(center[0])
    const holds = (x: number, y: number) => own.has(middle + Math.round(y) * width + Math.round(x))
    const spreads = (side: number, y: number) =>
      Array.from({ length: Math.ceil(depth * 2) }).some((_, x) => holds(side * (x + 1), y))
    // The two sides of a peak run together short of its tip.
    const isNeck = [-1, 1].some(
      (way) =>
        holds(0, way * (depth * 1.4 + 1)) &&
        spreads(-1, -way * depth * 3) &&
        spreads(1, -way * depth * 3) &&
        !holds(0, -way * depth * 4),
    )
    if (isNeck || board.lettered[middle]! > 0) return []
    const places = [middle, ...rings.map(({ step }) => middle + step)].filter(
      (at) => own.has(at) && distance(pointAt(at, width), center) <= depth * 1.3 + 1,
    )
    return [{ ...rectAt(center, depth), shape: 'round', hollow: false, places }]
  })
}

/** The steps to the pixels around one, the nearest first. */
function ringsUpTo(radius: number, width: number): { step: number; reach: number }[] {
  const span = Array.from({ length: Math.ceil(radius) * 2 + 1 }, (_, at) => at - Math.ceil(radius))
  return span
    .flatMap((y) => span.map((x) => ({ step: y * width + x, reach: Math.hypot(x, y) })))
    .filter(({ reach }) => reach > 0 && reach <= radius)
    .sort((a, b) => a.reach - b.reach)
}

export function outlineOfMarker(marker: Marker): Point[] {
  const { left, top, right, bottom, shape } = marker
  const [x, y] = middleOf(marker)
  if (shape === 'square') return cornersOf(marker)
  const [tip, base] = shape === 'up' ? [top, bottom] : [bottom, top]
  const count = shape === 'round' ? 16 : 4
  const points: Point[] =
    shape === 'up' || shape === 'down'
      ? [
          [x, tip],
          [right, base],
          [left, base],
        ]
      : Array.from({ length: count }, (_, at) => [
          x + (Math.cos((at * 2 * Math.PI) / count) * (right - left)) / 2,
          y + (Math.sin((at * 2 * Math.PI) / count) * (bottom - top)) / 2,
        ])
  return [...points, points[0]!]
}
