// Distances between sequences, 32 symbols to a machine word, so that whole pages compare in a millisecond.
import { least } from './collections.ts'

/** A string counts in code points, as Python's scorers do. */
export type Sequence = string | readonly number[]

const WORD_BITS = 32

/** The fewest insertions, deletions and substitutions. */
export function editDistance(a: Sequence, b: Sequence): number {
  const [pattern, text] = differingParts(toSymbols(a), toSymbols(b))
  return pattern.length === 0 ? text.length : distancesToEnds(pattern, text, 'start').at(-1)!
}

/** The part of the text that is nearest to the pattern, which must not be empty. Of equals, the first and shortest. */
export function nearestPart(pattern: readonly number[], text: readonly number[]) {
  const firstLeast = (values: number[]) => values.indexOf(values.reduce((a, b) => Math.min(a, b)))
  const distances = distancesToEnds(pattern, text, 'anywhere')
  const end = firstLeast(distances)
  const distance = distances[end]!
  const before = text.slice(Math.max(0, end - pattern.length - distance), end)
  return { start: end - firstLeast(distancesToEnds(pattern.toReversed(), before.toReversed(), 'start')), end, distance }
}

/**
 * For each place in `a`, the place in `b` that it meets on a cheapest way of editing, or -1 where it is deleted.
 * By Hirschberg's halving, so that the memory grows with the lengths and not with their product.
 */
export function align(a: readonly number[], b: readonly number[]): Int32Array {
  const partners = new Int32Array(a.length).fill(-1)
  const solve = (start: number, end: number, from: number, to: number): void => {
    while (start < end && from < to && a[start] === b[from]) partners[start++] = from++
    while (start < end && from < to && a[end - 1] === b[to - 1]) partners[--end] = --to
    if (start === end || from === to) return
    const part = b.slice(from, to)
    if (end - start === 1) {
      partners[start] = from + Math.max(0, part.indexOf(a[start]!))
      return
    }
    const middle = (start + end) >> 1
    const ahead = distancesToEnds(a.slice(start, middle), part, 'start')
    const behind = distancesToEnds(a.slice(middle, end).reverse(), part.reverse(), 'start').reverse()
    const cut = from + least([...ahead.keys()], (place) => ahead[place]! + behind[place]!)!
    solve(start, middle, from, cut)
    solve(middle, end, cut, to)
  }
  solve(0, a.length, 0, b.length)
  return partners
}

/** For each place in the text, from 0, the pattern's distance to a part that ends there. By Myers's bit vectors. */
function distancesToEnds(pattern: readonly number[], text: readonly number[], from: 'start' | 'anywhere'): number[] {
  const places = placesOfSymbols(pattern)
  const words = Math.ceil(pattern.length / WORD_BITS)
  // One column of the usual table, held as the places where it rises and falls by one from the row above.
  const rises = new Int32Array(words).fill(-1)
  const falls = new Int32Array(words)
  const lastBit = (pattern.length - 1) % WORD_BITS
  const distances = [pattern.length]
  for (const symbol of text) {
    const matches = places.get(symbol)
    let gainCarry = from === 'start' ? 1 : 0
    let lossCarry = 0
    for (let word = 0; word < words; word++) {
      const rise = rises[word]!
      const fall = falls[word]!
      const match = (matches ? matches[word]! : 0) | lossCarry
      const diagonal = ((((match & rise) + rise) | 0) ^ rise) | match | fall
      const gain = fall | ~(diagonal | rise)
      const loss = rise & diagonal
      const shiftedGain = (gain << 1) | gainCarry
      rises[word] = (loss << 1) | lossCarry | ~(diagonal | shiftedGain)
      falls[word] = shiftedGain & diagonal
      const topBit = word === words - 1 ? lastBit : WORD_BITS - 1
      gainCarry = (gain >>> topBit) & 1
      lossCarry = (loss >>> topBit) & 1
    }
    distances.push(distances.at(-1)! + gainCarry - lossCarry)
  }
  return distances
}

/** The edit distance over the longer length: 0 for equal sequences, and at most 1. */
export function normalizedDistance(a: Sequence, b: Sequence): number {
  if (a === b) return 0
  const [first, second] = [toSymbols(a), toSymbols(b)]
  return editDistance(first, second) / Math.max(first.length, second.length, 1)
}

/** One minus the fewest insertions and deletions over the summed lengths. */
export function indelSimilarity(a: Sequence, b: Sequence): number {
  const [first, second] = [toSymbols(a), toSymbols(b)]
  const [pattern, text] = differingParts(first, second)
  const distance = pattern.length + text.length - 2 * commonSubsequenceLength(pattern, text)
  return 1 - distance / Math.max(first.length + second.length, 1)
}

/** Convert a string once when it is compared with many. */
export function toSymbols(sequence: Sequence): readonly number[] {
  if (typeof sequence !== 'string') return sequence
  const symbols: number[] = []
  for (const character of sequence) symbols.push(character.codePointAt(0)!)
  return symbols
}

function commonSubsequenceLength(pattern: readonly number[], text: readonly number[]): number {
  const places = placesOfSymbols(pattern)
  // A bit is cleared at each place of the pattern where the longest common subsequence grows.
  const flat = new Int32Array(Math.ceil(pattern.length / WORD_BITS)).fill(-1)
  let length = 0
  for (const symbol of text) {
    const matches = places.get(symbol)
    if (!matches) continue
    let carry = 0
    for (let word = 0; word < flat.length; word++) {
      const before = flat[word]!
      const taken = before & matches[word]!
      const sum = (before >>> 0) + (taken >>> 0) + carry
      carry = sum > 0xffffffff ? 1 : 0
      flat[word] = sum | (before & ~taken)
    }
    length += carry
  }
  return length
}

/** Both without the start and the end that they share, which cost nothing; the shorter comes first. */
function differingParts(a: readonly number[], b: readonly number[]): [readonly number[], readonly number[]] {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a]
  let start = 0
  while (start < short.length && short[start] === long[start]) start++
  let end = 0
  while (start + end < short.length && short[short.length - 1 - end] === long[long.length - 1 - end]) end++
  if (start + end === 0) return [short, long]
  return [short.slice(start, short.length - end), long.slice(start, long.length - end)]
}

/** For each symbol, a bit at every place where the pattern has it. */
function placesOfSymbols(pattern: readonly number[]): Map<number, number[]> {
  const words = Math.ceil(pattern.length / WORD_BITS)
  const places = new Map<number, number[]>()
  for (let place = 0; place < pattern.length; place++) {
    let bits = places.get(pattern[place]!)
    if (!bits) {
      bits = new Array<number>(words).fill(0)
      places.set(pattern[place]!, bits)
    }
    bits[Math.floor(place / WORD_BITS)]! |= 1 << (place % WORD_BITS)
  }
  return places
}
