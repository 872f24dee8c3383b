import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { walk } from '../../src/record/walk.ts'
import { FONTS, markdownOf, nodesOf, prose, sheet } from './sheet.ts'
import { bold, cellsOf, HARVEST, only, rowsOf, tablesOf, XS } from './table-support.ts'

describe('a table without vertical rules', () => {
  test('ends at a heading, though a later line has gaps where it does', () => {
    const page = sheet()
      .rows(HARVEST, XS, 170)
      .text('Checklist', 72, 236, { ...bold, size: 12 })
    page.lines(['Seed', 'Tools', 'Fuel'], 72, 254).rows([['Signed', 'Place', 'Date']], XS, 296)
    expect(only(page)).toEqual(HARVEST)
  })

  test('is found between paragraphs, with its header and its numbers', () => {
    const page = sheet().lines(prose('Above'), 72, 100).rows(HARVEST, XS, 170).lines(prose('Below'), 72, 250)
    expect(nodesOf(page).map((node) => node.type)).toEqual(['paragraph', 'table', 'paragraph'])
    expect(only(page)).toEqual(HARVEST)
    const cells = cellsOf(tablesOf(page)[0])
    expect(cells.filter((cell) => cell.header).map((cell) => cell.text)).toEqual(HARVEST[0])
    expect(cells.find((cell) => cell.text === '4.5').value).toBe(4.5)
  })

  test('stacks its header under the rules that mark each group', () => {
    const xs = [72, 180, 230, 300, 350]
    const page = sheet().text('2023', 205, 100).text('2024', 325, 100)
    page.rows([['Crop', 'Area', 'Yield', 'Area', 'Yield']], xs, 116)
    page.rows(
      [
        ['Barley', '120', '4.5', '125', '4.7'],
        ['Oats', '80', '3.9', '70', '4.0'],
      ],
      xs,
      134,
    )
    page
      .rule(72, 88, 380, 88)
      .rule(180, 104, 258, 104)
      .rule(300, 104, 380, 104)
      .rule(72, 121, 380, 121)
      .rule(72, 154, 380, 154)
    expect(only(page).slice(0, 3)).toEqual([
      ['Crop 2x1', '2023 1x2', '2024 1x2'],
      ['Area', 'Yield', 'Area', 'Yield'],
      ['Barley', '120', '4.5', '125', '4.7'],
    ])
    expect(markdownOf(page)).toContain('<th colspan="2">2023</th>')
  })

  test('joins currency signs and brackets to their amounts, and drops leaders', () => {
    const page = sheet().rows(
      [
        ['', '', '2024', '', '', '2023'],
        ['Sales . . . . . . . .', '$', '1,200', '', '$', '1,100'],
        ['Costs . . . . . . . .', '', '(900', ')', '', '(850)'],
        ['Profit . . . . . . . ', '$', '300', '', '$', '250'],
      ],
      [72, 220, 250, 279, 320, 350],
      100,
    )
    expect(only(page).map((row) => row[0])).toEqual(['', 'Sales', 'Costs', 'Profit'])
    expect(cellsOf(tablesOf(page)[0]).flatMap((cell) => (cell.header ? [] : (cell.value ?? [])))).toEqual([
      1200, 1100, -900, -850, 300, 250,
    ])
  })

  test('tells a wrapped label from the title of a section', () => {
    const rows = [
      ['Item', '2024', '2023'],
      ['Assets:', '', ''],
      ['Cash held at banks and', '', ''],
      ['in hand', '12', '10'],
      ['Stock', '7', '9'],
    ]
    expect(only(sheet().rows(rows, [72, 240, 300], 100)).slice(1)).toEqual([
      ['Assets:', '', ''],
      ['Cash held at banks and in hand', '12', '10'],
      ['Stock', '7', '9'],
    ])
  })

  test('keeps together the lines of cells that were drawn one by one', () => {
    const page = sheet().text('Port', 72, 100, bold).text('Berth', 180, 100, bold).text('Agent', 300, 100, bold)
    page.lines(['Port Ellen', 'Islay'], 72, 112).lines(['North Quay', 'East End'], 180, 112).text('Reid', 300, 112)
    page.text('Oban', 72, 136).lines(['Railway', 'Pier'], 180, 136).text('Munro', 300, 136)
    page.text('Mallaig', 72, 160).text('Outer', 180, 160).text('Grant', 300, 160)
    expect(only(page).slice(1)).toEqual([
      ['Port Ellen Islay', 'North Quay East End', 'Reid'],
      ['Oban', 'Railway Pier', 'Munro'],
      ['Mallaig', 'Outer', 'Grant'],
    ])
  })

  test('has one column for a title at the left and its numbers at the right, as a spreadsheet prints them', () => {
    const rows = [
      ['12', '15', '19'],
      ['20', '24', '26'],
      ['31', '33', '38'],
    ]
    const page = sheet()
      .rows([['High', 'Mean', 'Tops']], [72, 152, 232], 100)
      .rows(rows, [136, 216, 296], 114)
    expect(only(page)).toEqual([['High', 'Mean', 'Tops'], ...rows])
  })

  test('is parted into rows by its shading, which is no figure', () => {
    const page = sheet()
    for (const top of [89, 117])
      for (const [left, right] of [
        [66, 194],
        [194, 274],
        [274, 460],
      ])
        page.fill(left, top, right, top + 14, 0xdde6f0)
    page.rows(HARVEST, XS, 100)
    expect(nodesOf(page).map((node) => node.type)).toEqual(['table'])
    expect(only(page)).toEqual(HARVEST)
  })

  test('takes the titles that stand well above its first amounts, and a label that wraps into them', () => {
    const page = sheet()
      .rows([['', 'Due', 'Paid']], [72, 240, 300], 100)
      .rule(72, 106, 330, 106)
      .text('Bank and other', 72, 142)
    page.rows(
      [
        ['loans', '12', '10'],
        ['Stock', '7', '9'],
        ['Cash', '3', '4'],
      ],
      [72, 240, 300],
      156,
    )
    expect(only(page).slice(0, 2)).toEqual([
      ['', 'Due', 'Paid'],
      ['Bank and other loans', '12', '10'],
    ])
  })

  test('ends where new titles open another', () => {
    const page = sheet().rows(HARVEST, XS, 100).rule(72, 104, 310, 104).rows(HARVEST, XS, 170).rule(72, 174, 310, 174)
    expect(tablesOf(page).map(rowsOf)).toEqual([HARVEST, HARVEST])
  })

  test('is not joined to one beside it', () => {
    const other = HARVEST.map((row) => row.toReversed())
    const page = sheet().rows(HARVEST, [72, 160, 220], 100).rows(other, [320, 380, 440], 100)
    expect(tablesOf(page).map(rowsOf)).toEqual([HARVEST, other])
  })

  test('takes nothing from a short paragraph to its left, though its own rows open with numbers', () => {
    const rows = [
      ['Year', 'Area', 'Yield'],
      ['1', '120', '4.5'],
      ['10', '80', '3.9'],
      ['100', '45', '3.1'],
    ]
    const page = sheet()
      .lines(prose('Beside'), 72, 100)
      .lines(prose('Lower'), 72, 400)
      .rows(rows, [320, 380, 440], 100, 12)
    expect(only(page)).toEqual(rows)
  })

  test('ends at its last rule, though the loose line of prose below has gaps as wide as its own', () => {
    const foot = 104 + (HARVEST.length - 1) * 12
    const page = sheet().rule(72, 90, 305, 90).rows(HARVEST, XS, 100, 12).rule(72, foot, 305, foot)
    page.rows([['Several', 'farmers', 'reaped', 'wheat']], [72, 137, 202, 262], foot + 16)
    expect(only(page)).toEqual(HARVEST)
  })

  test('keeps its rules on a page with maths, where they are no fraction bars', () => {
    const page = sheet().text('x', 72, 400, { font: { ...FONTS.italic, name: 'CMMI10', math: 'italic' } })
    page
      .rows([HARVEST[0]], XS, 100)
      .rule(72, 103, 305, 103)
      .rows(HARVEST.slice(1), XS, 114)
      .text('↑', 300, 114, { font: { ...FONTS.plain, math: 'symbol' } })
    expect(only(page).map((row) => row[0])).toEqual(HARVEST.map((row) => row[0]))
  })

  test('in one column of the page takes nothing from the prose beside it', () => {
    const page = sheet().rows(HARVEST, [72, 160, 220], 100, 12)
    page.lines([...prose('Beside').slice(0, 3), ...prose('more').slice(0, 3), ...prose('last')], 320, 100)
    expect(only(page)).toEqual(HARVEST)
  })
})

