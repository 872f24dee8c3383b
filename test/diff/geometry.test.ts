import sharp from 'sharp'
import { afterAll, describe, expect, test } from 'vitest'
import { constructions } from '../../src/evaluate/suites/constructions/index.ts'
import { between, circleThrough, crossingOf, distance, shareAlong } from '../../src/marks/plane.ts'
import { step } from '../figures/geometry-support.ts'
import { scoreSaved } from '../suites/support.ts'
import { kedge, LIBRARY, scratch } from '../support/run.ts'

const { createParser, verify } = await import(LIBRARY)
const parser = createParser({ jobs: 1 })
afterAll(() => parser.close())

const line = (...points) => `<polyline points="${points.join(' ')}" fill="none" stroke="#000" stroke-width="1.6"/>`
const dashed = (...points) => line(...points).replace('/>', ' stroke-dasharray="7 5"/>')
const circle = ([x, y], r) => `<circle cx="${x}" cy="${y}" r="${r}" fill="none" stroke="#000" stroke-width="1.6"/>`
const text = (words, [x, y]) =>
  `<text x="${x}" y="${y + 7}" text-anchor="middle" font-family="Liberation Sans, Arial" font-size="20">${words}</text>`
const point = (name, at, heading) => `<circle cx="${at[0]}" cy="${at[1]}" r="3.5"/>${text(name, step(at, heading, 19))}`
const svg = (body, transform = 'scale(1)') =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="560" height="600"><rect width="560" height="600" fill="#fff"/><g transform="${transform}">${body}</g></svg>`,
  )
const png = (...drawing) =>
  sharp(svg(...drawing))
    .png()
    .toBuffer()
const footOf = (from, ...ends) => between(...ends, shareAlong(from, ...ends))

const [A, B, C] = [
  [190, 120],
  [90, 330],
  [430, 330],
]
const sides = line(A, B, C, A)
const TRIANGLE = sides + point('A', A, -90) + point('B', B, 160) + point('C', C, 60)
const [MIDDLE, FOOT] = [between(B, C), footOf(A, B, C)]
const SPLIT = between(A, C, distance(B, A) / (distance(B, A) + distance(B, C)))
const BISECTOR = line(B, SPLIT) + point('D', SPLIT, -45)
const { center: CENTRE, radius: RADIUS } = circleThrough([A, B, C])
const INCENTRE = between(
  B,
  SPLIT,
  (distance(A, B) + distance(B, C)) / (distance(A, B) + distance(B, C) + distance(A, C)),
)

const O = [260, 280]
const [P, Q] = [200, 310].map((heading) => step(O, heading, 140))
const DISC = circle(O, 140) + line(P, Q) + point('O', O, 100) + point('P', P, 200) + point('Q', Q, 310)

const [E, F, G, H] = [
  [100, 380],
  [420, 380],
  [380, 150],
  [160, 120],
]
const QUADRILATERAL =
  line(E, F, G, H, E) + point('E', E, 135) + point('F', F, 45) + point('G', G, -45) + point('H', H, -135)

async function compared(before, after) {
  const record = await parser.diff(before, after)
  expect(await verify(record)).toEqual([])
  expect(record.problems.filter(({ code }) => code === 'withheld-claim')).toEqual([])
  const [{ verdict }, ...changes] = record.nodes
  return { verdict, changes, instruction: record.claims.find(({ role }) => role === 'instruction')?.text }
}
const instructionFor = async (before, after) => (await compared(svg(before), svg(after))).instruction

describe('one construction', () => {
  const far = between(B, C, 1.25)
  const third = (share) => between(B, C, share / 3)
  test.each([
    ['Draw the bisector of angle ABC, meeting AC at D.', TRIANGLE, BISECTOR],
    [
      'Draw the altitude AD from A, perpendicular to BC, meeting BC at D.',
      TRIANGLE,
      dashed(A, FOOT) + point('D', FOOT, 90),
    ],
    ['Draw the median AM from A to the midpoint M of BC.', TRIANGLE, line(A, MIDDLE) + point('M', MIDDLE, 90)],
    ['Mark the midpoint M of BC.', TRIANGLE, point('M', MIDDLE, 90)],
    ['Mark the points D and E that trisect BC.', TRIANGLE, point('D', third(1), 90) + point('E', third(2), 90)],
    ['Mark the point D on BC.', TRIANGLE, point('D', between(B, C, 0.7), 90)],
    [
      'Draw the perpendicular bisector of BC, meeting BC at M.',
      TRIANGLE,
      line([260, 230], [260, 430]) + point('M', MIDDLE, 45),
    ],
    ['Draw the line through A parallel to BC.', TRIANGLE, line([70, 120], [400, 120])],
    ['Extend BC to D.', TRIANGLE, dashed(C, far) + point('D', far, 0)],
    [
      'Draw the circumcircle of triangle ABC, with centre O.',
      TRIANGLE,
      circle(CENTRE, RADIUS) + point('O', CENTRE, -90),
    ],
    ['Draw the incircle of triangle ABC.', TRIANGLE, circle(INCENTRE, 330 - INCENTRE[1])],
    ['Reflect A in BC to get A′.', TRIANGLE, point('A′', [190, 540], 0)],
    ['Mark that BC = 12.', TRIANGLE, text('12', [260, 350])],
    ['Join A and D.', TRIANGLE + point('D', third(2), 90), line(A, third(2))],
    [
      'Draw the diagonals EG and FH, meeting at K.',
      QUADRILATERAL,
      line(E, G) + line(F, H) + point('K', crossingOf(E, G, F, H), -90),
    ],
    ['Draw the tangent to circle O at P.', DISC, line(step(P, 110, 130), step(P, -70, 130))],
    ['Draw the radius OP of circle O.', DISC, line(O, P)],
    ['Draw the diameter PR of circle O.', DISC, line(P, step(O, 20, 140)) + point('R', step(O, 20, 140), 20)],
  ])('%s', async (instruction, figure, added) => {
    expect(await instructionFor(figure, figure + added)).toBe(instruction)
  })
})

test('a change says exactly what it is, however the second figure is scaled and shifted', async () => {
  const { changes } = await compared(svg(TRIANGLE), svg(TRIANGLE + BISECTOR, 'translate(90 140) scale(0.8)'))
  const construction = { step: 1, name: 'angle-bisector', of: ['ABC'], line: 'BD', points: [{ label: 'D', on: 'AC' }] }
  const at = [expect.closeTo((90 + SPLIT[0] * 0.8) / 560, 2), expect.closeTo((140 + SPLIT[1] * 0.8) / 600, 2)]
  expect(changes).toMatchObject([
    { change: 'added', label: 'line', extent: 'segment', points: ['B', 'D'], after: 'BD', construction },
    { change: 'added', label: 'point', points: ['D'], at: [at], construction },
    { change: 'added', label: 'relation', relation: 'on-line', of: [['D'], ['A', 'C']], read: 'measured' },
  ])
  const [left, top, right, bottom] = changes[0].anchors[0].box
  expect([left * 560, top * 600, right * 560, bottom * 600]).toEqual(
    [B[0], SPLIT[1], SPLIT[0], B[1]].map((side) => expect.closeTo(side, -1)),
  )
})

test('steps build on each other, and are removed from the last', async () => {
  const both = TRIANGLE + BISECTOR + line(SPLIT, footOf(SPLIT, B, C)) + point('E', footOf(SPLIT, B, C), 90)
  expect(await instructionFor(TRIANGLE, both)).toBe(
    'Draw the bisector of angle ABC, meeting AC at D. Draw the altitude DE from D, perpendicular to BC, meeting BC at E.',
  )
  expect(await instructionFor(both, TRIANGLE)).toBe(
    'Remove the altitude DE from D, perpendicular to BC, and the point E. Remove the bisector of angle ABC, and the point D.',
  )
})

test('where several constructions fit, the one that is marked is told', async () => {
  const apex = [260, 90]
  const figure = line(apex, B, C, apex) + point('A', apex, -90) + point('B', B, 160) + point('C', C, 20)
  const axis = line(apex, MIDDLE) + point('D', MIDDLE, 90)
  const ticks = [175, 345].map((x) => line([x, 322], [x, 338])).join('')
  expect(await instructionFor(figure, figure + axis)).toMatch(/^Draw the altitude AD/)
  expect(await instructionFor(figure, figure + axis + ticks)).toBe('Draw the median AD from A to the midpoint D of BC.')
})

test('a point is renamed or moved, and a measure changed, with nothing else', async () => {
  const moved = [300, 90]
  const base = point('B', B, 160) + point('C', C, 60)
  expect(await instructionFor(TRIANGLE, sides + base + point('P', A, -90))).toBe('Rename point A to P.')
  expect(await instructionFor(TRIANGLE, line(moved, B, C, moved) + base + point('A', moved, -90))).toBe('Move point A.')
  const [before, after] = ['12', '15'].map((length) => TRIANGLE + text(length, [260, 350]))
  expect(await instructionFor(before, after)).toBe('Change BC = 12 to BC = 15.')
})

test('a figure that is only scaled is the same, and another is unrelated', async () => {
  expect(await compared(svg(TRIANGLE), svg(TRIANGLE, 'translate(40 90) scale(0.7)'))).toMatchObject({ verdict: 'same' })
  const other = QUADRILATERAL.replace('>E<', '>A<').replace('>F<', '>B<').replace('>G<', '>C<')
  for (const figure of [DISC, other]) expect((await compared(svg(TRIANGLE), svg(figure))).verdict).toBe('unrelated')
})

describe('in a picture', () => {
  test('the command reads a name that the new line runs through', async () => {
    const added = line(B, between(B, SPLIT, 1.3)) + point('D', SPLIT, -30)
    const folder = scratch({ 'a.png': await png(TRIANGLE), 'b.png': await png(TRIANGLE + added) })
    const { stdout } = await kedge(folder, ['diff', 'a.png', 'b.png'])
    expect(stdout).toContain('\n\nDraw the bisector of angle ABC, meeting AC at D.\n\n')
  })

  test('a dashed line that crosses a side is one line, up to a lone dot', async () => {
    const image = point('M', [190, 540], 90)
    const { instruction } = await compared(
      await png(TRIANGLE + image),
      await png(TRIANGLE + image + dashed(A, [190, 540])),
    )
    expect(instruction).toBe('Join A and M.')
  })
})

test('the suite wants both the primitives and the construction', async () => {
  const truth = JSON.stringify({
    changes: [{ change: 'added', type: 'line', points: ['B', 'D'] }],
    construction: { name: 'angle-bisector', of: ['CBA'] },
  })
  const saved = (of, more = []) => {
    const change = { type: 'change', change: 'added', label: 'line', points: ['D', 'B'] }
    const construction = { step: 1, name: 'angle-bisector', of: [of] }
    return JSON.stringify({ schema: 'kedge/1', sources: [], nodes: [{ ...change, construction }, ...more] })
  }
  const data = Object.fromEntries(
    [...'abcd'].flatMap((id) => [
      [`${id}-before.png`, ''],
      [`${id}-after.png`, ''],
      [`${id}.json`, truth],
    ]),
  )
  const region = { type: 'change', change: 'altered', label: 'region' }
  const outputs = {
    'a-before.json': saved('ABC'),
    'b-before.json': saved('BAC'),
    'c-before.json': saved('ABC', [region]),
  }
  const { columns } = await scoreSaved(constructions, data, outputs)
  expect(columns).toEqual({ exact: 25, primitives: 50, construction: 50 })
})
