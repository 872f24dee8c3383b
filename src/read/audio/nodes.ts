// The last pass over a recording: segments, ids and order.
import { splitWhere } from '../../marks/collections.ts'
import {
  clip,
  gapsBetween,
  inTimeOrder,
  lengthOf,
  nodesDuring,
  spanOf,
  type Time,
  timeOf,
  unite,
} from '../../record/time.ts'
import type { Node, Segment, Sound, Speech } from '../../record/types.ts'
import { findTurns, LONGEST_SEGMENT } from './turns.ts'

type Heard = Omit<Speech, 'id'> | Omit<Sound, 'id'>

/** A segment whose members have no ids yet. */
interface Chunk extends Omit<Segment, 'id' | 'members'> {
  members: Heard[]
}

/** Seconds. Sounds with less between them are of one stretch. */
const LONGEST_LULL = 2
/** Seconds. Less of a sound that reaches out of a turn is no stretch of its own. */
const SHORTEST_REMNANT = 2

/** Gives the nodes their ids, adds the segments, and puts all in time order, each segment before what starts with it. */
export function arrangeNodes(speech: Omit<Speech, 'id'>[], unordered: Omit<Sound, 'id'>[]): Node[] {
  const sounds = inTimeOrder(unordered)
  const turns = findTurns(speech)
  const spoken = turns.map(({ time }) => time)
  const behind = nodesDuring(spoken, sounds)
  const alone = findSoundStretches(sounds, spoken)
  const chunks = [
    ...turns.map(({ speaker, speech }, at): Chunk => ({ ...chunk(spoken[at]!, [...speech, ...behind[at]!]), speaker })),
    ...nodesDuring(alone, sounds).map((members, at) => chunk(alone[at]!, members)),
  ]
  return withIds(inTimeOrder([...chunks, ...turns.flatMap((turn) => turn.speech), ...sounds]))
}

const chunk = (time: Time, members: Heard[]): Chunk => ({
  type: 'segment',
  anchors: [{ time }],
  members: inTimeOrder(members),
})

/** Where something is heard between the turns. A long stretch is cut where a new sound starts. */
function findSoundStretches(sounds: Omit<Sound, 'id'>[], spoken: Time[]): Time[] {
  const gaps = gapsBetween(spoken)
  return nodesDuring(gaps, sounds).flatMap((heard, at) => {
    const times = heard.map(timeOf).flatMap((whole) => {
      const part = clip(whole, gaps[at]!)
      return lengthOf(part) >= Math.min(SHORTEST_REMNANT, lengthOf(whole)) ? [part] : []
    })
    const runs = unite(times, LONGEST_LULL)
    let run = 0
    const groups = splitWhere(times, ([start], [first]) => {
      const isNewRun = start > runs[run]![1]
      if (isNewRun) run++
      return isNewRun || start - first![0] >= LONGEST_SEGMENT
    })
    let reached = 0
    return groups.map((group, index): Time => {
      reached = Math.max(reached, spanOf(group)[1])
      const next = groups[index + 1]
      return [group[0]![0], next ? Math.min(reached, next[0]![0]) : reached]
    })
  })
}

/** An id is the millisecond at which its node starts, and an ordinal among those that start then. */
export function idsInTime(): (start: number) => string {
  const taken = new Map<number, number>()
  return (start) => {
    const millisecond = Math.round(1000 * start)
    const ordinal = taken.get(millisecond) ?? 0
    taken.set(millisecond, ordinal + 1)
    return `t${millisecond}-${ordinal}`
  }
}

function withIds(nodes: (Heard | Chunk)[]): Node[] {
  const nextId = idsInTime()
  const ids = new Map(nodes.map((node) => [node, nextId(timeOf(node)[0])]))
  return nodes.map((node): Node => {
    const id = ids.get(node)!
    return node.type === 'segment' ? { id, ...node, members: node.members.map((it) => ids.get(it)!) } : { id, ...node }
  })
}
