// `kedge models` and `kedge doctor`, with the real models on a hub on loopback.
import { cpSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { CATALOGUE } from '../../src/engines/models/catalogue.ts'
import { startHub } from '../support/hub.ts'
import { CLI, filesIn, kedge, run, scratch } from '../support/run.ts'
import { blobsOf, routeOf, serve, sha256 } from './support.ts'

const [DET, REC] = ['pp-ocrv6-small-det', 'pp-ocrv6-small-rec']
const DETECTOR = CATALOGUE[DET]
const DET_ROUTE = routeOf(DETECTOR, 'inference.onnx')
const bytesOf = (id) => readFileSync(join(process.env.KEDGE_MODELS, CATALOGUE[id].conversion.path))

/** A machine with an empty cache, whose hub has the detector alone. */
async function machine(route = serve(bytesOf(DET))) {
  const routes = { [DET_ROUTE]: route }
  const hub = await startHub(routes)
  const cache = scratch()
  const env = { HF_ENDPOINT: hub.endpoint, HF_HUB_CACHE: cache, HF_HUB_OFFLINE: undefined, KEDGE_MODELS: undefined }
  const call = (args, more = {}) => kedge(cache, args, { env: { ...env, ...more } })
  const json = async (args, more) => {
    const { status, stdout } = await call([...args, '--to', 'json'], more)
    return { status, ...Object.fromEntries(JSON.parse(stdout).map((row) => [row.name, row])) }
  }
  const storedHashes = () => blobsOf(cache, DETECTOR).map((path) => sha256(readFileSync(path)))
  return { hub, routes, cache, env, call, json, storedHashes }
}

test('pull fetches what it can, and names what it cannot; list shows both', async () => {
  const { hub, call, json } = await machine()
  expect((await call(['models'])).stdout).toMatch(/^pp-ocrv6-small-det +text detection +9.9 MB +Apache-2.0 +missing$/m)
  expect(hub.requests).toEqual([])

  const pulled = await call(['models', 'pull', REC, DET])
  expect(pulled.status).toBe(1)
  expect(pulled.stdout).toMatch(/^pp-ocrv6-small-det was fetched to .*inference.onnx\n$/)
  expect(pulled.stderr).toMatch(/^kedge: the model pp-ocrv6-small-rec .* answered 404;.*\n$/)
  expect(await json(['models', 'list'])).toMatchObject({
    [DET]: { state: 'present', from: 'cache', licence: 'Apache-2.0' },
    [REC]: { state: 'missing' },
  })
  expect(await call(['models', 'pull', DET])).toMatchObject({ status: 0, stdout: expect.stringMatching(/already/) })
  expect(hub.requests).toHaveLength(2)
})

test('a bare pull tries every model but the optional ones, whichever of them fail', async () => {
  const { hub, call } = await machine()
  const { status, stdout, stderr } = await call(['models', 'pull'])
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^pp-ocrv6-small-det was fetched/)])
  expect(stderr).toMatch(/the model pp-ocrv6-small-rec .*the model whisper-base .*the model pyannote/s)
  expect(hub.requests.filter(({ path }) => /whisper-(tiny|small)/.test(path))).toEqual([])
})

test('an unknown model is a wrong call', async () => {
  const { call } = await machine()
  expect(await call(['models', 'pull', 'ocr'])).toMatchObject({ status: 2, stderr: expect.stringContaining(DET) })
})

test('processes that race leave one sound file', async () => {
  const { hub, call, storedHashes } = await machine()
  const results = await Promise.all(Array.from({ length: 4 }, () => call(['models', 'pull', DET])))
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(4).fill([0, '']))
  expect(storedHashes()).toEqual([DETECTOR.conversion.sha256])
  expect(hub.requests).toHaveLength(1)
})

test('a download that was killed is resumed', async () => {
  const { hub, routes, cache, call, json, storedHashes } = await machine(serve(bytesOf(DET), { most: 3e6 }))
  const first = call(['models', 'pull', DET], { HF_HUB_DOWNLOAD_TIMEOUT: '100' })
  await vi.waitFor(() => expect(statSync(blobsOf(cache, DETECTOR)[0]).size).toBe(3e6), { timeout: 60_000 })
  first.child.kill('SIGKILL')
  await first
  expect((await json(['models', 'list']))[DET].state).toBe('missing')

  routes[DET_ROUTE] = serve(bytesOf(DET))
  expect((await call(['models', 'pull', DET])).status).toBe(0)
  expect(hub.requests.map(({ range }) => range)).toEqual([undefined, 'bytes=3000000-'])
  expect(storedHashes()).toEqual([DETECTOR.conversion.sha256])
})

test('a disk that takes no more is named, and the next pull mends it', async () => {
  const { cache, env, call, storedHashes } = await machine()
  const limited = ['-c', 'ulimit -f 1000; exec "$@"', 'bash', process.execPath, CLI, 'models', 'pull', DET]
  const { status, stderr } = await run('bash', limited, { env })
  expect(status).toBe(1)
  expect(stderr).toContain(`${cache} cannot be written`)
  expect((await call(['models', 'pull', DET])).status).toBe(0)
  expect(storedHashes()).toEqual([DETECTOR.conversion.sha256])
})

