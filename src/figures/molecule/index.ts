// Skeletal formulas, as SMILES.

import { partition, sum } from '../../marks/collections.ts'
import { holdsMiddle, indexRects } from '../../marks/geometry.ts'
import { lengthOf } from '../../marks/plane.ts'
import type { Shape } from '../../marks/types.ts'
import type { FigureReader, Letter, Scene } from '../types.ts'
import { type Drawing, drawingsIn } from './drawings.ts'
import { isInk } from './shapes.ts'

/** Molecules that are less than this share of a figure's ink only illustrate it. */
const LEAST_FIT = 0.5
/** A reading that is this much less likely than the letters' own shapes is worth a doubt. */
const STRAINED = 3
/** So is this much ink beside a molecule that is no part of it, in bonds. */
const UNTIDY = 0.9

export const readMolecules: FigureReader = async (given, insisted) => {
  const scene = asDrawn(given)
  const { drawings } = await drawingsIn(scene, insisted)
  const fit = fitOf(drawings, scene)
  if (drawings.length === 0 || fit < (insisted ? LEAST_FIT / 2 : LEAST_FIT)) return undefined

  const { compoundOf } = await import('../../engines/chemistry/index.ts')
  const results = inReadingOrder(drawings).map((drawing) => {
    const compound = drawing.fault ? undefined : compoundOf(drawing.structure)
    if (compound && 'smiles' in compound) return { drawing, compound }
    return { drawing, fault: drawing.fault ?? `an atom of ${compound!.impossible.symbol} has more bonds than it can` }
  })
  const [read, unread] = partition(results, ({ compound }) => !!compound)
  if (read.length === 0) return { because: unread[0]!.fault! }
  const heldIn = indexRects(
    read.flatMap(({ drawing }) => drawing.labels.filter(isKnown).flatMap(({ tag }) => tag.letters)),
  )
  const isHeld = (letter: Letter) => heldIn(letter).some((own) => holdsMiddle(letter, own))
  return {
    fit,
    used: given.labels.filter((label) => label.letters.some(isHeld)),
    doubts: [
      ...new Set([
        ...unread.map(({ fault }) => `a drawing was not read, since ${fault}`),
        ...read.flatMap(({ drawing }) => doubtsOf(drawing)),
      ]),
    ],
    nodesOf: ({ nextId, anchorOf }) =>
      read.map(({ drawing, compound }) => ({
        id: nextId(),
        type: 'molecule',
        anchors: [anchorOf(drawing)],
        ...compound!,
      })),
  }
}

/** Where letters are drawn as outlines, those say more than what OCR made of them among the bonds. */
function asDrawn(scene: Scene): Scene {
  if (!scene.outlines?.length) return scene
  const labels = scene.labels.filter(({ letters }) => letters[0]!.confidence === undefined)
  return { ...scene, labels, fills: [...scene.fills, ...scene.outlines] }
}

/** The text of any other label is not in the SMILES, so it stays beside that. */
const isKnown = ({ reading }: Drawing['labels'][number]): boolean =>
  !!reading.formula?.parts.every(({ symbol }) => symbol !== '*')

function fitOf(drawings: Drawing[], { strokes, fills }: Scene): number {
  const inkOf = (marks: Shape[]) => sum(marks, (mark) => lengthOf(mark.points) / ('width' in mark ? 1 : 2))
  const explained = inkOf([...new Set(drawings.flatMap(({ marks }) => marks))])
  return explained && Math.min(1, explained / inkOf([...strokes, ...fills].filter(isInk)))
}

/** Row by row, and each from the left. */
const inReadingOrder = (drawings: Drawing[]): Drawing[] =>
  drawings.toSorted((a, b) => (a.bottom < b.top ? -1 : b.bottom < a.top ? 1 : a.left - b.left))

function doubtsOf({ labels, untidy }: Drawing): string[] {
  const ofLabels = labels.flatMap((label) => {
    const { text, formula, strain } = label.reading
    if (!isKnown(label)) return `the label "${text}" names no one group, so the SMILES has * for it`
    if (formula!.flaw) return `the label "${text}" has too ${formula!.flaw === 'short' ? 'few' : 'many'} bonds`
    return strain > STRAINED ? `the label "${text}" is unclear, and was read by its valence` : []
  })
  return untidy > UNTIDY
    ? [...ofLabels, 'some lines of a molecule were not understood, so its SMILES may be wrong']
    : ofLabels
}
