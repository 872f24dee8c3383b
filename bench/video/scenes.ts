// How well kedge tells what enters, leaves and moves, and reads titles, in scenes whose truth is known.
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { halfOf } from '../../src/evaluate/scope.ts'
import { count } from '../../src/marks/collections.ts'
import { intervalBy, span } from '../intervals.ts'
import { OBJECTS, requirePhotoModels } from '../photos/support.ts'
import { CACHE } from '../rivals/index.ts'
import { CLI, execute, type Part, table } from '../support.ts'
import { filmStory } from './scenes/film.ts'
import { KINDS, type Outcome, outcomesOf } from './scenes/score.ts'
import { PLOT_NAMES } from './scenes/stories.ts'
import type { Truth } from './scenes/truth.ts'

/** Each plot is filmed once for each. */
const TAKES = ['a', 'b', 'c']

interface Scored {
  half: string
  outcomes: Outcome[]
}

async function makeScenes(data: string, takes = TAKES): Promise<{ file: string; truth: Truth }[]> {
  const folder = join(CACHE, 'scenes')
  await mkdir(folder, { recursive: true })
  const clips = []
  for (const [plot, name] of PLOT_NAMES.flatMap((plot) => takes.map((take) => [plot, `${plot}-${take}`] as const))) {
    const [file, labels] = [join(folder, `${name}.mp4`), join(folder, `${name}.json`)]
    if (!existsSync(labels))
      await writeFile(labels, JSON.stringify(await filmStory(plot, name, join(data, OBJECTS), file)))
    clips.push({ file, truth: JSON.parse(await readFile(labels, 'utf8')) })
  }
  return clips
}

export const scenes: Part = async ({ data, scratch }) => {
  await requirePhotoModels()
  const clips = await makeScenes(data)
  await execute([
    process.execPath,
    CLI,
    ...clips.map(({ file }) => file),
    '--as',
    'scene',
    '--to',
    'json',
    '--output-dir',
    scratch,
  ])
  const scored: Scored[] = []
  for (const { file, truth } of clips) {
    const record = JSON.parse(await readFile(join(scratch, `${basename(file)}.json`), 'utf8'))
    scored.push({ half: halfOf(file), outcomes: outcomesOf(record, truth) })
  }
  const rows = KINDS.map((kind) => rowOf(kind, scored))
  return { scenes: table([['Precision / recall (cases)', 'whole', 'tune', 'held-out', '95% intervals'], ...rows]) }
}

function rowOf(kind: Outcome['kind'], clips: Scored[]): string[] {
  const casesIn = (some: Scored[]) => some.flatMap(({ outcomes }) => outcomes).filter((one) => one.kind === kind)
  const measures = (['isFound', 'isWanted'] as const).map((among) => (some: Scored[]) => {
    const cases = casesIn(some).filter((one) => one[among])
    return cases.length === 0 ? 0 : count(cases, ({ isWanted, isFound }) => isWanted && isFound) / cases.length
  })
  const cellOf = (some: Scored[]) =>
    `${measures.map((measure) => measure(some).toFixed(2)).join(' / ')} (${count(casesIn(some), (one) => one.isWanted)})`
  const halves = ['tune', 'held-out'].map((name) => clips.filter(({ half }) => half === name))
  const withCases = clips.filter((clip) => casesIn([clip]).length > 0)
  const intervals = measures.map((measure) => span(intervalBy(withCases, measure), 2))
  return [kind, ...[clips, ...halves].map(cellOf), intervals.join(' / ')]
}
