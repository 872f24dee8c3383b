import { expect, test } from 'vitest'
import { checkRecord } from '../../src/interpret/check/record.ts'
import { toRttm } from '../../src/portable.ts'
import { allSaid, forAnyHeard, recording, sound, speech, voice } from './outputs-support.ts'

const segmentsOf = ({ nodes }) => nodes.filter(({ type }) => type === 'segment')
const shapeOf = (heard) => {
  const record = recording(heard)
  const named = new Map(record.nodes.map((node) => [node.id, node.label ?? (node.text || `(${node.speaker})`)]))
  return segmentsOf(record).map(({ anchors, speaker, members }) => [
    ...anchors[0].time,
    speaker,
    ...members.map((id) => named.get(id)),
  ])
}

test('an id is the starting millisecond and an ordinal, and a segment comes before its members', () => {
  const { nodes } = recording([sound('dog', 61.2, 62), speech('S1', 61.2, 'Down, boy.'), speech('S2', 3, 'Look.')])
  expect(nodes.map(({ id, type }) => `${id} ${type}`)).toEqual([
    't3000-0 segment',
    't3000-1 speech',
    't61200-0 segment',
    't61200-1 speech',
    't61200-2 sound',
  ])
})

test('a turn ends with another speaker or a long pause, which is longer inside a sentence', () => {
  const heard = [
    speech('S1', 0, 'We sail.'),
    speech('S1', 1, 'It is'),
    speech('S1', 5, 'late.'),
    speech('S1', 9, 'Well?'),
    speech('S2', 9.5, 'Yes.'),
  ]
  expect(shapeOf(heard)).toEqual([
    [0, 5.3, 'S1', 'We sail.', 'It is', 'late.'],
    [9, 9.3, 'S1', 'Well?'],
    [9.5, 9.8, 'S2', 'Yes.'],
  ])
})

test('a wordless voice behind a turn does not end it, and one on its own is a turn', () => {
  const heard = [
    speech('S1', 0, 'We sail at dawn'),
    voice('S2', 0.5, 1),
    speech('S1', 1.5, 'today.'),
    voice('S2', 2, 5),
  ]
  expect(shapeOf(heard)).toEqual([
    [0, 1.8, 'S1', 'We sail at dawn', '(S2)', 'today.'],
    [2, 5, 'S2', '(S2)'],
  ])
})

test('nor does a murmur in a pause, or a voice that goes on behind the next words', () => {
  const heard = [
    speech('S1', 0, 'Your role'),
    voice('S2', 0.6, 1.4),
    speech('S1', 1.3, 'is'),
    voice('S3', 1.5, 5),
    speech('S1', 2, 'to steer.', { pace: 2 }),
  ]
  expect(shapeOf(heard)).toEqual([[0, 6, 'S1', 'Your role', '(S2)', 'is', '(S3)', 'to steer.']])
})

test('a voice behind several turns leaves them in their order', () => {
  const heard = [voice('S3', 0, 4), speech('S1', 0.2, 'Ready?'), speech('S2', 0.6, 'Not quite yet.', { pace: 1 })]
  expect(shapeOf(heard).map(([, , speaker]) => speaker)).toEqual(['S1', 'S2'])
})

test('with no words at all, turns still follow the voices', () => {
  expect(shapeOf([voice('S1', 0, 5), voice('S2', 2, 3), voice('S1', 5.5, 7), voice('S2', 7, 8)])).toEqual([
    [0, 7, 'S1', '(S1)', '(S2)', '(S1)'],
    [7, 8, 'S2', '(S2)'],
  ])
})

test('sounds belong to the turns that they overlap, and make stretches between them', () => {
  const sounds = [sound('music', 0, 10.9), sound('dog', 20, 21), sound('crow', 22, 23), sound('rain', 30, 31)]
  expect(shapeOf([speech('S1', 10, 'Good evening.'), ...sounds])).toEqual([
    [0, 10, undefined, 'music'],
    [10, 10.6, 'S1', 'music', 'Good evening.'],
    [20, 23, undefined, 'dog', 'crow'],
    [30, 31, undefined, 'rain'],
  ])
})

test('a long stretch of sounds is cut where a new one starts', () => {
  expect(shapeOf([sound('wind', 0, 200), sound('crow', 30, 31), sound('dog', 70, 71)])).toEqual([
    [0, 70, undefined, 'wind', 'crow'],
    [70, 200, undefined, 'wind', 'dog'],
  ])
})

test('a monologue without a pause is cut between sentences, and its speaker loses no time', () => {
  const record = recording([speech('S1', 0, 'The tide turns twice in a day. '.repeat(100).trim())])
  const lengths = segmentsOf(record).map(({ anchors: [{ time }] }) => time[1] - time[0])
  expect(lengths).toHaveLength(4)
  for (const length of lengths) expect(length >= 15 && length <= 60).toBe(true)
  for (const { text } of record.nodes.filter(({ type }) => type === 'speech')) expect(text).toMatch(/^The .* day\.$/)
  expect(toRttm(record)).toBe('SPEAKER talk 1 0.000 210.000 <NA> <NA> S1 <NA> <NA>\n')
})

test('segments hold all speech once and every sound, and the record is sound', () => {
  forAnyHeard((heard) => {
    const record = recording(heard)
    expect(checkRecord(record)).toEqual([])
    expect(record.problems).toEqual([])
    expect(allSaid(record.nodes)).toBe(allSaid(heard))
    const starts = record.nodes.map(({ anchors }) => anchors[0].time[0])
    expect(starts).toEqual(starts.toSorted((a, b) => a - b))
    for (const { id, type, anchors } of record.nodes) {
      const holders = segmentsOf(record).filter(({ members }) => members.includes(id))
      if (type === 'sound') expect(holders).not.toEqual([])
      if (type !== 'speech') continue
      expect(holders).toHaveLength(1)
      const [start, end] = holders[0].anchors[0].time
      expect(start <= anchors[0].time[0] && anchors[0].time[1] <= end).toBe(true)
    }
  })
})
