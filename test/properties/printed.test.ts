// Generated reports of several pages, printed by Chromium. Wherever the breaks fall, the record has what was written.
import fc from 'fast-check'
import { chromium } from 'playwright-core'
import { afterAll, expect, test } from 'vitest'
import { findChromium } from '../../src/engines/katex/chromium.ts'
import { cellsOf, rowsOf } from '../layout/table-support.ts'
import { LIBRARY } from '../support/run.ts'

const { createParser, walk } = await import(LIBRARY)
const parser = createParser({ ocr: 'never' })
const browser = await chromium.launch({ executablePath: findChromium() })
afterAll(() => Promise.all([parser.close(), browser.close()]))

const WORDS = `harvest barley field winter river market price village season labour meadow orchard granary weather
  licence warranty liability archive version page source permission`.split(/\s+/)
const some = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' })
const phrase = (fewest, most) =>
  some(fc.constantFrom(...WORDS), fewest, most).map((words) => words.join(' ').replace(/./, (one) => one.toUpperCase()))
const paragraph = some(phrase(6, 16), 1, 5).map((sentences) => `${sentences.join('. ')}.`)
const amount = fc.integer({ min: 1, max: 99_999 }).map((number) => number.toLocaleString('en'))
const section = fc.record({
  title: phrase(2, 4),
  paragraphs: some(paragraph, 1, 3),
  rows: some(fc.tuple(phrase(1, 2), amount, amount, phrase(1, 3)), 3, 12),
})
const reports = fc.record({
  sections: some(section, 14, 14),
  margin: fc.constantFrom('12mm', '18mm', '25mm'),
  border: fc.constantFrom('border', 'border-bottom', 'outline-width'),
  headerTag: fc.constantFrom('thead', 'tbody'),
})

const TITLES = ['Crop', 'Area', 'Yield', 'Remark']
const RUNNING_HEAD = 'Farm review'

async function print({ sections, margin, border, headerTag }) {
  const rowOf = (cells, tag) =>
    `<tr>${cells.map((text, at) => `<${tag} align="${at % 3 ? 'right' : 'left'}">${text}</${tag}>`).join('')}</tr>`
  const body = sections.map(
    ({ title, paragraphs, rows }) => `<h2>${title}</h2><p>${paragraphs.join('</p><p>')}</p>
      <table><${headerTag}>${rowOf(TITLES, 'th')}</${headerTag}>${rows.map((row) => rowOf(row, 'td')).join('')}</table>`,
  )
  const page = await browser.newPage()
  await page.setContent(`<!doctype html><style>body { font: 11pt serif; margin: 0 } tr { break-inside: avoid }
    table { border-collapse: collapse; width: 100% } td, th { padding: 3px 9px; ${border}: 0.5pt solid }</style>${body.join('')}`)
  return page.pdf({
    format: 'A4',
    margin: { top: margin, right: margin, bottom: margin, left: margin },
    displayHeaderFooter: true,
    headerTemplate: `<div style="font-size: 8pt; margin: -8px 40px">${RUNNING_HEAD}</div>`,
    footerTemplate: '<div style="font-size: 8pt; margin: -8px auto" class="pageNumber"></div>',
  })
}

test('a printed report has its tables whole, all its text, and no furniture but its own', async () => {
  const holds = async (report) => {
    const { nodes } = await parser.parse(await print(report), { name: 'report.pdf' })
    const tables = nodes.filter(({ type }) => type === 'table')
    expect(tables.map(rowsOf)).toEqual(report.sections.map(({ rows }) => [TITLES, ...rows]))
    expect(tables.map((table) => cellsOf(table).filter(({ header }) => header).length)).toEqual(tables.map(() => 4))
    const prose = nodes.filter(({ type, layer }) => type !== 'table' && !layer)
    const written = report.sections.flatMap(({ title, paragraphs }) => [title, ...paragraphs])
    expect([...walk(prose)].map(({ text }) => text).join(' ')).toBe(written.join(' '))
  }
  const [seed, numRuns] = [Number(process.env.FUZZ_SEED ?? 1), Number(process.env.FUZZ_RUNS ?? 12)]
  await fc.assert(fc.asyncProperty(reports, holds), { seed, numRuns, endOnFailure: true })
})