describe('a table with a rule under each row', () => {
  const lined = (page, ys) => ys.reduce((ruled, y) => ruled.rule(66, y, 460, y), page)
  const titled = () => sheet().text('Part', 72, 100, bold).text('Check', 200, 100, bold)

  test('holds cells that are centred on one another and far apart', () => {
    const page = lined(titled(), [108, 188, 268])
    page.text('Hull', 72, 150).lines(['Look for blisters and', 'for weeping bolts'], 200, 144)
    page.text('Rig', 72, 230).lines(['Look for broken strands', 'and for bent pins'], 200, 224)
    expect(only(page).slice(1)).toEqual([
      ['Hull', 'Look for blisters and for weeping bolts'],
      ['Rig', 'Look for broken strands and for bent pins'],
    ])
  })

  test('may be left blank to fill in', () => {
    const page = lined(titled().rows([['Hull'], ['Rig'], ['Sails']], [72], 120, 20), [106, 126, 146, 166])
    expect(only(page)).toEqual([
      ['Part', 'Check'],
      ['Hull', ''],
      ['Rig', ''],
      ['Sails', ''],
    ])
  })
})

describe('a table in a frame', () => {
  test('keeps its blank rows, but not the sliver within a double rule', () => {
    const page = sheet().rows([HARVEST[0]], XS, 100).grid([66, 194, 274, 340], [89, 104, 108, 126, 144])
    expect(only(page)).toEqual([HARVEST[0], ['', '', ''], ['', '', '']])
  })

  test('with rules only between its columns has a row for each line', () => {
    expect(only(sheet().rows(HARVEST, XS, 100).grid([66, 194, 274, 340], [89, 104, 148]))).toEqual(HARVEST)
  })

  test('gives up the title and the source that share the frame', () => {
    const page = sheet().text('Table 4. Harvest', 72, 86).rows(HARVEST, XS, 100).text('Source: our own count', 72, 156)
    page.grid([66, 194, 274, 340], [90, 104, 118, 132, 146]).grid([66, 340], [76, 160])
    expect(
      markdownOf(page)
        .split('\n\n')
        .map((block) => block.split('\n')[0]),
    ).toEqual(['Table 4. Harvest', '| Crop | Area | Yield |', 'Source: our own count'])
  })
})

