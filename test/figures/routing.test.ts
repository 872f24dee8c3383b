// Which reader a figure meets, alone in a picture and inside a document.
import { createHash } from 'node:crypto'
import { parse, toMarkdown, verify } from 'kedge'
import { rgb } from 'pdf-lib'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { walk } from '../../src/record/walk.ts'
import { rendered } from '../scans/support.ts'
import { pdfOf } from '../support/pdf.ts'
import { kedge, scratch } from '../support/run.ts'

const PORTS = ['Bergen', 'Oban', 'Cork', 'Vigo']
const PROSE = [
  'The divers lifted each chain and measured its thinnest link with care.',
  'Most of the moorings had worn faster than the makers had promised,',
  'and the harbour master asked for all of them to be counted again.',
]

const all = (record, type) => [...walk(record.nodes)].filter((node) => node.type === type)
const valuesOf = (chart) => [...walk([chart])].filter((cell) => cell.read).map((cell) => Math.round(cell.value))
const codesOf = (record) => record.problems.map(({ code }) => code)

/** Bars over an axis from 0 to 40, in a box of 160 by 130 units whose top left corner is at `x` and `y`. */
function bars(values, x, y, { scaled = true } = {}) {
  const foot = y + 110
  const ticks = scaled ? [0, 10, 20, 30, 40] : []
  return {
    rects: [
      { x: x + 20, y: y + 10, width: 0.6, height: 100, fill: [0, 0, 0] },
      { x: x + 20, y: foot, width: 140, height: 0.6, fill: [0, 0, 0] },
      ...ticks.map((tick) => ({ x: x + 17, y: foot - tick * 2.5 - 0.3, width: 3, height: 0.6, fill: [0, 0, 0] })),
      ...values.map((value, at) => ({
        x: x + 28 + at * 34,
        y: foot - value * 2.5,
        width: 22,
        height: value * 2.5,
        fill: [40, 110, 200],
      })),
    ],
    texts: [
      ...ticks.map((tick) => ({ text: `${tick}`, x: x + (tick ? 6 : 10), y: foot - tick * 2.5 + 2.8, size: 8 })),
      ...PORTS.map((text, at) => ({ text, x: x + 39 + at * 34 - text.length * 2.2, y: foot + 12, size: 8 })),
    ],
  }
}

const lines = (texts, x, y, size = 10) => ({
  rects: [],
  texts: texts.map((text, at) => ({ text, x, y: y + at * 13, size })),
})

function picture(width, height, ...parts) {
  const marks = parts.flatMap(({ rects, texts }) => [
    ...rects.map(
      ({ x, y, width, height, fill }) =>
        `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="rgb(${fill})"/>`,
    ),
    ...texts.map(({ text, x, y, size }) => `<text x="${x}" y="${y}" font-size="${size}">${text}</text>`),
  ])
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * 3}" height="${height * 3}" viewBox="0 0 ${width} ${height}" font-family="Liberation Sans, Arial"><rect width="100%" height="100%" fill="#fff"/>${marks.join('')}</svg>`
  return sharp(Buffer.from(svg)).png().toBuffer()
}

/** A page with prose above and below what stands between 130 and 270 points. */
const report = (parts, png?) =>
  pdfOf(async (page, font, document) => {
    const around = [
      lines(['Worn moorings'], 30, 60, 16),
      lines(PROSE, 30, 85),
      lines(['Figure 1: Chains by port.'], 30, 285),
      lines(PROSE, 30, 315),
    ]
    for (const { rects, texts } of [...around.slice(0, 2), ...parts, ...around.slice(2)]) {
      for (const { x, y, width, height, fill } of rects) {
        page.drawRectangle({ x, y: 600 - y - height, width, height, color: rgb(...fill.map((level) => level / 255)) })
      }
      for (const { text, x, y, size } of texts) page.drawText(text, { x, y: 600 - y, size, font })
    }
    if (png) page.drawImage(await document.embedPng(png), { x: 30, y: 330, width: 170, height: 135 })
  })

/** Tones that keep changing, from a fixed seed. */
function photo() {
  const pixels = createHash('shake256', { outputLength: 40 * 30 * 3 }).digest()
  return sharp(pixels, { raw: { width: 40, height: 30, channels: 3 } })
    .resize(640, 480)
    .png()
    .toBuffer()
}

