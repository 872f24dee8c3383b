import fc from 'fast-check'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { erase, findIslands } from '../../src/marks/pixels/blobs.ts'
import { darkestOf, highest, narrowInkOf } from '../../src/marks/pixels/morphology.ts'
import { areaWithin, circleThrough, distance, encloses, hullOf } from '../../src/marks/plane.ts'
import { traceLineArt } from '../../src/marks/trace/line-art/index.ts'

async function maskOf(shapes) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><rect width="300" height="200" fill="#fff"/><g fill="none" stroke="#000" stroke-width="3">${shapes}</g></svg>`
  const pixels = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer()
  return narrowInkOf(darkestOf({ width: 300, height: 200, pixels }), 10, 40)
}

const traced = async (shapes) => traceLineArt(await maskOf(shapes))
const nearest = (points, wanted) => Math.min(...points.map((point) => distance(point, wanted)))

const masks = fc
  .tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 14 }))
  .chain(([width, height]) =>
    fc
      .uint8Array({ min: 0, max: 1, minLength: width * height, maxLength: width * height })
      .map((pixels) => ({ gray: true, width, height, pixels })),
  )

describe('line art', () => {
  test('has its corners where they were drawn, though thinning rounds them', async () => {
    const { strokes } = await traced('<path d="M20 170L90 30L160 170L280 120"/>')
    expect(strokes).toHaveLength(1)
    expect(strokes[0].points).toHaveLength(4)
    expect(nearest(strokes[0].points, [90, 30])).toBeLessThan(1.2)
    expect(nearest(strokes[0].points, [160, 170])).toBeLessThan(1.2)
  })

  test('is cut where lines cross, and all four parts end on one point', async () => {
    const { strokes } = await traced('<path d="M50 30L250 170M70 180L230 20"/>')
    expect(strokes).toHaveLength(4)
    const meetings = strokes.map(({ points }) => points.find((point) => distance(point, [150, 100]) < 1.2))
    expect(new Set(meetings).size).toBe(1)
    expect(meetings[0]).toBeDefined()
  })

  test('gives a ring as one closed stroke', async () => {
    const { strokes } = await traced('<circle cx="150" cy="100" r="70"/>')
    expect(strokes).toHaveLength(1)
    expect(strokes[0].points.at(-1)).toEqual(strokes[0].points[0])
    const { center, radius } = circleThrough(strokes[0].branch.path)
    expect(distance(center, [150, 100])).toBeLessThan(0.8)
    expect(radius).toBeCloseTo(70, 0)
  })

  test('gives an arrowhead as a fill', async () => {
    const { fills, pen } = await traced(
      '<path d="M20 100H250"/><path d="M245 91L270 100L245 109Z" fill="#000" stroke="none"/>',
    )
    expect(pen).toBeLessThan(4)
    expect(fills).toHaveLength(1)
    expect(encloses(fills[0].points, [252, 100])).toBe(true)
    expect(fills[0].left).toBeGreaterThan(238)
  })

  test('has a yellow line on white and a blue one on a tint, but not the tint', async () => {
    const { strokes } = await traced(
      '<rect x="20" y="20" width="260" height="90" fill="#9c9" stroke="none"/><path d="M50 60H250" stroke="#03c"/><path d="M50 160H250" stroke="#fd0"/>',
    )
    expect(strokes.map(({ top }) => Math.round(top / 10) * 10)).toEqual([60, 160])
  })

  test('of any mask lies inside it, with every joint on its own branches', () => {
    const holds = (mask) => {
      for (const { branch } of traceLineArt(mask).strokes) {
        for (const [x, y] of branch.path) expect(mask.pixels[Math.floor(y) * mask.width + Math.floor(x)]).toBe(1)
        expect(branch.from.branches).toContain(branch)
        expect(branch.to.branches).toContain(branch)
      }
    }
    fc.assert(fc.property(masks, holds), { seed: 7, numRuns: 300 })
  })
})

test('each pixel becomes the highest in its window', () => {
  const holds = (mask, reach) => {
    const { width, pixels } = mask
    const isNear = (one, other) =>
      Math.abs((one % width) - (other % width)) <= reach &&
      Math.abs(Math.floor(one / width) - Math.floor(other / width)) <= reach
    expect(highest(mask, reach).pixels).toEqual(
      pixels.map((_, at) => Number(pixels.some((set, other) => set && isNear(at, other)))),
    )
  }
  fc.assert(fc.property(masks, fc.integer({ min: 0, max: 3 }), holds), { seed: 7, numRuns: 60 })
})

test('erasing a blob clears its own pixels and no others', () => {
  const count = ({ pixels }) => pixels.reduce((a, b) => a + b)
  const holds = (mask) => {
    const islands = findIslands(mask)
    for (const blob of islands.blobs) {
      const before = count(mask)
      erase(mask, islands, [blob])
      expect(before - count(mask)).toBe(blob.area)
    }
    expect(count(mask)).toBe(0)
  }
  fc.assert(fc.property(masks, holds), { seed: 7, numRuns: 100 })
})

test('a hull leaves out the points inside it', () => {
  const hull = hullOf([
    [0, 0],
    [2, 1],
    [4, 0],
    [4, 3],
    [2, 3],
    [1, 2],
    [0, 3],
  ])
  expect(hull).toHaveLength(4)
  expect(areaWithin(hull)).toBe(12)
})
