// Films a story: things cut from COCO's photos go over another photo, and sway as they go.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '../../../src/marks/random.ts'
import type { Rect } from '../../../src/marks/types.ts'
import type { Time } from '../../../src/record/time.ts'
import { type Dice, diceOf } from '../../figures/diagrams/graph.ts'
import { placeOn, SECONDS, type Story, storyOf } from './stories.ts'
import { deedsOf, SAMPLES, type Truth } from './truth.ts'

const [WIDTH, HEIGHT] = [640, 360]
/** The backdrop, in frames, and where the camera's first view starts in it. */
const [STAGE, MARGIN] = [1.7, 0.05]

/** A photo's number, and COCO's box in it. */
const CAST = [
  [252219, 326, 174, 71, 197],
  [252219, 9, 167, 121, 226],
  [252219, 510, 171, 123, 215],
  [303818, 4, 198, 129, 77],
  [174482, 148, 71, 92, 44],
  [456496, 17, 291, 76, 45],
  [41888, 195, 206, 132, 99],
  [565778, 159, 132, 345, 215],
  [122745, 216, 110, 140, 142],
  [418281, 105, 250, 177, 134],
  [286994, 329, 312, 110, 72],
  [511321, 48, 405, 237, 149],
] as const
const BACKDROPS = [500663, 286994, 6818, 403385, 303818, 511321, 397133]
const LINES = [
  ...['Maria Okafor, field biologist', 'Nobody had seen it since March', 'We waited there for three days'],
  ...['Chapter Two', 'The river was higher than ever', 'Lisbon, 1974', 'And then it simply walked away', 'Come here!'],
]

interface Layer {
  width: number
  height: number
  pixels: Buffer
}

async function layerOf(picture: ReturnType<typeof sharp>): Promise<Layer> {
  const { data, info } = await picture.ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  return { width: info.width, height: info.height, pixels: data }
}

export async function filmStory(plot: string, seed: string, photos: string, file: string): Promise<Truth> {
  const dice = diceOf(seed)
  const photo = (number: number) => sharp(join(photos, `${String(number).padStart(12, '0')}.jpg`))
  const [story, isMirrored, rate] = [storyOf(plot, dice), dice.chance(0.5), dice.pick([12, 15, 24])]
  const first = dice.whole(0, BACKDROPS.length - 1)
  const backdrops = await Promise.all(
    [first, (first + 1) % BACKDROPS.length].map((at) =>
      layerOf(photo(BACKDROPS[at]!).resize(STAGE * WIDTH, STAGE * HEIGHT)),
    ),
  )
  const cast: Layer[] = []
  for (const _ of story.actors) {
    const [number, left, top, width, height] = dice.pick(CAST)
    const size = dice.whole(55, 100) / 100
    const fit = {
      width: Math.round(0.3 * size * WIDTH),
      height: Math.round(0.6 * size * HEIGHT),
      fit: 'inside',
    } as const
    cast.push(await layerOf(photo(number).extract({ left, top, width, height }).resize(fit)))
  }
  const titles = await titlesOf(dice)
  const rectAt = (actor: number, time: number): Rect => {
    const [[x, y], { left, top, zoom }] = [placeOn(story.actors[actor]!, time), cameraAt(story, time)]
    const [across, down] = [(zoom * cast[actor]!.width) / WIDTH / 2, (zoom * cast[actor]!.height) / HEIGHT / 2]
    const [middle, level] = [isMirrored ? 1 - (x - left) * zoom : (x - left) * zoom, (y - top) * zoom]
    if (time >= (story.cut ?? Infinity)) return { left: 0, top: 0, right: 0, bottom: 0 }
    return { left: middle - across, top: level - down, right: middle + across, bottom: level + down }
  }

  const input = ['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', `${WIDTH}x${HEIGHT}`, '-r', `${rate}`, '-i', '-']
  const output = ['-preset', 'veryfast', '-threads', '1', '-crf', `${dice.whole(20, 28)}`, '-pix_fmt', 'yuv420p', file]
  const ffmpeg = spawn('ffmpeg', ['-v', 'error', '-y', ...input, ...output], { stdio: ['pipe', 'ignore', 'inherit'] })
  const random = seededRandom(first)
  for (let frame = 0; frame < SECONDS * rate; frame++) {
    const time = frame / rate
    const canvas = Buffer.alloc(WIDTH * HEIGHT * 4)
    const { left, top, zoom } = cameraAt(story, time)
    const edges = [-(left + MARGIN) * zoom, (STAGE - left - MARGIN) * zoom].map((x) => (isMirrored ? 1 - x : x))
    const stage = { left: edges[0]!, right: edges[1]!, top: -(top + 0.5) * zoom, bottom: (STAGE - top - 0.5) * zoom }
    paint(canvas, backdrops[time >= (story.cut ?? Infinity) ? 1 : 0]!, stage)
    cast.forEach((layer, actor) => {
      const isWalking = `${placeOn(story.actors[actor]!, time)}` !== `${placeOn(story.actors[actor]!, time + 0.01)}`
      paint(canvas, layer, rectAt(actor, time), isWalking ? 0.09 * Math.sin(7 * time) : 0)
    })
    for (const title of titles) if (time >= title.time[0] && time < title.time[1]) paint(canvas, title.layer, WHOLE)
    const glare = Math.abs(time - (story.flash ?? -1)) < 0.12 ? 130 : 0
    const lit = new Uint8ClampedArray(canvas.length)
    for (let at = 0; at < lit.length; at += 4) {
      const more = glare + (random() - 0.5) * 10
      for (let channel = at; channel < at + 3; channel++) lit[channel] = canvas[channel]! + more
    }
    if (!ffmpeg.stdin.write(new Uint8Array(lit.buffer))) await once(ffmpeg.stdin, 'drain')
  }
  ffmpeg.stdin.end()
  const [status] = await once(ffmpeg, 'close')
  if (status !== 0) throw new Error(`ffmpeg could not write ${file}`)
  const actors = cast.map((_, actor) =>
    Array.from({ length: SECONDS * SAMPLES }, (_, at) => rectAt(actor, at / SAMPLES)),
  )
  return { deeds: deedsOf(story, actors, isMirrored), actors, titles: titles.map(({ text, time }) => ({ text, time })) }
}

