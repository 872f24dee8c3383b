// npx tsx bench/agreement/audio.ts PYTHON speech|speakers DATA PREDICTIONS
// Scores saved outputs with kedge's suite, and with Whisper's normaliser or pyannote.metrics in that Python.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { heardIn } from '../../src/evaluate/suites/common/recordings.ts'
import { readRttm } from '../../src/evaluate/suites/common/timed-formats.ts'
import { SUITES } from '../../src/evaluate/suites/index.ts'
import { count, sum } from '../../src/marks/collections.ts'
import { ROOT } from '../support.ts'

const [python, name, data, predictions] = process.argv.slice(2) as [string, 'speech' | 'speakers', string, string]
/** The amounts that are errors, and the one that they are a share of. */
const AMOUNTS = {
  speech: { errors: ['substituted', 'deleted', 'inserted'], whole: 'units' },
  speakers: { errors: ['missed', 'false_alarm', 'confusion'], whole: 'speech' },
}
/** Words, or seconds. */
const TOLERANCE = 0.001

if (!predictions || !Object.hasOwn(AMOUNTS, name)) {
  console.error('usage: audio.ts PYTHON speech|speakers DATA PREDICTIONS')
  process.exit(2)
}

function truthOf(id: string) {
  if (name === 'speech') {
    const labels: { file: string }[] = JSON.parse(readFileSync(join(data, 'labels.json'), 'utf8'))
    return labels.filter(({ file }) => file === id)
  }
  const path = join(data, id.replace(/\.[^.]+$/, '.rttm'))
  return readRttm(readFileSync(path, 'utf8'), path)
}

const benchmark = await (await SUITES[name]!()).open(data)
const outputs = new Map()
for (const sample of benchmark.samples) {
  const saved = await benchmark.savedOutputs(predictions, sample)
  if (saved.length > 0) outputs.set(sample.id, saved)
}
const results = await benchmark.score(outputs)
const ours = [...outputs.keys()].map((id) => {
  const own = results.filter(({ sample }) => sample === id)
  const total = (amount: string) => sum(own, ({ amounts }) => amounts![amount] ?? 0)
  return { errors: sum(AMOUNTS[name].errors, total), whole: total(AMOUNTS[name].whole) }
})
const input = JSON.stringify([...outputs].map(([id, [output]]) => [truthOf(id), heardIn(output)]))
const theirs: typeof ours = JSON.parse(
  execFileSync(python, [join(ROOT, 'bench/agreement/audio.py'), name], { input, encoding: 'utf8' }),
)
const rateOf = (all: typeof ours) =>
  ((100 * sum(all, ({ errors }) => errors)) / sum(all, ({ whole }) => whole)).toFixed(3)
const alike = count(ours, ({ errors }, at) => Math.abs(errors - theirs[at]!.errors) < TOLERANCE)
console.log(`kedge ${rateOf(ours)}%, the other ${rateOf(theirs)}%; the same errors in ${alike} of ${ours.length} files`)
