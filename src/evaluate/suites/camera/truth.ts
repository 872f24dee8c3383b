// What is known of a clip's camera: its timed moves, or CameraBench's answers and caption.
import type { Time } from '../../../record/time.ts'
import { damaged } from '../common/files.ts'
import type { Label } from '../common/recordings.ts'
import { quote } from '../common/results.ts'
import { isTime } from '../common/timed-formats.ts'

export interface Move {
  time: Time
  level1: string
  level2: string[]
}

/** `yes` and `no` hold labels of either level. */
export type Truth = { moves: Move[] } | { yes: string[]; no: string[] }

const areNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((name) => typeof name === 'string')

export function truthOf({ file, camera, yes, no = [], caption }: Label, path: string): Truth {
  const wrong = (cause: string) => damaged(path, `${quote(file)} ${cause}`)
  if (Array.isArray(camera) && camera.length > 0) {
    if (!camera.every((move) => isTime(move?.time) && typeof move.level1 === 'string' && areNames(move.level2)))
      throw wrong('has a move without its "time", its "level1" or its list "level2"')
    return { moves: camera }
  }
  if (!areNames(yes) || !areNames(no)) throw wrong('lacks its "camera", a list of moves, or else its list "yes"')
  const labelled = (name: string) => {
    const label = firstLabelIn(name)
    if (!label) throw wrong(`names ${quote(name)}, which is no camera motion`)
    return label
  }
  const told = yes.length === 0 && typeof caption === 'string' ? firstLabelIn(caption) : undefined
  if (yes.length + no.length === 0 && !told) throw wrong('names no camera motion')
  return { yes: told ? [told] : yes.map(labelled), no: no.map(labelled) }
}

/** A verb, and the first direction that follows it within three words. */
const MOVE =
  /\b(pan|truck|tilt|pedestal|zoom|doll|roll|arc)\w*(?:[\s-]+\w+){0,3}?[\s-]+(left|right|up|down|in\b|out\b|forward|backward|counter-?clockwise|clockwise|c?cw)/
const OTHERS = /\b(side|lead|tail|aerial|pan|tilt|arc)[\s-]tracking|\b(static|no-motion)|^(tracking|shake)$/
const SPELLINGS: Record<string, string> = {
  doll: 'dolly',
  forward: 'in',
  backward: 'out',
  clockwise: 'cw',
  counterclockwise: 'ccw',
  'counter-clockwise': 'ccw',
}

/** From such as 'Tilt Down', or 'The camera arcs counterclockwise'. */
function firstLabelIn(words: string): string | undefined {
  const [move, other] = [MOVE, OTHERS].map((pattern) => pattern.exec(words.toLowerCase()))
  if (other && !(move && move.index < other.index)) return other[1] ? `${other[1]}-tracking` : (other[3] ?? 'no-motion')
  return move
    ?.slice(1)
    .map((word) => SPELLINGS[word] ?? word)
    .join('-')
}
