// All that an OCR engine does for a leaf's text.
import type { OcrEngine, ReadLine } from '../../../engines/ocr/types.ts'
import { holdsMiddle } from '../../../marks/geometry.ts'
import type { Sheet } from '../../../marks/pixels/sheet.ts'
import { boundsOfStrip } from '../../../marks/pixels/strip.ts'
import type { Problem } from '../../../record/types.ts'
import { withEngine } from '../../scan/engines.ts'
import { readAsItLies } from '../../scan/lines.ts'
import type { Film } from '../types.ts'
import { readListings } from './code/index.ts'
import type { Listing } from './code/types.ts'
import type { LeafView } from './frames.ts'
import { sheetOfSlide, withDarkPrint } from './surface.ts'

interface Print {
  sheet: Sheet
  /** Those that are of no listing. */
  lines: ReadLine[]
  listings: Listing[]
  engine: OcrEngine
  problems: Problem[]
}

export async function readPrint({ bitmap, bands }: LeafView, { options, services }: Film): Promise<Print> {
  const first = sheetOfSlide(bitmap)
  const { result, engine, problems } = await withEngine(options, services, async (engine) => {
    const { lines } = await readAsItLies({ sheet: first, back: [1, 0, 0, 1, 0, 0] }, engine)
    const sheet = withDarkPrint(first, lines)
    const listings = await readListings(lines, sheet.gray, engine, bands.length > 1)
    const isListed = (line: ReadLine) => listings.some(({ taken }) => holdsMiddle(taken, boundsOfStrip(line)))
    return { sheet, listings, lines: lines.filter((line) => !isListed(line)) }
  })
  return { ...result, engine, problems }
}
