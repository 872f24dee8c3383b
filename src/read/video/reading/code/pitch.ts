// Whether the letters of a line stand at even steps.
import type { ReadLine } from '../../../../engines/ocr/types.ts'
import { least, sum } from '../../../../marks/collections.ts'
import { mapPoint, middleX } from '../../../../marks/geometry.ts'
import { boundsOfStrip, placing } from '../../../../marks/pixels/strip.ts'
import type { Gray, Rect } from '../../../../marks/types.ts'
import { fit } from '../../../scan/fit.ts'
import { phraseOf } from '../../../scan/type.ts'

/** A line as read, in the sheet's pixels. */
export interface Typed extends Rect {
  letters: { text: string; x: number; left: number; right: number; spaced: boolean; confidence: number }[]
  /** The middles of the letters that would stand unevenly in other type. Digits and ideographs never do. */
  telling: number[]
  baseline: number
  size: number
  /** Whether it has letters on which those two were measured. */
  isMeasured: boolean
}

/** Cells of the width `pitch`, of which one has its middle at `phase`. `fit` is 1 if all letters stand in the middles. */
export interface Beat {
  pitch: number
  phase: number
  fit: number
}

/** Ems: the height of small letters in monospaced faces, and the range of their widths. */
const X_HEIGHT = 0.52
export const [NARROWEST, WIDEST] = [0.42, 0.8]
/** Pitches are tried in steps that move the last letter by this share of a cell. */
const STEP = 0.08

export function typedOf(line: ReadLine, gray: Gray): Typed {
  const fitted = fit(line, gray)
  const { baseline, size, evidence } = phraseOf(fitted, fitted.letters, X_HEIGHT)
  const at = (x: number) => mapPoint(placing(line), x, baseline)
  const letters = fitted.letters.map((letter) => {
    const { text, spaced, confidence, left, right } = letter
    return { text, spaced, confidence, x: at(middleX(letter))[0], left: at(left)[0], right: at(right)[0] }
  })
  const telling = letters.flatMap(({ text, x }, index) =>
    fitted.letters[index]!.inked && /[!-/:-~]/.test(text) ? x : [],
  )
  return { ...boundsOfStrip(line), letters, telling, baseline: at(line.length / 2)[1], size, isMeasured: evidence > 1 }
}

/** The pitch between two bounds that suits `places` best. */
export function beatOf(places: number[], narrowest: number, widest: number): Beat {
  const span = Math.max(narrowest, Math.max(...places) - Math.min(...places))
  const step = (narrowest * narrowest * STEP) / span
  const beats = Array.from({ length: Math.ceil((widest - narrowest) / step) + 1 }, (_, at): Beat => {
    const pitch = narrowest + at * step
    const [across, down] = [Math.cos, Math.sin].map((wave) => sum(places, (x) => wave((2 * Math.PI * x) / pitch)))
    return {
      pitch,
      phase: (Math.atan2(down!, across!) * pitch) / (2 * Math.PI),
      fit: Math.hypot(across!, down!) / places.length,
    }
  })
  return least(beats, ({ fit }) => -fit)!
}

export const fitTo = ({ pitch, phase }: Beat, places: number[]): number =>
  sum(places, (x) => Math.cos((2 * Math.PI * (x - phase)) / pitch)) / (places.length || 1)
