// A poor recording of good speech.
import type { Random } from './chance.ts'
import { atLevel, convolve, gainOf, levelOf, mix, RATE } from './samples.ts'

export type Fault = 'voice' | 'reverberation' | 'noise'

/** Decibels under the speech. */
const NOISE_UNDER = 15
const VOICE_UNDER = 15
/** Decibels by which the echoes together are under the direct sound: a microphone about a metre from the mouth. */
const ECHOES_UNDER = 3
/** Seconds in which the echoes fall by 60 dB: an office. */
const DECAY = 0.5
/** Seconds before the first echo. */
const FIRST_ECHO = 0.005
/** Hertz. White noise through low-pass filters two octaves apart, summed, is close to pink. */
const NOISE_CORNERS = [60, 240, 960, 3840]

/** The second voice is the same recording, half its length away, where another person is reading. */
export function degrade(speech: Float32Array, faults: Fault[], random: Random): Float32Array {
  const level = levelOf(speech)
  const add = (samples: Float32Array, other: Float32Array, under: number) =>
    mix([samples, atLevel(other, level / gainOf(under))].map((samples) => ({ samples, start: 0 })))
  const steps: Record<Fault, (samples: Float32Array) => Float32Array> = {
    voice: (samples) =>
      add(
        samples,
        speech.map((_, at) => speech[(at + (speech.length >> 1)) % speech.length]!),
        VOICE_UNDER,
      ),
    reverberation: (samples) => atLevel(convolve(samples, room(random)), level),
    noise: (samples) => add(samples, pinkNoise(samples.length, random), NOISE_UNDER),
  }
  return faults.reduce((samples, fault) => steps[fault](samples), speech)
}

/** An impulse response. */
function room(random: Random): Float32Array {
  const echoes = Float32Array.from({ length: DECAY * RATE }, (_, at) =>
    at < FIRST_ECHO * RATE ? 0 : (random() - 0.5) * gainOf((-60 * at) / (DECAY * RATE)),
  )
  const response = atLevel(echoes, 1 / gainOf(ECHOES_UNDER) / Math.sqrt(echoes.length))
  response[0] = 1
  return response
}

function pinkNoise(length: number, random: Random): Float32Array {
  const noise = new Float32Array(length)
  for (const corner of NOISE_CORNERS) {
    const pull = 1 - Math.exp((-2 * Math.PI * corner) / RATE)
    let filtered = 0
    for (let at = 0; at < length; at++) {
      filtered += pull * (random() - 0.5 - filtered)
      noise[at]! += filtered / Math.sqrt(corner)
    }
  }
  return noise
}
