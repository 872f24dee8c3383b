// Skeletal formulas, from vectors and from pictures of the same drawings.

import { parse, verify } from 'kedge'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { compoundOf } from '../../src/engines/chemistry/index.ts'
import { standardized } from '../../src/engines/chemistry/smiles.ts'
import { formulaOf } from '../../src/figures/molecule/grammar.ts'
import { readMolecules } from '../../src/figures/molecule/index.ts'
import { addFormula } from '../../src/figures/molecule/structure.ts'
import { shapeOf } from '../../src/marks/plane.ts'
import { walk } from '../../src/record/walk.ts'
import { rendered } from '../scans/support.ts'
import { line, pdfWith } from '../support/pdf.ts'
import { kedge, scratch } from '../support/run.ts'
import {
  BOND,
  benzene,
  circle,
  drawn,
  exactly,
  loose,
  moleculesOf,
  named,
  next,
  ring,
  stroke,
} from './molecule-support.ts'

const MIDDLE = [180, 200]

function aspirin(gap) {
  const atoms = ring(MIDDLE)
  const [acid, ester] = [next(atoms[0], -90), named(next(atoms[1], -30), 'O')]
  const acetyl = next(ester, 30)
  return drawn(
    [
      benzene(atoms),
      ['-=', atoms[0], acid, named(next(acid, -30), 'O')],
      ['-', acid, named(next(acid, -150), 'HO', { index: 1 })],
      ['--=', atoms[1], ester, acetyl, named(next(acetyl, 90), 'O')],
      ['-', acetyl, next(acetyl, -30)],
    ],
    gap,
  )
}

function alanine(wedge) {
  const [acid, centre] = [[...MIDDLE], next(MIDDLE, 30)]
  return drawn([
    ['-', named(next(acid, 150), 'HO', { index: 1 }), acid, centre, next(centre, -30)],
    ['=', acid, named(next(acid, -90), 'O')],
    [wedge, centre, named(next(centre, 90), 'NH2')],
  ])
}

function styrene(last) {
  const atoms = ring(MIDDLE)
  const first = next(atoms[1], -30)
  const second = next(first, 30)
  return drawn([benzene(atoms), ['-)-', atoms[1], first, second, named(next(second, last), 'Br')]])
}

const substituted = (left, right, middle = MIDDLE) => {
  const atoms = ring(middle, 6, 0)
  const index = left.search(/[A-Z][a-z]*$/)
  return drawn([
    benzene(atoms),
    ['-', atoms[3], named(next(atoms[3], 180), left, { index })],
    ['-', atoms[0], named(next(atoms[0], 0), right)],
  ])
}

const FIGURES = {
  'an ester and an acid': [aspirin, 'CC(=O)Oc1ccccc1C(=O)O'],
  'a solid wedge': [() => alanine('<'), 'C[C@@H](N)C(=O)O'],
  'a hashed wedge': [() => alanine(':'), 'C[C@H](N)C(=O)O'],
  'a wavy bond': [() => alanine('~'), 'CC(N)C(=O)O'],
  'a trans double bond': [() => styrene(-30), 'Br/C=C/c1ccccc1'],
  'a cis double bond': [() => styrene(90), 'Br/C=C\\c1ccccc1'],
  'condensed groups on both sides': [() => substituted('O2N', 'CO2CH3'), 'COC(=O)c1ccc(cc1)[N+](=O)[O-]'],
  'chlorine and iodine, whose letters are lines': [() => substituted('I', 'Cl'), 'Clc1ccc(I)cc1'],
  'a circle, a stacked hydrogen and a triple bond in line with a single one': [
    () => {
      const atoms = ring(MIDDLE)
      const amine = named(next(atoms[2], 30), 'N', { below: 'H' })
      const carbon = next(atoms[5], -150)
      const bonds = [
        ['-', ...atoms, atoms[0]],
        ['-', atoms[2], amine, next(amine, -30)],
        ['-#', atoms[5], carbon, named(next(carbon, -150), 'N')],
      ]
      return drawn(bonds) + circle(MIDDLE, 13)
    },
    'CNc1ccc(C#N)cc1',
  ],
  'a salt': [
    () => {
      const atoms = ring(MIDDLE)
      const acid = next(atoms[1], -30)
      const bonds = [
        benzene(atoms),
        ['-=', atoms[1], acid, named(next(acid, -90), 'O')],
        ['-', acid, named(next(acid, 30), 'O-')],
      ]
      return drawn(bonds) + loose(next(acid, 15, 2.4), 'Na+')
    },
    '[Na+].[O-]C(=O)c1ccccc1',
  ],
  'a bridge that crosses a bond': [
    () => {
      const [a, b, c, d, e, f, bridge] = [
        [150, 216],
        [172, 208],
        [196, 216],
        [204, 196],
        [180, 190],
        [158, 196],
        [168, 172],
      ]
      return drawn([
        ['-', a, b, c, d, e, f, a],
        ['-', b, bridge, e],
        ['=', d, named(next(d, -20), 'O')],
        ['-', a, named(next(a, 160), 'HO', { index: 1 })],
      ])
    },
    'OC1CC2CC1CC2=O',
  ],
}

