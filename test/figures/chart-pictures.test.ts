// From a chart's pixels to its marks. These pictures have no text, so the tracer needs no engine for them.
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { areaWithin } from '../../src/marks/plane.ts'
import { seededRandom } from '../../src/marks/random.ts'
import { mayBeChart } from '../../src/read/figure/chart/gate.ts'
import { traceChart } from '../../src/read/figure/chart/trace.ts'
import { sheetFrom } from '../../src/read/scan/straighten.ts'

const [BLUE, ORANGE, GREEN] = ['#2868c8', '#e8801c', '#289838']

async function canvasOf(marks, { paper = '#fff', quality = 0, scale = 1 } = {}) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${400 * scale}" height="${300 * scale}" viewBox="0 0 400 300"><rect width="400" height="300" fill="${paper}"/>${marks}</svg>`
  const drawn = sharp(Buffer.from(svg))
  const file = await (quality ? drawn.jpeg({ quality }) : drawn.png()).toBuffer()
  const { data, info } = await sharp(file).ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  const bitmap = { width: info.width, height: info.height, pixels: new Uint8Array(data) }
  return { bitmap, sheet: sheetFrom(bitmap), lines: async () => [], read: async (_, strips) => strips.map(() => []) }
}

const traced = async (marks, options) => traceChart(await canvasOf(marks, options))
const bar = (x, top, bottom, fill, more = '') =>
  `<rect x="${x}" y="${top}" width="40" height="${bottom - top}" fill="${fill}" ${more}/>`
const line = (points, color, more = '') =>
  `<polyline points="${points.join(' ')}" fill="none" stroke="${color}" stroke-width="2" stroke-linejoin="round" ${more}/>`
const grid = (more = '') =>
  [60, 110, 160, 210].map((y) => `<path d="M30 ${y + 0.5}H380" stroke="#bbb" ${more}/>`).join('')
const disc = ([x, y], style) => `<circle cx="${x}" cy="${y}" r="5" ${style}/>`

/** JPEG keeps colour at half the resolution, so a thin line comes out greyer. */
const isColored = (mark, color) =>
  [16, 8, 0].every(
    (shift) => Math.abs(((mark.color >> shift) & 255) - ((parseInt(color.slice(1), 16) >> shift) & 255)) < 60,
  )
const inColor = (marks, color) =>
  marks.filter((mark) => isColored(mark, color)).sort((a, b) => a.left - b.left || a.top - b.top)
