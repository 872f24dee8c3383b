// The ink of a word that the engine has read, and whether it bears the engine out.
import { inkOf, textOf } from '../../../layout/math/glyphs.ts'
import { UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { least, median } from '../../../marks/collections.ts'
import { bounds, type Finder, grow, heightOf, holdsMiddle, middleX, widthOf } from '../../../marks/geometry.ts'
import type { Blob } from '../../../marks/pixels/blobs.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { inkIn, type Run, runsIn } from '../../../marks/symbols/ink.ts'
import type { Glyph, Gray } from '../../../marks/types.ts'
import { classify, type Guess } from './classify.ts'
import { isDot, type Word } from './items.ts'

export interface Page {
  ink: Gray
  /** Whether it is written in ideographs. Elsewhere, one is a misread symbol. */
  isEastern: boolean
  blobsIn: Finder<Blob>
  /** The blobs that words have taken. */
  taken: Set<Blob>
}

/** So many letters are seldom a product of variables. */
export const LONG = 4
/** In ems: a letter of a word stands this near its baseline. */
export const ON_BASELINE = 0.2

export const leastSureOf = (glyphs: Glyph[]): number => Math.min(...glyphs.map(({ confidence = 1 }) => confidence))

/** Italic stems lean by about this much. */
const LEAN = 0.25

/** Whether ink piles up more along leaning lines than along upright ones. */
export function leans(glyphs: Glyph[], ink: Gray): boolean {
  const runs = runsIn(ink, pixelsOf(bounds(glyphs.map(inkOf)), ink))
  return pilingOf(runs, LEAN) > pilingOf(runs, 0)
}

function pilingOf(runs: Run[], lean: number): number {
  const piles = new Map<number, number>()
  for (const { y, from, to } of runs) {
    for (let x = from + Math.round(y * lean), end = x + to - from; x < end; x++) piles.set(x, (piles.get(x) ?? 0) + 1)
  }
  return [...piles.values()].reduce((total, pile) => total + pile ** 2, 0)
}

/** What an engine may take for letters, but no letter looks like, however broken. */
const NO_LETTER = /[+=√→∞∈≤≥∫∑∂]/
/** The most cost of a guess that overrules the engine, and the least width in ems. */
const [SURELY, NARROWEST_SIGN] = [0.2, 0.42]

/** The ink of a long word is looked at only if the engine is less sure of it than this. */
const SURE_WORD = 0.7
/** In ems: a subscript is higher than the first, starts less than the second over the baseline and hangs by the third. */
const [LOWEST_SCRIPT, SCRIPT_TOP, SCRIPT_DROP] = [0.27, 0.34, 0.1]

function contradicts(blobs: Blob[], glyphs: Glyph[], mask: Gray): boolean {
  const [text, { size }] = [textOf(glyphs), glyphs[0]!]
  if (UNSPACED_SCRIPT.test(text)) return false
  if (text.length > LONG && leastSureOf(glyphs) >= SURE_WORD) return false
  const foot = least(blobs, (blob) => blob.left + Number(isDot(blob, size)) * size * LONG)!.bottom
  const isSubscript = (blob: Blob) =>
    heightOf(blob) > size * LOWEST_SCRIPT &&
    blob.top > foot - size * SCRIPT_TOP &&
    blob.bottom > foot + size * SCRIPT_DROP
  if (/^[a-fh-ik-or-xzA-Z]{2,3}$/.test(text) && blobs.some(isSubscript)) return true
  return blobs.some((blob) => {
    const ink = widthOf(blob) >= size * NARROWEST_SIGN && inkIn(blob, mask)
    if (!ink) return false
    const [{ kind, cost }] = classify(ink, size) as [Guess]
    return cost < SURELY && (NO_LETTER.test(kind.text) || (text === '&' && kind.style === 'italic'))
  })
}

/** The engine's box for a name may take in the bracket or the variable next to it. */
function withoutArguments(blobs: Blob[], name: string, size: number, mask: Gray): Blob[] {
  const { left, right } = bounds(blobs)
  return blobs.filter((blob) => {
    const ink = (blob.left === left || blob.right === right) && !isDot(blob, size) && inkIn(blob, mask)
    if (!ink) return true
    const [{ kind, cost }] = classify(ink, size) as [Guess]
    const isBracket = kind.text === '(' && heightOf(blob) > size * CAPITAL
    const isVariable =
      kind.style === 'italic' && widthOf(blob) < size * CAPITAL && !name.includes(kind.text.toLowerCase())
    return cost > SURELY * 2 || !(isBracket || isVariable)
  })
}

/** The ink of a name takes at least this many ems a letter. */
const NARROWEST_NAME = 0.33
const STANDING = /^[a-eh-ik-or-xzA-IK-PR-Z]$/

/** Takes the blobs under some glyphs for their word, unless they belie it. */
export function wordOf(is: Word['is'], glyphs: Glyph[], { ink, blobsIn, taken }: Page): Word[] {
  const { size } = glyphs[0]!
  const area = bounds(glyphs.map(inkOf))
  const band = { ...area, top: Math.max(area.top, median(glyphs.map(({ y, rise }) => y - rise)) - size * 0.35) }
  const text = textOf(glyphs)
  const hasDash = /[-–—]/.test(text)
  const isFlat = (blob: Blob) => widthOf(blob) > Math.max(heightOf(blob) * 2.8, size * 0.3)
  const isScript = (blob: Blob) => blob.bottom < glyphs[0]!.y - size * ON_BASELINE && !isDot(blob, size)
  const under = blobsIn(band).filter(
    (blob) =>
      holdsMiddle(grow(band, 0, size * 0.08), blob) &&
      heightOf(blob) < size * 1.5 &&
      (hasDash || UNSPACED_SCRIPT.test(text) || !isFlat(blob)) &&
      !(is === 'name' && isScript(blob)),
  )
  const blobs = is === 'name' ? withoutArguments(under, text, size, ink) : under
  const isMisplaced =
    widthOf(bounds(blobs)) < size * glyphs.length * NARROWEST_NAME || blobs.every((blob) => taken.has(blob))
  if (blobs.length === 0 || (is === 'name' && isMisplaced)) return []
  if (contradicts(blobs, glyphs, ink)) return []
  for (const blob of blobs) taken.add(blob)
  const feet = glyphs.flatMap((glyph) => {
    const middle = middleX(inkOf(glyph))
    const own = blobs.filter((blob) => blob.left <= middle && blob.right >= middle)
    return STANDING.test(glyph.text) && own.length > 0 ? bounds(own).bottom : []
  })
  return [
    {
      ...bounds(blobs),
      is,
      text: is === 'name' ? text.toLowerCase() : text,
      glyphs,
      size,
      baseline: feet.length > 0 ? Math.min(median(feet), Math.min(...feet) + size * 0.06) : glyphs[0]!.y,
    },
  ]
}
