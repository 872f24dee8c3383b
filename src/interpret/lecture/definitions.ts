// The ways in which a term is defined, on a slide and aloud. English and Chinese.
import { isListed } from '../../engines/dictionary.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { tokensIn } from '../audio/terms.ts'
import { isTerm, stressedIn } from './names.ts'
import { after, matchIn, partOf, type Quote } from './quotes.ts'

export interface Definition {
  term: Quote
  /** The words that define it. As a rule they hold the term. */
  quote: Quote
  /** Whether its form alone shows it to be a definition. Any other needs a term that is used again. */
  isSure: boolean
  /** Whether it has the form "term: gloss". */
  isGloss?: boolean
}

const WORD = `[\\p{L}][\\p{L}\\p{M}\\d'’-]*`
const ARTICLE = `(?:(?:an?|the) )?`
const TERM = `["“']?(${WORD}(?: ${WORD}){0,4}?)["”']?(?: \\([^()]{1,20}\\))?`
const HAN_TERM = `[“「]?([\\p{L}\\d]{2,12}?)[”」]?`
const NAMING = `(?:(?:is|are|['’]s) (?:also |often |usually |sometimes )?(?:called|known as|termed|referred to as)|(?:we|people|\\w+ists) call(?: (?:this|that|it|these|them))?|so[- ]called)`
const NAME_END = `(?=["”']?(?:$|[.,;:(]| (?:if|when|because|since|and|or|which|that|where|in|is|are|so)\\b))`
const NO_KIND = `(?!(?:most|best|worst|only|same|first|last|next|other|key|main|very|really|good|great|big|bit|lot|little|important|bad|handy|useful|nice|final|problem|result|\\w+est|one|way) )`
const pattern = (source: string) => new RegExp(source, 'diu')

/** Each has the term as its first group. */
const SURE = [
  `^${ARTICLE}${TERM},? (?:(?:is|are|can be) defined (?:as|to be|by)|refers? to|denotes?|stands for) `,
  `\\bdefine ${ARTICLE}${TERM} (?:as|to be) `,
  `${NAMING} ${ARTICLE}["“']?(${WORD}(?: ${WORD}){0,3}?)${NAME_END}`,
  `\\b(?:by ${ARTICLE}${TERM},? (?:I|we) (?:just |simply )?mean) `,
  `\\bwhat (?:I|we) mean by ${ARTICLE}${TERM},? is `,
  `^所谓的?${HAN_TERM}[，,]?(?:就是|是|指)`,
  `^${HAN_TERM}[，,]?(?:是指|指的是|被?定义为)`,
  `(?:称之?为|叫做|叫作|称作)${HAN_TERM}(?:$|[。，；,.（(])`,
].map(pattern)
const LIKELY = [
  `^${ARTICLE}${TERM} (?:means?|measures?|relates|describes|quantifies|(?:occurs?|happens?|arises?) when|tells? (?:us|you)(?! that)) `,
  `^${ARTICLE}${TERM}(?:, which)? (?:is|are) (?:just |simply |basically |essentially )?(?:(?:an?|the|any) ${NO_KIND}(?:${WORD} ){1,4}(?:that|which|who|whose|where|when|of|in|between|for|with|to|used|by|from|\\w+ed)\\b|when |how (?:much|many|\\w+ly) )`,
  `^${ARTICLE}${TERM} (?:are|were) ${NO_KIND}(?:${WORD} ){0,2}${WORD}s (?:that|which|who|whose|where|with|of)\\b`,
  `^${TERM}(?:,| [–—]) (?:an?|the) ${NO_KIND}(?:${WORD} ){1,3}(?:of|that|which|by|between|in|for) [^,]+(?:,| [–—]) `,
  `\\b(?:think of|regard) ${ARTICLE}${TERM} as (?:an?|the) `,
  `^${HAN_TERM}(?:就?是一[种类个]|就是)`,
].map(pattern)
/** These follow the term, which is the last few words before them. */
const EXPLAINED = pattern(
  `^(.*?),? (?:in other words,?|that is,|i\\.e\\.,?|(?:by )?which (?:just |I )?means?(?! that| you| we| it)) `,
)
const GLOSSED = pattern(`^${TERM}(?:: |：| [–—=-] |—) *(?![\\d≈~<>]|about |https?:|www\\.)(?=\\S)`)
/** A gloss that opens with a noun, and what qualifies it. */
export const DESCRIBES =
  /^(?:(?:an?|the) )?(?:[\p{L}-]+ ){1,3}(?:of|that|which|who|whose|where|between|in which|by which|used)\b|^(?:when|how) /iu
const LEAD =
  /^(?:(?:so|now|and|but|well|okay|ok|basically|formally|in other words|remember(?: that)?|recall that),? |那么|那|所以|首先|[，,])*/i

/** SCOWL's list of everyday words. */
const EVERYDAY = 20
/** Words that a definition has beside its term. */
const FEWEST_WORDS = 3
const MOST_EXPLAINED_WORDS = 3
const BEFORE_TERM = /(?:^|\b(?:an?|the|get|have|has|is|are|about|use) )$/i

export function definitionIn(sentence: Quote, isShown: boolean): Definition | undefined {
  const quote = after(sentence, LEAD)
  if (/[?？]$/.test(quote.text)) return undefined
  const stressed = isShown ? stressedIn(quote) : []
  const termBy = (patterns: RegExp[]) => patterns.map((it) => matchIn(quote, it)).find((term) => term && isTerm(term))
  const sure = termBy(SURE)
  if (sure) return { term: sure, quote, isSure: true }
  const opening = stressed.find((term) => opensWith(quote, term))
  const [likely, glossed] = [termBy(LIKELY) ?? explainedIn(quote), isShown ? termBy([GLOSSED]) : undefined]
  const term = likely ?? glossed ?? opening
  if (!term || tokensIn(quote.text).length - tokensIn(term.text).length < FEWEST_WORDS) return undefined
  const isMarked = term !== opening && stressed.some(({ text }) => text.includes(term.text))
  const isDescribed = term === glossed && DESCRIBES.test(after(quote, GLOSSED).text)
  const isSure =
    isMarked || isDescribed || (term === likely && (isShown || EXPLAINED.test(quote.text)) && isUnusual(term))
  return { term, quote, isSure, isGloss: term === glossed }
}

const isUnusual = ({ text }: Quote): boolean =>
  !isUnspaced(text) && (text.includes(' ') || !isListed(text.toLowerCase(), EVERYDAY))

function explainedIn(quote: Quote): Quote | undefined {
  const before = matchIn(quote, EXPLAINED)
  const starts = before ? tokensIn(before.text).slice(-MOST_EXPLAINED_WORDS) : []
  // A term ends a clause after an article or a verb of having: "so you get hysteresis, that is, …".
  return starts
    .filter(({ start }) => BEFORE_TERM.test(before!.text.slice(0, start)))
    .map(({ start }) => partOf(before!, start))
    .find(isTerm)
}

export const opensWith = ({ text }: Quote, term: Quote): boolean =>
  /^(?:(?:an?|the) )?$/i.test(text.slice(0, text.indexOf(term.text)))
