// From blobs to symbols: bars are lifted off what they touch, letters that touch are cut, and broken ones are joined.
import { least, partition } from '../../../marks/collections.ts'
import { heightOf, middleX, middleY, widthOf } from '../../../marks/geometry.ts'
import { between, type Ink, inkFrom, joined, piecesOf } from '../../../marks/symbols/ink.ts'
import type { Gray } from '../../../marks/types.ts'
import { mendBars } from './bars.ts'
import { costOf, EACH, MOST_DOUBT, type Reader, readerOf, SOUND } from './guess.ts'
import { withPageHabits } from './habits.ts'
import type { Cluster } from './hairlines.ts'
import { type Hint, isBar, isDot, likeliest, type Sign } from './items.ts'
import { joinParts, swallows } from './join.ts'

/** Costs: of a cut; and of cutting off a bar, which may as well be a serif or the foot of a 2. */
const CUT = 0.8
const SERIF = 2

export function findSigns(clusters: Cluster[], hints: Hint[], gray: Gray, em: number): Sign[] {
  const reader = readerOf(hints, em)
  const apart = clusters.flatMap((cluster) => readCluster(cluster, reader)).flatMap((sign) => liftBar(sign, reader))
  // The foot of a 2 goes back to it before it can be taken for a piece of a bar.
  const known = joinParts(
    apart,
    reader,
    (parts, whole) => whole.hint !== undefined || !parts.some((part) => isBar(part, em)),
  )
  const mended = mendBars(...partition(known, (sign) => isBar(sign, em)), gray, em)
  const bars = mended.bars.map(reader.read)
  const cut = mended.others.flatMap((sign) => cutApart(sign, reader))
  return withPageHabits(joinParts([...bars, ...cut], reader), em)
}

/** Costs: of a guess that leaves no question; and of parting what a hairline joins. */
const CERTAIN = 0.05
const PARTED = 0.5

function readCluster({ pieces, whole }: Cluster, { em, read }: Reader): Sign[] {
  const apart = pieces.map(read)
  const isSettled = apart.length === 1 && (apart[0]!.guesses[0]!.cost < CERTAIN || apart[0]!.area === whole.area)
  if (isSettled || isBar(whole, em) || swallows(apart, em)) return apart
  const one = read(whole)
  return one.doubt < MOST_DOUBT / 3 && costOf([one]) < costOf(apart) + (apart.length - 1) * PARTED ? [one] : apart
}

/** In ems: runs this long make a bar, and one as long as the second is no part of a letter. */
const BAR_RUN = 0.5
const LONG_BAR = 1.15
/** One of this many ems is lifted off anything. */
const SURE_BAR = 1.7
/** A shorter bar has at least this share of the longest run, and of the width of its blob. */
const SPANNING = 0.78
/** What is left along a bar's edge is thinner than this many ems. */
const FRINGE = 0.08
/** Ems. */
const STUB = 0.4

/** Parts a root's sign from its bar, and a fraction's bar from what touches it. */
function liftBar(sign: Sign, reader: Reader): Sign[] {
  const { em, read } = reader
  const isWhole =
    sign.doubt < SOUND &&
    likeliest(sign) !== '√' &&
    (likeliest(sign) !== '−' || isBar(sign, em)) &&
    (widthOf(sign) < em * LONG_BAR || /[∑∏→←↦⇒⇔]/.test(likeliest(sign)))
  if (isWhole || isBar(sign, em)) return [sign]
  const longest = sign.runs.reduce((length, { from, to }) => Math.max(length, to - from), 0)
  const long = sign.runs.filter(({ from, to }) => to - from >= Math.min(em * BAR_RUN, longest * SPANNING))
  const bar = least(piecesOf(long), (piece) => -widthOf(piece))!
  if (!isBar(bar, em)) return [sign]
  const taken = new Set(bar.runs)
  const rest = piecesOf(sign.runs.filter((run) => !taken.has(run))).filter((piece) => heightOf(piece) > em * FRINGE + 1)
  // Where a root's thin stroke has broken, the end of it hangs on the bar.
  const isStub = (piece: Ink) =>
    heightOf(piece) < em * STUB && piece.area < bar.area / 3 && middleX(piece) < bar.left + em * FRINGE
  if (widthOf(bar) > em * BAR_RUN && rest.every(isStub)) return [read(bar)]
  const parts = rest.map(read)
  const isRoot = parts.some(
    (part) => middleX(part) < bar.left && part.guesses.slice(0, 2).some(({ kind }) => kind.text === '√'),
  )
  const isLong = widthOf(bar) > em * LONG_BAR && sign.doubt > SOUND
  const isBetween = parts.some((part) => middleY(part) < bar.top) && parts.some((part) => middleY(part) > bar.bottom)
  const isBetter = () => {
    const cut = cutApart(sign, reader)
    return costOf(parts) + (isBetween ? 0 : SERIF) < costOf(cut) + (cut.length - 2) * CUT
  }
  const spans = widthOf(bar) > widthOf(sign) * SPANNING
  if (!(isRoot || isLong || widthOf(bar) > em * SURE_BAR || (spans && isBetter()))) return [sign]
  return [read(bar), ...parts.flatMap((part) => liftBar(part, reader))]
}

