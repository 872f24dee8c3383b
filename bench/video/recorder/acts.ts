// What a lecturer shows: each act is one slide, as the pictures that it goes through.
import type { Dice } from '../../figures/diagrams/graph.ts'
import { ENGLISH } from '../decks/wording.ts'
import type { KnownListing, KnownSlide } from '../decks.ts'
import { drawnOn, pasted, type Size, type Still, stillOf, svgOf, textAt } from './stills.ts'

export interface Act {
  /** Each picture is made when it is due, and stays for so many seconds. */
  steps: { draw(): Promise<Still> | Still; seconds: number }[]
  text: string
  /** The source, if it is a listing that scrolls. */
  code?: string
  repeats?: Act
  /** Something that is no slide: a clip of a scene plays over it. */
  isScene?: true
}

/** So that changes fall anywhere between two glances. */
export const secondsOf = (dice: Dice, least: number, most: number): number => dice.whole(least * 25, most * 25) / 25

export function known(dice: Dice, size: Size, { steps, text }: KnownSlide): Act {
  const lengthAt = (index: number) => (index === steps.length - 1 ? secondsOf(dice, 2, 6) : secondsOf(dice, 1, 2))
  return { text, steps: steps.map((file, index) => ({ draw: () => stillOf(file, size), seconds: lengthAt(index) })) }
}

/** It comes back, maybe as it was before it was complete. */
export const returning = (dice: Dice, act: Act, steps: number): Act => ({
  text: '',
  repeats: act,
  steps: [{ draw: act.steps[dice.whole(Math.floor(steps / 2), steps - 1)]!.draw, seconds: secondsOf(dice, 2, 4) }],
})

/** A pen underlines and rings things, a stroke at a time. */
export function annotated(dice: Dice, act: Act): Act {
  const [x, y] = [dice.whole(100, 500), dice.whole(170, 380)]
  const paths = [
    `M${x} ${y}q90 8 180 -2`,
    `m0 0q70 -6 170 3`,
    `M${x + 200} ${y + 60}c-260 -20 -260 90 0 80`,
    'c260 5 260 -100 -20 -85',
  ]
  const last = act.steps.at(-1)!
  const strokes = paths.map((_, index) => ({
    draw: async () =>
      drawnOn(
        await last.draw(),
        `<path d="${paths.slice(0, index + 1).join('')}" fill="none" stroke="#e01b24" stroke-width="3"/>`,
      ),
    seconds: index === paths.length - 1 ? 2 : secondsOf(dice, 0.4, 1.2),
  }))
  return { ...act, steps: [...act.steps, ...strokes] }
}

/** Slides that differ in one number, or in a word or two, on a plain ground or on a photo. */
export function twins(dice: Dice, size: Size, photo?: string): Act[] {
  const [ground, ink] = photo
    ? ['#0008', '#fff']
    : dice.pick([
        ['#fff', '#222'],
        ['#20242c', '#e8e8e8'],
        ['#f4ecd8', '#4a3b2a'],
      ])
  const font = (pixels: number) => `font: ${pixels}px '${family}'; fill: ${ink}`
  const [family, pixels] = [dice.pick(['DejaVu Sans', 'Liberation Sans', 'Liberation Serif']), dice.whole(26, 36)]
  const [title, ...points] = [
    dice.pick(ENGLISH.titles),
    ...[0, 1, 2].map(() => dice.pick(ENGLISH.points).slice(0, 52).trim()),
  ]
  const [number, row] = [dice.whole(10, 80), dice.whole(0, 3)]
  const variants = [
    `${number} runs on the first`,
    `${number + dice.whole(1, 9)} runs on the first`,
    `${number + 10} runs on the final`,
  ]
  return variants.map((variant) => {
    const lines = points.toSpliced(row, 0, `We made ${variant} machine`)
    const body = lines.map((line, index) => textAt(110, 220 + 70 * index, line, font(pixels))).join('')
    const drawing = `<rect width="1280" height="720" fill="${ground}"/>${textAt(90, 110, title!, font(48))}${body}`
    const draw = async () =>
      photo ? drawnOn(await stillOf(photo, size, 'cover'), drawing) : stillOf(svgOf(drawing, size), size)
    return { text: [title, ...lines].join('\n'), steps: [{ draw, seconds: secondsOf(dice, 2.4, 5) }] }
  })
}

