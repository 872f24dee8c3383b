// Where the print lies in a cutting. A detector's strip is loose, and an engine drops spaces that the ink shows.
import type { Character } from '../../../engines/ocr/types.ts'
import { median, splitWhere } from '../../../marks/collections.ts'
import { levelAt, rowsOf, WHITE } from '../../../marks/pixels/gray.ts'
import type { Gray } from '../../../marks/types.ts'
import { isKnown } from './words.ts'

/** A row holds print when its tone changes this share as much as in the busiest. */
const BUSY = 0.2
/** In heights of a cutting: its ends are left out, where the edges of a sign may be. */
const END = 0.6
/** The print is at least this share of a cutting's height. */
const LOWEST = 0.3

/** The shares of its height at which the print starts and ends. */
export function bandOf({ width, height, pixels }: Gray): [top: number, bottom: number] {
  const end = Math.floor(Math.min(height * END, width / 4))
  const changes = Array.from({ length: height }, (_, y) => {
    let total = 0
    for (let at = y * width + end + 2; at < (y + 1) * width - end; at++) total += (pixels[at]! - pixels[at - 2]!) ** 2
    return Math.sqrt(total)
  })
  const [calmest, busiest] = [Math.min(...changes), Math.max(...changes)]
  const isBusy = (y: number) => changes[y]! > calmest + (busiest - calmest) * BUSY
  let [top, bottom] = [Math.round((height * (1 - LOWEST)) / 2), Math.round((height * (1 + LOWEST)) / 2)]
  while (top > 0 && isBusy(top - 1)) top--
  while (bottom < height && isBusy(bottom)) bottom++
  return [top / height, bottom / height]
}

/** A gap is a space if it is wider than those between letters by this share of the print's height, and by this ratio. */
const [MISSED_SPACE, SPACE_RATIO] = [0.17, 1.8]
/** Such a space parts words of the dictionary, or one from a name of so many letters. */
const SHORTEST_NAME = 5

/** The places of the `characters` are in the cutting's pixels. */
export function withSpaces(characters: Character[], cutting: Gray): Character[] {
  const { width, height, pixels } = cutting
  const [top, bottom] = bandOf(cutting).map((share) => Math.round(share * height)) as [number, number]
  const darkest = new Uint8Array(width).fill(WHITE)
  for (let y = top; y < bottom; y++)
    for (let x = 0; x < width; x++) darkest[x] = Math.min(darkest[x]!, pixels[y * width + x]!)
  const middles = characters.map(({ from, to }) => Math.round((from + to) / 2))
  const gaps = middles.map((middle, index) => {
    let [run, longest] = [0, 0]
    for (let x = middles[index - 1] ?? middle; x < middle; x++) {
      run = darkest[x]! > WHITE / 2 ? run + 1 : 0
      longest = Math.max(longest, run)
    }
    return longest
  })
  const usual = median(gaps.filter((_, index) => index > 0 && !characters[index]!.spaced))
  const widest = Math.max(usual + (bottom - top) * MISSED_SPACE, usual * SPACE_RATIO)
  const places = splitWhere([...characters.keys()], (index) => characters[index]!.spaced)
  const missed = places.flatMap((word) => {
    const parts = splitWhere(word, (index) => gaps[index]! > widest)
    const textOf = (part: number[]) => part.map((index) => characters[index]!.text).join('')
    const texts = parts.map(textOf)
    const areWords = () => texts.some(isKnown) && texts.every((text) => isKnown(text) || text.length >= SHORTEST_NAME)
    return parts.length > 1 && !isKnown(textOf(word)) && areWords() ? parts.slice(1).map(([first]) => first) : []
  })
  return characters.map((one, index) => (missed.includes(index) ? { ...one, spaced: true } : one))
}

/** This share of a cutting is taken for bare ground, and so is all beyond the print by the second share of its height. */
const [BARE, BEYOND] = [0.4, 0.06]

/** The print alone, on white. */
export function cleaned(cutting: Gray): Gray {
  const { width, height, pixels } = cutting
  const [top, bottom] = bandOf(cutting)
  const rowAt = (share: number) => Math.min(height, Math.max(0, Math.round(share * height)))
  const [first, end] = [rowAt(top - BEYOND), rowAt(bottom + BEYOND)]
  const band = rowsOf(cutting, first, end)
  const [ink, ground] = [levelAt(band, 0), levelAt(band, 1 - BARE)]
  const levels = new Uint8ClampedArray(WHITE + 1).map((_, level) => ((level - ink) * WHITE) / (ground - ink))
  return {
    ...cutting,
    pixels: pixels
      .map((level) => levels[level]!)
      .fill(WHITE, 0, first * width)
      .fill(WHITE, end * width),
  }
}
