// Prints the letters of skeletal formulas badly, among bonds, and writes what their classifier would be told of each.
// npx tsx scripts/symbols/atoms.ts FOLDER [COUNT]
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { groupBy, median } from '../../src/marks/collections.ts'
import { grow, heightOf, widthOf } from '../../src/marks/geometry.ts'
import { blankGray, pixelsOf, shrink, WHITE, warp } from '../../src/marks/pixels/gray.ts'
import { between, distance, distanceToSegment, middleOf, rectAt } from '../../src/marks/plane.ts'
import { FEATURES, featuresOf } from '../../src/marks/symbols/features.ts'
import { type Ink, inkFrom, piecesOf, runsIn } from '../../src/marks/symbols/ink.ts'
import type { Point, Rect } from '../../src/marks/types.ts'
import { about, endOf, type Placed, pick, place, print, random, within } from './press.ts'
import { each, sheet } from './specimens.ts'

const [folder, amount = '600000'] = process.argv.slice(2) as [string, string?]
mkdirSync(folder, { recursive: true })

const FACES = `LiberationSans-Regular.ttf LiberationSans-Bold.ttf LiberationSansNarrow-Regular.ttf
  LiberationSansNarrow-Bold.ttf LiberationSerif-Regular.ttf LiberationSerif-Bold.ttf TeXGyreTermesX-Regular.otf
  LiberationMono-Regular.ttf TeXGyreScholaX-Regular.otf TeXGyrePagellaX-Regular.otf lmroman10-regular.otf
  lmsans10-regular.otf DejaVuSans.ttf DejaVuSansMono.ttf DejaVuSans-ExtraLight.ttf Carlito-Regular.ttf
  Roboto-Regular.otf RobotoCondensed-Regular.otf Inconsolatazi4-Regular.otf IBMPlexMono-Light.otf
  IBMPlexSansCondensed-Light.otf NimbusSans-Regular.otf LiberationSans-Italic.ttf LiberationSerif-Italic.ttf`
const TEXTS = 'ABCDEFGHIKLMNOPRSTXYZabcdefghiklmnoprstuxy0123456789+−()[]*'
/** Those that differ from a capital only in size or place are one kind with it. */
const SAME: Record<string, string> = { c: 'C', o: 'O', 0: 'O', p: 'P', s: 'S', x: 'X' }

const faces = FACES.split(/\s+/).map((file, index) =>
  sheet(
    join(folder, `face${index}`),
    'lualatex',
    `\\font\\face="[${file}]:+lnum"`,
    each(TEXTS, 'u', (text) => `\\face\\iffontchar\\font${text.codePointAt(0)} \\char${text.codePointAt(0)}\\fi`),
  ),
)
const byName = groupBy(faces.flat(), ({ name }) => name)
const urn = [...`${TEXTS}${'NOHC'.repeat(6)}${'SF23l'.repeat(3)}${'BrMeP'.repeat(2)}`]
const specimenOf = (text: string, face = pick(faces)) =>
  face.find(({ name }) => name[0] === text) ?? pick(byName.get(`${text}u`)!)

/** Pixels: the side of the board on which bonds are drawn, and where a print is put on it. */
const [BOARD, INSET] = [128, 40]
type Bond = [from: Point, to: Point, width: number, endWidth?: number]
const towards = ([x, y]: Point, angle: number, length: number): Point => [
  x + Math.cos(angle) * length,
  y + Math.sin(angle) * length,
]
const anyAngle = () => (random() < 0.7 ? (Math.floor(within(0, 12)) * Math.PI) / 6 + about(0.02) : within(0, 7))

/** What a window shows of a print, and of whatever else `isInked` says. */
function seen(window: Rect, ink: Ink | undefined, isInked: (point: Point) => boolean): Ink {
  const board = blankGray(BOARD, BOARD)
  const area = pixelsOf(window, board)
  for (const { y, from, to } of ink?.runs ?? []) board.pixels.fill(1, y * BOARD + from, y * BOARD + to)
  for (let y = area.top; y < area.bottom; y++)
    for (let x = area.left; x < area.right; x++) if (isInked([x + 0.5, y + 0.5])) board.pixels[y * BOARD + x] = 1
  return inkFrom(runsIn(board, area))
}

