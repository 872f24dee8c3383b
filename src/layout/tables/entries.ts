import { count, groupBy, splitWhere } from '../../marks/collections.ts'
import { type Finder, heightOf, middleX, middleY } from '../../marks/geometry.ts'
import { HAS_LETTER, HAS_WORD } from '../text/characters.ts'
import { isLoneMarker } from '../text/markers.ts'
import { joinLines, lineOf } from '../text/pieces.ts'
import { SCRIPT_SIZE, sharesLine } from '../text/runs.ts'
import { wordOf } from '../text/words.ts'
import type { Line, Rule, Word } from '../types.ts'
import { isAmount } from './values.ts'

/** Two numbers this many ems apart are two cells. Groups of thousands stand closer. */
const NUMBER_GAP = 0.42
/** Words this many ems apart may belong to two columns, where other rows show a gap. */
export const TIGHT_GAP = 0.45
/** So many rows with such a gap at one place show a column. */
const FEWEST_SEAMS = 3
/** Or a date. */
const OPENING_AMOUNT = /^[-−$€£]?[\d.,/-]*\d%?$/
const CURRENCY = /^(?:[A-Z]{0,3}[$€£¥₹￥]|[△▲(]|\$\()$/
/** A note's mark before an amount, and the "from" and "to" of a period. */
const JAPANESE_PREFIX = /^(?:※[\d０-９]{0,2}|[(（]?[自至])$/
/** What trails an amount, though often in a column of its own. */
const TRAILER = /^(?:\)?%\)?|\)|[千百]?万?円|\*{1,3})$/
/** After decimals, groups of thousands or a bracket, the next digit opens another number. */
const ENDS_NUMBER = /\d(?:\.\d{1,2}|\.\d{4,}|,\d{3}|\))$/
const LEADER = /[.·…]{4,}$|…{2,}$/

/** Cuts pieces wherever a cell may end: at a rule, a leader, a currency sign, and between numbers. */
export function cutAtCells(pieces: Line[], verticalsIn: Finder<Rule>): Line[] {
  const starts = groupBy(pieces, (piece) => Math.round(piece.left * 2))
  const seamed = findSeamed(pieces)
  return withBullets(pieces).flatMap((piece) => {
    if (piece.angle !== 0) return piece
    const y = middleY(piece)
    const walls = verticalsIn({ left: piece.left + 1, right: piece.right - 1, top: y, bottom: y }).filter(
      (rule) => heightOf(rule) > piece.size,
    )
    const words = /[.·…] ?[.·…]/.test(piece.text) ? withoutLeaders(piece.words) : piece.words
    const parts = splitWhere(words, (word, part, index) => {
      const previous = part.at(-1)!
      const gap = (word.left - previous.right) / piece.size
      if (walls.length > 0 && walls.some(({ left }) => left > middleX(previous) && left < middleX(word))) return true
      if (words !== piece.words && gap > 1.2) return true
      if (gap > TIGHT_GAP && opensColumn(word, previous, piece, starts)) return true
      if (index === 1 && seamed.has(piece)) return true
      if (previous.text.charCodeAt(0) >= 65 && previous.text.charCodeAt(0) < 123) return false
      if (word.text === '$') return isAmount(previous.text) && isAmount(words[index + 1]?.text ?? '0')
      if (ENDS_NUMBER.test(previous.text) && /^[-−–$]?\d/.test(word.text) && !HAS_LETTER.test(piece.text)) return true
      // A share or an error in brackets belongs to the number before it.
      const isGloss = word.text[0] === '(' && !previous.text.endsWith(')') && words.length === 2
      const least = piece.font.monospace || isGloss ? NUMBER_GAP * 2 : NUMBER_GAP
      return gap > least && /\d/.test(previous.text) && isAmount(previous.text) && isAmount(word.text)
    })
    return parts.length === 1 && words === piece.words ? piece : parts.map((part) => lineOf(part, piece))
  })
}

