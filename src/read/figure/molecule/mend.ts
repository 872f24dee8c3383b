// Mends letters that are broken, that run into one another, or that are too bad to name.
import { costOf, ILLEGIBLE, letterOf } from '../../../figures/molecule/letters/classify.ts'
import { least, sum } from '../../../marks/collections.ts'
import {
  areaOf,
  bounds,
  grow,
  heightOf,
  holds,
  indexRects,
  overlapX,
  overlapY,
  widthOf,
} from '../../../marks/geometry.ts'
import { distance, headingOf, turnBetween } from '../../../marks/plane.ts'
import { between, type Ink, inkFrom, joined, piecesOf } from '../../../marks/symbols/ink.ts'
import { ATOMS, LIKELY, type Piece, pieceOf, priceOf, SURE, TALLEST, WIDEST } from './pieces.ts'
import { barOf } from './segments.ts'

/** In capitals: the widest crack in a letter, the gap that a lost hairline leaves, and that under the dot of an i. */
const [CRACK, LOST_STROKE, UNDER_DOT] = [0.14, 0.32, 0.25]
/** A letter breaks into no more parts than this. */
const MOST_PARTS = 8
/** What a bar costs as a thing of its own, and any other part that is no letter. */
const [BAR_PRICE, SCRAP_PRICE] = [1.2, 3]

function areParallel(bars: Piece[]): boolean {
  const long = bars.flatMap((bar) => barOf(bar) ?? []).filter(({ ends, width }) => distance(...ends) > width * 1.5)
  return long.every(({ ends }) => Math.abs(turnBetween(headingOf(...ends), headingOf(...long[0]!.ends)) - 90) > 65)
}

/** Joins neighbours that read better as one letter. */
export function withMended(pieces: Piece[], capital: number): Piece[] {
  const fits = (parts: Piece[]) => heightOf(bounds(parts)) < capital * 1.25 && widthOf(bounds(parts)) < capital * 1.4
  const small = pieces.filter((piece) => fits([piece]))
  const smallIn = indexRects(small)
  const worth = (piece: Piece) =>
    piece.bar || /[()1]/.test(piece.letter?.text ?? '') ? BAR_PRICE : Math.min(priceOf(piece, capital), SCRAP_PRICE)
  const isCracked = (a: Piece, b: Piece) =>
    -overlapX(a, b) <= Math.max(1, capital * (worth(a) < SURE || worth(b) < SURE ? CRACK : LOST_STROKE)) &&
    -overlapY(a, b) <= capital * UNDER_DOT
  const left = new Set(pieces)
  for (const piece of small.toSorted((a, b) => b.area - a.area)) {
    if (!left.has(piece) || piece.area < capital / 2) continue
    const parts = [piece]
    const options: { parts: Piece[]; whole: Piece; gain: number }[] = []
    for (const near = smallIn(grow(piece, capital)); parts.length < MOST_PARTS; ) {
      const open = near.filter((own) => left.has(own) && !parts.includes(own) && fits([...parts, own]))
      const next = least(
        open.filter((own) => parts.some((part) => isCracked(part, own))),
        (own) => widthOf(bounds([...parts, own])),
      )
      if (!next) break
      parts.push(next)
      const whole = pieceOf(joined(parts), Infinity)
      const price = priceOf(whole, capital)
      const isFull = heightOf(whole) > capital * 0.85
      // A serif N that has lost its hairlines is one stroke among dots.
      const isN = whole.letter?.text === 'N' && heightOf(piece) > capital * 0.7
      const isHashed = parts.every(({ bar }) => bar) && (!isFull || (areParallel(parts) && !isN))
      if (
        price < LIKELY / 2 &&
        (!isHashed || (whole.letter!.text === 'i' && parts.length === 2 && widthOf(whole) < capital * 0.3)) &&
        (isFull ? /[NOHCSFBPMRi]/ : /[23er]/).test(whole.letter!.text)
      )
        options.push({ parts: [...parts], whole, gain: sum(parts, worth) - price })
    }
    const best = least(options, ({ gain }) => -gain)
    if (!best || best.gain < 0.5) continue
    for (const part of best.parts) left.delete(part)
    left.add(best.whole)
  }
  return [...left]
}

/** In capitals: the tallest and the longest word. */
const [TALLEST_WORD, LONGEST_WORD] = [1.75, 8]
/** What a cut costs, and what more for each capital of ink that it goes through. */
const [CUT, THROUGH] = [0.4, 1.5]

