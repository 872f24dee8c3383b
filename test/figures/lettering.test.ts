// The text in pictures of charts, read by the real engine.
import { parse } from 'kedge'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { walk } from '../../src/record/walk.ts'

const text = (x, y, words, more = 'text-anchor="middle"') =>
  `<text x="${x}" y="${y}" font-family="sans-serif" font-size="13" ${more}>${words}</text>`
const turned = (x, y, words, angle) => text(x, y, words, `text-anchor="end" transform="rotate(${angle} ${x} ${y})"`)

/** Values from 0 to 8 lie between 300 and 60. */
const yOf = (value) => 300 - value * 30
const AXES = [0, 2, 4, 6, 8]
  .map((tick) => `${text(48, yOf(tick) + 4, tick, 'text-anchor="end"')}<path d="M53 ${yOf(tick)}h7" stroke="#000"/>`)
  .concat('<path d="M60 50V300H470" fill="none" stroke="#000"/>')
  .join('')

async function tableOf(marks) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="380"><rect width="500" height="380" fill="#fff"/>${AXES}${marks.join('')}</svg>`
  const record = await parse(await sharp(Buffer.from(svg)).png().toBuffer())
  const rows = []
  for (const cell of walk(record.nodes)) {
    if (cell.type !== 'cell') continue
    rows[cell.row] ??= []
    rows[cell.row][cell.column] = cell.read === 'measured' ? Math.round(cell.value) : cell.text
  }
  return rows
}

test.each([-90, -45])('reads lone digits, and short names that are turned by %i degrees', async (angle) => {
  const days = [
    ['Mon', 3],
    ['Tue', 7],
    ['Wed', 5],
    ['Sat', 2],
  ]
  const marks = days.map(
    ([name, value], at) =>
      `<rect x="${85 + at * 95}" y="${yOf(value)}" width="60" height="${value * 30}" fill="#37b"/>${turned(119 + at * 95, 312, name, angle)}`,
  )
  expect((await tableOf(marks)).slice(1)).toEqual(days)
})

test('reads light labels that span dark bars, and leaves the bars whole', async () => {
  const values = ['3.25', '7.15', '5.45']
  const marks = values.map(
    (value, at) =>
      `<rect x="${110 + at * 120}" y="${yOf(value)}" width="32" height="${value * 30}" fill="#124"/>` +
      text(126 + at * 120, yOf(value / 2), value, 'text-anchor="middle" fill="#fff"') +
      text(126 + at * 120, 320, 2020 + at),
  )
  expect((await tableOf(marks)).slice(1)).toEqual(values.map((value, at) => [`${2020 + at}`, value]))
})

test('takes no key for a character of its name', async () => {
  const series = [
    ['Herring', '#36c', [2, 5, 4]],
    ['Salmon', '#d60', [6, 3, 7]],
  ]
  const marks = series.map(
    ([name, color, values], at) =>
      `<g fill="none" stroke="${color}" stroke-width="2"><polyline points="${values.map((value, row) => [120 + row * 140, yOf(value)]).join(' ')}"/>` +
      `<path d="M${160 + at * 95} 25h26"/><circle cx="${173 + at * 95}" cy="25" r="5" fill="#fff"/></g>${text(191 + at * 95, 30, name, '')}`,
  )
  const [head, ...rows] = await tableOf([
    ...marks,
    ...['Oban', 'Cork', 'Vigo'].map((name, at) => text(120 + at * 140, 320, name)),
  ])
  expect(head.slice(1)).toEqual(['Herring', 'Salmon'])
  expect(rows).toEqual([
    ['Oban', 2, 6],
    ['Cork', 5, 3],
    ['Vigo', 4, 7],
  ])
})
