import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findSegments } from '../../src/read/video/segments.ts'

function partsOf(lengths) {
  const edges = [0]
  for (const length of lengths) edges.push(edges.at(-1) + length)
  return lengths.map((_, index) => ({ time: edges.slice(index, index + 2) }))
}
function segmentsOf(lengths, genre = 'scene') {
  const parts = partsOf(lengths)
  return findSegments([{ time: [0, parts.at(-1).time[1]], genre }], parts, parts).map(({ time }) => time)
}

test('short shots gather, or join their shorter neighbour, and a long one is split evenly', () => {
  expect(segmentsOf([1, 1, 2, 10, 1, 5]).flat()).toEqual([0, 4, 4, 14, 14, 20])
  expect(segmentsOf([150]).flat()).toEqual([0, 50, 50, 100, 100, 150])
  expect(segmentsOf([1, 1])).toEqual([[0, 2]])
})

test('a slide is one segment, however long', () => {
  expect(segmentsOf([1, 150], 'lecture').flat()).toEqual([0, 1, 1, 151])
})

test('segments cover all the time, with 3 to 60 s each', () => {
  const length = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 1000 })).map((n) => n / 8)
  const holds = (lengths) => {
    const segments = segmentsOf([...lengths, 1.5, 1.5])
    expect(segments.map(([start]) => start)).toEqual([0, ...segments.slice(0, -1).map(([, end]) => end)])
    expect(segments.at(-1)[1]).toBe(lengths.reduce((a, b) => a + b, 3))
    expect(segments.filter(([start, end]) => end - start < 3 || end - start > 60.002)).toEqual([])
  }
  fc.assert(fc.property(fc.array(length), holds), { seed: 10 })
})
