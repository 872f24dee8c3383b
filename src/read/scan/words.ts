// Where a phrase's words part. Engines drop spaces, most of all after punctuation, and the ink still shows them.
import { COMMON, DESK, isListed } from '../../engines/dictionary.ts'
import { spelt } from '../../engines/ocr/types.ts'
import { UNSPACED_SCRIPT } from '../../layout/text/characters.ts'
import { median, splitWhere } from '../../marks/collections.ts'
import { middleX, widthOf } from '../../marks/geometry.ts'
import { COARSE_EM } from '../../marks/pixels/sheet.ts'
import { usualWidthOf } from './align.ts'
import type { Letter } from './fit.ts'
import { isDoubtful } from './outcome.ts'
import type { Phrase } from './type.ts'

/** A gap is a space if it is this many ems wider than those between letters, and this share of the line's other spaces. */
const MISSED_SPACE = 0.17
const SPACE_SHARE = 0.7
/** Ems. The figure 1 and its like stand in a cell that is too wide, and between small letters a gap is likelier faint ink. */
const NARROW_ROOM = 0.08
const FAINT_ROOM = 0.1
const NARROW = /^[1Il/(]$/
const CLOSING = /^[.,;:!?)\]]$/
/** Where no space is added, with a tab for its place: after a bracket or a hyphen, inside a number, or so that one letter falls off a word. */
const UNLIKELY =
  /[([]\t|[\dO][.:/-]\t\d|\w-\t\w|\d\t[.:/-]\d|\d,\t\d{3}(?!\d)|(?:^| )[b-zB-HJ-Z]\t\p{L}|\p{L}\t[b-zB-HJ-Z](?![\p{L}\d.])/u
/** A page is monospaced if stops and thin letters take this share of the room of others. It needs so many to tell. */
const THIN = /^[il.,:]$/
const FULL_CELL = 0.86
const FEWEST_THIN = 5
/** There, middles this many cells apart have a space between them. */
const CELLS_APART = 1.7

type Pair = [Letter, Letter]
type Gap = 'narrow' | 'doubtful' | 'wide'

const pairsOf = (letters: Letter[], spaced: boolean): Pair[] =>
  letters.flatMap((letter, index): Pair[] =>
    index > 0 && letter.spaced === spaced ? [[letters[index - 1]!, letter]] : [],
  )

const stepOf = ([one, next]: Pair): number => middleX(next) - middleX(one)

export function isMonospaced(phrases: Phrase[]): boolean {
  const shares = phrases.flatMap(({ letters }) => {
    const pairs = pairsOf(letters, false)
    const isThin = (pair: Pair) => pair.some(({ text }) => THIN.test(text))
    const cell = median(pairs.filter((pair) => !isThin(pair)).map(stepOf))
    return cell > 0 ? pairs.filter(isThin).map((pair) => stepOf(pair) / cell) : []
  })
  return shares.length >= FEWEST_THIN && median(shares) > FULL_CELL
}

export function wordsOf(phrase: Phrase, monospaced: boolean): Letter[][] {
  const { letters } = phrase
  // Coarse print has gaps wherever its ink is faint.
  if (isDoubtful(letters) || phrase.size < COARSE_EM) return splitWhere(letters, (letter) => letter.spaced)
  const widthOfGap = (monospaced ? cellTest : gapTest)(phrase)
  const words = splitWhere(letters, (letter, word) => {
    const last = word.at(-1)!
    if (letter.spaced) return true
    if (!last.inked || !letter.inked || UNSPACED_SCRIPT.test(last.text + letter.text)) return false
    const width = widthOfGap([last, letter])
    if (width === 'narrow') return false
    const rest = letters.slice(letters.indexOf(letter))
    if (UNLIKELY.test(`${spelt(word)}\t${spelt(rest.slice(0, 5))}`)) return false
    return (/^\p{Ll}{2}$/u.test(last.text + letter.text) ? areTwoWords(word, rest) : undefined) ?? width === 'wide'
  })
  return withQuotesAttached(words)
}

/** Whether the dictionary has two words here, or one; nothing if it has neither. */
function areTwoWords(before: Letter[], rest: Letter[]): boolean | undefined {
  const [head, tail] = [/\p{L}*$/u.exec(spelt(before))![0].toLowerCase(), /^\p{L}*/u.exec(spelt(rest))![0]]
  if (isListed(head + tail, DESK)) return false
  return [head, tail].every((part) => part.length > 1 && isListed(part, COMMON)) || undefined
}

function cellTest({ letters }: Phrase): (pair: Pair) => Gap {
  const steps = pairsOf(letters, false).map(stepOf)
  const cell = steps.length >= 3 ? median(steps) : Infinity
  // A till may print some letters at double width.
  return (pair) => (stepOf(pair) > Math.max(cell, widthOf(pair[0]), widthOf(pair[1])) * CELLS_APART ? 'wide' : 'narrow')
}

function gapTest({ letters, size }: Phrase): (pair: Pair) => Gap {
  // A letter that has lost a part of its ink leaves a gap that is its own.
  const stretch = median(letters.map((letter) => widthOf(letter) / usualWidthOf(letter.text)))
  const lostOf = (letter: Letter) => Math.max(0, usualWidthOf(letter.text) * stretch * 0.9 - widthOf(letter))
  const gapOf = ([one, next]: Pair) => (next.left - one.right - lostOf(one) - lostOf(next)) / size
  const [within, between] = [false, true].map((spaced) => median(pairsOf(letters, spaced).map(gapOf)))
  const least = Math.max(within! + MISSED_SPACE, between! * SPACE_SHARE)
  return (pair) => {
    const [one, next] = pair.map(({ text }) => text) as [string, string]
    const slack =
      (/^\p{Ll}{2}$|^\p{Lu}{2}$|^[\d.]\d$/u.test(one + next) ? FAINT_ROOM : 0) +
      (Number(NARROW.test(one)) + Number(NARROW.test(next))) * NARROW_ROOM
    if (!(gapOf(pair) > least) || CLOSING.test(next)) return 'narrow'
    return gapOf(pair) > least + slack ? 'wide' : 'doubtful'
  }
}

/** Older print sets a thin space inside quotation marks. Such a mark goes with the nearer of its neighbours. */
function withQuotesAttached(words: Letter[][]): Letter[][] {
  const gapAfter = (index: number) =>
    (words[index + 1]?.[0]?.left ?? Infinity) - (words[index]?.at(-1)?.right ?? -Infinity)
  const isQuote = (index: number) => words[index]!.length === 1 && /^["“”]$/.test(words[index]![0]!.text)
  const opens = (index: number) => gapAfter(index) < gapAfter(index - 1)
  const places = splitWhere(
    [...words.keys()],
    (index) => !(isQuote(index - 1) ? opens(index - 1) : isQuote(index) && !opens(index)),
  )
  return places.map((group) => group.flatMap((index) => words[index]!))
}
