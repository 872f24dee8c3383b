// Reads the rows of a diagram's print.
import { labelOf } from '../../../figures/labels.ts'
import type { Label } from '../../../figures/types.ts'
import { sum } from '../../../marks/collections.ts'
import { bounds, heightOf } from '../../../marks/geometry.ts'
import type { Blob, Islands } from '../../../marks/pixels/blobs.ts'
import { inverted } from '../../../marks/pixels/morphology.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { readRows } from '../letters.ts'
import type { Ink } from './ink.ts'
import type { Print } from './print.ts'

/** Text outside the shapes is read at least this surely; and the second, if it is one character. */
const [SURE, SURE_ALONE] = [0.5, 0.75]
/** Type within this ratio of the usual size is taken to have that size, which its letters' heights only hint at. */
const USUAL = 1.45
/** Ems: a lone letter of this height is a capital. */
const TALL = 0.64
/** A letter under this share of a capital's height is a small one. */
const SMALL = 0.85
/** A reading that is this sure needs no second. */
const SUREST = 0.98

const surenessOf = (label?: Label): number =>
  label ? sum(label.letters, ({ confidence = 1 }) => confidence) / label.letters.length : 0

/** All the ink in the bounds of each row, as if it were one blob. */
function withLines({ mask }: Ink, rows: Rect[]): { islands: Islands; rows: Blob[][] } {
  const owners = new Int32Array(mask.pixels.length)
  const blobs = rows.map((row, index) => {
    for (let y = row.top; y < row.bottom; y++) {
      for (let at = y * mask.width + row.left; at < y * mask.width + row.right; at++)
        owners[at] = mask.pixels[at]! * (index + 1)
    }
    return { ...row, area: 0, runs: 0 }
  })
  return { islands: { blobs, owners }, rows: blobs.map((blob) => [blob]) }
}

function tidied(label: Label, em: number): Label {
  const letters = label.letters.map((letter) => ({ ...letter, script: undefined }))
  const first = letters[0]!
  if (/^[cosuvwxz]\d?$/.test(label.text) && heightOf(first) > em * TALL) first.text = first.text.toUpperCase()
  if (/^\p{Lu}[COSUVWXZ]$/u.test(label.text) && heightOf(letters[1]!) < heightOf(first) * SMALL)
    letters[1]!.text = letters[1]!.text.toLowerCase()
  return labelOf(letters, { ...label, size: label.size < em * USUAL ? em : label.size })
}

/** Taking a connector out of a word may harm it, so an unsure one is read again with the connector left in. */
export async function readPrint(
  canvas: Canvas,
  ink: Ink,
  { islands, rows, isInside, isCrossed }: Print,
): Promise<Label[]> {
  const { depths, em } = ink
  const shown = { ...canvas, sheet: { ...canvas.sheet, gray: inverted(depths) } }
  const labels = await readRows(shown, islands, rows, em * CAPITAL)
  const unsure = [...rows.keys()].filter(
    (index) => surenessOf(labels[index]) < SUREST && isCrossed(bounds(rows[index]!)),
  )
  if (unsure.length > 0) {
    const crossed = withLines(
      ink,
      unsure.map((index) => bounds(rows[index]!)),
    )
    for (const [place, label] of (await readRows(shown, crossed.islands, crossed.rows, em * CAPITAL)).entries()) {
      if (surenessOf(label) > surenessOf(labels[unsure[place]!])) labels[unsure[place]!] = label
    }
  }
  const isText = (label: Label) =>
    isInside(label) ||
    (surenessOf(label) >= (label.letters.length > 1 ? SURE : SURE_ALONE) && /[\p{L}\p{N}]/u.test(label.text))
  return labels.flatMap((label) => (label && isText(label) ? tidied(label, em) : []))
}
