// What stands at the top and the foot of a page, and is the body's all the same.
import { describe, expect, test } from 'vitest'
import { layOut } from '../../src/layout/page.ts'
import { strangersOf } from '../../src/layout/stages.ts'
import { markdownOf, nodesOf, prose, sheet } from './sheet.ts'
import { bold, cellsOf, HARVEST, only, rowsOf, tablesOf, XS } from './table-support.ts'

const [TITLES, ...ROWS] = HARVEST
const LAST = ['Wheat', '96', '88']
const ending = () => sheet().lines(prose('Above'), 72, 100).rows(HARVEST, XS, 640)
const titled = (page, y, xs = XS) => TITLES.reduce((own, title, at) => own.text(title, xs[at], y, bold), page)

describe('a row that a page break parts from its table', () => {
  test('is its last row, with values and on its own page', () => {
    const pages = [ending(), sheet().rows([LAST], XS, 60).lines(prose('Below'), 72, 100)]
    expect(only(...pages)).toEqual([...HARVEST, LAST])
    const cell = cellsOf(tablesOf(...pages)[0]).at(-1)
    expect(cell).toMatchObject({ value: 88, row: 4, column: 2, anchors: [{ page: 2 }] })
    expect(cell.anchors[0].box[0]).toBeCloseTo(280 / 612, 3)
  })

  test('may be boxed, and wrap', () => {
    const next = sheet()
      .grid([68, 196, 276, 340], [48, 78])
      .rows([LAST, ['of winter']], XS, 60, 12)
    expect(only(ending(), next.lines(prose('Below'), 72, 110)).at(-1)).toEqual(['Wheat of winter', '96', '88'])
  })

  test('may have an empty cell', () => {
    const next = sheet().rows([['Wheat', '', '88']], XS, 60)
    expect(only(ending(), next.lines(prose('Below'), 72, 100)).at(-1)).toEqual(['Wheat', '', '88'])
  })

  test.each([[ROWS], [HARVEST]])('is its header, once', (rows) => {
    const pages = [titled(sheet().lines(prose('Above'), 72, 100), 700), sheet().rows(rows, XS, 100)]
    expect(only(...pages)).toEqual(HARVEST)
    expect(cellsOf(tablesOf(...pages)[0]).filter((cell) => cell.header)).toHaveLength(3)
  })

  test('is not a line whose words stand elsewhere, or are words under numbers', () => {
    for (const [row, xs] of [
      [LAST, [72, 150, 400]],
      [['Wheat', 'Beans', 'Peas'], XS],
    ])
      expect(only(ending(), sheet().rows([row], xs, 120).lines(prose('Below'), 72, 160))).toEqual(HARVEST)
  })

  test('is not two columns of prose', () => {
    const table = sheet().grid([68, 316, 560], [580, 640, 700])
    for (const y of [594, 654]) table.lines(prose('Term'), 72, y).lines(prose('Meaning'), 320, y)
    const next = sheet().lines(prose('Left'), 72, 100).lines(prose('Right'), 320, 100)
    expect(only(table, next)).toHaveLength(2)
  })

  test('is not a running head that happens to line up', () => {
    const headed = (page, number) => page.rows([['Harvests', '2026', number]], XS, 40)
    expect(only(headed(ending(), '1'), headed(sheet().lines(prose('Below'), 72, 100), '2'))).toEqual(HARVEST)
  })
})

test('a table goes on where its columns line up, however short its texts are there', () => {
  const rows = [TITLES, ['Barley', '120', 'Better than the last'], ['Oats', '80', 'Poor'], ['Rye', '45', 'Fair']]
  const more = [
    ['Wheat', '300', 'Good'],
    ['Beans', '20', 'Poor'],
    ['Peas', '15', 'Fair'],
  ]
  expect(only(sheet().rows(rows, XS, 640), sheet().rows(more, XS, 100))).toEqual([...rows, ...more])
})

test('a table goes on at the top of the next column', () => {
  const page = sheet().lines(prose('Left'), 72, 100).rows(HARVEST, [72, 170, 250], 640)
  page.rows(HARVEST, [330, 428, 508], 100).lines(prose('Right'), 330, 200)
  expect(only(page)).toEqual([...HARVEST, ...ROWS])
})

