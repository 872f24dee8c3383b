// The check of a stored record, and of the files that it was made from.
import type { Failure } from '../interpret/check/failure.ts'
import { checkRecord } from '../interpret/check/record.ts'
import { KedgeError } from '../record/errors.ts'
import type { Parsed } from '../record/types.ts'
import type { Input } from './types.ts'
import { withBytes } from './with-bytes.ts'
import { sha256Of } from './worker/bytes.ts'

/** Levels of JSON. A node's children are two levels below it, so nodes may be nested 500 deep. */
const DEEPEST = 1010

/**
 * All the ways in which a record does not hold: none for a sound one. Each of `sources` must be a file that it was
 * made from. It rejects only if one of those cannot be read, or if the record is nested beyond the limit.
 */
export async function verify(record: unknown, ...sources: (Input | undefined)[]): Promise<Failure[]> {
  checkDepth(record)
  const { schemaFailures } = await import('../interpret/check/schema.ts')
  const unfit = schemaFailures(record)
  if (unfit.length > 0) return unfit
  const failures = checkRecord(record as Parsed)
  for (const source of sources)
    if (source !== undefined) failures.push(...(await hashFailures(record as Parsed, source)))
  return failures
}

function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return
  if (depth > DEEPEST) throw new KedgeError('limit-exceeded', 'its nodes are nested deeper than the limit of 500')
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1)
}

async function hashFailures({ sources }: Parsed, input: Input): Promise<Failure[]> {
  const { label, name, size, sha256 } = await withBytes(input, (bytes) => ({
    size: bytes.size,
    sha256: sha256Of(bytes),
  }))
  const same = sources.find((source) => source.sha256 === sha256)
  if (same?.bytes === size) return []
  const meant = same ?? sources.find((source) => source.name === name) ?? sources[0]
  const recorded = meant ? `${meant.sha256} and ${meant.bytes} for ${meant.name}` : 'no source'
  const message = `its SHA-256 hash is ${sha256} and its size ${size}, but the record has ${recorded}`
  return [{ code: 'source', where: `source ${label}`, message }]
}
