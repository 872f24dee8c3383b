// Traces a picture of skeletal formulas. Its gate is all that other pictures meet.
import type { Tracer } from '../canvas.ts'
import { bondLengthIn } from './gate.ts'

export const traceMolecules: Tracer = async (canvas, insisted) => {
  const bond = bondLengthIn(canvas.sheet, insisted)
  if (!bond) return undefined
  const [{ sceneOf }, { withText }] = await Promise.all([import('./marks.ts'), import('./text.ts')])
  return withText(sceneOf(canvas.sheet, bond), canvas, insisted)
}
