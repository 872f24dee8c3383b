// The public recordings that material is assembled from.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Half, halfOf } from '../../src/evaluate/scope.ts'
import { decode } from './samples.ts'

export type Share = Half | 'whole'

export interface Clip {
  /** The file's name. */
  source: string
  samples: Float32Array
}

export interface Utterance extends Clip {
  text: string
  speaker?: string
}

export interface SoundClip extends Clip {
  label: string
  groups: string[]
}

export interface Sources {
  english: Utterance[]
  mandarin: Utterance[]
  sounds: SoundClip[]
}

export const FOLDERS = {
  english: 'speech-librispeech',
  mandarin: 'speech-aishell',
  meetings: 'diarization-pyannote',
  esc10: 'sounds-esc10',
  freesound: 'sounds-freesound',
} as const

/** In the order of their labels. */
export function clipsIn<Kind extends Clip>(folder: string, share: Share): Kind[] {
  const labels: { file: string }[] = JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8'))
  return labels
    .filter(({ file }) => share === 'whole' || halfOf(file) === share)
    .map(({ file, ...label }) => ({ ...label, source: file, samples: decode(join(folder, file)) }) as Kind)
}

export function readSources(data: string, share: Share): Sources {
  return {
    english: clipsIn(join(data, FOLDERS.english), share),
    mandarin: clipsIn(join(data, FOLDERS.mandarin), share),
    sounds: [FOLDERS.esc10, FOLDERS.freesound].flatMap((name) => clipsIn<SoundClip>(join(data, name), share)),
  }
}

export function halfIn({ english, mandarin, sounds }: Sources, half: Half): Sources {
  const own = <Kind extends Clip>(clips: Kind[]) => clips.filter(({ source }) => halfOf(source) === half)
  return { english: own(english), mandarin: own(mandarin), sounds: own(sounds) }
}
