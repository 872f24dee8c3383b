// Reads labels that stand alone in a drawing, where a search for lines of text finds few or takes strokes for text.
import type { Character } from '../../engines/ocr/types.ts'
import { labelOf } from '../../figures/labels.ts'
import type { Label, Letter } from '../../figures/types.ts'
import { connectedGroups, least, splitWhere } from '../../marks/collections.ts'
import {
  bounds,
  grow,
  heightOf,
  indexRects,
  middleX,
  middleY,
  overlapX,
  overlapY,
  widthOf,
} from '../../marks/geometry.ts'
import type { Blob, Islands } from '../../marks/pixels/blobs.ts'
import { blankGray, WHITE } from '../../marks/pixels/gray.ts'
import { CAPITAL } from '../../marks/pixels/sheet.ts'
import type { Strip } from '../../marks/pixels/strip.ts'
import type { Color, Gray, Rect } from '../../marks/types.ts'
import type { Canvas } from './canvas.ts'

/** The paper around a label as it is shown, in heights of a capital: over and under it, and at each end. */
const [ABOVE, BESIDE] = [0.28, 0.35]
/** A script is under this share of a capital's height, and its middle is so far from a capital's. */
const [SCRIPT_HEIGHT, SCRIPT_SHIFT] = [0.85, 0.3]

/** Gathers blobs into level rows, each from the left. `gap` is the widest space in one, in pixels. */
export function rowsOf(blobs: Blob[], gap: number): Blob[][] {
  const blobsIn = indexRects(blobs)
  const isBeside = (a: Rect, b: Rect) => overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) * 0.25
  // The dot of an i, and the bars of an equals sign.
  const isOver = (a: Rect, b: Rect) =>
    overlapX(a, b) > 0 && -overlapY(a, b) < gap * 0.6 && Math.min(heightOf(a), heightOf(b)) < gap * 0.6
  const linksOf = (blob: Blob) =>
    blobsIn(grow(blob, gap)).filter((other) => isBeside(blob, other) || isOver(blob, other))
  return connectedGroups(blobs, linksOf).map((row) => row.sort((a, b) => a.left - b.left))
}

/**
 * Reads each row of blobs with nothing else around it. `capital` is the height of the figure's capitals in pixels.
 * A row in which no character is seen gives nothing. A lone letter's case is a guess, which its height can settle.
 */
export async function readRows(
  canvas: Canvas,
  islands: Islands,
  rows: Blob[][],
  capital: number,
): Promise<(Label | undefined)[]> {
  if (rows.length === 0) return []
  const areas = rows.map((row) => {
    const ink = bounds(row)
    const high = Math.max(heightOf(ink), capital * 0.8)
    return grow(ink, Math.ceil(high * BESIDE), Math.ceil(high * ABOVE + (high - heightOf(ink)) / 2))
  })
  let height = 0
  const strips = areas.map((area): Strip => {
    height += heightOf(area)
    return { x: 0, y: height - heightOf(area), angle: 0, length: widthOf(area), height: heightOf(area) }
  })
  const sheet = blankGray(Math.max(...areas.map(widthOf)), height)
  sheet.pixels.fill(WHITE)
  const colors = rows.map((row, index) =>
    copyInk(canvas, islands, row, sheet, -areas[index]!.left, strips[index]!.y - areas[index]!.top),
  )
  const read = await canvas.read(sheet, strips)
  return read.map((characters, index) => {
    if (characters.length === 0) return undefined
    const letters = withScripts(lettersOf(characters, rows[index]!, areas[index]!.left))
    const size = Math.max(capital * 0.6, ...letters.map(heightOf)) / CAPITAL
    return labelOf(letters, { size, angle: 0, color: colors[index]!, bold: false })
  })
}

/** Copies the pixels of blobs and their soft edges, as dark on white, and returns the colour of the darkest. */
function copyInk(
  { sheet }: Canvas,
  { owners, blobs }: Islands,
  row: Blob[],
  onto: Gray,
  right: number,
  down: number,
): Color {
  const { width, height, pixels } = sheet.gray
  const ink = bounds(row)
  let [darkest, lightest, color] = [WHITE, 0, 0]
  const shown: [x: number, y: number][] = []
  const own = new Set(row)
  const isOwn = (at: number) => owners[at]! > 0 && own.has(blobs[owners[at]! - 1]!)
  for (let y = Math.max(0, ink.top - 1); y < Math.min(height, ink.bottom + 1); y++) {
    for (let x = Math.max(0, ink.left - 1); x < Math.min(width, ink.right + 1); x++) {
      const at = y * width + x
      if (owners[at] === 0) lightest = Math.max(lightest, pixels[at]!)
      const isEdge = owners[at] === 0 && (isOwn(at - 1) || isOwn(at + 1) || isOwn(at - width) || isOwn(at + width))
      if (!isOwn(at) && !isEdge) continue
      shown.push([x, y])
      if (pixels[at]! < darkest) [darkest, color] = [pixels[at]!, sheet.colorAt(x, y)]
    }
  }
  const gain = WHITE / Math.max(1, lightest - darkest)
  for (const [x, y] of shown) {
    onto.pixels[(y + down) * onto.width + x + right] = Math.min(WHITE, (pixels[y * width + x]! - darkest) * gain)
  }
  return color
}

/** Gives each character its own ink. Where letters touch, they share a blob's width. */
function lettersOf(characters: Character[], row: Blob[], start: number): Letter[] {
  const isStacked = (blob: Blob, stack: Blob[]) =>
    overlapX(blob, bounds(stack)) > Math.min(widthOf(blob), widthOf(bounds(stack))) * 0.6
  const shapes = splitWhere(row, (blob, stack) => !isStacked(blob, stack)).map(bounds)
  const homes = characters.map(({ from, to }, index) => {
    const x = start + (from + to) / 2
    return shapes.length === characters.length
      ? shapes[index]!
      : least(shapes, (shape) => Math.abs(middleX(shape) - x) - widthOf(shape) / 2)!
  })
  return characters.map(({ text, spaced, confidence }, index) => {
    const { left, top, right, bottom } = homes[index]!
    const first = homes.indexOf(homes[index]!)
    const share = (right - left) / (homes.lastIndexOf(homes[index]!) - first + 1)
    return {
      left: left + share * (index - first),
      top,
      right: left + share * (index - first + 1),
      bottom,
      text,
      spaced,
      confidence,
    }
  })
}

function withScripts(letters: Letter[]): Letter[] {
  const base = least(
    letters.filter(({ text }) => /[\p{Lu}\d]/u.test(text)),
    (letter) => -heightOf(letter),
  )
  if (!base) return letters
  return letters.map((letter) => {
    const shift = (middleY(letter) - middleY(base)) / heightOf(base)
    const isScript =
      /[\d+−-]/.test(letter.text) && heightOf(letter) < heightOf(base) * SCRIPT_HEIGHT && Math.abs(shift) > SCRIPT_SHIFT
    return isScript ? { ...letter, script: shift > 0 ? 'sub' : 'super' } : letter
  })
}
