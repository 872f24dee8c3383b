// kedge's records of recordings, by its command.
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { CATALOGUE, type ModelId } from '../../src/engines/models/catalogue.ts'
import { findModel } from '../../src/engines/models/index.ts'
import type { Output } from '../../src/evaluate/suite.ts'
import { fromJson } from '../../src/evaluate/suites/common/recordings.ts'
import { copyInto } from '../files.ts'
import { hashOf } from '../rivals/index.ts'
import { CLI, execute, ROOT } from '../support.ts'

export interface Setup {
  flags?: string[]
  /** The only models that kedge may have; else it has those of `npm run models`. */
  only?: ModelId[]
}

/** By the setup and the file's bytes, so that parts which run together parse no file twice. */
const known = new Map<string, Output>()

/** It fails at once when the recogniser is not here, which would else be timed as it downloads. */
export async function requireModels(): Promise<void> {
  process.env.KEDGE_MODELS = resolve(process.env.KEDGE_MODELS || join(ROOT, '.models'))
  await findModel('whisper-base', { offline: true }).catch(() => {
    throw new Error('the model whisper-base is missing; run npm run models')
  })
}

/** The files' names must differ. A file that kedge fails on is an error. */
export async function ownOutputs(paths: string[], setup: Setup, scratch: string): Promise<Output[]> {
  const keys = new Map(paths.map((path) => [path, JSON.stringify(setup) + hashOf(readFileSync(path))]))
  const fresh = paths.filter((path) => !known.has(keys.get(path)!))
  if (fresh.length > 0) {
    const out = mkdtempSync(join(scratch, 'out-'))
    const args = [copyInto(scratch, fresh), '--to', 'json', '--output-dir', out, ...(setup.flags ?? [])]
    await execute([process.execPath, CLI, ...args], { env: setup.only && (await havingOnly(setup.only, scratch)) })
    for (const path of fresh) {
      const saved = join(out, `${basename(path)}.json`)
      known.set(keys.get(path)!, fromJson(readFileSync(saved, 'utf8'), saved))
    }
  }
  return paths.map((path) => known.get(keys.get(path)!)!)
}

/** An environment in which no other model can be had. */
async function havingOnly(ids: ModelId[], scratch: string): Promise<Record<string, string>> {
  const folder = mkdtempSync(join(scratch, 'models-'))
  for (const id of ids) {
    const { files } = await findModel(id, { offline: true })
    for (const [part, { path }] of Object.entries(CATALOGUE[id].files)) {
      const link = join(folder, CATALOGUE[id].repository, path)
      mkdirSync(dirname(link), { recursive: true })
      symlinkSync(files[part]!, link)
    }
  }
  return { KEDGE_MODELS: folder, HF_HUB_CACHE: join(folder, 'cache'), HF_HUB_OFFLINE: '1' }
}
