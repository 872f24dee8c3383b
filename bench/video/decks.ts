// Known slides and listings, drawn by Chromium from a seed, each with its true text.
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { diceOf } from '../figures/diagrams/graph.ts'
import { type Kind, slidesOf } from './decks/content.ts'
import { EDITOR, editorOf, LISTINGS, listingOf } from './decks/editor.ts'
import { photograph } from './decks/photograph.ts'
import { STAGE, themeOf } from './decks/themes.ts'

export { LISTINGS }

export interface KnownSlide {
  kind: Kind
  /** PNG files of 1920 by 1080 pixels: the steps of its build, of which the last is complete. */
  steps: string[]
  title: string
  /** All that it says in reading order, title first, a block to a line. No bullets or footer; a formula is its LaTeX. */
  text: string
  /** The footer and the slide's number. */
  furniture: string
}

export interface KnownListing {
  /** A PNG of 1920 by 1080 pixels: the editor with an empty pane. */
  window: string
  /** Where the listing shows in the window, in pixels. */
  pane: { left: number; top: number; width: number; height: number }
  /** A PNG as wide as the pane and `height` high: the whole listing with its gutter, to be scrolled. */
  file: string
  height: number
  lineHeight: number
  /** The source. */
  text: string
  /** What the window says around the pane. */
  furniture: string
}

/** Pixels for each of the style sheets' own. */
const SCALE = 1.5

/** `photos` are paths of JPEG files. The deck is kept in a folder of its own under `cache`. */
export function makeDeck(cache: string, seed: string, count = 8, photos: string[] = []): Promise<KnownSlide[]> {
  return kept(join(cache, `deck-${seed}-${count}`), async (folder) => {
    const dice = diceOf(seed)
    const theme = themeOf(dice)
    const slides = slidesOf(dice, count, photos)
    const known = slides.map(({ kind, title, text, steps }, index) => ({
      kind,
      steps: steps.map((_, step) => join(folder, `${index + 1}-${step + 1}.png`)),
      title,
      text: [title, ...text].join('\n'),
      furniture: theme.furniture(index + 1, count).join('\n'),
    }))
    const sheets = slides.flatMap(({ kind, title, steps }, index) =>
      steps.map((body, step) => ({
        ...STAGE,
        file: known[index]!.steps[step]!,
        html: theme.dress(kind, title, body, theme.furniture(index + 1, count)),
      })),
    )
    await photograph(sheets, theme.style, SCALE)
    return known
  })
}

/** `name` is one of `LISTINGS`, or the path of any other source file. The seed chooses the editor's look. */
export function makeListing(cache: string, seed: string, name: string): Promise<KnownListing> {
  return kept(join(cache, `listing-${seed}-${name.replace(/.*\//, '')}`), async (folder) => {
    const text = listingOf(name)
    const { style, pane, lineHeight, frame, sheet, furniture } = editorOf(diceOf(seed + name), name, text)
    const height = Math.max(pane.height, (text.split('\n').length + 2) * lineHeight)
    const [window, file] = [join(folder, 'window.png'), join(folder, 'listing.png')]
    const sheets = [
      { ...EDITOR, file: window, html: frame },
      { width: pane.width, height, file, html: sheet },
    ]
    await photograph(sheets, style, 1)
    return { window, pane, file, height, lineHeight, text, furniture }
  })
}

async function kept<Made>(folder: string, make: (folder: string) => Promise<Made>): Promise<Made> {
  const truth = join(folder, 'truth.json')
  if (!existsSync(truth)) {
    await mkdir(folder, { recursive: true })
    await writeFile(truth, JSON.stringify(await make(folder), null, 1))
  }
  return JSON.parse(await readFile(truth, 'utf8'))
}
