// Turns CAM++'s PyTorch weights into a graph with the input and output of the hub's ONNX file, for tests and benchmarks.
// It takes clips of up to 200 frames, which is all that kedge gives it: longer ones are pooled in several segments.
import { execFileSync } from 'node:child_process'
import { GraphWriter } from '../src/engines/onnx/write.ts'

/** Each dense block's layers, and their dilation. */
const BLOCKS = [
  [12, 1],
  [24, 2],
  [16, 2],
]

/** Prints each tensor's shape and bytes. No class that the file names is loaded, so nothing in it can run. */
const READER = `
import base64, collections, json, pickle, sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
class Reader(pickle.Unpickler):
    def find_class(self, module, name):
        return collections.OrderedDict if name == 'OrderedDict' else lambda data, offset, shape, *rest: [shape, data]
    def persistent_load(self, storage):
        return base64.b64encode(archive.read('archive/data/' + storage[2])).decode()
json.dump(Reader(archive.open('archive/data.pkl')).load(), sys.stdout)`

export function campplusGraph(checkpoint) {
  const tensors = JSON.parse(execFileSync('python3', ['-c', READER, checkpoint], { maxBuffer: 2 ** 27 }))
  const graph = new GraphWriter()
  const layers = layersOf(graph, tensors)
  const { apply, convolve, normalize, activate, mean } = layers

  let stream = apply('Transpose', [graph.input('x')], { perm: [0, 2, 1] })
  stream = head(layers, apply('Unsqueeze', [stream, graph.integers(1)]))
  stream = apply('Reshape', [stream, graph.integers(0, 320, -1)])
  stream = activate(convolve(stream, 'xvector.tdnn.linear', { strides: [2] }), 'xvector.tdnn.nonlinear.batchnorm')
  for (const [index, [count, dilation]] of BLOCKS.entries()) {
    for (let layer = 1; layer <= count; layer++) {
      const grown = denseLayer(layers, stream, `xvector.block${index + 1}.tdnnd${layer}`, dilation)
      stream = apply('Concat', [stream, grown], { axis: 1 })
    }
    const transit = `xvector.transit${index + 1}`
    stream = convolve(activate(stream, `${transit}.nonlinear.batchnorm`), `${transit}.linear`)
  }
  stream = activate(stream, 'xvector.out_nonlinear.batchnorm')
  const centred = apply('Sub', [stream, mean(stream)])
  const deviation = apply('Sqrt', [mean(apply('Mul', [centred, centred]))])
  const pooled = apply('Concat', [mean(stream), deviation], { axis: 1 })
  const embedding = normalize(convolve(pooled, 'xvector.dense.linear'), 'xvector.dense.nonlinear.batchnorm')
  graph.output('embedding', apply('Flatten', [embedding]))
  return graph.finish()
}

function layersOf(graph, tensors) {
  const apply = graph.apply.bind(graph)
  const weight = (name) => {
    const [shape, data] = tensors[name]
    return graph.constant(new Float32Array(Uint8Array.from(Buffer.from(data, 'base64')).buffer), shape)
  }
  const normalize = (value, name) => {
    const [[size]] = tensors[`${name}.running_mean`]
    const given = (part, otherwise) =>
      tensors[`${name}.${part}`] ? weight(`${name}.${part}`) : graph.constant(new Float32Array(size).fill(otherwise))
    const parts = [given('weight', 1), given('bias', 0), given('running_mean'), given('running_var')]
    return apply('BatchNormalization', [value, ...parts])
  }
  return {
    apply,
    normalize,
    activate: (value, name) => apply('Relu', [normalize(value, name)]),
    mean: (value) => apply('ReduceMean', [value, graph.integers(2)]),
    convolve(value, name, attributes = {}) {
      const pads = tensors[`${name}.weight`][0].slice(2).map((size) => (size >> 1) * (attributes.dilations?.[0] ?? 1))
      const bias = tensors[`${name}.bias`] ? [weight(`${name}.bias`)] : []
      return apply('Conv', [value, weight(`${name}.weight`), ...bias], { ...attributes, pads: [...pads, ...pads] })
    },
  }
}

/** Residual blocks over frequency and time, which leave an eighth of the bands. */
function head({ apply, convolve, normalize, activate }, spectrogram) {
  const halving = { strides: [2, 1] }
  let stream = activate(convolve(spectrogram, 'head.conv1'), 'head.bn1')
  for (const name of ['head.layer1.0', 'head.layer1.1', 'head.layer2.0', 'head.layer2.1']) {
    const halves = name.endsWith('0')
    const inner = activate(convolve(stream, `${name}.conv1`, halves ? halving : {}), `${name}.bn1`)
    const passed = halves ? normalize(convolve(stream, `${name}.shortcut.0`, halving), `${name}.shortcut.1`) : stream
    stream = apply('Relu', [apply('Add', [normalize(convolve(inner, `${name}.conv2`), `${name}.bn2`), passed])])
  }
  return activate(convolve(stream, 'head.conv2', halving), 'head.bn2')
}

/** Its mask is made from the clip's mean plus its segment's, and here those are the same. */
function denseLayer({ apply, convolve, activate, mean }, stream, name, dilation) {
  const narrowed = convolve(activate(stream, `${name}.nonlinear1.batchnorm`), `${name}.linear1`)
  const inner = activate(narrowed, `${name}.nonlinear2.batchnorm`)
  const average = mean(inner)
  const context = apply('Relu', [convolve(apply('Add', [average, average]), `${name}.cam_layer.linear1`)])
  const mask = apply('Sigmoid', [convolve(context, `${name}.cam_layer.linear2`)])
  return apply('Mul', [convolve(inner, `${name}.cam_layer.linear_local`, { dilations: [dilation] }), mask])
}
