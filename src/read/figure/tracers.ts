import type { FigureKind } from '../../figures/types.ts'
import type { Tracer } from './canvas.ts'

/** Each kind's tracer, in the order in which they are asked. Those that need no search for lines of text come first. */
export const TRACERS: Record<FigureKind, () => Promise<Tracer>> = {
  molecule: async () => (await import('./molecule/index.ts')).traceMolecules,
  geometry: async () => (await import('./geometry/index.ts')).traceGeometry,
  chart: async () => (await import('./chart/index.ts')).chartTracer,
  diagram: async () => (await import('./diagram/index.ts')).traceDiagram,
}
