// Tesseract's network reads the lines that kedge finds in the ink. It runs in the worker, and needs no download.
import { KedgeError } from '../../../record/errors.ts'
import type { Language } from '../languages.ts'
import type { OcrEngine } from '../types.ts'
import { charactersOf } from './characters.ts'
import { ENGLISH, findData, howToInstall, lineHeightOf, readData, unusable } from './data.ts'
import { readSheet } from './read.ts'
import { type Recognizer, recognize } from './recognize.ts'
import { startTesseract } from './runtime.ts'

/** Scripts whose letters are joined along a line, which must not be taken for a rule. */
const JOINED_SCRIPTS = new Set(['Arab', 'Syrc', 'Deva', 'Beng', 'Guru', 'Tibt'])

export interface Tesseract {
  engine: OcrEngine
  /** For each language that English stands in for, why and what to do. */
  standIns: string[]
}

/** This worker's instance, and the files that it was started with. */
let started: { paths: string; recognizer: Recognizer } | undefined

/** Throws a `KedgeError` if a language cannot be read at all. */
export async function openTesseract(languages: Language[]): Promise<Tesseract> {
  const paths = new Map<string, string>()
  const standIns: string[] = []
  const take = (code: string | undefined) => {
    const path = code && findData(code)
    if (path) paths.set(code, path)
    return Boolean(path)
  }
  for (const language of languages) {
    if (take(language.code)) continue
    if (language.script !== 'Latn') throw new KedgeError('model-unavailable', absence(language))
    standIns.push(absence(language))
  }
  if ((languages.length === 0 || standIns.length > 0) && !take(ENGLISH)) {
    throw new KedgeError('model-unavailable', 'the package @tesseract.js-data/eng is missing; install kedge again')
  }
  const key = [...paths.values()].join('\n')
  if (started?.paths !== key) started = { paths: key, recognizer: await start(paths) }
  const { recognizer } = started
  const joined = languages.some(({ script }) => JOINED_SCRIPTS.has(script))
  const models = [...paths.keys()].map((code) => `tesseract-${code}`)
  return {
    engine: {
      name: 'tesseract',
      models,
      needsPaper: true,
      read: async (sheet) => readSheet(sheet, recognizer, joined),
      spot: async (photo) => (await import('./spot.ts')).spot(photo),
      readStrips: async (gray, strips) => strips.map((strip) => charactersOf(recognize(gray, strip, recognizer))),
    },
    standIns,
  }
}

function absence({ tag, code }: Language): string {
  if (!code) return `Tesseract has no data for the language ${tag}; name another that has the same letters`
  return `Tesseract's data for the language ${tag} is not installed; ${howToInstall(code)}`
}

async function start(paths: Map<string, string>): Promise<Recognizer> {
  const data = new Map([...paths].map(([code, path]) => [code, readData(path)]))
  const read = await startTesseract(data)
  if (!read) throw unusable([...paths.values()])
  return { read, height: Math.max(...[...data.values()].map(lineHeightOf)) }
}
