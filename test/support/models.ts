import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { CATALOGUE } from '../../src/engines/models/catalogue.ts'
import { scratch } from './run.ts'

/** A folder that has these models alone, and these other files. */
export function only(ids, files = {}) {
  const folder = scratch(files)
  for (const { repository } of ids.map((id) => CATALOGUE[id]))
    cpSync(join(process.env.KEDGE_MODELS, repository), join(folder, repository), { recursive: true, dereference: true })
  return { KEDGE_MODELS: folder, HF_HUB_CACHE: join(folder, 'cache') }
}
