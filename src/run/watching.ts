// A video's pictures as the calling thread sees them: one worker watches them, and then all look at the chosen frames.
import { sum } from '../marks/collections.ts'
import type { End } from '../read/reader.ts'
import type { Problem } from '../record/types.ts'
import { lostSight } from './failures.ts'
import type { RunningJob } from './running-job.ts'
import type { Packed, PageReport } from './tasks.ts'
import type { Follower } from './types.ts'

/** The share of the progress that the watching has, where looks may follow. */
const WATCHING_SHARE = 0.4

export async function watch(
  job: RunningJob,
  [from, to]: [number, number],
  { onSeconds, onDownload }: Follower,
  beforeLooking: (secondsWatched: number) => Promise<void>,
): Promise<End & { timeline: Packed; views: Packed[] }> {
  const share = job.settings.level === 'detect' ? 1 : WATCHING_SHARE
  let total = to - from
  const onPage = ({ page: reached }: PageReport) => {
    // The length that a file states may be a guess.
    total = Math.max(total, reached - from)
    onSeconds((reached - from) * share, total)
  }
  const { timeline, sights, end } = await job.run('watch', undefined, { onPage })
  if (sights.length > 0) await beforeLooking(total)

  const lost: Problem[] = []
  const allFrames = sum(sights, ({ frames }) => frames)
  let framesSeen = 0
  const views = await Promise.all(
    sights.map(async ({ sight, time, frames }) => {
      const view = await job.run('look', { sight, frames }, { onDownload }).catch((error) => {
        lost.push(lostSight(time, job.ownFailure(error)))
      })
      framesSeen += frames
      onSeconds(total * (share + ((1 - share) * framesSeen) / allFrames), total)
      return view ? [view] : []
    }),
  )
  onSeconds(total, total)
  return { timeline, views: views.flat(), duration: end.duration, problems: [...end.problems, ...lost] }
}
