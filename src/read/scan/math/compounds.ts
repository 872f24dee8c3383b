// Finds what stands in two dimensions: fractions, roots, lines and accents on symbols, and limits.
import { CLOSING, isInfix, OPENING } from '../../../layout/math/symbols.ts'
import { partition } from '../../../marks/collections.ts'
import { bounds, grow, heightOf, indexRects, middleX, overlapY, widthOf } from '../../../marks/geometry.ts'
import { levelAt } from '../../../marks/symbols/ink.ts'
import { type Board, boardOf, CELL_GAP, clearanceOf, fitsBar, rowBeside, standsWithin } from './board.ts'
import { foldCast, foldFraction, foldRoot } from './fractions.ts'
import { foldGrids } from './grids.ts'
import { type Item, isBar, isDot, likeliest, type Sign } from './items.ts'

/** In ems: a bar longer than the first is no minus sign, and a stroke higher than the second is no bracket. */
const [LEVEL_RULE, UPRIGHT_RULE] = [1.7, 3.2]
/** No symbol is this many ems wide. */
const WIDEST = 2.3

/** Leaves out the rules that belong to no formula. */
export function foldCompounds(all: Item[], em: number): Item[] {
  const items = withoutFrames(all, em)
  const board = boardOf(items, em)
  const [bars, others] = partition(
    items.filter((item) => item.is === 'sign'),
    (sign) => isBar(sign, em),
  )
  for (const sign of others) if (board.has(sign)) foldCast(sign, board) || foldAccent(sign, board)
  for (const item of items) if (board.has(item)) foldLimits(item, board)
  // A bar is inside only those that are longer.
  for (const bar of bars.sort((a, b) => widthOf(a) - widthOf(b)))
    [foldRoot, foldFraction, foldOverline, foldUnderline].some((fold) => !board.has(bar) || fold(bar, board))
  foldGrids(others, board)
  const isRule = (sign: Sign) =>
    widthOf(sign) > em * (isBar(sign, em) ? LEVEL_RULE : WIDEST) ||
    (heightOf(sign) > em * UPRIGHT_RULE && likeliest(sign) === '|')
  return board.all().filter((item) => item.is !== 'sign' || !isRule(item))
}

/** In ems: an upright rule is at most so wide and at least so high, and meets a level one within the third. */
const [RULE_WIDTH, RULE_HEIGHT, MEETING] = [0.16, 0.85, 0.05]

/** Level and upright rules that meet are a table's. Its figures are no fractions or determinants. */
function withoutFrames(items: Item[], em: number): Item[] {
  const barsAt = indexRects(
    items.filter((item) => item.is === 'sign' && isBar(item, em) && widthOf(item) > em * RULE_HEIGHT),
  )
  const uprights = items.filter(
    (item) => item.is === 'sign' && widthOf(item) < em * RULE_WIDTH && heightOf(item) > em * RULE_HEIGHT,
  )
  const rules = new Set(
    uprights.flatMap((upright) => {
      const met = barsAt(grow(upright, em * MEETING))
      return met.length > 0 ? [upright, ...met] : []
    }),
  )
  return items.filter((item) => !rules.has(item))
}

/** In ems: the white space between a line and the row that it covers, and between an accent and its letter. */
const [LINE_CLEARANCE, ACCENT_CLEARANCE] = [0.42, 0.24]
/** In ems: by how much a line may be longer than a row, and than one symbol. */
const [LINE_EXCESS, ACCENT_EXCESS] = [0.8, 0.25]
/** In ems: the longest bar that is an accent, the highest and the narrowest accent, and the lowest letter under one. */
const [SHORT_BAR, HIGHEST_ACCENT, NARROWEST_ACCENT, LOWEST_LETTER] = [0.6, 0.3, 0.07, 0.3]
const ACCENTS: Record<string, string> = { ˆ: 'hat', '∧': 'hat', '∼': 'tilde', '→': 'vec', '.': 'dot' }

const isLetter = (item: Item): boolean => /^[\p{L}∂]/u.test(likeliest(item))

