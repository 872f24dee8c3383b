// PP-OCRv6: one model finds the lines, and another reads them.

import type { Sheet } from '../../../marks/pixels/sheet.ts'

import { KedgeError } from '../../../record/errors.ts'
import type { FoundModel } from '../../models/index.ts'
import type { Services } from '../../services.ts'
import type { OcrEngine } from '../types.ts'
import { detect } from './detect.ts'
import { readStrips } from './read.ts'
import { FULL_HEIGHT, naturalWidth, recognize } from './recognize.ts'
import { recognizerOf } from './recognizer.ts'
import { SAMPLE_TEXT, sampleSheet } from './sample.ts'
import { tidy } from './tidy.ts'

const MODELS = ['pp-ocrv6-small-det', 'pp-ocrv6-small-rec'] as const
/** This worker's engine, and the models that it was made from. */
let opened: { content: string; engine: OcrEngine } | undefined

/** Throws a `KedgeError` if the models cannot be had, or do not work. */
export async function openPaddle(services: Services): Promise<OcrEngine> {
  const found: FoundModel[] = []
  for (const id of MODELS) found.push(await services.findModel(id))
  const content = found.map((model) => `${model.files.model} ${model.content}`).join('\n')
  if (opened?.content === content) return opened.engine

  const [detector, { files }] = found as [FoundModel, FoundModel]
  const doubting = async (error: unknown): Promise<never> => {
    if (error instanceof KedgeError && error.code === 'model-damaged') {
      opened = undefined
      await services.judgeModels(found, false)
    }
    throw error
  }
  const recognizer = await recognizerOf(files).catch(doubting)
  const read = async (sheet: Sheet) =>
    readStrips(sheet, tidy(await detect(sheet, detector.files.model!, services), sheet), recognizer, services)
  const engine: OcrEngine = {
    name: 'pp-ocrv6-small',
    models: [...MODELS],
    read: (sheet) => read(sheet).catch(doubting),
    readStrips(gray, strips) {
      const shown = strips.map((strip) => ({ strip, width: naturalWidth(strip) }))
      return recognize(gray, shown, FULL_HEIGHT, recognizer, services).catch(doubting)
    },
  }
  if (found.some((model) => !model.verified)) {
    await passSample(engine, found).catch(doubting)
    await services.judgeModels(found, true)
  }
  opened = { content, engine }
  return engine
}

async function passSample(engine: OcrEngine, found: FoundModel[]): Promise<void> {
  const lines = await engine.read(sampleSheet())
  const text = lines.flatMap((line) => line.characters.map((character) => character.text)).join('')
  if (text === SAMPLE_TEXT) return
  const files = found.map((model) => model.files.model).join(' and ')
  throw new KedgeError('model-damaged', `${files} misread a built-in sample, so they are not PP-OCRv6; replace them`)
}
