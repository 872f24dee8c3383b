import { describe, expect, test } from 'vitest'
import { compareCharts } from '../../src/compare/chart/index.ts'
import { compareDiagrams } from '../../src/compare/diagram/index.ts'
import { samenessIn } from '../../src/compare/parts/names.ts'
import { walk } from '../../src/record/walk.ts'
import { chart, diagram, edge, text, vertex } from '../figures/nodes.ts'
import { kedge, scratch } from '../support/run.ts'

const told = (compare, before, after) =>
  compare([before, after].map((figure) => ({ width: 612, height: 792, figure })))?.found.map(
    ({ change, label, subject, aspect, before, after }) =>
      [change, label, subject, aspect, before, after].filter(Boolean).join(' | '),
  )

function byOcr(figure) {
  for (const part of walk([figure])) if (part.text) part.confidence = 0.95
  return figure
}

describe('two charts', () => {
  const rowsOf = (table) => table.split('/').map((row) => row.split(','))
  const bars = (table, fields?) => chart('bar', rowsOf(table), fields)
  const SALES = ',North,South/Jan,~12.0,~30.5/Feb,~18.2,~25.1/Mar,~21.4,~40.0'

  test.each([
    ['~18.2', '~18.3', []],
    ['~18.2', '18', []],
    ['~18.2', '~20.0', ['altered | value | North, Feb | ≈18.2 | ≈20.0']],
    ['~18.2', '', ['removed | value | North, Feb | ≈18.2']],
    ['South', 'Abroad', ['altered | series | South | Abroad']],
    ['Feb', 'Other', ['altered | category | Feb | Other']],
    ['Jan,~12.0,~30.5', 'Apr,~5.0,~9.0', ['removed | category | Jan', 'added | category | Apr']],
    [/,(South|~30.5|~25.1|~40.0)/g, '', ['removed | series | South']],
  ])('with %s as "%s"', (from, to, expected) => {
    expect(told(compareCharts, bars(SALES), bars(SALES.replace(from, to)))).toEqual(expected)
  })

  test('printed values differ by any digit', () => {
    expect(told(compareCharts, bars(',/A,1200/B,980'), bars(',/A,1201/B,980'))).toEqual([
      'altered | value | A | 1200 | 1201',
    ])
  })

  test('another order, another scale and a stray tick are no change', () => {
    const sorted = ',South,North/Mar,~40.0,~21.4/Jan,~30.5,~12.0/Feb,~25.1,~18.2'
    const fields = { axes: { value: { scale: 'log' } }, texts: [text('note', '1,000'), text('tick', '10')] }
    expect(told(compareCharts, bars(SALES), bars(sorted, fields))).toEqual([])
  })

  test('their type and titles', () => {
    const before = bars(SALES, { texts: [text('title', 'Sales')], axes: { value: { title: 'Tonnes' } } })
    const after = chart('line', rowsOf(SALES), { texts: [text('title', 'Output'), text('source', 'Source: us')] })
    expect(told(compareCharts, before, after)).toEqual([
      'altered | chart | type | bar | line',
      'altered | title | Sales | Output',
      'removed | axis title | Tonnes',
      'added | source | Source: us',
    ])
  })

  test('points on a scale are paired by their place, and a line may be read at other places', () => {
    const line = (table) => chart('line', rowsOf(table), { axes: { category: { scale: 'linear' } } })
    const before = line(',/~0,~10.0/~50,~20.0/~100,~40.0')
    expect(told(compareCharts, before, line(',/~0.3,~10.0/~25,~15.0/~49.8,~20.0/~100,~45.0'))).toEqual([
      'altered | value | ≈100 | ≈40.0 | ≈45.0',
    ])
  })

  test('new values under the same names are a change, and under other names another chart', () => {
    const values = '/Jan,1,2/Feb,3,4/Mar,5,6'
    expect(told(compareCharts, bars(SALES), bars(`,North,South${values}`))).toHaveLength(6)
    expect(told(compareCharts, bars(SALES), bars(`,Coal,Wind${values}`))).toBeUndefined()
    expect(told(compareCharts, bars(SALES), bars(',North,South/Cats,1,2/Dogs,3,4'))).toBeUndefined()
  })
})

