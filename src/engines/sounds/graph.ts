// CED, a transformer over patches of a spectrogram, written again around the weights in its maker's file. That file
// stores them as bytes but multiplies in floats, and makes a spectrogram of its own: this takes under half its time.
import { partsOf, textOf } from '../onnx/protobuf.ts'
import { GraphWriter, type Value } from '../onnx/write.ts'
import { BANDS } from './spectrogram.ts'

/** Frames, and bands, in one patch. */
export const PATCH = 16
/** The width of one attention head, in every size of CED. */
const HEAD = 64
/** What keeps the scaling of a band from dividing by nothing. */
const EPSILON = 1e-5
/** Tensors in each layer of the transformer, and after the last. */
const [IN_LAYER, IN_ENDING] = [12, 6]

/** Field numbers, from onnx.proto. */
const MODEL = { graph: 7 }
const GRAPH = { node: 1, constant: 5 }
const NODE = { input: 1, output: 2, operation: 4 }
const TENSOR = { name: 8, bytes: 9 }

interface Weight {
  floats(): Float32Array
  /** Where it is stored as bytes. */
  packed?: { bytes: Int8Array; scale: number }
}

/** From `levels` [1, 1, frames, bands] and the `places` of its patches in time, to the `odds` of AudioSet's classes. */
export function taggerGraph(model: Buffer): Buffer {
  // The first two are the window and the bands of the file's own spectrogram.
  const weights = weightsOf(model).slice(2)
  const next = (): Weight => {
    if (weights.length === 0) throw new Error('it is not an export of CED')
    return weights.shift()!
  }
  const floats = () => next().floats()
  const graph = new GraphWriter()
  const add = (a: Value, b: Value) => graph.apply('Add', [a, b])
  const norm = (x: Value) => graph.apply('LayerNormalization', [x, graph.constant(floats()), graph.constant(floats())])
  const linear = (x: Value) => {
    const [{ packed }, bias] = [next(), floats()]
    if (!packed) throw new Error('its weights are not stored as bytes')
    const matrix = graph.constant(packed.bytes, [packed.bytes.length / bias.length, bias.length])
    return graph.apply('DynamicQuantizeMatMul', [x, matrix, graph.number(packed.scale), '', graph.constant(bias)])
  }

  const [gains, shifts, means, variances] = [floats(), floats(), floats(), floats()]
  const factors = gains.map((gain, band) => gain / Math.sqrt(variances[band]! + EPSILON))
  const offsets = shifts.map((shift, band) => shift - means[band]! * factors[band]!)
  const scaled = add(graph.apply('Mul', [graph.input('levels'), graph.constant(factors)]), graph.constant(offsets))
  const [kernels, biases, inTime, inPitch] = [floats(), floats(), floats(), floats()]
  const width = biases.length
  const picture = graph.apply('Transpose', [scaled], { perm: [0, 1, 3, 2] })
  const convolved = [picture, graph.constant(kernels, [width, 1, PATCH, PATCH]), graph.constant(biases)]
  const patches = graph.apply('Conv', convolved, { strides: [PATCH, PATCH] })
  const times = [graph.constant(inTime, [width, 1, inTime.length / width]), graph.input('places', 'Int32Array')]
  const placed = add(
    add(patches, graph.apply('Gather', times, { axis: 2 })),
    graph.constant(inPitch, [width, BANDS / PATCH, 1]),
  )
  let x = graph.apply('Transpose', [graph.apply('Reshape', [placed, graph.integers(1, width, -1)])], {
    perm: [0, 2, 1],
  })

  while (weights.length >= IN_LAYER + IN_ENDING) {
    const projected = linear(norm(x))
    const parts = [0, 1, 2].map((part) =>
      graph.apply('Slice', [projected, ...[part * width, (part + 1) * width, 2].map((at) => graph.integers(at))]),
    )
    x = add(x, linear(graph.apply('MultiHeadAttention', parts, { num_heads: width / HEAD })))
    x = add(x, linear(graph.apply('Gelu', [linear(norm(x))])))
  }

  const pooled = norm(graph.apply('ReduceMean', [norm(x), graph.integers(1)], { keepdims: 0 }))
  const [classes, leanings] = [floats(), floats()]
  const product = [pooled, graph.constant(classes, [leanings.length, width]), graph.constant(leanings)]
  graph.output('odds', graph.apply('Sigmoid', [graph.apply('Gemm', product, { transB: 1 })]))
  return graph.finish()
}

/** Most have no telling name, so they are known by the order of their use. Shapes and single numbers are left out. */
function weightsOf(model: Buffer): Weight[] {
  const [graph = Buffer.alloc(0)] = partsOf(model, MODEL.graph)
  const stored = new Map(
    partsOf(graph, GRAPH.constant).map((tensor) => [textOf(tensor, TENSOR.name), partsOf(tensor, TENSOR.bytes)[0]]),
  )
  const copyOf = (name: Buffer | string) => new Uint8Array(stored.get(String(name)) ?? []).buffer
  const weights = new Map<string, Weight>()
  for (const [name, bytes] of stored)
    if (bytes && bytes.length >= BANDS * 4) weights.set(name, { floats: () => new Float32Array(copyOf(name)) })

  const used: string[] = []
  for (const node of partsOf(graph, GRAPH.node)) {
    const inputs = partsOf(node, NODE.input).map(String)
    if (textOf(node, NODE.operation) !== 'DequantizeLinear') used.push(...inputs)
    else {
      const [bytes, scale] = [new Int8Array(copyOf(inputs[0]!)), new Float32Array(copyOf(inputs[1]!))[0]!]
      const floats = () => new Float32Array(bytes).map((byte) => byte * scale)
      weights.set(textOf(node, NODE.output), { floats, packed: { bytes, scale } })
    }
  }
  return used.flatMap((name) => weights.get(name) ?? [])
}
