// A chart that was read, as nodes.

import { median } from '../../marks/collections.ts'
import { bounds, middleY } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Cell, Chart, Table, TextNode } from '../../record/types.ts'
import type { Label, Naming } from '../types.ts'
import { clustersOf, SLIP, sortedBy } from './places.ts'
import type { Role, Texts } from './text/texts.ts'
import type { Heading, Reading } from './types.ts'

/** The order of the texts. The table stands before the notes. */
const ROLES: Role[] = ['title', 'subtitle', 'legend', 'axis-title', 'tick', 'data-label', 'note', 'source']

/** Ticks stay by their axes. Other texts go from the top, and along each line from the left. */
const inOrder = (taken: Texts['taken']): Texts['taken'] =>
  taken[0]?.role === 'tick'
    ? taken
    : clustersOf(
        taken,
        ({ labels }) => middleY(labels[0]!),
        SLIP * median(taken.map(({ labels }) => labels[0]!.size)),
      ).flatMap((line) => sortedBy(line, ({ labels }) => labels[0]!.left))

export function chartOf(reading: Reading, texts: Texts, naming: Naming): Chart {
  const { nextId, anchorOf, contentOf } = naming
  const { chartType, horizontal, stacked, axes, area } = reading
  const id = nextId()
  const ids = new Map<Label[] | undefined, string>()
  const textsOf = (roles: Role[]) =>
    roles
      .flatMap((role) => inOrder(texts.taken.filter((own) => own.role === role)))
      .map(({ role, labels }): TextNode => {
        ids.set(labels, nextId())
        return { id: ids.get(labels)!, type: 'text', role, anchors: [anchorOf(bounds(labels))], ...contentOf(labels) }
      })
  const children = [...textsOf(ROLES.slice(0, -2)), tableOf(reading, texts, naming), ...textsOf(ROLES.slice(-2))]
  return {
    id,
    type: 'chart',
    chartType,
    ...(horizontal && { horizontal }),
    ...(stacked && { stacked }),
    ...(axes.length > 0 && {
      axes: axes.map(({ role, scale, title, columns }) => ({
        role,
        scale,
        ...(title && { title: ids.get(title) }),
        ...(columns && { columns }),
      })),
    }),
    anchors: [anchorOf(bounds([area, ...texts.taken.flatMap(({ labels }) => labels)]))],
    children,
  }
}

function tableOf({ header, rows, area }: Reading, texts: Texts, { nextId, anchorOf, contentOf }: Naming): Table {
  const id = nextId()
  const cellAt = (row: number, column: number, place: Rect) => ({
    id: nextId(),
    type: 'cell' as const,
    row,
    column,
    anchors: [anchorOf(place)] as Cell['anchors'],
  })
  const headingAt = (row: number, column: number, heading: Heading): Cell => {
    if (!('labels' in heading)) {
      const { text, value } = heading
      return {
        ...cellAt(row, column, heading),
        text,
        ...(row === 0 && { header: true }),
        ...(value !== undefined && { value }),
        ...(text && { read: 'measured' }),
      }
    }
    const [first, ...more] = heading.labels
    const amount = row > 0 && more.length === 0 ? texts.amountOf(first!) : undefined
    const content = contentOf(heading.labels)
    return {
      ...cellAt(row, column, bounds(heading.labels)),
      ...content,
      ...(row === 0 && { header: true }),
      ...(amount?.words === '' && { value: amount.guesses[0].value }),
    }
  }
  const children = [
    ...header.map((heading, column) => headingAt(0, column, heading)),
    ...rows.flatMap(({ heading, cells }, at) => [
      headingAt(at + 1, 0, heading),
      ...cells.map(
        (cell, column): Cell => ({
          ...cellAt(at + 1, column + 1, cell ?? ('labels' in heading ? bounds(heading.labels) : heading)),
          ...(cell?.shown ?? { text: '' }),
        }),
      ),
    ]),
  ]
  return { id, type: 'table', anchors: [anchorOf(area)], children }
}
