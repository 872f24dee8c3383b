// What a step of a construction may build on, and how well the drawing bears it out.
import { RADIANS, slantBetween } from '../../../figures/geometry/measures.ts'
import { pairsOf } from '../../../marks/collections.ts'
import { distance, distanceToLine, distanceToSegment, headingOf } from '../../../marks/plane.ts'
import {
  type Ends,
  isMark,
  isRound,
  isSpot,
  isStretch,
  type Mark,
  type Part,
  type Plan,
  type Round,
  type Scale,
  type Spot,
  type Straight,
  type Stretch,
} from '../types.ts'

/** Degrees. However long two lines are, their angle is measured no better than this. */
const EXACT_ANGLE = 0.6
/** What is marked need not be to scale: it may be off by this many times what can be measured. */
const MARKED_MISFIT = 10
/** In the units of a step's cost: what a mark is worth, and the cost of the worst fit that passes. */
const [MARK_WORTH, MISFIT_COST] = [1, 0.5]

export type Curve = Straight | Round

/** A point, or the points that name a segment, an angle or a polygon, or a line or a circle. */
export type Given = Spot | Spot[] | Curve

/** A relation that the drawing shows. */
export interface Finding {
  relation: string
  of: Given[]
}

export interface Step {
  name: string
  /** The likeliest has the least. */
  cost: number
  of: Given[]
  /** What it draws, with the marks that say so. */
  parts: Part[]
  /** The stretch that it draws, by which it may be called. */
  draws?: Stretch
  /** Its new points, each with the line or circle that it lies on, if that is not among what it is `of`. */
  points?: { point: Spot; on?: Curve }[]
  shows?: Finding[]
}

/** A figure, of which some parts have not been drawn yet. */
export class Board {
  readonly plan: Plan
  readonly scale: Scale
  readonly waiting: Set<Part>

  constructor(plan: Plan, scale: Scale, parts: Part[]) {
    this.plan = plan
    this.scale = scale
    this.waiting = new Set(parts)
  }

  get newPoints(): Spot[] {
    return [...this.waiting].filter(isSpot)
  }

  get newStretches(): Stretch[] {
    return [...this.waiting].filter(isStretch)
  }

  get newRounds(): Round[] {
    return [...this.waiting].filter(isRound)
  }

  get newMarks(): Mark[] {
    return [...this.waiting].filter(isMark)
  }

  /** A point without a label or a twin is there only through the lines that make it. */
  has = (point: Spot): boolean => !this.waiting.has(point) && (point.label !== undefined || point.twin !== undefined)

  get points(): Spot[] {
    return this.plan.points.filter(this.has)
  }

  get lines(): Straight[] {
    const undrawn = this.newStretches.flatMap(({ line, isExtension }) => (isExtension ? [] : line))
    return this.plan.lines.filter((line) => !undrawn.includes(line))
  }

  get rounds(): Round[] {
    return this.plan.rounds.filter((round) => !this.waiting.has(round))
  }

  /** The pairs of points that a line joins. */
  get segments(): [Spot, Spot][] {
    return this.lines.flatMap(({ points }) => pairsOf(points.filter(this.has)))
  }

  curvesThrough(point: Spot): Curve[] {
    return [...this.lines, ...this.rounds].filter(({ points }) => points.includes(point))
  }

  lineThrough(...points: Spot[]): Straight | undefined {
    return this.lines.find((line) => points.every((point) => line.points.includes(point)))
  }

  /** The corners that a line's points make a triangle with, from the widest. */
  basesFor(apex: Spot, line: Straight): [Spot, Spot][] {
    const corners = line.points.filter((point) => this.has(point) && this.lineThrough(apex, point))
    return line.points.includes(apex) ? [] : pairsOf(corners).sort((a, b) => lengthOf(b) - lengthOf(a))
  }

  get triangles(): Spot[][] {
    const { points } = this
    return points.flatMap((apex) =>
      this.lines.flatMap((line) =>
        this.basesFor(apex, line)
          .filter((base) => base.every((corner) => points.indexOf(corner) > points.indexOf(apex)))
          .map((base) => points.filter((point) => point === apex || base.includes(point))),
      ),
    )
  }

  /** A distance that should be none, in units of what can be measured. */
  misfitOf(gap: number): number {
    return Math.abs(gap) / this.scale.exact
  }

  /** The same for an angle between lines of which the shorter has this length. */
  misfitOfAngle(degrees: number, length: number): number {
    return Math.abs(degrees) / Math.max(EXACT_ANGLE, this.scale.exact / length / RADIANS)
  }

  /** How far two lines are from making this angle. */
  misfitOfSlant(one: Ends, other: Ends, degrees: number): number {
    const slant = slantBetween(headingOf(...one), headingOf(...other))
    return this.misfitOfAngle(slant - degrees, Math.min(distance(...one), distance(...other)))
  }

  /** The marks of this relation that lie on both lines. */
  marksBetween(relation: string, ...lines: Straight[]): Mark[] {
    const isOn = ({ points }: Straight, ends: Spot[]) => ends.every((end) => points.includes(end))
    return this.plan.marks.filter(
      ({ node, of }) => node.relation === relation && lines.every((line) => of.some((ends) => isOn(line, ends))),
    )
  }

  /** The marks by which two lengths or two angles are equal: signs, or labels that are alike. */
  marksOfEquals(measure: 'length' | 'angle', tests: ((points: Spot[]) => boolean)[]): Mark[] {
    const of = (relation: string) => this.plan.marks.filter(({ node }) => node.relation === relation)
    const signs = of(`equal-${measure}`).filter((mark) => tests.every((test) => mark.of.some(test)))
    const [one, other] = tests.map((test) => of(measure).find((mark) => mark.of.some(test)))
    return one && other && one.node.text === other.node.text ? [...signs, one, other] : signs
  }

  marksOfEqualLengths(...segments: Spot[][]): Mark[] {
    return this.marksOfEquals(
      'length',
      segments.map((ends) => (own) => own.every((end) => ends.includes(end))),
    )
  }

  /** The step, at a cost for its misfit, if the drawing or its marks bear it out. */
  weigh(step: Step, misfit: number, marks: Mark[] = []): Step[] {
    if (!(misfit < (marks.length > 0 ? MARKED_MISFIT : 1))) return []
    const cost = step.cost + Math.min(1, misfit) * MISFIT_COST - (marks.length > 0 ? MARK_WORTH : 0)
    return [{ ...step, cost, parts: [...step.parts, ...marks] }]
  }

  /** How far a line is from touching a circle, within its drawn length. */
  misfitOfTouch(ends: Ends, { middle, radius }: Round): number {
    const isReached = distanceToSegment(middle, ...ends) < radius + this.scale.near
    // The ink of the two runs together, so they are measured half as well.
    return isReached ? this.misfitOf(distanceToLine(middle, ...ends) - radius) / 2 : Infinity
  }
}

export const lengthOf = ([one, other]: Spot[]): number => distance(one!.at, other!.at)

export const endsOf = ([one, other]: Spot[]): Ends => [one!.at, other!.at]
