// When each token was spoken, from where the decoder looked as it wrote.
import type { Choice } from './search.ts'

/** For each token, how strongly it points at each of the first `frames`, with every head given an equal say. */
export function strengthsOf(choices: Choice[], frames: number): Float32Array[] {
  const strengths = choices.map(() => new Float32Array(frames))
  const heads = choices[0]!.focus.length
  for (const [index, { focus }] of choices.entries()) {
    const strength = strengths[index]!
    for (const shares of focus) {
      let squares = 1e-12
      for (let frame = 0; frame < shares.length; frame++) squares += shares[frame]! ** 2
      const scale = 1 / (heads * Math.sqrt(squares))
      for (let frame = 0; frame < frames; frame++) strength[frame]! += shares[frame]! * scale
    }
  }
  return strengths
}

/** The first frame of each token, on the rising path that gathers the most strength. Each token has a frame at least. */
export function firstFrames(strengths: Float32Array[]): number[] {
  const frames = strengths[0]!.length
  let before = new Float32Array(frames)
  const entered = strengths.map((strength, index) => {
    const totals = new Float32Array(frames)
    const enters = new Uint8Array(frames)
    for (let frame = 0; frame < frames; frame++) {
      const staying = frame > 0 ? totals[frame - 1]! : -Infinity
      const entering = index === 0 ? (frame === 0 ? 0 : -Infinity) : frame > 0 ? before[frame - 1]! : -Infinity
      enters[frame] = Number(entering > staying)
      totals[frame] = Math.max(entering, staying) + strength[frame]!
    }
    before = totals
    return enters
  })
  const firsts: number[] = []
  let frame = frames
  for (const enters of entered.toReversed()) {
    frame = Math.max(0, enters.lastIndexOf(1, frame - 1))
    firsts.push(frame)
  }
  return firsts.reverse()
}
