import { groupBy, least } from '../marks/collections.ts'
import type { Node } from '../record/types.ts'
import { walk } from '../record/walk.ts'

/** The language is told from this many characters at the start of the body. */
const SAMPLE = 2000
/** A script that one language has to itself, and the share of a sample's letters that proves it. */
const SCRIPTS: [language: string, letters: RegExp, share: number][] = [
  ['ja', /[\u3041-\u30fa]/g, 0.05],
  ['ko', /[\uac00-\ud7a3]/g, 0.3],
  ['zh', /[\u4e00-\u9fff]/g, 0.3],
  ['th', /[\u0e01-\u0e5b]/g, 0.3],
  ['he', /[\u05d0-\u05ea]/g, 0.5],
  ['el', /[\u0386-\u03ce]/g, 0.5],
]
/** Common words that a language's neighbours do not use much. */
const COMMON_WORDS: Record<string, string> = {
  en: 'the and that with this are which from',
  de: 'und die nicht ist mit von eine auf für',
  fr: 'les est une pour dans qui sur du aux',
  es: 'el los las y una es sus pero más',
  pt: 'não uma os em com ao são é pelo',
  it: 'il di che della per è sono gli delle',
  nl: 'het een van voor niet zijn wordt op ook',
  pl: 'się nie jest oraz przez dla że w',
  sv: 'och att är för inte till ett',
  tr: 've bir için ile bu olarak',
  id: 'yang dan dengan untuk dari pada',
  ru: 'что это как или и его был',
  uk: 'що та і це від як',
  ar: 'في من على إلى أن التي',
  fa: 'از که را این است با',
}
const LANGUAGE_OF = new Map(
  Object.entries(COMMON_WORDS).flatMap(([language, words]) => words.split(' ').map((word) => [word, language])),
)
/** A language needs this many different ones of its words, and twice the hits of all the others together. */
const FEWEST_WORDS = 4

/**
 * A document's BCP 47 tag. Producers declare the language of their own menus as often as that of the text,
 * so `declared` stands only where the text agrees with it or does not tell.
 */
export function languageOf(nodes: Node[], declared: string): string | undefined {
  const tag = /^(?!und\b)[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(declared)
    ? declared.replace(/^\w+/, (own) => own.toLowerCase())
    : undefined
  let sample = ''
  for (const node of walk(nodes)) {
    if ('text' in node && !node.layer && node.type !== 'code' && node.type !== 'formula') sample += ` ${node.text}`
    if (sample.length >= SAMPLE) break
  }
  const told = languageOfText(sample.slice(0, SAMPLE))
  return told && told !== tag?.split('-')[0] ? told : tag
}

export function languageOfText(text: string): string | undefined {
  const words = text.toLowerCase().split(/[\s\d.,;:()]+/)
  const letters = words.join('').length
  const script = SCRIPTS.find(([, pattern, share]) => (text.match(pattern)?.length ?? 0) > letters * share)
  if (script) return script[0]
  const common = words.filter((word) => LANGUAGE_OF.has(word))
  const best = least([...groupBy(common, (word) => LANGUAGE_OF.get(word))], ([, hits]) => -hits.length)
  return best && new Set(best[1]).size >= FEWEST_WORDS && best[1].length * 3 >= common.length * 2 ? best[0] : undefined
}