const read = async (bytes, options) => moleculesOf(await parse(bytes, options)).map(({ smiles }) => exactly(smiles))

describe.each(Object.entries(FIGURES))('%s', (_, [draw, smiles]) => {
  test('in vectors and in a picture', async () => {
    const pdf = await pdfWith(draw())
    expect(await read(pdf)).toEqual([exactly(smiles)])
    expect(await read(rendered(pdf, 180))).toEqual([exactly(smiles)])
  })
})

describe('bad print', () => {
  const wanted = [exactly(FIGURES['an ester and an acid'][1])]

  test('letters that touch their bonds', async () => {
    expect(await read(rendered(await pdfWith(aspirin(4.4)), 200))).toEqual(wanted)
  })

  test.each([
    ['a small JPEG', (picture) => picture.resize(480).jpeg({ quality: 60 })],
    ['spread ink in two levels', (picture) => picture.blur(1.2).threshold(190).png()],
    ['light on dark', (picture) => picture.negate().png()],
  ])('%s', async (_, spoil) => {
    const picture = sharp(rendered(await pdfWith(aspirin()), 200))
    expect(await read(await spoil(picture).toBuffer())).toEqual(wanted)
  })
})

test('letters that are drawn as outlines need no OCR', async () => {
  const atoms = ring(MIDDLE)
  const [x, y] = next(atoms[0], -90)
  const outline = [
    [0, 0],
    [6, 0],
    [6, 1],
    [1.2, 1],
    [1.2, 3.8],
    [5.4, 3.8],
    [5.4, 4.8],
    [1.2, 4.8],
    [1.2, 8.6],
    [0, 8.6],
  ]
  const fluorine = stroke(...outline.map(([right, down]) => [x - 3 + right, y - 4.3 + down])).replace('S\n', 'f\n')
  const pdf = await pdfWith(drawn([benzene(atoms), ['-', atoms[0], [x, y + 7]]]) + fluorine)
  expect(await read(pdf, { ocr: 'never' })).toEqual([exactly('Fc1ccccc1')])
})

test('several molecules are read in order, and their numbers stay as text', async () => {
  const content =
    substituted('HO', 'Cl', [100, 200]) +
    line('12a', 92, 245) +
    substituted('MeO', 'OTs', [270, 200]) +
    line('13', 264, 245)
  const pdf = await pdfWith(content)
  for (const bytes of [pdf, rendered(pdf, 200)]) {
    const record = await parse(bytes)
    expect(moleculesOf(record).map(({ formula }) => formula)).toEqual(['C6H5ClO', 'C14H14O4S'])
    const texts = [...walk(record.nodes)].flatMap(({ text }) => text?.split(' ') ?? [])
    expect(texts.sort()).toEqual(['12a', '13'])
    expect(record.problems).toEqual([])
    expect(await verify(record)).toEqual([])
  }
})

