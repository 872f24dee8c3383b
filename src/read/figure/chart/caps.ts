// The parts of a stack that are too thin to have a flat inside.
import { least } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects, widthOf } from '../../../marks/geometry.ts'
import { chromaOf, contrast, medianColor, offMixture } from '../../../marks/trace/colors/paint.ts'
import type { Color } from '../../../marks/types.ts'
import { type Bar, IN_LINE } from './bars.ts'
import { type Board, placeOn, type Way } from './board.ts'

/** Pixels on either side of a bar's tip that are looked at. */
const LONGEST = 5
/** Levels: how far a part's pixels are from one another, at most; and from any blur, at least. */
const [ALIKE, DISTINCT] = [24, 34]
/** Shares of a bar's breadth at which it is looked at. */
const ACROSS = [0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9]

/** Adds them at the tips of bars, which are as `way` sees them, and makes room for them. */
export function withCaps(bars: Bar[], way: Way, paper: Color, { colors, lettered, ink }: Board): Bar[] {
  const direction = way.level ? 1 : -1
  const [tip, foot] = way.level ? (['right', 'left'] as const) : (['left', 'right'] as const)
  const barsIn = indexRects(bars)
  const palette = [...new Set(bars.map((bar) => bar.color))]
  const caps = bars.flatMap((bar): Bar[] => {
    const tracks = ACROSS.map((share) => bar.top + heightOf(bar) * share)
    const next = barsIn(grow({ ...bar, [foot]: bar[tip] }, LONGEST, -heightOf(bar) / 3)).find(
      (other) => other !== bar && (other[foot] - bar[tip]) * direction > -IN_LINE,
    )
    const steps = Array.from(
      { length: LONGEST * 2 },
      (_, at) => Math.round(bar[tip]) + at - LONGEST + direction * 2,
    ).filter((step) => (step + 0.5 - bar[foot]) * direction > 1 && (!next || (next[tip] - step - 0.5) * direction > 1))
    const blurs = [
      [bar.color, paper],
      [bar.color, next?.color ?? paper],
      [next?.color ?? paper, paper],
    ] as const
    const odd = steps.flatMap((step) => {
      const own = tracks
        .map((track) => placeOn(way, track, step))
        .filter((at) => lettered[at] === 0)
        .map((at) => colors[at]!)
      const color = medianColor(own)
      const isEven = own.length >= 2 && own.filter((one) => contrast(one, color) <= ALIKE).length >= own.length - 1
      const isKnown =
        palette.some((one) => contrast(one, color) <= ALIKE / 2) &&
        blurs.flat().every((one) => contrast(one, color) > DISTINCT)
      const off = Math.min(...blurs.map(([a, b]) => offMixture(color, a, b)))
      return isEven && (off > DISTINCT || (isKnown && off > ALIKE / 2)) ? { step, color, off } : []
    })
    const purest = least(odd, ({ off }) => -off)
    if (!purest || odd.at(-1)!.step - odd[0]!.step >= odd.length) return []
    // An outline runs along the bar's side too, and a gridline beyond it.
    const runsOn = [bar.top - 3, bar.bottom + 2].every(
      (track) => ink.pixels[placeOn(way, Math.max(0, track), purest.step)]! > 0,
    )
    if (runsOn && chromaOf(purest.color) < DISTINCT) return []
    const side = [-2, -1, 0, 1].map(
      (shift) => colors[placeOn(way, Math.max(0, bar.top + shift), Math.floor(bar.left + widthOf(bar) / 2))]!,
    )
    const color = least(palette, (one) => offMixture(purest.color, paper, one))!
    if (
      side.some((one) => offMixture(one, bar.color, paper) > ALIKE) ||
      offMixture(purest.color, paper, color) > DISTINCT ||
      color === bar.color
    )
      return []
    const cap = { ...bar, left: odd[0]!.step, right: odd.at(-1)!.step + 1, color }
    bar[tip] = cap[foot]
    if (next) next[foot] = cap[tip]
    return [cap]
  })
  return [...bars, ...caps]
}
