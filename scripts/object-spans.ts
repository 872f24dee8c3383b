// Measures how large the values in the detector's backbone get, and writes src/engines/objects/spans.ts.
// After a build: tsx scripts/object-spans.ts WEIGHTS PHOTO...
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import sharp from 'sharp'
import { inFloats } from '../src/engines/objects/arithmetic.ts'
import { DETR_NAMING } from '../src/engines/objects/graphs.ts'
import { resnet } from '../src/engines/objects/resnet.ts'

import { openWeights } from '../src/engines/onnx/weights.ts'
import { GraphWriter } from '../src/engines/onnx/write.ts'

/** A span ends at the mean of the photos' extremes, times this. The rare value beyond it is cut off. */
const ROOM = 1.1
const [WIDTH, HEIGHT] = [640, 480]

const [weights, ...photos] = process.argv.slice(2)
const graph = new GraphWriter()
const extremes = []
const watch = (x) => {
  for (const end of ['Min', 'Max']) extremes.push(graph.apply('Flatten', [graph.apply(`Reduce${end}`, [x])]))
  return x
}
resnet(graph, openWeights(weights), DETR_NAMING, inFloats(graph, watch))
graph.output('extremes', graph.apply('Concat', extremes, { axis: 0 }))
process.env.ORT_DISABLE_TELEMETRY = '1'
const { InferenceSession, Tensor } = createRequire(import.meta.url)('../dist/onnxruntime')
const network = await InferenceSession.create(graph.finish())

const ends = extremes.map(() => 0)
for (const photo of photos) {
  const data = await sharp(photo).resize(WIDTH, HEIGHT).ensureAlpha().raw().toBuffer()
  const outputs = await network.run({ pixels: new Tensor(new Uint8Array(data), [1, HEIGHT, WIDTH, 4]) })
  for (const at of ends.keys()) ends[at] += (outputs.extremes.data[at] * ROOM) / photos.length
}
const written = ends.map((end) => Number(end.toPrecision(2)))
const spans = Array.from({ length: ends.length / 2 }, (_, at) => `[${written[2 * at]}, ${written[2 * at + 1]}]`)
const rows = Array.from({ length: Math.ceil(spans.length / 8) }, (_, row) =>
  spans.slice(row * 8, row * 8 + 8).join(', '),
)
writeFileSync(
  new URL('../src/engines/objects/spans.ts', import.meta.url),
  `// Written by scripts/object-spans.ts, from ${photos.length} photos.
import type { Span } from './arithmetic.ts'

// biome-ignore format: a table
export const SPANS: Span[] = [
  ${rows.join(',\n  ')},
]
`,
)
