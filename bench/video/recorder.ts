// npx tsx bench/video/recorder.ts DATA FOLDER [SEED]
// Records lectures from known slides, with the labels that `kedge eval lectures` reads.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import sharp from 'sharp'
import { type Time, toMillisecond } from '../../src/record/time.ts'
import { type Dice, diceOf } from '../figures/diagrams/graph.ts'
import { filesIn } from '../files.ts'
import { execute } from '../support.ts'
import { ENGLISH } from './decks/wording.ts'
import { LISTINGS, makeDeck, makeListing } from './decks.ts'
import {
  type Act,
  annotated,
  known,
  photoAlone,
  returning,
  type SCROLLS,
  scene,
  scrolled,
  secondsOf,
  terminal,
  twins,
} from './recorder/acts.ts'
import { ppmOf, type Still, TRANSITIONS } from './recorder/stills.ts'
import { argumentsOf, type Style } from './recorder/studio.ts'

type Extra = 'twins' | 'twins on a photo' | 'photo' | 'pen' | 'terminal' | 'scene' | (typeof SCROLLS)[number]
type Plan = Style & { extras: Extra[]; transition?: keyof typeof TRANSITIONS }

const sized = (height: number, rate: number, crf: number) => ({
  width: 2 * Math.round((height * 8) / 9),
  height,
  rate,
  crf,
})

const PLANS: Plan[] = [
  { ...sized(720, 10, 23), extras: ['twins', 'pen'], inset: 'square', pointer: 'arrow' },
  { ...sized(720, 10, 26), extras: ['half pages'], transition: 'dissolve', captions: 'lines' },
  { ...sized(1080, 5, 24), extras: ['lines', 'photo'], variable: true },
  { ...sized(540, 15, 28), extras: ['scene', 'twins on a photo'], transition: 'fade', inset: 'round' },
  { ...sized(270, 30, 30), extras: ['pen', 'photo'], transition: 'wipe', pointer: 'laser', clock: true },
  { ...sized(720, 12, 25), extras: ['smooth'], inset: 'still', transition: 'push' },
  { ...sized(480, 25, 30), extras: ['twins', 'terminal'], frame: 'pillarbox', pointer: 'arrow', variable: true },
  { ...sized(720, 8, 27), extras: ['twins'], frame: 'beside', inset: 'square', transition: 'dissolve' },
  { ...sized(540, 10, 26), extras: ['pen'], frame: 'room', pointer: 'laser' },
  { ...sized(720, 10, 30), extras: ['down and up'], inset: 'moved', pointer: 'arrow' },
  { ...sized(480, 12, 33), extras: ['twins', 'scene'], captions: 'words', clock: true },
  {
    ...sized(360, 24, 27),
    extras: ['twins on a photo', 'terminal'],
    inset: 'still',
    captions: 'lines',
    pointer: 'laser',
  },
]
/** Decks that the lectures share, and the slides that each lecture takes from one. */
const [DECKS, SLIDES] = [6, 5]

interface Stock {
  folder: string
  seed: string
  photos: string[]
  clips: string[]
}

/** What is there already is kept. */
export async function recordLectures(data: string, folder: string, seed = 'lecture'): Promise<void> {
  const among = (set: string, extension: string) => filesIn(join(data, set)).filter((file) => file.endsWith(extension))
  const stock = { folder, seed, photos: among('photos-coco', '.jpg'), clips: among('video-camerabench', '.mp4') }
  const path = join(folder, 'labels.json')
  mkdirSync(folder, { recursive: true })
  const labels: unknown[] = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : []
  while (labels.length < PLANS.length) {
    labels.push(await record(labels.length, stock))
    writeFileSync(path, JSON.stringify(labels, null, 1))
  }
}

async function actsOf(dice: Dice, index: number, { folder, seed, photos }: Stock): Promise<Act[]> {
  const [plan, cache] = [PLANS[index]!, join(folder, 'known')]
  const deck = await makeDeck(cache, `${seed}${index % DECKS}`, 8, photos)
  const slides = index < DECKS ? deck.slice(0, SLIDES) : deck.slice(-SLIDES)
  const acts = slides.map((slide) => known(dice, plan, slide))
  const again = dice.whole(0, 2)
  const groups = acts.map((act) => [act])
  if (plan.extras.includes('pen')) groups[3] = [annotated(dice, acts[3]!)]
  groups.push([returning(dice, acts[again]!, slides[again]!.steps.length)])
  for (const extra of plan.extras.filter((it) => it !== 'pen')) {
    const listing = () => makeListing(cache, seed, LISTINGS[index % LISTINGS.length]!)
    const made: Record<string, () => Act[]> = {
      twins: () => twins(dice, plan),
      'twins on a photo': () => twins(dice, plan, dice.pick(photos)),
      photo: () => [photoAlone(dice, plan, dice.pick(photos))],
      terminal: () => [terminal(dice, plan)],
      scene: () => [scene(dice, plan)],
    }
    const group = made[extra]?.() ?? [await scrolled(dice, plan, await listing(), extra as (typeof SCROLLS)[number])]
    groups.splice(dice.whole(2, groups.length - 2), 0, group)
  }
  return groups.flat()
}

