import { bytesOf, CATALOGUE, MODEL_IDS, type ModelId } from '../../engines/models/catalogue.ts'
import { type FindOptions, findModel } from '../../engines/models/index.ts'
import { KedgeError } from '../../record/errors.ts'
import { writeColumns, writeReport } from '../report.ts'
import { EXIT, say, showProgress } from '../terminal.ts'
import type { ReportFlags } from './flags.ts'
import { megabytes, statusOf } from './status.ts'

export async function runList({ to }: ReportFlags): Promise<number> {
  const models = await Promise.all(
    MODEL_IDS.map(async (name) => {
      const { role, repository, revision, licence, optional = false } = CATALOGUE[name]
      return {
        name,
        role,
        repository,
        revision,
        licence,
        optional,
        bytes: bytesOf(CATALOGUE[name]),
        ...(await statusOf(name)),
      }
    }),
  )
  if (to === 'json') await writeReport(JSON.stringify(models, null, 2))
  else {
    const rows = models.map(({ name, role, bytes, licence, optional, state, files }) => {
      return [name, optional ? `${role} (optional)` : role, megabytes(bytes), licence, state, files?.model ?? '']
    })
    await writeColumns([['Name', 'Role', 'Size', 'Licence', 'State', 'File'], ...rows])
    for (const { problem } of models) if (problem) say(problem)
  }
  return EXIT.ok
}

/** A model that fails does not stop the others. */
export async function runPull(names: ModelId[]): Promise<number> {
  let status: number = EXIT.ok
  for (const name of new Set(names.length > 0 ? names : MODEL_IDS.filter((id) => !CATALOGUE[id].optional))) {
    try {
      await pull(name)
    } catch (error) {
      if (!(error instanceof KedgeError)) throw error
      say(error.message)
      status = EXIT.failed
    }
  }
  return status
}

async function pull(name: ModelId): Promise<void> {
  let progress = `${name}: asking the hub`
  let fetched = false
  const onProgress: FindOptions['onProgress'] = ({ done, total }) => {
    progress = `${name}: ${megabytes(done)} of ${megabytes(total)}`
    fetched = true
  }
  const hideProgress = showProgress(() => progress)
  const { files } = await findModel(name, { offline: false, insist: true, onProgress }).finally(hideProgress)
  await writeColumns([[`${name} ${fetched ? 'was fetched to' : 'is already at'} ${files.model}`]])
}
