// The test that an output holds a formula that looks like the wanted one.
import type { FormulaRenderer, Rendering } from '../../../engines/katex/index.ts'
import { least } from '../../../marks/collections.ts'
import { indelSimilarity } from '../../../marks/edit-distance.ts'
import { holdsArrangement } from './arrangement.ts'
import type { DemandOf, Fault } from './tests.ts'

/** Each kind is taken out before the next is looked for, so `$$` is never read as two `$`. */
const BRACKETED = [/\\\((.+?)\\\)/gs, /\\\[(.+?)\\\]/gs]
const DOLLARED = [/\$\$(.+?)\$\$/gs, /\$(.+?)\$/gs]

/** It takes the output as it was written. The browser is asked only when the source alone does not settle the test. */
export async function checkMath(demand: DemandOf<'math'>, output: string, renderer: FormulaRenderer): Promise<Fault> {
  const { latex } = demand
  const formulas = formulasIn(output, demand.dollars)
  if (formulas.length === 0) return `"${latex}" is wanted, but the output has no formula`
  if (formulas.includes(latex)) return undefined
  const [wanted, ...found] = await renderer.render([latex, ...formulas])
  if (found.some((rendering) => looksLike(wanted!, rendering))) return undefined
  const nearest = least(formulas, (formula) => -indelSimilarity(latex, formula))!
  const broken = 'error' in found[formulas.indexOf(nearest)]! ? ', which KaTeX cannot set' : ''
  return `no formula looks like "${latex}"; the nearest is "${nearest}"${broken}`
}

function formulasIn(output: string, dollars: boolean): string[] {
  const formulas = new Set<string>()
  let rest = output
  for (const delimited of dollars ? [...BRACKETED, ...DOLLARED] : BRACKETED) {
    rest = rest.replace(delimited, (_, formula: string) => {
      formulas.add(formula.trim())
      return ''
    })
  }
  return [...formulas]
}

function looksLike(wanted: Rendering, found: Rendering): boolean {
  // A wanted formula that cannot be set has no character to miss, so the official scorer takes any formula for it.
  if ('error' in wanted) return true
  if ('error' in found) return false
  const tight = (mathml: string) => mathml.replace(/\s|&nbsp;/g, '')
  return tight(found.mathml).includes(tight(wanted.mathml)) || holdsArrangement(found.characters, wanted.characters)
}
