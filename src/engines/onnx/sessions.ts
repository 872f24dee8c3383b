// The models that the runner's process has open.
import type { InferenceSession } from 'onnxruntime-node'
import { KedgeError } from '../../record/errors.ts'
import { loadRuntime } from './runtime.ts'
import type { Network, Placement } from './types.ts'

const networks = new Map<string, Network>()

export const firstLine = (error: unknown): string => (error as Error).message.split('\n', 1)[0]!

const unusable = (device: string, cause: string): KedgeError =>
  new KedgeError('invalid-option', `the device ${device} cannot be used (${cause}); kedge doctor lists the providers`)

/** `load` gives the model's path or its bytes, and is called only the first time that `name` is asked for. */
export async function openNetwork(
  name: string,
  load: () => string | Buffer | Promise<Buffer>,
  placement: Placement,
): Promise<Network> {
  const key = `${placement.device} ${name}`
  if (!networks.has(key)) networks.set(key, networkOf(await openSession(await load(), placement)))
  return networks.get(key)!
}

async function openSession(model: string | Buffer, { device, threads }: Placement): Promise<InferenceSession> {
  const runtime = loadRuntime()
  // The runtime would pass over a provider that it was not built with, and say nothing.
  if (!runtime.listSupportedBackends().some(({ name }) => name === device))
    throw unusable(device, 'this runtime lacks it')
  const open = (provider: string) =>
    runtime.InferenceSession.create(model as string, {
      executionProviders: [provider],
      intraOpNumThreads: threads,
      // Shapes change from run to run, so a plan of memory for each would only be kept for nothing.
      enableMemPattern: false,

      // Threads that spin while they wait would take the cores from the workers.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    })
  return open(device).catch(async (error) => {
    if (device === 'cpu') throw error
    // If the model opens on the CPU, the fault is the device's.
    await (await open('cpu')).release()
    throw unusable(device, firstLine(error))
  })
}

function networkOf(session: InferenceSession): Network {
  const runtime = loadRuntime()
  return {
    inputNames: session.inputNames,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { shape, data }]) => [
        name,
        new runtime.Tensor(data as Float32Array, shape),
      ])
      const results = await session.run(Object.fromEntries(feeds))
      const outputs = session.outputNames.map((name) => [
        name,
        { shape: [...results[name]!.dims], data: results[name]!.data },
      ])
      return Object.fromEntries(outputs)
    },
  }
}
