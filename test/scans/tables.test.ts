// Tables whose rules stand close around their text, as TeX sets them.
import { expect, test } from 'vitest'
import { wordsOf } from '../../src/read/scan/words.ts'
import { line, pdfWith } from '../support/pdf.ts'
import { parse, rendered, toMarkdown, turn } from './support.ts'

const ROWS = [
  ['Variable', 'Story', 'Would'],
  ['Iron supply', '44.9%', '1,992'],
  ['Paying guests', '97.2%', '78,544'],
  ['Sulfur pipette', '35.5%', '5,353'],
  ['Hard going', '73.5%', '33,215'],
  ['Stir gently', '53.3%', '52,392'],
]
const COLUMNS = [60, 140, 185, 235]
const [TOP, PITCH] = [100, 11]

test.each([0.4, -0.7])(
  'a close table that is scanned at %f degrees has its rows apart, and none in bold',
  async (degrees) => {
    const ys = Array.from({ length: ROWS.length + 1 }, (_, row) => 600 - TOP - row * PITCH)
    const content = [
      line('The table below has the yields of all the fields that were sown.', 40, 70, 10),
      ...ROWS.flatMap((row, at) =>
        row.map((text, column) => line(text, COLUMNS[column] + 6, TOP + 8.7 + at * PITCH, 10)),
      ),
      ...COLUMNS.map((x) => `0.4 w ${x} ${ys[0]} m ${x} ${ys.at(-1)} l S\n`),
      ...ys.map((y) => `60 ${y} m 235 ${y} l S\n`),
    ]
    const pdf = await pdfWith(content.join(''))
    const printed = toMarkdown(await parse(pdf))
    expect(printed).toContain('| Iron supply | 44.9% | 1,992 |')
    expect(toMarkdown(await parse(await turn(rendered(pdf, 200), degrees)))).toBe(printed)
  },
)

test.each([
  ['the st~udents came', 0.42, 'the students came'],
  ['the small~fields came', 0.25, 'the small fields came'],
  ['the xq~zv came', 0.25, 'the xqzv came'],
])('in "%s", a gap of %f ems that the engine passed over is settled by the dictionary', (text, gap, expected) => {
  const size = 30
  let x = 0
  const letters = [...text.matchAll(/([ ~]?)(\w)/g)].map(([, before, own]) => {
    const left = x + size * { ' ': 0.33, '~': gap, '': 0.04 }[before]
    x = left + size * 0.5
    return { text: own, spaced: before === ' ', confidence: 1, inked: true, left, right: x, top: 0, bottom: size }
  })
  const words = wordsOf({ letters, size }, false).map((word) => word.map(({ text }) => text).join(''))
  expect(words.join(' ')).toBe(expected)
})
