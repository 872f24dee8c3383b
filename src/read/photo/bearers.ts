// Which thing a text lies on. A box holds more than its thing, so each kind has a part of it where text is its own.
import { least } from '../../marks/collections.ts'
import { areaOf, heightOf, middleX, middleY, rectOfBox, sharedArea, widthOf } from '../../marks/geometry.ts'
import type { Box } from '../../record/types.ts'
import type { Thing, Writing } from './types.ts'

/** The share of a text's box that must lie in the thing's. Both are found a little loosely. */
const HELD_SHARE = 0.85

/** These were laid over the picture afterwards. */
const OVERLAID = ['timestamp', 'watermark', 'caption']

/** Where a text's middle is, and how large it is, as shares of the thing's box. */
export interface Spot {
  x: number
  y: number
  width: number
  height: number
}

/** The part of a thing's box where a text's middle may be, and the text's greatest size, as shares of that box. */
interface Surface {
  part: Box
  widest?: number
  tallest?: number
}

/** Not what shows beside the head or between the legs, nor a sign that is as wide as the person. */
const SHIRT: Surface = { part: [0.25, 0.2, 0.75, 0.75], widest: 0.8, tallest: 0.3 }
/** Between the wheels and below the handlebars, with room for small letters alone. */
const TANK: Surface = { part: [0.2, 0.3, 0.8, 0.8], tallest: 0.2 }
/** A car fills its box but for the corners over its bonnet and its boot. */
const CABIN: Surface = { part: [0.25, 0, 0.75, 1] }
const BODYWORK: Surface = { part: [0, 0.35, 1, 1] }
/** Below the masts. */
const HULL: Surface = { part: [0, 0.5, 1, 1] }
/** Above the handle. */
const CANOPY: Surface = { part: [0.1, 0.1, 0.9, 0.6] }
/** Above the seat and the legs. */
const BACKREST: Surface = { part: [0.15, 0.05, 0.85, 0.45] }
/** With the fin, and above the wheels. */
const FUSELAGE: Surface = { part: [0, 0.15, 1, 0.85] }
/** A box with rounded corners, as the sum of the fourth powers of the offsets from its middle. Its sides are at 1. */
const ROUNDED_BOX = 0.8

const on =
  (...surfaces: Surface[]) =>
  ({ x, y, width, height }: Spot): boolean =>
    surfaces.some(
      ({ part: [left, top, right, bottom], widest = Infinity, tallest = Infinity }) =>
        x >= left && x <= right && y >= top && y <= bottom && width < widest && height < tallest,
    )

/** What shows in the corners of most things' boxes is behind them. */
const clearOfCorners = ({ x, y }: Spot): boolean => (2 * x - 1) ** 4 + (2 * y - 1) ** 4 <= ROUNDED_BOX

const SURFACES: [labels: string, bears: (spot: Spot) => boolean][] = [
  ['tv,laptop,cell phone,keyboard,book,refrigerator,microwave,oven,bus,truck', () => true],
  // One sees through these, or what is written lies on something that lies on them.
  ['bicycle,chair,couch,bed,dining table,potted plant,tennis racket,scissors,fork,sink', () => false],
  ['bird,cat,dog,horse,sheep,cow,elephant,bear,zebra,giraffe,broccoli,carrot,pizza', () => false],
  ['person', on(SHIRT)],
  ['motorcycle', on(TANK)],
  ['car', on(CABIN, BODYWORK)],
  ['boat', on(HULL)],
  ['umbrella', on(CANOPY)],
  ['bench', on(BACKREST)],
  ['airplane', on(FUSELAGE)],
]
const SURFACE_OF = new Map(SURFACES.flatMap(([labels, bears]) => labels.split(',').map((label) => [label, bears])))

export function spotOf(writing: Writing, thing: Thing): Spot {
  const [text, whole] = [rectOfBox(writing.box), rectOfBox(thing.box)]
  return {
    x: (middleX(text) - whole.left) / widthOf(whole),
    y: (middleY(text) - whole.top) / heightOf(whole),
    width: widthOf(text) / widthOf(whole),
    height: heightOf(text) / heightOf(whole),
  }
}

/** The smallest thing that has it on its surface. */
export function bearerOf(writing: Writing, things: Thing[]): Thing | undefined {
  if (OVERLAID.includes(writing.role ?? '')) return undefined
  const text = rectOfBox(writing.box)
  const bears = (thing: Thing) =>
    sharedArea(text, rectOfBox(thing.box)) >= HELD_SHARE * areaOf(text) &&
    (SURFACE_OF.get(thing.label) ?? clearOfCorners)(spotOf(writing, thing))
  return least(things.filter(bears), ({ box }) => areaOf(rectOfBox(box)))
}
