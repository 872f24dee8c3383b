// npx tsx bench/audio/make.ts DATA tune|held-out|whole FOLDER [SET…]
// Writes the assembled recordings that `npm run bench -- audio` scores, for `kedge eval` or for another tool.
import { HALVES, makeSet, SETS, type SetName } from './material.ts'
import { readSources, type Share } from './sources.ts'

const [data, share, parent, ...chosen] = process.argv.slice(2) as [string, Share, string, ...SetName[]]
const known = Object.keys(SETS) as SetName[]
if (!parent || ![...HALVES, 'whole'].includes(share) || chosen.some((set) => !known.includes(set))) {
  console.error(`usage: make.ts DATA tune|held-out|whole FOLDER [${known.join('|')}…]`)
  process.exit(2)
}
const sources = readSources(data, share)
for (const set of chosen.length > 0 ? chosen : known) console.log(await makeSet(set, sources, share, parent))
