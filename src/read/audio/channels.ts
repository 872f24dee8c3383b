// Many channels to one, such that nothing which any of them holds is cancelled.

/** A channel that correlates with the loudest below this is turned over. Unrelated ones stay near 0. */
const OPPOSED = -0.3

/**
 * The mean of the channels, each in the phase that agrees with the loudest. `signs` has 1 or -1 for each channel, and
 * is kept up to date from block to block: a needless change of sign would be a click.
 */
export function mixDown(frames: Float32Array, signs: number[]): Float32Array {
  const channels = signs.length
  // One sample that is not a number would spoil all that is computed from its part.
  for (let index = 0; index < frames.length; index++) if (!Number.isFinite(frames[index])) frames[index] = 0
  if (channels === 1) return frames

  const energies = signs.map((_, channel) => product(frames, channels, channel, channel))
  const loudest = energies.indexOf(Math.max(...energies))
  const mixed = new Float32Array(frames.length / channels)
  for (let channel = 0; channel < channels; channel++) {
    const agreement = product(frames, channels, channel, loudest) * signs[channel]! * signs[loudest]!
    if (agreement < OPPOSED * Math.sqrt(energies[channel]! * energies[loudest]!)) signs[channel]! *= -1
    const weight = signs[channel]! / channels
    for (let frame = 0; frame < mixed.length; frame++) mixed[frame]! += weight * frames[frame * channels + channel]!
  }
  return mixed
}

function product(frames: Float32Array, channels: number, one: number, other: number): number {
  let total = 0
  for (let index = 0; index < frames.length; index += channels) total += frames[index + one]! * frames[index + other]!
  return total
}
