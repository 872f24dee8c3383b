import { describe, expect, test } from 'vitest'
import { joinAt, vocabularyOf } from '../../src/layout/text/hyphens.ts'
import { follows, markerOf } from '../../src/layout/text/markers.ts'
import { findPieces } from '../../src/layout/text/pieces.ts'
import { FONTS, markdownOf, nodesOf, prose, sheet, textsOf } from './sheet.ts'

const piecesOf = (page) => findPieces(page.marks.glyphs).map((piece) => piece.text)

describe('words and pieces', () => {
  test('a space parts words, and a wide gap parts pieces', () => {
    expect(piecesOf(sheet().text('one two', 72, 100).text('three', 200, 100))).toEqual(['one two', 'three'])
  })

  test('letter-spaced words stay whole', () => {
    expect(
      piecesOf(sheet().text('WIDELY', 72, 100, { spacing: 2.5 }).text('SET', 120.5, 100, { spacing: 2.5 })),
    ).toEqual(['WIDELY SET'])
  })

  test('a word drawn later falls into its place', () => {
    expect(textsOf(sheet().text('a      word', 72, 300).text('goes on', 72, 312).text('bold', 82, 300))).toEqual([
      'a bold word goes on',
    ])
  })

  test('text printed twice for bold is read once', () => {
    expect(piecesOf(sheet().text('Heavy type', 72, 100).text('Heavy type', 72.3, 100))).toEqual(['Heavy type'])
  })

  test('an accent drawn apart joins its letter', () => {
    expect(piecesOf(sheet().text('caf´', 72, 100).text('e', 87, 100))).toEqual(['café'])
  })

  test('Hebrew comes out in logical order, with its numbers unturned', () => {
    expect(textsOf(sheet().text('2026 םלוע םולש', 300, 300))).toEqual(['שלום עולם 2026'])
  })

  test('Chinese gains no space at a line break', () => {
    expect(textsOf(sheet().lines(['这是一个很长的句子它在这里', '换行之后继续。'], 72, 300))).toEqual([
      '这是一个很长的句子它在这里换行之后继续。',
    ])
  })

  test('styles and scripts become spans', () => {
    const page = sheet()
      .text('An', 72, 300)
      .text('area', 87, 300, { font: FONTS.italic })
      .text('in m', 112, 300)
      .text('2', 132, 296, { size: 7 })
    expect(nodesOf(page)[0]).toMatchObject({
      text: 'An area in m2',
      spans: [
        { type: 'emphasis', range: [3, 7] },
        { type: 'superscript', range: [12, 13] },
      ],
    })
  })
})

describe('line-end hyphens', () => {
  test.each([
    ['moor-', 'ing', '', 'mend'],
    ['well-', 'known', '', 'touch'],
    ['Anglo-', 'Saxon', '', 'touch'],
    ['COVID-', '19', '', 'touch'],
    ['sea-', 'bed', 'on the sea-bed', 'touch'],
    ['sea-', 'bed', 'on the seabed', 'mend'],
    ['state-of-', 'the-art', '', 'touch'],
    ['cluster-', 'randomized', 'in each cluster', 'touch'],
    ['under-', 'stand', 'stand under it', 'mend'],
    ['example.org/sea-', 'bed/index', '', 'touch'],
    ['pre-', 'and', '', 'space'],
    ['-', 'then', '', 'space'],
  ])('%s then %s, beside "%s": %s', (before, after, context, join) => {
    expect(
      joinAt(
        before,
        after,
        vocabularyOf(() => context),
      ),
    ).toBe(join)
  })
})

