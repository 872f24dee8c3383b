import type { Services } from '../../engines/services.ts'
import type { Marks } from '../../marks/types.ts'
import type { ReadOptions } from '../reader.ts'
import { type Scan, scanMarks } from '../scan/marks.ts'
import { patched } from '../scan/patch.ts'
import { photograph } from '../scan/straighten.ts'
import { pixelsOf } from './pixels.ts'
import type { Drawing } from './types.ts'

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
