// Whisper's view of sound, as a part of the encoder's graph.
import type { GraphWriter, Value } from '../onnx/write.ts'
import { hann } from '../spectra/index.ts'
import { RATE } from './types.ts'

/** Samples. */
const FRAME = 400

const BINS = FRAME / 2 + 1
/** Powers of ten below the loudest band that are still told apart. */
const RANGE = 8

/** From [1, 1, samples] to [1, bands, samples / hop]. */
export function logMel(graph: GraphWriter, samples: Value, bands: number, hop: number): Value {
  const waves = graph.constant(windowedWaves(), [2 * BINS, 1, FRAME])
  const parts = graph.apply('Conv', [samples, waves], { strides: [hop], pads: [FRAME / 2, FRAME / 2 - 1] })
  const filters = graph.constant(melFilters(bands), [bands, 2 * BINS])
  const power = graph.apply('MatMul', [filters, graph.apply('Mul', [parts, parts])])
  const natural = graph.apply('Log', [graph.apply('Max', [power, graph.number(1e-10)])])
  const level = graph.apply('Mul', [natural, graph.number(Math.LOG10E)])
  const floor = graph.apply('Sub', [graph.apply('ReduceMax', [level]), graph.number(RANGE)])
  const quartered = graph.apply('Mul', [graph.apply('Max', [level, floor]), graph.number(1 / 4)])
  return graph.apply('Add', [quartered, graph.number(1)])
}

/** The cosine of each bin, and then the sine of each. */
function windowedWaves(): Float32Array {
  const window = hann(FRAME)
  return Float32Array.from({ length: 2 * BINS * FRAME }, (_, index) => {
    const [row, sample] = [Math.floor(index / FRAME), index % FRAME]
    return window[sample]! * (row < BINS ? Math.cos : Math.sin)((2 * Math.PI * (row % BINS) * sample) / FRAME)
  })
}

/** Slaney's scale is straight up to 1 kHz, which is 15 mels, and then grows 6.4 times in each 27. */
const hertzOf = (mel: number): number => (mel < 15 ? (mel * 1000) / 15 : 1000 * 6.4 ** ((mel - 15) / 27))
const HIGHEST_MEL = 15 + (27 * Math.log(RATE / 2 / 1000)) / Math.log(6.4)

/** Triangles of equal area. Each stands twice, for the cosines and the sines. */
function melFilters(bands: number): Float32Array {
  const edges = Array.from({ length: bands + 2 }, (_, index) => hertzOf((index * HIGHEST_MEL) / (bands + 1)))
  return Float32Array.from({ length: bands * 2 * BINS }, (_, index) => {
    const [low, centre, high] = edges.slice(Math.floor(index / (2 * BINS))) as [number, number, number]
    const hertz = ((index % BINS) * RATE) / FRAME
    const height = Math.min((hertz - low) / (centre - low), (high - hertz) / (high - centre))
    return (Math.max(0, height) * 2) / (high - low)
  })
}
