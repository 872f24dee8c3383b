import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { changes } from '../../src/evaluate/suites/changes/index.ts'
import { photos } from '../../src/evaluate/suites/photos/index.ts'
import { sceneText } from '../../src/evaluate/suites/scene-text/index.ts'
import { kedge, scratch } from '../support/run.ts'
import { scoreSaved, windows } from './support.ts'

const SIZE = { width: 200, height: 100 }
const BLANK = await sharp({ create: { ...SIZE, channels: 3, background: 'white' } })
  .png()
  .toBuffer()
const json = (value) => windows(JSON.stringify(value, null, 1))
const recordOf = (nodes) => json({ schema: 'kedge/1', sources: [], nodes })
const anchor = ([left, top, right, bottom]) => ({ box: [left / 200, top / 100, right / 200, bottom / 100] })
const near = (columns) =>
  Object.fromEntries(Object.entries(columns).map(([name, value]) => [name, expect.closeTo(value, 1)]))

describe('photos', () => {
  const objects = [
    { label: 'dog', bbox: [0, 0, 40, 40] },
    { label: 'cat', bbox: [50, 0, 40, 40] },
    { label: 'car', bbox: [100, 0, 40, 40] },
    { label: 'cup', bbox: [150, 0, 14, 14] },
    { label: 'person', bbox: [0, 50, 100, 50], iscrowd: 1 },
  ]
  const data = { 'a.jpg': '', 'labels.json': json([{ file: 'a.jpg', ...SIZE, objects }]) }
  const found = [
    ['dog', 0, 0, 40, 21], // right, at an IoU of 0.525
    ['horse', 50, 0, 40, 40], // located, with the wrong label
    ['car', 100, 0, 40, 19], // an IoU of 0.475
    ['cup', 150, 0, 16, 16], // over 1%, on a small object
    ['person', 10, 55, 20, 40], // one of the crowd
    ['lamp', 40, 55, 20, 40], // not one of the crowd
    ['fork', 180, 80, 10, 10], // small
  ].map(([label, ...bbox]) => ({ label, bbox }))
  const SCORES = near({ recall: 33.3, precision: 25, f1: 28.6, localisation_recall: 75, label_accuracy: 66.7 })

  test('counts large objects, and leaves out small ones and crowds', async () => {
    const { columns, results } = await scoreSaved(photos, data, { 'a.json': json(found) })
    expect(columns).toEqual(SCORES)
    expect(results[0].reason).toMatch(/^missing: cat \[50, 0, 90, 40\], car .*; extra: horse .*, car .*, lamp [^;]*$/)
  })

  test("reads COCO's own file, and a record", async () => {
    const instances = {
      images: ['a.jpg', 'absent.jpg'].map((file_name, id) => ({ id, file_name, ...SIZE })),
      categories: objects.map(({ label }, id) => ({ id, name: label })),
      annotations: objects.map(({ label: _, ...object }, category_id) => ({ ...object, category_id, image_id: 0 })),
    }
    const children = found.map(({ label, bbox: [x, y, width, height] }) => ({
      type: 'entity',
      label,
      anchors: [anchor([x, y, x + width, y + height])],
    }))
    const coco = {
      'val2017/a.jpg': '',
      'annotations/instances_train2017.json': '',
      'annotations/instances_val2017.json': json(instances),
    }
    const { columns } = await scoreSaved(photos, coco, { 'a.jpg.json': recordOf([{ type: 'figure', children }]) })
    expect(columns).toEqual(SCORES)
  })

  test('an object that is found twice is found once, and by the entity with its label', async () => {
    const twice = [{ label: 'cat', bbox: [0, 0, 40, 40] }, found[0], found[0]]
    const { columns } = await scoreSaved(photos, data, { 'a.json': json(twice) })
    expect(columns).toMatchObject(near({ recall: 33.3, precision: 33.3, label_accuracy: 100 }))
  })

  test('a missing output finds nothing', async () => {
    expect(await scoreSaved(photos, data, {})).toMatchObject({
      overall: 0,
      results: [{ reason: 'there is no output' }],
    })
  })

  test('names what is wrong with labels or outputs', async () => {
    await expect(photos.open(scratch({ 'a.jpg': '' }))).rejects.toMatchObject({ code: 'not-found' })
    await expect(photos.open(scratch({ 'labels.json': 'null' }))).rejects.toThrow('a list of photos')
    await expect(scoreSaved(photos, data, { 'a.json': '[{"label":"dog"}]' })).rejects.toThrow(/a\.json: .*"bbox"/)
  })
})

