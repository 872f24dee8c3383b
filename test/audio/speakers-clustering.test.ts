// The clustering, on made-up prints.
import { expect, test } from 'vitest'
import { seededRandom } from '../../src/marks/random.ts'
import { findSpeakers } from '../../src/read/audio/speakers/cluster.ts'
import { AXES } from '../../src/read/audio/speakers/prints.ts'

/** Gives pieces, one after another. Voices differ, and their pieces stray, about as those of read speech do. */
function recording() {
  const random = seededRandom(3)
  const noise = (deviation) => Float32Array.from({ length: AXES }, () => (random() - 0.5) * Math.sqrt(12) * deviation)
  const voices = Array.from({ length: 5 }, () => noise(0.45))
  let at = 0
  return (voice, seconds = 1.5) => {
    at += 2
    const vector = noise(0.4 / Math.sqrt(seconds)).map((own, axis) => own + voices[voice][axis])
    return { voice, time: [at - 2, at], vector, seconds, overlapped: false, ties: new Map() }
  }
}

/** The distinct pairs of a true voice and the speaker that was found, and how many speakers there are. */
function tally(parts) {
  const found = findSpeakers(parts)
  return [new Set(parts.flat().map((piece) => `${piece.voice} ${found.get(piece)}`)).size, new Set(found.values()).size]
}

test('five voices that come and go over three hours stay five', () => {
  const piece = recording()
  const parts = Array.from({ length: 45 }, (_, part) =>
    Array.from({ length: 24 }, (_, index) => piece((part + (index >> 3)) % 5)),
  )
  expect(tally(parts)).toEqual([5, 5])
})

test('one question does not draw the lecturer away, nor get lost', () => {
  const piece = recording()
  expect(tally([Array.from({ length: 120 }, (_, index) => piece(index >= 60 && index < 63 ? 1 : 0))])).toEqual([2, 2])
})

test.each([
  ['scraps that the model heard as their neighbours are no speaker', { alike: 0.4, unlike: 0 }, 1],
  ['interjections that it heard as another voice are one', { alike: 0, unlike: 0.4 }, 2],
])('%s', (_, tie, speakers) => {
  const piece = recording()
  const pieces = Array.from({ length: 80 }, (_, index) => (index % 10 === 5 ? piece(1, 0.6) : piece(0)))
  for (let index = 5; index < pieces.length; index += 10) {
    pieces[index].ties.set(pieces[index - 1], tie)
    pieces[index - 1].ties.set(pieces[index], tie)
  }
  expect(tally([pieces])[1]).toBe(speakers)
})
