// Plane geometry, from vectors and from pictures of the same drawings.
import { parse, verify } from 'kedge'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { assign } from '../../src/figures/geometry/assign.ts'
import { readGeometry } from '../../src/figures/geometry/index.ts'
import { shapeOf } from '../../src/marks/plane.ts'
import { rendered } from '../scans/support.ts'
import { pdfWith } from '../support/pdf.ts'
import { kedge, scratch } from '../support/run.ts'
import { along, BLUE, names, nodesOf, PINK, pens, relationsOf, spell, step, text } from './geometry-support.ts'

const [A, B, C, D] = [
  [200, 100],
  [120, 220],
  [280, 220],
  [200, 220],
]
const O = [200, 180]
const on = (heading, radius = 70) => step(O, heading, radius)

const FIGURES = {
  'an isosceles triangle with its altitude': {
    draw: (p) => [
      p.path(A, B, C, A),
      p.dashed(A, D),
      p.square(A, D, C),
      p.ticks(2, A, B),
      p.ticks(2, A, C),
      p.bows(1, A, B, C),
      p.bows(1, B, C, A),
      names({ A: [A, -90], B: [B, 150], C: [C, 30], D: [D, 90] }),
      text('3x + 1', [160, 230]),
      text('14 in.', [220, 180]),
    ],
    lines: ['AB', 'AC', 'AD dashed', 'BDC'],
    marked: [
      'equal-angle ABD ACD',
      'equal-length AB AC',
      'length AD 14 in.',
      'length BD 3x + 1',
      'perpendicular AD CD',
    ],
    measured: ['collinear BDC', 'on-line BC D'],
  },
  'a triangle with a parallel, a dimension and a leader': {
    draw(p) {
      const [E, F] = [along(A, B), along(A, C)]
      return [
        p.path(A, B, C, A),
        p.path(E, F),
        p.arrows(1, E, F),
        p.arrows(1, B, C),
        names({ A: [A, -90], B: [B, 180], C: [C, 0], E: [E, 200], F: [F, -20] }),
        p.arrow([190, 245], [120, 245]),
        p.arrow([210, 245], [280, 245]),
        p.note([120, 239], [120, 251]),
        p.note([280, 239], [280, 251]),
        text('18', [200, 245]),
        p.arrow([232, 108], [201, 118]),
        text('(2y - 5)°', [262, 104]),
      ]
    },
    lines: ['AEB', 'AFC', 'BC', 'EF'],
    marked: ['angle EAF (2y - 5)°', 'length BC 18', 'parallel BC EF'],
  },
  'a circle with a shaded sector, an arc and a tangent': {
    draw: (p) => [
      p.sector(O, 70, -70, 70),
      p.arc(O, 70),
      p.dot(O),
      p.path(on(-70), O, on(0)),
      p.path(on(90), [310, 250]),
      p.dot(on(90)),
      names({ O: [O, 160], P: [on(-70), -70], Q: [on(0), 0], T: [on(90), 90], S: [[310, 250], 0] }),
      text('70°', on(-32, 27)),
      text('90°', on(40, 85)),
    ],
    lines: ['OP', 'OQ', 'ST'],
    marked: ['angle POQ 70°', 'arc-measure QOT 90°', expect.stringMatching(/^shaded [OPQ]{3}$/)],
    measured: ['on-circle O P', 'on-circle O Q', 'on-circle O T', 'parallel OQ ST', 'tangent O ST T'],
  },
  'rays and numbered angles': {
    draw: (p) => [
      p.ray(O, on(0, 100)),
      p.ray(O, on(180, 100)),
      p.ray(O, on(-55, 100)),
      ...[0, 180, -55].map((heading) => p.dot(on(heading))),
      names({ K: [on(180), 90], L: [O, 90], M: [on(0), 90], N: [on(-55), 200] }),
      text('1', on(-120, 13)),
      text('2', on(-25, 21)),
      text('m', [104, 170]),
    ],
    lines: ['KLM line m', 'LN ray'],
    marked: ['angle-name KLN 1', 'angle-name MLN 2'],
  },
  'a triangle with no names and a label along its side': {
    draw: (p) => [
      p.path(A, D, [360, 220], A),
      p.square(A, D, C),
      text('9 cm', [178, 160]),
      text('15 cm', step([280, 160], -53, 11), 37),
    ],
    lines: ['??', '??', '??'],
    marked: ['length ?? 15 cm', 'length ?? 9 cm', 'perpendicular ?? ??'],
  },
}

