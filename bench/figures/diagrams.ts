// Draws random graphs with real producers, for `kedge eval diagrams`:
//   tsx bench/figures/diagrams.ts FOLDER [--seed 1] [--count 40] [--only mermaid] [--mermaid another/mermaid.min.js]
import { mkdir, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from '../support.ts'
import { type Drawing, diceOf } from './diagrams/graph.ts'
import { drawWithGraphviz } from './diagrams/graphviz.ts'
import { drawWithLibreOffice } from './diagrams/libreoffice.ts'
import { drawWithMermaid } from './diagrams/mermaid.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '40' },
    only: { type: 'string' },
    mermaid: { type: 'string', default: join(ROOT, 'node_modules/mermaid/dist/mermaid.min.js') },
  },
})
if (positionals.length !== 1) throw new Error('name one folder to draw into')
const folder = resolve(positionals[0]!)
await mkdir(folder, { recursive: true })

const producers = {
  mermaid: (drawings: Drawing[]) => drawWithMermaid(drawings, values.mermaid),
  graphviz: drawWithGraphviz,
  libreoffice: drawWithLibreOffice,
}
for (const [name, draw] of Object.entries(producers)) {
  if (values.only && values.only !== name) continue
  const drawings = Array.from({ length: Number(values.count) }, (_, index) => ({
    stem: join(folder, `${name}-${String(index).padStart(3, '0')}`),
    dice: diceOf(`${values.seed} ${name} ${index}`),
  }))
  for (const [index, graph] of (await draw(drawings)).entries()) {
    await writeFile(`${drawings[index]!.stem}.json`, JSON.stringify(graph))
  }
}
