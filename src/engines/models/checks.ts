// How an engine tells the store whether a model's files work.
import { KedgeError } from '../../record/errors.ts'
import type { Services } from '../services.ts'
import type { FoundModel, ModelId } from './index.ts'

/** For `catch`: passes the error on, after telling the store if it was the files that failed. */
export const doubting =
  (found: FoundModel[], services: Services) =>
  async (error: unknown): Promise<never> => {
    if (error instanceof KedgeError && error.code === 'model-damaged') await services.judgeModels(found, false)
    throw error
  }

/** Files that are unknown must pass a built-in sample, once. Throws `model-damaged` if they are not the model `name`. */
export async function checkSample(
  name: string,
  found: FoundModel[],
  services: Services,
  passes: () => Promise<boolean>,
): Promise<void> {
  if (found.every((model) => model.verified)) return
  const works = await passes().catch(doubting(found, services))
  await services.judgeModels(found, works)
  if (works) return
  const files = found.map((model) => model.files.model).join(' and ')
  const advice = found.length > 1 ? `they are not ${name}; replace them` : `it is not ${name}; replace it`
  throw new KedgeError('model-damaged', `${files} misread a built-in sample, so ${advice}`)
}

/** The file of a model that has one. Throws a `KedgeError` if it cannot be had, or is unknown and does not pass. */
export async function findChecked(
  id: ModelId,
  services: Services,
  passes: (path: string) => Promise<boolean>,
): Promise<string> {
  const found = await services.findModel(id)
  const path = found.files.model!
  await checkSample(id, [found], services, () => passes(path))
  return path
}
