// Which thing a text lies on. A box holds more than its thing, so each kind has a part of it where text is its own.
import { least } from '../../marks/collections.ts'
import { areaOf, heightOf, middleX, middleY, rectOfBox, sharedArea, widthOf } from '../../marks/geometry.ts'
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

const isWithin = ({ x, y }: Spot, left: number, top: number, right: number, bottom: number): boolean =>
  x >= left && x <= right && y >= top && y <= bottom

/** What shows in the corners of most things' boxes is behind them. */
const clearOfCorners = ({ x, y }: Spot): boolean => (2 * x - 1) ** 4 + (2 * y - 1) ** 4 <= 0.8

const SURFACES: [labels: string, bears: (spot: Spot) => boolean][] = [
  ['tv,laptop,cell phone,keyboard,book,refrigerator,microwave,oven,bus,truck', () => true],
  // One sees through these, or what is written lies on something that lies on them.
  ['bicycle,chair,couch,bed,dining table,potted plant,tennis racket,scissors,fork,sink', () => false],
  ['bird,cat,dog,horse,sheep,cow,elephant,bear,zebra,giraffe,broccoli,carrot,pizza', () => false],
  // A shirt, and not what shows beside the head or between the legs.
  ['person', (spot) => isWithin(spot, 0.25, 0.2, 0.75, 0.75) && spot.width < 0.8 && spot.height < 0.3],
  ['motorcycle', (spot) => isWithin(spot, 0.2, 0.3, 0.8, 0.8) && spot.height < 0.2],
  ['car', (spot) => isWithin(spot, 0.25, 0, 0.75, 1) || isWithin(spot, 0, 0.35, 1, 1)],
  // The hull, below the masts; the canopy; the backrest; the fuselage and fin, above the ground.
  ['boat', (spot) => isWithin(spot, 0, 0.5, 1, 1)],
  ['umbrella', (spot) => isWithin(spot, 0.1, 0.1, 0.9, 0.6)],
  ['bench', (spot) => isWithin(spot, 0.15, 0.05, 0.85, 0.45)],
  ['airplane', (spot) => isWithin(spot, 0, 0.15, 1, 0.85)],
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
