// A recording that came as bytes or as a stream is put on disk: it may be too large for memory, and ffmpeg must seek in it.
import { mkdtempSync, rmSync } from 'node:fs'
import { stat, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { KedgeError } from '../record/errors.ts'
import type { FileLocation } from './tasks.ts'

/** The folders that are in use. */
const folders = new Set<string>()
process.on('exit', () => folders.forEach(remove))

/** An error of `chunks` must be a `KedgeError`, since any other is taken for the disk's. */
export async function spool(
  chunks: Uint8Array[] | AsyncIterable<Uint8Array>,
): Promise<{ location: FileLocation; discard(): void }> {
  let folder: string | undefined
  const discard = () => void (folder && remove(folder))
  try {
    folder = mkdtempSync(join(tmpdir(), 'kedge-'))
    folders.add(folder)
    const path = join(folder, 'input')
    await writeFile(path, chunks)
    const { size, mtimeMs } = await stat(path)
    return { location: { path, size, modified: mtimeMs }, discard }
  } catch (error) {
    discard()
    if (error instanceof KedgeError) throw error
    const cause = `it could not be copied to ${tmpdir()} for ffmpeg (${(error as NodeJS.ErrnoException).code})`
    throw new KedgeError('write-failed', `${cause}; give its path, or set TMPDIR to a folder with room`)
  }
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true })
    folders.delete(folder)
  } catch {
    // Windows keeps a file that a dying ffmpeg has open. It is tried again at the exit.
  }
}
