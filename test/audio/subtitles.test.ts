import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { openPage } from '../../src/engines/katex/chromium.ts'
import { toSrt, toVtt } from '../../src/portable.ts'
import { cuesOf } from '../../src/write/audio/cues.ts'
import { allSaid, forAnyHeard, recording, sound, speech, unspaced, voice } from './outputs-support.ts'

const linesOf = (...heard) => cuesOf(recording(heard)).map(({ lines }) => lines)
const secondsIn = (stamp) => stamp.split(':').reduce((total, part) => 60 * total + Number(part.replace(',', '.')), 0)
const readSrt = (srt) =>
  [...srt.replaceAll('\r', '').matchAll(/^\d+\n(\S+) --> (\S+)\n((?:.+\n)+)/gm)].map(([, start, end, text]) => ({
    time: [secondsIn(start), secondsIn(end)],
    text: text.replaceAll('\u2060', '').trimEnd(),
  }))

const MARKED = 'If a <b> c --> d & e &amp; </v>'
const CALL = recording([
  sound('telephone', 0.5, 3, 'Daily Life Sounds'),
  speech('S1', 4, 'Hello?'),
  speech('S2', 6, MARKED),
  speech('S1', 3600, '好的，明天见。'),
])
const TEXTS = ['[telephone]', 'Hello?', MARKED, '好的，明天见。']

test('SRT numbers its cues, and WebVTT names their speakers', () => {
  const record = recording([speech('S1', 61.2, 'Hello?'), speech('S2', 3600, 'Yes.')])
  expect(toSrt(record)).toBe('1\n00:01:01,200 --> 00:01:02,200\nHello?\n\n2\n01:00:00,000 --> 01:00:01,000\nYes.\n\n')
  expect(toVtt(record)).toContain('WEBVTT\n\n00:01:01.200 --> 00:01:02.200\n<v S1>Hello?\n\n')
  expect([toSrt(recording([])), toVtt(recording([]))]).toEqual(['', 'WEBVTT\n\n'])
})

test('cues and lines break at sentences and clauses, and never after an article or a title', () => {
  const text =
    'When the tide had turned and the wind had dropped, we rowed the small anchor out to the edge of the bank. ' +
    'Then we asked Dr. Okafor to haul on the rope until the ship came free.'
  expect(linesOf(speech('S1', 0, text))).toEqual([
    ['When the tide had turned', 'and the wind had dropped,'],
    ['we rowed the small anchor out', 'to the edge of the bank.'],
    ['Then we asked Dr. Okafor to haul', 'on the rope until the ship came free.'],
  ])
})

test('a letter ends a sentence unless it is an initial', () => {
  const text = 'After a week of storms we turned to plan B. We sent a letter to the harbour master, J. Okafor, by boat.'
  expect(linesOf(speech('S1', 0, text)).map((lines) => lines.join(' '))).toEqual([
    'After a week of storms we turned to plan B.',
    'We sent a letter to the harbour master, J. Okafor, by boat.',
  ])
})

test('a sentence that is one word too long leaves no orphan', () => {
  const cues = linesOf(speech('S1', 0, `${'harbour '.repeat(10)}lights.`))
  expect(cues.map((lines) => lines.join(' ').split(' ').length).toSorted()).toEqual([5, 6])
})

test('Chinese has 16 characters to a line, and its words stay whole', () => {
  const text = '今天我们讨论港口的潮水问题，研究人员发现海平面上升已经影响沿海城市居民的日常生活。'
  expect(linesOf(speech('S1', 0, text, { pace: 0.2 }))).toEqual([
    ['今天我们讨论港口的潮水问题，'],
    ['研究人员发现海平面上升', '已经影响沿海城市居民的日常生活。'],
  ])
})

