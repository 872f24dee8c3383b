import { expect, test } from 'vitest'
import { sketchNodes } from '../../src/layout/sketch.ts'

test("an illustration's things are drawn with their names, and edged in white", () => {
  const anchors = [{ page: 1, box: [0.1, 0.1, 0.5, 0.5] }]
  const svg = sketchNodes(
    [{ type: 'figure', anchors, children: [{ type: 'entity', label: 'dog', anchors }] }],
    1,
    100,
    100,
  )
  expect(svg).toMatch(/<rect [^>]*stroke="#fff".*dog<\/text>/)
})
