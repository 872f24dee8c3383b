import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sounds } from '../../src/evaluate/suites/sounds/index.ts'
import { speakers } from '../../src/evaluate/suites/speakers/index.ts'
import { bestTotal } from '../../src/marks/matching.ts'
import { scoreSaved, windows } from './support.ts'

const rttm = (turns, name = 'a') =>
  turns.map(([who, start, end]) => `SPEAKER ${name} 1 ${start} ${end - start} <NA> <NA> ${who} <NA> <NA>\n`).join('')

const record = (nodes) =>
  JSON.stringify({
    schema: 'kedge/1',
    sources: [],
    nodes: nodes.map(([fields, ...time]) => ({ ...fields, anchors: [{ time }] })),
  })

test('the best pairing is that of trying them all', () => {
  const tryAll = ([row, ...rest], taken = []) =>
    row
      ? Math.max(
          tryAll(rest, taken),
          ...row.map((merit, column) => (taken.includes(column) ? 0 : merit + tryAll(rest, [...taken, column]))),
        )
      : 0
  const rowsOf = (width) => fc.array(fc.array(fc.nat(20), { minLength: width, maxLength: width }), { maxLength: 5 })
  fc.assert(
    fc.property(fc.nat(5).chain(rowsOf), (merits) => bestTotal(merits) === tryAll(merits)),
    { seed: 1, numRuns: 300 },
  )
})

describe('speakers', () => {
  const TRUTH = [
    ['Ann', 0, 12],
    ['Bob', 10, 18],
  ]
  const FOUND = [
    ['x', 0, 14],
    ['y', 14, 19],
  ]
  const scoreOf = (files, truth = TRUTH) => scoreSaved(speakers, { 'm/a.flac': '', 'm/a.rttm': rttm(truth) }, files)

  test.each([
    ['m/a.rttm', rttm(FOUND)],
    ['a.rttm', windows(`;; comment\n${rttm(FOUND).replaceAll(' ', '\t')}${rttm(TRUTH, 'other')}`)],
    ['m/a.flac.json', record(FOUND.map(([speaker, ...time]) => [{ type: 'speech', text: '', speaker }, ...time]))],
    ['a.vtt', 'WEBVTT\n\n00:00.000 --> 00:14.000\n<v x>Hi\n\n00:14.000 --> 00:19.000\n<v y>Ho\n'],
  ])('%s has the three parts of the error, with the overlap missed', async (name, text) => {
    const { columns } = await scoreOf({ [name]: text })
    expect(columns).toEqual({ diarization_error: 25, missed: 10, false_alarm: 5, confusion: 10, right_count: 100 })
  })

  test('the mapping is the best one, which does not start with the best pair', async () => {
    const truth = [
      ['Ann', 0, 14],
      ['Bob', 14, 20],
    ]
    const found = [
      ['y', 0, 6],
      ['x', 6, 20],
    ]
    expect((await scoreOf({ 'a.rttm': rttm(found) }, truth)).overall).toBe(40)
  })

  test('a missing output misses all, and a damaged one is refused', async () => {
    expect((await scoreOf({})).columns).toMatchObject({ missed: 100, right_count: 0 })
    await expect(scoreOf({ 'a.rttm': 'SPEAKER a 1 2.0' })).rejects.toThrow('lacks the eight fields')
    await expect(scoreOf({ 'a.rttm': rttm([['x', 5, 3]]) })).rejects.toThrow('lacks a start and a later end')
  })
})

describe('sounds', () => {
  const scoreOf = (label, files) =>
    scoreSaved(sounds, { 'labels.json': JSON.stringify([{ file: 'a.ogg', ...label }]) }, files)

  test.each([
    ['0,2,Traffic\n2,3.5,Animals\n4,5,Animals', 100],
    ['0,3,Traffic\n0,2,Animals\n0,2,Animals', 0],
    ['0,5,Traffic\n0,5,Animals', 50],
    ['', 0],
  ])("a clip's group is the one with the most time: %j", async (table, wanted) => {
    expect((await scoreOf({ groups: ['Animals', 'Human Voice'] }, { 'a.csv': table })).overall).toBe(wanted)
  })

  const events = [
    { time: [0, 4], group: 'Human Voice' },
    { time: [2, 6], groups: ['Environmental Noise', 'Traffic'] },
    { time: [8, 10], group: 'Animals' },
  ]
  const nodes = [
    [{ type: 'speech', text: '', speaker: 'S1' }, 0, 4],
    [{ type: 'sound', group: 'Traffic' }, 4.5, 10.5],
  ]

  test.each([
    ['a.json', record(nodes)],
    ['a.txt', '0\t4\tspeech\n4.5\t10.5\ttraffic\n'],
    ['a.csv', windows('Sounds\nlabel;group;start;end\ntalk;Human Voice;0;4\n"bus; old";Traffic;4,5;10,5')],
    ['a.csv', '# by a tagger\nstart,end,group,label\n0,4E+00,speech,a;b\n4.5,10.5,Traffic,bus'],
    ['a.tsv', 'filename\tonset\toffset\tevent_label\na.ogg\t0\t4\thuman_voice\na.ogg\t4.5\t10.5\tTraffic'],
  ])('%s has its Key F1 and Time F1', async (name, text) => {
    const { columns } = await scoreOf({ events }, { [name]: text })
    expect(columns.key_f1).toBeCloseTo(80)
    expect(columns.time_f1).toBeCloseTo(55)
  })

  test('silence wants an empty output, not a missing one', async () => {
    expect((await scoreOf({ events: [] }, { 'a.csv': '' })).overall).toBe(100)
    expect((await scoreOf({ events: [] }, {})).overall).toBe(0)
  })

  test("an unknown group, and a spreadsheet's error, are refused", async () => {
    await expect(scoreOf({ events }, { 'a.csv': '#N/A,1,Traffic' })).rejects.toThrow('lacks a start')
    await expect(scoreOf({ events }, { 'a.csv': '0,1,dog' })).rejects.toThrow('"dog" is not a group')
  })
})
