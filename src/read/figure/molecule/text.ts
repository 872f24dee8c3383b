// Reads what is written around a molecule, and takes a second look at labels that mean nothing.

import { labelOf } from '../../../figures/labels.ts'
import type { Drawing } from '../../../figures/molecule/drawings.ts'
import type { Label, Scene } from '../../../figures/types.ts'
import { median, sum } from '../../../marks/collections.ts'
import { bounds, grow, heightOf, holds, holdsMiddle, indexRects, widthOf } from '../../../marks/geometry.ts'
import { type Blob, findIslands } from '../../../marks/pixels/blobs.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { readRows, rowsOf } from '../letters.ts'

/** In capitals: the largest letter of a caption, the lowest row of text, and the widest space in one. */
const [LARGEST, LOWEST, SPACE] = [3, 0.45, 1.2]
/** What is read with less confidence than this stays a drawing. */
const CONFIDENT = 0.6
/** Where the ink of text is this many times that of the molecules, the picture is a page that has some. */
const MOST_TEXT = 6

export async function withText(
  scene: Scene,
  drawings: Drawing[],
  canvas: Canvas,
  insisted: boolean,
): Promise<Scene | undefined> {
  const labels = drawings.flatMap((drawing) => drawing.labels)
  const tags = labels.flatMap(({ tag, reading }) => (reading.formula ? tag : []))
  const explainedIn = indexRects<Rect>([
    ...drawings.flatMap(({ marks }) => marks),
    ...tags.flatMap(({ letters }) => letters),
  ])
  const slack = median(scene.strokes.map(({ width }) => width)) + 1
  const isExplained = (blob: Blob) =>
    explainedIn(blob).some(
      (mark) =>
        holds(blob, mark, slack) ||
        (holds(mark, blob, slack) && widthOf(blob) + heightOf(blob) > (widthOf(mark) + heightOf(mark)) / 2),
    )

  const islands = findIslands(canvas.sheet.ink)
  const capital = (scene.labels[0]?.size ?? canvas.sheet.em) * CAPITAL
  const others = islands.blobs.filter((blob) => heightOf(blob) < capital * LARGEST && !isExplained(blob))
  const inkOf = (blobs: Blob[]) => sum(blobs, ({ area }) => area)
  if (!insisted && inkOf(others) > inkOf(islands.blobs.filter(isExplained)) * MOST_TEXT) return undefined
  const rows = rowsOf(others, capital * SPACE).filter((row) => heightOf(bounds(row)) > capital * LOWEST)
  const read = (await readRows(canvas, islands, rows, capital)).flatMap((label, index) =>
    label && sum(label.letters, ({ confidence = 1 }) => confidence) > label.letters.length * CONFIDENT
      ? { label, area: grow(bounds(rows[index]!), slack) }
      : [],
  )
  const areasIn = indexRects(read.map(({ area }) => area))
  const kept = new Set<Rect>(drawings.flatMap(({ marks }) => marks))
  const isLeft = (mark: Rect) => kept.has(mark) || !areasIn(mark).some((area) => holds(area, mark))
  const atoms = tags.flatMap((tag): Label | [] => {
    const letters = tag.letters.filter((letter) => letter.confidence !== undefined)
    return letters.length > 0 ? labelOf(letters, { size: capital / CAPITAL, angle: 0, color: 0, bold: false }) : []
  })
  const held = new Set(tags.flatMap(({ letters }) => letters))
  const isWorthKeeping = (label: Label) =>
    label.letters[0]!.confidence! > CONFIDENT || labels.some(({ tag }) => holdsMiddle(tag, label))
  const unread = scene.labels.filter((label) => !held.has(label.letters[0]!) && isLeft(label) && isWorthKeeping(label))
  return {
    ...scene,
    labels: [...atoms, ...read.map(({ label }) => label), ...unread],
    strokes: scene.strokes.filter(isLeft),
    fills: scene.fills.filter(isLeft),
  }
}
