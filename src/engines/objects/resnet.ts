// ResNet-50, which both the detector and the classifier see with.
import type { Weights } from '../onnx/weights.ts'
import type { GraphWriter, Value } from '../onnx/write.ts'
import type { Arithmetic, Filters } from './arithmetic.ts'

/** The names of a convolution's weights and of its batch norm. */
type Layer = [convolution: string, norm: string]

/** How a file names the layers. Stages, blocks and steps count from 0. */
export interface Naming {
  stem: Layer
  step(stage: number, block: number, step: number): Layer
  shortcut(stage: number): Layer
}

const BLOCKS_BY_STAGE = [3, 4, 6, 3]
/** ImageNet's, for red, green and blue, in levels of 255. */
const MEANS = [123.675, 116.28, 103.53]
const DEVIATIONS = [58.395, 57.12, 57.375]
const NORM_EPSILON = 1e-5

/** From `pixels` [1, height, width, 4] to features [1, 2048, height / 32, width / 32]. */
export function resnet<Planes>(
  graph: GraphWriter,
  weights: Weights,
  naming: Naming,
  arithmetic: Arithmetic<Planes>,
): Value {
  const { enter, convolve, pool, add, leave } = arithmetic
  const linear = (x: Planes, layer: Layer, stride = 1) => convolve(x, folded(weights, layer), stride, false)
  const rectified = (x: Planes, layer: Layer, stride = 1) => convolve(x, folded(weights, layer), stride, true)

  let x = pool(rectified(enter(standardised(graph)), naming.stem, 2))
  for (const [stage, blocks] of BLOCKS_BY_STAGE.entries()) {
    for (let block = 0; block < blocks; block++) {
      const stride = stage > 0 && block === 0 ? 2 : 1
      const mixed = rectified(rectified(x, naming.step(stage, block, 0)), naming.step(stage, block, 1), stride)
      const shortcut = block === 0 ? linear(x, naming.shortcut(stage), stride) : x
      x = add(linear(mixed, naming.step(stage, block, 2)), shortcut)
    }
  }
  return leave(x)
}

function standardised(graph: GraphWriter): Value {
  const planes = graph.apply('Transpose', [graph.input('pixels', 'Uint8Array')], { perm: [0, 3, 1, 2] })
  const colors = graph.apply('Slice', [planes, ...[0, 3, 1].map((value) => graph.integers(value))])
  const byChannel = (values: number[]) => graph.constant(Float32Array.from(values), [3, 1, 1])
  const centred = graph.apply('Sub', [graph.apply('CastLike', [colors, graph.number(0)]), byChannel(MEANS)])
  return graph.apply('Div', [centred, byChannel(DEVIATIONS)])
}

/** A convolution with its batch norm taken into it. */
function folded(weights: Weights, [convolution, norm]: Layer): Filters {
  const { shape, data } = weights.read(`${convolution}.weight`)
  const [gains, bias, means, variances] = ['weight', 'bias', 'running_mean', 'running_var'].map(
    (part) => weights.read(`${norm}.${part}`).data,
  ) as [Float32Array, Float32Array, Float32Array, Float32Array]
  const length = data.length / bias.length
  for (let output = 0; output < bias.length; output++) {
    const gain = gains[output]! / Math.sqrt(variances[output]! + NORM_EPSILON)
    bias[output]! -= means[output]! * gain
    for (let at = output * length, end = at + length; at < end; at++) data[at]! *= gain
  }
  return { shape, data, bias }
}