/** In ems: the narrowest and widest symbol that a cut may leave, the most ink that it may sever, and the tallest ink cut. */
const [NARROWEST, WIDEST] = [0.13, 1.15]
const MOST_SEVERED = 0.3
const TALLEST_CUT = 2.6
/** Ems. */
const USUAL_WIDTH = 0.8
/** Cuts are upright, or lean as italics do. */
const LEANS = [0, 0.25]

function cutApart(sign: Sign, { em, read }: Reader): Sign[] {
  if (sign.doubt < SOUND || widthOf(sign) < em * NARROWEST * 3 || heightOf(sign) > em * TALLEST_CUT) return [sign]
  const ways = LEANS.map((lean) => {
    const shiftOf = (y: number) => Math.round((y - sign.top) * lean)
    const cuts = cutsOf(sign, shiftOf, em)
    // The cheapest reading of the ink up to each cut.
    const best: { cost: number; signs: Sign[] }[] = [{ cost: -CUT, signs: [] }]
    for (let end = 1; end < cuts.length; end++) {
      best[end] = { cost: Infinity, signs: [] }
      for (let start = end - 1; start >= 0 && cuts[end]! - cuts[start]! < em * WIDEST; start--) {
        if (best[start]!.cost + CUT + EACH >= best[end]!.cost) continue
        const runs = between(
          sign,
          (y) => cuts[start]! - shiftOf(y),
          (y) => cuts[end]! - shiftOf(y),
        )
        const part = runs.length > 0 && read(withoutCrumbs(inkFrom(runs)))
        if (!part || isDot(part, em)) continue
        const cost = best[start]!.cost + costOf([part]) + CUT + (isBar(part, em) ? SERIF : 0)
        if (cost < best[end]!.cost) best[end] = { cost, signs: [...best[start]!.signs, part] }
      }
    }
    return best.at(-1)!
  })
  const way = least(ways, ({ cost }) => cost)
  // Wide ink that is no symbol would cost more for each that it might be.
  return way && way.cost < costOf([sign]) * Math.max(1, widthOf(sign) / em / USUAL_WIDTH) ? way.signs : [sign]
}

/** A cut may leave the tip of a neighbour, of up to this share of the ink. */
const CRUMB = 0.1
const withoutCrumbs = (ink: Ink): Ink => {
  const pieces = piecesOf(ink.runs)
  const largest = Math.max(...pieces.map(({ area }) => area))
  return joined(pieces.filter(({ area }) => area > largest * CRUMB))
}

/** The two ends, and between them the columns with the least ink. */
function cutsOf(ink: Ink, shiftOf: (y: number) => number, em: number): number[] {
  const amounts = new Uint16Array(widthOf(ink) + shiftOf(ink.bottom) + 1)
  for (const { y, from, to } of ink.runs) for (let x = from; x < to; x++) amounts[x + shiftOf(y) - ink.left]!++
  const cuts = [amounts.findIndex(Boolean), amounts.findLastIndex(Boolean) + 1]
  const thin = [...amounts.keys()].filter(
    (x) =>
      x > cuts[0]! &&
      x < cuts[1]! &&
      amounts[x]! < em * MOST_SEVERED &&
      amounts[x]! <= Math.min(amounts[x - 1]!, amounts[x + 1]!),
  )
  for (const x of thin.sort((a, b) => amounts[a]! - amounts[b]!))
    if (cuts.every((cut) => Math.abs(cut - x) >= em * NARROWEST)) cuts.push(x)
  return cuts.sort((a, b) => a - b).map((x) => x + ink.left)
}
