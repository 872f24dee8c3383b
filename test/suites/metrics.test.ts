import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findElements, parseMarkup, textOf } from '../../src/evaluate/metrics/markup.ts'
import { pubTabNetCells, teds } from '../../src/evaluate/metrics/teds.ts'
import { treeDistance } from '../../src/evaluate/metrics/tree-distance.ts'
import { editDistance, indelSimilarity, nearestPart } from '../../src/marks/edit-distance.ts'
import { lackingFrom, pairBestFirst } from '../../src/marks/matching.ts'

const SEEDED = { seed: 1, numRuns: 150 }
const symbols = (maxLength, minLength = 0) => fc.array(fc.nat(3), { minLength, maxLength, size: 'max' })

/** The textbook's table. */
function plainDistance(a, b, substitution = 1) {
  let row = [...b.keys(), b.length]
  for (const [i, x] of a.entries()) {
    const next = [i + 1]
    for (const [j, y] of b.entries())
      next.push(Math.min(row[j] + (x === y ? 0 : substitution), row[j + 1] + 1, next[j] + 1))
    row = next
  }
  return row.at(-1)
}

describe('distances between sequences', () => {
  test('agree with the plain tables, over several machine words', () => {
    const agree = fc.property(symbols(120), symbols(120), (a, b) => {
      expect(editDistance(a, b)).toBe(plainDistance(a, b))
      expect(indelSimilarity(a, b)).toBeCloseTo(1 - plainDistance(a, b, 2) / Math.max(a.length + b.length, 1), 12)
    })
    fc.assert(agree, SEEDED)
  })

  test('count code points', () => {
    expect(editDistance('a𝑥b', 'ab')).toBe(1)
  })

  test('the nearest part is as near as any part', () => {
    const nearest = fc.property(symbols(40, 1), symbols(14), (pattern, text) => {
      const { start, end, distance } = nearestPart(pattern, text)
      const places = [...text.keys(), text.length]
      const all = places.flatMap((from) => places.map((to) => plainDistance(pattern, text.slice(from, to))))
      expect([distance, plainDistance(pattern, text.slice(start, end))]).toEqual([Math.min(...all), distance])
    })
    fc.assert(nearest, SEEDED)
  })

  test('the nearest part leaves its neighbours alone', () => {
    expect(nearestPart([1, 2, 3, 4, 5], [9, 9, 2, 3, 4, 9, 9])).toEqual({ start: 2, end: 5, distance: 2 })
  })
})

describe('the distance between trees', () => {
  const forestDistance = (a, b) => {
    if (a.length + b.length === 0) return 0
    const [x, y] = [a.at(-1), b.at(-1)]
    const opened = (forest) => [...forest.slice(0, -1), ...forest.at(-1).children]
    return Math.min(
      x ? 1 + forestDistance(opened(a), b) : Infinity,
      y ? 1 + forestDistance(a, opened(b)) : Infinity,
      x && y
        ? Number(x.kind !== y.kind) +
            forestDistance(x.children, y.children) +
            forestDistance(a.slice(0, -1), b.slice(0, -1))
        : Infinity,
    )
  }
  const trees = (depth) =>
    fc.record({
      kind: fc.constantFrom('a', 'b'),
      children: depth === 0 ? fc.constant([]) : fc.array(trees(depth - 1), { maxLength: 2 }),
    })

  test('agrees with its recursive definition', () => {
    const agree = fc.property(trees(2), trees(2), (a, b) => treeDistance(a, b) === forestDistance([a], [b]))
    fc.assert(agree, SEEDED)
  })
})

describe('TEDS', () => {
  const table = (rows) => findElements(parseMarkup(`<table>${rows}</table>`), 'table')[0]
  const truth = table('<tr><td>Port</td><td>Tons</td></tr><tr><td>Oban</td><td>1200</td></tr>')

  test.each([
    ['a th for a td', '<tr><th>Port</th><th>Tons</th></tr><tr><td>Oban</td><td>1200</td></tr>', 1],
    ['one wrong digit', '<tr><td>Port</td><td>Tons</td></tr><tr><td>Oban</td><td>1209</td></tr>', 1 - 0.25 / 6],
    ['a lost row', '<tr><td>Port</td><td>Tons</td></tr>', 1 - 3 / 6],
    ['a false span', '<tr><td colspan=2>Port</td></tr><tr><td>Oban</td><td>1200</td></tr>', 1 - 2 / 6],
  ])('with %s', (_, rows, score) => {
    expect(teds(truth, table(rows), pubTabNetCells())).toBeCloseTo(score, 12)
  })
})

test.each(['one <b class="x', 'one <b', `${'<i>'.repeat(20_000)}one `])('broken markup %# keeps its text', (html) => {
  expect(textOf(parseMarkup(html))).toBe('one ')
})

test('pairs are one to one, and the best come first', () => {
  const pairs = pairBestFirst([10, 12, 50], [13, 8], (a, b) => 5 - Math.abs(a - b))
  expect(pairs.map(({ wanted, found }) => [wanted, found])).toEqual([
    [12, 13],
    [10, 8],
  ])
})

test('an item that stands twice needs two of its kind', () => {
  expect(lackingFrom(['a', 'b'], ['a', 'a', 'b', 'c'])).toEqual(['a', 'c'])
})
