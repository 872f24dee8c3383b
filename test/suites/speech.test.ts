import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { speech } from '../../src/evaluate/suites/speech/index.ts'
import { tokensOf } from '../../src/evaluate/suites/speech/tokens.ts'
import { align, editDistance } from '../../src/marks/edit-distance.ts'
import { kedge, scratch } from '../support/run.ts'
import { scoreSaved, windows } from './support.ts'

const normal = (text) =>
  tokensOf(text)
    .map(({ text }) => text)
    .join(' ')
const scoreOf = (labels, files) => scoreSaved(speech, { 'labels.json': JSON.stringify(labels) }, files)

describe('the normaliser', () => {
  test.each([
    ['Mr. O’Neil can’t come; he’s been ill.', 'mister oneil can not come he has been ill'],
    ["Um, we'd've gone [applause] up-stairs", 'we would have gone up stairs'],
    ['The grey colours of the centre, travelled & realised', 'the gray colors of the center traveled and realized'],
    ['four hours, our rise, a café in the U.S.', '4 hours our rise a cafe in the us'],
    ['constructor', 'constructor'],
  ])('%s', (text, wanted) => expect(normal(text)).toBe(wanted))

  test.each([
    ['forty-two', '42', '42'],
    ['a hundred and five', '105', '105'],
    ['two million three hundred thousand and twelve', '2,300,012', '2300012'],
    ['nineteen ninety eight', '1998', '1998'],
    ['nineteen oh five', '1905', '1905'],
    ['twelve hundred', '1,200', '1200'],
    ['the nineteen sixties', "the 1960's", 'the 1960s'],
    ['twenty first of May', '21st of May', '21th of may'],
    ['three point one four', '3.14', '3.14'],
    ['one point one million dollars', '$1.1 million', '1100000 dollars'],
    ['fifty per cent', '50%', '50 percent'],
    ['seven thirty p m', '7:30 p m', '730 p m'],
    ['one second', '1 second', '1 2th'],
    ['two and two', '2 and 2', '2 and 2'],
    ['二零零八年', '2008年', '二 零 零 八 年'],
    ['两千零五十人', '2050人', '二 千 零 五 十 人'],
    ['增长百分之十二点五', '增长 １２．５％', '增 长 百 分 之 十 二 点 五'],
    ['十万零一十元', '100010元', '十 万 零 一 十 元'],
  ])('%s is %s', (words, figures, wanted) => expect([normal(words), normal(figures)]).toEqual([wanted, wanted]))
})

test('an alignment costs the edit distance', () => {
  const symbols = fc.array(fc.nat(3), { maxLength: 90, size: 'max' })
  fc.assert(
    fc.property(symbols, symbols, (a, b) => {
      const pairs = [...align(a, b).entries()].filter(([, partner]) => partner >= 0)
      expect(pairs.every(([, partner], at) => at === 0 || partner > pairs[at - 1][1])).toBe(true)
      const substituted = pairs.filter(([at, partner]) => a[at] !== b[partner]).length
      expect(a.length + b.length - 2 * pairs.length + substituted).toBe(editDistance(a, b))
    }),
    { seed: 1 },
  )
})

describe('the error', () => {
  test('is pooled over the recordings, and a missing output loses all its words', async () => {
    const labels = [
      { file: 'a.wav', text: 'the cat sat on the mat today' },
      { file: 'b.wav', text: 'it rained hard' },
      { file: 'silence.wav', text: '' },
    ]
    const { columns, results } = await scoreOf(labels, {
      'a.txt': 'The hat sat on the mat today.',
      'silence.txt': 'Bye',
    })
    expect(columns).toEqual({ word_error: 50, substituted: 10, deleted: 30, inserted: 10 })
    expect(results.map(({ reason }) => reason)).toEqual([
      '1 wrong in 7: "hat" for "cat"',
      'there is no output',
      '1 wrong in 0: "bye" for ""',
    ])
  })

  test('is of characters in Chinese, where traditional script is wrong', async () => {
    const utterances = [{ text: '今天天气很好很好' }, { text: 'good morning' }]
    const scores = await scoreOf([{ file: 'a.wav', utterances }], { 'a.txt': '今天天氣，很好很好。Good morning!' })
    expect(scores).toMatchObject({ columns: { character_error: 12.5, word_error: 0 }, overall: 10 })
  })

  test('is found in three hours of words', async () => {
    const words = Array.from({ length: 30_000 }, (_, at) =>
      `w${(at * 7919) % 5003}`.replace(/\d/g, (d) => 'bcdfgjklpq'[d]),
    )
    const heard = words.map((word, at) => (at % 100 === 0 ? '' : at % 100 === 50 ? 'other' : word))
    const { columns, results } = await scoreOf([{ file: 'a.wav', text: words.join(' ') }], { 'a.txt': heard.join(' ') })
    expect(columns).toEqual({ word_error: 2, substituted: 1, deleted: 1, inserted: 0 })
    expect(results).toHaveLength(750)
  })
})

