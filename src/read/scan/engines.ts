// Which engine reads a scan.
import { type Language, parseLanguages } from '../../engines/ocr/languages.ts'
import type { OcrEngine, ReadLine } from '../../engines/ocr/types.ts'
import type { Services } from '../../engines/services.ts'
import type { Sheet } from '../../marks/pixels/sheet.ts'
import { isUnavailable, KedgeError } from '../../record/errors.ts'
import type { Problem } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'

const PP_OCR_SCRIPTS = new Set(['Latn', 'Hans', 'Hant', 'Jpan'])

type Work<T> = (engine: OcrEngine) => Promise<T>

/** `problems` have no anchors, and say why the engine was not the first choice. */
interface Done<T> {
  result: T
  engine: OcrEngine
  problems: Problem[]
}

/** Does `work` with the best engine that can be had. */
export async function withEngine<T>(
  { ocrEngine, language }: ReadOptions,
  services: Services,
  work: Work<T>,
): Promise<Done<T>> {
  const languages = (language && parseLanguages(language)) || []
  const foreign = languages.find(({ script }) => !PP_OCR_SCRIPTS.has(script))
  if (foreign && ocrEngine === 'pp-ocr') {
    throw new KedgeError('invalid-option', `PP-OCR cannot read the language ${foreign.tag}; leave out --ocr-engine`)
  }
  if (foreign || ocrEngine === 'tesseract') return withTesseract(languages, work)
  try {
    const { openPaddle } = await import('../../engines/ocr/paddle/index.ts')
    const engine = remembering(await openPaddle(services))
    return { result: await work(engine), engine, problems: [] }
  } catch (first) {
    if (ocrEngine === 'pp-ocr' || !isUnavailable(first)) throw first
    const done = await withTesseract(languages, work).catch((second) => {
      throw isUnavailable(second) ? new KedgeError(first.code, `${first.message}. Also, ${second.message}`) : second
    })
    const fallback = degraded('ocr-fallback', `Tesseract read the text, less well than PP-OCR would: ${first.message}`)
    return { ...done, problems: [fallback, ...done.problems] }
  }
}

async function withTesseract<T>(languages: Language[], work: Work<T>): Promise<Done<T>> {
  const { openTesseract } = await import('../../engines/ocr/tesseract/index.ts')
  const { engine, standIns } = await openTesseract(languages)
  const problems = standIns.map((why) =>
    degraded('ocr-language', `the text was read as English, so accents may be wrong: ${why}`),
  )
  return { result: await work(remembering(engine)), engine, problems }
}

/** A picture may be tried as a figure and then read as a page, and its lines are found once for both. */
const linesOn = new WeakMap<Sheet, ReadLine[]>()

function remembering(engine: OcrEngine): OcrEngine {
  return {
    ...engine,
    async read(sheet) {
      if (!linesOn.has(sheet)) linesOn.set(sheet, await engine.read(sheet))
      return linesOn.get(sheet)!
    },
  }
}

function degraded(code: string, message: string): Problem {
  return { code, severity: 'degraded', message, anchors: [] }
}
