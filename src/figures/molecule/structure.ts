// From a drawing's sites and edges to atoms and bonds.
import type { Atom, Bond, Structure } from '../../engines/chemistry/types.ts'
import { count, least, sum } from '../../marks/collections.ts'
import { middleOf } from '../../marks/plane.ts'
import type { Letter } from '../types.ts'
import { type Formula, formulaOf, type Part } from './grammar.ts'
import type { Edge, Site } from './graph.ts'
import { spellingsOf } from './letters/spell.ts'
import type { Scale } from './line.ts'
import { type Tag, textOf } from './tags.ts'

/** A label as read, with the letter of each of its characters. */
export interface Reading {
  text: string
  letters: Letter[]
  formula?: Formula
  /** How much less likely its letters are than the likeliest. */
  strain: number
}

/** What an atom costs that has too few bonds, or too many; and a label that means nothing. */
const FLAWS = { short: 3, over: 5 }
const MEANINGLESS = 7
/** What a reading costs that is seldom meant. */
const RARE = 3.4

const COMMON = /^([HCNOFSPBIK*]|Cl|Br|Si|Na|Li)$/

/** A charged carbon, a bare C with too few bonds, an uncommon element, or bonds that labels seldom hold. */
function isRare({ parts, links, flaw }: Formula): boolean {
  const hasLink = (symbols: string, order: number) =>
    links.some((link) => link.order === order && [link.from.symbol, link.to.symbol].sort().join('') === symbols)
  return (
    parts.some(({ symbol, charge }) => /^[C*]$/.test(symbol) && charge !== 0) ||
    (flaw === 'short' && parts.length === 1 && parts[0]!.symbol === 'C') ||
    parts.some(({ symbol }) => !COMMON.test(symbol)) ||
    hasLink('CC', 3) ||
    hasLink('OO', 1) ||
    (hasLink('OS', 1) && !hasLink('OS', 2))
  )
}

/** No label of an atom has more letters than this. */
const MOST_LETTERS = 30

/** The likeliest reading of a label at which these bonds arrive. */
export function readingOf(tag: Tag, bonds: { letter: Letter; order: number }[], { capital }: Scale): Reading {
  let best: Reading = { text: textOf(tag), letters: [], strain: 0 }
  if (tag.letters.length > MOST_LETTERS) return best
  const spellings = spellingsOf(tag, capital)
  let lowest = MEANINGLESS
  for (const { texts, cost } of spellings) {
    const strain = cost - spellings[0]!.cost
    if (strain >= lowest) break
    const indexOf = (letter: Letter) => texts.slice(0, tag.letters.indexOf(letter)).join('').length
    const text = texts.join('')
    const formula = formulaOf(
      text,
      bonds.map(({ letter, order }) => ({ index: indexOf(letter), order })),
    )
    const whole = strain + (formula?.flaw ? FLAWS[formula.flaw] : 0) + (formula && isRare(formula) ? RARE : 0)
    if (!formula || whole >= lowest) continue
    lowest = whole
    best = { text, formula, strain, letters: texts.flatMap((own, index) => [...own].map(() => tag.letters[index]!)) }
  }
  return best
}

export function readingAt(site: Site, scale: Scale): Reading {
  const bonds = site.edges.map((edge) => ({ letter: edge.letters[edge.sites.indexOf(site)]!, order: edge.line.order }))
  return readingOf(site.tag!, bonds, scale)
}

/** Adds a label's atoms and bonds, and gives the atom that takes each drawn bond. */
export function addFormula({ atoms, bonds }: Structure, { parts, links, hosts }: Formula, letters: Letter[]): number[] {
  const isCounted = (part: Part) => part.symbol === 'H' && !part.mass && parts.length > 1 && !hosts.includes(part)
  const indexes = new Map<Part, number>()
  for (const part of parts.filter((own) => !isCounted(own))) {
    const { symbol, group, charge, mass, index } = part
    const hydrogens = count(
      links,
      ({ from, to }) => (from === part && isCounted(to)) || (to === part && isCounted(from)),
    )
    const at = hosts.includes(part) ? middleOf(letters[index]!) : undefined
    indexes.set(part, atoms.push({ symbol, group, charge, mass, hydrogens, at }) - 1)
  }
  for (const { from, to, order } of links)
    if (indexes.has(from) && indexes.has(to)) bonds.push({ from: indexes.get(from)!, to: indexes.get(to)!, order })
  return hosts.map((part) => indexes.get(part)!)
}

export function structureOf(sites: Site[], readings: Map<Site, Reading>): Structure {
  const structure: Structure = { atoms: [], bonds: [] }
  const ends = new Map<Edge, number[]>(sites.flatMap(({ edges }) => edges.map((edge) => [edge, []] as const)))
  for (const site of sites) {
    const { formula, letters } = readings.get(site) ?? {}
    const lone: Atom = { symbol: site.tag ? '*' : 'C', charge: 0, at: site.at }
    const hosts = formula ? addFormula(structure, formula, letters!) : [structure.atoms.push(lone) - 1]
    for (const [index, edge] of site.edges.entries())
      ends.get(edge)![edge.sites.indexOf(site)] = hosts[index] ?? hosts[0]!
  }
  for (const [{ line, sites: own }, [from, to]] of ends) {
    // A blunt wedge starts at the atom that can be a centre.
    const isBackwards = line.blunt && least(own, (site) => (site.tag ? 0 : -site.edges.length)) === own[1]
    structure.bonds.push({
      from: (isBackwards ? to : from)!,
      to: (isBackwards ? from : to)!,
      order: line.order,
      stereo: line.stereo,
    })
  }
  separateCharges(structure)
  return structure
}

/** A nitro group or an N-oxide may be drawn with five bonds to its nitrogen, or its small charges may be lost. */
function separateCharges({ atoms, bonds }: Structure): void {
  const bondsAt = (index: number) => bonds.filter(({ from, to }) => from === index || to === index)
  for (const [index, atom] of atoms.entries()) {
    if (atom.symbol !== 'N' || atom.group) continue
    const own = bondsAt(index)
    const beyond = ({ from, to }: Bond) => from + to - index
    const order = sum(own, ({ order }) => order) - 3
    const isOxygen = (other: number) =>
      atoms[other]!.symbol === 'O' && !atoms[other]!.hydrogens && bondsAt(other).length === 1
    const oxide = own.find((bond) => bond.order === order && isOxygen(beyond(bond)))
    if (!oxide) continue
    oxide.order = 1
    atom.charge = 1
    atoms[beyond(oxide)]!.charge = -1
  }
}
