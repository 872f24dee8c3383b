// Folders of assembled recordings, which `kedge eval` reads.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Half, halfOf } from '../../src/evaluate/scope.ts'
import { seededRandom } from '../../src/marks/random.ts'
import type { Random } from './chance.ts'
import type { Fault } from './degrade.ts'
import { toRttm } from './labels.ts'
import { bilingual, conversations, degraded, joined, type Recording, scenes, wordByWord } from './recordings.ts'
import { encode } from './samples.ts'
import { halfIn, type Share, type Sources } from './sources.ts'

type Made = Recording & { share: Share }
type Maker = (sources: Sources, share: Share) => Promise<Made[]>

const SEEDS: Record<Share, number> = { whole: 0, tune: 1, 'held-out': 2 }
export const HALVES: Half[] = ['tune', 'held-out']

/** The whole is one recording too. Each utterance's id tells its half. */
const asOne =
  (make: (sources: Sources, random: Random) => Recording): Maker =>
  async (sources, share) => [{ ...make(sources, seededRandom(SEEDS[share])), share }]

/** The whole is the recordings of both halves. */
const byHalf =
  (make: (sources: Sources, random: Random, half: Half) => Recording[] | Promise<Recording[]>): Maker =>
  async (sources, share) => {
    const made: Made[] = []
    for (const half of share === 'whole' ? HALVES : [share]) {
      const recordings = await make(halfIn(sources, half), seededRandom(SEEDS[half]), half)
      made.push(...recordings.map((recording) => ({ ...recording, share: half })))
    }
    return made
  }

const withFaults = (...faults: Fault[]) => asOne(({ english }, random) => degraded(english, faults, random))

export const SETS = {
  english: asOne(({ english }) => joined(english)),
  mandarin: asOne(({ mandarin }) => joined(mandarin)),
  'english-degraded': withFaults('voice', 'reverberation', 'noise'),
  'english-noise': withFaults('noise'),
  'english-reverberation': withFaults('reverberation'),
  'english-voice': withFaults('voice'),
  bilingual: asOne(bilingual),
  words: byHalf((_, random, half) => wordByWord(half, random)),
  conversations: byHalf(conversations),
  scenes: byHalf(scenes),
} satisfies Record<string, Maker>

export type SetName = keyof typeof SETS

/** Writes the set in a folder of its name within `parent`, and gives that folder. */
export async function makeSet(set: SetName, sources: Sources, share: Share, parent: string): Promise<string> {
  const folder = join(parent, set)
  mkdirSync(folder, { recursive: true })
  const labels = (await SETS[set](sources, share)).map((recording) => {
    const stem = stemOf(recording)
    encode(recording.samples, join(folder, `${stem}.flac`))
    if (recording.turns) writeFileSync(join(folder, `${stem}.rttm`), toRttm(stem, recording.turns))
    return { file: `${stem}.flac`, ...recording.label }
  })
  writeFileSync(join(folder, 'labels.json'), `${JSON.stringify(labels, null, 1)}\n`)
  return folder
}

/** `--half` goes by a file's name, so the name is numbered until it falls in the half that the file was made from. */
function stemOf({ name, share }: Made): string {
  if (share === 'whole') return name
  for (let number = 1; ; number++) if (halfOf(`${name}-${number}.flac`) === share) return `${name}-${number}`
}
