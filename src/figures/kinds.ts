import type { FigureKind, FigureReader } from './types.ts'

/** Each kind's reader, in the order in which they are asked. */
export const READERS: Record<FigureKind, () => Promise<FigureReader>> = {
  molecule: async () => (await import('./molecule/index.ts')).readMolecules,
  geometry: async () => (await import('./geometry/index.ts')).readGeometry,
  chart: async () => (await import('./chart/index.ts')).readChart,
  diagram: async () => (await import('./diagram/index.ts')).readDiagram,
}
