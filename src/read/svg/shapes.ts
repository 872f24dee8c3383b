// Paths and the simple shapes, with their markers.
import type { Element } from 'domhandler'
import { compose } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { type Context, isVisible, measureOf, type Painter } from './context.ts'
import { cornersOf, markerMatrix } from './markers.ts'
import { outlineOf, SHAPES } from './outlines.ts'
import { elementsIn, referredBy } from './parse.ts'
import { ROOT_STYLE, type Style } from './style/cascade.ts'
import { lengthOf, lengthsOf, scaleOf } from './style/lengths.ts'
import { opacityOf } from './style/paints.ts'
import type { Paint, PathItem, Segment } from './types.ts'

const MARKED = new Set(['path', 'line', 'polyline', 'polygon'])
/** A shape that is used many times, such as a scatter plot's dot, is parsed once. */
const outlines = new WeakMap<Element, { data: string; outline: Segment[] }>()

export function paintShape(shape: Element, context: Context, painter: Painter): void {
  const { style, matrix, clip, opacity, viewport } = context
  if (opacity === 0 || !isVisible(style)) return
  const data = SHAPES.get(shape.name)!(shape.attribs, measureOf(shape, context))
  if (outlines.get(shape)?.data !== data) outlines.set(shape, { data, outline: outlineOf(data) })
  const { outline } = outlines.get(shape)!
  painter.spend(outline.length)
  if (outline.length === 0) return

  const { passed, own, fontSize } = style
  const diagonal = Math.hypot(viewport.width, viewport.height) / Math.SQRT2
  const given = lengthOf(passed['stroke-width'], fontSize, diagonal) ?? 1
  const width = own['vector-effect'] === 'non-scaling-stroke' ? given / scaleOf(matrix) : given
  const fill = shape.name === 'line' ? undefined : paintOf('fill', context, painter)
  const stroke = width > 0 ? paintOf('stroke', context, painter) : undefined
  if (fill || stroke) {
    painter.items.push({
      kind: 'path',
      outline,
      matrix,
      clip,
      fill: fill && { ...fill, isEvenOdd: passed['fill-rule'] === 'evenodd' },
      stroke: stroke && { ...stroke, width, dashes: lengthsOf(passed['stroke-dasharray'], fontSize, diagonal) },
    })
  }
  if (MARKED.has(shape.name)) paintMarkers(outline, width, context, painter)
}

export function paintOf(part: 'fill' | 'stroke', { style, opacity }: Context, { palette }: Painter): Paint | undefined {
  const value = style.passed[part] ?? (part === 'fill' ? 'black' : 'none')
  // A marker's `color` is set to that of its path.
  const own = value.startsWith('context-') ? 'currentColor' : value
  return palette(own, style, opacity * opacityOf(style.passed[`${part}-opacity`]))
}

/** A filled box, such as the background of a text. */
export function groundOf({ left, top, right, bottom }: Rect, fill: Paint, { matrix, clip }: Context): PathItem {
  return { kind: 'path', outline: outlineOf(`M${left} ${top}H${right}V${bottom}H${left}Z`), matrix, clip, fill }
}

function paintMarkers(outline: Segment[], width: number, context: Context, painter: Painter): void {
  const { passed } = context.style
  const [start, mid, end] = ['start', 'mid', 'end'].map((place) => referredBy(passed[`marker-${place}`], painter.tree))
  if (!start && !mid && !end) return
  const corners = cornersOf(outline)
  corners.forEach((corner, index) => {
    const marker = index === 0 ? start : index === corners.length - 1 ? end : mid
    if (marker?.name !== 'marker') return
    const own = styleInPlace(marker, painter)
    const style = { ...own, passed: { color: passed.stroke, ...own.passed } }
    const matrix = compose(markerMatrix(marker, corner, index === 0, width), context.matrix)
    for (const child of elementsIn(marker)) painter.paint(child, { ...context, style, matrix })
  })
}

/** A marker inherits from where it is defined, and not from its path. */
function styleInPlace(element: Element, painter: Painter): Style {
  painter.spend(1)
  return painter.cascade(
    element,
    element === painter.tree.root ? ROOT_STYLE : styleInPlace(element.parent as Element, painter),
  )
}