describe('scene text', () => {
  const line = (left, top, right, bottom, text) => `${[left, top, right, top, right, bottom, left, bottom]},${text}`
  const truth = [
    line(0, 0, 40, 10, 'Sale!'),
    line(50, 0, 90, 10, '1,000'),
    line(0, 20, 40, 30, 'EXIT'),
    line(0, 50, 40, 60, '###'),
  ]
  const data = { 'images/img_1.png': BLANK, 'gt/gt_img_1.txt': windows(truth.join('\n')) }

  test('wants the text and the place, and ignores what is illegible', async () => {
    const found = [
      line(0, 0, 90, 10, '"SALE 1,000'),
      line(100, 20, 140, 30, 'exit'), // in the wrong place
      line(0, 50, 60, 60, 'blur'), // two thirds on the ignored text
      line(30, 50, 70, 60, 'smudge'), // a quarter on it
      line(0, 80, 10, 90, '->'),
    ]
    const { columns, results } = await scoreSaved(sceneText, data, { 'res_img_1.txt': windows(found.join('\n')) })
    expect(columns).toEqual(near({ precision: 50, recall: 66.7, word_f1: 57.1, bag_f1: 85.7, bag_f1_all: 75 }))
    expect(results[0].reason).toBe('missing: "EXIT"; extra: "EXIT", "SMUDGE"')
  })

  test("takes a record's words, or else its nodes", async () => {
    const words = [
      { range: [0, 4], anchor: anchor([0, 0, 40, 10]) },
      { range: [5, 9], anchor: anchor([0, 20, 40, 30]) },
    ]
    const nodes = [
      { type: 'text', text: 'sale\nexit', anchors: [anchor([0, 0, 40, 30])], words },
      { type: 'paragraph', text: '1,000', anchors: [anchor([50, 0, 90, 10])] },
    ]
    expect((await scoreSaved(sceneText, data, { 'img_1.json': recordOf(nodes) })).overall).toBe(100)
  })

  test('refuses a line without corners', async () => {
    await expect(scoreSaved(sceneText, data, { 'img_1.txt': 'SALE' })).rejects.toThrow('lacks its eight numbers')
  })
})

describe('changes', () => {
  const [OLD, NEW, LARGE, SHRUNK, CORNER] = [
    [0, 0, 20, 20],
    [50, 0, 70, 20],
    [100, 0, 160, 60],
    [120, 20, 140, 40],
    [180, 90, 200, 100],
  ]
  const change = (change, first, second = first) => ({ change, boxes: [first, second] })
  const pair = {
    before: 'a.png',
    after: 'b.png',
    changes: [change('moved', OLD, NEW), change('altered', LARGE, SHRUNK), change('added', CORNER)],
  }
  const data = { 'a.png': BLANK, 'b.png': BLANK, 'changes.json': json([pair]) }

  test('a change must match in both pictures, whatever its kind', async () => {
    const found = [change('removed', OLD), change('added', NEW), change('altered', LARGE), change('altered', CORNER)]
    const { columns } = await scoreSaved(changes, data, { 'a.json': json(found) })
    expect(columns).toEqual(near({ precision: 50, recall: 66.7, f1: 57.1, kind_accuracy: 50 }))
  })

  test('reads a record', async () => {
    const nodes = pair.changes.map(({ change, boxes }) => ({ type: 'change', change, anchors: boxes.map(anchor) }))
    const { columns } = await scoreSaved(changes, data, { 'a.json': recordOf([{ type: 'comparison' }, ...nodes]) })
    expect(columns).toEqual({ precision: 100, recall: 100, f1: 100, kind_accuracy: 100 })
  })

  test('names what is wrong with the data', async () => {
    const open = (files) => changes.open(scratch(files))
    await expect(open({ 'a.png': BLANK })).rejects.toThrow('--labels')
    await expect(open({ ...data, 'b.png': '' })).rejects.toThrow(/b\.png: it is missing, or is no picture/)
    await expect(open({ ...data, 'changes.json': json([pair, pair]) })).rejects.toThrow('two pairs begin with "a"')
    await expect(open({ ...data, 'changes.json': json([{ ...pair, changes: [change('new', OLD)] }]) })).rejects.toThrow(
      '"boxes"',
    )
  })
})

describe('the command', () => {
  const drawn = (shapes) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><rect width="400" height="300" fill="#9cb"/>
      <circle cx="80" cy="80" r="50" fill="#235"/><path d="M40 270 120 170 200 270z" fill="#fd5"/>${shapes}</svg>`
    return sharp(Buffer.from(svg)).png().toBuffer()
  }

  test('compares each pair, keeps the records, and shows both pictures of a failure', async () => {
    const added = (box) => ({ change: 'added', boxes: [box, box] })
    const labels = [
      { before: 'a.png', after: 'b.png', changes: [added([260, 60, 340, 140]), added([300, 220, 360, 280])] },
    ]
    const folder = scratch({
      'data/a.png': await drawn(''),
      'data/b.png': await drawn('<rect x="260" y="60" width="80" height="80" fill="#c22"/>'),
      'regions.json': json(labels),
    })
    const score = async (...flags) => {
      const { stdout } = await kedge(folder, [
        'eval',
        'changes',
        'data',
        '--labels',
        'regions.json',
        '--to',
        'json',
        ...flags,
      ])
      return JSON.parse(stdout).columns
    }
    const own = await score('--level', 'detect', '--save-predictions', 'out', '--report', 'report.html')
    expect(own).toMatchObject({ precision: 100, recall: 50 })
    expect(await score('--predictions', 'out')).toEqual(own)
    expect(readFileSync(join(folder, 'report.html'), 'utf8').match(/<img /g)).toHaveLength(2)
  })

  test('refuses --labels for a suite that has its own', async () => {
    const { status, stderr } = await kedge(scratch(), ['eval', 'sroie', '.', '--labels', 'a.json'])
    expect([status, stderr]).toEqual([2, expect.stringContaining('leave out --labels')])
  })
})
