import { publicError } from './failures.ts'
import { locate } from './input.ts'
import type { Input } from './types.ts'
import { type OpenBytes, openBytes } from './worker/bytes.ts'

/** What `use` makes of an input's bytes, with the input's names. An error names the input. */
export async function withBytes<Result>(input: Input, use: (bytes: OpenBytes) => Result, named?: string) {
  const { label, name, location, discard } = await locate(input, { name: named, maxBytes: Infinity })
  let bytes: OpenBytes | undefined
  try {
    bytes = openBytes(location)
    return { label, name, ...use(bytes) }
  } catch (error) {
    throw publicError(error, label)
  } finally {
    bytes?.close()
    discard?.()
  }
}
