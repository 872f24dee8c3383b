// Which words of a scan are bold, going by the width of their strokes.
import { spelt } from '../../engines/ocr/types.ts'
import { UNSPACED_SCRIPT } from '../../layout/text/characters.ts'
import { count, groupBy, median, splitWhere } from '../../marks/collections.ts'
import { COARSE_EM } from '../../marks/pixels/sheet.ts'
import type { Letter } from './fit.ts'
import { middleMean, type Phrase } from './type.ts'

/** Strokes this many times as thick as most of the page's, for their size, are bold. Few letters must show more. */
const BOLD_RATIO = 1.15
const BOLD_DOUBT = 0.35
/** Within a line, a run of words that are each the first times as thick as the plain ones is bold if together they are the second. */
const [THICK_WORD, THICK_RUN] = [1.2, 1.27]
/** A weight is known from so many letters; and a character's own usual stroke from the second number. */
const [FEWEST_LETTERS, FEWEST_ALIKE] = [3, 6]
/** Level strokes make a character seem thicker, but by no more than this. Beyond it, it is mostly seen in bold. */
const MOST_SEEMING = 1.35
/** Figures that are mostly level strokes. */
const LEVEL_FIGURE = /^[2357]$/
const IN_CAPITALS = /^\P{Ll}*\p{Lu}{3}\P{Ll}*$/u

/** The width of the strokes of most of a page's type, in pixels. */
export interface Weights {
  size: number
  /** Of letters, and of ideographs, whose level strokes make them seem thicker. */
  stems: [number, number]
  /** How many times as thick as that each common character seems. */
  seeming: Map<string, number>
}

export function weightsOf(phrases: Phrase[], size: number): Weights {
  const [letters, ideographs] = [false, true].map((eastern) => {
    const kind = phrases.filter(({ letters }) => isEastern(letters) === eastern)
    const usual = kind.filter((phrase) => phrase.size === size)
    return (usual.length > 0 ? usual : kind).map(({ letters }) => letters.filter(isWeighable))
  }) as [Letter[][], Letter[][]]
  const stemOf = (some: Letter[]) => median(some.map(({ stem }) => stem))
  const usual = stemOf(letters.flat())
  // A page may have most of its capitals in bold headings.
  const plain = letters.filter((own) => !isThick(own, usual)).flat()
  const common = [...groupBy(plain, ({ text }) => text)].filter(([, alike]) => alike.length >= FEWEST_ALIKE)
  const seeming = new Map(common.map(([text, alike]) => [text, Math.min(MOST_SEEMING, stemOf(alike) / usual)]))
  return { size, stems: [usual, stemOf(ideographs.flat())], seeming }
}

/** The bold letters of a phrase: some of its `words`, or all, or none. */
export function findBold(phrase: Phrase, words: Letter[][], weights: Weights): Set<Letter> {
  const { letters, size } = phrase
  // Blur and spreading ink add as much to a small stroke as to a large one.
  const usual = weights.stems[Number(isEastern(letters))]! * (size / weights.size) ** (size < weights.size ? 0.4 : 0.85)
  const isFine = size >= COARSE_EM && !isEastern(letters)
  const some = isFine ? boldAmongPlain(words, usual, weights) : undefined
  // A page seldom has enough plain capitals to judge a title's by.
  const isSettled = some && (some.length > 0 || !IN_CAPITALS.test(spelt(letters)))
  if (isSettled || !isThick(letters, usual)) return new Set(some)
  return new Set(/^\(["“]/.test(spelt(letters)) ? withoutMarks(letters) : letters)
}

function isThick(letters: Letter[], usual: number): boolean {
  const stems = letters.filter(isWeighable).map(({ text, stem }) => stem / (LEVEL_FIGURE.test(text) ? BOLD_RATIO : 1))
  return (
    stems.length >= FEWEST_LETTERS && middleMean(stems) > usual * (BOLD_RATIO + BOLD_DOUBT / Math.sqrt(stems.length))
  )
}

/** Nothing, unless some of the words are plain. */
function boldAmongPlain(words: Letter[][], usual: number, { seeming }: Weights): Letter[] | undefined {
  const ratiosOf = (some: Letter[]) =>
    some.filter(isWeighable).map(({ text, stem }) => stem / usual / (seeming.get(text) ?? unseenSeeming(text)))
  const weighed = words.map((word) => ({ word, ratios: ratiosOf(word) }))
  const plain = weighed.flatMap(({ ratios }) => (middleMean(ratios) < BOLD_RATIO ? ratios : []))
  if (plain.length < FEWEST_LETTERS * 2) return undefined
  // Ink is heavier in one part of a page than in another.
  const ground = Math.max(1, middleMean(plain))
  const runs = splitWhere(weighed, ({ ratios }) => middleMean(ratios) < ground * THICK_WORD)
  return runs.flatMap((run) => {
    const own = run.filter(({ ratios }) => !(middleMean(ratios) < ground * THICK_WORD)).flatMap(({ word }) => word)
    const ratios = ratiosOf(own)
    if (ratios.length < FEWEST_LETTERS || middleMean(ratios) < ground * (THICK_RUN + BOLD_DOUBT / ratios.length))
      return []
    return withoutMarks(own)
  })
}

/** The brackets and quotation marks around a bold term are plain. */
function withoutMarks(run: Letter[]): Letter[] {
  const last = run.findLastIndex(isAlphanumeric)
  return run.slice(run.findIndex(isAlphanumeric), last + (/^[.:]$/.test(run[last + 1]?.text ?? '') ? 2 : 1))
}

/** Capitals and figures have more level strokes than small letters, and thicker stems. */
const unseenSeeming = (text: string): number => (/\p{Ll}/u.test(text) ? 1 : BOLD_RATIO)

const isEastern = (letters: Letter[]): boolean =>
  count(letters, ({ text }) => UNSPACED_SCRIPT.test(text)) > letters.length / 2

const isAlphanumeric = ({ text }: Letter): boolean => /^[\p{L}\d]/u.test(text)
const isWeighable = (letter: Letter): boolean => letter.inked && isAlphanumeric(letter)