/** Writes each picture, and gives their list with when each act is up and complete. */
async function perform(dice: Dice, acts: Act[], plan: Plan, scratch: string) {
  const script: string[] = []
  let [now, last] = [0, undefined as Still | undefined]
  const show = (still: Still, seconds: number) => {
    const file = join(scratch, `${script.length}.ppm`)
    writeFileSync(file, ppmOf(still))
    script.push(`file '${file}'\nduration ${seconds}`)
    now = toMillisecond(now + seconds)
  }
  const times: { start: number; complete: number }[] = []
  for (const [index, act] of acts.entries()) {
    const time = { start: now, complete: now }
    for (const [step, { draw, seconds }] of act.steps.entries()) {
      const still = await draw()
      if (step === 0 && last && plan.transition && !act.isScene && !acts[index - 1]!.isScene) {
        const frames = Math.round(secondsOf(dice, 0.4, 1.6) / 0.12)
        time.start = toMillisecond(now + frames * 0.06)
        for (let frame = 0.5; frame < frames; frame++)
          show(TRANSITIONS[plan.transition](last, still, frame / frames), 0.12)
      }
      time.complete = now
      show(still, seconds)
      last = still
    }
    times.push(time)
  }
  const seconds = now
  show(last!, 1)
  writeFileSync(join(scratch, 'script.txt'), [...script, script.at(-1)].join('\n'))
  return {
    seconds,
    times: times.map(({ start, complete }, index) => ({
      time: [start, times[index + 1]?.start ?? seconds] as Time,
      complete,
    })),
  }
}

async function record(index: number, stock: Stock) {
  const [plan, file] = [PLANS[index]!, `${stock.seed}-${index + 1}.mp4`]
  const dice = diceOf(file)
  const scratch = mkdtempSync(join(tmpdir(), 'kedge-recorder-'))
  try {
    const acts = await actsOf(dice, index, stock)
    const { seconds, times } = await perform(dice, acts, plan, scratch)
    const draw = async (name: string, side: number, body: string) => {
      await sharp(Buffer.from(`<svg width="${side}" height="${side}" viewBox="0 0 24 24">${body}</svg>`)).toFile(
        join(scratch, name),
      )
      return join(scratch, name)
    }
    const arrow = '<path d="M1 1v19l5-4 3 7 3-1-3-7h6z" fill="#fff" stroke="#000" stroke-width="1.3"/>'
    const props = {
      script: join(scratch, 'script.txt'),
      seconds,
      scenes: times.filter((_, at) => acts[at]!.isScene).map(({ time }) => time),
      clip: dice.pick(stock.clips),
      photo: dice.pick(stock.photos),
      pointer: await draw(
        'pointer.png',
        Math.round(plan.height / 28),
        plan.pointer === 'arrow' ? arrow : '<circle cx="12" cy="12" r="8" fill="red"/>',
      ),
      disc: await draw('disc.png', 240, '<path d="M0 0h24v24H0z"/><circle cx="12" cy="12" r="12" fill="#fff"/>'),
      sayings: ENGLISH.points,
    }
    await execute(['ffmpeg', '-v', 'error', '-y', ...argumentsOf(dice, plan, props), join(stock.folder, file)])
    // Where frames are dropped, so are the last ones.
    const length = await execute([
      'ffprobe',
      '-v',
      'error',
      '-show_entries',
      'format=duration',
      '-of',
      'csv=p=0',
      join(stock.folder, file),
    ])
    times.at(-1)!.time[1] = toMillisecond(Number(length))
    const shown = acts.filter(({ isScene }) => !isScene)
    const slides = shown.map(({ text, code, repeats }, at) => ({
      ...times[acts.indexOf(shown[at]!)]!,
      text,
      code,
      repeats: repeats && shown.indexOf(repeats),
    }))
    return {
      file,
      style: Object.values(plan).flat().join(' '),
      slide_end_seconds: slides.map(({ time }) => time[1]),
      slides,
    }
  } finally {
    rmSync(scratch, { recursive: true })
  }
}

if (process.argv[1] === import.meta.filename) {
  const [data, folder, seed] = process.argv.slice(2)
  if (!folder) throw new Error('usage: recorder.ts DATA FOLDER [SEED]')
  await recordLectures(data!, resolve(folder), seed)
}
