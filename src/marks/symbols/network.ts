// A small network of dense layers, as scripts/symbols/train.py packs it.

interface Layer {
  biases: Float32Array
  weights: Float32Array
}

/** From features to a score for each class. `sizes` are those of its input and of each layer's output. */
export function networkOf(sizes: number[], packed: string): (features: Float32Array) => Float32Array {
  const bytes = Uint8Array.from(Buffer.from(packed, 'base64')).buffer
  let at = 0
  const take = (length: number) => {
    at += length
    return bytes.slice(at - length, at)
  }
  const layers = sizes.slice(1).map((outputs, index): Layer => {
    const [scales, biases] = [new Float32Array(take(outputs * 4)), new Float32Array(take(outputs * 4))]
    const weights = new Float32Array(new Int8Array(take(outputs * sizes[index]!)))
    for (let place = 0; place < weights.length; place++) weights[place]! *= scales[place % outputs]!
    return { biases, weights }
  })
  return (features) => layers.reduce(applyLayer, features)
}

/** Negative inputs count as nothing. The others go four at a time, which is twice as quick. */
function applyLayer(inputs: Float32Array, { biases, weights }: Layer): Float32Array {
  const sums = biases.slice()
  const { length } = sums
  const live: number[] = []
  for (let at = 0; at < inputs.length; at++) if (inputs[at]! > 0) live.push(at)
  for (let next = 0; next < live.length; next += 4) {
    const inputAt = (step: number) => (next + step < live.length ? inputs[live[next + step]!]! : 0)
    const rowAt = (step: number) => (live[next + step] ?? 0) * length
    const [a, b, c, d] = [inputAt(0), inputAt(1), inputAt(2), inputAt(3)]
    const [p, q, r, s] = [rowAt(0), rowAt(1), rowAt(2), rowAt(3)]
    for (let at = 0; at < length; at++)
      sums[at]! += a * weights[p + at]! + b * weights[q + at]! + c * weights[r + at]! + d * weights[s + at]!
  }
  return sums
}
