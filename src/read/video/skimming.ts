// The timeline alone needs only about half the frames of a large video, and the others just where it is cut.
import type { VideoTrack } from '../../engines/ffmpeg/types.ts'
import { median } from '../../marks/collections.ts'
import { clip, lengthOf, type Time, unite } from '../../record/time.ts'
import { type ShotWatcher, watchShots } from './shots/index.ts'
import type { Film, FoundShot, Pulse } from './types.ts'

/** A smaller or shorter video is decoded whole in about the time that starting takes. Pixels; seconds. */
const [FEWEST_PIXELS, SHORTEST] = [1280 * 530, 15]
/** Frames a second. With fewer, those that are left would be too far apart. */
const SLOWEST = 23
/** Seconds on each side of a cut: in which a very short shot may hide, and that are watched again to find out. */
const [NEAR, CONTEXT] = [0.2, 1]
/** A step may be a cut too if it changes the picture by this share of what the cut does, and so many times the usual. */
const [LEAP, UNUSUAL] = [0.5, 2]
/** Seconds. Decoding on over a shorter gap costs less than seeking. */
const LONGEST_RUN_ON = 3
/** Much of a short run of ffmpeg is its start, which keeps one core busy. */
const REPLAYS_AT_ONCE = 3

export function maySkim(track: VideoTrack, { options }: Film, [from, to]: Time): boolean {
  const { codec, width, height, rate, isSteady, isReordered, duration = 0 } = track
  const isWorthIt = width * height >= FEWEST_PIXELS && Math.min(to, duration) - from >= SHORTEST
  return options.level === 'detect' && codec === 'h264' && isSteady && isReordered && rate >= SLOWEST && isWorthIt
}

/** Watches every frame around each cut that frames were left out of. An encoder that saw the cut has put none there. */
export async function withExactCuts(
  { shots, pulse }: ReturnType<ShotWatcher['finish']>,
  rate: number,
  replay: (time: Time, watcher: ShotWatcher) => Promise<Time>,
): Promise<FoundShot[]> {
  const span: Time = [shots[0]!.time[0], shots.at(-1)!.time[1]]
  const doubtful = unite(inexactCuts(shots, pulse, rate).map((at): Time => [at - NEAR, at + NEAR]))
  const isDoubtful = ({ transition, time: [at] }: FoundShot) =>
    transition === 'cut' && doubtful.some(([from, to]) => at > from && at < to)
  const starts = shots.filter((shot) => !isDoubtful(shot))
  const waiting = unite(doubtful, LONGEST_RUN_ON)
  const replayInTurn = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const watcher = watchShots()
      const watched = await replay(clip([next[0] - CONTEXT, next[1] + CONTEXT], span), watcher)
      starts.push(...watcher.finish(watched).shots.filter(isDoubtful))
    }
  }
  await Promise.all(Array.from({ length: REPLAYS_AT_ONCE }, replayInTurn))
  return starts
    .sort((a, b) => a.time[0] - b.time[0])
    .map((shot, index): FoundShot => {
      const time: Time = [shot.time[0], starts[index + 1]?.time[0] ?? span[1]]
      return { ...shot, time, clear: time }
    })
    .filter(({ time }) => lengthOf(time) > 0)
}

function inexactCuts(shots: FoundShot[], { times, changes }: Pulse, rate: number): number[] {
  const indexes = new Map(times.map((time, index) => [time, index]))
  const framesUpTo = (index: number) => Math.max(1, Math.round((times[index]! - times[index - 1]!) * rate))
  const reach = Math.ceil(NEAR * rate)
  const cuts = shots.filter(({ transition }) => transition === 'cut').map(({ time }) => time[0])
  return cuts.filter((at) => {
    const cut = indexes.get(at)
    if (!cut || framesUpTo(cut) > 1) return true
    return [-1, 1].some((way) => {
      const side = Array.from({ length: reach }, (_, step) => cut + way * (step + 1)).filter(
        (index) => index > 0 && index < times.length,
      )
      const leap = Math.max(changes[cut]! * LEAP, UNUSUAL * median(side.map((index) => changes[index]!)))
      return side.some(
        (index) => Math.abs(times[index]! - at) < NEAR && framesUpTo(index) > 1 && changes[index]! >= leap,
      )
    })
  })
}
