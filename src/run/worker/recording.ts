// What a worker does for a recording.
import { deserialize, serialize } from 'node:v8'
import type { Recording } from '../../read/reader.ts'
import type { Packed } from '../tasks.ts'
import { enter, STEP } from '../ticket.ts'
import { type Context, enterAssembling, finish, open, type Performers } from './steps.ts'

/** Seconds of a recording that are allowed the time of one page. */
const SECONDS_PER_TIMEOUT = 60
/** A part is assembled in about the time of so many pages. */
const PAGES_PER_PART = 10

export const RECORDING_PERFORMERS: Performers<'cut' | 'hear' | 'conclude'> = {
  async cut({ cursor }, context) {
    const { document } = await openRecording(context)
    enter(context.ticket, STEP.decoding, context.job.settings.timeout)
    const { part, next, ...rest } = await document.cut(cursor && deserialize(cursor))
    return {
      ...rest,
      ...(part !== undefined && { part: pack(part, context) }),
      ...(next !== undefined && { next: pack(next, context) }),
    }
  },

  async hear({ part, seconds }, context) {
    const { document } = await openRecording(context)
    enter(context.ticket, STEP.hearing, context.job.settings.timeout * Math.max(1, seconds / SECONDS_PER_TIMEOUT))
    return pack(await document.readPart(deserialize(part)), context)
  },

  async conclude({ order, sha256, drafts, lost, duration }, context) {
    const opened = await openRecording(context)
    enterAssembling(context, drafts.length * PAGES_PER_PART)
    const assembled = opened.document.assemble(drafts.map((draft) => deserialize(draft)))
    return finish(opened, assembled, lost, { sha256, duration }, order, context)
  },
}

async function openRecording(context: Context) {
  const opened = await open(context)
  return { ...opened, document: opened.document as Recording }
}

function pack(value: unknown, { transfer }: Context): Packed {
  // A copy, since the serialiser's own buffer cannot move between threads.
  const packed = new Uint8Array(serialize(value))
  transfer.push(packed.buffer)
  return packed
}
