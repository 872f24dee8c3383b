import { commonest, groupBy, splitWhere } from '../../marks/collections.ts'
import { bounds, mapRect } from '../../marks/geometry.ts'
import type { Glyph } from '../../marks/types.ts'
import { directionOf, turnGlyph, turning } from '../frame.ts'
import type { Line, Word } from '../types.ts'
import { attachReadings } from './ruby.ts'
import { findRuns, type Run, SCRIPT_SIZE } from './runs.ts'
import { findWords } from './words.ts'

/** Groups glyphs into words, and words into pieces of lines that no wide gap interrupts. */
export function findPieces(drawn: Glyph[]): Line[] {
  const glyphs = attachReadings(drawn)
  if (glyphs.every((glyph) => glyph.angle === 0)) return findRuns(glyphs).map(pieceOf)
  const places = glyphs.map((_, place) => place)
  return [...groupBy(places, (place) => directionOf(glyphs[place]!))].flatMap(([angle, own]) => {
    const [into, back] = [turning(angle), turning(-angle)]
    const turned = own.map((place) => (angle === 0 ? glyphs[place]! : turnGlyph(glyphs[place]!, into, angle)))
    const pieces = findRuns(turned, own).map(pieceOf)
    if (angle === 0) return pieces
    return pieces.map((piece) => {
      for (const word of piece.words) Object.assign(word, mapRect(back, word))
      return Object.assign(piece, bounds(piece.words), { angle })
    })
  })
}

function pieceOf(run: Run): Line {
  return lineOf(findWords(run.glyphs), { angle: 0, first: run.first, last: run.last })
}

/** A line of these words, drawn where `origin` was. */
export function lineOf(words: Word[], origin: Pick<Line, 'angle' | 'first' | 'last'>): Line {
  const { left, top, right, bottom } = bounds(words)
  const { y: baseline, size, font } = typicalGlyph(words)
  const text = words.length === 1 ? words[0]!.text : words.map((word) => word.text).join(' ')
  const { angle, first, last } = origin
  return { left, top, right, bottom, words, text, baseline, size, font, angle, first, last }
}

/** One line of several pieces, given from left to right. */
export function joinLines(pieces: Line[]): Line {
  if (pieces.length === 1) return pieces[0]!
  const first = pieces.reduce((place, piece) => Math.min(place, piece.first), Infinity)
  const last = pieces.reduce((place, piece) => Math.max(place, piece.last), 0)
  const words = pieces.flatMap((piece) => piece.words)
  return lineOf(words, { angle: pieces[0]!.angle, first, last })
}

/** A glyph with the baseline, size and font of most of the line, scripts aside. */
function typicalGlyph(words: Word[]): Glyph {
  const opening = words[0]!.glyphs[0]!
  const alike = (glyph: Glyph) => glyph.font === opening.font && glyph.size === opening.size && glyph.y === opening.y
  if (words.every((word) => word.glyphs.every(alike))) return opening

  const all: Glyph[] = []
  for (const word of words) for (const glyph of word.glyphs) all.push(glyph)
  let size = commonest(all, (glyph) => glyph.size)!
  const usual = all.find((glyph) => glyph.size === size)!
  // Scripts can outnumber their bases, and small capitals their capitals; only scripts leave the baseline.
  const base = all.find(
    (g) => g.size * SCRIPT_SIZE > size && g.size < size * 2 && Math.abs(g.y - usual.y) > size * 0.12,
  )
  if (base && (all.length < 60 || all.some((glyph) => glyph.font.math))) size = base.size
  const peers = all.filter((glyph) => glyph.size === size)
  const font = commonest(peers, (glyph) => glyph.font)
  const typical = peers.filter((glyph) => glyph.font === font)
  return typical[typical.length >> 1]!
}

/** A line's words, parted wherever they are over `ems` apart. */
export const partAtGaps = ({ words, size }: Line, ems: number): Word[][] =>
  splitWhere(words, (word, group) => word.left - group.at(-1)!.right > size * ems)