test('a cache in which no folder can be made is refused', async () => {
  const { call } = await machine()
  const { status, stderr } = await call(['models', 'pull', DET], { HF_HUB_CACHE: '/proc/kedge/hub' })
  expect([status, stderr]).toEqual([1, expect.stringContaining('/proc/kedge/hub cannot be written')])
})

test('a terminal is shown the progress', async () => {
  const bytes = bytesOf(DET)
  let finish = () => {}
  const after = (response) => {
    finish = () => response.end(bytes.subarray(3e6))
  }
  const { env } = await machine(serve(bytes, { most: 3e6, after }))
  const line = `"${process.execPath}" "${CLI}" models pull ${DET}`
  const pulling = run('script', ['-qec', line, '/dev/null'], { env: { ...env, TERM: 'xterm' } })
  pulling.child.stdout.on('data', (text) => text.includes('3.0 MB of 9.9 MB') && finish())
  expect(await pulling).toMatchObject({ status: 0, stdout: expect.stringMatching(/3.0 MB of 9.9 MB.*was fetched/s) })
})

test('doctor runs a model, loads the real ones, and leaves no telemetry behind', async () => {
  const { hub, json } = await machine()
  const home = scratch()
  const env = { KEDGE_MODELS: process.env.KEDGE_MODELS, HOME: home, XDG_CACHE_HOME: undefined }
  const { status, ...findings } = await json(['doctor'], env)
  expect(status).toBe(0)
  // The tests do without the largest model, and without any that only the hub has and that they cannot fetch.
  const isAmiss = ({ status, detail }) => status !== 'ok' && !detail.includes('not fetched yet')
  expect(Object.values(findings).filter(isAmiss)).toEqual([])
  expect(findings.ffmpeg.detail).toMatch(/decoded a recording/)
  expect(findings['whisper-base'].detail).toMatch(/model.safetensors is sound/)
  expect(findings['ONNX Runtime'].detail).toMatch(/\(built in\) ran a model/)
  expect(findings[REC].detail).toMatch(/PP-OCRv6_rec_small.onnx loads/)
  expect(hub.requests).toHaveLength(1)
  expect(filesIn(home)).toEqual([])
})

test('doctor warns of what kedge can do without', async () => {
  const { cache, json } = await machine(403)
  const env = { KEDGE_MODELS: join(cache, 'none'), KEDGE_CHROMIUM: join(cache, 'none'), PATH: cache }
  expect(await json(['doctor'], env)).toMatchObject({
    status: 0,
    KEDGE_MODELS: { status: 'warning' },
    ffmpeg: { status: 'warning', detail: expect.stringMatching(/not on the PATH; run: .*ffmpeg/) },
    'whisper-small': { status: 'skipped', detail: expect.stringMatching(/optional.*pull whisper-small/) },
    Chromium: { status: 'warning' },
    Hub: { status: 'warning', detail: expect.stringMatching(/answered 403/) },
    [DET]: { status: 'warning', detail: expect.stringMatching(/kedge models pull/) },
  })
})

test('doctor fails on a model that does not load, and offline it asks nothing', async () => {
  const { hub, json } = await machine()
  const folder = scratch({ [DETECTOR.conversion.path]: bytesOf(DET).subarray(0, 1e6) })
  expect(await json(['doctor', '--offline'], { KEDGE_MODELS: folder })).toMatchObject({
    status: 1,
    [DET]: { status: 'failed', detail: expect.stringMatching(/does not load .*replace it/) },
    Hub: { status: 'skipped' },
  })
  expect(hub.requests).toEqual([])
})

test("the user's own runtime is preferred unless it is older, and a missing one is explained", async () => {
  const project = scratch()
  const [dist, own] = ['kedge/dist', 'onnxruntime-node'].map((name) => join(project, 'node_modules', name))
  cpSync(dirname(CLI), dist, { recursive: true })
  writeFileSync(join(dist, '../package.json'), '{ "type": "module" }')
  cpSync(join(dist, 'onnxruntime'), own, { recursive: true })
  const common = 'node_modules/onnxruntime-common'
  symlinkSync(join(import.meta.dirname, '../..', common), join(project, common))
  const check = async () => (await run(process.execPath, [join(dist, 'onnx-check.js')])).stdout

  expect(await check()).toContain(`(${own}) ran a model`)
  writeFileSync(join(own, 'package.json'), '{ "version": "1.9.0", "main": "dist/index.js" }')
  expect(await check()).toContain('(built in) ran a model')
  rmSync(join(dist, 'onnxruntime/bin'), { recursive: true })
  expect(await check()).toContain(`(${own}) ran a model`)
  rmSync(own, { recursive: true })
  expect(await check()).toMatch(/has no ONNX Runtime for .*npm install onnxruntime-node/)
})
