// The graphs that kedge builds from a model's file, and runs in its place.
import { readFileSync } from 'node:fs'
import { withAnyHeight } from './graph.ts'
import { openWeights } from './weights.ts'

export const BUILDERS = {
  'any-height': async (path) => withAnyHeight(readFileSync(path)),
  'sound-tagger': async (path) => (await import('../sounds/graph.ts')).taggerGraph(readFileSync(path)),
  'sound-states': async (path) => (await import('../sounds/states.ts')).statesGraph(openWeights(path, 'model.')),
  'object-detector': async (path) => (await import('../objects/graphs.ts')).detectorGraph(openWeights(path)),
  'object-classifier': async (path) => (await import('../objects/graphs.ts')).classifierGraph(openWeights(path)),
} satisfies Record<string, (path: string) => Promise<Buffer>>
