// Which words could name a concept.
import { isUnspaced } from '../../record/spoken.ts'
import { sliceOf } from '../../write/nodes.ts'
import { wholeStyles } from '../../write/type-style.ts'
import { stemOf, tokensIn } from '../audio/terms.ts'
import { purposeNamed } from './purposes.ts'
import { matchIn, partOf, type Quote } from './quotes.ts'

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
/** Words with no content of their own that stand in terms: "law of demand", "least squares", "p value". */
const MAY_QUALIFY = /^(?:of|out|least|first|back|two|three|self|[b-hj-z])$/i
const MOST_TERM_WORDS = 5

/** The terms in bold. Italics as often mark a title or a foreign word. */
export function stressedIn(quote: Quote): Quote[] {
  const [{ node, range }] = quote.pieces as [Quote['pieces'][number]]
  if (!node.spans?.length) return []
  if (wholeStyles(node).includes('strong')) return []
  return sliceOf(node, range)
    .spans!.filter(({ type }) => type === 'strong')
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
