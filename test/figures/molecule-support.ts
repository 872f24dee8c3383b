// Skeletal formulas as PDF operators, in points from the top left.
import { identityOf } from '../../src/engines/chemistry/index.ts'
import { walk } from '../../src/record/walk.ts'
import { line } from '../support/pdf.ts'
import { along, step } from './geometry-support.ts'

export const BOND = 22
const [EM, SCRIPT, CAPITAL] = [12, 8.5, 8.6]
/** Helvetica's, in ems. */
const widthOf = (sign) =>
  /\d/.test(sign)
    ? (0.556 * SCRIPT) / EM
    : ({
        O: 0.778,
        M: 0.833,
        F: 0.611,
        T: 0.611,
        S: 0.667,
        B: 0.667,
        E: 0.667,
        P: 0.667,
        I: 0.278,
        l: 0.222,
        i: 0.222,
        t: 0.278,
        r: 0.333,
      }[sign] ?? (/[A-Z]/.test(sign) ? 0.722 : 0.556))

const place = ([x, y]) => `${x.toFixed(2)} ${(600 - y).toFixed(2)}`
const course = ([first, ...rest]) => `${place(first)} m ${rest.map((point) => `${place(point)} l`).join(' ')}`
const headingOf = (a, b) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI
export const stroke = (...points) => `0.9 w 1 J 1 j ${course(points)} S\n`

export const ring = (middle, sides = 6, turn = -90) =>
  Array.from({ length: sides }, (_, index) =>
    step(middle, turn + (360 / sides) * index, BOND / 2 / Math.sin(Math.PI / sides)),
  )
export const next = (atom, heading, bonds = 1) => step(atom, heading, BOND * bonds)

export function circle([x, y], radius) {
  const arcs = [0, 90, 180, 270].map((from) => {
    const [a, b] = [from, from + 90].map((heading) => step([x, y], heading, radius))
    return `${place(step(a, from + 90, radius * 0.552))} ${place(step(b, from, radius * 0.552))} ${place(b)} c`
  })
  return `0.9 w ${place([x + radius, y])} m ${arcs.join(' ')} S\n`
}

/** Names an atom. The letter at `index` lies on it, and `H` of `below` under that. */
export const named = (atom, text, { index = 0, below = '' } = {}) => Object.assign(atom, { text, index, below })

function lettering({ 0: x, 1: y, text, index, below }) {
  const widths = [...text].map((sign) => widthOf(sign) * EM)
  let left = x - widths.slice(0, index).reduce((a, b) => a + b, widths[index] / 2)
  const letters = [...text].map((sign, at) => {
    left += widths[at]
    const [shift, size] = /\d/.test(sign) ? [2.5, SCRIPT] : /[+-]/.test(sign) ? [-5, EM] : [0, EM]
    return line(sign.replace(/[()]/, '\\$&'), left - widths[at], y + CAPITAL / 2 + shift, size)
  })
  return letters.join('') + (below && line(below, x - 4.3, y + CAPITAL * 1.7, EM))
}

/**
 * Each bond is its kind and the atoms that it runs through: `-` single, `=` double about its axis, `)` double with a
 * shorter line on its right, `#` triple, `<` and `:` solid and hashed wedges, `~` wavy. `gap` is kept around labels.
 */
export function drawn(bonds, gap = 7) {
  const pairs = bonds.flatMap(([kinds, ...atoms]) =>
    atoms.slice(1).map((to, index) => [kinds[index % kinds.length], atoms[index], to]),
  )
  const lines = pairs.map(([kind, from, to]) => {
    const heading = headingOf(from, to)
    const [a, b] = [step(from, heading, from.text ? gap : 0), step(to, heading, to.text ? -gap : 0)]
    const off = (share, by) => step(along(a, b, share), heading + 90, by)
    const beside = (by, inset = 0) => stroke(off(inset, by), off(1 - inset, by))
    const shares = (count) => Array.from({ length: count + 1 }, (_, index) => index / count)
    return {
      '-': () => beside(0),
      '=': () => beside(-1.9) + beside(1.9),
      ')': () => beside(0) + beside(3.8, 0.14),
      '#': () => beside(0) + beside(-3.5) + beside(3.5),
      '<': () => `${course([a, off(1, 2.6), off(1, -2.6)])} f\n`,
      ':': () =>
        shares(5)
          .slice(1)
          .map((share) => stroke(off(share, share * 2.6), off(share, -share * 2.6)))
          .join(''),
      '~': () => stroke(...shares(48).map((share) => off(share, Math.sin(share * Math.PI * 6) * 2))),
    }[kind]()
  })
  const atoms = new Set(bonds.flatMap((bond) => bond.slice(1)))
  return [...lines, ...[...atoms].filter((atom) => atom.text).map(lettering)].join('')
}

export const loose = (at, text) => lettering(named(at, text))
export const benzene = (atoms) => [')-', ...atoms, atoms[0]]

export const moleculesOf = (record) => [...walk(record.nodes)].filter(({ type }) => type === 'molecule')
export const exactly = (smiles) => identityOf(smiles).exact
