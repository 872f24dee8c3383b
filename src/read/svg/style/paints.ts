// Colours. A gradient or a pattern is given as one colour, which is all that a mark has.
import { color as parseColor, serializeRGB } from '@csstools/css-color-parser'
import type { Element } from 'domhandler'
import { sum } from '../../../marks/collections.ts'
import { addressOf, elementsIn, referredBy, type Tree } from '../parse.ts'
import type { Paint } from '../types.ts'
import { type Cascade, ROOT_STYLE, type Style } from './cascade.ts'
import { partsOf } from './css.ts'
import { lengthOf, numbersIn } from './lengths.ts'

/** For a pattern that has no ground of its own. */
const TEXTURE: Paint = { color: 0x808080, opacity: 0.5 }
/** A gradient may take its stops from another, by a chain of up to this many. */
const LONGEST_CHAIN = 8

/** What a value of `fill`, `stroke` or a colour paints in a style; nothing for `none`. */
export type Palette = (value: string | undefined, style: Style, opacity?: number) => Paint | undefined

export const opacityOf = (value: string | undefined): number => Math.min(1, Math.max(0, lengthOf(value, 1, 1) ?? 1))

export function paletteOf(tree: Tree, cascade: Cascade): Palette {
  const known = new Map<string, Paint | undefined>()
  // A gradient's colours may be variables of the root.
  const rootStyle = cascade(tree.root, ROOT_STYLE)

  const palette: Palette = (written = 'none', style, opacity = 1) => {
    const value = /^currentcolor$/i.test(written) ? (style.passed.color ?? 'black') : written
    if (!known.has(value)) {
      // A pattern may be filled with itself.
      known.set(value, undefined)
      const server = value.startsWith('url(') ? referredBy(value, tree) : undefined
      known.set(value, server ? served(server) : colorOf(value.replace(/^url\([^)]*\)\s*/, '')))
    }
    const paint = known.get(value)
    return paint && paint.opacity * opacity > 0 ? { color: paint.color, opacity: paint.opacity * opacity } : undefined
  }

  const served = (server: Element, links = 0): Paint | undefined => {
    const parts = elementsIn(server)
    const model = parts.length === 0 && links < LONGEST_CHAIN && referredBy(addressOf(server), tree)
    if (model) return served(model, links + 1)
    if (server.name === 'pattern') {
      const style = parts[0]?.name === 'rect' && cascade(parts[0], rootStyle)
      const fill = style ? style.passed.fill : undefined
      return (style && !fill?.startsWith('url(') && palette(fill, style)) || TEXTURE
    }
    const stops = parts.map((stop) => cascade(stop, rootStyle))
    return blend(
      stops.map(({ own }) => {
        const paint = colorOf(own['stop-color'] ?? 'black') ?? { color: 0, opacity: 0 }
        return { ...paint, opacity: paint.opacity * opacityOf(own['stop-opacity']) }
      }),
    )
  }
  return palette
}

function colorOf(value: string): Paint | undefined {
  const [part] = partsOf(value)
  const data = part && parseColor(part)
  if (!data) return undefined
  const [red = 0, green = 0, blue = 0, opacity = 1] = numbersIn(serializeRGB(data, false).toString())
  return { color: packed([red, green, blue]), opacity }
}

const packed = (channels: number[]): number =>
  channels.reduce((color, channel) => (color << 8) | Math.min(255, Math.max(0, Math.round(channel))), 0)

function blend(stops: Paint[]): Paint | undefined {
  const weight = sum(stops, ({ opacity }) => opacity)
  const mean = (bits: number) => sum(stops, ({ color, opacity }) => ((color >> bits) & 255) * opacity) / weight
  return weight > 0 ? { color: packed([16, 8, 0].map(mean)), opacity: weight / stops.length } : undefined
}