const pdfOf = (parts) => pdfWith(parts.join(''))
const pictureOf = async (parts) =>
  sharp(rendered(await pdfOf(parts), 150)).extract({ left: 160, top: 140, width: 640, height: 440 })
const FORMS = {
  vectors: (draw) => pdfOf(draw(pens())),
  'a black picture': async (draw) => (await pictureOf(draw(pens()))).png().toBuffer(),
  'a coloured JPEG': async (draw) => (await pictureOf(draw(pens(BLUE, PINK)))).jpeg({ quality: 90 }).toBuffer(),
}

function linesOf(record) {
  return nodesOf(record, 'line')
    .map(({ points, extent, dashed, label }) =>
      [spell(record, points), extent !== 'segment' && extent, dashed && 'dashed', label].filter(Boolean).join(' '),
    )
    .sort()
}

describe.each(Object.entries(FORMS))('from %s', (_, made) => {
  test.each(Object.entries(FIGURES))('%s', async (_, { draw, lines, marked, measured }) => {
    const record = await parse(await made(draw))
    expect(linesOf(record)).toEqual(lines)
    expect(relationsOf(record, 'marked')).toEqual(marked)
    if (measured) expect(relationsOf(record, 'measured')).toEqual(measured)
    expect(record.problems).toEqual([])
    expect(await verify(record)).toEqual([])
  })
})

const p = pens()

test('points, radii and values are where they were drawn, in the units of a box', async () => {
  const record = await parse(await pdfOf(FIGURES['a circle with a shaded sector, an arc and a tangent'].draw(p)))
  const [{ center, radius, points }] = nodesOf(record, 'circle')
  const { at } = nodesOf(record, 'point').find(({ id }) => id === center)
  expect([...at, radius]).toEqual([0.5, 0.3, 0.175].map((value) => expect.closeTo(value, 2)))
  expect(spell(record, points)).toBe('PQT')
  expect(nodesOf(record, 'relation').flatMap(({ value }) => value ?? [])).toEqual([70, 90])
})

test('a semicircle is an arc that runs clockwise, and a frame is no part of it', async () => {
  const frame = p.path([90, 80], [310, 80], [310, 220], [90, 220], [90, 80])
  const ends = names({ A: [on(180), 180], B: [on(0), 0], O: [O, 90] })
  const record = await parse(await pdfOf([frame, p.arc(O, 70, 180, 180), p.path(on(180), on(0)), p.dot(O), ends]))
  expect(nodesOf(record, 'arc').map(({ center, points }) => spell(record, [center, ...points]))).toEqual(['OAB'])
  expect(linesOf(record)).toEqual(['AOB'])
})

test('a figure in white on black is read as one in black on white', async () => {
  const { draw, marked } = FIGURES['an isosceles triangle with its altitude']
  const negative = await (await pictureOf(draw(p))).negate({ alpha: false }).png().toBuffer()
  expect(relationsOf(await parse(negative), 'marked')).toEqual(marked)
})

test('two radii that nearly line up are no brace', async () => {
  const [F, G] = [on(-84, 40), on(90, 40)]
  const chords = [F, G].map((foot) => p.path(step(foot, 0, 57), step(foot, 180, 57)))
  const radii = [p.path(F, on(-84, 3)), p.path(on(90, 3), G), p.dot(O), p.square(O, G, [300, 220])]
  const record = await parse(
    await pdfOf([
      p.arc(O, 70),
      ...chords,
      ...radii,
      names({ O: [O, 0], F: [F, -90], G: [G, 90] }),
      text('11', [188, 190]),
    ]),
    { as: 'geometry' },
  )
  expect(linesOf(record)).toEqual(expect.arrayContaining(['FO', 'GO']))
})

