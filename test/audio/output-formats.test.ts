// These run the built command.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { filesIn, kedge, makePdf, scratch } from '../support/run.ts'

const silence = () => execFileSync('ffmpeg', '-v error -f lavfi -i anullsrc=r=16000:cl=mono -t 1 -f wav -'.split(' '))
const mixedFolder = async () => scratch({ 'in/a.pdf': await makePdf(), 'in/b.wav': silence() })
const UNTIMED = 'wrote no subtitles, chapters or RTTM for 1 file, since only recordings have them'

test("a file's extension chooses subtitles", async () => {
  const cwd = await mixedFolder()
  expect((await kedge(cwd, ['in/b.wav', '-o', 'b.vtt'])).status).toBe(0)
  expect(readFileSync(join(cwd, 'b.vtt'), 'utf8')).toBe('WEBVTT\n\n')
})

test('subtitles of a PDF are refused, and no file is left', async () => {
  const cwd = await mixedFolder()
  const { status, stderr } = await kedge(cwd, ['in/a.pdf', '-o', 'a.srt'])
  expect(stderr).toContain('in/a.pdf: it is not a recording, so it has no subtitles or speakers; use --to md')
  expect([status, filesIn(cwd)]).toEqual([1, ['in/a.pdf', 'in/b.wav']])
})

test.each([
  ['--to rttm', ['b.wav.rttm']],
  ['--to chapters --to vtt', ['b.wav.chapters.vtt', 'b.wav.vtt']],
  ['--to srt --to md', ['a.pdf.md', 'b.wav.md', 'b.wav.srt']],
])('in a mixed folder, %s gives each file the formats that it has', async (flags, files) => {
  const cwd = await mixedFolder()
  const { status, stderr } = await kedge(cwd, ['in', '--output-dir', 'out', ...flags.split(' ')])
  expect(stderr).toContain(UNTIMED)
  expect([status, filesIn(join(cwd, 'out'))]).toEqual([0, files])
})

test('a conversation has the same words and speakers in every format, and its record holds', async () => {
  const cwd = scratch()
  const file = fileURLToPath(new URL('../fixtures/audio/conversation.opus', import.meta.url))
  const formats = ['md', 'text', 'json', 'srt', 'vtt', 'rttm'].flatMap((format) => ['--to', format])
  expect((await kedge(cwd, [file, '--output-dir', '.', '--sounds', 'none', ...formats])).status).toBe(0)
  expect((await kedge(cwd, ['verify', 'conversation.opus.json', file])).status).toBe(0)

  const read = (extension) => readFileSync(join(cwd, `conversation.opus.${extension}`), 'utf8')
  const wordsIn = (text) => text.replace(/^(WEBVTT|\d+\n.* --> .*|.* --> .*)$|<v S\d>/gm, '').match(/\S+/g)
  const words = wordsIn(read('txt'))
  expect(words.length).toBeGreaterThan(40)
  const paragraphs = [...read('md').matchAll(/^\[0:\d\d\]\(conversation\.opus#t=.*?\) \*\*S\d:\*\* (.*)$/gm)]
  const transcript = paragraphs.map(([, text]) => text).join(' ')
  for (const text of [read('srt'), read('vtt'), transcript]) expect(wordsIn(text)).toEqual(words)
  expect(read('md')).toMatch(/^3 people speak: /)
  for (const extension of ['md', 'vtt', 'rttm'])
    expect(new Set(read(extension).match(/\bS\d\b/g))).toEqual(new Set(['S1', 'S2', 'S3']))
})
