// All that an OCR engine does for a leaf's text.

import type { OcrEngine, ReadLine } from '../../../engines/ocr/types.ts'
import { holdsMiddle, mapPoint } from '../../../marks/geometry.ts'
import type { Sheet } from '../../../marks/pixels/sheet.ts'
import { boundsOfStrip, placing } from '../../../marks/pixels/strip.ts'
import type { Problem } from '../../../record/types.ts'
import { withEngine } from '../../scan/engines.ts'
import { readAsItLies } from '../../scan/lines.ts'
import type { Film } from '../types.ts'
import { readListings } from './code/index.ts'
import type { Listing } from './code/types.ts'
import type { LeafView } from './frames.ts'
import { proofread } from './proofread.ts'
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
    const read = await readAsItLies({ sheet: first, back: [1, 0, 0, 1, 0, 0] }, engine)
    const lines = read.lines.map(levelled)
    const sheet = withDarkPrint(first, lines)
    const listings = await readListings(lines, sheet.gray, engine, bands.length > 1)
    const isListed = (line: ReadLine) => listings.some(({ taken }) => holdsMiddle(taken, boundsOfStrip(line)))
    return {
      sheet: without(sheet, listings),
      listings,
      lines: await proofread(
        lines.filter((line) => !isListed(line)),
        sheet.gray,
        engine,
      ),
    }
  })
  return { ...result, engine, problems }
}

/** A screen's lines are level, so a rise of less than this share of a line's height is the detector's error. */
const SLIGHT_TILT = 0.2

function levelled(line: ReadLine): ReadLine {
  if (Math.abs(line.angle) > 45 || Math.abs(placing(line)[1]) * line.length > line.height * SLIGHT_TILT) return line
  const [x, y] = mapPoint(placing(line), line.length / 2, line.height / 2)
  return { ...line, x: x - line.length / 2, y: y - line.height / 2, angle: 0 }
}

/** Nothing else is to be looked for in the ink of listings. */
function without(sheet: Sheet, listings: Listing[]): Sheet {
  const blobs = sheet.blobs.filter((blob) => !listings.some(({ taken }) => holdsMiddle(taken, blob)))
  return { ...sheet, blobs }
}
