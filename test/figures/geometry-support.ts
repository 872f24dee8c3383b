// Geometric figures as PDF operators, in points from the top left, and what a record says of them.
import { walk } from '../../src/record/walk.ts'

export const [BLUE, PINK, BLACK] = ['0 .45 .74', '.93 0 .55', '0 0 0']
const EM = 12

const place = ([x, y]) => `${x.toFixed(2)} ${(600 - y).toFixed(2)}`
const course = ([first, ...rest]) => `${place(first)} m ${rest.map((point) => `${place(point)} l`).join(' ')}`
const headingOf = (a, b) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI

export const step = ([x, y], heading, length) => [
  x + Math.cos((heading * Math.PI) / 180) * length,
  y + Math.sin((heading * Math.PI) / 180) * length,
]
export const along = (a, b, share = 0.5) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]

function curve(center, radius, from, sweep) {
  const parts = Math.ceil(sweep / 90)
  const handle = (radius * 4 * Math.tan((sweep / parts / 4) * (Math.PI / 180))) / 3
  const curves = Array.from({ length: parts }, (_, index) => {
    const [start, end] = [index, index + 1].map((part) => from + (sweep * part) / parts)
    const [a, b] = [start, end].map((heading) => step(center, heading, radius))
    return `${place(step(a, start + 90, handle))} ${place(step(b, end - 90, handle))} ${place(b)} c`
  })
  return `${place(step(center, from, radius))} m ${curves.join(' ')}`
}

/** Text whose middle is at a place. */
export function text(words, [x, y], angle = 0) {
  const start = step(step([x, y], angle, -words.length * EM * 0.27), angle + 90, EM * 0.35)
  const [cos, sin] = step([0, 0], -angle, 1).map((part) => part.toFixed(4))
  const escaped = words.replace(/[()]/g, '\\$&').replace('°', '\\260')
  return `0 g BT /F ${EM} Tf ${cos} ${sin} ${-sin} ${cos} ${place(start)} Tm (${escaped}) Tj ET\n`
}

/** Each name beside its point, on the side of a heading. */
export const names = (points) =>
  Object.entries(points)
    .map(([name, [at, heading]]) => text(name, step(at, heading, 11)))
    .join('')

export function pens(lines = BLACK, marks = BLACK) {
  const stroke = (path, color = lines, width = 1) => `${color} RG ${width} w 1 j ${path} S\n`
  const fill = (path, color = lines) => `${color} rg ${path} f\n`
  const head = (tip, heading, color, size = 7) =>
    fill(course([tip, step(tip, heading + 160, size), step(tip, heading - 160, size)]), color)
  const arrow = (tail, tip, color = BLACK, width = 0.6) =>
    stroke(course([tail, step(tip, headingOf(tail, tip), -4)]), color, width) + head(tip, headingOf(tail, tip), color)
  const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index - (count - 1) / 2)).join('')
  return {
    arrow,
    path: (...points) => stroke(course(points)),
    dashed: (...points) => `[4 2.5] 0 d ${stroke(course(points), marks)} [] 0 d\n`,
    note: (...points) => stroke(course(points), BLACK, 0.6),
    ray: (a, b) => arrow(a, b, lines, 1),
    arc: (center, radius, from = 0, sweep = 360) => stroke(curve(center, radius, from, sweep)),
    dot: (at) => fill(curve(at, 2.3, 0, 360)),
    sector: (center, radius, from, sweep) =>
      fill(`${curve(center, radius, from, sweep)} ${place(center)} l`, '1 .88 .66'),
    square(a, vertex, b) {
      const [one, other] = [a, b].map((end) => headingOf(vertex, end))
      return stroke(
        course([step(vertex, one, 8), step(step(vertex, one, 8), other, 8), step(vertex, other, 8)]),
        marks,
        0.7,
      )
    },
    ticks: (count, a, b) =>
      times(count, (shift) => {
        const at = step(along(a, b), headingOf(a, b), shift * 3)
        return stroke(course([-90, 90].map((turn) => step(at, headingOf(a, b) + turn, 4.5))), marks, 0.7)
      }),
    arrows: (count, a, b, share = 0.5) =>
      times(count, (shift) =>
        head(step(along(a, b, share), headingOf(a, b), 4 + shift * 8), headingOf(a, b), marks, 9),
      ),
    /** Clockwise from `a` to `b`. */
    bows: (count, a, vertex, b) =>
      times(count, (shift) => {
        const from = headingOf(vertex, a)
        return stroke(curve(vertex, 14 + shift * 3, from, (headingOf(vertex, b) - from + 360) % 360), marks, 0.7)
      }),
  }
}

export const nodesOf = (record, type) => [...walk(record.nodes)].filter((node) => node.type === type)

/** Ids as letters. A circle is called by its centre, and a point with no label is a question mark. */
export function spell(record, ids) {
  const nodes = new Map([...walk(record.nodes)].map((node) => [node.id, node]))
  return ids.map((id) => nodes.get(nodes.get(id).center ?? id).label ?? '?').join('')
}

/** The relations that were read in one way, each spelt so that its direction and the order of its parts do not matter. */
export function relationsOf(record, read) {
  const keyOf = (ids) => [ids, ids.toReversed()].map((order) => spell(record, order)).sort()[0]
  return nodesOf(record, 'relation')
    .filter((node) => node.read === read)
    .map(({ relation, of, text }) => [relation, ...of.map(keyOf).sort(), text.replace('−', '-')].join(' ').trim())
    .sort()
}