test('a sound is named where no one speaks, and again only in a long interlude', () => {
  const talk = [
    speech('S1', 4, 'Welcome.'),
    speech('S1', 7, 'Listen.'),
    speech('S1', 20, 'Goodbye.'),
    voice('S2', 30, 35),
  ]
  const sounds = [sound('music', 0, 21), sound('rain', 0.4, 3), sound('dog', 4, 4.3), sound('crow', 31, 33)]
  expect(linesOf(...talk, ...sounds).flat()).toEqual(['[music, rain]', 'Welcome.', 'Listen.', '[music]', 'Goodbye.'])
})

test('speech without word times is cut into cues all the same', () => {
  const cues = linesOf({
    ...speech('S1', 0, 'The tide turns twice in a day, and we turn with it. '.repeat(3)),
    words: [],
  })
  expect(cues).toEqual(Array(3).fill(['The tide turns twice in a day,', 'and we turn with it.']))
})

test.each([
  ['srt', toSrt],
  ['webvtt', toVtt],
])('ffmpeg reads %s back with the same times and text', (format, write) => {
  const flags = `-v error -f ${format} -i - -c:s text -f srt -`.split(' ')
  const read = readSrt(execFileSync('ffmpeg', flags, { input: write(CALL), encoding: 'utf8' }))
  expect(read.map(({ text }) => text)).toEqual(TEXTS)
  expect(read).toEqual(readSrt(toSrt(CALL)))
})

test("SRT's styles are not taken from spoken text", () => {
  const input = toSrt(recording([speech('S1', 0, 'Type {\\an8} or \\N.')]))
  const read = execFileSync('ffmpeg', '-v error -f srt -i - -c:s text -f srt -'.split(' '), { input, encoding: 'utf8' })
  expect(readSrt(read)[0].text).toBe('Type {\\an8} or \\N.')
})

test('Chromium reads WebVTT with its speakers, and spoken marks stay text', async () => {
  const page = await openPage('<video><track default></video>')
  onTestFinished(() => page.close())
  const cues = await page.evaluate(`new Promise((done, fail) => {
    const element = document.querySelector('track')
    element.onerror = fail
    element.onload = () => done([...element.track.cues].map((cue) => {
      const html = cue.getCueAsHTML()
      return { start: cue.startTime, text: html.textContent, voice: html.firstChild.title ?? null }
    }))
    element.src = URL.createObjectURL(new Blob([${JSON.stringify(toVtt(CALL))}], { type: 'text/vtt' }))
    element.track.mode = 'showing'
  })`)
  const [starts, voices] = [
    [0.5, 4, 6, 3600],
    [null, 'S1', 'S2', 'S1'],
  ]
  expect(cues).toEqual(TEXTS.map((text, at) => ({ start: starts[at], text, voice: voices[at] })))
})

test('no word is lost or doubled, and cues fit the screen and never overlap', () => {
  forAnyHeard((heard) => {
    const record = recording(heard)
    const cues = readSrt(toSrt(record))
    const voiced = [...toVtt(record).matchAll(/^<v (S\d)>([^<>]+?)\n\n/gm)]
    const spoken = cues.filter(({ text }) => !/^\[(dog|rain|a<b>|, )+\]$/.test(text))
    expect(unspaced(spoken.map(({ text }) => text).join(''))).toBe(allSaid(heard))
    for (const speaker of ['S1', 'S2', 'S3']) {
      const text = voiced.flatMap((cue) => (cue[1] === speaker ? cue[2] : [])).join('')
      const read = text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&')
      expect(unspaced(read)).toBe(allSaid(heard.filter((node) => node.speaker === speaker)))
    }
    const unfit = cues.filter(({ time: [start, end], text }, at) => {
      const lines = text.split('\n')
      const isLong = (line) => line.length > 42 || line.match(/\p{sc=Han}/gu)?.length > 16
      return (
        end <= start || end - start > 7.001 || start < cues[at - 1]?.time[1] || lines.length > 2 || lines.some(isLong)
      )
    })
    expect(unfit).toEqual([])
  })
})
