// A drawing's pixels. The renderer is given a new SVG of plain paths, letters and embedded pictures, and never the file.
import type { Services } from '../../engines/services.ts'
import { isPale } from '../../layout/rules.ts'
import { count, sum } from '../../marks/collections.ts'
import { heightOf, widthOf } from '../../marks/geometry.ts'
import { lengthOf } from '../../marks/plane.ts'
import type { Matrix, Rect } from '../../marks/types.ts'
import { type FramePixels, framePixels } from '../image/pixels.ts'
import { shows } from './marks.ts'
import { subpathsOf } from './outlines.ts'
import { IDENTITY } from './style/lengths.ts'
import type { Drawing, Item, Letter, Paint, PathItem } from './types.ts'

/** Pixels. A drawing has any number, and is never asked for with more along its longer side. */
const LONGEST_SIDE = 10_000
/** A line with more dashes than this is drawn whole: each costs the renderer time, and none could be seen. */
const MOST_DASHES = 2000
/** OCR is shown twice as many pixels as the drawing says it has, but its longer side is kept between these. */
const [SHARPNESS, FEWEST_PIXELS, MOST_PIXELS] = [2, 1000, 5000]
/** Renderers set very small type badly, so each letter is set at this size and scaled. */
const TYPE_SIZE = 100

/** Text is drawn in this machine's fonts, so OCR is shown the drawing without it. */
export function pixelsOf(drawing: Drawing, services: Services, withText?: 'with text'): FramePixels {
  const longer = Math.max(drawing.width, drawing.height)
  const scale = LONGEST_SIDE / longer
  const frame = { index: 0, width: drawing.width * scale, height: drawing.height * scale }
  const shown = drawing.items.filter((item) =>
    item.kind === 'text' ? withText && !item.isOutlined : withText || !(item.kind === 'path' && item.isLettering),
  )
  const ground = isForDark(drawing) ? 'black' : 'white'
  let body: string | undefined
  const decodePicture: Services['decodePicture'] = ({ width, height, area }) => {
    body ??= shown
      .filter(({ clip }) => shows(clip))
      .map(elementOf)
      .join('')
    const part = area ?? { left: 0, top: 0, right: width, bottom: height }
    const view = `viewBox="${part.left} ${part.top} ${widthOf(part)} ${heightOf(part)}"`
    const head = `<svg xmlns="http://www.w3.org/2000/svg" width="${widthOf(part)}" height="${heightOf(part)}" ${view}>`
    return services.drawSvg(
      `${head}<rect ${placeOf(part)} fill="${ground}"/><g transform="scale(${width / drawing.width} ${height / drawing.height})">${body}</g></svg>`,
    )
  }
  return {
    ...framePixels(frame, { ...services, decodePicture }),
    width: drawing.width,
    height: drawing.height,
    sharpness: Math.min(Math.max(longer * SHARPNESS, FEWEST_PIXELS), MOST_PIXELS) / longer,
  }
}

/** A drawing was made for a dark page if this share of its paths and letters is pale. */
const MOSTLY_PALE = 0.8
/** Of 255, in every channel. */
const PALE = 200

function isForDark({ items }: Drawing): boolean {
  const paints = items.flatMap((item) => {
    if (item.kind === 'text') return item.letters.flatMap(({ paint }) => paint ?? [])
    return item.kind === 'path' ? (item.stroke ?? item.fill ?? []) : []
  })
  return count(paints, ({ color }) => isPale(color, PALE)) > paints.length * MOSTLY_PALE
}

/** Neighbours mostly share their clip, which is then defined once. */
function elementOf(item: Item, index: number, all: Item[]): string {
  const isShared = (other: Item | undefined) => other && placeOf(other.clip) === placeOf(item.clip)
  const open = `<clipPath id="c${index}"><rect ${placeOf(item.clip)}/></clipPath><g clip-path="url(#c${index})">`
  return (isShared(all[index - 1]) ? '' : open) + contentOf(item) + (isShared(all[index + 1]) ? '' : '</g>')
}

function contentOf(item: Item): string {
  if (item.kind === 'path') return pathOf(item)
  if (item.kind === 'text') return item.letters.map(letterOf).join('')
  if (!item.data) return ''
  const fit = item.isStretched ? ' preserveAspectRatio="none"' : ''
  return `<image ${placeOf(item.area)} ${transformOf(item.matrix)}${fit} href="${item.data}"/>`
}

const placeOf = (rect: Rect): string =>
  `x="${rect.left}" y="${rect.top}" width="${widthOf(rect)}" height="${heightOf(rect)}"`

const transformOf = (matrix: Matrix): string => `transform="matrix(${matrix})"`

function paintOf(part: 'fill' | 'stroke', paint: Paint | undefined): string {
  if (!paint) return `${part}="none"`
  return `${part}="#${paint.color.toString(16).padStart(6, '0')}" ${part}-opacity="${paint.opacity}"`
}

function pathOf({ outline, matrix, fill, stroke }: PathItem): string {
  const data = outline.map((segment) => segment.join(' ')).join('')
  const dashes = stroke?.dashes ?? []
  const length = dashes.length > 0 ? sum(subpathsOf(outline, IDENTITY), ({ points }) => lengthOf(points)) : 0
  const isDashed = (length * dashes.length) / sum(dashes, (dash) => dash) < MOST_DASHES
  const line = stroke ? ` stroke-width="${stroke.width}"${isDashed ? ` stroke-dasharray="${dashes}"` : ''}` : ''
  const rule = fill?.isEvenOdd ? ' fill-rule="evenodd"' : ''
  return `<path d="${data}" ${transformOf(matrix)} ${paintOf('fill', fill)} ${paintOf('stroke', stroke)}${line}${rule}/>`
}

function letterOf({ text, matrix, advance, font, paint }: Letter): string {
  if (!paint) return ''
  const [a, b, c, d, e, f] = matrix
  const place = transformOf([a / TYPE_SIZE, b / TYPE_SIZE, c / TYPE_SIZE, d / TYPE_SIZE, e, f])
  const family = `'${font.name.replace(/[^\w -]/g, '')}', ${font.monospace ? 'monospace' : 'Helvetica, sans-serif'}`
  const look = `font-weight="${font.bold ? 'bold' : 'normal'}" font-style="${font.italic ? 'italic' : 'normal'}"`
  const type = `font-size="${TYPE_SIZE}" font-family="${family}" ${look} ${paintOf('fill', paint)}`
  const entities = [...text].map((character) => `&#${character.codePointAt(0)};`).join('')
  return `<text x="${(advance * TYPE_SIZE) / 2}" text-anchor="middle" ${place} ${type}>${entities}</text>`
}
