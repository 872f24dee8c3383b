import type { Suite } from '../suite.ts'

/** The suites, by their names in `kedge eval`. Each is loaded only when it is run. */
export const SUITES: Readonly<Record<string, () => Promise<Suite>>> = {
  olmocr: async () => (await import('./olmocr/index.ts')).olmocr,
  opendataloader: async () => (await import('./opendataloader/index.ts')).opendataloader,
  icdar2013: async () => (await import('./icdar2013/index.ts')).icdar2013,
  omnidocbench: async () => (await import('./omnidocbench/index.ts')).omnidocbench,
  pubtabnet: async () => (await import('./pubtabnet/index.ts')).pubtabnet,
  'ocr-text': async () => (await import('./ocr-text/index.ts')).ocrText,
  sroie: async () => (await import('./sroie/index.ts')).sroie,
  molecules: async () => (await import('./molecules/index.ts')).molecules,
  charts: async () => (await import('./charts/index.ts')).charts,
  diagrams: async () => (await import('./diagrams/index.ts')).diagrams,
  geometry: async () => (await import('./geometry/index.ts')).geometry,
  photos: async () => (await import('./photos/index.ts')).photos,
  'scene-text': async () => (await import('./scene-text/index.ts')).sceneText,
  changes: async () => (await import('./changes/index.ts')).changes,
  constructions: async () => (await import('./constructions/index.ts')).constructions,
  speech: async () => (await import('./speech/index.ts')).speech,
  speakers: async () => (await import('./speakers/index.ts')).speakers,
  sounds: async () => (await import('./sounds/index.ts')).sounds,
  camera: async () => (await import('./camera/index.ts')).camera,
  shots: async () => (await import('./shots/index.ts')).shots,
  lectures: async () => (await import('./lectures/index.ts')).lectures,
}
