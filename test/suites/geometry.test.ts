import { expect, test } from 'vitest'
import { SAVED_AS_RECORD } from '../../src/evaluate/suites/common/records.ts'
import { geometry } from '../../src/evaluate/suites/geometry/index.ts'
import { scratch } from '../support/run.ts'
import { scoreTexts, windows } from './support.ts'

const PLACES = { A: [50, 10], B: [10, 90], C: [90, 90], D: [50, 90] }
const TRUTH = {
  width: 100,
  height: 100,
  point_positions: PLACES,
  line_instances: ['AB', 'AC', 'AD', 'BD', 'DC', 'BC'],
  diagram_logic_forms: [
    'PointLiesOnLine(D, Line(B, C))',
    'Perpendicular(Line(A, D), Line(C, D))',
    'Equals(LengthOf(Line(A, B)), LengthOf(Line(A, C)))',
    'Equals(LengthOf(Line(D, A)), 2\\sqrt{3})',
    'Equals(MeasureOf(Angle(A, B, C)), 2x-5)',
    'Equals(MeasureOf(angle 1), MeasureOf(Angle(B, A, D)))',
  ],
}
const RIGHT = [
  ['on-line', 'D CB', '', 'measured'],
  ['perpendicular', 'DB DA'],
  ['equal-length', 'CA BA'],
  ['length', 'AD', '2√3 cm'],
  ['angle', 'DBA', '(2x − 5)°'],
  ['angle-name', 'DAB', '1'],
]

async function score(relations, places = PLACES, labels = {}) {
  const nodes = [
    ...Object.entries(places).map(([id, [x, y]]) => ({
      id,
      type: 'point',
      label: labels[id] ?? id,
      at: [x / 100, y / 100],
    })),
    ...['AB', 'AC', 'AD', 'BDC'].map((points) => ({ type: 'line', points: [...points] })),
    ...relations.map(([relation, of, text = '', read = 'marked']) => ({
      type: 'relation',
      relation,
      of: of.split(' ').map((ids) => [...ids]),
      text,
      read,
    })),
  ]
  const folder = scratch({ 'a.png': '', 'a.json': windows(JSON.stringify(TRUTH, null, 1)) })
  return scoreTexts(geometry, folder, { a: { text: '', record: { nodes } } })
}

test('other names for a line or an angle match, and what was only measured is not scored', async () => {
  const { columns } = await score([...RIGHT, ['parallel', 'AB AC', '', 'measured']])
  expect(columns).toEqual({ points: 100, segments: 100, relations: 100 })
})

test.each([
  ['the angle on the other side', ['angle-name', 'DAC', '1']],
  ['another number', ['angle-name', 'DAB', '2']],
  ['a measure in place of a name', ['angle', 'DAB', '1']],
])('%s is wrong', async (_, relation) => {
  expect((await score([...RIGHT.slice(0, 5), relation])).columns.relations).toBeCloseTo((100 * 5) / 6)
})

test('a point out of place or wrongly named is lost, with all that is said of it', async () => {
  for (const { columns } of [await score(RIGHT, { ...PLACES, A: [55, 10] }), await score(RIGHT, PLACES, { A: 'R' })])
    expect(columns).toEqual({ points: 75, segments: 50, relations: expect.closeTo(100 / 6) })
  expect((await score(RIGHT, { ...PLACES, A: [54, 10] })).columns.points).toBe(100)
})

test('no output scores nothing, and damaged labels are named', async () => {
  expect((await scoreTexts(geometry, scratch({ 'a.png': '', 'a.json': JSON.stringify(TRUTH) }), {})).overall).toBe(0)
  await expect(geometry.open(scratch({ 'a.png': '', 'a.json': '{}' }))).rejects.toThrow(/a\.json: it should hold/)
  await expect(geometry.open(scratch())).rejects.toThrow(/is not Geometry3K/)
})

test('a missing record is named by its file', () => {
  expect(Object.keys(SAVED_AS_RECORD.filesToSave({ id: 'a', path: 'a.png' }, { text: '' }))).toEqual(['a.json'])
})