describe('aligned text that is no table', () => {
  test.each([
    [
      'a list',
      [
        ['1.', 'Cast off the bow line'],
        ['2.', 'Cast off the stern line'],
        ['3.', 'Go slow astern'],
      ],
      [72, 100],
    ],
    [
      'contents',
      [
        ['Tides', '3'],
        ['Currents', '17'],
        ['Weather', '42'],
        ['Index', '90'],
      ],
      [72, 400],
    ],
    [
      'equations',
      [
        ['a', '= b + c', '(1)'],
        ['d', '= e + f', '(2)'],
        ['g', '= h + k', '(3)'],
      ],
      [200, 220, 450],
    ],
    [
      'the axis of a chart',
      [
        ['Wind', '', 'Tide', ''],
        ['0', '5', '10', '15'],
      ],
      [72, 150, 228, 306],
    ],
  ])('%s', (_, rows, xs) => {
    expect(tablesOf(sheet().rows(rows, xs, 200))).toEqual([])
  })

  test('numbered references in two columns', () => {
    const page = sheet()
    for (const [x, first] of [
      [50, 11],
      [330, 15],
    ]) {
      for (let index = 0; index < 4; index++)
        page
          .text(`${first + index}`, x, 100 + index * 24)
          .lines(
            ['Quill A. Notes On The Holding Of Anchors.', 'Lowick Harbour Papers, Second Series.'],
            x + 20,
            100 + index * 24,
          )
    }
    expect(tablesOf(page)).toEqual([])
  })

  test("a program's output", () => {
    const page = sheet().lines(prose('Above'), 72, 100)
    for (const [row, cells] of HARVEST.entries())
      for (const [column, cell] of cells.entries()) page.text(cell, XS[column], 170 + row * 12, { font: FONTS.mono })
    page.lines(prose('Below'), 72, 240)
    expect(nodesOf(page).map((node) => node.type)).toEqual(['paragraph', 'code', 'paragraph'])
  })
})

