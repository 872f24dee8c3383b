import { writeFile } from 'node:fs/promises'
import type { Graph } from '../../../src/evaluate/suites/diagrams/truth.ts'
import { execute } from '../../support.ts'
import { DEEP, type Dice, type Drawing, nested, PALE, randomGraph } from './graph.ts'

const SHAPES: Record<string, string> = {
  rectangle: 'box',
  ellipse: 'ellipse',
  diamond: 'diamond',
  rounded: 'box',
  circle: 'circle',
  hexagon: 'hexagon',
  parallelogram: 'parallelogram',
  trapezoid: 'trapezium',
  cylinder: 'cylinder',
  none: 'plaintext',
}

export async function drawWithGraphviz(drawings: Drawing[]): Promise<Graph[]> {
  const graphs: Graph[] = []
  for (const { stem, dice, graph: given } of drawings) {
    const graph = given ?? randomGraph(dice, dice.chance(0.2) ? ['ellipse'] : Object.keys(SHAPES))
    await writeFile(`${stem}.dot`, sourceOf(graph, dice))
    await execute(['dot', `-Gdpi=${dice.pick([96, 96, 96, 150, 192])}`, '-Tpng', `-o${stem}.png`, `${stem}.dot`])
    await execute(['dot', '-Tpdf', `-o${stem}.pdf`, '-Tsvg', `-o${stem}.svg`, `${stem}.dot`])
    graphs.push(graph)
  }
  return graphs
}

function sourceOf(graph: Graph, dice: Dice): string {
  const isPlain = dice.chance(0.35)
  const vary = <Item>(usual: Item, ...others: Item[]) => (isPlain ? usual : dice.pick([usual, ...others]))
  const font = `fontname="${vary('Times-Roman', 'Helvetica', 'Arial', 'DejaVu Sans', 'Courier')}"`
  const paint = vary('none', 'pale', 'pale', 'borderless', 'deep')
  const head = vary('normal', 'normal', 'normal', 'vee', 'empty', 'open')
  // Graphviz sets labels far from edges that it routes at right angles.
  const splines = vary('spline', 'spline', 'polyline', graph.edges.some(({ text }) => text) ? 'spline' : 'ortho')
  const quoted = (text = '') => JSON.stringify(text)
  const vertexLine = ({ id, text, shape }: Graph['vertices'][number]) => {
    if (shape === 'group') {
      const look = vary('', 'style=filled; color=lightgrey', 'style=dashed', 'style=rounded; bgcolor="#eef5ff"')
      return `subgraph cluster_${id} { label=${quoted(text)}; ${look}`
    }
    const isFilled = paint !== 'none' && shape !== 'none'
    const fill = dice.pick(paint === 'deep' ? DEEP : PALE.slice(0, paint === 'borderless' ? 4 : undefined))
    const style = [shape === 'rounded' && 'rounded', isFilled && 'filled'].filter(Boolean).join()
    const colors = `fillcolor="${fill}" ${paint === 'pale' ? '' : `color="${fill}"`} ${paint === 'deep' ? 'fontcolor=white' : ''}`
    return `${id} [label=${quoted(text)} shape=${SHAPES[shape!]} style="${style}" ${isFilled ? colors : ''}]`
  }
  const edgeLine = ({ from, to, text, directed, mutual, dashed }: Graph['edges'][number]) => {
    const style = dashed ? dice.pick(['dashed', 'dashed', 'dotted']) : !isPlain && dice.chance(0.07) ? 'bold' : 'solid'
    const way = mutual ? 'both' : directed ? 'forward' : 'none'
    return `${from} -> ${to} [${text ? `label=${quoted(text)}` : ''} dir=${way} style=${style}]`
  }
  return [
    `digraph { rankdir=${dice.pick(['TB', 'TB', 'TB', 'LR', 'LR', 'BT', 'RL'])}; splines=${splines}; ${font}`,
    `node [${font} fontsize=${vary(14, 11, 12, 16)} penwidth=${vary(1, 1, 2)}]`,
    `edge [${font} fontsize=${vary(14, 10, 12)} arrowhead=${head} arrowtail=${head} arrowsize=${vary(1, 1, 0.7)}`,
    `  color="${vary('black', 'black', 'gray40', '#1565c0')}"]`,
    ...nested(graph, vertexLine, '}'),
    ...graph.edges.map(edgeLine),
    '}',
  ].join('\n')
}
