// The text of a drawing that only OCR can read.
import type { Services } from '../../engines/services.ts'
import { isRead, judge } from '../../figures/judge.ts'
import { unusedBy } from '../../figures/nodes.ts'
import type { Label } from '../../figures/types.ts'
import { sum } from '../../marks/collections.ts'
import { grow, heightOf, holds, indexRects, sharedArea } from '../../marks/geometry.ts'
import { moveMarks } from '../../marks/moving.ts'
import type { Fill, Marks } from '../../marks/types.ts'
import { letteringOf } from '../figure/lettering.ts'
import { figurePage, type PixelPage } from '../image/page.ts'
import { readPixels } from '../image/read.ts'
import type { ReadOptions } from '../reader.ts'
import { withEngine } from '../scan/engines.ts'
import { type Scan, scanMarks } from '../scan/marks.ts'
import { patched } from '../scan/patch.ts'
import { photograph, sheetFrom } from '../scan/straighten.ts'
import { letterShapesIn } from './outlined.ts'
import { pixelsOf } from './pixels.ts'
import type { Drawing, Item } from './types.ts'

/** Pixels. The vectors are exact, but where a letter's ink ends is known to about this. */
const GRAIN = 0.1
/** A figure that leaves more letters than this unused stands on a page. */
const MOST_LOOSE = 200
/** In ems: how far a letter's outline may reach beyond its label. */
const OVERHANG = 0.25
/** Of the lowest label's height. A higher outline is a letter, and no dot. */
const UNREAD_HEIGHT = 0.8

/** A drawing's marks, with the text that OCR finds beside its own. */
export async function scanBeside(
  marks: Marks,
  drawing: Drawing,
  options: ReadOptions,
  services: Services,
): Promise<Scan> {
  const { render, sharpness } = pixelsOf(drawing, services)
  const { width, height } = marks
  const lying = await photograph({ width, height, render, sharpness: (sharpness * drawing.width) / width })
  return patched(marks, await scanMarks(lying, options, services))
}

/** A drawing with no text of its own: a figure whose letters are shapes, or else a picture like any other. */
export async function readUnwritten(marks: Marks, drawing: Drawing, options: ReadOptions, services: Services) {
  const figure = options.ocr === 'always' ? undefined : await readLettered(marks, drawing, options, services)
  return figure ?? readPixels(pixelsOf(drawing, services), 1, true, options, services)
}

/** OCR is shown the letters alone, black on white, and the figure is then read from its own exact vectors. */
async function readLettered(
  marks: Marks,
  drawing: Drawing,
  options: ReadOptions,
  services: Services,
): Promise<PixelPage | undefined> {
  const { as, figures, words } = options
  const shown = new Set(letterShapesIn(marks).map(({ z }) => z))
  if (shown.size === 0 || as === 'page' || as === 'photo' || (figures === 'none' && !as)) return undefined
  const items = drawing.items.flatMap((item, z): Item[] =>
    item.kind === 'path' && shown.has(z) ? [{ ...item, fill: { ...item.fill, color: 0, opacity: 1 } }] : [],
  )
  const source = pixelsOf({ ...drawing, items }, services)
  const bitmap = await source.render(Math.round(Math.max(source.width, source.height) * source.sharpness))
  const sheet = sheetFrom(bitmap)
  const { result, engine, problems } = await withEngine(options, services, (engine) =>
    letteringOf({ bitmap, sheet, lines: () => engine.read(sheet), read: engine.readStrips }),
  )
  const scale = bitmap.width / marks.width
  const { strokes, fills, pictures } = moveMarks(marks, [scale, 0, 0, scale, 0, 0])
  const shapesIn = indexRects(fills.filter(({ z }) => shown.has(z)))
  const lettered = new Set<Fill>()
  const labels = result.map((label): Label => {
    const own = shapesIn(label).filter(
      (fill) => holds(grow(label, label.size * OVERHANG), fill) && sharedArea(label, fill) > 0,
    )
    for (const fill of own) lettered.add(fill)
    return { ...label, color: own[0]?.color ?? label.color }
  })
  const area = { left: 0, top: 0, right: bitmap.width, bottom: bitmap.height }
  const scene = { ...area, labels, strokes, fills: fills.filter((fill) => !lettered.has(fill)), pictures, grain: GRAIN }
  const judgement = await judge(() => scene, as)
  if (!judgement?.verdicts.some(isRead) || sum(unusedBy(judgement), ({ letters }) => letters.length) > MOST_LOOSE) {
    return undefined
  }
  // A search for words misses lone capitals, which the tracer of geometry reads well.
  const lowest = Math.min(...labels.map(heightOf))
  const isUnread = (fill: Fill) => shown.has(fill.z) && fill.curved && heightOf(fill) > lowest * UNREAD_HEIGHT
  if (judgement.verdicts.every(({ kind }) => kind === 'geometry') && scene.fills.some(isUnread)) return undefined
  const judged = { ...judgement, prose: [], hasProse: false, engine: engine.name, models: engine.models, problems }
  return figurePage(judged, bitmap, 1, words)
}
