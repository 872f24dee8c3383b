// The steps of a convolutional network, in floats or, nearly twice as fast, in bytes.
import { stepFor, type Weight } from '../onnx/weights.ts'
import type { GraphWriter, Value } from '../onnx/write.ts'

/** Its shape is outputs, inputs, rows and columns. */
export type Filters = Weight & { bias: Float32Array }

export interface Arithmetic<Planes> {
  enter(x: Value): Planes
  convolve(x: Planes, filters: Filters, stride: number, isRectified: boolean): Planes
  pool(x: Planes): Planes
  /** The sum is rectified. */
  add(one: Planes, other: Planes): Planes
  leave(x: Planes): Value
}

/** What the values after one step lie within. Every step but `pool` and `leave` has one. */
export type Span = [lowest: number, highest: number]

const POOLING = { kernel_shape: [3, 3], pads: [1, 1, 1, 1], strides: [2, 2] }
const stepping = ({ shape }: Filters, stride: number) => ({
  pads: Array<number>(4).fill(shape[2]! >> 1),
  strides: [stride, stride],
})

/** `watch` sees each value that has a `Span`, in order. */
export function inFloats(graph: GraphWriter, watch = (x: Value) => x): Arithmetic<Value> {
  return {
    enter: watch,
    convolve(x, filters, stride, isRectified) {
      const inputs = [x, graph.constant(filters.data, filters.shape), graph.constant(filters.bias)]
      const result = graph.apply('Conv', inputs, stepping(filters, stride))
      return watch(isRectified ? graph.apply('Relu', [result]) : result)
    },
    pool: (x) => graph.apply('MaxPool', [x], POOLING),
    add: (one, other) => watch(graph.apply('Relu', [graph.apply('Add', [one, other])])),
    leave: (x) => x,
  }
}

/** A byte stands for `step` times its distance from a zero. `scale` names those two in the graph. */
interface Bytes {
  value: Value
  step: number
  scale: [step: Value, zero: Value]
}

/** What lies outside a span is cut off, so a span that starts at 0 rectifies. */
export function inBytes(graph: GraphWriter, spans: Span[]): Arithmetic<Bytes> {
  const remaining = [...spans]
  const next = (make: (scale: Value[]) => Value): Bytes => {
    const [lowest, highest] = remaining.shift()!
    const step = (highest - lowest) / 255
    const scale: Bytes['scale'] = [graph.number(step), graph.constant(Uint8Array.of(Math.round(-lowest / step)), [])]
    return { value: make(scale), step, scale }
  }
  const scaled = ({ value, scale }: Bytes) => [value, ...scale]
  return {
    enter: (x) => next((scale) => graph.apply('QuantizeLinear', [x, ...scale])),
    convolve(x, filters, stride) {
      const { bytes, steps, bias } = rounded(filters, x.step)
      const own = [
        graph.constant(bytes, filters.shape),
        graph.constant(steps),
        graph.constant(new Int8Array(steps.length)),
      ]
      return next((scale) =>
        graph.apply('QLinearConv', [...scaled(x), ...own, ...scale, graph.constant(bias)], stepping(filters, stride)),
      )
    },
    pool: (x) => ({ ...x, value: graph.apply('MaxPool', [x.value], POOLING) }),
    add: (one, other) => next((scale) => graph.apply('QLinearAdd', [...scaled(one), ...scaled(other), ...scale])),
    leave: (x) => graph.apply('DequantizeLinear', scaled(x)),
  }
}

/** A filter that training has all but switched off gets a step large enough for its bias to fit in 32 bits. */
const LARGEST_BIAS = 2 ** 30

function rounded({ shape, data, bias }: Filters, inputStep: number) {
  const [length, inputs] = [data.length / bias.length, shape[1]!]
  const taps = length / inputs
  const bytes = new Int8Array(data.length)
  const asMultiplied = new Float32Array(length + (length % 2))
  const steps = bias.map((own, output) => {
    const filter = data.subarray(output * length, (output + 1) * length)
    // The runtime takes all the inputs of one tap before the next tap.
    for (let tap = 0, to = 0; tap < taps; tap++)
      for (let at = tap; at < length; at += taps) asMultiplied[to++] = filter[at]!
    const step = Math.max(stepFor(asMultiplied), Math.abs(own) / inputStep / LARGEST_BIAS)
    for (let at = 0; at < length; at++) bytes[output * length + at] = Math.floor(filter[at]! / step + 0.5)
    return step
  })
  return { bytes, steps, bias: Int32Array.from(bias, (own, output) => Math.round(own / steps[output]! / inputStep)) }
}