describe('what has no one SMILES', () => {
  test('an R-group is a wildcard, with a doubt', async () => {
    const record = await parse(await pdfWith(substituted('HO', 'R1')))
    expect(moleculesOf(record)).toMatchObject([{ smiles: expect.stringContaining('*'), formula: 'C6H5OR' }])
    expect(record.problems).toMatchObject([{ code: 'doubtful-figure', message: expect.stringContaining('"R1"') }])
  })

  test('a carbon with five bonds is refused', async () => {
    const crowded = ring(MIDDLE, 6, 0)[1]
    const record = await parse(
      await pdfWith(substituted('HO', 'Cl') + drawn([['=', crowded, named(next(crowded, 60), 'O')]])),
    )
    expect(moleculesOf(record)).toEqual([])
    expect(record.problems).toMatchObject([{ code: 'unread-figure', message: expect.stringContaining('more bonds') }])
  })
})

describe('what is no molecule', () => {
  const closed = (points) => stroke(...points, points[0])
  const cells = [0, 1, 2].flatMap((row) =>
    [0, 1, 2].map((column) => [120 + (column + (row % 2) / 2) * BOND * Math.sqrt(3), 160 + row * BOND * 1.5]),
  )
  const box = (left, top) =>
    closed([
      [left, top],
      [left + 24, top],
      [left + 24, top + 24],
      [left, top + 24],
    ])

  test.each([
    ['a honeycomb', cells.map((middle) => closed(ring(middle))).join('')],
    [
      'a hexagon with named corners',
      closed(ring(MIDDLE)) +
        ring(MIDDLE)
          .map((corner, index) => loose(next(corner, index * 60 - 90, 0.45), 'BCFHNO'[index]))
          .join(''),
    ],
    [
      'a logo of two hexagons',
      [1, 0.8].map((size) => closed(ring([0, 0]).map(([x, y]) => [180 + x * size, 200 + y * size]))).join(''),
    ],
    [
      'the boxes of a form',
      [100, 128, 156].map((left) => box(left, 200) + box(left, 228)).join('') + stroke([90, 190], [99, 199]),
    ],
    [
      'a tree of letters',
      drawn([
        [
          '-',
          named([150, 230], 'A'),
          named([165, 205], 'B'),
          named([180, 180], 'C'),
          named([195, 205], 'E'),
          named([210, 230], 'G'),
        ],
      ]),
    ],
  ])('%s', async (_, content) => {
    const pdf = await pdfWith(content)
    expect([await read(pdf), await read(rendered(pdf, 120))]).toEqual([[], []])
  })

  test('a bare ring is one only when the user says so', async () => {
    const pdf = await pdfWith(closed(ring(MIDDLE)))
    expect([await read(pdf), await read(pdf, { as: 'molecule' })]).toEqual([[], [exactly('C1CCCCC1')]])
  })

  test('a hundred thousand strokes', async () => {
    const strokes = Array.from({ length: 100_000 }, (_, at) => ({
      ...shapeOf(
        [
          [at % 300, at % 7],
          [(at % 300) + 9, 20],
        ],
        0,
      ),
      width: 1,
    }))
    const scene = {
      left: 0,
      top: 0,
      right: 400,
      bottom: 400,
      labels: [],
      strokes,
      fills: [],
      pictures: [],
      grain: 0.02,
    }
    expect(await readMolecules(scene, true)).toBeUndefined()
  })
})