describe('two diagrams', () => {
  /** Such as 'A>B:label'. A name may end in its shape, in brackets, or in a mark that tells it from its namesake. */
  function flow(links) {
    const vertices = new Map()
    const named = (name) => {
      const [, own, shape] = /^(.*?)(?:\((\w+)\)|#\d)?$/.exec(name)
      return vertices.get(name) ?? vertices.set(name, vertex(own, shape)).get(name)
    }
    const edges = links.split(',').flatMap((link) => {
      const [from, to, label] = link.split(/[>:]/)
      const start = named(from)
      return to ? edge(start, named(to), label) : []
    })
    return diagram(...vertices.values(), ...edges)
  }
  const ORDER = 'Start>Paid?,Paid?>Ship:yes,Paid?>Remind:no,Remind>Paid?,Ship>End'

  test.each([
    [/Ship/g, 'Deliver', ['altered | vertex | Ship | Deliver']],
    [/Ship/g, 'Ship(hexagon)', ['altered | vertex | Ship | shape | rectangle | hexagon']],
    [/Ship/g, 'Ship(other)', []],
    [':yes', ':in full', ['altered | edge | Paid? → Ship | yes | in full']],
    ['Ship>End', 'End>Ship', ['altered | edge | direction | Ship → End | End → Ship']],
    ['Remind>Paid?', 'Remind>End', ['altered | edge | ends | Remind → Paid? | Remind → End']],
    [',Remind>Paid?', '', ['removed | edge | Remind → Paid?']],
    [':no', ',no(none)', []],
    [
      'Ship>End',
      'Ship>Bill,Bill>End',
      [
        'added | vertex | Bill',
        'removed | edge | Ship → End',
        'added | edge | Ship → Bill',
        'added | edge | Bill → End',
      ],
    ],
  ])('with %s as "%s"', (from, to, expected) => {
    expect(told(compareDiagrams, flow(ORDER), flow(ORDER.replace(from, to)))).toEqual(expected)
  })

  test('another order is no change, even of vertices that share a text', () => {
    const links = ['Load>Check#1', 'Check#1>Pack', 'Pack>Check#2', 'Check#2>Ship']
    expect(told(compareDiagrams, flow(links.join()), flow(links.toReversed().join()))).toEqual([])
  })

  test('a vertex that went to another group', () => {
    const group = (title, names) => vertex(title, 'group', ...names.map((name) => vertex(name)))
    const grouped = (front, back) => diagram(group('Front', front), group('Back', back))
    expect(told(compareDiagrams, grouped(['Page', 'Cache'], ['Store']), grouped(['Page'], ['Store', 'Cache']))).toEqual(
      ['altered | vertex | Cache | group | Front | Back'],
    )
  })

  test('a slip is a renaming only where no OCR was', () => {
    const slipped = () => flow(ORDER.replaceAll('Remind', 'Rernind'))
    expect(told(compareDiagrams, flow(ORDER), slipped())).toEqual(['altered | vertex | Remind | Rernind'])
    expect(told(compareDiagrams, flow(ORDER), byOcr(slipped()))).toEqual([])
  })

  test('that share only their start and end are unrelated', () => {
    expect(told(compareDiagrams, flow(ORDER), flow('Start>Boil,Boil>Stir,Stir>Serve,Serve>End'))).toBeUndefined()
  })
})

test.each([
  ['Send file', 'Send fi1e', true],
  ['Is it ok?', 'ls it ok', true],
  ['Validate', 'Valldale', true],
  ['Load data', 'Lead data', false],
  ['Stage 1', 'Stage 2', false],
  ['Q3 2021', 'Q4 2021', false],
  ['1.5', '15', false],
  ['-15 days', '15 days', false],
  ['size > 5', 'size < 5', false],
  ['审核通过', '审核未过', false],
])('read by OCR, "%s" and "%s" are the same: %s', (a, b, expected) => {
  expect(samenessIn([byOcr(vertex(a))])(a, b)).toBe(expected)
})

test('the command tells which bar grew, though the axis was rescaled', async () => {
  const svgOf = (values, top) => {
    const y = (value) => 250 - (200 * value) / top
    const ticks = [0, 1, 2, 3, 4].map((step) => (step * top) / 4)
    const bars = Object.entries(values).map(
      (
        [name, value],
        at,
      ) => `<rect x="${80 + at * 100}" y="${y(value)}" width="60" height="${250 - y(value)}" fill="#36c"/>
        <text x="${110 + at * 100}" y="268" text-anchor="middle">${name}</text>`,
    )
    return `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300" font-size="12" font-family="sans-serif">
      <path d="M50 50V250H380${ticks.map((tick) => `M45 ${y(tick)}h5`).join('')}" fill="none" stroke="black"/>
      ${ticks.map((tick) => `<text x="42" y="${y(tick) + 4}" text-anchor="end">${tick}</text>`).join('')}
      ${bars.join('')}</svg>`
  }
  const folder = scratch({
    'a.svg': svgOf({ Cats: 30, Dogs: 22, Fish: 9 }, 40),
    'b.svg': svgOf({ Cats: 30, Dogs: 70, Fish: 9 }, 80),
  })
  const { nodes } = JSON.parse((await kedge(folder, ['diff', 'a.svg', 'b.svg', '--to', 'json'])).stdout)
  expect(nodes).toMatchObject([
    { verdict: 'changed', by: 'chart' },
    { change: 'altered', label: 'value', subject: 'Dogs', before: '≈22.0', after: '≈70.0' },
  ])
})