const middles = (marks) => marks.map(({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2])

function expectNear(found, wanted, pixels) {
  expect(found).toHaveLength(wanted.length)
  const errors = wanted.flat().map((value, at) => Math.abs(found.flat()[at] - value))
  expect(Math.max(...errors), JSON.stringify(found)).toBeLessThanOrEqual(pixels)
}

describe('bars', () => {
  const TOPS = [70.3, 130.5, 190.8, 258.5]
  const bars = TOPS.map((top, at) => bar(50 + at * 80, top, 260, BLUE)).join('')

  test.each([
    ['under gridlines', {}, 0.2],
    ['on a dark ground', { paper: '#181820' }, 0.2],
    ['in a large picture', { scale: 5 }, 0.3],
  ])('are whole, with edges finer than a pixel, %s', async (_, options, pixels) => {
    const { fills } = await traced(bars + grid(), options)
    expectNear(
      inColor(fills, BLUE).map(({ top }) => top / (options.scale ?? 1)),
      TOPS,
      pixels,
    )
  })

  test('bear compression', async () => {
    const { fills } = await traced(grid() + bars, { quality: 70 })
    expectNear(
      inColor(fills, BLUE)
        .slice(0, 3)
        .map(({ top }) => top),
      TOPS.slice(0, 3),
      0.8,
    )
  })

  test('leave out a tinted plot and pale bands, and keep dotted gridlines', async () => {
    const ground =
      '<rect x="30" y="20" width="350" height="240" fill="#e4e8f0"/><rect x="0" y="270" width="400" height="20" fill="#f8f8f8"/>'
    const { fills, strokes } = await traced(ground + grid('stroke-dasharray="1 3"') + bars)
    expect(fills).toHaveLength(4)
    expectNear(
      strokes.filter(({ left, right }) => right - left > 250).map(({ top }) => top),
      [60.5, 110.5, 160.5, 210.5],
      0.3,
    )
  })

  test('have their thin parts in a stack', async () => {
    const stack = (x, top) => bar(x, 150, 260, BLUE) + bar(x, top, 150, ORANGE) + bar(x, 60, top, GREEN)
    const { fills } = await traced(stack(50, 100) + stack(130, 148) + stack(210, 120))
    expectNear(
      inColor(fills, ORANGE).map(({ top, bottom }) => bottom - top),
      [50, 2, 30],
      0.3,
    )
  })

  test('are parted where they touch, also when two are as tall', async () => {
    const tops = [200, 120, 120, 60, 180]
    const { fills } = await traced(tops.map((top, at) => bar(50 + at * 40, top, 260, BLUE)).join(''))
    expectNear(
      inColor(fills, BLUE).map(({ left, top }) => [left, top]),
      tops.map((top, at) => [50 + at * 40, top]),
      0.6,
    )
  })

  test('may be only outlined', async () => {
    const outlined = [80, 140].map((top, at) => bar(50 + at * 80, top, 260, '#fff', 'stroke="#000" stroke-width="2"'))
    const { fills } = await traced(
      outlined.join('') +
        line(
          [
            [30, 260],
            [380, 260],
          ],
          '#000',
        ),
    )
    expectNear(
      inColor(fills, '#ffffff').map(({ top }) => top),
      [80, 140],
      0.3,
    )
  })
})

describe('lines', () => {
  const RISING = [
    [40, 240],
    [120, 100],
    [200, 180],
    [280, 180],
    [360, 50],
  ]
  const FALLING = [
    [40, 60],
    [120, 200],
    [200, 90],
    [280, 230],
    [360, 140],
  ]
  const longIn = ({ strokes }, color) => inColor(strokes, color).filter(({ left, right }) => right - left > 100)

  test.each([
    [0, 1],
    [80, 2.5],
  ])('are one stroke each through crossings, with only their corners (JPEG quality %i)', async (quality, pixels) => {
    const scene = await traced(grid() + line(RISING, BLUE) + line(FALLING, ORANGE), { quality })
    expectNear(
      longIn(scene, BLUE).flatMap(({ points }) => points),
      RISING,
      pixels,
    )
    expectNear(
      longIn(scene, ORANGE).flatMap(({ points }) => points),
      FALLING,
      pixels,
    )
  })

  test('may be dashed', async () => {
    const scene = await traced(line(RISING, BLUE, 'stroke-dasharray="7 4"') + line(FALLING, ORANGE))
    expect([BLUE, ORANGE].map((color) => longIn(scene, color).map(({ dashed }) => dashed))).toEqual([
      [true],
      [undefined],
    ])
    expectNear(longIn(scene, BLUE)[0].points, RISING, 3)
  })

  test('are followed where another hides them', async () => {
    const under = [[40, 60], ...RISING.slice(1, 4), [360, 250]]
    const scene = await traced(line(under, ORANGE) + line(RISING, BLUE))
    expectNear(
      longIn(scene, ORANGE).flatMap(({ points }) => points),
      under,
      2.5,
    )
  })

  test('pass through their markers, solid or hollow', async () => {
    const solid = RISING.map((point) => disc(point, `fill="${BLUE}"`))
    const hollow = FALLING.map((point) => disc(point, `fill="#fff" stroke="${ORANGE}" stroke-width="2"`))
    const scene = await traced(line(RISING, BLUE) + line(FALLING, ORANGE) + solid.join('') + hollow.join(''))
    expectNear(middles(inColor(scene.fills, BLUE)), RISING, 0.8)
    expectNear(middles(inColor(scene.strokes, ORANGE).filter(({ curved }) => curved)), FALLING, 0.8)
    expectNear(longIn(scene, ORANGE)[0].points, FALLING, 0.8)
  })
})

test('finds markers that overlap, and joins none into a line', async () => {
  const points = [
    [50, 200],
    [90, 80],
    [140, 150],
    [200, 100],
    [206, 103],
    [260, 220],
    [330, 60],
  ]
  const { fills, strokes } = await traced(points.map((point) => disc(point, `fill="${GREEN}"`)).join(''))
  expectNear(middles(inColor(fills, GREEN)), points, 1)
  expect(strokes).toEqual([])
})

test('makes no lines of a cloud of points', async () => {
  const random = seededRandom(2)
  const spread = (middle, reach) => middle + (random() + random() + random() - 1.5) * reach
  const cloud = Array.from({ length: 1500 }, (_, at) =>
    disc([spread(200, 110), spread(150, 80)], `fill="${[BLUE, ORANGE, GREEN][at % 3]}"`),
  )
  expect(await traced(cloud.join(''))).toMatchObject({ strokes: [], fills: [] })
})

test.each([0, 55])('gives the slices of a pie, thin ones too, around a hole of %i pixels', async (hole) => {
  const shares = [0.55, 0.01, 0.44]
  const at = (turn) => `${200 + 110 * Math.sin(turn * 2 * Math.PI)} ${150 - 110 * Math.cos(turn * 2 * Math.PI)}`
  const slices = [
    [0, 0.55, BLUE],
    [0.55, 0.56, ORANGE],
    [0.56, 1, GREEN],
  ].map(
    ([from, to, fill]) =>
      `<path d="M200 150L${at(from)}A110 110 0 ${Number(to - from > 0.5)} 1 ${at(to)}Z" fill="${fill}"/>`,
  )
  const { fills } = await traced(`${slices.join('')}<circle cx="200" cy="150" r="${hole}" fill="#fff"/>`)
  const whole = Math.PI * (110 ** 2 - hole ** 2)
  expectNear(
    [BLUE, ORANGE, GREEN].flatMap((color) => inColor(fills, color).map(({ points }) => areaWithin(points) / whole)),
    shares,
    0.008,
  )
})

test('gives an area by its corners', async () => {
  const corners = [
    [40, 200],
    [150, 80],
    [260, 170],
    [360, 100],
    [360, 260],
    [40, 260],
  ]
  const { fills } = await traced(`<polygon points="${corners.join(' ')}" fill="${GREEN}"/>${grid()}`)
  expectNear(
    fills.flatMap(({ points }) => points.slice(0, -1)),
    corners,
    2,
  )
})

test('the gate lets bars through, and neither a photograph nor bare line art', async () => {
  const random = seededRandom(1)
  const shade = () => Math.floor(random() * 255)
  const blotches = Array.from(
    { length: 300 },
    () => `<circle cx="${random() * 400}" cy="${random() * 300}" r="30" fill="rgb(${shade()},${shade()},${shade()})"/>`,
  )
  const photo = `<filter id="f"><feGaussianBlur stdDeviation="6"/></filter><g filter="url(#f)">${blotches.join('')}</g>`
  const pictures = [
    bar(50, 80, 260, BLUE),
    photo,
    line(
      [
        [40, 260],
        [360, 260],
        [200, 40],
        [40, 260],
      ],
      BLUE,
    ),
  ]
  const passed = await Promise.all(pictures.map(async (marks) => mayBeChart(await canvasOf(marks))))
  expect(passed).toEqual([true, false, false])
})