/** The pieces in which words follow an amount at one place, as where a column set left follows one set right. */
function findSeamed(pieces: Line[]): Set<Line> {
  const mayBeTwo = ({ words: [amount, word], font }: Line) =>
    word && !font.monospace && !font.math && OPENING_AMOUNT.test(amount!.text) && HAS_WORD.test(word.text)
  const isWide = ({ words: [amount, word], size }: Line) => word!.left - amount!.right > size * TIGHT_GAP
  // A spreadsheet leaves less than a space, but draws each cell apart and no space between.
  const isDrawnApart = ({ words: [amount, word] }: Line) =>
    !word!.glyphs[0]!.spaced && word!.glyphs[0]!.z !== amount!.glyphs[0]!.z
  const placesOf = (group: Line[], edge: 'left' | 'right') => new Set(group.map((own) => Math.round(own[edge]))).size
  const groups = groupBy(pieces.filter(mayBeTwo), ({ words }) => Math.round(words[1]!.left * 2))
  return new Set(
    [...groups.values()].flatMap((group) => {
      if (placesOf(group, 'left') === 1 && group.every(({ words }) => isLoneMarker(words[0]!.text))) return []
      // Amounts with their unit end in one place.
      const seamed = group.filter(placesOf(group, 'right') > 1 ? (own) => isWide(own) || isDrawnApart(own) : isWide)
      return seamed.length >= FEWEST_SEAMS ? seamed : []
    }),
  )
}

/** Joins each bullet to the words after it, as it is no cell of its own. */
function withBullets(pieces: Line[]): Line[] {
  return splitWhere(pieces, (piece, [bullet, joined]) => {
    if (joined || bullet!.text.length > 1 || !/^[•◦▪■●○‣·–-]$/.test(bullet!.text)) return true
    const gap = (piece.left - bullet!.right) / piece.size
    return gap < 0 || gap > 2.2 || !sharesLine(piece, bullet!.baseline, bullet!.size) || !/\p{L}{3}/u.test(piece.text)
  }).map(joinLines)
}

/** Whether a word stands off from the one before, just where two pieces nearby start. */
function opensColumn(word: Word, previous: Word, piece: Line, starts: Map<number, Line[]>): boolean {
  const aligned = starts.get(Math.round(word.left * 2))
  if (
    !aligned ||
    aligned.length < 2 ||
    piece.font.monospace ||
    (previous === piece.words[0] && isLoneMarker(previous.text))
  )
    return false
  const spaces = piece.words.slice(1).map((other, index) => other.left - piece.words[index]!.right)
  const isWider = spaces.length === 1 || word.left - previous.right > Math.min(...spaces) * 1.6
  return (
    isWider && count(aligned.slice(0, 200), (other) => Math.abs(other.baseline - piece.baseline) < piece.size * 12) >= 2
  )
}

/** Drops the dots that lead the eye from a label to its values. */
function withoutLeaders(words: Word[]): Word[] {
  const isDot = (index: number) => /^[.·…]$/.test(words[index]?.text ?? '')
  const runs = splitWhere(words, (_, __, index) => !isDot(index) || !isDot(index - 1))
  const kept = runs.flatMap(([first, ...more], at): Word[] => {
    if (more.length >= 3) return []
    const leads = LEADER.test(first!.text) || (/\p{L}{5}\.$/u.test(first!.text) && (runs[at + 1]?.length ?? 0) > 3)
    if (more.length > 0 || !leads) return [first!, ...more]
    const glyphs = first!.glyphs.slice(0, first!.glyphs.findLastIndex(({ text }) => !/^[.·…]+$/.test(text)) + 1)
    return glyphs.length > 0 ? [wordOf(glyphs)] : []
  })
  return kept.length === words.length && kept.every((word, index) => word === words[index]) ? words : kept
}

/** The baseline by which a piece is put in a row. Turned text counts as standing on its lower end. */
export const footOf = (piece: Line): number => (piece.angle === 0 ? piece.baseline : piece.bottom)

/** Groups pieces by baseline, from the top down and from left to right, with signs joined to their amounts. */
export function levelsOf(pieces: Line[]): Line[][] {
  const levels = splitWhere(
    pieces.toSorted((a, b) => footOf(a) - footOf(b)),
    (piece, level) => {
      const peer = level.find((other) => other.size >= piece.size * 0.9) ?? level[0]!
      return !sharesLine({ baseline: footOf(peer), size: peer.size }, footOf(piece), piece.size)
    },
  )
  return levels.map((level) => joinSigns(level.sort((a, b) => a.left - b.left)))
}

function joinSigns(level: Line[]): Line[] {
  return splitWhere(level, (piece, group) => {
    const previous = group.at(-1)!
    const gap = (piece.left - previous.right) / piece.size
    if (CURRENCY.test(previous.text) && isAmount(piece.text)) return gap > 12
    if (JAPANESE_PREFIX.test(previous.text)) return gap > 8
    const isMark =
      piece.size < previous.size * SCRIPT_SIZE && piece.text.length <= 4 && piece.baseline < previous.baseline - 1
    return !(gap < 1.6 && (isMark || (TRAILER.test(piece.text) && isAmount(previous.text))))
  }).map(joinLines)
}
