import { readFile, rm, writeFile } from 'node:fs/promises'
import { pathToFileURL } from 'node:url'
import { PDFDocument } from 'pdf-lib'
import { findChromium, openPage } from '../../../src/engines/katex/chromium.ts'
import type { Graph } from '../../../src/evaluate/suites/diagrams/truth.ts'
import { execute } from '../../support.ts'
import { DEEP, type Dice, type Drawing, nested, PALE, randomGraph } from './graph.ts'

const BRACKETS: Record<string, [open: string, close: string]> = {
  rectangle: ['[', ']'],
  rounded: ['(', ')'],
  diamond: ['{', '}'],
  stadium: ['([', '])'],
  circle: ['((', '))'],
  hexagon: ['{{', '}}'],
  parallelogram: ['[/', '/]'],
  trapezoid: ['[/', '\\]'],
  cylinder: ['[(', ')]'],
}

interface Rendered {
  svg: string
  png: string
  width: number
  height: number
}

/** Runs in the browser. */
const RENDER = `async function render(id, source, config, scale, ground) {
  mermaid.initialize({ startOnLoad: false, ...config })
  document.body.innerHTML = (await mermaid.render(id, source)).svg
  const root = document.querySelector('svg')
  const [width, height] = [root.viewBox.baseVal.width + 16, root.viewBox.baseVal.height + 16].map(Math.ceil)
  root.setAttribute('viewBox', [root.viewBox.baseVal.x - 8, root.viewBox.baseVal.y - 8, width, height].join(' '))
  root.setAttribute('width', width)
  root.setAttribute('height', height)
  Object.assign(root.style, { backgroundColor: ground, maxWidth: '' })
  const svg = new XMLSerializer().serializeToString(root)
  const image = new Image()
  image.src = 'data:image/svg+xml,' + encodeURIComponent(svg)
  await image.decode()
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale })
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height)
  return { svg, png: canvas.toDataURL().split(',')[1], width, height }
}`

/** `script` is the path of a mermaid.min.js. */
export async function drawWithMermaid(drawings: Drawing[], script: string): Promise<Graph[]> {
  const page = await openPage('<!doctype html><body>')
  const [graphs, pictures]: [Graph[], Rendered[]] = [[], []]
  try {
    await page.evaluate(`${await readFile(script, 'utf8')}\n;${RENDER}; 0`)
    for (const [index, { stem, dice, graph: given }] of drawings.entries()) {
      const graph = given ?? randomGraph(dice, Object.keys(BRACKETS))
      const config = dice.chance(0.4) ? {} : configOf(dice)
      const ground = config.theme?.includes('dark') ? '#1e1e1e' : 'white'
      const source = sourceOf(graph, dice)
      const call = JSON.stringify([`d${index}`, source, config, dice.pick([1, 1, 2]), ground])
      const picture = await page.evaluate<Rendered>(`render(...${call})`)
      await writeFile(`${stem}.mmd`, `%% ${JSON.stringify(config)}\n${source}`)
      await writeFile(`${stem}.svg`, picture.svg)
      await writeFile(`${stem}.png`, Buffer.from(picture.png, 'base64'))
      graphs.push(graph)
      pictures.push(picture)
    }
  } finally {
    await page.close()
  }
  await print(drawings, pictures)
  return graphs
}

function configOf(dice: Dice): { theme?: string; [name: string]: unknown } {
  const curve = dice.pick([undefined, undefined, 'basis', 'basis', 'linear', 'rounded', 'step', 'monotoneY'])
  return {
    theme: dice.pick(['default', 'default', 'neutral', 'forest', 'dark', 'base', 'classic', 'neo', 'redux']),
    look: dice.pick([undefined, 'classic']),
    fontFamily: dice.pick([undefined, undefined, 'Arial', 'DejaVu Sans', 'Times New Roman']),
    flowchart: { curve },
  }
}

function sourceOf(graph: Graph, dice: Dice): string {
  const vertexLine = ({ id, text, shape }: Graph['vertices'][number]) =>
    shape === 'group' ? `subgraph ${id} ["${text}"]` : id + BRACKETS[shape!]!.join(`"${text.replace('\n', '<br>')}"`)
  const edgeLine = ({ from, to, text, directed, mutual, dashed }: Graph['edges'][number]) => {
    const [arrow, line] = dashed ? ['-.->', '-.-'] : dice.chance(0.05) ? ['==>', '==='] : ['-->', '---']
    return `${from} ${mutual ? '<' : ''}${directed ? arrow : line}${text ? `|"${text}"|` : ''} ${to}`
  }
  const painted = dice.chance(0.2) ? graph.vertices.filter(({ shape }) => shape !== 'group' && dice.chance(0.5)) : []
  const paint = () => (dice.chance(0.6) ? `${dice.pick(PALE)},color:#000` : `${dice.pick(DEEP)},color:#fff`)
  return [
    `flowchart ${dice.pick(['TD', 'TD', 'TD', 'LR', 'LR', 'BT', 'RL'])}`,
    ...nested(graph, vertexLine, 'end'),
    ...graph.edges.map(edgeLine),
    ...painted.map(({ id }) => `style ${id} fill:${paint()}`),
  ].join('\n')
}

/** Prints all the pictures in one run, each on a page of its own size, and saves each page as a file. */
async function print(drawings: Drawing[], pictures: Rendered[]): Promise<void> {
  const all = `${drawings[0]!.stem}-all`
  const pages = pictures.map(
    ({ svg, width, height }, index) =>
      `<style>@page p${index} { size: ${width + 2}px ${height + 2}px; margin: 0 }</style>
      <div style="page: p${index}; display: flex; print-color-adjust: exact">${svg}</div>`,
  )
  await writeFile(`${all}.html`, `<!doctype html><meta charset="utf-8"><body style="margin: 0">${pages.join('')}`)
  const flags = ['--headless', '--no-pdf-header-footer', '--host-resolver-rules=MAP * ~NOTFOUND']
  if (process.getuid?.() === 0) flags.push('--no-sandbox')
  await execute([findChromium(), ...flags, `--print-to-pdf=${all}.pdf`, pathToFileURL(`${all}.html`).href])
  const printed = await PDFDocument.load(await readFile(`${all}.pdf`))
  if (printed.getPageCount() !== drawings.length) throw new Error(`${all}.pdf has not one page for each diagram`)
  for (const [index, { stem }] of drawings.entries()) {
    const single = await PDFDocument.create()
    single.addPage((await single.copyPages(printed, [index]))[0])
    await writeFile(`${stem}.pdf`, await single.save())
  }
  await Promise.all([rm(`${all}.html`), rm(`${all}.pdf`)])
}
