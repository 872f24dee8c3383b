// What speaks against a reading of a drawing. A trouble of 1 is about one wrong atom or bond.
import { count, median, sum } from '../../marks/collections.ts'
import { grow, heightOf, indexRects } from '../../marks/geometry.ts'
import { distance, distanceToPath, distanceToRect, middleOf, rectAt } from '../../marks/plane.ts'
import type { Rect } from '../../marks/types.ts'
import type { Drawing } from './drawings.ts'
import { anglesAt, edgesOf, type Site } from './graph.ts'
import type { Line, Scale } from './line.ts'
import type { Reading } from './structure.ts'
import { type Tag, textOf } from './tags.ts'

/** A bond is odd outside these ratios to the middle length, and an angle outside these degrees. */
const [SHORT, LONG, SHARP, FLAT] = [0.62, 1.5, 50, 158]
/** So many groups at the ends of bonds may be unknown. */
const MOST_UNKNOWN = 2
/** Bridges in perspective have such, so each counts for little. */
const ODD = 0.22
/** The trouble of an atom or a ring that cannot be, and of a label that means nothing. */
const [IMPOSSIBLE, MEANINGLESS] = [2, 1.5]
/** That of a charge that nothing balances. */
const UNBALANCED = 0.6
/** In bonds: ink this near a molecule should be a part of it; but a line this long is a frame or an arrow. */
const [NEAR, NO_BOND] = [0.7, 2]

/** Why a drawing can have no SMILES at all. A wildcard will do for one unknown group, or for a name such as L1. */
export function faultOf(sites: Site[], readings: Map<Site, Reading>): string | undefined {
  if (edgesOf(sites).some(({ line }) => line.order > 3)) return 'one of its bonds has more than three lines'
  const unknown = [...readings].filter(([, { formula, text }]) => !formula && !/^[A-Z][a-z]?\d?['′]?$/.test(text))
  const isLost =
    unknown.length > MOST_UNKNOWN || unknown.some(([{ edges }]) => sum(edges, ({ line }) => line.order) > 1)
  return isLost ? `its label "${unknown[0]![1].text}" could not be understood` : undefined
}

export function oddityOf(sites: Site[]): number {
  const lengths = edgesOf(sites).flatMap(({ sites: [from, to] }) =>
    from.tag && to.tag ? [] : distance(from.at, to.at),
  )
  const usual = median(lengths)
  const angles = sites.filter(({ tag }) => !tag).flatMap(anglesAt)
  const odd = count(lengths, (own) => own < usual * SHORT || own > usual * LONG) + count(angles, (own) => own < SHARP)
  const kinks = count(sites, (site) => !site.tag && site.edges.length === 2 && anglesAt(site)[0]! > FLAT)
  return Math.min(odd * ODD, 3 * ODD + odd / 50) + kinks * ODD
}

export function troubleOf(sites: Site[], readings: Map<Site, Reading>, isFaulty: boolean): number {
  const crowded = count(sites, ({ tag, edges }) => !tag && sum(edges, ({ line }) => line.order) > 4)
  const ofLabel = ({ formula, strain }: Reading) =>
    formula ? { over: IMPOSSIBLE, short: 1, none: 0 }[formula.flaw ?? 'none'] + strain / 6 : MEANINGLESS
  return (crowded + Number(isFaulty)) * IMPOSSIBLE + sum([...readings.values()], ofLabel)
}

/** Adds to each drawing the ink beside it that nothing explains. */
export function withLeftovers(drawings: Drawing[], lines: Line[], loose: Tag[], { bond, capital }: Scale): Drawing[] {
  const used = new Set<Rect>(drawings.flatMap(({ marks, labels }) => [...marks, ...labels.map(({ tag }) => tag)]))
  const strays = lines.filter(({ marks, length }) => length < bond * NO_BOND && !marks.some((mark) => used.has(mark)))
  const words = loose.filter(
    (tag) => !used.has(tag) && !/^\d+['′a-z]?$/.test(textOf(tag)) && heightOf(tag) > capital * 0.8,
  )
  const unread = Math.min(1, (sum(strays, ({ length }) => length) / bond + words.length) * ODD) * ODD
  return drawings.map((drawing) => {
    const marksIn = indexRects(drawing.marks)
    const tagsIn = indexRects(drawing.labels.map(({ tag }) => tag))
    const isNear = (line: Line) =>
      [...line.ends, middleOf(line)].some(
        (point) =>
          marksIn(rectAt(point, bond * NEAR)).some(({ points }) => distanceToPath(point, points) < bond * NEAR) ||
          tagsIn(rectAt(point, capital / 2)).length > 0,
      )
    const isAtEnd = (tag: Tag) =>
      marksIn(grow(tag, capital)).some(({ points }) =>
        points.some((point) => distanceToRect(point, tag) < capital * 0.7),
      )
    const left = sum(strays.filter(isNear), ({ length }) => length) / bond + count(words, isAtEnd)
    return {
      ...drawing,
      untidy: drawing.untidy + left,
      trouble:
        drawing.trouble +
        left +
        Math.abs(sum(drawing.structure.atoms, ({ charge }) => charge)) * UNBALANCED +
        unread / drawings.length,
    }
  })
}
