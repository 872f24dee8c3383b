// Traces a picture of skeletal formulas. Its gate is all that other pictures meet.
import type { Tracer } from '../canvas.ts'
import { bondLengthIn } from './gate.ts'

export const traceMolecules: Tracer = async (canvas, insisted) => {
  const bond = bondLengthIn(canvas.sheet, insisted)
  if (!bond) return undefined
  const [{ bestTracing }, { withText }] = await Promise.all([import('./attempts.ts'), import('./text.ts')])
  const { scene, drawings } = await bestTracing(canvas, bond, insisted)
  return drawings.length > 0 ? withText(scene, drawings, canvas, insisted) : insisted ? scene : undefined
}
