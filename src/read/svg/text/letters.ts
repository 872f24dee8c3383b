// What SVG's text and HTML's have in common: characters in a style, and their place on a line.
import { turning } from '../../../layout/frame.ts'
import { plainText, RIGHT_TO_LEFT } from '../../../layout/text/characters.ts'
import { count, splitWhere } from '../../../marks/collections.ts'
import { compose } from '../../../marks/geometry.ts'
import type { Matrix } from '../../../marks/types.ts'
import type { Style } from '../style/cascade.ts'
import { lengthOf, shift } from '../style/lengths.ts'
import type { Letter, Paint } from '../types.ts'
import { type Face, faceOf, reachOf } from './metrics.ts'

/** A character, or a space. Its lengths are in the units of its element. */
export interface Character {
  text: string
  face: Face
  size: number
  advance: number
  paint: Paint | undefined
  /** Where it starts, on its baseline, once it is placed. */
  x: number
  y: number
  /** Degrees clockwise. */
  turn: number
}

/** In ems of the text around: how far a script is moved down. */
export const SCRIPT_SHIFTS = new Map(Object.entries({ sub: 0.2, super: -0.35 }))

/** These take no room, but may be given a place: Highcharts breaks its lines so. */
const UNSEEN = /^[\u200b\u00ad\ufeff]$/

export const isSpace = ({ text }: Character): boolean => text === ' '

/** A letter keeps its accents. Every kind of space is a plain one. */
export function charactersOf(text: string, style: Style, paint: Paint | undefined): Character[] {
  const [face, size] = [faceOf(style), style.fontSize]
  const spacing = lengthOf(style.passed['letter-spacing'], size, size) ?? 0
  const clusters = text.normalize().match(/\P{M}\p{M}*/gu) ?? []
  return clusters.map((cluster) => {
    const text = UNSEEN.test(cluster) ? '' : /\s/.test(cluster) ? ' ' : cluster
    return { text, face, size, advance: text ? face.advanceOf(text) * size + spacing : 0, paint, x: 0, y: 0, turn: 0 }
  })
}

/** Marks stand as they are seen, so Arabic and Hebrew are turned round. The numbers and Latin words in them are not. */
export function inSeenOrder<Own extends Character>(line: Own[]): Own[] {
  const isLeftwards = ({ text }: Character) => RIGHT_TO_LEFT.test(text)
  if (!line.some(isLeftwards)) return line
  const base = count(line, isLeftwards) * 2 >= count(line, ({ text }) => /\p{L}/u.test(text))
  const strong = line.map((own) => (isLeftwards(own) ? true : /[\p{L}\p{N}]/u.test(own.text) ? false : undefined))
  const nearest = (ways: (boolean | undefined)[]) => {
    let last = base
    return ways.map((way) => {
      last = way ?? last
      return last
    })
  }
  const [before, after] = [nearest(strong), nearest(strong.toReversed()).reverse()]
  const ways = line.map((own, at) => ({ own, leftwards: before[at] === after[at] ? before[at] : base }))
  const runs = splitWhere(ways, ({ leftwards }, [first]) => leftwards !== first!.leftwards).map((run) =>
    run[0]!.leftwards ? run.reverse() : run,
  )
  return (base ? runs.reverse() : runs).flat().map(({ own }) => own)
}

/** `matrix` leads from the characters' units to the page. */
export function lettersOf(placed: Character[], matrix: Matrix): Letter[] {
  const shown = placed.filter(({ text }) => text)
  return shown.flatMap(({ text, face, size, advance, paint, x, y, turn }, index) => {
    if (text === ' ' || !(size > 0)) return []
    const own: Matrix[] = [[size, 0, 0, size, 0, 0], turning(-turn), shift(x, y), matrix]
    return {
      text: plainText(text, face.font.name),
      matrix: own.reduce(compose),
      advance: advance / size,
      ...reachOf(text),
      font: face.font,
      paint,
      spaced: index > 0 && isSpace(shown[index - 1]!),
    }
  })
}