test('polygons are the outline and its cells, and never one that crosses itself', async () => {
  const polygonsOf = async (...parts) => {
    const record = await parse(await pdfOf(parts))
    return nodesOf(record, 'polygon').map(({ points }) => spell(record, points))
  }
  const corners = { A: [A, -90], B: [B, 150], C: [C, 30] }
  expect((await polygonsOf(p.path(A, B, C, A, D), names({ ...corners, D: [D, 90] }))).sort()).toEqual([
    'ABC',
    'ABD',
    'ACD',
  ])
  expect(await polygonsOf(p.path(A, C, B, [280, 100], A), names({ ...corners, E: [[280, 100], 0] }))).toEqual([])
})

test('the command writes the givens, and says which label it could not tie', async () => {
  const figure = FIGURES['an isosceles triangle with its altitude'].draw(p)
  const folder = scratch({ 'a.pdf': await pdfOf([...figure, text('7', [290, 110])]) })
  const { stdout, stderr } = await kedge(folder, ['a.pdf'])
  expect(stdout).toMatch(/(BD|DB) = 3x \+ 1/)
  expect(stderr).toContain('the label "7" is tied to nothing')
})

describe('what is not geometry', () => {
  const cells = [...'ABCXYZ'].map((letter, index) =>
    text(letter, [160 + (index % 3) * 20, 158 + Math.floor(index / 3) * 16]),
  )
  const OTHERS = {
    'a Venn diagram': [
      p.arc([170, 180], 50),
      p.arc([230, 180], 50),
      names({ A: [[134, 144], 225], B: [[266, 144], -45] }),
    ],
    'a pie': [
      p.arc(O, 70),
      p.path(on(0), O, on(108)),
      p.path(O, on(180)),
      text('30', on(54, 40)),
      text('20', on(144, 40)),
      text('50', on(270, 40)),
    ],
    'a graph': [A, B, C].flatMap((at, index, all) => [
      p.arc(at, 13),
      text('ABC'[index], at),
      p.path(along(at, all.at(index - 1), 0.09), along(at, all.at(index - 1), 0.91)),
    ]),
    'a table': [
      ...[150, 166, 182].map((y) => p.path([150, y], [210, y])),
      ...[150, 170, 190, 210].map((x) => p.path([x, 150], [x, 182])),
      ...cells,
    ],
    'a logo': [p.arc(O, 70), p.path(on(-90), on(30), on(150), on(-90)), text('K', O)],
    'two curves on axes': [
      p.ray(B, [120, 100]),
      p.ray(B, C),
      p.path([135, 115], [260, 205]),
      p.path([135, 205], [260, 115]),
      names({ P: [[120, 100], -90], Q: [C, 0], D: [[260, 205], 20], S: [[260, 115], -35] }),
    ],
  }
  test.each(Object.entries(OTHERS))('%s', async (_, parts) => {
    for (const input of [await pdfOf(parts), await (await pictureOf(parts)).png().toBuffer()])
      expect(nodesOf(await parse(input), 'geometry')).toEqual([])
  })

  test('a mass of strokes is refused, with a reason if geometry was asked for', () => {
    const strokes = Array.from({ length: 100_000 }, (_, index) => ({
      ...shapeOf(
        [
          [index % 400, 0],
          [0, index % 397],
        ],
        0,
      ),
      width: 1,
    }))
    const scene = { left: 0, top: 0, right: 400, bottom: 400, labels: [], strokes, fills: [], pictures: [], grain: 1 }
    expect(readGeometry(scene, false)).toBeUndefined()
    expect(readGeometry(scene, true)).toEqual({ because: 'it is not a plain drawing of lines and circles' })
  })
})

test('a label gives way to one that has no other place', () => {
  const options = {
    a: [
      { target: 1, cost: 0.2 },
      { target: 2, cost: 0.5 },
    ],
    b: [{ target: 1, cost: 0.3 }],
    c: [{ target: 2, cost: 0.9 }],
  }
  const chosen = assign(['a', 'b', 'c'], (item) => options[item], 1)
  expect([...chosen].map(([item, { target }]) => [item, target]).sort()).toEqual([
    ['a', 2],
    ['b', 1],
  ])
})
