import type { FigureKind, FigureReader } from './types.ts'

/** In the order in which vectors meet them: a scale that agrees with the marks is the strongest evidence. */
export const READERS: Record<FigureKind, () => Promise<FigureReader>> = {
  chart: async () => (await import('./chart/index.ts')).readChart,
  molecule: async () => (await import('./molecule/index.ts')).readMolecules,
  geometry: async () => (await import('./geometry/index.ts')).readGeometry,
  diagram: async () => (await import('./diagram/index.ts')).readDiagram,
}
