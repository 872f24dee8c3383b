// Sounds made from formulas, and scenes in which they stand at known times.
import { fileURLToPath } from 'node:url'
import { seededRandom } from '../../src/marks/random.ts'
import { RATE } from '../../src/read/audio/types.ts'
import { ffmpeg } from './decoding-support.ts'

const sound = (seconds, sampleAt) => new Float32Array(Math.round(seconds * RATE)).map((_, at) => sampleAt(at / RATE))
const turn = (cycles) => Math.sin(2 * Math.PI * cycles)

export const siren = (seconds) =>
  sound(seconds, (time) => {
    const cycles = 1000 * time - 220 * turn(time / 4)
    return 0.2 * turn(cycles) + 0.08 * turn(2 * cycles) + 0.06 * turn(3 * cycles)
  })

export function noise(seconds, level = 0.3) {
  const random = seededRandom(3)
  let last = 0
  return sound(seconds, () => {
    last = 0.6 * last + level * (random() - 0.5)
    return last
  })
}

/** Broken chords over a bass, on something like a piano. */
export function music(seconds) {
  const CHORDS = [
    [0, 4, 7, 12],
    [-3, 0, 4, 9],
    [-7, -3, 0, 5],
    [-5, -1, 2, 7],
  ]
  const struck = (semitones, age) => {
    const hertz = 262 * 2 ** (semitones / 12)
    return [1, 2, 3, 4, 5].reduce((total, n) => total + (turn(n * hertz * age) * Math.exp(-age * (1 + n))) / n, 0)
  }
  return sound(seconds, (time) => {
    const chord = CHORDS[Math.floor(time) % CHORDS.length]
    const age = time % 1
    const notes = chord.map((semitones, beat) => (age >= beat / 4 ? struck(semitones, age - beat / 4) : 0))
    return 0.08 * notes.reduce((total, note) => total + note, struck(chord[0] - 12, age))
  })
}

export function speech(name, seconds = 60) {
  const path = fileURLToPath(new URL(`../fixtures/audio/${name}.opus`, import.meta.url))
  return new Float32Array(
    new Uint8Array(ffmpeg('-i', path, ...`-t ${seconds} -ac 1 -ar ${RATE} -f f32le -`.split(' '))).buffer,
  )
}

/** Each of `events` is its start, its samples, and what they are multiplied by. */
export function scene(seconds, ...events) {
  const mix = new Float32Array(Math.round(seconds * RATE))
  for (const [start, samples, gain = 1] of events)
    for (const [at, sample] of samples.entries()) mix[start * RATE + at] += gain * sample
  return mix
}
