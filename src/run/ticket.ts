// A ticket is a few shared integers that go with a task. Through them the pool can take back a task that has not
// begun, and see what a busy worker is doing, without a message that the worker would have to answer.

/** What a task does when it is not on a page. Pages are their own numbers, from 1. */
export const STEP = {
  waiting: 0,
  withdrawn: -1,
  begun: -2,
  opening: -3,
  hashing: -4,
  assembling: -5,
  decoding: -6,
  hearing: -7,
  comparing: -8,
  looking: -9,
} as const

const CURRENT_STEP = 0
const ALLOWED_MS = 1
/** The largest value of a ticket's integers, 24 days, stands for no limit. */
const FOREVER_MS = 2 ** 31 - 1

export function newTicket(): Int32Array {
  const ticket = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT))
  ticket[ALLOWED_MS] = FOREVER_MS
  return ticket
}

/** The worker's move. Of this and `withdraw`, exactly one succeeds. */
export function claim(ticket: Int32Array): boolean {
  return Atomics.compareExchange(ticket, CURRENT_STEP, STEP.waiting, STEP.begun) === STEP.waiting
}

/** The pool's move. */
export function withdraw(ticket: Int32Array): boolean {
  return Atomics.compareExchange(ticket, CURRENT_STEP, STEP.waiting, STEP.withdrawn) === STEP.waiting
}

/** Says that the worker begins a step, which may take `seconds`. */
export function enter(ticket: Int32Array, step: number, seconds: number): void {
  // The step goes first and is read last, so that a short allowance is never applied to the long step before it.
  Atomics.store(ticket, CURRENT_STEP, step)
  Atomics.store(ticket, ALLOWED_MS, Math.min(Math.ceil(seconds * 1000), FOREVER_MS))
}

export function inspect(ticket: Int32Array): { allowedMs: number; step: number } {
  return { allowedMs: Atomics.load(ticket, ALLOWED_MS), step: Atomics.load(ticket, CURRENT_STEP) }
}
