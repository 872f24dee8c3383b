// WebVTT chapters: from a lecture's outline, or else from segments.
import { splitWhere } from '../../marks/collections.ts'
import { hasPictures, isMainlyLecture } from '../../record/genre.ts'
import { lengthOf, nodesDuring, spanOf, type Time, timeOf } from '../../record/time.ts'
import type { Node, Parsed } from '../../record/types.ts'
import { passagesOf } from '../audio/passages.ts'
import { inOneLine, timing } from '../audio/subtitles.ts'
import { escapeHtml } from '../inline/escape.ts'
import { citedTime } from '../opening.ts'
import { capitalised, oneLine } from '../plain.ts'
import { type Contents, contentsOf, type Part } from './segments.ts'

interface Chapter {
  time: Time
  title: string
}

/** With more entries than this, an outline gives its parts alone. A player's menu holds about so many. */
const MOST_TOPICS = 20
/** Seconds. A shorter chapter cannot be chosen, and gives its time to the next. */
const SHORTEST_CHAPTER = 1
/** Seconds. What comes before or after a lecture for so long has chapters of its own. */
const SHORTEST_ASIDE = 30
/** Characters. A longer caption is no title. */
const LONGEST_CAPTION = 80

/** A video's or a recording's chapters as WebVTT. They follow each other with no gap. */
export function toChapters(record: Parsed): string {
  const found = hasPictures(record.nodes) ? ofVideo(record) : ofRecording(record)
  const [start, end] = spanOf(record.nodes.filter(({ type }) => type === 'segment').map(timeOf))
  const starts = found
    .toSorted((a, b) => a.time[0] - b.time[0])
    .filter(({ time }, at, all) => at === all.length - 1 || all[at + 1]!.time[0] - time[0] >= SHORTEST_CHAPTER)
  const firsts = splitWhere(starts, ({ title }, [first]) => title !== first!.title).map(([first]) => first!)
  const cues = firsts.flatMap(({ time: [from], title }, at) => {
    const time: Time = [at === 0 ? start : from, firsts[at + 1]?.time[0] ?? end]
    return time[1] > time[0] ? `${at + 1}\n${timing({ time }, '.')}\n${escapeHtml(inOneLine(title).trim())}\n\n` : []
  })
  return `WEBVTT\n\n${cues.join('')}`
}

function ofRecording(record: Parsed): Chapter[] {
  return [...passagesOf(record)].map(([place, { speaker, sounds }]) => ({
    time: timeOf(place),
    title: speaker ?? capitalised(sounds[0]!.label),
  }))
}

function ofVideo(record: Parsed): Chapter[] {
  const contents = contentsOf(record)
  const outlined = ofOutline(contents)
  const { parts } = contents
  if (outlined.length === 0) return parts.map(ofPart)
  if (!isMainlyLecture(record.nodes)) {
    const entries = outlined.map(({ time }) => ({ anchors: [{ time }] as Node['anchors'] }))
    const covering = nodesDuring(
      parts.map(({ segment }) => timeOf(segment)),
      entries,
    )
    return [...outlined, ...parts.filter((_, at) => covering[at]!.length === 0).map(ofPart)]
  }
  // A look at the speaker or the room belongs to the lecture's chapter. Only much before or after the slides does not.
  const isLecture = ({ segment }: Part) => segment.genre === 'lecture'
  const [first, last] = [parts.findIndex(isLecture), parts.findLastIndex(isLecture)]
  const [before, after] = [parts.slice(0, first), parts.slice(last + 1)].map((run) =>
    lengthOf(spanOf(run.map(({ segment }) => timeOf(segment)))) >= SHORTEST_ASIDE ? run.map(ofPart) : [],
  )
  const title = contents.report.find(({ role }) => role === 'title')?.text ?? 'Opening'
  return [...before!, { time: timeOf(parts[first]!.segment), title }, ...outlined, ...after!]
}

function ofOutline({ report, nodes }: Contents): Chapter[] {
  const all = report.filter(({ role }) => role === 'outline' || role === 'topic')
  return (all.length > MOST_TOPICS ? all.filter(({ role }) => role === 'outline') : all).flatMap((claim) => {
    const time = citedTime(claim, nodes)
    return time ? [{ time, title: claim.text }] : []
  })
}

function ofPart({ segment, name, claims }: Part): Chapter {
  const caption = claims.find(({ role, text }) => role === 'caption' && text.length <= LONGEST_CAPTION)
  return { time: timeOf(segment), title: caption?.text.replace(/\.$/, '') ?? oneLine(name) }
}
