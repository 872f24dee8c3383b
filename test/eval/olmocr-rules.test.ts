import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { likestPassage, nearMatches } from '../../src/evaluate/suites/olmocr/search.ts'
import { editDistance, indelSimilarity } from '../../src/marks/edit-distance.ts'
import { judgeOf, passes } from './support.ts'

describe('present and absent', () => {
  test.each([
    ['emphasis and line ends', { text: 'the otter swims' }, 'So **the**\n_otter_<br/> <b>swims</b>.', true],
    ['quotes, dashes and micro', { text: '"5-6" \u03bcm' }, 'about “5–6” \u00b5m', true],
    ['a combining accent', { text: 'café' }, 'a cafe\u0301 here', true],
    ['a ligature', { text: 'a fine day' }, 'It is a ﬁne day.', false],
    ['an escape', { text: 'costs $5 now' }, 'It costs \\$5 now.', false],
    ['underscores that pair across lines', { text: 'see a_b here' }, 'We see a_b here\nand c_d there', false],
    ['case', { text: 'Otter' }, 'an otter', false],
    ['case, ignored', { text: 'Otter', case_sensitive: false }, 'an oTTer', true],
    ['one difference of one', { text: 'the otter swims.', max_diffs: 1 }, 'So the otxer swims. Yes', true],
    ['as officially, a tie lost to rounding', { text: 'the otter swims', max_diffs: 1 }, 'So the otxer swims.', false],
    ['two differences of one', { text: 'the otter swims.', max_diffs: 1 }, 'So the oxxer swims. Yes', false],
    ['the start', { text: 'head', first_n: 6 }, 'a head, a body, a foot', true],
    ['past the start', { text: 'body', first_n: 6 }, 'a head, a body, a foot', false],
    ['the end, of both ends', { text: 'foot', first_n: 6, last_n: 6 }, 'a head, a body, a foot', true],
    ['limits in code points', { text: 'head', first_n: 6 }, '𝑥𝑦head and more', true],
    ['an empty output', { text: 'otter' }, '', false],
  ])('%s', async (_, fields, output, found) => {
    expect(await passes({ type: 'present', ...fields }, output)).toBe(found)
    expect(await passes({ type: 'absent', ...fields }, output)).toBe(!found)
  })

  test('a reason shows the nearest passage', async () => {
    const judge = await judgeOf({ type: 'present', text: 'the otter swims' })
    expect((await judge('Today the oxter swims far.')).reason).toContain('the nearest is "the oxter swims"')
  })
})

test.each([
  ['in order', 'first part, then second part', 0, true],
  ['reversed', 'second part, then first part', 0, false],
  ['any pair of occurrences', 'second part, first part, second part', 0, true],
  ['one is lacking', 'first part alone', 0, false],
  ['with an edit', 'frst part, then second pxrt', 1, true],
  ['with too many', 'frs part, then second part', 1, false],
])('order: %s', async (_, output, max_diffs, expected) => {
  expect(await passes({ type: 'order', before: 'first part', after: 'second part', max_diffs }, output)).toBe(expected)
})