function onBonds(bonds: Bond[]): (point: Point) => boolean {
  const roughness = within(0, 0.8)
  return (point) =>
    bonds.some(([from, to, width, endWidth = width]) => {
      const own = width + ((endWidth - width) * distance(point, from)) / distance(from, to)
      return distanceToSegment(point, from, to) < own / 2 + (random() - 0.5) * roughness
    })
}

/** One, two or three lines, or a wedge. */
function bondFrom(start: Point, angle: number, length: number, em: number, width: number): Bond[] {
  const [kind, gap] = [random(), em * within(0.16, 0.34)]
  if (kind < 0.08) return [[start, towards(start, angle, length), width, width + em * within(0.1, 0.3)]]
  const offsets = kind < 0.68 ? [0] : kind < 0.83 ? [-0.5, 0.5] : kind < 0.97 ? [0, pick([-1, 1])] : [-1, 0, 1]
  return offsets.map((offset) => {
    const from = towards(towards(start, angle + Math.PI / 2, offset * gap), angle, Math.abs(offset) === 1 ? gap / 2 : 0)
    return [from, towards(from, angle, length), width]
  })
}

/** A few of a wedge's hashes. */
function hashesFrom(start: Point, angle: number, em: number, width: number): Bond[] {
  const [step, first, growth] = [width + em * within(0.03, 0.18), em * within(0.03, 0.15), em * within(0.015, 0.05)]
  return Array.from({ length: pick([2, 3, 4, 5]) }, (_, index) => {
    const [at, reach] = [towards(start, angle, step * (index - 2)), first + growth * index]
    return [towards(at, angle + Math.PI / 2, reach), towards(at, angle + Math.PI / 2, -reach), width]
  })
}

const penFor = (em: number) => Math.max(1.1, em * within(0.035, 0.13))

/** Now and then a small print is enlarged, as the tracer does it, and its ink spreads. */
function printed(line: Placed[], em: number): Ink | undefined {
  if (em < 18 || random() < 0.6) return print(line, em)
  const zoom = within(1, em / 11)
  const ink = print(line, em / zoom)
  if (!ink) return undefined
  const small = blankGray(ink.right + 4, ink.bottom + 4)
  for (const { y, from, to } of ink.runs)
    small.pixels.fill(WHITE, (y + 2) * small.width + from + 2, (y + 2) * small.width + to + 2)
  const soft = random() < 0.5 ? warp(small, [1, 0, 0, 1, 0.5, 0.5], small.width, small.height) : small
  const large = shrink(soft, Math.ceil(small.width * zoom), Math.ceil(small.height * zoom))
  const limit = WHITE * within(0.12, 0.55)
  const mask = { ...large, pixels: large.pixels.map((level) => Number(level > limit)) }
  const runs = runsIn(mask, { left: 0, top: 0, right: mask.width, bottom: mask.height })
  return runs.length > 0 ? inkFrom(runs) : undefined
}

function onBoard(ink: Ink | undefined): Ink | undefined {
  return ink && inkFrom(ink.runs.map(({ y, from, to }) => ({ y: y + INSET, from: from + INSET, to: to + INSET })))
}

/** A letter with bonds that run up to it, through a window whose edges are a little off. */
function amongBonds(ink: Ink, em: number, windowOf: (ink: Ink) => Rect): Ink {
  const [first, width] = [anyAngle(), penFor(em)]
  const bonds = Array.from({ length: pick([1, 2, 2, 3]) }, (_, index) => {
    const angle = first + index * within(1.8, 2.3)
    return bondFrom(towards(middleOf(ink), angle, heightOf(ink) * within(0.38, 0.62)), angle, em * 1.5, em, width)
  })
  return seen(windowOf(ink), ink, onBonds(bonds.flat()))
}

function slipped(rect: Rect, by: () => number): Rect {
  const [left, top, right, bottom] = [0, 1, 2, 3].map(() => by() * heightOf(rect)) as [number, number, number, number]
  return { left: rect.left - left, top: rect.top - top, right: rect.right + right, bottom: rect.bottom + bottom }
}

function letter(text: string, em: number): Ink | undefined {
  if (text === '⊕' || text === '⊖') return circled(text, em)
  const ink = onBoard(printed([place(specimenOf(text))], em))
  if (!ink || !/[A-HK-Z]/.test(text) || random() < 0.65) return ink
  return amongBonds(ink, em, () => slipped(ink, () => within(-0.04, 0.08)))
}