/** The letters and bars that a piece is, if upright cuts can part it into such. */
export function splitWord(piece: Piece, capital: number): Piece[] | undefined {
  const [wide, high] = [widthOf(piece), heightOf(piece)]
  if (piece.bar || high > capital * TALLEST_WORD || high < capital * 0.7 || wide > capital * LONGEST_WORD)
    return undefined
  const depths = new Array<number>(wide).fill(0)
  for (const { from, to } of piece.runs) for (let x = from; x < to; x++) depths[x - piece.left]!++
  // Along a level stroke, only its ends are worth a cut.
  const isNeck = (depth: number, x: number) =>
    depth < capital * 0.6 &&
    depth <= depths[x - 1]! &&
    depth <= depths[x + 1]! &&
    depths[x - 1]! + depths[x + 1]! > depth * 2
  const cuts = [0, ...depths.flatMap((depth, x) => (isNeck(depth, x) ? x : [])), wide]
  const best: ({ price: number; parts: Piece[] } | undefined)[] = [{ price: 0, parts: [] }]
  for (let end = 1; end < cuts.length; end++) {
    for (let start = end - 1; start >= 0; start--) {
      const [before, span] = [best[start], cuts[end]! - cuts[start]!]
      if (!before || span < capital / 8 || span === wide) continue
      const runs = between(
        piece,
        () => piece.left + cuts[start]!,
        () => piece.left + cuts[end]!,
      )
      const part = pieceOf(withoutSlivers(inkFrom(runs)), capital * WIDEST)
      const own = part.bar ? BAR_PRICE : priceOf(part, capital)
      const price = before.price + own + (start > 0 ? CUT + (depths[cuts[start]!]! / capital) * THROUGH : 0)
      if (own < LIKELY && price < (best[end]?.price ?? Infinity)) best[end] = { price, parts: [...before.parts, part] }
    }
  }
  const whole = best[cuts.length - 1]
  const isAtom = (part: Piece) =>
    priceOf(part, capital) < SURE * 1.5 && ATOMS.test(part.letter!.text) && heightOf(part) > capital * 0.85
  const isPrefix = whole?.parts.length === 2 && /[tni]/.test(whole.parts[0]!.letter?.text ?? '') && whole.parts[1]!.bar
  return whole && (isPrefix || whole.parts.some(isAtom)) && whole.price < priceOf(piece, capital)
    ? whole.parts
    : undefined
}

/** Where letters overhang one another, a cut leaves each a little of the next. */
function withoutSlivers(ink: Ink): Ink {
  const parts = piecesOf(ink.runs)
  return parts.length === 1 ? ink : joined(parts.filter(({ area }) => area * 8 * parts.length > ink.area * 2))
}

/** In capitals: how far after a letter its subscript starts, how wide that is, and between what heights. */
const [SCRIPT_GAP, SCRIPT_WIDTH, SHORTEST_SCRIPT, TALLEST_SCRIPT] = [0.4, 0.85, 0.45, 1]
/** What any figure costs there, whatever it looks like. */
const ANY_FIGURE = 3

/** Takes what is left at the foot of a letter for its subscript, however badly that is printed. */
export function withSubscripts(pieces: Piece[], capital: number): Piece[] {
  const isLetter = (piece: Piece) => priceOf(piece, capital) < LIKELY
  const scrapsIn = indexRects(pieces.filter((piece) => !isLetter(piece) || heightOf(piece) < capital * 0.6))
  const left = new Set(pieces)
  for (const base of pieces.filter((piece) => isLetter(piece) && /[HCOF)]/.test(piece.letter!.text))) {
    const seat = {
      left: base.right - capital / 8,
      top: base.bottom - capital * 0.65,
      right: base.right + capital * (SCRIPT_GAP + SCRIPT_WIDTH),
      bottom: base.bottom + capital * 0.65,
    }
    const scraps = scrapsIn(seat).filter((piece) => left.has(piece) && holds(seat, piece))
    const ink = joined(scraps)
    const fits =
      heightOf(ink) > capital * SHORTEST_SCRIPT &&
      heightOf(ink) < capital * TALLEST_SCRIPT &&
      widthOf(ink) < capital * SCRIPT_WIDTH &&
      ink.left < base.right + capital * SCRIPT_GAP &&
      ink.bottom > base.bottom + capital / 10
    if (!fits || heightOf(base) < capital * 0.8 || (scraps.length === 1 && isLetter(scraps[0]!))) continue
    if (scraps.every(({ bar }) => bar) && areParallel(scraps)) continue
    if (scraps.some((scrap) => scrap.bar && scrap.bottom < base.bottom - capital / 4 && widthOf(scrap) > capital / 2))
      continue
    const seen = letterOf(ink)
    const guesses = [...'23456789']
      .map((text) => ({
        text,
        cost: Math.min(ANY_FIGURE, seen.guesses.find((own) => own.text === text)?.cost ?? Infinity) / 2,
      }))
      .sort((a, b) => a.cost - b.cost)
    for (const scrap of scraps) left.delete(scrap)
    left.add({ ...ink, bar: false, letter: { ...seen, text: guesses[0]!.text, guesses } })
  }
  return [...left]
}

/** Writing has so many runs of ink in each row, unless it stands beside a letter; a bond has one or two. */
const [BUSY, BUSY_BESIDE] = [2.3, 1.25]

/** Makes letters of the blots in labels, so that they are not taken for bonds. */
export function withBlots(pieces: Piece[], capital: number): Piece[] {
  const lettersIn = indexRects(
    pieces.filter((piece) => priceOf(piece, capital) < LIKELY && heightOf(piece) > capital * 0.8),
  )
  return pieces.map((piece) => {
    const [wide, high] = [widthOf(piece) / capital, heightOf(piece) / capital]
    if (piece.bar || priceOf(piece, capital) < LIKELY || high < 0.55 || high > TALLEST || wide > LONGEST_WORD / 2)
      return piece
    const isBeside = lettersIn(grow(piece, capital * 0.3, 0)).some(
      (letter) => Math.abs(letter.bottom - piece.bottom) < capital * 0.15,
    )
    const isBusy = piece.runs.length > heightOf(piece) * (isBeside ? BUSY_BESIDE : BUSY)
    if (!isBusy || piece.area < areaOf(piece) * 0.3 || (!isBeside && high < 0.85)) return piece
    const seen = letterOf(piece)
    const guesses =
      wide < 1.2 ? seen.guesses.map(({ text, cost }) => ({ text, cost: cost - costOf(seen) })) : ILLEGIBLE.guesses
    return { ...piece, letter: { ...seen, text: guesses[0]!.text, guesses }, blot: true }
  })
}
