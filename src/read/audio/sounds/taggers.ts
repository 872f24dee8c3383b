// Which tagger listens: the best that can be had.
import { openCed } from '../../../engines/sounds/ced.ts'
import type { Tagger } from '../../../engines/sounds/types.ts'
import { KedgeError } from '../../../record/errors.ts'
import type { Listener } from '../types.ts'
import type { Sounds } from './assemble.ts'

export async function withTagger(listener: Listener, work: (tagger: Tagger) => Promise<Sounds>): Promise<Sounds> {
  try {
    const tagger = await openCed(listener.services)
    const result = await work(tagger)
    for (const id of tagger.models) listener.models.add(id)
    return result
  } catch (error) {
    if (!(error instanceof KedgeError) || !error.code.startsWith('model-')) throw error
    listener.report({
      code: 'sounds-fallback',
      severity: 'degraded',
      message: `no sounds were named: ${error.message}`,
      anchors: [],
    })
    return { sightings: [] }
  }
}
