// Diagrams by Graphviz, LibreOffice and Mermaid, through the built package. `tsx bench/figures/diagrams.ts` drew them,
// and the pictures were then reduced to 64 colours.
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { parse, verify } from 'kedge'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { measureGraph } from '../../src/evaluate/suites/diagrams/measures.ts'
import { graphIn } from '../../src/evaluate/suites/diagrams/truth.ts'
import { kedge, scratch } from '../support/run.ts'

const FOLDER = fileURLToPath(new URL('diagrams/', import.meta.url))
const truthOf = (name) => JSON.parse(readFileSync(FOLDER + name.replace(/\w+$/, 'json'), 'utf8'))

test.each(readdirSync(FOLDER).filter((name) => !name.endsWith('.json')))('%s gives all its edges', async (name) => {
  const record = await parse(FOLDER + name)
  const { edges, edge_labels } = measureGraph(truthOf(name), graphIn(record.nodes))
  expect(edges).toMatchObject({ score: 1, reason: undefined })
  expect(edge_labels.score).toBeGreaterThanOrEqual(name.endsWith('.png') ? 0.75 : 1)
  expect(await verify(record)).toEqual([])
})

test('a compressed picture of light lines on a dark ground gives the same edges', async () => {
  const bytes = await sharp(`${FOLDER}mermaid-014.png`).flatten().negate().jpeg({ quality: 80 }).toBuffer()
  expect(measureGraph(truthOf('mermaid-014.png'), graphIn((await parse(bytes)).nodes)).edges.score).toBe(1)
})

test('the suite counts an edge that runs the wrong way as missing and as extra', async () => {
  const truth = truthOf('libreoffice-008.pdf')
  const [first, ...rest] = truth.edges
  const turned = { ...truth, edges: [{ ...first, from: first.to, to: first.from }, ...rest] }
  const folder = scratch({
    'flow-1.pdf': readFileSync(`${FOLDER}libreoffice-008.pdf`),
    'flow-1.json': JSON.stringify(turned),
  })
  const { stdout } = await kedge(folder, ['eval', 'diagrams', '.', '--to', 'json'])
  expect(JSON.parse(stdout).columns.flow_pdf).toBeCloseTo((100 * rest.length) / truth.edges.length)
})

test('the suite names a truth whose edge has no vertex', async () => {
  const folder = scratch({ 'a.pdf': '', 'a.json': '{"vertices": [], "edges": [{"from": "a", "to": "b"}]}' })
  const { status, stderr } = await kedge(folder, ['eval', 'diagrams', '.'])
  expect(status).not.toBe(0)
  expect(stderr).toMatch(/a\.json: it should have "vertices"/)
})
