// Prints the specimens badly, many times over, and writes what the classifier would be told of each print.
// npx tsx scripts/symbols/samples.ts FOLDER [COUNT]
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { groupBy, median } from '../../src/marks/collections.ts'
import { FEATURES, featuresOf } from '../../src/marks/symbols/features.ts'
import { between, type Ink, inkFrom, piecesOf } from '../../src/marks/symbols/ink.ts'
import { about, endOf, heightOf, pick, place, print, random, widthOf, within } from './press.ts'
import { type Specimen, setSpecimens } from './specimens.ts'

const [folder, amount = '1200000'] = process.argv.slice(2) as [string, string?]
mkdirSync(folder, { recursive: true })

const faces = setSpecimens(folder)
const byName = groupBy(faces.flat(), ({ name }) => name)
/** How often a kind of symbol is drawn, against one that is rare. */
const SHARES: [RegExp, number][] = [
  [/^[()12=+]u|^[xy]i/, 9],
  [/^[a-z]i|^[\d[\]{}∫√,.′|≠]u/, 5],
  [/^[a-z∂∑/″Γ→]u|^[A-Zα-ωϕ]i/, 2.5],
]
const shareOf = (name: string) => SHARES.find(([pattern]) => pattern.test(name))?.[1] ?? 1
const urn = [...byName.keys()].flatMap((name) => Array<string>(shareOf(name) * 2).fill(name))
const anySpecimen = () => pick(byName.get(pick(urn))!)
function plainSpecimen(): Specimen {
  const one = anySpecimen()
  return one.enlarged ? plainSpecimen() : one
}

/** What is no symbol: neighbours together, a fraction, or a part of a symbol. */
function junk(em: number): Ink | undefined {
  const kind = random()
  const first = place(plainSpecimen())
  if (kind < 0.55) {
    const line = [first]
    for (let more = pick([1, 1, 1, 1, 2, 3]); more > 0; more--) {
      const [y, size] = pick([
        [0, 1],
        [0, 1],
        [0, 1],
        [-0.4, 0.68],
        [0.2, 0.68],
      ]) as [number, number]
      line.push(place(plainSpecimen(), endOf(line.at(-1)!) + within(-0.1, 0.1), y, size))
    }
    if (random() < 0.15 && first.specimen.name !== '′u') {
      const prime = pick(byName.get('′u')!)
      const isAfter = random() < 0.6
      line.splice(1, 9, place(prime, isAfter ? endOf(first) + within(-0.05, 0.08) : -within(0.05, 0.22), -0.36, 0.7))
    }
    return print(line, em)
  }
  if (kind < 0.72) {
    const stack = [
      pick([first, place(pick(byName.get(pick(['−u', '.u', '1u']))!))]),
      place(pick([plainSpecimen(), pick(byName.get('−u')!)])),
    ]
    if (stack.every(({ specimen }) => /^[−.=<>∼+ıl,]/.test(specimen.name))) return undefined
    if (random() < 0.3) stack.splice(1, 0, place(pick(byName.get('−u')!)))
    let y = 0
    for (const one of stack) {
      Object.assign(one, { x: about(0.06) - (endOf(one) - one.x) / 2, y: y - one.specimen.top })
      y += heightOf(one.specimen) + within(0, 0.3)
    }
    return print(stack, em)
  }
  const ink = print([first], em)
  if (!ink || /^[−=.,′|]/.test(first.specimen.name)) return undefined
  const share = within(0.3, 0.7)
  const [x, y] = [Math.round(ink.left + (ink.right - ink.left) * share), ink.top + (ink.bottom - ink.top) * share]
  const [isFirst, isLevel] = [random() < 0.5, random() < 0.25]
  const runs = isLevel
    ? ink.runs.filter((run) => run.y < y === isFirst)
    : between(
        ink,
        () => (isFirst ? 0 : x),
        () => (isFirst ? x : Infinity),
      )
  const part = pick(piecesOf(runs))
  return part && part.area > ink.area * 0.15 && part.area < ink.area * 0.65 ? part : undefined
}