test('bold type is written where it singles out a cell, and not for a whole row', () => {
  const page = sheet()
    .rows(HARVEST.slice(0, 3), XS, 100)
    .text('Rye', 72, 142)
    .text('45', 200, 142)
    .text('3.1', 280, 142, bold)
  page.text('Total', 72, 156, bold).text('245', 200, 156, bold).text('4.0', 280, 156, bold)
  expect(markdownOf(page).split('\n').slice(-2)).toEqual(['| Rye | 45 | **3.1** |', '| Total | 245 | 4.0 |'])
})

test('whatever is scattered on a grid, each word is in the record once, and no two cells share a place', () => {
  const placed = fc.record({
    column: fc.nat(5),
    row: fc.nat(17),
    words: fc.integer({ min: 1, max: 3 }),
    numeric: fc.boolean(),
  })
  const scattered = fc.uniqueArray(placed, {
    minLength: 12,
    maxLength: 70,
    selector: ({ column, row }) => `${column} ${row >> 1}`,
  })
  const rules = fc.array(fc.tuple(fc.boolean(), fc.nat(6), fc.nat(6), fc.nat(9)), { maxLength: 14 })
  let tables = 0
  const property = fc.property(scattered, rules, fc.boolean(), (texts, lines, byRow) => {
    const page = sheet()
    const words = []
    const order = byRow ? texts.toSorted((a, b) => (a.row >> 1) - (b.row >> 1) || a.column - b.column) : texts
    for (const { column, row, words: length, numeric } of order) {
      const own = Array.from(
        { length: numeric ? 1 : length },
        (_, index) => `${numeric ? '' : 'W'}${100 + words.length + index}`,
      )
      words.push(...own)
      page.text(own.join(' '), 72 + column * 80, 200 + (row >> 1) * 18 + (row % 6 === 5 ? 6 : 0))
    }
    for (const [level, from, to, at] of lines) {
      if (level) page.rule(68 + Math.min(from, to) * 80, 189 + at * 18, 68 + Math.max(from, to) * 80, 189 + at * 18)
      else page.rule(68 + from * 80, 189 + Math.min(to, at) * 18, 68 + from * 80, 189 + Math.max(to, at) * 18)
    }
    const nodes = [...walk(nodesOf(page))]
    expect(nodes.flatMap((node) => `${node.marker ?? ''} ${node.text ?? ''}`.match(/W?\d{3}/g) ?? []).sort()).toEqual(
      words.sort(),
    )
    for (const table of nodes.filter((node) => node.type === 'table')) {
      const places = cellsOf(table).flatMap(({ row, column, rowSpan = 1, colSpan = 1 }) =>
        Array.from(
          { length: rowSpan * colSpan },
          (_, at) => `${row + Math.floor(at / colSpan)} ${column + (at % colSpan)}`,
        ),
      )
      expect(new Set(places).size).toBe(places.length)
      tables++
    }
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
  expect(tables).toBeGreaterThan(20)
})

describe('tables as browsers and word processors set them', () => {
  const titles = (page, y) => HARVEST[0].reduce((own, title, at) => own.text(title, XS[at], y, bold), page)

  test('the first line of a tall cell is no title, where the others are centred on it', () => {
    const page = titles(sheet(), 200).text('Barley', 72, 230).lines(['Low and', 'very wet', 'ground'], 200, 218)
    page.text('4.5', 280, 230).rows(
      [
        ['Oats', 'Hills', '3.9'],
        ['Rye', 'Sand', '3.1'],
      ],
      XS,
      260,
      18,
    )
    expect(only(page).slice(0, 2)).toEqual([HARVEST[0], ['Barley', 'Low and very wet ground', '4.5']])
  })

  test('words that follow a column of amounts closely are a column of their own', () => {
    const rows = [
      ['Barley', '1,200', 'Good'],
      ['Oats', '80', 'Poor'],
      ['Rye', '450', 'Fair'],
      ['Peas', '7', 'Lost'],
    ]
    const page = sheet()
    for (const [at, [crop, area, remark]] of rows.entries())
      page
        .text(crop, 72, 200 + at * 14)
        .text(area, 240 - area.length * 5, 200 + at * 14)
        .text(remark, 246, 200 + at * 14)
    expect(only(page)).toEqual(rows)
  })

  test('a short sentence parts two ruled tables', () => {
    const fields = [
      ['Field', 'Soil', 'Owner'],
      ['North', 'Clay', 'Ames'],
      ['South', 'Loam', 'Bell'],
      ['East', 'Sand', 'Cole'],
    ]
    const page = sheet()
    for (const [top, [header, ...rows]] of [
      [200, HARVEST],
      [300, fields],
    ]) {
      for (const [at, title] of header.entries()) page.text(title, XS[at], top, bold)
      page.rows(rows, XS, top + 16, 16)
      for (let row = 0; row < 4; row++) page.rule(70, top + 5 + row * 16, 320, top + 5 + row * 16)
      if (top === 200) page.text('Then it rained.', 72, 276)
    }
    expect(tablesOf(page).map(rowsOf)).toEqual([HARVEST, fields])
  })

  test('a printed spreadsheet has less than a space between cells, and its name over them', () => {
    const rows = [
      ['Crop', 'Area', 'State'],
      ['Barley', '12.5', 'Good'],
      ['Oats', '8.25', 'Poor'],
      ['Rye', '145.5', 'Middling'],
    ]
    const page = sheet().text('Sheet1', 291, 62)
    for (const [at, [crop, area, state]] of rows.entries())
      page
        .text(crop, 180, 78 + at * 13)
        .text(area, 290 - area.length * 5, 78 + at * 13)
        .text(state, 292, 78 + at * 13)
    expect(only(page)).toEqual(rows)
  })

  test('a loose line of justified prose is no last row', () => {
    const page = sheet().rows(HARVEST, XS, 200)
    let x = 72
    for (const word of 'There are many ways to weigh'.split(' ')) {
      page.text(word, x, 264)
      x += word.length * 5 + 22
    }
    expect(only(page.lines(prose('grain').slice(1), 72, 276))).toEqual(HARVEST)
  })

  test('a row that opens with "Table" and a number is no caption', () => {
    const rows = [
      ['Item', 'Count', 'Price'],
      ['Chair', '12', '40'],
      ['Desk', '3', '210'],
      ['Table', '4', '120'],
    ]
    expect(only(sheet().rows(rows, XS, 200))).toEqual(rows)
  })
})
