// Synthesised speech: Piper's neural voices, and eSpeak NG's.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { hashOf, homeOf, install, type Rival } from '../rivals/index.ts'
import { execute, ROOT } from '../support.ts'
import { atLevel, decode, trim } from './samples.ts'

const PIPER: Rival = { name: 'piper-tts', version: '1.8.0', needs: ['huggingface_hub'], options: () => ({}) }

/** All three were trained on recordings in the public domain. */
export const PIPER_VOICES = { linda: 'en_US-ljspeech-medium', john: 'en_US-john-medium', cori: 'en_GB-cori-high' }
/** Of full scale: about that of an audiobook. */
export const SPEECH_LEVEL = 0.06

/** Each text, with no silence at its ends. A voice that is not Piper's is eSpeak NG's. */
export async function speak(voice: string, texts: string[]): Promise<Float32Array[]> {
  const files = Object.values(PIPER_VOICES).includes(voice)
    ? await byPiper(voice, texts)
    : texts.map((text) => execFileSync('espeak-ng', ['-v', voice, '--stdout'], { input: text }))
  return files.map((file) => atLevel(trim(decode(file)), SPEECH_LEVEL))
}

/** Piper never says a text twice alike, so what it has said is kept. */
async function byPiper(voice: string, texts: string[]): Promise<string[]> {
  const folder = join(homeOf(PIPER), 'said', voice)
  const jobs = texts.map((text) => [text, join(folder, `${hashOf(text)}.wav`)] as const)
  const unsaid = [...new Map(jobs.filter(([, path]) => !existsSync(path)))]
  if (unsaid.length > 0) {
    await install(PIPER)
    mkdirSync(folder, { recursive: true })
    await execute([join(homeOf(PIPER), 'bin', 'python'), join(ROOT, 'bench/audio/speak.py'), voice, ...unsaid.flat()])
  }
  return jobs.map(([, path]) => path)
}
