// The graphs that kedge builds from a model's file, and runs in its place.
import { readFileSync } from 'node:fs'
import { taggerGraph } from '../sounds/graph.ts'
import { withAnyHeight } from './graph.ts'

export const BUILDERS = {
  'any-height': async (path) => withAnyHeight(readFileSync(path)),
  'sound-tagger': async (path) => taggerGraph(readFileSync(path)),
} satisfies Record<string, (path: string) => Promise<Buffer>>
