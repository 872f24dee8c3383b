// A transcript as the units that an error rate counts: words, or characters where a script has no spaces.
// Two ways of writing the same speech give the same units.
import { isUnspaced } from '../../../record/spoken.ts'
import { inChinese, plainNumeral } from './chinese.ts'
import { inFull } from './english.ts'
import { joinNumbers } from './numbers.ts'

export interface Token {
  text: string
  /** Where it starts in the transcript. The words of a contraction start together. */
  offset: number
}

const CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u.source
const LETTER = `(?:(?!${CHARACTER})[\\p{L}\\p{M}])`
const TOKEN = new RegExp(
  [
    String.raw`(?<currency>[$£€¥]?)(?<digits>\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)(?::00(?!\d))?(?<suffix>\s?%|(?:st|nd|rd|th|'?s)\b)?`,
    `(?=[\\p{L}\\p{M}\\p{N}])${CHARACTER}`,
    // Such as U.S. and p.m.
    `(?<initials>(?:[a-z]\\.){2,})`,
    `${LETTER}+(?:'${LETTER}+)*`,
    '&',
  ].join('|'),
  'giu',
)
/** What subtitles put in square brackets is not speech. */
const ASIDE = /\[[^[\]\n]*\]/g
/** Characters on each side of a number that tell whether it is read in Chinese. */
const CONTEXT = 2

export function tokensOf(transcript: string): Token[] {
  const text = sameWidth(transcript).replace(ASIDE, (aside) => ' '.repeat(aside.length))
  const tokens = [...text.matchAll(TOKEN)].flatMap((match) =>
    spellingsOf(match, text).map((own) => ({ text: own, offset: match.index })),
  )
  return joinNumbers(inFull(tokens))
}

/** Full-width signs and curly apostrophes become plain ones, with every offset kept. */
function sameWidth(text: string): string {
  return text
    .replace(/[\uff01-\uff5e\uffe5]/g, (wide) => (wide === '，' ? wide : wide.normalize('NFKC')))
    .replace(/[’‘ʼ`´]/g, "'")
}

function spellingsOf({ 0: whole, groups, index }: RegExpExecArray, text: string): string[] {
  const { currency, digits, suffix = '', initials } = groups!
  if (digits === undefined) {
    if (isUnspaced(whole)) return [plainNumeral(whole.normalize('NFKC'))]
    const word = (initials?.replaceAll('.', '') ?? whole).toLowerCase().normalize('NFKD')
    return [word.replace(/(?<=\p{sc=Latin})\p{M}+/gu, '').normalize('NFC')]
  }
  const number = digits.replaceAll(',', '')
  const isPercent = suffix.endsWith('%')
  const after = text.slice(index + whole.length, index + whole.length + CONTEXT).trimStart()
  if (isUnspaced(text.slice(Math.max(0, index - CONTEXT), index) + after))
    return [...inChinese(number, isPercent, after.startsWith('年'))]
  const ending = isPercent ? '' : suffix.toLowerCase().replace("'", '')
  return [currency!, number + ending, isPercent ? 'percent' : ''].filter(Boolean)
}
