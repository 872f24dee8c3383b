// Flat OpenDocument drawings: shapes on a grid, joined by connectors that LibreOffice routes.
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Graph } from '../../../src/evaluate/suites/diagrams/truth.ts'
import { distanceToSegment } from '../../../src/marks/plane.ts'
import type { Point } from '../../../src/marks/types.ts'
import { execute } from '../../support.ts'
import { DEEP, type Dice, type Drawing, PALE, randomGraph } from './graph.ts'

const SHAPES: Record<string, string> = {
  rectangle: 'rectangle',
  rounded: 'round-rectangle',
  diamond: 'diamond',
  ellipse: 'ellipse',
  stadium: 'flowchart-terminator',
  hexagon: 'flowchart-preparation',
  parallelogram: 'flowchart-data',
  cylinder: 'flowchart-magnetic-disk',
}
const MARKERS = {
  Arrow: 'svg:viewBox="0 0 20 30" svg:d="M10 0l-10 30h20z"',
  Triangle: 'svg:viewBox="0 0 20 20" svg:d="M10 0l-10 20h20z"',
  Concave: 'svg:viewBox="0 0 20 30" svg:d="M10 0l-10 30 10-8 10 8z"',
  Open: 'svg:viewBox="0 0 20 24" svg:d="M10 0l-10 22 2 2 8-18 8 18 2-2z"',
}
const NAMESPACES = Object.entries({
  office: 'office',
  style: 'style',
  text: 'text',
  draw: 'drawing',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
/** Centimetres. */
const [WIDE, HIGH, MARGIN] = [4.2, 1.7, 1.5]
/** The glue points of a shape. */
const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3]

export async function drawWithLibreOffice(drawings: Drawing[]): Promise<Graph[]> {
  const graphs: Graph[] = []
  for (const { stem, dice } of drawings) {
    const graph = randomGraph(dice, Object.keys(SHAPES), { groups: false, loops: false })
    await writeFile(`${stem}.fodg`, sourceOf(graph, dice))
    graphs.push(graph)
  }
  const profile = await mkdtemp(join(tmpdir(), 'kedge-soffice-'))
  for (const format of ['png', 'pdf', 'svg']) {
    const flags = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--headless', '--convert-to', format]
    await execute([
      'soffice',
      ...flags,
      '--outdir',
      dirname(drawings[0]!.stem),
      ...drawings.map(({ stem }) => `${stem}.fodg`),
    ])
  }
  await rm(profile, { recursive: true })
  for (const { stem, dice } of drawings) {
    if (dice.chance(0.3)) await execute(['pdftoppm', '-png', '-singlefile', '-r', '150', `${stem}.pdf`, stem])
  }
  return graphs
}

/** Each vertex's column and row: a row after its first parent's, in the nearest column that is free. */
function cellsOf({ vertices, edges }: Graph, isDownward: boolean): Map<string, Point> {
  const cells = new Map<string, Point>()
  for (const { id } of vertices) {
    const [lane, step] = cells.get(edges.find(({ to }) => to === id)?.from ?? '') ?? [0, -1]
    const isFree = (own: number) => ![...cells.values()].some((cell) => cell[0] === own && cell[1] === step + 1)
    cells.set(id, [[0, 1, -1, 2, -2, 3, -3, 4, -4].map((aside) => lane + aside).find(isFree)!, step + 1])
  }
  const first = Math.min(...[...cells.values()].map(([lane]) => lane))
  return new Map([...cells].map(([id, [lane, step]]) => [id, isDownward ? [lane - first, step] : [step, lane - first]]))
}

/**
 * The glue points of each edge. As a person would, it takes no route through a shape, and lets connectors share a point
 * only if they all leave it or all arrive. An edge that finds no room is taken out of the graph.
 */
function glue(graph: Graph, cells: Map<string, Point>, isDownward: boolean): [start: number, end: number][] {
  const uses = new Map<string, string>()
  const glued: [number, number][] = []
  const bars: { level: number; span: number[]; from: string; to: string }[] = []
  graph.edges = graph.edges.filter(({ from, to, directed, mutual, dashed }, index) => {
    const [a, b] = [cells.get(from)!, cells.get(to)!]
    const [across, down] = [b[0] - a[0], b[1] - a[1]]
    const upright: [number, number] = down > 0 ? [BOTTOM, TOP] : [TOP, BOTTOM]
    const level: [number, number] = across > 0 ? [RIGHT, LEFT] : [LEFT, RIGHT]
    const [onward, aside] = isDownward ? [down, across] : [across, down]
    const isClear = (...route: Point[]) =>
      [...cells.values()].every(
        (cell) =>
          cell === a || cell === b || route.slice(1).every((end, at) => distanceToSegment(cell, route[at]!, end) > 0.6),
      )
    const routes: [number, number][] = []
    const [lane, step] = isDownward ? ([0, 1] as const) : ([1, 0] as const)
    const bar = { level: a[step] + b[step], span: [a[lane], b[lane]].sort((x, y) => x - y), from, to }
    // Where the crossbars of two trunks run together, no reader can tell which leads where.
    const isTangled = bars.some(
      (other) =>
        other.level === bar.level &&
        other.from !== from &&
        other.span[0]! <= bar.span[1]! &&
        bar.span[0]! <= other.span[1]! &&
        (other.to !== to || bars.some((third) => third !== other && third.from === other.from)),
    )
    if (Math.abs(onward) === 1 ? !isTangled : aside === 0 && isClear(a, b)) routes.push(isDownward ? upright : level)
    if (onward === 0 && isClear(a, b)) routes.push(isDownward ? level : upright)
    if (across && down && isClear(a, b)) {
      if (isClear(a, [b[0], a[1]], b)) routes.push([level[0], upright[1]])
      if (isClear(a, [a[0], b[1]], b)) routes.push([upright[0], level[1]])
    }
    const [leaving, arriving] = directed && !mutual && !dashed ? ['out', 'in'] : [`${index}`, `${index}`]
    const isOpen = (place: string, use: string) => (uses.get(place) ?? use) === use
    const route = routes.find(([start, end]) => isOpen(from + start, leaving) && isOpen(to + end, arriving))
    if (!route) return false
    uses.set(from + route[0], leaving).set(to + route[1], arriving)
    if (Math.abs(onward) === 1) bars.push(bar)
    return glued.push(route)
  })
  return glued
}

function sourceOf(graph: Graph, dice: Dice): string {
  const isDownward = dice.chance(0.7)
  const cells = cellsOf(graph, isDownward)
  // Connectors that share a point and fan out would hide which of them is dashed or bare.
  for (const edge of graph.edges.slice(0, graph.vertices.length - 1)) {
    if (graph.edges.some((other) => other !== edge && other.from === edge.from)) {
      Object.assign(edge, { directed: true, mutual: false, dashed: false })
    }
  }
  const glued = glue(graph, cells, isDownward)
  graph.vertices = graph.vertices.filter(({ id }) => graph.edges.some(({ from, to }) => from === id || to === id))
  const pitch = [WIDE + dice.pick([2, 2.6]), HIGH + dice.pick([1.5, 2, 2.4])] as const
  const extent = (axis: 0 | 1) => Math.max(...[...cells.values()].map((cell) => cell[axis])) * pitch[axis] + 2 * MARGIN
  const paint = dice.pick(['default', 'default', 'white', 'pale', 'deep'])
  const type = dice.pick(['standard', 'standard', 'standard', 'line', 'line', 'curve', 'lines'])
  const font = `fo:font-family="${dice.pick(['Liberation Sans', 'Liberation Sans', 'Liberation Serif', 'DejaVu Sans'])}"`
  const size = `fo:font-size="${dice.pick([10, 11, 12, 12, 14])}pt"`
  const line = `svg:stroke-color="${dice.pick(['#000000', '#3465a4'])}" svg:stroke-width="${dice.pick([0, 0, 0.03, 0.05])}cm"`
  const marker = dice.pick(['Arrow', 'Arrow', ...Object.keys(MARKERS)])
  const markerWidth = dice.pick([0.2, 0.25, 0.3])
  const head = (end: string) => `draw:marker-${end}="${marker}" draw:marker-${end}-width="${markerWidth}cm"`

  const styles: string[] = []
  const styled = (graphic: string) =>
    `draw:style-name="s${styles.push(`<style:style style:name="s${styles.length + 1}" style:family="graphic">
      <style:graphic-properties ${graphic} draw:textarea-vertical-align="middle" draw:textarea-horizontal-align="center"
        draw:auto-grow-height="false" fo:wrap-option="no-wrap"/>
    </style:style>`)}"`
  const inks = ['000000', 'ffffff'].map(
    (
      ink,
    ) => `<style:style style:name="p${ink}" style:family="paragraph"><style:paragraph-properties fo:text-align="center"/>
      <style:text-properties ${font} ${size} fo:color="#${ink}"/></style:style>`,
  )
  const paragraphs = (text = '', ink = '000000') =>
    text.replaceAll('>', '&gt;').replace(/.+/g, `<text:p text:style-name="p${ink}">$&</text:p>`)
  const shapes = graph.vertices.map(({ id, text, shape }) => {
    const [x, y] = cells.get(id)!.map((place, axis) => MARGIN + place * pitch[axis]!)
    const fill = { default: '#729fcf', white: '#ffffff', pale: dice.pick(PALE), deep: dice.pick(DEEP) }[paint]
    const outline = paint === 'deep' ? 'draw:stroke="none"' : `draw:stroke="solid" ${line}`
    const style = styled(`draw:fill="solid" draw:fill-color="${fill}" ${outline}`)
    return `<draw:custom-shape draw:id="${id}" ${style} svg:x="${x}cm" svg:y="${y}cm" svg:width="${WIDE}cm" svg:height="${HIGH}cm">
      ${paragraphs(text, paint === 'deep' ? 'ffffff' : undefined)}<draw:enhanced-geometry draw:type="${SHAPES[shape!]}"/></draw:custom-shape>`
  })
  const connectors = graph.edges.map(({ from, to, text, directed, mutual, dashed }, index) => {
    const stroke = dashed ? 'draw:stroke="dash" draw:stroke-dash="Dash"' : 'draw:stroke="solid"'
    const style = styled(`${stroke} ${line} ${directed ? head('end') : ''} ${mutual ? head('start') : ''}`)
    return `<draw:connector ${style} draw:type="${type}" draw:start-shape="${from}" draw:start-glue-point="${glued[index]![0]}"
      draw:end-shape="${to}" draw:end-glue-point="${glued[index]![1]}">${paragraphs(text)}</draw:connector>`
  })
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(' ')} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.graphics">
<office:styles><draw:marker draw:name="${marker}" ${MARKERS[marker as keyof typeof MARKERS]}/>
<draw:stroke-dash draw:name="Dash" draw:style="rect" draw:dots1="1" draw:dots1-length="0.2cm" draw:distance="0.12cm"/></office:styles>
<office:automatic-styles><style:page-layout style:name="sheet"><style:page-layout-properties fo:margin="0cm"
  fo:page-width="${extent(0) + WIDE}cm" fo:page-height="${extent(1) + HIGH}cm"/></style:page-layout>
${[...inks, ...styles].join('\n')}</office:automatic-styles>
<office:master-styles><style:master-page style:name="Default" style:page-layout-name="sheet"/></office:master-styles>
<office:body><office:drawing><draw:page draw:master-page-name="Default">
${[...shapes, ...connectors].join('\n')}
</draw:page></office:drawing></office:body></office:document>`
}
