// Pictures of pieces of HTML, many to one run of Chromium.
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import sharp from 'sharp'
import { findChromium } from '../../../src/engines/katex/chromium.ts'
import { execute, ROOT } from '../../support.ts'

export interface Sheet {
  html: string
  width: number
  height: number
  file: string
}

/** Sheets in one picture, which Chromium keeps under 16,384 pixels. */
const BATCH = 12
/** Pixels that the window is higher than the page, for its own bars. */
const BARS = 200
const KATEX = pathToFileURL(join(ROOT, 'node_modules/katex/dist/katex.min.css')).href
const FLAGS = ['--headless', '--disable-gpu', '--hide-scrollbars', '--host-resolver-rules=MAP * ~NOTFOUND']

export const escaped = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)

export async function photograph(sheets: Sheet[], style: string, scale: number): Promise<void> {
  for (let first = 0; first < sheets.length; first += BATCH) {
    const batch = sheets.slice(first, first + BATCH)
    const [page, picture] = [`${batch[0]!.file}.html`, `${batch[0]!.file}.all.png`]
    const boxes = batch.map(
      ({ html, width, height }) =>
        `<div style="position: relative; overflow: hidden; width: ${width}px; height: ${height}px">${html}</div>`,
    )
    const head = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${KATEX}"><style>${style}</style>`
    await writeFile(page, `${head}<body style="margin: 0">${boxes.join('')}`)
    const size = [Math.max(...batch.map(({ width }) => width)), batch.reduce((sum, { height }) => sum + height, BARS)]
    await execute([
      findChromium(),
      ...FLAGS,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--force-device-scale-factor=${scale}`,
      `--window-size=${size}`,
      `--screenshot=${picture}`,
      pathToFileURL(page).href,
    ])
    const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true })
    let top = 0
    for (const { width, height, file } of batch) {
      const part = { left: 0, top: top * scale, width: width * scale, height: height * scale }
      await sharp(data, { raw: info }).extract(part).png({ compressionLevel: 3 }).toFile(file)
      top += height
    }
    await Promise.all([rm(page), rm(picture)])
  }
}
