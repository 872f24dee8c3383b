// A picture that is a figure.
import type { OcrEngine } from '../../engines/ocr/types.ts'
import { judge, type Verdict } from '../../figures/index.ts'
import type { FigureKind } from '../../figures/types.ts'
import type { Sheet } from '../../marks/pixels/sheet.ts'
import type { Bitmap } from '../../marks/types.ts'
import type { Canvas } from './canvas.ts'
import { TRACERS } from './tracers.ts'

export function canvasOf(bitmap: Bitmap, sheet: Sheet, engine: OcrEngine): Canvas {
  return { bitmap, sheet, lines: () => engine.read(sheet), read: engine.readStrips }
}

export function judgeCanvas(canvas: Canvas, named?: FigureKind): Promise<Verdict | undefined> {
  return judge(async (kind) => (await TRACERS[kind]?.())?.(canvas, kind === named), named)
}
