import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { charts } from '../../src/evaluate/suites/charts/index.ts'
import { pipeTable, scoreTexts, windows } from './support.ts'

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'charts-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  return folder
}

const SALES = 'Year,"Tea, green",Coffee\n2019,10,200\n2020,20%,nan\n2021,30,400'

async function columnsOf(rows, csv = SALES, more = {}) {
  const folder = folderOf({ 'a.png': '', 'a.csv': csv, ...more })
  const texts = { 'a.png': pipeTable(rows.split('\n').map((row) => row.split(';'))) }
  return Object.values((await scoreTexts(charts, folder, texts)).columns).map(Math.round)
}

test('takes rows in any order, a transposed table, near names and measured values', async () => {
  const turned = ';2021;2020;2019\nCofee;≈ 410;;200\nTea green;30;20%;10'
  expect(await columnsOf(turned)).toEqual([100, 100, 80])
  expect(await columnsOf(turned, windows(SALES))).toEqual([100, 100, 80])
})

test('tells a right number from one in the right place', async () => {
  expect(await columnsOf(';Coffee;Tea, green\n2019;10;200\n2020;20;\n2021;30;400')).toEqual([100, 0, 100])
  expect(await columnsOf(';Tea, green;Coffee\n2018;10;200\n2020;20;\n2021;30;400')).toEqual([100, 60, 100])
})

test('counts what is missing, repeated or over 5% out', async () => {
  expect(await columnsOf(';Tea, green\n2019;10.5\n2019;10\n2020;21.1')).toEqual([25, 25, 25])
  const folder = folderOf({ 'a.pdf': '', 'a.csv': SALES })
  expect((await scoreTexts(charts, folder, {})).overall).toBe(0)
})

test('needs no name for an only series, and none in the tables of Pew', async () => {
  expect(await columnsOf('a;b\nx;1\ny;2', 'Name,Count\nx,1\ny,2')).toEqual([100, 100, 100])
  const index = { 'index.json': '[{"file": "a.png", "publisher": "pew"}]' }
  expect(await columnsOf('a;b\nx;2\ny;1', 'Name,Count\nx,1\ny,2', index)).toEqual([100, 100, 100])
})

test('places the points of a scatter by their x and class', async () => {
  const points = 'x,y,class\n0,5,flat\n50,7,house\n100,9,flat'
  expect(await columnsOf('x;flat;house\n≈0.4;5;\n≈51;;7\n≈90;9;', points)).toEqual([100, 67, 100])
})

test('pairs points that lie closer together than their x is known', async () => {
  const points = 'x,y,class\n0,5,flat\n0.5,9,flat\n100,7,flat'
  expect(await columnsOf('x;flat\n≈0.4;5\n≈0.1;9\n≈100;7', points)).toEqual([100, 100, 100])
})

test('says what a folder should hold', async () => {
  await expect(charts.open(folderOf({ 'a.png': '' }))).rejects.toThrow(/NAME\.csv/)
  await expect(charts.open(folderOf({ 'a.png': '', 'a.csv': 'a,b\n' }))).rejects.toThrow(/no numbers/)
})
