// Speech recognition through the real command, with the real models.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { only } from '../support/models.ts'
import { kedge } from '../support/run.ts'
import { made, source } from './decoding-support.ts'

const fixture = (name) => fileURLToPath(new URL(`../fixtures/audio/${name}`, import.meta.url))
const LABELS = JSON.parse(readFileSync(fixture('labels.json'), 'utf8'))
const truthOf = (name) => LABELS.find(({ file }) => file === name)
const wordsIn = (text) => text.toLowerCase().match(/[a-z]+|\d+/g)

async function hear(path, args = [], env = {}) {
  const flags = ['--to', 'json', '--speakers', '1', '--sounds', 'none', ...args]
  const { stdout, status } = await kedge('.', [path, ...flags], { env })
  const record = JSON.parse(stdout)
  const speech = record.nodes.filter(({ type }) => type === 'speech')
  const words = speech.flatMap(({ text, words = [] }) =>
    words.map(({ range, anchor }) => ({ text: text.slice(...range), time: anchor.time })),
  )
  const problems = record.problems.map(({ code, severity }) => `${severity} ${code}`)
  return { record, speech, words, problems, status, text: speech.map(({ text }) => text).join(' ') }
}

describe('speech', { timeout: 120_000 }, () => {
  test('has punctuation, numbers and its language', async () => {
    const { text, record } = await hear(fixture('short.opus'))
    expect(text).toMatch(
      /^The ferry left the harbou?r at (7|seven),? with 42 passengers on board\. Captain .* since 1998\.$/,
    )
    expect(record.language).toBe('en')
    expect(record.producer.models).toContain('whisper-base')
  })

  test('takes a name from the vocabulary, and no term that was not said', async () => {
    const [plain, told] = [
      await hear(fixture('short.opus')),
      await hear(fixture('short.opus'), ['--vocabulary', ' Jupiter, Okonedo ,Kubernetes,']),
    ]
    expect(plain.text).not.toContain('Okonedo')
    expect(told.text).toBe(plain.text.replace(/(?<=Captain )\w+/, 'Okonedo'))
  })

  test('times every word, numbers too', async () => {
    const { words } = await hear(fixture('words.opus'))
    const truth = truthOf('words.opus').words
    expect(words).toHaveLength(truth.length)
    for (const [index, { time }] of words.entries()) {
      expect(Math.abs(time[0] - truth[index].time[0])).toBeLessThan(0.1)
      expect(Math.abs(time[1] - truth[index].time[1])).toBeLessThan(0.2)
    }
  })

  test.each([
    ['with its pauses', ''],
    ['with none', '-af silenceremove=stop_periods=-1:stop_duration=0.05:stop_threshold=-55dB'],
  ])('loses and doubles no word between windows, %s', async (_, filter) => {
    const { text } = await hear(made('long.wav', ['-i', fixture('long.opus')], filter))
    const [found, truth] = [wordsIn(text), wordsIn(truthOf('long.opus').text)]
    expect(found).toHaveLength(truth.length)
    expect(found.filter((word, index) => word !== truth[index]).length).toBeLessThan(6)
  })

  test('finds the language of each stretch, and writes Chinese in the script that is asked for', async () => {
    const inputs = ['short.opus', 'mandarin.opus', 'short.opus'].flatMap((name) => ['-i', fixture(name)])
    const path = made('both.wav', inputs, '-filter_complex concat=n=3:v=0:a=1')
    const { speech, text } = await hear(path)
    expect(speech.map(({ language }) => language).filter((own, index, all) => own !== all[index - 1])).toEqual([
      'en',
      'zh',
      'en',
    ])
    expect(text).toContain('我们一起去看电影。')
    expect(text.match(/passengers on board/g)).toHaveLength(2)
    expect((await hear(fixture('mandarin.opus'), ['--language', 'zh-TW'])).text).toContain('我們一起去看電影')
  })

  test.each([
    ['silence', source(5, '0')],
    ['noise', ['-f', 'lavfi', '-i', 'anoisesrc=d=8:c=pink:seed=1']],
    ['a tune', source(8, '0.3*sin(2*PI*220*pow(2,floor(mod(t*5,7))/6)*t)*exp(-3*mod(t,0.2))')],
  ])('is not found in %s', async (_, input) => {
    expect(await hear(made('none.wav', input))).toMatchObject({ words: [], problems: [], status: 0 })
  })

  test('is heard by the tiny model when asked, or when base cannot be had', async () => {
    const asked = await hear(fixture('short.opus'), ['--speech-model', 'tiny'])
    expect(asked.text).toContain('passengers on board')
    expect(asked).toMatchObject({ speech: [{ engine: 'whisper-tiny' }], problems: [] })
    const forced = await hear(fixture('short.opus'), ['--offline'], only(['whisper-tiny', 'pyannote-segmentation-3.0']))
    expect(forced).toMatchObject({ text: asked.text, problems: ['degraded speech-fallback'], status: 0 })
  })

  test('is lost, with the cure, when no model can be had', async () => {
    const heard = await hear(fixture('short.opus'), ['--offline'], only(['pyannote-segmentation-3.0']))
    expect(heard).toMatchObject({ words: [], problems: ['lost speech-unread'], status: 1 })
    expect(heard.record.problems[0].message).toContain('kedge models pull whisper-base')
    expect(heard.speech.length).toBeGreaterThan(0)
  })

  test('in a language that the recogniser does not know is refused', async () => {
    const { record, status } = await hear(fixture('short.opus'), ['--language', 'eo'])
    expect(status).toBe(1)
    expect(record.problems[0].message).toContain('knows no language "eo"')
  })
})