test('a word starts on time within 0.2 s, and one that is missing does not', async () => {
  const words = ['Pay', '$25', 'for', 'blue', 'fish'].map((text, at) => ({ text, time: [at, at + 0.5] }))
  const starts = { Pay: 0.2, twenty: 1, five: 1.3, dollars: 1.6, for: 2.21, glue: 3 }
  const segment = {
    text: Object.keys(starts).join(' '),
    words: Object.entries(starts).map(([word, start]) => ({ word: ` ${word}`, start })),
  }
  const { columns } = await scoreOf([{ file: 'a.wav', words }], { 'a.json': JSON.stringify({ segments: [segment] }) })
  expect(columns.word_starts).toBe(60)
  expect(columns.right_word_starts).toBeCloseTo(200 / 3)
})

describe('saved output', () => {
  const labels = [{ file: 'a.wav', text: 'salt and pepper 42 times' }]
  const FILES = {
    'a.txt': 'Salt & pepper,\n\n42 times.\n',
    'a.srt':
      '1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Salt</i> &\npepper,\n\n2\n00:00:02,000 --> 00:00:03,000\n42\n\n' +
      '3\n00:00:03,000 --> 00:00:04,000\n[music] times.\n',
    'a.wav.vtt':
      'WEBVTT\n\nNOTE not speech\n\nfirst\n00:01.000 --> 00:02.000 align:start\n<v Ann>Salt &amp; <00:01.500>pepper,\n\n' +
      'second\n00:02.000 --> 00:03.000\n42 times.\n',
  }

  test.each(Object.entries(FILES))('%s is read, also as Windows saves it', async (name, text) => {
    for (const own of [text, windows(text)]) expect((await scoreOf(labels, { [name]: own })).overall).toBe(0)
  })

  test.each([
    ['a.srt', 'Salt and pepper', 'it has no cue'],
    ['a.srt', '1\n00:00:05,000 --> 00:00:02,000\nSalt', 'lacks a start and a later end'],
    ['a.json', '{"words": []}', 'neither a record'],
  ])('a wrong %s is refused', async (name, text, cause) => {
    await expect(scoreOf(labels, { [name]: text })).rejects.toThrow(cause)
  })
})

test('wrong labels are refused', async () => {
  await expect(scoreOf({}, {})).rejects.toThrow('should be a list')
  await expect(scoreOf([{ file: 'a.wav' }], {})).rejects.toThrow('"a.wav" lacks its "text"')
  await expect(scoreOf([{ file: 'a.wav', words: [{ text: 'a' }] }], {})).rejects.toThrow('without a "time"')
})

test('the command scores kedge, and its saved record alike', async () => {
  const fixtures = join(import.meta.dirname, '..', 'fixtures', 'audio')
  const labels = JSON.parse(readFileSync(join(fixtures, 'labels.json'), 'utf8'))
  const folder = scratch({
    'data/labels.json': JSON.stringify(labels.filter(({ file }) => file === 'words.opus')),
    'data/words.opus': readFileSync(join(fixtures, 'words.opus')),
  })
  const score = async (...flags) =>
    JSON.parse((await kedge(folder, ['eval', 'speech', 'data', '--to', 'json', ...flags])).stdout)
  const own = await score('--save-predictions', 'out')
  expect(own.columns.word_error).toBeLessThan(30)
  expect(own.columns.word_starts).toBeGreaterThan(40)
  expect((await score('--predictions', 'out')).columns).toEqual(own.columns)
})

test("a report shows a recording's transcript, and tries to draw no page", async () => {
  const folder = scratch({ 'data/labels.json': '[{"file": "a.wav", "text": "yes"}]', 'out/a.txt': 'Perhaps.' })
  await kedge(folder, ['eval', 'speech', 'data', '--predictions', 'out', '--report', 'r.html'])
  const page = readFileSync(join(folder, 'r.html'), 'utf8')
  expect(page).toContain('Perhaps.')
  expect(page).not.toContain('could not be drawn')
})
