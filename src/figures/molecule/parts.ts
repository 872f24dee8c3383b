// The passes from a scene's marks to bonds, letters and circles.
import { count, groupBy, median, sum } from '../../marks/collections.ts'
import { bounds, heightOf, indexRects, middleX, middleY } from '../../marks/geometry.ts'
import { rectAt } from '../../marks/plane.ts'
import type { Fill, Shape } from '../../marks/types.ts'
import type { Letter, Scene } from '../types.ts'
import { withHashes } from './hashes.ts'
import { barsAmong } from './letters/bars.ts'
import { bondLengthOf, isSlanted, type Line, type Scale } from './line.ts'
import { withMultiples } from './multiple.ts'
import { type Circle, shapesIn, withWaves } from './shapes.ts'
import { cutAtAtoms, joinStraight } from './straight.ts'

export interface Parts {
  /** One for each bond. */
  lines: Line[]
  letters: Letter[]
  circles: Circle[]
  /** The marks of each letter that is drawn, and not set as text. */
  drawnBy: Map<Letter, Shape[]>
  scale: Scale
}

/** No figure of molecules has more lines, fills, corners or letters than this. */
const [MOST_LINES, MOST_FILLS, MOST_POINTS, MOST_LETTERS] = [3000, 1200, 40_000, 2000]
/** In bonds: the usual height of a capital, and the lengths between which much of a molecule's ink lies. */
const [USUAL_CAPITAL, SHORT_LINE, LONG_LINE] = [0.48, 0.25, 3.2]
/** A line this many pens wide is a bold bond. */
const BOLD = 2.6

/** Gives nothing, and does so quickly, for most scenes of other kinds. */
export async function partsOf(scene: Scene, insisted: boolean): Promise<Parts | undefined> {
  const { strokes, fills, labels, grain } = scene
  const letters = labels.flatMap((label) => (label.angle === 0 ? label.letters : []))
  if (strokes.length > MOST_LINES || fills.length > MOST_FILLS || letters.length > MOST_LETTERS) return undefined
  if (sum([...strokes, ...fills], ({ points }) => points.length) > MOST_POINTS) return undefined
  const { lines: pieces, circles, outlines } = shapesIn(scene)
  const bond = pieces.length > MOST_LINES ? 0 : bondLengthOf(pieces)
  if (!(bond > 0) || isPiled(pieces, bond)) return undefined
  const maySpellOut = outlines.length > 0 || count(letters, ({ text }) => text === 'C') > 1
  if (!insisted && !mayBeBonds(pieces, bond, maySpellOut)) return undefined

  const drawnBy = await outlinedLetters(outlines, bond)
  letters.push(...drawnBy.keys())
  const scale = scaleOf(pieces, letters, bond, grain)
  const withoutBars = (lines: Line[]) => {
    const bars = barsAmong(lines, letters, scale)
    for (const [line, letter] of bars) drawnBy.set(letter, line.marks)
    letters.push(...[...bars.values()].filter(({ text }) => text !== ' '))
    return lines.filter((line) => !bars.has(line))
  }
  const apart = withoutBars(withHashes(withWaves(pieces, bond), scale))
  // A stem that a bond runs into is whole only now.
  const straight = withoutBars(joinStraight(apart, indexRects(letters), scale))
  const bonds = withMultiples(cutAtAtoms(straight, indexRects(letters), scale), scale)
  return { lines: bonds.map((line) => withBold(line, scale)), letters, circles, drawnBy, scale }
}

/** No square of a bond's side has more lines than this, even with a wavy bond in it. It bounds the later passes. */
const MOST_IN_SQUARE = 250

function isPiled(lines: Line[], bond: number): boolean {
  const squareOf = (line: Line) => `${Math.floor(middleX(line) / bond)} ${Math.floor(middleY(line) / bond)}`
  return [...groupBy(lines, squareOf).values()].some((own) => own.length > MOST_IN_SQUARE)
}

/** In bonds. Wider lines are the bars of a chart. */
const WIDEST_PEN = 0.25
/** Of a molecule's lines, this share by length are about a bond long, and this share of those are aslant. */
const [USUAL_SHARE, SLANTED_SHARE] = [0.4, 0.2]

/** Axes, rules and connectors are of many lengths, and bonds of about one. */
function mayBeBonds(lines: Line[], bond: number, maySpellOut: boolean): boolean {
  const usual = lines.filter(({ length }) => length > bond * SHORT_LINE && length < bond * LONG_LINE)
  return (
    usual.length >= 2 &&
    (maySpellOut || count(usual, isSlanted) >= usual.length * SLANTED_SHARE) &&
    median(usual.map(({ width }) => width)) < bond * WIDEST_PEN &&
    sum(usual, ({ length }) => length) > sum(lines, ({ length }) => length) * USUAL_SHARE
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
