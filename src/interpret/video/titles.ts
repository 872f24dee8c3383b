// The text that comes and goes within a segment.
import { inTimeOrder, lengthOf, timeOf } from '../../record/time.ts'
import type { Segment, TextNode } from '../../record/types.ts'
import { listed } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { quoted } from '../photo/phrases.ts'

/** More are better read in the nodes. */
const MOST_QUOTED = 4
/** Seconds. What is up for all of a segment but so long is a part of its picture. */
const SLACK = 1

export function isTitle(text: TextNode, segment: Segment): boolean {
  const seconds = lengthOf(timeOf(text))
  const isPassing = seconds > 0 && seconds < lengthOf(timeOf(segment)) - SLACK
  return isPassing && text.role !== 'subtitle' && text.layer === undefined
}

export function describeTitles(titles: TextNode[]): Statement[] {
  const told = inTimeOrder(titles).slice(0, MOST_QUOTED)
  if (told.length === 0) return []
  return state('titles', (draft) => `It shows the text ${listed(told.map((text) => quoted(text, draft)))}.`)
}
