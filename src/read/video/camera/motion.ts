// A camera's motion along each of its axes, and the labels for it.
import { sum } from '../../../marks/collections.ts'
import type { Amount } from '../../../record/video.ts'
import { RADIUS, type Shape, type Turn } from './flow.ts'

/** CameraBench's names. Clockwise is as seen from behind the camera for a roll, and from above for an arc. */
const DIRECTIONS = {
  pan: ['left', 'right'],
  tilt: ['up', 'down'],
  zoom: ['out', 'in'],
  roll: ['ccw', 'cw'],
  truck: ['left', 'right'],
  pedestal: ['up', 'down'],
  dolly: ['out', 'in'],
  arc: ['cw', 'ccw'],
} as const

export type Axis = keyof typeof DIRECTIONS
const AXES = Object.keys(DIRECTIONS) as Axis[]

/** By how many longer sides each axis moves the picture, towards the second of its directions. */
export type Motion = Record<Axis, number>

const motionBy = (along: (axis: Axis) => number) =>
  Object.fromEntries(AXES.map((axis) => [axis, along(axis)])) as Motion

export const motionOf = ({ across, down, growth, spin }: Turn): Motion => ({
  ...motionBy(() => 0),
  pan: -across,
  tilt: -down,
  zoom: growth * RADIUS,
  roll: -spin * RADIUS,
})

export const added = (motions: Motion[], times = 1): Motion =>
  motionBy((axis) => times * sum(motions, (motion) => motion[axis]))
export const extentOfMotion = (motion: Motion): number => Math.hypot(...AXES.map((axis) => motion[axis]))

/** The cosine of the angle between two motions. */
export const likenessOf = (one: Motion, other: Motion): number =>
  sum(AXES, (axis) => one[axis] * other[axis]) / (extentOfMotion(one) * extentOfMotion(other))

/** In longer sides: a camera is still if it moves by less in all, or by less each second. */
const [LEAST_MOVE, LEAST_SPEED] = [0.008, 0.0025]
/** A shake may end so many times its usual stray from where it began, but it hardly changes the size of things. */
const STRAYS = 5
/** A lesser move is named from this share of the largest; or from the second share, if it is plain by itself. */
const [MINOR_SHARE, PLAIN_SHARE, PLAIN_MOVE] = [0.3, 0.13, 0.05]
/** A zoom that is aimed off the middle shifts the picture too. That is a pan or a tilt only from this share. */
const AIMED_SHARE = 0.5

/** The axes that are worth a label, the largest first. A shaking camera strays by `tremor` without going anywhere. */
export function axesOf(motion: Motion, seconds: number, tremor: number): Axis[] {
  const size = (axis: Axis) => Math.abs(motion[axis])
  const axes = AXES.toSorted((a, b) => size(b) - size(a))
  const largest = size(axes[0]!)

  return axes.filter((axis) => {
    if ((axis === 'pan' || axis === 'tilt') && size(axis) < AIMED_SHARE * size('zoom')) return false
    const strayed = axis === 'zoom' || axis === 'dolly' ? tremor : tremor * STRAYS
    return (
      size(axis) >=
      Math.max(
        LEAST_MOVE + strayed,
        LEAST_SPEED * seconds,
        largest * (size(axis) > PLAIN_MOVE ? PLAIN_SHARE : MINOR_SHARE),
      )
    )
  })
}

export const labelOf = (motion: Motion, axis: Axis): string => `${axis}-${DIRECTIONS[axis][motion[axis] > 0 ? 1 : 0]}`

export const amount = (value: number, unit: string): Amount => ({ value: Number(value.toPrecision(3)), unit })

export function amountOf(motion: Motion, axis: Axis, { width, height }: Shape): Amount {
  const size = Math.abs(motion[axis])
  if (axis === 'zoom' || axis === 'dolly') return amount(Math.exp(motion[axis] / RADIUS), 'times')
  if (axis === 'roll') return amount(((size / RADIUS) * 180) / Math.PI, 'degrees')
  return axis === 'tilt' || axis === 'pedestal'
    ? amount(size / height, 'frame heights')
    : amount(size / width, 'frame widths')
}
