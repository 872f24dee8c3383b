// What slides say, as HTML beside its true text.
import { pathToFileURL } from 'node:url'
import katex from 'katex'
import type { Dice } from '../../figures/diagrams/graph.ts'
import { highlighted, LISTINGS, listingOf } from './editor.ts'
import { escaped } from './photograph.ts'
import { CHINESE, ENGLISH, FORMULAS, type Wording } from './wording.ts'

/** `steps` are the HTML of the body as it builds up. */
interface Body {
  steps: string[]
  text: string[]
}

interface Supply {
  dice: Dice
  words: Wording
  photos: string[]
  /** So many different points. */
  points(count: number): string[]
}

const BODIES = { cover, bullets, columns, table, formula, code, bars, lines, flow, photo }
export type Kind = keyof typeof BODIES
const MIX: Kind[] = ['bullets', 'bullets', 'bullets', 'columns', 'table', 'formula', 'code', 'bars', 'lines', 'flow']

export function slidesOf(dice: Dice, count: number, photos: string[]): (Body & { kind: Kind; title: string })[] {
  const words = dice.chance(0.15) ? CHINESE : ENGLISH
  const supply = { dice, words, photos, points: (count: number) => several(dice, words.points, count) }
  const titles = several(dice, words.titles, count)
  const kinds = several(dice, photos.length > 0 ? [...MIX, 'photo' as const] : MIX, count)
  return titles.map((own, index) => {
    const kind = index === 0 ? 'cover' : kinds[index]!
    return { kind, title: index > 1 && dice.chance(0.15) ? titles[index - 1]! : own, ...BODIES[kind](supply) }
  })
}

/** None comes again until all have come. */
function several<Item>(dice: Dice, items: Item[], count: number): Item[] {
  const left: Item[] = []
  return Array.from({ length: count }, () => {
    if (left.length === 0) left.push(...items)
    return left.splice(dice.whole(0, left.length - 1), 1)[0]!
  })
}

const tagged = (tag: string, texts: string[]) => texts.map((text) => `<${tag}>${escaped(text)}</${tag}>`).join('')

function cover({ dice, points }: Supply): Body {
  const text = [
    ...points(1),
    `${dice.pick(['Maria Lindqvist', 'Tomas Berger', 'Priya Nair'])}, ${dice.whole(2015, 2026)}`,
  ]
  return { steps: [tagged('p', text)], text }
}

function bullets({ dice, points }: Supply): Body {
  const [left, tag] = [points(9), dice.chance(0.2) ? 'ol' : 'ul']
  const items: string[][] = []
  while (left.length > 3 && items.length < 5) items.push(left.splice(0, dice.pick([1, 1, 2, 3])))
  const upTo = (shown: number) =>
    items.map(
      ([own, ...inner], at) =>
        `<li style="opacity: ${Number(at < shown)}">${escaped(own!)}<ul>${tagged('li', inner)}</ul></li>`,
    )
  const counts = dice.chance(0.5) ? items.map((_, at) => at + 1) : [items.length]
  return { steps: counts.map((shown) => `<${tag}>${upTo(shown).join('')}</${tag}>`), text: items.flat() }
}

function columns({ dice, words, points }: Supply): Body {
  const all = points(6)
  const sides = several(dice, words.terms, 2).map((head, side) => [
    head,
    ...all.slice(3 * side, 3 * side + dice.whole(2, 3)),
  ])
  const html = sides.map(([head, ...rest]) => `<div><h2>${head}</h2><ul>${tagged('li', rest)}</ul></div>`)
  return { steps: [`<div class="columns">${html.join('')}</div>`], text: sides.flat() }
}

function table({ dice, words, points }: Supply): Body {
  const head = several(dice, words.measures, dice.whole(3, 4))
  const rows = several(dice, words.terms, dice.whole(3, 5)).map((name) => [
    name,
    ...head.slice(1).map((_, column) => (dice.whole(10, 999) / 10 ** column).toFixed(column)),
  ])
  const html = [tagged('th', head), ...rows.map((row) => tagged('td', row))].join('<tr>')
  const note = points(dice.whole(0, 1))
  const text = [...[head, ...rows].map((row) => row.join(' ')), ...note]
  return { steps: [`<table><tr>${html}</table>${tagged('p', note)}`], text }
}

