// npx tsx scripts/audio-fixtures.ts [SYLLABLES]: makes test/fixtures/audio again.
// It installs Piper outside the project, and needs Debian's gcin-voice, or its folder `ogg` as SYLLABLES.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Said, toRttm, transcriptOf } from '../bench/audio/labels.ts'
import { atLevel, decode, encode, inTurn, mix } from '../bench/audio/samples.ts'
import { PIPER_VOICES, SPEECH_LEVEL, speak } from '../bench/audio/voices.ts'
import { ROOT } from '../bench/support.ts'

interface Fixture {
  /** What is said in one breath, and by whom. */
  lines: [voice: string, text: string][]
  /** Seconds before each line, in rotation. */
  gaps: number[]
  /** What a line is. */
  unit: 'utterances' | 'words'
}

const FOLDER = join(ROOT, 'test', 'fixtures', 'audio')
const OPUS = ['-c:a', 'libopus', '-b:a', '16k']
/** Seconds of silence at the end. */
const TAIL = 0.4

/** One voice of Debian's gcin-voice, which has each Mandarin syllable recorded. Whisper cannot follow eSpeak NG's. */
const SYLLABLES = 'gcin-voice'
const READINGS: Record<string, string> = {
  '今天下午三点钟，': 'ㄐㄧㄣ ㄊㄧㄢ ㄒㄧㄚ4 ㄨ3 ㄙㄢ ㄉㄧㄢ3 ㄓㄨㄥ',
  '我们一起去看电影。': 'ㄨㄛ3 ㄇㄣ2 ㄧ4 ㄑㄧ3 ㄑㄩ4 ㄎㄢ4 ㄉㄧㄢ4 ㄧㄥ3',
}
const syllableFolder = process.argv[2] ?? '/usr/share/gcin-voice/ogg'

function fromSyllables(text: string): Float32Array {
  const syllables = READINGS[text]!.split(' ').map((name) => decode(join(syllableFolder, name, '5.ogg')))
  return atLevel(mix(inTurn(syllables)), SPEECH_LEVEL)
}

const { linda, john, cori } = PIPER_VOICES
const by = (voice: string, texts: string[]): Fixture['lines'] => texts.map((text) => [voice, text])

const FIXTURES: Record<string, Fixture> = {
  short: {
    unit: 'utterances',
    gaps: [0.5],
    lines: by(linda, [
      'The ferry left the harbour at seven with 42 passengers on board.',
      'Captain Okonedo has made the same crossing since 1998.',
    ]),
  },
  long: {
    unit: 'utterances',
    gaps: [0.5, 0.3, 0.4, 0.25],
    lines: by(linda, [
      'A small anchor can move a large ship.',
      'The crew carry it out in a boat, drop it in deep water, and then pull on the rope.',
      'Slowly the ship comes up to the anchor, and the work begins again.',
      'Sailors used this method when there was no wind, or when the river was too narrow for sails.',
      'It was hard work, and a whole day might bring them only three miles.',
      'Today most ships have engines, but the small anchor is still kept on board.',
      'If a boat runs onto the sand, the owner waits for the tide and pulls it free.',
      'A second anchor also stops the boat from turning in a crowded bay.',
      'Every spring the rope should be washed, dried, and checked for damage.',
      'A good anchor will last for more than 50 years.',
    ]),
  },
  conversation: {
    unit: 'utterances',
    gaps: [0.5, 0.4, 0.6],
    lines: [
      [linda, 'Good morning. Did the new engine arrive yesterday?'],
      [john, 'Yes, it came in the afternoon, but two of the parts were missing.'],
      [cori, 'I called the factory, and they promised to send them by Friday.'],
      [linda, 'Then we can test the boat on Monday, if the weather is good.'],
      [john, 'That works for me. I will bring the tools and some fuel.'],
      [cori, 'Thank you both. I will tell the customer this evening.'],
    ],
  },
  words: {
    unit: 'words',
    gaps: [0.5, 0.2, 0.4, 0.1, 0.3],
    lines: by(linda, 'seven yellow boats carried 300 people across water before sunday morning'.split(' ')),
  },
  mandarin: {
    unit: 'utterances',
    gaps: [0.5],
    lines: by(SYLLABLES, Object.keys(READINGS)),
  },
}

mkdirSync(FOLDER, { recursive: true })
const labels = []
for (const [name, { lines, gaps, unit }] of Object.entries(FIXTURES)) {
  const spoken = new Map<string, Float32Array[]>()
  for (const voice of new Set(lines.map(([voice]) => voice))) {
    const texts = lines.filter((line) => line[0] === voice).map(([, text]) => text)
    spoken.set(voice, voice === SYLLABLES ? texts.map(fromSyllables) : await speak(voice, texts))
  }
  const pieces = lines.map(([voice]) => spoken.get(voice)!.shift()!)
  const said = inTurn(pieces, (index) => gaps[index % gaps.length]!).map(
    (placed, index): Said => ({ ...placed, speaker: lines[index]![0], text: lines[index]![1] }),
  )
  encode(mix(said, TAIL), join(FOLDER, `${name}.opus`), OPUS)
  if (spoken.size > 1) writeFileSync(join(FOLDER, `${name}.rttm`), toRttm(name, said))
  labels.push({ file: `${name}.opus`, ...transcriptOf(said, unit) })
}
writeFileSync(join(FOLDER, 'labels.json'), `${JSON.stringify(labels, null, 2)}\n`)
