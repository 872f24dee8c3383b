// The ways in which a term is defined, on a slide and aloud. English and Chinese.
import { isUnspaced } from '../../record/spoken.ts'
import { sliceOf } from '../../write/nodes.ts'
import { wholeStyles } from '../../write/type-style.ts'
import { stemOf, tokensIn } from '../audio/terms.ts'
import { purposeNamed } from './purposes.ts'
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
  `^所谓的?${HAN_TERM}[，,]?(?:就是|是|指)`,
  `^${HAN_TERM}[，,]?(?:是指|指的是|被?定义为)`,
  `(?:称之?为|叫做|叫作|称作)${HAN_TERM}(?:$|[。，；,.（(])`,
].map(pattern)
const LIKELY = [
  `^${ARTICLE}${TERM} (?:means?|measures?|(?:occurs?|happens?|arises?) when|tells? (?:us|you)(?! that)) `,
  `^${ARTICLE}${TERM}(?:, which)? (?:is|are) (?:just |simply |basically )?(?:(?:an?|the|any) ${NO_KIND}(?:${WORD} ){1,4}(?:that|which|who|whose|where|when|of|in|between|for|with|to|used|by|from|\\w+ed)\\b|when |how (?:much|many|\\w+ly) )`,
  `^${TERM} are ${NO_KIND}(?:${WORD} ){0,2}${WORD}s (?:that|which|who|whose|where|with|of)\\b`,
  `^${HAN_TERM}(?:就?是一[种类个]|就是)`,
].map(pattern)
const GLOSSED = pattern(`^${TERM}(?:: |：| [–—=-] |—) *(?![\\d≈~<>]|about )(?=\\S)`)
const LEAD =
  /^(?:(?:so|now|and|but|well|okay|ok|basically|formally|in other words|remember(?: that)?|recall that),? |那么|那|所以|首先|[，,])*/i

/** These name a part of an argument, and no subject. */
const NO_TERMS = new Set(
  `note example idea goal aim problem solution answer question reason point result step trick plan issue fact case advantage
  disadvantage pros cons benefit drawback tip hint warning caution input output proof theorem lemma claim remark observation
  intuition motivation source figure table slide picture graph today difference key main important takeaway rule task method
  approach option lesson challenge date time email instructor speaker author image photo credit link code left right top
  bottom 注意 例如 例子 示例 优点 缺点 问题 目标 结果 步骤 方法 提示 说明 特点 原因 来源 重点`
    .split(/\s+/)
    .map(stemOf),
)
/** Words that a definition has beside its term. */
const FEWEST_WORDS = 3
const MOST_TERM_WORDS = 5

export function definitionIn(sentence: Quote, isShown: boolean): Definition | undefined {
  const quote = after(sentence, LEAD)
  if (/[?？]$/.test(quote.text)) return undefined
  const stressed = isShown ? stressedIn(quote) : []
  const termBy = (patterns: RegExp[]) => patterns.map((it) => matchIn(quote, it)).find((term) => term && isTerm(term))
  const sure = termBy(SURE)
  if (sure) return { term: sure, quote, isSure: true }
  const opening = stressed.find((term) => opensWith(quote, term))
  const [likely, glossed] = [termBy(LIKELY), isShown ? termBy([GLOSSED]) : undefined]
  const term = likely ?? glossed ?? opening
  if (!term || tokensIn(quote.text).length - tokensIn(term.text).length < FEWEST_WORDS) return undefined
  const isSure = term !== opening && stressed.some(({ text }) => text.includes(term.text))
  return { term, quote, isSure, isGloss: term === glossed }
}

export const opensWith = ({ text }: Quote, term: Quote): boolean =>
  /^(?:(?:an?|the) )?$/i.test(text.slice(0, text.indexOf(term.text)))

/** The terms in bold or italics. */
export function stressedIn(quote: Quote): Quote[] {
  const [{ node, range }] = quote.pieces as [Quote['pieces'][number]]
  if (!node.spans?.length) return []
  const whole = wholeStyles(node)
  return sliceOf(node, range)
    .spans!.filter(({ type }) => (type === 'strong' || type === 'emphasis') && !whole.includes(type))
    .flatMap((span) => matchIn(partOf(quote, ...span.range), /^(.*?)[\s:：,.–—-]*$/d) ?? [])
    .filter(isTerm)
}

/** A few words that start and end with content. */
export function isTerm(term: Quote): boolean {
  const tokens = tokensIn(term.text)
  const written = tokens.map(({ start, end }) => term.text.slice(start, end))
  if (tokens.length === 0 || tokens.length > MOST_TERM_WORDS || purposeNamed(term)) return false
  if (isUnspaced(term.text)) return !NO_TERMS.has(term.text) && !/^[这那它他她我你其]|的/.test(term.text)
  const isFull = (at: number) => tokens[at]!.stem !== '' || /^\p{Lu}{2}/u.test(written[at]!)
  const isWhole = written.every(
    (word, at) => isFull(at) || (at < tokens.length - 1 && MAY_QUALIFY.test(word) && (at > 0 || word !== 'of')),
  )
  return isWhole && tokens.some(({ stem }, at) => isFull(at) && !NO_TERMS.has(stem))
}

/** Words with no content of their own that stand in terms: "law of demand", "least squares", "p value". */
const MAY_QUALIFY = /^(?:of|least|first|back|two|three|self|[b-hj-z])$/i
