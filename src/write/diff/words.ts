// A change in plain English, for the list of changes and for the claim that sums them up.
import { placeOf } from '../../record/place.ts'
import type { Anchor, Change, Comparison } from '../../record/types.ts'
import { withArticle } from '../plain.ts'

const COMPARED: Record<string, string> = { geometry: 'figures', chart: 'charts', diagram: 'diagrams' }

/** What the two sources are called. */
export const subjectsOf = ({ by }: Comparison): string => (Object.hasOwn(COMPARED, by) ? COMPARED[by]! : 'pictures')

/** All that there is to say of two sources that have no changes to list. */
export function verdictOf(comparison: Comparison): string {
  const subjects = subjectsOf(comparison)
  return comparison.verdict === 'unrelated'
    ? `The ${subjects} are unrelated, so no changes are listed.`
    : `There are no changes between the ${subjects}.`
}

/** Such as 'a dog was added at the top left', or 'the text “Total: 120” changed to “Total: 720”'. */
export function clauseOf(change: Change, withPlace: boolean): string {
  const { before, after, replacedBy, anchors } = change
  const [from, to] = [anchors[0], anchors[1] ?? anchors[0]].map(whereIs) as [string, string]
  const at = (place: string) => (withPlace ? place : '')
  if (change.change === 'added') return `${nounOf(change, after)} was added${at(to)}`
  if (change.change === 'removed') return `${nounOf(change, before)} was removed${at(from)}`
  if (change.change === 'moved') return `${nounOf(change, before)} moved${wayOf(anchors[0], anchors[1])}`
  if (replacedBy) return `${nounOf(change, before)} was replaced by ${nounOf({ label: replacedBy }, after)}${at(to)}`
  return `${alterationOf(change)}${at(to)}`
}

function alterationOf(change: Change): string {
  const { label, before, after, colors, subject, aspect } = change
  const noun = nounOf(change, before === after ? before : undefined)
  const recoloured = colors && `${noun} changed from ${colors[0]} to ${colors[1]}`
  if (before === after) return recoloured ?? `${noun} was altered`
  const [from, to] = [before, after].map((text) => (text ? quoted(text) : 'nothing'))
  if (recoloured) return `${recoloured}, and its text from ${from} to ${to}`
  if (aspect) return `the ${aspect} of ${label === 'chart' ? 'the chart' : noun} changed from ${from} to ${to}`
  return subject || !before ? `${noun} changed from ${from} to ${to}` : `the ${label} ${from} changed to ${to}`
}

/** Curled marks within it would seem to end the quotation. */
const quoted = (text: string): string => `“${text.replace(/\s+/g, ' ').replace(/[“”]/g, '"').trim()}”`

function nounOf(change: Pick<Change, 'label' | 'subject' | 'extent' | 'dashed'>, text?: string): string {
  const { subject, extent, dashed } = change
  const label = `${dashed ? 'dashed ' : ''}${extent ?? change.label}`
  const named = [text, subject].flatMap((part) => (part ? quoted(part) : []))
  if (label === 'value' && subject) return ['the value', ...named.slice(0, -1), 'for', named.at(-1)].join(' ')
  if (named.length > 0) return `the ${label} ${named.join(' of ')}`
  return label === 'text' ? 'some text' : label === 'region' ? 'something' : withArticle(label)
}

function whereIs({ box }: Anchor): string {
  if (!box) return ''
  const place = placeOf(box)
  return ` ${place === 'centre' ? 'in' : place === 'left' || place === 'right' ? 'on' : 'at'} the ${place}`
}

/** A move along one side counts when it is at least this share of the move along the other. */
const SLANT = 0.4

function wayOf({ box: from }: Anchor, { box: to }: Anchor = {}): string {
  if (!from || !to) return ''
  const [across, down] = [to[0] + to[2] - from[0] - from[2], to[1] + to[3] - from[1] - from[3]]
  const ways = [
    Math.abs(down) > Math.abs(across) * SLANT ? (down > 0 ? 'down' : 'up') : [],
    Math.abs(across) > Math.abs(down) * SLANT ? (across > 0 ? 'to the right' : 'to the left') : [],
  ].flat()
  return ways.length > 0 ? ` ${ways.join(' and ')}` : ''
}
