// Whether a claim says only what its evidence holds.
import type { Claim } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'
import { compute, isOp, OPERATIONS } from './derivations.ts'
import { type Cited, citedBy, type Nodes, saidBy, textOf } from './evidence.ts'
import { type Fault, rangeFaults } from './failure.ts'
import { isSpeltBy, unknownNames, wordsIn } from './names.ts'
import { decimalsOf, isRounding, numeralsIn } from './numbers.ts'
import { photoFaults } from './photo.ts'
import { sceneFaults } from './scene.ts'

type Derivation = NonNullable<Claim['derivations']>[number]

/** A straight or single mark may be an inch or an apostrophe, so it opens and closes only at the edge of a word. */
const QUOTATION =
  /“([^“”]*)”|«([^«»]*)»|「([^「」]*)」|(?<![^\s([])(?:"([^\s"“”][^"“”]*)"|['‘]([^\s'‘’“”][^“”]*?)['’])(?![\p{L}\d])/gu
/** Two letters of a script that has case, and so has spaces too: “male” is no quotation from "female". */
const WITHIN_WORD = /^\p{Ll}{2}$/u
const ELLIPSIS = /\[?(?:…|\.\.\.)\]?/

export function claimFaults(claim: Claim, nodes: Nodes): Fault[] {
  const unsound = claim.evidence.flatMap(({ node: id, range }): Fault[] => {
    const node = nodes.get(id)
    if (!node) return [['missing-node', `it cites ${id}, and there is no such node`]]
    return range ? rangeFaults(range, textOf(node)) : []
  })
  if (unsound.length > 0) return unsound

  const cited = citedBy(claim, nodes)
  const { text, fields } = saidBy(cited, nodes)
  const texts = [text, ...fields.filter((field) => typeof field === 'string')]
  const values = fields.filter((field) => typeof field === 'number')
  return [
    ...quotationFaults(claim, texts),
    ...(claim.derivations ?? []).flatMap((derivation) => derivationFaults(derivation, cited)),
    ...numberFaults(claim, texts, values),
    ...nameFaults(claim, texts, cited),
    ...photoFaults(claim, cited, nodes),
    ...sceneFaults(claim, cited),
  ]
}

/** The shapes of quotes and spaces may differ, and so may the case that a word has at the start of a sentence. */
function evened(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/["“”‘’]/g, "'")
    .replace(/\s+/g, ' ')
}

function quotationFaults({ text, basis }: Claim, texts: string[]): Fault[] {
  const marked = [...text.matchAll(QUOTATION)].map(([, ...inside]) => inside.find((part) => part !== undefined)!)
  const sources = texts.map(evened)
  return (basis === 'quoted' && marked.length === 0 ? [text] : marked)
    .filter((quotation) => !sources.some((source) => isQuotedFrom(source, quotation)))
    .map((quotation) => ['quotation', `the quotation “${quotation}” does not occur in its evidence`])
}

/** An ellipsis stands for any words, and the closing punctuation may be that of the sentence around. */
function isQuotedFrom(source: string, quotation: string): boolean {
  let from = 0
  return quotation.split(ELLIPSIS).every((written) => {
    const part = evened(written)
      .trim()
      .replace(/[.,;:]$/, '')
    const splitsWord = (at: number) => part !== '' && at > 0 && WITHIN_WORD.test(source.slice(at - 1, at + 1))
    let found = source.indexOf(part, from)
    while (found >= 0 && (splitsWord(found) || splitsWord(found + part.length))) found = source.indexOf(part, found + 1)
    from = found + part.length
    return found >= 0
  })
}

function derivationFaults({ op, of, value }: Derivation, cited: Cited[]): Fault[] {
  const fault = (message: string): Fault[] => [['derivation', message]]
  if (!isOp(op)) return fault(`the derivation "${op}" is none of ${Object.keys(OPERATIONS).join(', ')}`)
  const missing = of.find((index) => index >= cited.length)
  if (missing !== undefined) return fault(`its ${op} is over evidence ${missing}, and the last is ${cited.length - 1}`)
  const operands = of.map((index) => cited[index]!)
  const exact = compute(op, operands, cited)
  if (exact === undefined) return fault(`no ${op} can be taken of [${operands.map(({ node }) => node.id).join(', ')}]`)
  const decimals = Math.max(0, decimalsOf(value))
  return isRounding(value, decimals, exact) ? [] : fault(`its ${op} is given as ${value}, but is ${exact}`)
}

/** A derived number may be rounded, and its sign may be in the words: "falls by 3". */
function numberFaults({ text, derivations = [] }: Claim, texts: string[], values: number[]): Fault[] {
  const numerals = numeralsIn(text)
  const found = numerals.length > 0 ? numeralsIn(texts.join('\n')) : []
  const known = new Set<string | number>([...values, ...found.flatMap(({ written, value }) => [written, value])])
  const unknown = numerals.filter(({ written, value, decimals }) => {
    // "One" is more often a pronoun.
    if (known.has(written) || known.has(value) || /^one$/i.test(written)) return false
    return !derivations.some((derived) =>
      isRounding(value, decimals, value < 0 ? derived.value : Math.abs(derived.value)),
    )
  })
  return [...new Set(unknown.map(({ written }) => written))].map((written) => [
    'number',
    `the number ${written} is neither in its evidence nor derived from it`,
  ])
}

function nameFaults({ text }: Claim, texts: string[], cited: Cited[]): Fault[] {
  let words: Set<string> | undefined
  const isWritten = (word: string) => {
    words ??= new Set(wordsIn(texts.join('\n')).map((own) => own.toLowerCase()))
    return words.has(word.toLowerCase())
  }
  const labels = () =>
    [...walk(cited.map(({ node }) => node))].flatMap((node) => (node.type === 'point' ? wordsIn(node.label ?? '') : []))
  return unknownNames(text, (word) => isWritten(word) || isSpeltBy(word, labels())).map((name) => [
    'name',
    `the name ${name} does not occur in its evidence`,
  ])
}
