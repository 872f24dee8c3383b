// A network's weights, as their maker publishes them in a safetensors file.
import { openSync, readSync } from 'node:fs'

export interface Weight {
  shape: number[]
  data: Float32Array
}

export interface Weights {
  has(name: string): boolean
  shapeOf(name: string): number[]
  read(name: string): Weight
  readRow(name: string, row: number): Float32Array
}

interface Entry {
  dtype: string
  shape: number[]
  data_offsets: [start: number, end: number]
}

/** A safetensors file opens with the length of its JSON header. */
const LENGTH_BYTES = 8
/** The format's own limit. */
const LONGEST_HEADER_BYTES = 100e6

/** Each is read when it is asked for, so the whole file is never in memory. It stays open. Names lack the `prefix`. */
export function openWeights(path: string, prefix = ''): Weights {
  const file = openSync(path, 'r')
  const bytesAt = (start: number, length: number) => {
    const bytes = Buffer.allocUnsafeSlow(length)
    if (readSync(file, bytes, 0, length, start) < length) throw new Error('it is cut off')
    return bytes
  }
  const headerBytes = Number(bytesAt(0, LENGTH_BYTES).readBigUInt64LE())
  if (headerBytes > LONGEST_HEADER_BYTES) throw new Error('it is not a safetensors file')
  const header: Record<string, Entry> = JSON.parse(bytesAt(LENGTH_BYTES, headerBytes).toString())
  const entryOf = (name: string) => {
    const entry = header[prefix + name]
    if (entry?.dtype !== 'F32') throw new Error(`it has no ${name} of 32-bit floats`)
    return entry
  }
  const floatsAt = (start: number, length: number) =>
    new Float32Array(bytesAt(LENGTH_BYTES + headerBytes + start, length).buffer)
  return {
    has: (name) => prefix + name in header,
    shapeOf: (name) => entryOf(name).shape,
    read(name) {
      const {
        shape,
        data_offsets: [start, end],
      } = entryOf(name)
      return { shape, data: floatsAt(start, end - start) }
    },
    readRow(name, row) {
      const {
        shape,
        data_offsets: [start],
      } = entryOf(name)
      const length = shape[1]! * Float32Array.BYTES_PER_ELEMENT
      return floatsAt(start + row * length, length)
    },
  }
}

/** Without VNNI, x86 sums each two neighbouring products in 16 bits. With no larger a pair, that cannot overflow. */
const LARGEST_PAIR = 128
const LARGEST_WEIGHT = 127

/** The least step at which an even number of weights, in the order of their multiplication, can be bytes. */
export function stepFor(row: Float32Array): number {
  let step = Number.MIN_VALUE
  for (let at = 0; at < row.length; at += 2) {
    const one = row[at]!
    const other = row[at + 1]!
    // One step is left for rounding.
    const ofPair = Math.abs(one + other) / (LARGEST_PAIR - 1)
    step = Math.max(step, ofPair, Math.abs(one) / LARGEST_WEIGHT, Math.abs(other) / LARGEST_WEIGHT)
  }
  return step
}

/** A matrix of outputs by inputs becomes bytes, inputs by outputs, with a scale for each output. */
export function quantize({ shape, data }: Weight): { bytes: Int8Array; scales: Float32Array } {
  const [outputs, inputs] = shape as [number, number]
  const bytes = new Int8Array(data.length)
  const scales = new Float32Array(outputs)
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs)
    const scale = stepFor(row)
    scales[output] = scale
    for (let input = 0; input < inputs; input++) bytes[input * outputs + output] = Math.floor(row[input]! / scale + 0.5)
  }
  return { bytes, scales }
}
