// These run the built command.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesIn, kedge, makePdf, scratch } from '../support/run.ts'

const silence = () => execFileSync('ffmpeg', '-v error -f lavfi -i anullsrc=r=16000:cl=mono -t 1 -f wav -'.split(' '))
const mixedFolder = async () => scratch({ 'in/a.pdf': await makePdf(), 'in/b.wav': silence() })
const UNTIMED = 'wrote no subtitles or RTTM for 1 file, since only recordings have them'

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
  ['--to srt --to md', ['a.pdf.md', 'b.wav.md', 'b.wav.srt']],
])('in a mixed folder, %s gives each file the formats that it has', async (flags, files) => {
  const cwd = await mixedFolder()
  const { status, stderr } = await kedge(cwd, ['in', '--output-dir', 'out', ...flags.split(' ')])
  expect(stderr).toContain(UNTIMED)
  expect([status, filesIn(join(cwd, 'out'))]).toEqual([0, files])
})