describe('labels', () => {
  /** With a methyl group at each of these characters. */
  function smilesOf(text, indexes) {
    const formula = formulaOf(
      text,
      indexes.map((index) => ({ index: (index + text.length) % text.length, order: 1 })),
    )
    if (!formula) return undefined
    const structure = { atoms: [], bonds: [] }
    const letters = [...text].map(() => ({ left: 0, top: 0, right: 1, bottom: 1 }))
    for (const from of addFormula(structure, formula, letters))
      structure.bonds.push({ from, to: structure.atoms.push({ symbol: 'C', charge: 0 }) - 1, order: 1 })
    return compoundOf(structure).smiles
  }

  test.each([
    ['CH2CH2OH', [0], 'CCCO'],
    ['HOCH2CH2', [-1], 'CCCO'],
    ['HOOC', [-1], 'CC(=O)O'],
    ['CH3COO', [-1], 'COC(C)=O'],
    ['CH3O2C', [-1], 'COC(C)=O'],
    ['OHC', [-1], 'CC=O'],
    ['SO2NH2', [0], 'CS(N)(=O)=O'],
    ['HO3S', [-1], 'CS(=O)(=O)O'],
    ['SOCH3', [0], 'CS(C)=O'],
    ['NCO', [0], 'CN=C=O'],
    ['N3', [0], 'CN=[N+]=[N-]'],
    ['(CH3CH2)2N', [-1], 'CCN(C)CC'],
    ['(CH2)3SO⁻3', [1], 'CCCCS(=O)(=O)[O-]'],
    ['P(O)(OEt)2', [0], 'CCOP(C)(=O)OCC'],
    ['OC8H17', [0], 'CCCCCCCCOC'],
    ['BocHN', [-1], 'CNC(=O)OC(C)(C)C'],
    ['OTBS', [0], 'CO[Si](C)(C)C(C)(C)C'],
    ['NMe3⁺', [0], 'C[N+](C)(C)C'],
    ['COO⁻Na⁺', [0], 'CC(=O)[O-].[Na+]'],
    ['¹³CD3', [2], 'C[13C]([2H])([2H])[2H]'],
    ['NHCO', [0, -1], 'CNC(C)=O'],
    ['CH2CHCH2', [0, 3, -1], 'CCC(C)CC'],
  ])('%s', (text, indexes, smiles) => expect(exactly(smilesOf(text, indexes))).toBe(exactly(smiles)))

  test.each(['Yes', 'CH3CH3', 'C(CH3', 'RXRXRXRXRXRXRXRXRXRXRXRXRXC(CH3)4'])('%s means nothing', (text) =>
    expect(smilesOf(text, [0])).toBeUndefined(),
  )
})

test.each([
  ['CC/C(\\C)=C/C', 'CC/C(/C)=C/C'],
  ['F/C=C/C(\\C=C\\Cl)=C\\Br', 'F/C=C/C(/C=C/Cl)=C\\Br'],
  ['O=C1Nc2ccccc2/C\\1=C\\F', 'O=C1Nc2ccccc2/C1=C\\F'],
  ['C/C=C(/C)\\CO', 'C/C=C(/C)\\CO'],
  ['[?]c1ccc[o]1', '*c1ccco1'],
])("the library's %s is written as others read it", (given, wanted) => expect(standardized(given)).toBe(wanted))

test('the command writes the SMILES, and scores it with and without stereochemistry', async () => {
  const labels = [
    { image: 'right.png', smiles: 'N[C@H](C)C(=O)O' },
    { image: 'mirrored.png', smiles: 'N[C@@H](C)C(=O)O' },
  ]
  const picture = rendered(await pdfWith(alanine('<')), 180)
  const folder = scratch({
    'right.png': picture,
    'mirrored.png': picture,
    'labels.jsonl': `\uFEFF${labels.map((label) => JSON.stringify(label)).join('\r\n')}\r\n\r\n`,
  })
  const { stdout } = await kedge(folder, ['right.png'])
  expect(exactly(stdout.match(/```smiles\n(.*)\n/)[1])).toBe(exactly(labels[0].smiles))
  const scored = await kedge(folder, ['eval', 'molecules', '.', '--to', 'json'])
  expect(JSON.parse(scored.stdout).columns).toEqual({ exact: 50, without_stereo: 100 })
})

test('labels that are no SMILES are named as such', async () => {
  const { stderr } = await kedge(scratch({ 'labels.jsonl': '{"image": "a.png", "smiles": "C1Cq"}\n' }), [
    'eval',
    'molecules',
    '.',
  ])
  expect(stderr).toContain('a valid "smiles"')
})