describe('table', () => {
  const PIPES = '| Animal | Mass | Span |\n|---|--:|---|\n| Otter | **9.5** | 110 |\n| Heron | 1.8 | 175 |'
  const HTML = `<table><tr><th rowspan="2">Animal</th><th colspan="2">Size</th></tr><tr><th>Mass</th><th>Span</th></tr>
    <tr><td>Otter</td><td>9.5</td><td>110</td></tr><tr><td>Heron</td><td>1.8</td><td>175</td></tr></table>`

  test.each([
    [{ cell: '9.5', up: 'Mass', down: '1.8', left: 'Otter', right: '110' }, true],
    [{ cell: '175', top_heading: 'Span', left_heading: 'Heron' }, true],
    [{ cell: '175', top_heading: 'Mass' }, false],
    [{ cell: '175', left_heading: 'Otter' }, false],
    [{ cell: '9.5', up: 'Mass', right: '175' }, false],
    [{ cell: 'Ottex' }, false],
    [{ cell: 'Ottex', max_diffs: 2 }, true],
    [{ cell: 'xyz', max_diffs: 3 }, false],
  ])('%j in either notation', async (fields, expected) => {
    for (const output of [PIPES, HTML]) expect(await passes({ type: 'table', ...fields }, output)).toBe(expected)
  })

  test.each([
    ['a spanning heading', { cell: '175', top_heading: 'Size' }, HTML, true],
    ['a cell that spans rows', { cell: 'Mass', left: 'Animal' }, HTML, true],
    ['pipes, where only HTML counts', { cell: '9.5', ignore_markdown_tables: true }, PIPES, false],
    ['prose', { cell: '9.5' }, 'Otter 9.5 110', false],
    [
      'no heading cells',
      { cell: 'c', top_heading: 'a' },
      '<table><tr><td>a</td></tr><tr><td>c</td></tr></table>',
      true,
    ],
    ["as officially, a neighbour past the table's edge", { cell: '175', right: 'anything' }, PIPES, true],
    ['as officially, any cell of a row under headings', { cell: '175', left_heading: '1.8' }, HTML, true],
    [
      'as officially, cells move left after a span',
      { cell: 'b', down: 'd' },
      '<table><tr><td colspan="2">a</td><td>b</td></tr><tr><td>c</td><td>d</td><td>e</td></tr></table>',
      true,
    ],
  ])('%s', async (_, fields, output, expected) => {
    expect(await passes({ type: 'table', ...fields }, output)).toBe(expected)
  })

  test('a reason says what was found instead', async () => {
    const judge = await judgeOf({ type: 'table', cell: '110', left: '1.8' })
    expect((await judge(PIPES)).reason).toBe('at the cell "110", the cell to the left should be "1.8" (found: "9.5")')
  })
})

test.each([
  ['words', {}, 'An otter.', true],
  ['no letter', {}, '--- \n', false],
  ['30 repeats', {}, `Go${' on'.repeat(30)}`, true],
  ['31 repeats', {}, `Go${' on'.repeat(31)}`, false],
  ['a loop that ends', {}, `Go${' on'.repeat(99)} and stop`, true],
  ['ideographs', {}, 'An otter 水', false],
  ['an emoji', {}, 'An otter 😀', false],
  ['ideographs, allowed', { check_disallowed_characters: false }, '水', true],
  ['a blank page', { max_length: 3 }, '', true],
  ['words on a blank page', { max_length: 3 }, 'Otter', false],
  ['a picture on a blank page', { max_length: 3, max_length_skips_image_alt_tags: true }, '![Otter](a.png)', true],
])('baseline: %s', async (_, fields, output, expected) => {
  expect(await passes({ type: 'baseline', ...fields }, output)).toBe(expected)
})

test('repeated outputs need a strict majority, and no output fails even an absence', async () => {
  const judge = await judgeOf({ type: 'absent', text: 'otter' })
  expect((await judge('heron', 'an otter', 'heron')).score).toBe(1)
  expect(await judge('heron', 'an otter')).toMatchObject({
    score: 0,
    reason: expect.stringContaining('1 of 2 repeats'),
  })
  expect(await judge()).toMatchObject({ score: 0, reason: 'there is no output' })
})

describe('the searches agree with trying every passage', () => {
  const textOf = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'abc'), minLength, maxLength })
  const passagesOf = (text) =>
    [...text].flatMap((_, start) => [...text.slice(start)].map((_, size) => [start, start + size + 1]))
  const SEEDED = { seed: 1, numRuns: 300 }

  test('the likest passage', () => {
    const property = fc.property(textOf(1, 7), textOf(8, 20), (wanted, text) => {
      const fits = ([start, end]) =>
        end - start === wanted.length || (end - start < wanted.length && (start === 0 || end === text.length))
      const windows = passagesOf(text).filter(fits)
      const best = Math.max(...windows.map(([start, end]) => indelSimilarity(wanted, text.slice(start, end))))
      expect(likestPassage(wanted, text).likeness).toBeCloseTo(best, 12)
    })
    fc.assert(property, SEEDED)
  })

  test('near matches', () => {
    const property = fc.property(textOf(5, 8), textOf(0, 20), fc.nat(2), (wanted, text, edits) => {
      const isNear = ([start, end]) => editDistance(wanted, text.slice(start, end)) <= edits
      const found = nearMatches(wanted, text, edits)
      expect(found.length > 0).toBe(passagesOf(text).some(isNear))
      expect(found.every(({ start, end }) => isNear([start, end]))).toBe(true)
    })
    fc.assert(property, SEEDED)
  })
})
