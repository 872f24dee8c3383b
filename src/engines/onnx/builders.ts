// The graphs that kedge builds from a model's file, and runs in its place.
import { readFileSync } from 'node:fs'
import { classifierGraph, detectorGraph } from '../objects/graphs.ts'
import { taggerGraph } from '../sounds/graph.ts'
import { statesGraph } from '../sounds/states.ts'

import { withAnyHeight } from './graph.ts'
import { openWeights } from './weights.ts'

export const BUILDERS = {
  'any-height': async (path) => withAnyHeight(readFileSync(path)),
  'sound-tagger': async (path) => taggerGraph(readFileSync(path)),
  'sound-states': async (path) => statesGraph(openWeights(path, 'model.')),
  'object-detector': async (path) => detectorGraph(openWeights(path)),
  'object-classifier': async (path) => classifierGraph(openWeights(path)),
} satisfies Record<string, (path: string) => Promise<Buffer>>
