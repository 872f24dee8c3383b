// Which vertex of one diagram is which of the other: by its text, and else by its neighbours.
import { count, groupBy } from '../../marks/collections.ts'
import { normalizedDistance } from '../../marks/edit-distance.ts'
import { middleX, middleY, rectOfBox } from '../../marks/geometry.ts'
import type { Diagram } from '../../record/types.ts'
import { evened, type Sameness } from '../parts/names.ts'
import { onBoth, Pairing } from '../parts/pairing.ts'
import { boxOf, carried } from '../parts/places.ts'
import type { Both } from '../types.ts'
import type { Net, Step } from './net.ts'

/** Texts that share more than this are one text, edited. */
const ALIKE_TEXT = 0.6
/** A vertex that keeps more than this share of its neighbours is the same one, whatever it says now. */
const ALIKE_NEIGHBOURS = 0.5
/** Nearness only settles ties, since a new layout may put a vertex anywhere. */
const WEIGHT_OF_PLACE = 0.1

export interface Match {
  diagrams: Both<Diagram>
  nets: Both<Net>
  steps: Pairing<Step>
  isSame: Sameness
  /** Whether either was read from pixels. */
  isRough: boolean
}

const isGroup = ({ vertex }: Step): boolean => vertex.shape === 'group'

export function matchVertices(diagrams: Both<Diagram>, nets: Both<Net>, isSame: Sameness): Pairing<Step> {
  const steps = new Pairing(onBoth(nets, (net) => net.steps))
  const keys = new Map(nets.flatMap((net) => net.steps.map((step) => [step, evened(step.vertex.text)])))
  const unique = new Set(
    nets.flatMap((net) =>
      [...groupBy(net.steps, (step) => keys.get(step)).values()].filter(({ length }) => length === 1).flat(),
    ),
  )
  /** Of the neighbours that have partners, the share that the two have in common. */
  const sharedNeighbours = (a: Step, b: Step): number => {
    const known = [...a.neighbours].flatMap((step) => steps.partnerOf(step) ?? [])
    const common = count(known, (step) => b.neighbours.has(step))
    return (
      common / (known.length + count([...b.neighbours], (step) => steps.partnerOf(step) !== undefined) - common || 1)
    )
  }
  const nearness = (a: Step, b: Step): number => {
    const [first, second] = [rectOfBox(carried(boxOf(a.vertex), ...diagrams)), rectOfBox(boxOf(b.vertex))]
    return 1 / (1 + Math.hypot(middleX(first) - middleX(second), middleY(first) - middleY(second)))
  }
  const meritOf = (a: Step, b: Step): number =>
    sharedNeighbours(a, b) + WEIGHT_OF_PLACE * (nearness(a, b) + Number(a.vertex.shape === b.vertex.shape))
  const likeness = (a: Step, b: Step) => 1 - normalizedDistance(keys.get(a)!, keys.get(b)!)
  const saysTheSame = (a: Step, b: Step) => isGroup(a) === isGroup(b) && isSame(a.vertex.text, b.vertex.text)

  steps.pairBy((a, b) => unique.has(a) && unique.has(b) && keys.get(a) !== '' && keys.get(a) === keys.get(b))
  // Texts that stand more than once are told apart by their neighbours, from the known vertices outwards.
  while (steps.pairBy((a, b) => sharedNeighbours(a, b) > 0 && saysTheSame(a, b) && meritOf(a, b)));
  steps.pairBy((a, b) => saysTheSame(a, b) && meritOf(a, b))
  const isRenamed = (a: Step, b: Step): boolean => {
    if (isGroup(a) !== isGroup(b)) return false
    const shared = sharedNeighbours(a, b)
    return shared > ALIKE_NEIGHBOURS || (shared > 0 && likeness(a, b) > ALIKE_TEXT)
  }
  while (steps.pairBy((a, b) => isRenamed(a, b) && meritOf(a, b) + likeness(a, b)));
  return steps
}