describe('paragraphs', () => {
  test('part at extra leading, at an indent and after a short line', () => {
    const spaced = sheet().lines(prose('One'), 72, 300).lines(prose('Two'), 72, 356)
    const indented = sheet().lines(
      [
        ...prose('One').slice(0, 2),
        'and then a third line which is just as wide.',
        `  ${prose('Two')[0].slice(0, 42)}`,
        ...prose('Two').slice(1),
      ],
      72,
      300,
    )
    const short = sheet().lines([...prose('One'), ...prose('Two')], 72, 300)
    for (const page of [spaced, indented, short])
      expect(textsOf(page).map((text) => text.slice(0, 3))).toEqual(['One', 'Two'])
  })

  test('lines that each open with a key stay apart', () => {
    const lines = ['Date: 3 May 2024', 'Due: 2 June 2024', 'Terms: net 30']
    expect(textsOf(sheet().lines(lines, 72, 300))).toEqual(lines)
  })

  test('Japanese may have more leading than the Latin text of its page', () => {
    const lines = [
      '港の錨鎖は毎年点検され腐食が見つかった場合は',
      '直ちに交換されます港の錨鎖は毎年点検され腐食',
      'が見つかります。',
    ]
    const page = sheet().lines(prose('One'), 72, 200).lines(prose('Two'), 72, 270)
    for (const [row, line] of lines.entries()) page.text(line, 72, 400 + row * 17)
    expect(textsOf(page).at(-1)).toBe(lines.join(''))
  })

  test('a drop cap joins its word', () => {
    const page = sheet()
      .text('T', 72, 312, { size: 28 })
      .lines(['he tide turns twice in every day and', 'the boats swing round to meet it, and'], 88, 300)
    expect(textsOf(page.text('so the chains wear.', 72, 324))).toEqual([
      'The tide turns twice in every day and the boats swing round to meet it, and so the chains wear.',
    ])
  })

  test('code keeps its lines and indentation', () => {
    const page = sheet()
      .lines(prose('One'), 72, 300)
      .lines(['if (tide) {', '  swing()', '}'], 72, 360, { font: FONTS.mono })
    expect(nodesOf(page)[1]).toMatchObject({ type: 'code', text: 'if (tide) {\n  swing()\n}' })
  })
})

describe('lists', () => {
  test.each(['•', '3.', '(a)', 'iv)', '12.3(b)', '[7]'])('%s is a marker', (marker) => {
    expect(markerOf(`${marker} Text`)?.text).toBe(marker)
  })

  test('(i) follows (h) as a letter, and (ii) follows it as a numeral', () => {
    const [h, i, ii] = ['(h) x', '(i) x', '(ii) x'].map(markerOf)
    expect([follows(h, i), follows(i, ii), follows(h, ii)]).toEqual([true, true, false])
  })

  test('nest by indent, and keep their printed markers', () => {
    const page = sheet().text('1. First', 72, 300).lines(['(a) inner', '(b) other'], 92, 312).text('2. Second', 72, 336)
    expect(markdownOf(page)).toBe('1. First\n   - (a) inner\n   - (b) other\n2. Second')
  })

  test('a bullet drawn as a shape opens an item', () => {
    const page = sheet().lines(['rope', 'chain'], 90, 300).fill(80, 295, 83, 298, 0).fill(80, 307, 83, 310, 0)
    expect(markdownOf(page)).toBe('- rope\n- chain')
  })

  test('a lone initial opens no list', () => {
    expect(nodesOf(sheet().text('J. Smith wrote this.', 72, 300))[0].type).toBe('paragraph')
  })
})

test('numbered lines of code in a proportional font are a listing, and their numbers are furniture', () => {
  const page = sheet().lines(prose('Above'), 72, 100)
  for (const [at, [indent, text]] of [
    [0, 'def total(items):'],
    [20, 'for x in items:'],
    [40, 's += x'],
    [20, 'return s'],
  ].entries()) {
    page.text(`${at + 1}`, 72, 170 + at * 12).text(text, 92 + indent, 170 + at * 12)
  }
  expect(markdownOf(page)).toContain('```\ndef total(items):\n    for x in items:\n        s += x\n    return s\n```')
  expect(markdownOf(page)).not.toMatch(/\d/)
})

describe('paragraphs with no space between them', () => {
  test('part at an indent under one full line', () => {
    const [first, ...rest] = prose('Second')
    const opening = 'A first paragraph that just fills its line so.'
    const page = sheet().text(opening, 72, 200).text(first, 82, 212).lines(rest, 72, 224)
    expect(textsOf(page)).toEqual([opening, [first, ...rest].join(' ')])
  })

  test("leave out a caption that stands level with one's last line", () => {
    const page = sheet().lines(prose('Beside'), 72, 200).text('The old harbour', 320, 236)
    expect(textsOf(page)).toEqual([prose('Beside').join(' '), 'The old harbour'])
  })

  test('part where a sentence starts left of a list', () => {
    const page = sheet().lines(['1. Barley', '2. Oats and rye from the winter fields'], 90, 200)
    const nodes = nodesOf(page.lines(prose('Afterwards'), 72, 224))
    expect(nodes.map(({ type }) => type)).toEqual(['list', 'paragraph'])
  })
})