export const photoAlone = (dice: Dice, size: Size, photo: string): Act => ({
  text: '',
  steps: [{ draw: () => stillOf(photo, size, 'cover'), seconds: secondsOf(dice, 2, 4) }],
})

export const scene = (dice: Dice, size: Size): Act => ({
  text: '',
  isScene: true,
  steps: [{ draw: () => stillOf(svgOf('', size), size), seconds: secondsOf(dice, 5, 8) }],
})

const SESSION = [
  ['git status --short', ' M src/parser.c', '?? notes.txt'],
  ['make test', 'cc -O2 -o parser src/parser.c', '14 tests passed in 0.8 seconds'],
]

/** Commands are typed behind a caret that blinks. */
export function terminal(dice: Dice, size: Size): Act {
  const pixels = dice.whole(18, 26)
  const screen = (lines: string[], hasCaret: boolean) => () => {
    const shown = lines.with(-1, lines.at(-1) + (hasCaret ? '█' : ''))
    const body = shown.map((line, row) =>
      textAt(24, 80 + row * pixels * 1.3, line, `font: ${pixels}px 'DejaVu Sans Mono'; fill: #ddd`),
    )
    return stillOf(svgOf(`<rect width="1280" height="720" fill="#15151c"/>${body.join('')}`, size), size)
  }
  const lines = ['Welcome to the build server']
  const steps: Act['steps'] = []
  for (const [command, ...output] of SESSION) {
    for (const hasCaret of [true, false, true]) steps.push({ draw: screen([...lines, '$ '], hasCaret), seconds: 0.52 })
    for (let typed = 2; typed < command!.length + 2; typed += 2) {
      steps.push({ draw: screen([...lines, `$ ${command!.slice(0, typed)}`], true), seconds: 0.28 })
    }
    lines.push(`$ ${command}`, ...output)
  }
  steps.push({ draw: screen([...lines, ''], false), seconds: 2 })
  return { text: lines.join('\n'), steps }
}

export const SCROLLS = ['smooth', 'lines', 'half pages', 'down and up'] as const

/** The pane shows the upper part of its height only, so that a short listing has far to scroll. */
export async function scrolled(
  dice: Dice,
  size: Size,
  listing: KnownListing,
  way: (typeof SCROLLS)[number],
): Promise<Act> {
  const scale = (length: number) => Math.floor((length * size.height) / 1080)
  const { left, top, width, height } = listing.pane
  const pane = {
    left: scale(left),
    top: scale(top),
    width: Math.min(scale(width), size.width - scale(left)),
    height: scale(height * 0.6),
  }
  const window = await stillOf(listing.window, size)
  const sheet = await stillOf(listing.file, { width: pane.width, height: scale(listing.height) })
  const [end, line] = [sheet.height - pane.height, (listing.lineHeight * size.height) / 1080]
  const run = (stride: number, seconds: number) =>
    Array.from(
      { length: Math.ceil(end / stride) },
      (_, index) => [Math.min(end, (index + 1) * stride), seconds] as const,
    )
  const down = {
    smooth: () => run(pane.height / dice.whole(25, 50), 0.12),
    lines: () => run(line * dice.whole(1, 3), 0.36),
    'half pages': () => run(pane.height / 2, secondsOf(dice, 1, 2.4)),
    'down and up': () => [
      ...run(line * 5, 0.72),
      ...run(line * 8, 0.6).map(([offset, seconds]) => [end - offset, seconds] as const),
    ],
  }[way]()
  const places = [[0, 2], ...down, [down.at(-1)![0], 2]]
  const steps = places.map(([offset, seconds]) => ({
    draw: () => pasted(window, sheet, pane, Math.round(offset!)),
    seconds: seconds!,
  }))
  return { text: listing.text, code: listing.text, steps }
}