function formula({ dice, points }: Supply): Body {
  const [formulas, said] = [several(dice, FORMULAS, 2), points(2)]
  const html = formulas.map(
    (latex, at) => tagged('p', [said[at]!]) + katex.renderToString(latex, { displayMode: true }),
  )
  return { steps: [html.join('')], text: formulas.flatMap((latex, at) => [said[at]!, latex]) }
}

function code({ dice, points }: Supply): Body {
  const blocks = listingOf(dice.pick(LISTINGS)).split(/\n\n+(?=\S)/)
  const source = blocks.slice(dice.whole(1, blocks.length - 2)).join('\n\n')
  const shown = source.split('\n').slice(0, dice.whole(7, 13)).join('\n').trimEnd()
  const lead = points(dice.whole(0, 1))
  return { steps: [`${tagged('p', lead)}<pre>${highlighted(shown)}</pre>`], text: [...lead, shown] }
}

/** The true text of a chart is what is printed on it. */
function chart(names: string[], marks: (places: [x: number, y: number][]) => string, dice: Dice): Body {
  const ticks = [100, 80, 60, 40, 20, 0]
  const [xOf, yOf] = [(at: number) => 100 + (800 * (at + 0.5)) / names.length, (value: number) => 420 - 4 * value]
  const html = [
    ...ticks.map(
      (tick) => `<text x="66" y="${yOf(tick) + 7}">${tick}</text><path d="M92 ${yOf(tick)}h8" stroke="gray"/>`,
    ),
    ...names.map((name, at) => `<text x="${xOf(at)}" y="455">${name}</text>`),
    marks(names.map((_, at) => [xOf(at), yOf(dice.whole(15, 95))])),
    '<path d="M100 20V420H900" fill="none" stroke="currentColor" stroke-width="2"/>',
  ]
  return { steps: [`<svg width="940" height="480">${html.join('')}</svg>`], text: [ticks.join(' '), names.join(' ')] }
}

function bars({ dice, words }: Supply): Body {
  const bar = ([x, y]: number[]) => `<path d="M${x! - 45} 420V${y}h90V420" fill="var(--accent)"/>`
  return chart(several(dice, words.terms, dice.whole(3, 5)), (places) => places.map(bar).join(''), dice)
}

function lines({ dice }: Supply): Body {
  const first = dice.whole(1995, 2018)
  const years = Array.from({ length: dice.whole(5, 8) }, (_, at) => `${first + at}`)
  return chart(
    years,
    (places) => `<polyline points="${places}" fill="none" stroke="var(--accent)" stroke-width="4"/>`,
    dice,
  )
}

function flow({ dice, words, points }: Supply): Body {
  const [names, lead] = [several(dice, words.terms, dice.whole(3, 4)), points(1)]
  const html = names.map(
    (name, at) => `<g transform="translate(${10 + 290 * at} 90)" stroke="currentColor" stroke-width="2.5">
      <rect width="200" height="90" rx="10" fill="#8883"/><text x="100" y="53" stroke="none">${name}</text>
      ${at > 0 ? '<path d="M-90 45h72v-8l16 8l-16 8v-8" fill="currentColor"/>' : ''}</g>`,
  )
  const svg = `<svg width="${290 * names.length - 70}" height="280">${html.join('')}</svg>`
  return { steps: [tagged('p', lead) + svg], text: [...lead, ...names] }
}

function photo({ dice, photos, points }: Supply): Body {
  const text = points(3)
  const sides = [`<ul>${tagged('li', text)}</ul>`, `<img src="${pathToFileURL(dice.pick(photos))}">`]
  return { steps: [`<div class="columns">${(dice.chance(0.7) ? sides : sides.reverse()).join('')}</div>`], text }
}
