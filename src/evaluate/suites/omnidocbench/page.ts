// One page's measures. Tables and formulas take their pieces of the output, and the rest is its text.
import type { FormulaRenderer, Rendering } from '../../../engines/katex/index.ts'
import { indelSimilarity } from '../../../marks/edit-distance.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import { cdm } from '../../metrics/cdm.ts'
import { type Element, findElements, textOf } from '../../metrics/markup.ts'
import { type CellReader, teds } from '../../metrics/teds.ts'
import { type Measure, mean, quote } from '../common/results.ts'
import { describeShape, placeCells } from '../common/table-cells.ts'
import { formulaPiece, type Piece, piecesOf, shownText, signsOf, tablePiece } from './pieces.ts'
import { measureText } from './text.ts'
import type { TruthPage } from './truth.ts'

type Formula = Piece & { latex: string }
type Table = Piece & { kind: 'table' }

/** A formula or table of the truth, with the pieces of the output that stand for it. */
interface Claim<Own extends Piece> {
  wanted: Own
  found: Own[]
}

/** A paragraph stands for a formula only when it shares more than this part of its signs. */
const PARAGRAPH_LIKENESS = 0.6

/** By column. A column is absent where the truth has nothing for it. */
export async function measurePage(truth: TruthPage, markdown: string, renderer: FormulaRenderer) {
  const pieces = piecesOf(markdown)
  const tables = claimTables(truth.tables.map(tablePiece), pieces)
  const formulas = claimFormulas(truth.formulas.map(formulaPiece), pieces)
  const claims: Claim<Piece>[] = [...tables, ...formulas]
  const taken = new Set(claims.flatMap(({ found }) => found))
  const wantedTexts = [
    ...truth.texts.map(({ markdown, role }) => ({ shown: shownText(markdown), role })),
    // A table that was written as text has failed as a table, and is not also extra text.
    ...claims
      .filter(({ found }) => found.length === 0)
      .map(({ wanted }) => ({ shown: wanted.shown, role: 'optional' as const })),
  ]
  const { text_edit, order_edit } = measureText(
    wantedTexts,
    pieces.map((piece) => (taken.has(piece) ? '' : piece.shown)).join(' '),
  )
  const formulaMeasures: Measure[] = []
  for (const claim of formulas) formulaMeasures.push(await measureFormula(claim, renderer))
  return {
    text_edit,
    formula_cdm: together(formulaMeasures),
    table_teds: together(tables.map((claim) => measureTable(claim, (cell) => signsOf(shownText(textOf(cell)))))),
    table_teds_s: together(tables.map((claim) => measureTable(claim, () => ''))),
    order_edit,
  }
}

function likeness(wanted: Piece, found: Piece[]): number {
  return indelSimilarity(signsOf(wanted.shown), signsOf(found.map(({ shown }) => shown).join('')))
}

function claim<Own extends Piece>(wanted: Own[], found: Own[]): Claim<Own>[] {
  const pairs = pairBestFirst(wanted, found, (a, b) => {
    const merit = likeness(a, [b])
    return b.kind === 'paragraph' && merit <= PARAGRAPH_LIKENESS ? 0 : merit
  })
  return wanted.map((own) => ({ wanted: own, found: pairs.flatMap((pair) => (pair.wanted === own ? pair.found : [])) }))
}

function claimTables(wanted: Table[], pieces: Piece[]): Claim<Table>[] {
  return claim(
    wanted,
    pieces.filter((piece) => piece.kind === 'table'),
  )
}

/** A formula of several lines may have been written as several, so each takes the free neighbours that help it. */
function claimFormulas(wanted: Formula[], pieces: Piece[]): Claim<Formula>[] {
  const claims = claim(
    wanted,
    pieces.filter((piece) => piece.kind !== 'table'),
  )
  for (const own of claims.filter(({ found }) => found.length > 0)) {
    for (const step of [-1, 1]) {
      for (let place = pieces.indexOf(own.found.at(step < 0 ? 0 : -1)!) + step; ; place += step) {
        const next = pieces[place]
        if (next?.kind !== 'formula' || claims.some(({ found }) => found.includes(next))) break
        const grown = step < 0 ? [next, ...own.found] : [...own.found, next]
        if (likeness(own.wanted, grown) <= likeness(own.wanted, own.found)) break
        own.found = grown
      }
    }
  }
  return claims
}

async function measureFormula({ wanted, found }: Claim<Formula>, renderer: FormulaRenderer): Promise<Measure> {
  if (found.length === 0) return { score: 0, reason: `missed the formula ${quote(wanted.latex)}` }
  const lines = found.map(({ latex }) => latex).join(' \\\\ ')
  const latex = found.length > 1 ? `\\begin{gathered}${lines}\\end{gathered}` : lines
  if (latex === wanted.latex) return { score: 1 }
  const [truth, own] = (await renderer.render([wanted.latex, latex])) as [Rendering, Rendering]
  const reason = `wanted "${wanted.latex}", found "${latex}"`
  if ('error' in truth) {
    return {
      score: likeness(wanted, found),
      reason: `${reason}; KaTeX cannot set the first, so only their signs count`,
    }
  }
  if ('error' in own) return { score: 0, reason: `${reason}, which KaTeX cannot set` }
  return { score: cdm(truth.characters, own.characters), reason }
}

function measureTable({ wanted, found: [found] }: Claim<Table>, readCell: CellReader): Measure {
  const [shape, opening] = [describeShape(placeCells(wanted.table)), quote(wanted.shown)]
  if (!found) return { score: 0, reason: `missed the ${shape} table ${opening}` }
  const reason = `wanted ${shape}, found ${describeShape(placeCells(found.table))}: ${opening}`
  return { score: teds(rowsAndCells(wanted.table), rowsAndCells(found.table), readCell), reason }
}

/** Without row groups, and without the markup in cells, which would add to the table's size. */
function rowsAndCells(table: Element): Element {
  const cellsOf = (row: Element) => findElements(row, 'td', 'th').map((cell) => ({ ...cell, children: [textOf(cell)] }))
  return { ...table, children: findElements(table, 'tr').map((row) => ({ ...row, children: cellsOf(row) })) }
}

function together(measures: Measure[]): Measure | undefined {
  if (measures.length === 0) return undefined
  const reasons = measures.filter(({ score }) => score < 1).map(({ score, reason }) => `${score.toFixed(2)}: ${reason}`)
  return { score: mean(measures.map(({ score }) => score)), reason: reasons.join('\n') || undefined }
}