test('a widely set table keeps the rows that it has in a narrow margin', () => {
  expect(only(sheet().lines(prose('Above'), 72, 100).rows(HARVEST, XS, 685, 26))).toEqual(HARVEST)
})

test('a sheet with narrow margins is not one table', () => {
  const page = sheet().text('Harvests', 20, 20, { size: 8 }).text('Review', 570, 20, { size: 8 })
  for (const y of [60, 400])
    page
      .rule(20, y - 12, 592, y - 12)
      .rows(HARVEST, [20, 300, 560], y)
      .rule(20, y + 4, 592, y + 4)
  page.lines(prose('Between'), 20, 200).text('1', 300, 780)
  expect(tablesOf(page).map(rowsOf)).toEqual([HARVEST, HARVEST])
})

describe('text at the foot of a page is kept', () => {
  const filled = () => [100, 300, 560].reduce((page, y) => page.lines(prose('Above'), 72, y), sheet())

  test.each([
    ['The data were downloaded from the archive,', 'and were checked by hand.'],
    ['The Supplier gives no warranty, and has no', 'liability without a licence or permission.'],
  ])('under its heading, though it has the words of small print: %s', (...lines) => {
    const page = filled().text('Terms', 72, 640, bold).lines(lines, 72, 656)
    expect(markdownOf(page)).toContain(lines.join(' '))
  })

  test('where the next page has its text too', () => {
    const pages = [filled().text('Due on 1 March 2026', 72, 760), filled().lines(prose('Low'), 72, 730)]
    expect(nodesOf(...pages).filter((node) => node.layer)).toEqual([])
  })
})

test('the last rows of a list of addresses are no letterhead', () => {
  const rows = [
    ['Office', 'Contact'],
    ['North', 'fax 555-010-2000'],
    ['South', 'phone 555-010-3000'],
    ['East', 'e@example.com'],
  ]
  const boxed = (page, y) =>
    page
      .grid(
        [68, 196, 340],
        [0, 1, 2, 3, 4].map((row) => y - 10 + row * 14),
      )
      .rows(rows, XS, y)
  const pages = [boxed(sheet().lines(prose('Above'), 72, 70), 660), boxed(sheet(), 70).lines(prose('Below'), 72, 200)]
  expect(only(...pages)).toEqual([...rows, ...rows.slice(1)])
  expect(nodesOf(...pages).filter((node) => node.layer)).toEqual([])
})

test("a number near the foot is no slide's footer, where the drawing's labels go on under it", () => {
  const strangersOn = (page) => strangersOf(layOut(page.text('42', 300, 745).marks))
  expect(strangersOn(sheet())).toHaveLength(1)
  expect(strangersOn(sheet().text('Ship', 295, 775))).toEqual([])
})

test('two amounts are no page numbers', () => {
  expect(markdownOf(sheet().rows([LAST], XS, 70).lines(prose('Below'), 72, 90))).toContain('Wheat 96 88')
})

describe('footnotes', () => {
  const small = { size: 8 }
  const referring = () => sheet().lines(prose('Above'), 72, 400).text('4', 147, 432, { size: 6 })
  const notesOf = (page) => nodesOf(page).flatMap(({ type, text }) => (type === 'footnote' ? text : []))

  test('may stand over a table that has floated to the foot', () => {
    const page = referring().rule(72, 560, 270, 560).text('4', 72, 567, { size: 5 })
    page.text('Weighed when it was dry.', 75, 570, small).rows(HARVEST, XS, 620)
    expect(notesOf(page)).toEqual(['4Weighed when it was dry.'])
  })

  test('are parted at their numbers, where those are not raised', () => {
    const notes = ['4Weighed when it was quite dry, by the miller.', '5Sold at the autumn market in the next valley.']
    expect(notesOf(referring().rule(72, 690, 150, 690).lines(notes, 72, 700, small))).toEqual(notes)
  })
})

test('a running head in the type of the text does not open its sentence', () => {
  const page = sheet().text('Farm Review', 72, 50)
  for (const [at, line] of prose('above').entries()) page.text(line, 72, 73 + at * 18)
  expect(nodesOf(page)[0].text).toBe('Farm Review')
})
