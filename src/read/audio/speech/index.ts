// The words of a part.
import type { FoundModel } from '../../../engines/models/index.ts'
import type { HeardWord, WhisperFiles } from '../../../engines/speech/types.ts'
import type { Interval, Listener, Part,  Transcript } from '../types.ts'
import { joinAt } from './joins.ts'
import { inRecording, inWindow, packWindows, samplesOf, type Window } from './windows.ts'

export async function transcribe(part: Part, stretches: Interval[], listener: Listener): Promise<Transcript> {
  const engine = `whisper-${listener.options.speechModel ?? 'base'}` as const
  if (stretches.length === 0) return { words: [], engine }
  const model = await listener.services.findModel(engine)
  listener.models.add(model.id)
  const windows = packWindows(part, stretches)
  const heard = await Promise.all(windows.map((window) => hearWindow(part, window, stretches, model, listener)))
    const words = heard.reduce((before, after, index) => {
    const { handover } = windows[index - 1]!
    return handover === undefined ? [...before, ...after] : joinAt(handover, before, after)
  })
  return { words, engine }
}

async function hearWindow(
  part: Part,
  window: Window,
  stretches: Interval[],
  { files, content }: FoundModel,
  { services, options }: Listener,
): Promise<HeardWord[]> {
  const words = await services.recognize({
    files: files as unknown as WhisperFiles,
    content,
    samples: samplesOf(part, window),
    stretches: inWindow(window, stretches),
    languages: options.language?.split(',') ?? [],
    terms: options.vocabulary?.split(',') ?? [],
  })
  const placed = (time: Interval) => time.map((seconds) => inRecording(window, seconds)) as Interval
  return words.map((word) => ({ ...word, time: placed(word.time), heart: placed(word.heart) }))
}
