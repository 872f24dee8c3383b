import { KedgeError } from '../record/errors.ts'
import { Casualty } from './failures.ts'
import type { Located } from './input.ts'
import type { Settings } from './options.ts'
import type { Pool } from './pool.ts'
import type { Job, TaskKind, Tasks } from './tasks.ts'
import type { Request } from './thread.ts'

let lastJob = 0

/** One job's use of the pool, from its first task until `end`. Once it is stopped, no task of it runs. */
export class RunningJob {
  readonly #pool: Pool
  readonly #job: Job
  readonly #signal: AbortSignal | undefined
  readonly #onAbort = () => this.stop(this.#signal?.reason)
  #stopped: { reason: unknown } | undefined

  constructor(
    pool: Pool,
    { name, location, found, other }: Located & Pick<Job, 'other'>,
    settings: Settings,
    signal?: AbortSignal,
  ) {
    signal?.throwIfAborted()
    this.#pool = pool
    this.#job = { id: ++lastJob, name, location, found, other, settings }
    this.#signal = signal
    signal?.addEventListener('abort', this.#onAbort)
  }

  get settings(): Settings {
    return this.#job.settings
  }

  /** The error of one part of the work. What stops the whole job is thrown on. */
  ownFailure(error: unknown): unknown {
    const isOwn = error instanceof Casualty || (error instanceof KedgeError && error.code !== 'closed')
    if (this.#stopped || !isOwn) throw error
    return error
  }

  async run<Kind extends TaskKind>(
    kind: Kind,
    given: Tasks[Kind]['given'],
    extras?: Pick<Request, 'transfer' | 'onPage' | 'onDownload'>,
  ): Promise<Tasks[Kind]['gives']> {
    if (this.#stopped) throw this.#stopped.reason
    return this.#pool.run(kind, this.#job, given, extras)
  }

  /** Rejects every task of the job, now and later, with `reason`. */
  stop(reason: unknown): void {
    if (this.#stopped) return
    this.#stopped = { reason }
    this.#pool.cancel(this.#job, reason)
  }

  unloadModels(): Promise<void> {
    return this.#pool.unloadModels()
  }

  /** Lets the workers close the document. */
  release(): void {
    this.#pool.release(this.#job)
  }

  end(): void {
    this.#signal?.removeEventListener('abort', this.#onAbort)
  }
}
