// Makes charts with known values, by matplotlib, gnuplot and LibreOffice, in the layout that `kedge eval charts` reads.
//   tsx bench/figures/charts.ts FOLDER [--each 36] [--seed 1] [--to pdf|svg|png] [--printed]
// PYTHON names an interpreter that has matplotlib.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { seededRandom } from '../../src/marks/random.ts'
import { execute, ROOT } from '../support.ts'
import { gnuplotScript } from './charts/gnuplot.ts'
import { officeDrawing } from './charts/office.ts'
import { type Spec, specOf } from './charts/specs.ts'

/** Draws each chart into `folder`. */
type Producer = (specs: Spec[], folder: string, ending: 'pdf' | 'svg', scratch: string) => Promise<unknown>

export const PRODUCERS: Record<string, Producer> = {
  async matplotlib(specs, folder, ending, scratch) {
    const list = join(scratch, 'specs.json')
    await writeFile(list, JSON.stringify(specs))
    await execute([process.env.PYTHON ?? 'python3', join(ROOT, 'bench/figures/charts/draw.py'), list, folder, ending])
  },
  async gnuplot(specs, folder, ending, scratch) {
    const script = join(scratch, 'charts.gp')
    await writeFile(script, specs.map((spec) => gnuplotScript(spec, join(folder, `${spec.name}.${ending}`))).join(''))
    await execute(['gnuplot', script])
  },
  async libreoffice(specs, folder, ending, scratch) {
    const files = specs.map(({ name }) => join(scratch, `${name}.fodg`))
    for (const [at, file] of files.entries()) await writeFile(file, officeDrawing(specs[at]!))
    const profile = `-env:UserInstallation=file://${scratch}/profile`
    await execute(['soffice', profile, '--headless', '--convert-to', ending, '--outdir', folder, ...files])
  },
}

/** Dots per inch. */
const RESOLUTIONS = [96, 110, 130]

function csvOf({ keys, series, keyTitle }: Spec): string {
  const rows = keys.map((key, row) => [key, ...series.map(({ values }) => values[row])])
  const header = [keyTitle, ...series.map(({ name }) => name)]
  return `${[header, ...rows].map((cells) => cells.join(',')).join('\n')}\n`
}

export async function makeCharts(folder: string, { each = 36, seed = 1, to = 'pdf', printed = false } = {}) {
  const scratch = await mkdtemp(join(tmpdir(), 'kedge-charts-'))
  const random = seededRandom(seed)
  const index: object[] = []
  await mkdir(folder, { recursive: true })
  try {
    for (const [producer, produce] of Object.entries(PRODUCERS)) {
      const specs = Array.from({ length: each }, (_, at) => specOf(`${producer}-${seed}-${at}`, at, random, printed))
      await produce(specs, to === 'png' ? scratch : folder, to === 'svg' ? to : 'pdf', scratch)
      for (const [at, spec] of specs.entries()) {
        const { name, form } = spec
        const resolution = String(RESOLUTIONS[at % RESOLUTIONS.length])
        if (to === 'png')
          await execute([
            'pdftoppm',
            '-png',
            '-singlefile',
            '-r',
            resolution,
            join(scratch, `${name}.pdf`),
            join(folder, name),
          ])
        await writeFile(join(folder, `${name}.csv`), csvOf(spec))
        index.push({ file: `${name}.${to}`, table: `${name}.csv`, type: form, publisher: producer })
      }
    }
    await writeFile(join(folder, 'index.json'), JSON.stringify(index, null, 1))
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

if (process.argv[1] === join(ROOT, 'bench/figures/charts.ts')) {
  const text = { type: 'string' } as const
  const options = { each: text, seed: text, to: text, printed: { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (!positionals[0]) throw new Error('name the folder to write into')
  await makeCharts(resolve(positionals[0]), {
    ...values,
    each: Number(values.each ?? 36),
    seed: Number(values.seed ?? 1),
  })
}
