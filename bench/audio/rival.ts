// faster-whisper with Whisper base: int8, greedy, one window after another, with word times.
import { existsSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { homeOf, install, type Rival } from '../rivals/index.ts'
import { execute } from '../support.ts'

const PACKAGE: Rival = {
  name: 'faster-whisper',
  version: '1.2.1',
  // It opens files with an option that PyAV has since dropped.
  needs: ['av<17'],
  variant: 'base',
  options: () => ({}),
}
const CONVERTER: Rival = {
  name: 'ctranslate2',
  version: '4.9.5',
  needs: ['transformers', 'torch'],
  options: () => ({}),
}
const MODEL = 'openai/whisper-base'

/** It is told the language, which kedge must find out. Without the prompt it often writes traditional script. */
const HINTS = {
  en: { language: 'en' },
  zh: { language: 'zh', initial_prompt: '以下是普通话的句子。' },
  both: { multilingual: true },
}
export type Spoken = keyof typeof HINTS

export const fasterWhisper = (spoken: Spoken): Rival => ({
  ...PACKAGE,
  options: () => ({ beam_size: 1, word_timestamps: true, ...HINTS[spoken] }),
})

/** The converter is kept apart and then removed: beside the rival, PyTorch would be loaded at each start. */
export async function installFasterWhisper(): Promise<void> {
  await install(PACKAGE)
  const model = join(homeOf(PACKAGE), 'model')
  if (existsSync(model)) return
  await install(CONVERTER)
  await execute([
    join(homeOf(CONVERTER), 'bin', 'ct2-transformers-converter'),
    ...['--model', MODEL, '--output_dir', `${model}.part`, '--quantization', 'int8', '--force'],
    ...['--copy_files', 'tokenizer.json', 'preprocessor_config.json'],
  ])
  renameSync(`${model}.part`, model)
  rmSync(homeOf(CONVERTER), { recursive: true })
}
