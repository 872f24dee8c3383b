// What the camera does, in one segment and in all.
import { groupBy, sum } from '../../marks/collections.ts'
import { clip, clock, lengthOf, type Time } from '../../record/time.ts'
import type { Amount, CameraMove, Shot } from '../../record/types.ts'
import { listed } from '../../write/plain.ts'
import { type Draft, type Statement, state } from '../draft.ts'
import { CAMERA_DEEDS, FOLLOWS, STILL } from './words.ts'

/** A sentence that tells more cannot be taken in. The longest are told. */
const MOST_MOVES = 5
const MOST_KINDS = 4

const NOUNS: Record<string, string> = { pedestal: 'a rise or a fall', arc: 'an arc', shake: 'shake' }

function amountOf({ value, unit }: Amount): string {
  if (unit === 'times') return `to ${value} times the size`
  if (unit.startsWith('percent')) return `by ${value}%${unit.slice('percent'.length)}`
  return `by ${value} ${value === 1 ? unit.replace(/s$/, '') : unit}`
}

function deedsOf({ level1, level2, amounts }: CameraMove): string {
  const deeds = level2.flatMap((label) => {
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
  const longest = all.toSorted((a, b) => lengthOf(b.move.time) - lengthOf(a.move.time)).slice(0, MOST_MOVES)
  const moves = all.filter((it) => longest.includes(it))
  return state('camera', (draft) => {
    draft.cite(moves.map(({ shot }) => shot))
    const told = moves
      .map(({ move }) => ({ deeds: deedsOf(move), start: move.time[0] }))
      .filter(({ deeds }, index, own) => deeds !== STILL || own[index - 1]?.deeds !== STILL)
    const parts = told.map(({ deeds, start }, index) => {
      if (index === 0) return start > time[0] + 1 ? `From ${clock(start)} the camera ${deeds}` : `The camera ${deeds}`
      return clock(start) === clock(told[index - 1]!.start) ? `then it ${deeds}` : `from ${clock(start)} it ${deeds}`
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
