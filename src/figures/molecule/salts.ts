// The ions and acids that are written or drawn beside a molecule, with no bond to it.
import type { Structure } from '../../engines/chemistry/types.ts'
import { least, sum } from '../../marks/collections.ts'
import { bounds, overlapX, overlapY } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Drawing } from './drawings.ts'
import { ADDUCT } from './groups.ts'
import type { Scale } from './line.ts'
import { addFormula, readingOf } from './structure.ts'
import { type Tag, tagOf, textOf } from './tags.ts'

/** In bonds: the parts of a salt are no further apart. */
const FURTHEST = 4

const gapBetween = (a: Rect, b: Rect): number => Math.max(0, -overlapX(a, b), -overlapY(a, b))
const chargeOf = ({ structure }: Drawing): number => sum(structure.atoms, ({ charge }) => charge)

export function withSalts(drawings: Drawing[], loose: Tag[], scale: Scale): Drawing[] {
  const reach = scale.bond * FURTHEST
  const salts: Drawing[] = []
  const joinNearest = (part: Drawing, suits: (salt: Drawing) => boolean): boolean => {
    const salt = least(salts.filter(suits), (own) => gapBetween(own, part))
    if (!salt || gapBetween(salt, part) > reach) return false
    salts[salts.indexOf(salt)] = together(salt, part)
    return true
  }
  for (const drawing of drawings)
    if (!joinNearest(drawing, (salt) => chargeOf(salt) * chargeOf(drawing) < 0)) salts.push(drawing)
  for (const tag of loose) {
    const part = salts.some((salt) => gapBetween(salt, tag) <= reach) && partOf(tag, scale)
    if (part) joinNearest(part, (salt) => chargeOf(part) === 0 || chargeOf(salt) * chargeOf(part) < 0)
  }
  return salts
}

/** Such as Na+, or 2HCl. */
function partOf(tag: Tag, scale: Scale): Drawing | undefined {
  const [prefix, times = '1'] = textOf(tag).match(/^[·•.]?([2-4])?/)!
  const letters = tag.letters.slice(prefix.length)
  const reading = letters.length > 1 ? readingOf(tagOf(letters, tag.stacked), [], scale) : undefined
  if (!reading?.formula || reading.formula.flaw) return undefined
  if (!ADDUCT.test(reading.text) && !/[⁺⁻]/.test(reading.text)) return undefined
  const structure: Structure = { atoms: [], bonds: [] }
  for (let copy = 0; copy < Number(times); copy++) addFormula(structure, reading.formula, reading.letters)
  return { ...bounds([tag]), structure, labels: [{ tag, reading }], marks: [], untidy: 0, trouble: 0 }
}

function together(one: Drawing, other: Drawing): Drawing {
  const { atoms, bonds } = one.structure
  const moved = other.structure.bonds.map((bond) => ({
    ...bond,
    from: bond.from + atoms.length,
    to: bond.to + atoms.length,
  }))
  return {
    ...bounds([one, other]),
    structure: { atoms: [...atoms, ...other.structure.atoms], bonds: [...bonds, ...moved] },
    labels: [...one.labels, ...other.labels],
    marks: [...one.marks, ...other.marks],
    fault: one.fault ?? other.fault,
    untidy: one.untidy + other.untidy,
    trouble: one.trouble + other.trouble,
  }
}
