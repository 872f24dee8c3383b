import type { Rect } from '../marks/types.ts'
import type { Box, Node } from '../record/types.ts'
import type { Layout } from './page.ts'

const NODE_COLORS: Record<string, string> = {
  heading: '#d7191c',
  paragraph: '#1f5fbf',
  listItem: '#1a9641',
  table: '#e66101',
  cell: '#e66101',
  figure: '#8e24aa',
  caption: '#00838f',
  formula: '#c2185b',
  entity: '#1a9641',
  text: '#1f5fbf',
}
const OTHER_COLOR = '#6d4c41'
const FURNITURE_COLOR = '#808080'

/**
 * An SVG of a page's working: words in yellow, rules in cyan, other marks in faint outline, and each node's box,
 * type and place in the reading order, which a line also follows.
 */
export function sketchPage(
  { frame, pieces, rules }: Layout,
  nodes: Node[],
  page: number,
  width: number,
  height: number,
): string {
  const layer = (rects: Rect[], style: string) =>
    `<g ${style}>${rects.map((rect) => shapeOf(frame.boxOf(rect), width, height, '')).join('')}</g>`
  const { fills, strokes, pictures } = frame.marks
  const parts = [
    layer([...fills, ...strokes].slice(0, 20_000), 'fill="none" stroke="#7cb342" stroke-opacity="0.4"'),
    layer(pictures, 'fill="#8e24aa" fill-opacity="0.08"'),
    layer(pieces.flatMap((piece) => piece.words).slice(0, 50_000), 'fill="#ffd600" fill-opacity="0.22"'),
    layer([...rules.horizontal, ...rules.vertical].slice(0, 20_000), 'fill="#00bcd4"'),
  ]
  return overlay(width, height, parts.join('') + sketchNodes(nodes, page, width, height))
}

const shapeOf = ([left, top, right, bottom]: Box, width: number, height: number, style: string): string =>
  `<rect x="${left * width}" y="${top * height}" width="${Math.max(1, (right - left) * width)}" height="${Math.max(1, (bottom - top) * height)}" ${style}/>`

/** Each node's box, name and place in the reading order. An entity is named by its label, and has no such place. */
export function sketchNodes(nodes: Node[], page: number, width: number, height: number): string {
  const parts: string[] = []
  const path: string[] = []
  const size = Math.max(9, Math.round(Math.max(width, height) / 130))
  const draw = (node: Node, numbered: boolean): void => {
    const color = node.layer ? FURNITURE_COLOR : (NODE_COLORS[node.type] ?? OTHER_COLOR)
    for (const { box } of node.anchors.filter((anchor) => anchor.page === page && node.type !== 'list')) {
      if (!box) continue
      // No one colour shows on every photo.
      if (numbered && (node.type === 'entity' || node.type === 'text'))
        parts.push(shapeOf(box, width, height, 'fill="none" stroke="#fff" stroke-width="4"'))
      parts.push(shapeOf(box, width, height, `fill="none" stroke="${color}" stroke-width="${numbered ? 1.6 : 0.7}"`))
      if (!numbered) continue
      const order =
        node.layer || node.type === 'entity'
          ? ''
          : path.push(`${((box[0] + box[2]) / 2) * width},${((box[1] + box[3]) / 2) * height}`)
      const name = `${order} ${nameOf(node)}`.replace(/[^\w ]/g, '')
      parts.push(
        `<text x="${box[0] * width}" y="${Math.max(size, box[1] * height - 2)}" fill="${color}" stroke="#fff" stroke-width="3" paint-order="stroke">${name}</text>`,
      )
    }
    for (const child of node.children ?? [])
      draw(child, node.type === 'list' || node.type === 'listItem' || child.type === 'entity')
  }
  for (const node of nodes) draw(node, true)
  parts.push(
    `<polyline points="${path.join(' ')}" fill="none" stroke="#d81b60" stroke-opacity="0.45" stroke-width="1.5"/>`,
  )
  return `<g font-family="sans-serif" font-weight="bold" font-size="${size}">${parts.join('')}</g>`
}

function nameOf(node: Node): string {
  if (node.type === 'entity') return node.label
  if (node.type === 'text' && node.role) return node.role
  return `${node.layer ?? node.type}${node.type === 'heading' ? node.level : ''}`
}

export const overlay = (width: number, height: number, content: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`
