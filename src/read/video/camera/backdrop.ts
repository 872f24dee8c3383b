// Tells the scene from what moves before it, and from what is written over it.
import { seededRandom } from '../../../marks/random.ts'
import { fitTurn, missOf, STILL, speedOf, type Turn, turnThrough, type Vector } from './flow.ts'

export interface Backdrop {
  turn: Turn
  /** The vectors that bear it out. */
  members: Vector[]
}

/** Fewer points than this may agree by chance. */
export const FEWEST = 6
/** A vector may miss its turn by this share of its length, for flaws of the lens and of the following. */
const SLACK = 0.06
const TRIALS = 24
const REFITS = 3
/** The breadth that a set of points along one line is taken to have. */
const THINNEST = 0.015

export const fits = (turn: Turn, vector: Vector, noise: number): boolean =>
  missOf(turn, vector) < noise + SLACK * speedOf(vector)

/**
 * The motion that most of the frame shares. A subject may have more points, but the scene lies around it, so a motion
 * counts by its points, each with its `trust`, and by how widely they are spread.
 */
export function findBackdrop(vectors: Vector[], noise: number, guess: Turn, trusts: number[]): Backdrop | undefined {
  if (vectors.length < FEWEST) return undefined
  const supportOf = (turn: Turn) => support(vectors, trusts, turn, noise)
  const membersOf = (turn: Turn) => vectors.filter((vector) => fits(turn, vector, noise))
  const random = seededRandom(vectors.length)
  const draw = () => vectors[Math.floor(random() * vectors.length)]!
  const still = { turn: STILL, support: supportOf(STILL) }
  let best = { turn: guess, support: supportOf(guess) }
  const whole = support(vectors, trusts, STILL, Infinity)
  for (let trial = 0; trial < TRIALS && Math.max(best.support, still.support) < whole * 0.75; trial++) {
    const turn = turnThrough(draw(), draw())
    const own = supportOf(turn)
    if (own > best.support) best = { turn, support: own }
  }
  const refined = (start: Turn): Backdrop => {
    let [turn, members] = [start, membersOf(start)]
    for (let round = 0, had = 0; round < REFITS && members.length >= FEWEST && members.length > had * 1.05; round++) {
      had = members.length
      turn = fitTurn(members, turn)
      members = membersOf(turn)
    }
    return { turn, members }
  }
  const moving = refined(best.turn)
  const backdrop = supportOf(moving.turn) >= still.support ? moving : refined(STILL)
  return backdrop.members.length >= FEWEST ? backdrop : undefined
}

/** The trust in the vectors that fit, times the area over which they lie. */
function support(vectors: Vector[], trusts: number[], turn: Turn, noise: number): number {
  let total = 0,
    count = 0,
    sx = 0,
    sy = 0,
    xx = 0,
    xy = 0,
    yy = 0
  for (let index = 0; index < vectors.length; index++) {
    const vector = vectors[index]!
    if (!fits(turn, vector, noise)) continue
    const { x, y } = vector
    total += trusts[index]!
    count++
    sx += x
    sy += y
    xx += x * x
    xy += x * y
    yy += y * y
  }
  if (count === 0) return 0
  const across = xx / count - (sx / count) ** 2 + THINNEST ** 2
  const down = yy / count - (sy / count) ** 2 + THINNEST ** 2
  return total * Math.sqrt(across * down - (xy / count - (sx * sy) / count ** 2) ** 2)
}
