// The worker's end of the services. Each call is a question to the calling thread.
import { parentPort } from 'node:worker_threads'
import type { Services } from '../../engines/services.ts'
import { KedgeError } from '../../record/errors.ts'
import type { Answer, Question } from '../tasks.ts'

const waiting = new Map<number, (answer: Answer) => void>()
let lastId = 0

const servicesFor = (ofOther: boolean) =>
  new Proxy({} as Services, {
    get:
      (_, service: keyof Services) =>
      (...args: unknown[]) =>
        ask({ type: 'question', id: ++lastId, service, args, ofOther }),
  })

export const services = servicesFor(false)
/** Those for the second input of a diff. */
export const otherServices = servicesFor(true)

async function ask(question: Question): Promise<unknown> {
  const { value, error } = await new Promise<Answer>((resolve) => {
    waiting.set(question.id, resolve)
    parentPort!.postMessage(question)
  })
  if (error) throw new KedgeError(error.code, error.message)
  return value
}

export function takeAnswer(answer: Answer): void {
  waiting.get(answer.id)?.(answer)
  waiting.delete(answer.id)
}
