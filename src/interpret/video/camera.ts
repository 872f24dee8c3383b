// What the camera does, in one segment and in all.
import { groupBy, sum } from '../../marks/collections.ts'
import { clip, clock, lengthOf, type Time } from '../../record/time.ts'
import type { CameraMove, Shot } from '../../record/types.ts'
import { listed } from '../../write/plain.ts'
import { type Draft, type Statement, state } from '../draft.ts'
import { amountOf, CAMERA_DEEDS, FOLLOWS, STILL } from './words.ts'

/** A sentence that tells more cannot be taken in. Of the moves, the longest are told; of their labels, the largest. */
const MOST_MOVES = 4
const MOST_LABELS = 4
const MOST_KINDS = 4

const NOUNS: Record<string, string> = {
  truck: 'a sideways move',
  pedestal: 'a rise or a fall',
  dolly: 'a dolly move',
  arc: 'an arc',
  shake: 'shake',
}

/** The largest `most` of them. */
function deedsOf({ level1, level2, amounts }: CameraMove, most: number): string {
  const deeds = level2.slice(0, most).flatMap((label) => {
    const [deed, amount] = [CAMERA_DEEDS[label], amounts[label]]
    return deed ? [deed, amount && amountOf(amount)].filter(Boolean).join(' ') : []
  })
  if (level1 === 'tracking') return deeds.length > 0 ? `${FOLLOWS} as it ${listed(deeds)}` : FOLLOWS
  return listed(deeds) || STILL
}

/** A move that is mostly in another segment is told there, since its amounts are of all of it. */
export function describeCamera(shots: Shot[], time: Time): Statement[] {
  const isHere = (move: CameraMove) => {
    const shared = lengthOf(clip(move.time, time))
    return shared >= Math.min(lengthOf(move.time), lengthOf(time)) / 2
  }
  const all = shots.flatMap((shot) => (shot.camera ?? []).filter(isHere).map((move) => ({ shot, move })))
  const rankOf = ({ move }: (typeof all)[number]) =>
    lengthOf(move.time) + (move.level1 === 'no-motion' ? 0 : lengthOf(time))
  const longest = all.toSorted((a, b) => rankOf(b) - rankOf(a)).slice(0, MOST_MOVES)
  const moves = all.filter((it) => longest.includes(it))
  const mostLabels = Math.ceil(MOST_LABELS / moves.length)
  return state('camera', (draft) => {
    draft.cite(moves.map(({ shot }) => shot))
    const told = moves
      .map(({ shot, move }) => ({ shot, deeds: deedsOf(move, mostLabels), start: move.time[0] }))
      .filter(({ deeds }, index, own) => deeds !== STILL || own[index - 1]?.deeds !== STILL)
    const parts = told.map(({ shot, deeds, start }, index) => {
      const before = told[index - 1]
      if (!before) return moves[0] === all[0] ? `The camera ${deeds}` : `From ${clock(start)} the camera ${deeds}`
      if (shot !== before.shot) return `in a new shot, from ${clock(start)}, it ${deeds}`
      return clock(start) === clock(before.start) ? `then it ${deeds}` : `from ${clock(start)} it ${deeds}`
    })
    return parts.length > 0 ? `${parts.join('; ')}.` : undefined
  })
}

/** What a shot's camera does for the longest time, if it moves at all. */
function kindOf({ camera = [] }: Shot): string {
  const nounOf = ({ level1, level2: [label = ''] }: CameraMove) => {
    const kind = label.split('-')[0]!
    return level1 === 'tracking' ? 'a camera that follows its subject' : (NOUNS[kind] ?? `a ${kind}`)
  }
  const moving = camera.filter(({ level1, level2 }) => level1 === 'tracking' || level2.length > 0)
  const seconds = (moves: CameraMove[]) => sum(moves, ({ time }) => lengthOf(time))
  return [...groupBy(moving, nounOf)].sort(([, a], [, b]) => seconds(b) - seconds(a))[0]?.[0] ?? 'a still camera'
}

export function describeAllCameras(shots: Shot[]): Statement[] {
  const measured = shots.filter(({ camera }) => camera?.length)
  if (measured.length < 2) return []
  const kinds = [...groupBy(measured, kindOf)].sort(([, a], [, b]) => b.length - a.length)
  const write = (draft: Draft) => {
    if (kinds.length === 1 && measured.length === shots.length) {
      draft.cite(measured)
      return `Every shot has ${kinds[0]![0]}.`
    }
    const parts = kinds
      .slice(0, MOST_KINDS)
      .map(([noun, own]) => `${draft.derive('count', own)} ${own.length === 1 ? 'has' : 'have'} ${noun}`)
    return `Of the shots, ${listed(parts)}.`
  }
  return state('camera', write)
}
