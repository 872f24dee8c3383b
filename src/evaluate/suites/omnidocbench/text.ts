// The edit distances of a page's text and of its order. Where a tool breaks its paragraphs does not count.
import { sum } from '../../../marks/collections.ts'
import { editDistance, nearestPart, normalizedDistance, toSymbols } from '../../../marks/edit-distance.ts'
import { joinReasons, listed, type Measure, quote } from '../common/results.ts'
import type { TruthText } from './truth.ts'

export interface WantedText {
  shown: string
  role: TruthText['role']
}

interface Block extends WantedText {
  letters: readonly number[]
  /** The output's letters that stand for it, and where they start. */
  found?: { letters: number[]; place: number; distance: number }
}

/**
 * First the blocks that cannot be mistaken leave the output, such as a caption in the middle of a paragraph; then all
 * others. Unrelated text differs in about 0.7 of its letters.
 */
const ROUNDS = [
  { minLetters: 20, maxErrorShare: 0.1 },
  { minLetters: 1, maxErrorShare: 0.5 },
]

/** A score is 1 less the distance. There are none for a page without body text. */
export function measureText(wanted: WantedText[], shown: string): { text_edit?: Measure; order_edit?: Measure } {
  const blocks = wanted
    .map((text): Block => ({ ...text, letters: lettersOf(text.shown) }))
    .filter(({ letters }) => letters.length > 0)
  const rest = locate(blocks, [...lettersOf(shown)])
  const body = blocks.filter(({ role }) => role !== 'optional')
  if (body.length === 0) return {}
  return { text_edit: compareText(body, rest), order_edit: compareOrder(body.filter(({ role }) => role === 'body')) }
}

function lettersOf(text: string): readonly number[] {
  return toSymbols(text.normalize('NFKC').replace(/[^\p{Lu}\p{Ll}\p{Lt}\p{Lo}\p{N}]/gu, ''))
}

/** Takes each block's letters out of the output's, the longest first, and gives those that are left. */
function locate(blocks: Block[], letters: number[]): number[] {
  const places = [...letters.keys()]
  for (const { minLetters, maxErrorShare } of ROUNDS) {
    for (const block of blocks.toSorted((a, b) => b.letters.length - a.letters.length)) {
      if (block.found || block.letters.length < minLetters) continue
      const { start, end, distance } = nearestPart(block.letters, letters)
      if (distance > maxErrorShare * block.letters.length) continue
      block.found = {
        letters: letters.splice(start, end - start),
        place: places.splice(start, end - start)[0]!,
        distance,
      }
    }
  }
  return letters
}

function compareText(body: Block[], rest: number[]): Measure {
  const missing = body.filter(({ found }) => !found)
  const unfound = missing.flatMap(({ letters }) => letters)
  const distance = sum(body, ({ found }) => found?.distance ?? 0) + editDistance(unfound, rest)
  const size =
    sum(body, ({ letters, found }) => (found ? Math.max(letters.length, found.letters.length) : 0)) +
    Math.max(unfound.length, rest.length)
  const changed = body.filter(({ found }) => found?.distance)
  const reason = joinReasons(
    listed(
      'missing',
      missing.map(({ shown }) => quote(shown)),
    ),
    listed(
      'changed',
      changed.map(({ shown, found }) => `${found!.distance} letters of ${quote(shown)}`),
    ),
    rest.length > 0
      ? `${rest.length} extra letters: ${quote(rest.map((letter) => String.fromCodePoint(letter)).join(''))}`
      : '',
  )
  return { score: 1 - distance / size, reason }
}

function compareOrder(body: Block[]): Measure {
  const wanted = body.map((_, index) => index + 1)
  const placeOf = (number: number) => body[number - 1]!.found?.place ?? -1
  const found = wanted.filter((number) => placeOf(number) >= 0).sort((a, b) => placeOf(a) - placeOf(b))
  const score = 1 - normalizedDistance(wanted, found)
  return score === 1
    ? { score }
    : { score, reason: `wanted blocks 1 to ${body.length}, found ${found.join(' ') || 'none'}` }
}
