// Traces bad print in several ways, and keeps the one that chemistry finds least fault with.

import { type Drawing, drawingsIn } from '../../../figures/molecule/drawings.ts'
import type { Scene } from '../../../figures/types.ts'
import { least, sum } from '../../../marks/collections.ts'
import type { Canvas } from '../canvas.ts'
import { boardsOf, exposuresFor } from './board.ts'

import { sceneOf } from './marks.ts'

export interface Tracing {
  scene: Scene
  drawings: Drawing[]
  trouble: number
}

/** With less trouble than this, a tracing is not bettered. A later one must have this much less to be kept. */
const [NO_TROUBLE, BETTER] = [0.4, 0.2]
/** The trouble of a molecule that falls apart, for each piece; and of a picture in which none is found. */
const [APART, NOTHING] = [1, 1000]

export async function bestTracing(canvas: Canvas, bond: number, insisted: boolean): Promise<Tracing> {
  const boardAt = boardsOf(canvas, bond)
  const whole = { left: 0, top: 0, right: canvas.bitmap.width, bottom: canvas.bitmap.height }
  const tracings: Tracing[] = []
  for (const exposure of exposuresFor(canvas.sheet.gray)) {
    const scene = sceneOf(boardAt(exposure), whole)
    const { drawings, nearly } = await drawingsIn(scene, insisted)
    const own = drawings.length > 0 ? sum(drawings, ({ trouble }) => trouble) : NOTHING
    tracings.push({ scene, drawings, trouble: own + (drawings.length - 1) * APART + tracings.length * BETTER })
    // Ink beside a molecule that reads soundly, and the same twice over, is a caption's.
    const isSound = own - sum(drawings, ({ untidy }) => untidy) < NO_TROUBLE
    if (isSound && tracings.slice(0, -1).some((other) => censusOf(other.drawings) === censusOf(drawings))) break
    if (own < NO_TROUBLE || (own === NOTHING && !nearly && tracings.length === 1)) break
  }
  return least(tracings, ({ trouble }) => trouble)!
}

const censusOf = (drawings: Drawing[]): string =>
  drawings
    .flatMap(({ structure: { atoms, bonds } }) =>
      bonds.map(({ from, to, order, stereo }) => [atoms[from]!.symbol, atoms[to]!.symbol, order, stereo].sort().join()),
    )
    .sort()
    .join(' ')
