// The time of the models alone. Preloaded into kedge, this file records each call to ONNX Runtime in a folder for each
// process, below $KEDGE_BENCH_CALLS. Run as `inference.cjs FOLDER`, it makes those calls again and prints their milliseconds.
const { mkdirSync, readFileSync, readdirSync, writeFileSync } = require('node:fs')
const Module = require('node:module')
const { join } = require('node:path')
const { deserialize, serialize } = require('node:v8')

if (require.main === module) replay(process.argv[2])
else record(join(process.env.KEDGE_BENCH_CALLS, String(process.pid)))

function record(folder) {
  let calls = 0
  const keep = (call) => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, String(calls)), serialize(call))
    return calls++
  }
  const load = Module._load
  Module._load = (runtime, ...rest) => {
    const loaded = load(runtime, ...rest)
    if (!/[\\/]onnxruntime(-node)?$/.test(runtime)) return loaded
    const create = async (model, options) => {
      const opened = keep({ runtime, model, options })
      const session = await loaded.InferenceSession.create(model, options)
      const run = session.run.bind(session)
      session.run = (feeds) => {
        keep({ opened, inputs: Object.entries(feeds).map(([name, { data, dims }]) => ({ name, data, dims })) })
        return run(feeds)
      }
      return session
    }
    return { ...loaded, InferenceSession: { create } }
  }
}

async function replay(folder) {
  process.env.ORT_DISABLE_TELEMETRY = '1'
  const sessions = new Map()
  let milliseconds = 0
  for (const at of readdirSync(folder).keys()) {
    const { runtime, model, options, opened, inputs } = deserialize(readFileSync(join(folder, String(at))))
    if (runtime) {
      const { InferenceSession, Tensor } = require(runtime)
      sessions.set(at, { Tensor, session: await InferenceSession.create(model, options) })
      continue
    }
    const { Tensor, session } = sessions.get(opened)
    const feeds = Object.fromEntries(inputs.map(({ name, data, dims }) => [name, new Tensor(data.slice(), dims)]))
    const started = performance.now()
    await session.run(feeds)
    milliseconds += performance.now() - started
  }
  console.log(milliseconds)
}
