// What a record's nodes say of the kind of video that they are from.
import { lengthOf, timeOf } from './time.ts'
import type { Node } from './types.ts'

/** A video of which no frame could be read has none, and is written as a recording is. */
export const hasPictures = (nodes: readonly Node[]): boolean =>
  nodes.some((node) => node.type === 'shot' || (node.type === 'segment' && node.genre !== undefined))

export function isMainlyLecture(nodes: readonly Node[]): boolean {
  const segments = nodes.filter((node) => node.type === 'segment')
  const secondsIf = (isLecture: boolean) =>
    segments
      .filter(({ genre }) => genre && (genre === 'lecture') === isLecture)
      .reduce((seconds, segment) => seconds + lengthOf(timeOf(segment)), 0)
  return secondsIf(true) > secondsIf(false)
}