function circled(text: string, em: number): Ink {
  const [middle, radius, width] = [[INSET + random(), INSET] as Point, em * within(0.25, 0.4), penFor(em * 0.6)]
  const reach = radius * within(0.55, 1)
  const bars = (text === '⊕' ? [0, Math.PI / 2] : [0]).map(
    (angle): Bond => [towards(middle, angle, -reach), towards(middle, angle, reach), width],
  )
  const onBars = onBonds(bars)
  const isInked = (point: Point) => Math.abs(distance(point, middle) - radius) < width / 2 || onBars(point)
  return seen(rectAt(middle, radius + width), undefined, isInked)
}

/** What is no letter: neighbours together, bonds, or a letter that a window cuts or shows with much else. */
function junk(em: number): Ink | undefined {
  const [kind, face] = [random(), pick(faces)]
  const first = place(specimenOf(pick(urn), face))
  if (kind < 0.27) {
    const line = [first]
    for (let more = pick([1, 1, 1, 2]); more > 0; more--) {
      const text = pick(urn)
      const [y, size] = /\d/.test(text) ? [within(0.1, 0.3), within(0.65, 0.8)] : [0, 1]
      line.push(place(specimenOf(text, face), endOf(line.at(-1)!) + within(-0.06, 0.06), y, size))
    }
    return printed(line, em)
  }
  if (kind < 0.55) {
    const ink = onBoard(printed([place(specimenOf(pick([...'NNOOSHCF']), face))], em))
    if (!ink) return undefined
    const [x, y] = towards([0, 0], anyAngle(), heightOf(ink) * within(0.3, 0.7))
    const moved = { left: ink.left + x, top: ink.top + y, right: ink.right + x, bottom: ink.bottom + y }
    const part = amongBonds(ink, em, () => (kind < 0.5 ? slipped(moved, () => about(0.05)) : grow(ink, em * 0.5)))
    return part.area > ink.area * 0.3 && (kind < 0.5 || heightOf(part) > heightOf(ink) * 1.4) ? part : undefined
  }
  const [middle, start, width] = [[BOARD / 2, BOARD / 2] as Point, anyAngle(), penFor(em)]
  if (kind > 0.93) return seen(rectAt(middle, em), undefined, onBonds(hashesFrom(middle, start, em, width)))
  const bonds = Array.from({ length: pick([1, 2, 2, 3, 3]) }, (_, index) =>
    bondFrom(middle, start + index * pick([1.05, 1.88, 2.09, 2.09, 2.09, 2.2]), em * 1.4, em, width),
  ).flat()
  const center = between(middle, towards(middle, anyAngle(), em * 0.5), random())
  const art = seen(grow(rectAt(center), em * within(0.22, 0.4), em * 0.36), undefined, onBonds(bonds))
  // An upright or a level line is a letter or a sign too.
  const isSlim = Math.min(widthOf(art), heightOf(art)) < Math.max(widthOf(art), heightOf(art)) * 0.3
  return isSlim ? undefined : random() < 0.5 ? art : pick(piecesOf(art.runs))
}

const names = ['', ...new Set([...TEXTS].map((text) => SAME[text] ?? text)), '⊕', '⊖']
const total = Number(amount)
const [features, labels] = [new Uint8ClampedArray(total * FEATURES), new Uint16Array(total)]
for (let made = 0; made < total; ) {
  const em = 11 * 4 ** random()
  const text = random() < 0.35 ? '' : random() < 0.015 ? pick(['⊕', '⊖']) : pick(urn)
  const ink = text ? letter(text, em) : junk(em)
  if (!ink?.area) continue
  features.set(
    featuresOf(ink, Math.max(widthOf(ink), heightOf(ink))).map((feature) => feature * 160),
    made * FEATURES,
  )
  labels[made++] = names.indexOf(SAME[text] ?? text)
}
const reachOf = (text: string, edge: 'top' | 'bottom') =>
  Math.round(median(byName.get(`${byName.has(`${text}u`) ? text : '+'}u`)!.map((one) => one[edge])) * 100)
const kinds = names.slice(1).map((text) => `${text}u${reachOf(text, 'top')},${reachOf(text, 'bottom')}`)
writeFileSync(join(folder, 'kinds.txt'), kinds.join(' '))
writeFileSync(join(folder, 'features.bin'), features)
writeFileSync(join(folder, 'labels.bin'), labels)
