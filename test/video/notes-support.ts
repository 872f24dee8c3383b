// Videos' records, made by hand.
import { interpret } from '../../src/interpret/index.ts'
import { inTimeOrder, timeOf } from '../../src/record/time.ts'
import { speech } from '../audio/outputs-support.ts'

/** `**bold**` makes a span. */
function content(marked) {
  const spans = []
  let marks = 0
  const text = marked.replace(/\*\*(.+?)\*\*/g, (_, inner, at) => {
    spans.push({ type: 'strong', range: [at - marks, at - marks + inner.length] })
    marks += 4
    return inner
  })
  return { text, ...(spans.length > 0 && { spans }) }
}

/** A line that opens with `#` is a heading, one with `- ` an item, and an object is a node as it is. */
function childrenOf(lines) {
  const children = []
  for (const line of lines) {
    const [, mark, rest] = typeof line === 'string' ? /^(#+ |- |)(.*)$/s.exec(line) : []
    if (mark === undefined) children.push(structuredClone(line))
    else if (mark === '- ') {
      if (children.at(-1)?.type !== 'list') children.push({ type: 'list', children: [] })
      children.at(-1).children.push({ type: 'listItem', marker: '•', ...content(rest) })
    } else
      children.push({
        ...(mark ? { type: 'heading', level: mark.length - 1 } : { type: 'paragraph' }),
        ...content(rest),
      })
  }
  return children
}

export const subtitle = (start, end, text) => ({
  type: 'text',
  role: 'subtitle',
  anchors: [{ time: [start, end] }],
  text,
})

/**
 * Each part is a slide that `shows` lines or `repeats` an earlier part, or else has another `genre`. What it `says` starts
 * with it, at 0.3 s a word. It lasts 20 `seconds` unless it says otherwise.
 */
export function video(parts, { others = [], level = 'interpret' } = {}) {
  let [now, count] = [0, 0]
  const placed = (node, anchor) => ({
    id: `n${count++}`,
    anchors: [anchor],
    ...node,
    ...(node.children && { children: node.children.map((child) => placed(child, { ...anchor, box: [0, 0, 1, 1] })) }),
  })
  const [segments, slides, members] = [[], [], others.map((node) => placed(node))]
  for (const { shows = [], says, repeats, genre = 'lecture', seconds = 20, ...rest } of parts) {
    const time = [now, now + seconds]
    const own =
      repeats === undefined ? shows.length > 0 && { children: childrenOf(shows) } : { repeats: slides[repeats].id }
    segments.push(placed({ type: 'segment', genre }, { time }))
    slides.push(genre === 'lecture' && placed({ type: 'slide', moment: now, ...own, ...rest }, { time }))
    members.push(
      placed({ type: 'shot', ...(now > 0 && { transition: 'cut' }) }, { time }),
      ...[slides.at(-1)].filter(Boolean),
    )
    if (says) members.push(placed(speech('S1', now, says)))
    now += seconds
  }
  for (const segment of segments) {
    const [start, end] = timeOf(segment)
    segment.members = members.filter((node) => timeOf(node)[0] < end && timeOf(node)[1] > start).map(({ id }) => id)
  }
  const nodes = inTimeOrder([...segments, ...members])
  const duration = Math.max(now, ...members.map((node) => timeOf(node)[1]))
  return {
    schema: 'kedge/1',
    kind: 'video',
    producer: { version: '0.1.0', options: { level }, models: [] },
    sources: [{ name: 'a.mp4', mediaType: 'video/mp4', bytes: 9, sha256: '0'.repeat(64), duration }],
    nodes,
    ...interpret(level === 'interpret' ? nodes : []),
  }
}

export const titled = (...titles) => titles.map((title) => ({ shows: [`# ${title}`, '- Some words about it'] }))

export const textsOf = ({ claims }, ...roles) =>
  claims.filter(({ role }) => roles.includes(role)).map(({ text }) => text)

export const KNOTS = [
  {
    shows: ['# Knots for Sailors', 'Harbour school, week 2'],
    says: 'Hello. Today we are going to tie three knots. I assume that you can coil a rope.',
  },
  {
    shows: [
      '# Parts of a rope',
      '- A **bight** is a bend in the middle of a rope',
      '- **Loop**: a bight whose ends cross',
    ],
    says: 'So why do we name these parts? Because every knot is taught with them. Does that make sense? Good.',
  },
  { shows: ['# Parts of a rope (cont.)', '## Ends', 'The end that takes the load stays still.'] },
  { repeats: 1, says: 'Look at the loop again.' },
  {
    shows: ['# Homework', '- Tie a bowline ten times', '- Notes: https://example.org/knots'],
    says: 'Next week we will splice rope.',
  },
]
