// Reads a photo's lines. An engine's slips depend on how a line is framed, and so does what it makes of a texture.
// So a line that is not plain at first sight is read in other frames too, and the readings vote on each word.
import { type Character, confidenceOf, type OcrEngine } from '../../../engines/ocr/types.ts'
import { splitWhere, sum } from '../../../marks/collections.ts'
import { partOf, reversed, type Strip } from '../../../marks/pixels/strip.ts'
import type { Picture } from '../types.ts'
import { cut, type Framing, type Surround, stacked, surroundOf } from './cutting.ts'
import { bandOf, cleaned, withSpaces } from './ink.ts'
import { elected, type ReadWord, textAmong } from './words.ts'

/** Its strip is tight around its letters. */
export interface WrittenLine extends Strip {
  /** In their order along it. There is at least one. */
  words: ReadWord[]
}

/** `above` and `beside` are added around the strip, in its heights. */
interface Frame extends Framing {
  above: number
  beside: number
}

const FRAMES: Frame[] = [
  { above: -0.04, beside: 0.05, stretch: 1, isSheared: true },
  { above: -0.1, beside: 0.3, stretch: 1.15, isSheared: false },
  { above: 0.04, beside: 0.1, stretch: 0.9, isSheared: true },
]
/** Degrees. A line that is steeper than this is turned, and not seen from the side. */
const MOST_SHEAR = 35
/** A reading is plain when every character is as sure as this, and a line is no text when the mean is under the second. */
const [PLAIN, HOPELESS] = [0.98, 0.4]
/** A line within so many degrees of level is taken to be upright, unless it reads better by the second the other way. */
const [LEVEL_DEGREES, UPRIGHT_BONUS] = [60, 1.25]
/** A plain reading the other way also wins if it leaves this many times less doubt. */
const DOUBT_RATIO = 10
/** So many cuttings go to the engine at a time, since they are all given the width of the widest. */
const BATCH = 64

interface Attempt {
  strip: Strip
  surround: Surround
  /** With their places along `strip`. */
  readings: Character[][]
}

export async function readLines(spots: Strip[], picture: Picture, engine: OcrEngine): Promise<WrittenLine[]> {
  const attempts: Attempt[] = []
  for (const { x, y, angle, length, height } of spots) {
    const strip = { x, y, angle, length, height }
    const surround = await surroundOf(strip, picture)
    if (surround) attempts.push({ strip, surround, readings: [] })
  }
  const [first, ...others] = FRAMES as [Frame, ...Frame[]]
  await readIn([first], attempts, engine)
  const turned = new Map(
    attempts
      .filter((attempt) => !isPlain(attempt) || !isLevel(attempt.strip))
      .map((attempt) => [attempt, { ...attempt, strip: reversed(attempt.strip), readings: [] }]),
  )
  await readIn([first], [...turned.values()], engine)
  const upright = attempts
    .map((attempt) => betterWay(attempt, turned.get(attempt)))
    .filter(({ readings }) => confidenceOf(readings[0]!) >= HOPELESS)
  await readIn(
    others,
    upright.filter((attempt) => !isPlain(attempt)),
    engine,
  )
  return upright.flatMap(({ strip, surround, readings }) => {
    const words = textAmong(elected(readings, strip))
    return words.length > 0 ? { ...tightened(strip, surround), words } : []
  })
}

/** In heights of its print: the room that a line keeps above and below. */
const ROOM = 0.08

function tightened(strip: Strip, surround: Surround): Strip {
  const [top, bottom] = bandOf(cut(surround, strip, { stretch: 1, isSheared: false }))
  const room = (bottom - top) * ROOM
  return partOf(strip, {
    left: 0,
    right: strip.length,
    top: (top - room) * strip.height,
    bottom: (bottom + room) * strip.height,
  })
}

const isLevel = ({ angle }: Strip): boolean => Math.abs(angle) < LEVEL_DEGREES

const isPlain = ({ readings: [first] }: Attempt): boolean =>
  first!.length > 2 && first!.every(({ confidence }) => confidence >= PLAIN)

function betterWay(own: Attempt, turned: Attempt | undefined): Attempt {
  if (!turned) return own
  const evidenceOf = ({ readings: [first] }: Attempt) =>
    Math.sqrt(sum(first!, ({ confidence }) => confidence)) * confidenceOf(first!) ** 2
  const isBetter = evidenceOf(turned) > evidenceOf(own) * (isLevel(own.strip) ? UPRIGHT_BONUS : 1)
  // PP-OCR reads print that is upside down too, only with more doubt.
  const doubtOf = ({ readings: [first] }: Attempt) => 1 - confidenceOf(first!)
  return isBetter || (isPlain(turned) && doubtOf(turned) * DOUBT_RATIO < doubtOf(own)) ? turned : own
}

/** Adds a reading in each frame to each attempt. */
async function readIn(frames: Frame[], attempts: Attempt[], engine: OcrEngine): Promise<void> {
  const shown = attempts.flatMap((attempt) =>
    frames.map(({ above, beside, stretch, isSheared }) => {
      const { length, height, angle } = attempt.strip
      const [left, top] = [-beside * height, -above * height]
      const framed = partOf(attempt.strip, { left, top, right: length - left, bottom: height - top })
      const own = cut(attempt.surround, framed, { stretch, isSheared: isSheared && Math.abs(angle) < MOST_SHEAR })
      const cutting = engine.needsPaper ? cleaned(own) : own
      return { attempt, cutting, along: (place: number) => left + (place * framed.length) / cutting.width }
    }),
  )
  for (const batch of splitWhere(shown, (_, { length }) => length === BATCH)) {
    const { gray, strips } = stacked(batch.map(({ cutting }) => cutting))
    const read = await engine.readStrips(gray, strips)
    for (const [index, { attempt, cutting, along }] of batch.entries()) {
      const characters = withSpaces(read[index]!, cutting)
      attempt.readings.push(characters.map((one) => ({ ...one, from: along(one.from), to: along(one.to) })))
    }
  }
}
