// The graphs that kedge builds from a model's file, and runs in its place.
import { readFileSync } from 'node:fs'
import { taggerGraph } from '../sounds/graph.ts'
import { statesGraph } from '../sounds/states.ts'
import { openWeights } from '../speech/weights.ts'
import { withAnyHeight } from './graph.ts'

export const BUILDERS = {
  'any-height': async (path) => withAnyHeight(readFileSync(path)),
  'sound-tagger': async (path) => taggerGraph(readFileSync(path)),
  'sound-states': async (path) => statesGraph(openWeights(path)),
} satisfies Record<string, (path: string) => Promise<Buffer>>
