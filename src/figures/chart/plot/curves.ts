// Lines and areas, as heights over x.

import type { Point } from '../../../marks/types.ts'
import { nearestIndex } from '../places.ts'
import type { Part, Spot } from '../types.ts'

/** Points from left to right. */
export interface Profile {
  xs: number[]
  ys: number[]
}

export type Gap = [from: number, to: number]

export interface Curve extends Part {
  form: 'line' | 'area'
  /** The line, or the upper edge. */
  edge: Profile
  /** The lower edge of an area that lies on another. */
  foot?: Profile
  /** Where it has its corners, which in a drawing are its data. */
  corners: number[]
  /** Where it is not drawn. */
  gaps: Gap[]
  markers: Spot[]
}

export const profileOf = (points: Point[]): Profile => ({ xs: points.map(([x]) => x), ys: points.map(([, y]) => y) })

export function heightAt({ xs, ys }: Profile, x: number): number {
  const nearest = nearestIndex(xs, x)
  const other = nearest + Math.sign(x - xs[nearest]!)
  if (other === nearest || xs[other] === undefined) return ys[nearest]!
  return ys[nearest]! + ((ys[other]! - ys[nearest]!) * (x - xs[nearest]!)) / (xs[other]! - xs[nearest]!)
}

/** The places of its markers. */
export const markedOf = ({ markers }: Curve): number[] => markers.map(({ center }) => center[0])
