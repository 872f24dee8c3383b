import { expect, test } from 'vitest'
import { linesOf } from '../../src/compare/naming/lines.ts'
import { isLegible, spansPrint } from '../../src/compare/naming/text.ts'
import { believedOf, findingOf, joinedOnThings } from '../../src/compare/naming/things.ts'
import { rectOfBox } from '../../src/marks/geometry.ts'

const spot = (change, box) => ({ change, rects: [rectOfBox(box), rectOfBox(box)] })

test('dishes far apart are not joined into their table, though the halves of a dog are', () => {
  const dishes = [spot('added', [0.1, 0.1, 0.3, 0.3]), spot('added', [0.7, 0.7, 0.9, 0.9])]
  expect(joinedOnThings(dishes, [[], [{ label: 'dining table', ...rectOfBox([0, 0, 1, 1]) }]])).toEqual(dishes)
  const halves = [spot('added', [0.1, 0.1, 0.3, 0.5]), spot('added', [0.4, 0.1, 0.6, 0.5])]
  const dog = [0.1, 0.1, 0.6, 0.5]
  expect(joinedOnThings(halves, [[], [{ label: 'dog', ...rectOfBox(dog) }]])).toEqual([spot('added', dog)])
})

test('a region across many lines is told from an edit, and its doubtful words are not quoted', () => {
  const boxes = [0.1, 0.15, 0.2, 0.25].map((top) => [0.1, top, 0.5, top + 0.03])
  const page = (confidence) =>
    linesOf(boxes.map((box) => ({ text: 'word', box, words: [{ box, range: [0, 4], confidence }] })))
  const [tall, low] = [spot('removed', [0.2, 0.1, 0.4, 0.3]), spot('removed', [0.2, 0.1, 0.4, 0.13])]
  expect([tall, low].map((region) => spansPrint(region, [page(1), page(1)]))).toEqual([true, false])
  expect([1, 0.5].map((confidence) => isLegible(tall, [page(confidence), page(1)]))).toEqual([true, false])
})

test('a doubtful thing names no change, unless the other side is sure of its kind', () => {
  const thing = (label, confidence) => ({ label, confidence, engine: 'detr-resnet-50', box: [0, 0, 1, 1] })
  const believed = believedOf([[thing('surfboard', 0.9), thing('bottle', 0.8)], [thing('bottle', 0.99)]])
  expect(believed.map((own) => own.map(({ label }) => label))).toEqual([['bottle'], ['bottle']])
})

test('a thing that only the second picture has was added, though it covers a busy ground', () => {
  const box = [0.2, 0.2, 0.5, 0.5]
  const things = [[], [{ label: 'stop sign', ...rectOfBox(box) }]]
  const finding = findingOf(spot('altered', box), [undefined, 'stop sign'], things, (rect) => rect)
  expect(finding).toMatchObject({ change: 'added', label: 'stop sign' })
})
