// Voice activity and speakers with the real models. At the level `detect` nothing is transcribed, which keeps these quick.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { CATALOGUE } from '../../src/engines/models/catalogue.ts'
import { field } from '../../src/engines/onnx/protobuf.ts'
import { GraphWriter } from '../../src/engines/onnx/write.ts'
import { PART_SECONDS } from '../../src/read/audio/parts.ts'
import { findSpeaking, levelsOf, withoutPauses } from '../../src/read/audio/speakers/activity.ts'
import { intervalOf } from '../../src/read/audio/speakers/frames.ts'
import { RATE } from '../../src/read/audio/types.ts'
import { only } from '../support/models.ts'
import { kedge } from '../support/run.ts'
import { made, source } from './decoding-support.ts'

const fixture = (name) => fileURLToPath(new URL(`../fixtures/audio/${name}`, import.meta.url))
const CONVERSATION = fixture('conversation.opus')
const TURNS = readFileSync(fixture('conversation.rttm'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' ').slice(3, 5).map(Number))
  .map(([start, length]) => [start, start + length])
const IN_TURN = ['S1', 'S2', 'S3', 'S1', 'S2', 'S3']
const SEGMENTATION = 'pyannote-segmentation-3.0'
/** A field of a model's file that changes nothing. */
const DOC_STRING = 6

const placeOf = (id) => join(CATALOGUE[id].repository, CATALOGUE[id].files.model.path)

async function detect(path, { args = [], env = {} } = {}) {
  const { stdout } = await kedge('.', [path, '--level', 'detect', '--sounds', 'none', '--to', 'json', ...args], { env })
  const { nodes, problems, producer } = JSON.parse(stdout)
  const speech = nodes.filter(({ type }) => type === 'speech')
  return {
    speakers: speech.map(({ speaker }) => speaker),
    times: speech.map(({ anchors }) => anchors[0].time),
    problems: problems.map(({ code, severity }) => `${severity} ${code}`),
    models: producer.models,
  }
}

const furthest = (times, truth) => Math.max(...times.flat().map((time, at) => Math.abs(time - truth.flat()[at])))

describe('three voices with two turns each', () => {
  test.each([
    ['both models', undefined, []],
    ['no speaker model', [SEGMENTATION], ['degraded speaker-fallback']],
    ['no model', [], ['degraded voice-activity-fallback', 'degraded speaker-fallback']],
  ])('are counted and placed with %s', async (_, ids, problems) => {
    const heard = await detect(CONVERSATION, { env: ids && only(ids) })
    expect(heard).toMatchObject({ speakers: IN_TURN, problems })
    expect(furthest(heard.times, TURNS)).toBeLessThan(0.35)
  })

  test('are fewer than a --speakers that they cannot fill, and a problem says so', async () => {
    const { speakers, problems } = await detect(CONVERSATION, { args: ['--speakers', '30'] })
    expect(new Set(speakers).size).toBeLessThan(30)
    expect(problems).toEqual(['degraded fewer-speakers'])
  })

  test('become as many as --speakers says, and one needs no speaker model', async () => {
    expect(new Set((await detect(CONVERSATION, { args: ['--speakers', '2'] })).speakers).size).toBe(2)
    const alone = await detect(CONVERSATION, { args: ['--speakers', '1'] })
    expect(alone).toMatchObject({ speakers: ['S1'], models: [SEGMENTATION] })
  })

  test('keep their ids from one part to the next', async () => {
    const graph = `[0]atrim=0:12.3,apad=whole_dur=${PART_SECONDS + 35}[a];[1]atrim=16.5,asetpts=N/SR/TB[b];[a][b]concat=v=0:a=1`
    const path = made('apart.flac', ['-i', CONVERSATION, '-i', CONVERSATION, '-filter_complex', graph], '-ar 16000')
    expect((await detect(path)).speakers).toEqual(['S1', 'S2', 'S3', 'S2', 'S3'])
  })

  test('are told without the models if other networks stand in their places', async () => {
    const graph = new GraphWriter()
    graph.output('same', graph.apply('Flatten', [graph.input('x')]))
    const env = only([], { [placeOf(SEGMENTATION)]: graph.finish(), [placeOf('campplus-zh-en')]: graph.finish() })
    const problems = ['degraded voice-activity-fallback', 'degraded speaker-fallback']
    expect(await detect(CONVERSATION, { env })).toMatchObject({ speakers: IN_TURN, problems, models: [] })
  })
})

test('a copy of the segmentation model with other bytes passes its sample, and a tenth of a second is no fault', async () => {
  const model = readFileSync(join(process.env.KEDGE_MODELS, placeOf(SEGMENTATION)))
  const env = only([], { [placeOf(SEGMENTATION)]: Buffer.concat([model, field(DOC_STRING, 'A copy')]) })
  const path = made('brief.wav', ['-ss', '1', '-i', CONVERSATION], '-t 0.1')
  expect(await detect(path, { env, args: ['--speakers', '1'] })).toMatchObject({ problems: [], models: [SEGMENTATION] })
})

test('a voice that breaks in overlaps the first', async () => {
  const graph = '[0]atrim=3.2:8,asetpts=N/SR/TB[a];[1]atrim=12.5:16.5,asetpts=N/SR/TB,adelay=3000[b];[a][b]amix'
  const { speakers, times } = await detect(
    made('both.wav', ['-i', CONVERSATION, '-i', CONVERSATION, '-filter_complex', graph]),
  )
  expect(speakers).toEqual(['S1', 'S2'])
  expect(
    furthest(times, [
      [0.27, 4.5],
      [3.03, 6.79],
    ]),
  ).toBeLessThan(0.4)
})

test.each([
  ['a long reading', () => fixture('long.opus')],
  ['a clip of three seconds', () => made('clip.wav', ['-i', fixture('short.opus')], '-t 3')],
  [
    'a sentence that is played again and again',
    () => made('loop.wav', ['-stream_loop', '9', '-i', fixture('short.opus')], '-t 62'),
  ],
])('%s has one speaker, also by its prints alone', async (_, path) => {
  expect(new Set((await detect(path(), { env: only([SEGMENTATION]) })).speakers)).toEqual(new Set(['S1']))
})

test('silence, noise and a tune have no speech, with the model or without', async () => {
  const note = '220*pow(2,mod(floor(t*3)*5,12)/12)*2*PI*t'
  const tune = `between(t,7,12)*exp(-3*mod(t*3,1))*(0.3*sin(${note})+0.1*sin(2*${note}))`
  const path = made('none.wav', source(12, `between(t,2,6)*0.2*(random(0)-0.5)+${tune}`))
  expect((await detect(path)).speakers).toEqual([])
  expect((await detect(path, { env: only([]) })).speakers).toEqual([])
})

test('speech is parted at a pause of a fifth of a second, but not at a consonant or where it is soft', () => {
  const gainAt = (time) =>
    (time > 1 && time < 1.2) || (time > 2 && time < 2.1) ? 1e-4 : time > 2.5 && time < 3 ? 0.01 : 0.2
  const samples = Float32Array.from({ length: 4 * RATE }, (_, at) => gainAt(at / RATE) * Math.sin(at))
  const part = { start: 10, samples, gain: 1 }
  const levels = levelsOf(part)
  const stretches = withoutPauses(
    findSpeaking(
      levels.map(() => 1),
      levels,
    ),
    levels,
  ).map((run) => intervalOf(run, part))
  expect(stretches).toHaveLength(2)
  expect(
    furthest(stretches, [
      [10, 11],
      [11.2, 14],
    ]),
  ).toBeLessThan(0.02)
})