/** A symbol, now and then as a cut leaves it: with an edge lost, or with a sliver of its neighbour. */
function symbol(specimen: Specimen, em: number): Ink | undefined {
  const own = place(specimen)
  if (specimen.name[0] === '≠' && random() < 0.4) {
    // Old books strike the sign upright.
    const sign = place(pick(byName.get('=u')!))
    return print(
      [sign, place(pick(byName.get('|u')!.filter((one) => !one.enlarged)), endOf(sign) / 2 - 0.02, -0.06, 0.7)],
      em,
    )
  }
  if (random() > 0.15 || widthOf(specimen) < 0.3) return print([own], em)
  const other = place(plainSpecimen())
  const isAfter = random() < 0.5
  other.x = isAfter ? endOf(own) - 0.02 : 0.02 - endOf(other)
  const ink = print([own, other], em)
  if (!ink) return undefined
  const kept = Math.round((endOf(own) + within(-0.04, 0.06)) * em)
  const cut = inkFrom(
    between(
      ink,
      () => (isAfter ? 0 : ink.right - kept),
      () => (isAfter ? ink.left + kept : Infinity),
    ),
  )
  return piecesOf(cut.runs).sort((a, b) => b.area - a.area)[0]
}

/** Old books cast small fractions as one piece of type, whose parts run together. */
const CAST = ['12', '13', '23', '32', '14', '34', '52', '43', 'π2']

function cast(figures: string, em: number): Ink | undefined {
  const face = pick(faces)
  const [upper, lower] = [...figures].map((figure) =>
    face.find(({ name }) => name === figure + (figure === 'π' ? 'i' : 'u')),
  )
  if (!upper || !lower) return undefined
  const [size, gap, wider] = [within(0.5, 0.62), within(0, 0.08), within(1, 1.35)]
  const parts = [place(upper, 0, -0.27 - gap, size), place(lower, 0, -0.23 + gap + size * 0.69, size)]
  for (const part of parts) part.across *= wider
  const bar = place(pick(byName.get('−u')!), 0, 0, 1)
  Object.assign(bar, {
    across: within(0.26, 0.42) / widthOf(bar.specimen),
    y: -0.25 - (bar.specimen.top + bar.specimen.bottom) / 2,
  })
  const line = random() < 0.85 ? [...parts, bar] : parts
  for (const part of line) part.x = about(0.01) - endOf(part) / 2
  return print(line, em)
}

const names = ['', ...byName.keys(), ...CAST.map((figures) => `${figures}f`)]
const total = Number(amount)
const [features, labels] = [new Uint8ClampedArray(total * FEATURES), new Uint16Array(total)]
for (let made = 0; made < total; ) {
  const em = within(13, 40)
  const specimen = random() < 0.27 ? undefined : anySpecimen()
  // Other figures than those of a cast fraction make junk.
  const figures =
    random() < 0.04 && pick(['12', ...CAST, ...[0, 1, 2].map(() => `${pick([...'1123579'])}${pick([...'56789'])}`)])
  const ink = figures ? cast(figures, em * 1.3) : specimen ? symbol(specimen, em) : junk(em)
  if (!ink) continue
  const size = pick([1, 1, 1, 1, 0.85, 0.7, 0.7, 0.52]) * Math.exp(about(0.08))
  features.set(
    featuresOf(ink, (figures ? em * 1.3 : em) / size).map((feature) => feature * 160),
    made * FEATURES,
  )
  labels[made++] = Math.max(0, names.indexOf(figures ? `${figures}f` : (specimen?.name ?? '')))
}
const reachOf = (name: string, edge: 'top' | 'bottom') =>
  Math.round(median(byName.get(name)!.flatMap((one) => (one.enlarged ? [] : one[edge]))) * 100)
const kinds = names
  .slice(1)
  .map((name) => name + (byName.has(name) ? `${reachOf(name, 'top')},${reachOf(name, 'bottom')}` : '-70,20'))
writeFileSync(join(folder, 'kinds.txt'), kinds.join(' '))
writeFileSync(join(folder, 'features.bin'), features)
writeFileSync(join(folder, 'labels.bin'), labels)
