// The time and memory of a diff.
import { join } from 'node:path'
import { diff } from 'kedge'
import { median } from '../../src/marks/collections.ts'
import { CAMERA_JPEG, costOf, enlarged, MEGAPIXELS_12, MEGAPIXELS_48, requirePhotoModels } from '../photos/support.ts'
import { type Part, table, timed } from '../support.ts'
import { pairsOf, SETS } from './index.ts'

const CALLS = 3

export const diffSpeed: Part = async ({ data, scratch }) => {
  await requirePhotoModels()
  const { before, after } = pairsOf(SETS[0]!, data)[0]!
  const pairs: [title: string, before: string, after: string][] = [['Two small photos', before, after]]
  for (const size of [MEGAPIXELS_12, MEGAPIXELS_48]) {
    const [first, second] = ['before', 'after'].map((side) => join(scratch, `${side}-${size[0]}.jpg`))
    await enlarged(before, size, 1).jpeg(CAMERA_JPEG).toFile(first!)
    await enlarged(after, size, 2).jpeg(CAMERA_JPEG).toFile(second!)
    pairs.push([`Two of ${(size[0] * size[1]) / 1e6} megapixels`, first!, second!])
  }
  const rows: string[][] = []
  for (const [title, ...pair] of pairs) rows.push([title, ...(await costOf(['diff', ...pair], 'change'))])
  for (const [at, [, ...pair]] of pairs.entries()) {
    for (const level of ['interpret', 'detect'] as const) {
      const times: number[] = []
      while (times.length <= CALLS) times.push(await timed(() => diff(...pair, { level })))
      rows[at]!.push((median(times.slice(1)) / 1000).toFixed(2))
    }
  }
  return {
    'diff-speed': table([
      ['', 'The command, s', 'Its peak memory, MB', 'A later call, s', 'Regions alone, s'],
      ...rows,
    ]),
  }
}
