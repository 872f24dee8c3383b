// Whether a drawing of lines and letters is a molecule, and not a tree, a polygon, a table or a honeycomb.

import { count, median } from '../../marks/collections.ts'
import { distance } from '../../marks/plane.ts'
import { across, anglesAt, edgesOf, type Site } from './graph.ts'
import { isSlanted } from './line.ts'
import type { Reading } from './structure.ts'

/** Degrees between two bonds at a carbon, from a five-ring's to the widest outside a small ring. */
const [NARROWEST, WIDEST] = [98, 150]
/** Most bonds are within these ratios of the middle length. */
const [SHORTEST, LONGEST] = [0.6, 1.6]
/** The shares of a molecule's angles and of its lengths that are usual; and those of one that has few other signs. */
const [SOME_ANGLES, SOME_LENGTHS, MOST_ANGLES, NEARLY_ALL] = [0.4, 0.7, 0.6, 0.85]
/** So many atoms, multiple bonds and wedges are no chance. */
export const MANY_SIGNS = 3
/** At least this share of a skeleton's bonds are aslant, however it is turned. */
const SOME_SLANT = 0.3

export function isMolecule(sites: Site[], readings: Map<Site, Reading>, circles: number, strays: number): boolean {
  const edges = edgesOf(sites)
  const labels = sites.flatMap((site) => readings.get(site) ?? [])
  const isSound = ({ formula }: Reading) => formula && !formula.flaw
  const isVariable = ({ formula }: Reading) => formula!.parts.every(({ symbol }) => symbol === '*')
  const sound = count(labels, (label) => !!isSound(label) && !isVariable(label))
  const signs =
    sound +
    circles * MANY_SIGNS +
    count(edges, ({ line }) => line.order === 2 || line.order === 3 || !!(line.stereo && !line.blunt))
  const faults = strays + count(labels, (label) => !isSound(label)) + count(sites, (site) => site.edges.length > 4)

  const { angles, even, open } = shapeOf(sites)

  // A formula with every carbon written out may have any shape.
  const carbons = count(labels, (label) => !!isSound(label) && /C(?!l)/.test(label.text))
  if (carbons >= 2 && sound >= 3 && faults * 3 <= sound && angles < sound * 3) return true
  if (count(edges, ({ line }) => isSlanted(line)) < edges.length * SOME_SLANT) return false
  if (angles === 0 || even < SOME_LENGTHS || signs <= faults + strays) return isBareSkeleton(sites, faults, even, open)
  return signs >= MANY_SIGNS
    ? open >= SOME_ANGLES
    : faults === 0 && edges.length >= 3 && even >= NEARLY_ALL && open >= MOST_ANGLES
}

/** Where the user says that it is one, its shape is enough. */
export function mayBeMolecule(sites: Site[]): boolean {
  const { angles, even, open } = shapeOf(sites)
  return sites.length > 2 && even >= SOME_LENGTHS && (angles === 0 || open >= SOME_ANGLES / 2)
}

/** How many angles it has at carbons, and the shares of its lengths and of those angles that are usual. */
function shapeOf(sites: Site[]): { angles: number; even: number; open: number } {
  const lengths = edgesOf(sites).map(({ sites: [from, to] }) => distance(from.at, to.at))
  const usual = median(lengths)
  const angles = sites.filter(({ tag, edges }) => !tag && edges.length < 4).flatMap(anglesAt)
  return {
    angles: angles.length,
    even: count(lengths, (length) => length > usual * SHORTEST && length < usual * LONGEST) / lengths.length,
    open: count(angles, (angle) => angle > NARROWEST && angle < WIDEST) / angles.length,
  }
}

/** A hydrocarbon with no double bond shows itself only by a ring with a chain on it. A honeycomb has no chain. */
function isBareSkeleton(sites: Site[], faults: number, even: number, open: number): boolean {
  const rings = edgesOf(sites).length - sites.length + 1
  const tips = sites.filter(({ edges }) => edges.length === 1)
  const hasChain = tips.some((tip) => across(tip.edges[0]!, tip).edges.length === 2) || tips.length > 2
  return faults === 0 && even === 1 && open === 1 && rings >= 1 && rings <= 2 && hasChain
}

/** Whether it is worth tracing again. */
export const hasSigns = (sites: Site[]): boolean =>
  mayBeMolecule(sites) &&
  count(sites, ({ tag, edges }) => edges.length > 1 && (!!tag || edges.some(({ line }) => line.order === 2))) >
    MANY_SIGNS
