// A recording as the calling thread sees it: its sound is heard while its pictures are watched.
import { partition } from '../marks/collections.ts'
import type { End } from '../read/reader.ts'
import { KedgeError } from '../record/errors.ts'
import { lostTrack } from './failures.ts'
import { hear } from './hearing.ts'
import type { RunningJob } from './running-job.ts'
import type { Order, Packed, Product, Reel } from './tasks.ts'
import type { Controls, Follower } from './types.ts'
import { watch } from './watching.ts'

/** In a longer video, the models for sound and those for pictures take turns, since together they need over 2 GB. */
const LONG_SECONDS = 90

type Watchers = Pick<Follower, 'onDownload'> & Pick<Controls, 'onProgress'>

/** What came of the sound, or of the pictures. */
type Outcome = Partial<End & { drafts: Packed[]; timeline: Packed; views: Packed[]; error: unknown }>

export async function readRecording(job: RunningJob, reel: Reel, order: Order, watchers: Watchers): Promise<Product> {
  const { span, sha256, hasSound, hasPictures } = reel
  const seconds = span[1] - span[0]
  const followers = follow(Number(hasSound) + Number(hasPictures), seconds, watchers)
  const attempt = (name: string, follower: Follower, read: (follower: Follower) => Promise<Outcome>) =>
    read(follower).catch((error): Outcome => {
      if (error instanceof KedgeError && error.code === 'limit-exceeded') throw error
      follower.onSeconds(1, 1)
      return { error: job.ownFailure(error), problems: lostTrack(name, error) }
    })
  const beforeLooking = async (watched: number) => {
    if (!hearing || watched < LONG_SECONDS) return
    await hearing
    await job.unloadModels()
  }
  const watching = hasPictures && attempt('pictures', followers[0]!, (it) => watch(job, span, it, beforeLooking))
  const hearing = hasSound && attempt('sound', followers.at(-1)!, (it) => hear(job, span, it))
  const outcomes = await Promise.all([watching, hearing].filter((outcome) => outcome !== false))
  const [failed, read] = partition(outcomes, (outcome) => 'error' in outcome)
  if (read.length === 0) throw failed[0]!.error
  const { drafts = [], timeline, views = [] }: Outcome = Object.assign({}, ...read)
  const lost = outcomes.flatMap(({ problems = [] }) => problems)
  const duration = Math.max(...read.map(({ duration = 0 }) => duration))
  const transfer = [...drafts, ...views].map(({ buffer }) => buffer)
  return job.run('conclude', { order, sha256, drafts, timeline, views, lost, duration }, { transfer })
}

/** One for each track. The tracks count equally, and the longest gives the total. */
function follow(tracks: number, seconds: number, { onProgress, onDownload }: Watchers): Follower[] {
  const counts = Array.from({ length: tracks }, () => ({ share: 0, total: seconds }))
  const tell = () => {
    const total = Math.max(...counts.map((count) => count.total))
    const share = counts.reduce((all, count) => all + count.share, 0) / tracks
    onProgress?.({ done: Math.ceil(Number((share * total).toFixed(3))), total: Math.ceil(total), unit: 'seconds' })
  }
  tell()
  return counts.map((count) => ({
    onDownload,
    onSeconds(done, total) {
      Object.assign(count, { share: Math.min(1, done / total || 0), total })
      tell()
    },
  }))
}
