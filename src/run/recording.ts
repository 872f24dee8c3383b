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

type Watchers = Pick<Follower, 'onDownload'> & Pick<Controls, 'onProgress'>

/** What came of the sound, or of the pictures. */
type Outcome = Partial<End & { drafts: Packed[]; timeline: Packed; views: Packed[]; error: unknown }>

export async function readRecording(job: RunningJob, reel: Reel, order: Order, watchers: Watchers): Promise<Product> {
  const { span, sha256, hasSound, hasPictures } = reel
  const tracks = [
    ...(hasPictures ? [{ name: 'pictures', read: watch }] : []),
    ...(hasSound ? [{ name: 'sound', read: hear }] : []),
  ]
  const followers = follow(tracks.length, span[1] - span[0], watchers)
  const outcomes = await Promise.all(
    tracks.map(
      ({ name, read }, index): Promise<Outcome> =>
        read(job, span, followers[index]!).catch((error) => {
          if (error instanceof KedgeError && error.code === 'limit-exceeded') throw error
          followers[index]!.onSeconds(1, 1)
          return { error: job.ownFailure(error), problems: lostTrack(name, error) }
        }),
    ),
  )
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
