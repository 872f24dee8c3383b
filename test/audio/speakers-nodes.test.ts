// From voices and words to `speech` nodes.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nodesOf } from '../../src/read/audio/speakers/nodes.ts'
import { findTurns } from '../../src/read/audio/speakers/turns.ts'

const voice = (speaker, start, end, overlapped = false) => ({ speaker, time: [start, end], overlapped })

/** Words of half a second each, one after another. */
const saying = (start, text, language = 'en') =>
  text.split(/(?= )|(?<=\p{sc=Han})(?=\p{sc=Han})/u).map((word, index) => ({
    text: language === 'en' && index === 0 ? ` ${word}` : word,
    time: [start + index / 2, start + (index + 1) / 2],
    confidence: 0.8,
    language,
  }))

const nodes = (voiced, words) => nodesOf(findTurns(voiced, words), words && 'whisper-base')
const told = (voiced, words) =>
  nodes(voiced, words).map(({ speaker, anchors, text }) => [speaker, ...anchors[0].time, text])

test('a node has its words in NFC, and covers the voice around them', () => {
  expect(nodes([voice(7, 0.80004, 2.3)], saying(1, 'Cafe\u0301 time.'))).toEqual([
    {
      type: 'speech',
      anchors: [{ time: [0.8, 2.3] }],
      engine: 'whisper-base',
      confidence: 0.8,
      language: 'en',
      speaker: 'S1',
      text: 'Caf\u00e9 time.',
      words: [
        { range: [0, 4], anchor: { time: [1, 1.5] }, confidence: 0.8 },
        { range: [5, 10], anchor: { time: [1.5, 2] }, confidence: 0.8 },
      ],
    },
  ])
})

test('a change of speaker that is a little off moves to the end of the sentence', () => {
  const heard = told([voice(0, 0, 1.85), voice(1, 1.85, 3)], saying(0, 'Are you there? Yes I am.'))
  expect(heard.map((node) => node[3])).toEqual(['Are you there?', 'Yes I am.'])
})

test("a second voice under the first's words is a node without any", () => {
  const voiced = [voice(0, 0, 3, true), voice(1, 1, 2, true)]
  expect(told(voiced, saying(0, 'and so we went on home'))).toEqual([
    ['S1', 0, 3, 'and so we went on home'],
    ['S2', 1, 2, ''],
  ])
})

test('a stranger far from all words is told of only where recognition did not run', () => {
  const voiced = [voice(1, 0, 2), voice(0, 10, 11), voice(0, 20, 21)]
  expect(told(voiced, saying(10, 'Good dog.'))).toEqual([
    ['S1', 10, 11, 'Good dog.'],
    ['S1', 20, 21, ''],
  ])
  expect(told(voiced, [])).toEqual([])
  expect(told(voiced).map(([speaker]) => speaker)).toEqual(['S1', 'S2', 'S2'])
})

test('a long pause and a change of language end a node, and a short pause does not', () => {
  const words = [...saying(0, 'One.'), ...saying(1, 'Two.'), ...saying(4, 'Three'), ...saying(4.5, '你好。', 'zh')]
  expect(told([voice(0, 0, 0.5), voice(0, 1, 1.5), voice(0, 4, 5.5)], words)).toEqual([
    ['S1', 0, 1.5, 'One. Two.'],
    ['S1', 4, 4.5, 'Three'],
    ['S1', 4.5, 5.5, '你好。'],
  ])
})

test('unbroken speech is cut after the last sentence that ends within 30 seconds', () => {
  const words = saying(0, `${'So it goes on, and on and on. '.repeat(20)}`.trim())
  expect(told([voice(0, 0, 80)], words).map(([, start, end]) => [start, end])).toEqual([
    [0, 28],
    [28, 56],
    [56, 80],
  ])
})

test('whatever the voices, every word is in one node, in order and inside its time', () => {
  const steps = (most) =>
    fc.array(fc.tuple(fc.nat(most), fc.integer({ min: 1, max: 20 }), fc.nat(2)), { maxLength: 40 })
  const property = fc.property(steps(40), steps(30), (pieces, spoken) => {
    let [start, end] = [0, 0]
    const voiced = pieces.map(([step, length, speaker]) => {
      start += step
      return voice(speaker, start / 10, (start + length) / 10)
    })
    const words = spoken.map(([pause, length], index) => {
      end += pause + length
      return { text: ` w${index}`, time: [(end - length) / 10, end / 10], confidence: 1, language: 'en' }
    })
    const all = nodes(voiced, words)
    const starts = all.map(({ anchors }) => anchors[0].time[0])
    expect(starts).toEqual(starts.toSorted((a, b) => a - b))
    const placed = all.flatMap(({ text, words: own, anchors: [{ time }] }) =>
      own.map(({ range, anchor }) => [
        ` ${text.slice(...range)}`,
        anchor.time[0] >= time[0] && anchor.time[1] <= time[1],
      ]),
    )
    expect(placed).toEqual(words.map(({ text }) => [text, true]))
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})
