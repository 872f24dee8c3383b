// The words for what things and cameras do. Claims are made with them, and checked by them.
import { clock, timesOf } from '../../record/time.ts'
import type { Amount, Motion, Node } from '../../record/types.ts'

/** For one thing, and for several. `$` stands for the side or the direction. */
const DEEDS: Record<Motion['motion'], [one: string, many: string]> = {
  enters: ['enters from the $', 'enter from the $'],
  leaves: ['leaves at the $', 'leave at the $'],
  'comes-into-view': ['comes into view at the $', 'come into view at the $'],
  'goes-out-of-view': ['goes out of view at the $', 'go out of view at the $'],
  moves: ['moves $', 'move $'],
  appears: ['appears', 'appear'],
  disappears: ['disappears', 'disappear'],
}
const SIDES = ['left', 'right', 'top', 'bottom']
const DIRECTIONS = ['left', 'right', 'up', 'down', 'nearer', 'away']

/** Such as 'enters from the left'. */
export function deedOf({ motion, side, direction }: Motion, areMany = false): string {
  return DEEDS[motion]?.[areMany ? 1 : 0].replace('$', side ?? direction ?? '') ?? motion
}

/** All that `deedOf` can give. */
export const ALL_DEEDS = Object.entries(DEEDS).flatMap(([motion, forms]) => [
  ...new Set(forms.flatMap((form) => (motion === 'moves' ? DIRECTIONS : SIDES).map((way) => form.replace('$', way)))),
])

/** What our own sentences have between the things of a video, beside a photo's words. */
export const SCENE_WORDS = [...ALL_DEEDS, 'at other moments main thing things in are'].flatMap((words) =>
  words.split(' '),
)

export const CLOCK = /\d+(?::\d\d)+/g

/** What the camera does, by CameraBench's labels. */
export const CAMERA_DEEDS: Record<string, string> = {
  'pan-left': 'pans left',
  'pan-right': 'pans right',
  'truck-left': 'trucks left',
  'truck-right': 'trucks right',
  'tilt-up': 'tilts up',
  'tilt-down': 'tilts down',
  'pedestal-up': 'rises',
  'pedestal-down': 'sinks',
  'zoom-in': 'zooms in',
  'zoom-out': 'zooms out',
  'dolly-in': 'dollies in',
  'dolly-out': 'dollies out',
  'roll-cw': 'rolls clockwise',
  'roll-ccw': 'rolls anticlockwise',
  'arc-cw': 'arcs clockwise',
  'arc-ccw': 'arcs anticlockwise',
  shake: 'shakes',
}
export const [STILL, FOLLOWS] = ['is still', 'follows its subject']

/** To two digits. */
export function amountOf({ value, unit }: Amount): string {
  const rounded = (exact: number) => Number(exact.toPrecision(2))
  const side = /^frame (width|height)s$/.exec(unit)?.[1]
  if (side && value < 1) return `by ${rounded(100 * value)}% of the frame's ${side}`
  if (unit === 'times') return `to ${rounded(value) === 1 ? value : rounded(value)} times the size`
  if (unit.startsWith('percent')) return `by ${rounded(value)}%${unit.slice('percent'.length)}`
  return `by ${rounded(value)} ${rounded(value) === 1 ? unit.replace(/s$/, '') : unit}`
}

/** The moments and amounts that a node tells of, as a sentence gives them. */
export function figuresOf(node: Node): string[] {
  if (node.type === 'motion') return timesOf(node).map(([moment]) => clock(moment))
  const moves = (node.type === 'shot' && node.camera) || []
  return moves.flatMap(({ time, amounts }) => [clock(time[0]), ...Object.values(amounts).map(amountOf)])
}
