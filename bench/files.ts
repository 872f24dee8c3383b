// The files that are measured.
import { copyFileSync, mkdtempSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'

/** One-page PDFs that are mostly born digital, within the data folder. */
const PAGE_FOLDERS = [
  ...['arxiv_math', 'headers_footers', 'multi_column'].map((name) => `olmocr-bench-drafts/pdfs/${name}`),
  ...['en', 'ja', 'zh'].map((name) => `orbit-multilingual/pdfs/${name}`),
  'opendataloader-bench/pdfs',
]

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(folder, name))

export const pdfsIn = (folder: string): string[] => filesIn(folder).filter((name) => name.endsWith('.pdf'))

export const pagePdfs = (data: string): string[] => PAGE_FOLDERS.flatMap((name) => pdfsIn(join(data, name)))

/** Gives a new folder in `scratch` that holds copies of the files. */
export function copyInto(scratch: string, files: string[]): string {
  const folder = mkdtempSync(join(scratch, 'in-'))
  for (const file of files) copyFileSync(file, join(folder, basename(file)))
  return folder
}
