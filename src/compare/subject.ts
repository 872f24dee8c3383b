// A page of an open input, as one side of a comparison.

import type { Services } from '../engines/services.ts'
import type { Decoded } from '../engines/sharp/types.ts'
import { once } from '../marks/collections.ts'
import { hasPhotoTones } from '../read/figure/route.ts'
import type { Seen, Writing } from '../read/photo/types.ts'
import type { PagedDocument, ReadOptions } from '../read/reader.ts'
import { isUnavailable } from '../record/errors.ts'
import type { Problem } from '../record/types.ts'
import type { Side, Subject } from './types.ts'

export interface OpenPage {
  document: PagedDocument
  number: number
  mediaType: string
}

/** `blame` is given every error, so that it can name the input. */
export function subjectOf(
  { document, number: page, mediaType }: OpenPage,
  options: ReadOptions,
  services: Services,
  blame: (error: unknown) => Promise<never>,
): Subject {
  const models: string[] = []
  const problems = document.assemble([], []).problems
  const shown = async (render: () => Decoded | Promise<Decoded>) => {
    const bitmap = await render()
    if (bitmap.flawed) problems.push(FLAWED)
    return bitmap
  }
  const { width, height } = document.describePage(page)
  const side: Side = {
    width,
    height,
    render: (pixels) => shown(() => document.render(page, pixels)),
    renderBox: (box, pixels) => shown(() => document.renderBox(page, box, pixels)),
  }
  /** The comparison goes on without a model that cannot be had. */
  const noted = async <Found>(look: () => Promise<Seen<Found>>): Promise<Found[]> => {
    try {
      const seen = await look()
      models.push(...seen.models)
      problems.push(...seen.problems)
      return seen.found
    } catch (error) {
      if (!isUnavailable(error)) return blame(error)
      problems.push({ code: error.code, severity: 'degraded', message: error.message, anchors: [] })
      return []
    }
  }
  const isDrawn = DRAWN.has(mediaType)
  const reading = () => import('./reading.ts')
  const drawn = once(() => noted(async () => (await reading()).readDrawn(document, page)))
  const isPhoto = once(async () => {
    if (options.as) return options.as === 'photo'
    return !isDrawn && hasPhotoTones(await side.render(Math.min(TONE_PIXELS, Math.max(width, height))).catch(blame))
  })
  const written = new Map<string, Writing[]>()
  const medium = async () => ((await isPhoto()) ? 'photo' : 'drawing')
  const lying = once(async () => (await reading()).photographOf(side).catch(blame))
  return {
    width,
    height,
    page,
    render: (pixels) => side.render(pixels).catch(blame),
    renderBox: (box, pixels) => side.renderBox(box, pixels).catch(blame),
    isPhoto,
    hasProse: async () => !isDrawn && (await reading()).hasProse(await lying()),
    async nodes(insisted) {
      const { as = insisted } = options
      if (isDrawn) return drawn()
      if (as === 'page' || as === 'photo' || options.ocr === 'never') return []
      return noted(async () => (await reading()).readFigureIn(await lying(), page, as, options, services))
    },
    async writings(around) {
      const { writingsAround, writingsOf } = await reading()
      if (isDrawn) return writingsOf(await drawn())
      if (options.ocr === 'never') return []
      const key = String(around)
      if (!written.has(key))
        written.set(key, await noted(async () => writingsAround(side, around, await medium(), options, services)))
      return written.get(key)!
    },
    things: once(() =>
      noted(async () => (await import('../read/photo/things.ts')).findThings(side, services, await medium())),
    ),
    names: (boxes) => noted(async () => (await import('../read/photo/things.ts')).nameThings(side, boxes, services)),
    account: () => ({ models, problems }),
  }
}

/** Its tones are judged with at most this long a side. */
const TONE_PIXELS = 1000

/** These hold their own text and lines, which are read without a model. */
const DRAWN = new Set(['application/pdf', 'image/svg+xml'])

const FLAWED: Problem = {
  code: 'damaged-picture',
  severity: 'lost',
  message: 'a part of the picture is damaged, so changes there may be false; download or export it again',
  anchors: [],
}
