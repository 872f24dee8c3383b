import type { Node } from '../../record/types.ts'
import type { Statement } from '../draft.ts'
import { quoteKeySentences } from './key-sentences.ts'
import { describeLanguages, describeScene, describeSpeakers } from './overview.ts'

/** What is said of the speech and sounds among `nodes`, as a whole. */
export function describeRecording(nodes: readonly Node[]): Statement[] {
  const speech = nodes.filter((node) => node.type === 'speech')
  const sounds = nodes.filter((node) => node.type === 'sound')
  return [
    ...describeSpeakers(speech),
    ...describeLanguages(speech),
    ...describeScene(sounds, speech.length > 0),
    ...quoteKeySentences(speech),
  ]
}
