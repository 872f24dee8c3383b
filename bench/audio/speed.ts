// kedge's speed on recordings beside faster-whisper's, and how time and memory grow with the length.
import { mkdtempSync, readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { fromJson } from '../../src/evaluate/suites/common/recordings.ts'
import { tokensOf } from '../../src/evaluate/suites/speech/tokens.ts'
import { median, sum } from '../../src/marks/collections.ts'
import { peakDuring } from '../memory.ts'
import { callLibrary, type Order, type Rival, titleOf } from '../rivals/index.ts'
import { CLI, type Context, execute, type Part, ROOT, table, timed, whole } from '../support.ts'
import { requireModels } from './own.ts'
import { joined } from './recordings.ts'
import { fasterWhisper, installFasterWhisper } from './rival.ts'
import { decode, encode, secondsOf } from './samples.ts'
import { clipsIn, FOLDERS, type Utterance } from './sources.ts'

interface Subject {
  path: string
  seconds: number
  /** How many words are spoken. */
  words: number
}

const MINUTES = { long: 18, longest: 180 }
const CLIP = 'short.opus'
/** A short time is the median of so many. */
const REPEATS = 5
/** Failing is quick, so an output must hold this share of the words that are spoken. */
const LEAST_WORDS = 0.8
const TRANSCRIPTION_ALONE = ['--speakers', '1', '--sounds', 'none']
const RIVAL = fasterWhisper('en')

export const audioSpeed: Part = async (context) => {
  await requireModels()
  await installFasterWhisper()
  const { scratch } = context
  const [long, clip] = [await looped(context, MINUTES.long), shortClip()]
  const command = (subject: Subject, flags: string[] = []) => timed(() => byCommand(subject, flags, scratch))
  const byRival = (subject: Subject) => timed(() => byLibrary(RIVAL, subject, 1, scratch))
  const warm = async (tool: Rival | 'kedge') => median((await byLibrary(tool, clip, 1 + REPEATS, scratch)).slice(1))
  const repeated = async (measure: () => Promise<number>) => {
    const times: number[] = []
    while (times.length < REPEATS) times.push(await measure())
    return median(times)
  }
  const row = (title: string, { seconds }: Subject, own: number, rival: number) => [
    title,
    ...[own / 1000, rival / 1000, rival / own].map((figure) => figure.toFixed(2)),
    ((1000 * seconds) / own).toFixed(1),
  ]
  // The short runs come first, and leave both tools' files in the system's cache.
  const [longTitle, clipTitle] = [`${whole(long.seconds / 60)} minutes`, `${whole(clip.seconds)} seconds`]
  const clipRows = [
    row(
      `${clipTitle}, the whole parse`,
      clip,
      await repeated(() => command(clip)),
      await repeated(() => byRival(clip)),
    ),
    row(`${clipTitle}, a later call to the library`, clip, await warm('kedge'), await warm(RIVAL)),
  ]
  const rival = await byRival(long)
  return {
    'audio-speed': table([
      ['', 'kedge, seconds', `${titleOf(RIVAL)}, seconds`, 'Times as fast as the rival', 'Times real time'],
      row(`${longTitle}, the whole parse`, long, await command(long), rival),
      row(`${longTitle}, transcription alone`, long, await command(long, TRANSCRIPTION_ALONE), rival),
      ...clipRows,
    ]),
  }
}

export const audioScale: Part = async (context) => {
  await requireModels()
  const rows = [['', 'Seconds', 'Seconds for each minute', 'Times real time', 'Peak memory, MB']]
  for (const length of Object.values(MINUTES)) {
    const subject = await looped(context, length)
    const run = timed(() => byCommand(subject, [], context.scratch))
    const [ms, megabytes] = await Promise.all([run, peakDuring(run)])
    const [seconds, minutes] = [ms / 1000, subject.seconds / 60]
    const figures = [whole(seconds), (seconds / minutes).toFixed(2), (subject.seconds / seconds).toFixed(1)]
    rows.push([`${whole(minutes)} minutes`, ...figures, whole(megabytes)])
  }
  return { 'audio-scale': table(rows) }
}

/** The joined English, again and again. */
async function looped({ data, scratch }: Context, minutes: number): Promise<Subject> {
  const utterances = clipsIn<Utterance>(join(data, FOLDERS.english), 'whole')
  const { samples } = joined(utterances)
  const [once, path] = [join(scratch, 'once.flac'), join(scratch, `${minutes}.flac`)]
  const seconds = 60 * minutes
  encode(samples, once)
  await execute(['ffmpeg', '-v', 'error', '-stream_loop', '-1', '-i', once, '-t', String(seconds), path])
  return { path, seconds, words: (sum(utterances, ({ text }) => tokensOf(text).length) * seconds) / secondsOf(samples) }
}

function shortClip(): Subject {
  const folder = join(ROOT, 'test', 'fixtures', 'audio')
  const labels: { file: string; text: string }[] = JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8'))
  const path = join(folder, CLIP)
  const { text } = labels.find(({ file }) => file === CLIP)!
  return { path, seconds: secondsOf(decode(path)), words: tokensOf(text).length }
}

async function byCommand(subject: Subject, flags: string[], scratch: string): Promise<void> {
  const out = join(mkdtempSync(join(scratch, 'out-')), 'out.md')
  await execute([process.execPath, CLI, subject.path, '-o', out, ...flags])
  requireWords(readFileSync(out, 'utf8'), subject)
}

/** The milliseconds of each call, in one process. */
async function byLibrary(tool: Rival | 'kedge', subject: Subject, calls: number, scratch: string): Promise<number[]> {
  const out = join(mkdtempSync(join(scratch, 'out-')), 'out')
  const jobs: Order['jobs'] = Array.from({ length: calls }, () => [subject.path, out])
  const times = await callLibrary(tool, { jobs, threads: availableParallelism() }, scratch)
  const text = readFileSync(out, 'utf8')
  requireWords(tool === 'kedge' ? text : fromJson(text, out).text, subject)
  return times
}

function requireWords(text: string, { path, words }: Subject): void {
  const found = text.split(/\s+/).length
  if (found < LEAST_WORDS * words)
    throw new Error(`${path}: a tool wrote ${found} words of ${whole(words)}, so its time means nothing`)
}
