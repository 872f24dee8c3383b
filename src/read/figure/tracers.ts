import type { FigureKind } from '../../figures/types.ts'
import type { Tracer } from './canvas.ts'

export const TRACERS: Record<FigureKind, () => Promise<Tracer>> = {
  molecule: async () => (await import('./molecule/index.ts')).traceMolecules,
  geometry: async () => (await import('./geometry/index.ts')).traceGeometry,
  chart: async () => (await import('./chart/index.ts')).chartTracer,
  diagram: async () => (await import('./diagram/index.ts')).traceDiagram,
}
