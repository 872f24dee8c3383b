// A recording as the calling thread sees it: one part is cut while those before it are read.
import { KedgeError } from '../record/errors.ts'
import type { Problem } from '../record/types.ts'
import { Casualty, lostPart, lostRest } from './failures.ts'
import type { RunningJob } from './running-job.ts'
import type { Order, Packed, Product, Tasks } from './tasks.ts'
import type { Request } from './thread.ts'
import type { Controls } from './types.ts'

/** One has the models while the other prepares its next run. More would only wait for them, and hold memory. */
const PARTS_AT_ONCE = 2

type Cut = Tasks['cut']['gives']
type Watchers = Pick<Request, 'onDownload'> & Pick<Controls, 'onProgress'>

export async function readRecording(
  job: RunningJob,
  { span: [from, to], sha256 }: { span: [number, number]; sha256: string },
  order: Order,
  { onProgress, onDownload }: Watchers,
): Promise<Product> {
  const lost: Problem[] = []
  const reads: Promise<Packed | undefined>[] = []
  const progress = { done: 0, total: to - from }
  const tell = () => {
    const [done, total] = [Math.ceil(Math.min(progress.done, progress.total)), Math.ceil(progress.total)]
    onProgress?.({ done, total, unit: 'seconds' })
  }
  const read = async (part: Packed, time: [number, number]) => {
    const seconds = time[1] - time[0]
    const draft = await job.run('hear', { part, seconds }, { transfer: [part.buffer], onDownload }).catch((error) => {
      lost.push(lostPart(time, ownFailure(job, error)))
      return undefined
    })
    progress.done += seconds
    tell()
    return draft
  }

  tell()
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
  const given = { order, sha256, drafts, lost: [...cut.end.problems, ...lost], duration: cut.end.duration }
  return job.run('conclude', given, { transfer: drafts.map(({ buffer }) => buffer) })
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

/** The error of one part. What stops the whole job is thrown on. */
function ownFailure(job: RunningJob, error: unknown): unknown {
  const isOwn = error instanceof Casualty || (error instanceof KedgeError && error.code !== 'closed')
  if (job.stopped || !isOwn) throw error
  return error
}
