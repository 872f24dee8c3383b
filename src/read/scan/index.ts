// A page that is nothing but pixels.
import type { Services } from '../../engines/services.ts'
import type { PageDraft } from '../../layout/draft.ts'
import { draftPage, type Layout, layOut } from '../../layout/page.ts'
import { readAsFigure } from '../figure/picture.ts'
import type { ReadOptions } from '../reader.ts'
import { scanMarks } from './marks.ts'
import { asDisplayed, scanProblems } from './outcome.ts'
import type { PixelSource } from './source.ts'
import { photograph } from './straighten.ts'

export async function readScan(
  source: PixelSource,
  number: number,
  options: ReadOptions,
  services: Services,
): Promise<PageDraft> {
  const lying = await photograph(source)
  const figure = await readAsFigure(lying, number, options, services)
  if (figure) return figure
  const scan = await scanMarks(lying, options, services)
  const context = { number, engine: scan.engine ?? 'tracer', links: [], words: options.words }
  const draft = draftPage(asDisplayed(layOut(scan.marks), scan, source), context)
  return { ...draft, models: scan.models, problems: scanProblems(scan, number) }
}

export async function layOutScan(source: PixelSource, options: ReadOptions, services: Services): Promise<Layout> {
  const scan = await scanMarks(await photograph(source), options, services)
  return asDisplayed(layOut(scan.marks), scan, source)
}
