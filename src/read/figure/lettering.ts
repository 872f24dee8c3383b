// The text of a chart or a diagram.
import { confidenceOf } from '../../engines/ocr/types.ts'
import type { Label } from '../../figures/types.ts'
import { median, partition } from '../../marks/collections.ts'
import { grow, holdsMiddle, indexRects } from '../../marks/geometry.ts'

import { layersOf } from '../../marks/trace/colors/layers.ts'

import { fit } from '../scan/fit.ts'
import type { Canvas } from './canvas.ts'
import { cleared } from './lettering/cleared.ts'
import { withoutDrawings } from './lettering/drawings.ts'
import { withMinuses } from './lettering/minuses.ts'
import { labelsOn, sureness } from './lettering/parts.ts'
import { printIn } from './lettering/print.ts'
import { readStrays } from './lettering/strays.ts'
import { isOfSlantedWords, isSlanted } from './lettering/words.ts'

/** A label is trusted without a second look if it has so many letters, and is this sure. Two must be surer. */
const [FEWEST_LETTERS, SURE, SURE_PAIR] = [3, 0.85, 0.97]
/** Slanted ticks may be read as one level line, whose letters then seem at least this many times the usual size. */
const OUTSIZE = 1.1
/** Letters. */
const SHORT_WORD = 6
/** One that is less sure than this is no text. One of a character or two must pass the second. */
const [LEAST_SURE, LEAST_SURE_STUB] = [0.6, 0.8]
/** Pixels: the size of type in a picture where none was read. */
const USUAL_EM = 12
/** Ems: the height of a line as the search finds it. */
const LINE_EMS = 1.2

const made = new WeakMap<Canvas, Promise<Label[]>>()

/** The labels in a picture, in its pixels. They are found once for all tracers. */
export function letteringOf(canvas: Canvas): Promise<Label[]> {
  if (!made.has(canvas)) made.set(canvas, findLabels(canvas))
  return made.get(canvas)!
}

async function findLabels(canvas: Canvas): Promise<Label[]> {
  const lines = await canvas.lines()
  const sure = lines.filter(({ characters }) => characters.length > 1 && confidenceOf(characters) >= SURE)
  const print = printIn(layersOf(canvas.bitmap), median(sure.map(({ height }) => height)) / LINE_EMS || USUAL_EM)
  const gray = cleared(canvas, lines, print)
  const read = lines.flatMap((line) => labelsOn(fit(line, gray), print, 1)).filter(isText)
  const em = emOf(read)
  const found = withoutDrawings(read, em, print)
  const slanted = indexRects(
    found.filter(({ angle }) => isSlanted(angle)).map((label) => grow(label, canvas.bitmap.width, 0)),
  )
  // The line search takes a short word to be level, whatever its slant.
  const mayBeSlanted = (label: Label) =>
    label.angle === 0 && label.letters.length <= SHORT_WORD && slanted(label).length > 1
  const isMisread = (label: Label) =>
    label.angle === 0 && label.size > em * OUTSIZE && isOfSlantedWords(label, print, em / print.layers.scale)
  const isTrusted = (label: Label) =>
    label.letters.length > 1 &&
    sureness(label) >= (label.letters.length < FEWEST_LETTERS ? SURE_PAIR : SURE) &&
    !mayBeSlanted(label)
  const [trusted, doubted] = partition(
    found.filter((label) => !isMisread(label)),
    isTrusted,
  )
  const likely = doubted.filter((label) => !mayBeSlanted(label) && label.size <= em * OUTSIZE ** 2)
  const trustedIn = indexRects(trusted)
  const strays = withoutDrawings(await readStrays(canvas, print, trusted, likely, em), em, print, found).filter(
    (label) =>
      sureness(label) >= LEAST_SURE_STUB &&
      !trustedIn(label).some((other) => other.angle === 0 && holdsMiddle(other, label)),
  )
  const straysIn = indexRects(strays)
  const isReplaced = (label: Label) =>
    straysIn(label).some((stray) => holdsMiddle(stray, label) || holdsMiddle(label, stray))
  const labels = [...trusted, ...doubted.filter((label) => !isReplaced(label)), ...strays]
  return withMinuses(labels, print).sort((a, b) => a.top - b.top || a.left - b.left)
}

const isText = (label: Label): boolean =>
  sureness(label) >= (label.letters.length >= FEWEST_LETTERS ? LEAST_SURE : LEAST_SURE_STUB)

/** The size of most labels. */
export function emOf(labels: Label[]): number {
  return median(labels.map((label) => label.size)) || USUAL_EM
}
