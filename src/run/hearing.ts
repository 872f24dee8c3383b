// A recording's sound as the calling thread sees it: one part is cut while those before it are read.
import type { End } from '../read/reader.ts'
import type { Problem } from '../record/types.ts'
import { Casualty, lostPart, lostRest } from './failures.ts'
import type { RunningJob } from './running-job.ts'
import type { Packed, Tasks } from './tasks.ts'
import type { Follower } from './types.ts'

/** One has the models while the other prepares its next run. More would only wait for them, and hold memory. */
const PARTS_AT_ONCE = 2

type Cut = Tasks['cut']['gives']

export async function hear(
  job: RunningJob,
  [from, to]: [number, number],
  { onSeconds, onDownload }: Follower,
): Promise<End & { drafts: Packed[] }> {
  const lost: Problem[] = []
  const reads: Promise<Packed | undefined>[] = []
  const progress = { done: 0, total: to - from }
  const read = async (part: Packed, time: [number, number]) => {
    const seconds = time[1] - time[0]
    const draft = await job.run('hear', { part, seconds }, { transfer: [part.buffer], onDownload }).catch((error) => {
      lost.push(lostPart(time, job.ownFailure(error)))
      return undefined
    })
    progress.done += seconds
    onSeconds(progress.done, progress.total)
    return draft
  }

  let cut: Cut = { time: [from, from] }
  while (!cut.end) {
    cut = await cutAfter(cut, job, to)
    // The length that a file states may be a guess.
    progress.total = Math.max(cut.end ? 0 : progress.total, cut.time[1] - from)
    await reads.at(-PARTS_AT_ONCE)
    if (!cut.part) continue
    reads.push(read(cut.part, cut.time))
    // It is waited for later, and may be stopped before that.
    reads.at(-1)!.catch(() => {})
  }
  const drafts = (await Promise.all(reads)).filter((draft) => draft !== undefined)
  return { drafts, problems: [...cut.end.problems, ...lost], duration: cut.end.duration }
}

/** If the decoding hangs or crashes after the first part, the recording ends there. */
async function cutAfter({ next: cursor, time: [, reached] }: Cut, job: RunningJob, to: number): Promise<Cut> {
  try {
    // With buffers to move, a task waits for an idle worker. So few recordings of a batch are begun, and hold memory.
    return await job.run('cut', { cursor }, { transfer: cursor ? [cursor.buffer] : [] })
  } catch (error) {
    if (!cursor || !(error instanceof Casualty)) throw error
    const duration = Math.max(reached, to)
    return { time: [reached, reached], end: { duration, problems: [lostRest([reached, duration], error)] } }
  }
}
