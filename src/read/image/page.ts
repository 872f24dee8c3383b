// A page that is nothing but pixels: one figure, or else a scan.
import type { Services } from '../../engines/services.ts'
import { sketchScene } from '../../figures/sketch.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { draftPage, layOut } from '../../layout/page.ts'
import { overlay, sketchPage } from '../../layout/sketch.ts'
import type { Node } from '../../record/types.ts'
import { draftFigure, judgePicture } from '../figure/picture.ts'
import type { ReadOptions } from '../reader.ts'
import { scanMarks } from '../scan/marks.ts'
import { asDisplayed, scanProblems } from '../scan/outcome.ts'
import type { PixelSource } from '../scan/source.ts'
import { photograph } from '../scan/straighten.ts'

async function survey(source: PixelSource, options: ReadOptions, services: Services) {
  const lying = await photograph(source)
  const figure = await judgePicture(lying, options, services)
  if (figure) return { figure }
  const scan = await scanMarks(lying, options, services)
  return { scan, layout: asDisplayed(layOut(scan.marks), scan, source) }
}

export async function readPixels(
  source: PixelSource,
  number: number,
  options: ReadOptions,
  services: Services,
): Promise<PageDraft> {
  const { figure, scan, layout } = await survey(source, options, services)
  if (figure) return draftFigure(figure, number, options.words)
  const draft = draftPage(layout, { number, engine: scan.engine ?? 'tracer', links: [], words: options.words })
  return { ...draft, models: scan.models, problems: scanProblems(scan, number) }
}

export async function sketchPixels(source: PixelSource, options: ReadOptions, services: Services) {
  const { figure, layout } = await survey(source, options, services)
  return (nodes: Node[], number: number, width: number, height: number): string =>
    figure
      ? overlay(width, height, sketchScene(figure.scene, width / figure.size.width))
      : sketchPage(layout, nodes, number, width, height)
}