function foldOverline(bar: Sign, board: Board): boolean {
  const { em } = board
  const row = rowBeside(bar, 1, LINE_CLEARANCE, board)
  const isOpened = row.some((item) => OPENING.has(likeliest(item)))
  const inside = row.filter((item) => standsWithin(item, bar) && (isOpened || !CLOSING.has(likeliest(item))))
  if (
    !fitsBar(inside, bar, em) ||
    inside.some((item) => item.is === 'prose') ||
    inside.every((item) => isDot(item, em))
  )
    return false
  const isOfRule = (item: Item) =>
    item !== bar && item.is === 'sign' && isBar(item, em) && widthOf(item) > em * LEVEL_RULE
  if (board.within(grow(bar, em * CELL_GAP, 0)).some(isOfRule)) return false
  const [area, isSingle] = [bounds(inside), inside.length === 1]
  if (
    widthOf(bar) - widthOf(area) > em * (isSingle ? ACCENT_EXCESS : LINE_EXCESS) ||
    heightOf(area) < em * LOWEST_LETTER
  )
    return false
  // The minus of a superscript may stand over a subscript, and the top of a 5 may come off.
  if (
    isSingle &&
    (clearanceOf(area, bar) > em * ACCENT_CLEARANCE ||
      /\d/.test(likeliest(inside[0]!)) ||
      isInfix(likeliest(inside[0]!)))
  )
    return false
  const name = isSingle && widthOf(bar) < em * SHORT_BAR ? (isWavy(bar) ? 'tilde' : 'bar') : 'overline'
  return board.fold([bar, ...inside], { is: 'accent', name, inside })
}

/** A small tilde is almost flat, but its middle falls by this many pixels from its first third to its last, and then rises. */
const WAVE = 0.45

function isWavy(bar: Sign): boolean {
  const [start, crest, trough, end] = [0.04, 0.3, 0.7, 0.96].map((share) =>
    levelAt(bar, Math.floor(bar.left + widthOf(bar) * share)),
  ) as [number, number, number, number]
  return trough - crest - (end - start) * 0.4 > WAVE
}

function foldUnderline(bar: Sign, board: Board): boolean {
  const inside = rowBeside(bar, -1, ACCENT_CLEARANCE, board)
  const fits =
    inside.length === 1 &&
    isLetter(inside[0]!) &&
    Math.abs(widthOf(inside[0]!) - widthOf(bar)) < board.em * ACCENT_EXCESS
  return fits && board.fold([bar, ...inside], { is: 'accent', name: 'underline', inside })
}

function foldAccent(sign: Sign, board: Board): boolean {
  const [{ em }, name] = [board, ACCENTS[likeliest(sign)]]
  if (!name || heightOf(sign) > em * HIGHEST_ACCENT || widthOf(sign) < em * NARROWEST_ACCENT) return false
  const base = board
    .within({ ...sign, bottom: sign.bottom + em * ACCENT_CLEARANCE })
    .find(
      (item) =>
        item.top >= sign.bottom && standsWithin(sign, item) && isLetter(item) && heightOf(item) > em * LOWEST_LETTER,
    )
  if (!base || (name === 'dot' && /[ijlI]/.test(likeliest(base)))) return false
  const isTwin = (item: Item) => item !== sign && likeliest(item) === '.' && item.bottom <= base.top
  const twin = name === 'dot' && board.within(grow(sign, em * ACCENT_CLEARANCE, 0)).find(isTwin)
  if (twin) return board.fold([sign, twin, base], { is: 'accent', name: 'ddot', inside: [base] })
  return board.fold([sign, base], { is: 'accent', name, inside: [base] })
}

/** In ems: the white space between an operator and its limit, the gaps within that, and how high its symbols are. */
const [LIMIT_CLEARANCE, LIMIT_GAP, HIGHEST_LIMIT] = [0.45, 0.3, 0.78]
/** In ems: how well a limit is centred, and the lowest operator that has one. */
const [CENTRED, LOWEST_OPERATOR] = [0.4, 0.85]

function foldLimits(base: Item, board: Board): void {
  const { em } = board
  const isName = base.is === 'name' && /^(?:lim|max|min|sup|inf)/.test(base.text)
  if (!isName && !(/[∑∏ΣΠ∪∩⊕⊗]/.test(likeliest(base)) && heightOf(base) > em * LOWEST_OPERATOR)) return
  const limitAt = (side: 1 | -1) => {
    const row = new Set(rowBeside(base, side, LIMIT_CLEARANCE, board))
    for (const member of row) {
      for (const item of board.within(grow(member, em * LIMIT_GAP, 0))) if (overlapY(item, base) <= 0) row.add(item)
    }
    const items = [...row]
    const isSmall =
      items.every((item) => heightOf(item) < em * HIGHEST_LIMIT) && items.some((item) => item.is !== 'prose')
    return isSmall && Math.abs(middleX(bounds(items)) - middleX(base)) < em * CENTRED ? items : []
  }
  const [above, below] = [isName ? [] : limitAt(-1), limitAt(1)]
  if (below.length > 0) board.fold([base, ...above, ...below], { is: 'limits', inside: [base], above, below })
}