describe('a chart that a document draws', () => {
  test('is read with no model, keeps its caption, and leaves the text around it alone', async () => {
    const record = await parse(await report([bars([12, 31, 7, 24], 30, 135)]))
    expect(record.nodes.map(({ type }) => type)).toEqual(['heading', 'paragraph', 'figure', 'paragraph'])
    expect(record.nodes[2].children.map(({ type }) => type)).toEqual(['chart', 'caption'])
    expect(valuesOf(all(record, 'chart')[0])).toEqual([12, 31, 7, 24])
    expect(record.producer.models).toEqual([])
    expect(await verify(record)).toEqual([])
    expect(toMarkdown(record)).toMatch(/^# Worn moorings\n[\s\S]+\| Oban \| ≈31/)
  })

  test('leaves its heading to a slide that has no other text', async () => {
    const { rects, texts } = bars([12, 31, 7, 24], 30, 135)
    const marks = await pdfOf((page, font) => {
      page.drawText('Worn moorings', { x: 30, y: 520, size: 20, font })
      for (const { x, y, width, height } of rects) page.drawRectangle({ x, y: 600 - y - height, width, height })
      for (const { text, x, y, size } of texts) page.drawText(text, { x, y: 600 - y, size, font })
    })
    expect((await parse(marks)).nodes.map(({ type }) => type)).toEqual(['heading', 'figure'])
  })

  test('keeps only its text under --figures none', async () => {
    const record = await parse(await report([bars([12, 31, 7, 24], 30, 135)]), { figures: 'none' })
    expect(all(record, 'chart')).toEqual([])
    expect(toMarkdown(record)).toContain('Oban')
    expect(record.problems).toEqual([])
  })

  test('gives no numbers without a scale, and says why', async () => {
    const record = await parse(await report([bars([12, 31, 7, 24], 30, 135, { scaled: false })]))
    expect(all(record, 'cell')).toEqual([])
    expect(toMarkdown(record)).toContain('Oban')
    expect(record.problems).toMatchObject([{ code: 'unread-figure', message: expect.stringContaining('scale') }])
  })

  test('is split into its panels', async () => {
    const record = await parse(await report([bars([12, 31, 7, 24], 30, 135), bars([5, 16, 38, 21], 205, 135)]))
    expect(all(record, 'chart').map(valuesOf)).toEqual([
      [12, 31, 7, 24],
      [5, 16, 38, 21],
    ])
  })
})

describe('panels', () => {
  test('that share an axis are each read by it, and its ticks are anchored where they are printed', async () => {
    const record = await parse(
      await report([bars([12, 31, 7, 24], 30, 135), bars([5, 16, 38, 21], 190, 135, { scaled: false })]),
    )
    const charts = all(record, 'chart')
    expect(charts.map(valuesOf)).toEqual([
      [12, 31, 7, 24],
      [5, 16, 38, 21],
    ])
    const [own, lent] = charts.map(({ children }) => children.find(({ text }) => text === '30').anchors)
    expect(lent).toEqual(own)
  })

  test('are not cut between groups of rounded bars', async () => {
    const values = [20, 35, 54, 30, 31, 28, 12, 18]
    const marks = values.map((value, at) => {
      const [x, y] = [20 + (at >> 1) * 110 + (at % 2) * 34, 190 - value * 3]
      const name = at % 2 ? `<text x="${x - 2}" y="205">${PORTS[at >> 1]}</text>` : ''
      return `<rect x="${x}" y="${y}" width="30" height="${value * 3}" rx="5" fill="${at % 2 ? '#e33' : '#39d'}"/><text x="${x + 15}" y="${y - 4}">${value}</text>${name}`
    })
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="450" height="220" font-size="10" text-anchor="middle">${marks.join('')}</svg>`
    expect(all(await parse(Buffer.from(svg)), 'chart').map(valuesOf)).toEqual([values])
  })

  test('are not cut between bars that have no axis', async () => {
    const values = [54, 52, 37, 32, 25, 18]
    const names = [...PORTS, 'Brest', 'Hull']
    const rects = values.map((value, at) => ({
      x: 80,
      y: 132 + at * 23,
      width: value * 4,
      height: 18,
      fill: [200, 160, 40],
    }))
    const texts = values.flatMap((value, at) => [
      { text: names[at], x: 45, y: 144 + at * 23, size: 8 },
      { text: `${value}`, x: 84 + value * 4, y: 144 + at * 23, size: 8 },
    ])
    expect(all(await parse(await report([{ rects, texts }])), 'chart').map(valuesOf)).toEqual([values])
  })
})

describe('a picture of a chart in a document', () => {
  const pictured = async () => report([], await picture(170, 135, bars([12, 31, 7, 24], 2, 2)))

  test('is left alone by default', async () => {
    const record = await parse(await pictured())
    expect(all(record, 'figure')).toHaveLength(1)
    expect([all(record, 'chart'), record.producer.models]).toEqual([[], []])
  })

  test('is read under --figures all, and anchored on the page', async () => {
    const record = await parse(await pictured(), { figures: 'all' })
    const [chart] = all(record, 'chart')
    expect(valuesOf(chart)).toEqual([12, 31, 7, 24])
    const { box } = all(record, 'cell').filter((cell) => cell.read)[1].anchors[0]
    for (const [side, points] of [94 / 400, 169.5 / 600, 116 / 400, 247 / 600].entries())
      expect(box[side]).toBeCloseTo(points, 2)
    expect(record.producer.models).not.toEqual([])
    expect(await verify(record)).toEqual([])
  })

  test('is told from a photo', async () => {
    const record = await parse(await report([], await photo()), { figures: 'all' })
    expect(all(record, 'figure')).toMatchObject([{ shows: 'photo' }])
  })

  test('a scan of that page lists the models that saw the photo', async () => {
    const pdf = await report([], await photo())
    const [own, scanned] = await Promise.all([pdf, rendered(pdf, 100)].map((page) => parse(page, { figures: 'all' })))
    expect(own.producer.models.some((model) => !model.startsWith('pp-ocr'))).toBe(true)
    expect(scanned.producer.models).toEqual(expect.arrayContaining(own.producer.models))
  })
})

describe('a whole picture', () => {
  const chart = () => picture(170, 135, bars([12, 31, 7, 24], 2, 2))

  test('of two charts gives two', async () => {
    const record = await parse(await picture(350, 135, bars([12, 31, 7, 24], 2, 2), bars([5, 16, 38, 21], 180, 2)))
    expect(all(record, 'chart').map(valuesOf)).toEqual([
      [12, 31, 7, 24],
      [5, 16, 38, 21],
    ])
  })

  test('of a chart among prose gives both', async () => {
    const record = await parse(
      await picture(360, 330, lines(PROSE, 15, 20), bars([12, 31, 7, 24], 90, 95), lines(PROSE, 15, 280)),
    )
    expect(valuesOf(all(record, 'chart')[0])).toEqual([12, 31, 7, 24])
    expect(all(record, 'paragraph').map(({ text }) => text)).toEqual([PROSE.join(' '), PROSE.join(' ')])
    expect(await verify(record)).toEqual([])
  })

  test('of a page keeps its paragraphs out of the chart, though they stand as close as notes do', async () => {
    const rule = { texts: [], rects: [{ x: 15, y: 345, width: 90, height: 1, fill: [0, 0, 0] }] }
    const parts = [bars([12, 31, 7, 24], 90, 10), lines(PROSE, 15, 165), lines(PROSE, 15, 215), rule]
    const record = await parse(await picture(360, 380, ...parts, lines(['Counted in May.'], 15, 360, 8)))
    expect(valuesOf(all(record, 'chart')[0])).toEqual([12, 31, 7, 24])
    expect(
      all(record, 'paragraph')
        .map(({ text }) => text)
        .slice(0, 2),
    ).toEqual([PROSE.join(' '), PROSE.join(' ')])
  })

  test('of what a camera saw is one figure', async () => {
    const { nodes, problems } = await parse(await photo())
    expect(codesOf({ problems })).not.toContain('blank-page')
    expect(nodes).toMatchObject([{ type: 'figure', shows: 'photo', anchors: [{ box: [0, 0, 1, 1] }] }])
  })

  test('is what --as says it is', async () => {
    const page = await parse(await chart(), { as: 'page' })
    expect([all(page, 'chart'), page.producer.options.as]).toEqual([[], 'page'])
    expect(toMarkdown(page)).toContain('Bergen')
    expect((await parse(await chart(), { as: 'photo' })).nodes).toMatchObject([{ shows: 'photo' }])
  })

  test('that is not what --as says keeps its text, with a note', async () => {
    const folder = scratch({ 'a.png': await picture(360, 60, lines(PROSE, 15, 20)) })
    const { status, stdout } = await kedge(folder, ['a.png', '--to', 'json', '--as', 'chart'])
    const record = JSON.parse(stdout)
    expect([status, codesOf(record), all(record, 'chart')]).toEqual([0, ['unread-figure'], []])
    expect(toMarkdown(record)).toContain('The divers lifted each chain')
  })
})
