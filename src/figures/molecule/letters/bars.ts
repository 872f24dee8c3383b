// The letters that are no more than a line: the l of Cl, iodine's I, a minus and a plus.
import { type Finder, grow, heightOf, indexRects, middleX, middleY, overlapX } from '../../../marks/geometry.ts'
import { distance, distanceToRect, headingOf, middleOf, turnBetween } from '../../../marks/plane.ts'
import type { Letter } from '../../types.ts'
import { isLoose, type Line, linesAt, type Scale, slantTo } from '../line.ts'
import { runsBeside } from '../multiple.ts'
import type { Guessed } from './classify.ts'

/** Degrees off upright or level. */
const LEAN = 12
/** In capitals: the shortest stem, which is that of an i; the shortest and tallest of a capital; the longest minus. */
const [SHORTEST_STEM, SHORTEST_I, TALLEST_I, LONGEST_MINUS] = [0.55, 0.8, 1.3, 0.8]
/** In capitals: the widest gap to the next letter or to a bond, and how far their feet may differ. */
const [GAP, OFF_LINE] = [0.55, 0.2]
/** In capitals: the gap from the t of t-Bu to its B. */
const PREFIX_GAP = 1.3
/** What each of a bar's guesses costs more than the one before. */
const NEXT_GUESS = 0.3

/** The lines that are letters, with those. */
export function barsAmong(lines: Line[], letters: Letter[], scale: Scale): Map<Line, Guessed> {
  const linesIn = indexRects(lines.filter(({ length }) => length > scale.capital / 4))
  const lettersIn = indexRects(letters)
  const bars = new Map<Line, Guessed>()
  for (const line of lines) {
    if (line.stereo || line.length > scale.capital * TALLEST_I || !isLoose(line, linesIn, scale)) continue
    const guesses = [...textsOf(line, linesIn, lettersIn, scale)].map((text, index) => ({
      text,
      cost: index * NEXT_GUESS,
    }))
    if (guesses[0]) bars.set(line, { ...grow(line, line.width / 2), text: guesses[0].text, spaced: false, guesses })
  }
  return bars
}

/** The letters that a line may be, with the likeliest first. Of the two lines of a plus, the upright one is a blank. */
function textsOf(line: Line, linesIn: Finder<Line>, lettersIn: Finder<Letter>, scale: Scale): string {
  const { capital, bond } = scale
  const near = lettersIn(grow(line, capital * GAP, capital * 0.4))
  const isPaired = linesIn(grow(line, bond / 2)).some(
    (other) => other !== line && other.length > line.length * 0.7 && runsBeside(line, other, scale),
  )
  const bars = linesIn(line).filter(
    (own) => own.length < capital && distance(middleOf(own), middleOf(line)) < line.length / 5,
  )
  const isPlus = [0, 90].every((heading) => bars.some((own) => slantTo(own, heading) < LEAN))
  if (isPlus && bars.includes(line)) return slantTo(line, 0) < LEAN ? '+' : ' '
  if (slantTo(line, 90) > LEAN || line.length + line.width < capital * SHORTEST_STEM) {
    // A small plus fills in, and is then a dot.
    return isPaired || !isMinus(line, near, linesIn, scale) ? '' : line.length < line.width * 1.5 ? '−+' : '−'
  }
  if (near.some((letter) => standsBeside(line, letter, capital)) && (!isPaired || followsC(line, near))) return 'lIi1tr'
  if (isPaired) return ''
  const ahead = lettersIn({ ...line, right: line.right + capital * PREFIX_GAP })
  if (ahead.some((letter) => /[BP]/.test(letter.text) && standsBeside(line, letter, capital))) return 'ti'
  return isIodine(line, linesIn, lettersIn, scale) ? 'I' : ''
}

const standsBeside = (stem: Line, letter: Letter, capital: number): boolean =>
  heightOf(letter) > capital * SHORTEST_I &&
  Math.abs(stem.bottom - letter.bottom) < capital * OFF_LINE + stem.width / 2 &&
  stem.top > letter.top - capital * OFF_LINE &&
  overlapX(stem, letter) < stem.width

const followsC = (stem: Line, near: Letter[]): boolean =>
  near.some(({ text, right }) => text === 'C' && right <= stem.right + 1)

/** A bond ends short of it and points at it, and it points at no label itself. */
function isIodine(stem: Line, linesIn: Finder<Line>, lettersIn: Finder<Letter>, scale: Scale): boolean {
  const { capital, bond } = scale
  if (stem.length + stem.width < capital * SHORTEST_I) return false
  if (lettersIn(grow(stem, stem.width, capital * GAP)).length > 0) return false
  const pointsAtIt = (line: Line) =>
    line.ends.some(
      (end, side) =>
        linesAt(end, scale.touch, linesIn).every((own) => own === line || own === stem) &&
        distanceToRect(end, stem) < capital * 0.8 &&
        distance(line.ends[1 - side]!, middleOf(stem)) < bond * 1.4 &&
        turnBetween(headingOf(line.ends[1 - side]!, end), headingOf(line.ends[1 - side]!, middleOf(stem))) < LEAN,
    )
  const bonds = linesIn(grow(stem, capital)).filter((line) => line !== stem && line.length > capital * SHORTEST_STEM)
  return bonds.some(pointsAtIt)
}

/** It is at the shoulder of a letter, where no bond would be; or a hyphen, as in t-Bu. */
function isMinus(line: Line, near: Letter[], linesIn: Finder<Line>, { capital, pen }: Scale): boolean {
  if (line.length > capital * LONGEST_MINUS || line.length + line.width < capital / 5) return false
  if (
    near.some(
      ({ text, top, left, right }) =>
        /[li]/.test(text) && line.bottom < top && middleX(line) > left && middleX(line) < right,
    )
  )
    return false
  if (line.length > pen * 2 && slantTo(line, 0) > LEAN) return false
  if (linesIn(grow(line, capital / 4)).some((other) => other !== line && other.length < capital * SHORTEST_I))
    return false
  return near.some(
    (letter) =>
      (heightOf(letter) > capital * 0.6 &&
        line.width < capital / 2 &&
        middleY(line) < letter.bottom - capital * (/\d/.test(letter.text) ? 1.05 : 0.67)) ||
      (/[tinsl]/.test(letter.text) &&
        middleX(line) > letter.right &&
        line.length < capital * (/[tn]/.test(letter.text) ? LONGEST_MINUS : 0.4)),
  )
}