const WHOLE: Rect = { left: 0, top: 0, right: 1, bottom: 1 }

function cameraAt({ camera = [[0, 0, 0]], zoom: last = 1, shakes }: Story, time: number) {
  const zoom = last ** (time / SECONDS)
  const [x, y] = placeOn(camera, time)
  const jolt = (pace: number) => (shakes ? 0.012 * (Math.sin(pace * time) + Math.sin(2.7 * pace * time)) : 0)
  return { left: x + jolt(5) + (1 - 1 / zoom) / 2, top: y + jolt(6.3) + (1 - 1 / zoom) / 2, zoom }
}

/** With a `sway` it is an actor: its corners are rounded off, and its rows swing by up to that share of its width. */
function paint(canvas: Buffer, { width, height, pixels }: Layer, area: Rect, sway?: number): void {
  for (let y = 0; y < HEIGHT; y++) {
    const v = ((y + 0.5) / HEIGHT - area.top) / (area.bottom - area.top)
    if (!(v >= 0 && v < 1)) continue
    const swing = (sway ?? 0) * v * Math.sin(5 * v)
    for (let x = 0; x < WIDTH; x++) {
      const u = ((x + 0.5) / WIDTH - area.left) / (area.right - area.left) + swing
      if (!(u >= 0 && u < 1)) continue
      const [from, to] = [4 * (Math.floor(v * height) * width + Math.floor(u * width)), 4 * (y * WIDTH + x)]
      const inside = sway === undefined ? 1 : Math.min(1, Math.max(0, 3 * (1.1 - (2 * u - 1) ** 6 - (2 * v - 1) ** 6)))
      const alpha = (inside * pixels[from + 3]!) / 255
      for (let channel = 0; channel < 3; channel++) {
        canvas[to + channel]! += alpha * (pixels[from + channel]! - canvas[to + channel]!)
      }
    }
  }
}

/** Half of the clips have none. The others have one title, or three captions in a row. */
async function titlesOf(dice: Dice): Promise<{ text: string; time: Time; layer: Layer }[]> {
  if (dice.chance(0.5)) return []
  const [areCaptions, start, first] = [dice.chance(0.5), dice.whole(0, 12) / 10, dice.whole(0, LINES.length)]
  const times: Time[] = areCaptions
    ? [0, 1, 2].map((at) => [start + 1.8 * at, start + 1.8 * (at + 1)])
    : [[start, start + 1.5]]
  const [size, y] = areCaptions ? [dice.whole(14, 22), 335] : [dice.whole(18, 36), dice.pick([60, 180, 300])]
  const look = dice.pick([
    'fill="#fff" stroke="#000" stroke-width="3" paint-order="stroke"',
    'fill="#ff0"',
    'fill="#fff"',
  ])
  const band = dice.chance(0.3)
    ? `<rect y="${y - size * 1.1}" width="100%" height="${size * 1.6}" fill="#024" opacity=".7"/>`
    : ''
  const font = `font-family="${dice.pick(['Liberation Sans', 'Liberation Serif', 'DejaVu Sans'])}" font-size="${size}"`
  return Promise.all(
    times.map(async (time, at) => {
      const text = LINES[(first + at) % LINES.length]!
      const words = `<text x="50%" y="${y}" text-anchor="middle" ${font} ${look}>${text}</text>`
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${band}${words}</svg>`
      return { text, time, layer: await layerOf(sharp(Buffer.from(svg))) }
    }),
  )
}
