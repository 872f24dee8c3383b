// The last pass over a video: its timeline, what was seen and what was heard, as nodes in time order.
import { inTimeOrder, nodesDuring, type Time, timeOf, timesOf } from '../../record/time.ts'
import type { Node, Segment, Shot, Slide } from '../../record/types.ts'
import { mergeProblems } from '../audio/listener.ts'
import { idsInTime } from '../audio/nodes.ts'
import { languageOf } from '../language.ts'
import type { Assembled } from '../reader.ts'
import { mendSpeech } from './mending/index.ts'
import { assembleSlides, type SlideDraft } from './reading/index.ts'
import { splitLong } from './segments.ts'
import type { FoundSlide } from './slides/types.ts'
import type { Subtitles } from './subtitles.ts'
import type { NextId, Stretch } from './types.ts'
import { assembleViews, type View } from './views/index.ts'
import type { Timeline } from './watch.ts'

/** What a closer look gave. `slide` is an index into the timeline's. */
export type Seen =
  | { kind: 'slide'; slide: number; draft: SlideDraft }
  | { kind: 'view'; draft: View }
  | { kind: 'subtitles'; draft: Subtitles }

const NO_PICTURES: Timeline = { shots: [], slides: [], segments: [], viewings: [] }
/** Seconds by which sound may reach past the pictures, and still be of their first or last segment alone. */
const OVERHANG = 3

export function assembleVideo(timeline = NO_PICTURES, seen: Seen[], heard: Assembled | undefined): Assembled {
  const nextId = idsInTime()
  const cues = seen.flatMap((it) => (it.kind === 'subtitles' ? it.draft.cues : []))
  const audible = [
    ...(heard?.nodes ?? []).filter(({ type }) => type !== 'segment'),
    ...cues.map((cue) => ({ id: '', ...cue })),
  ]
  const segments = [...timeline.segments, ...unpictured(timeline.segments, audible)].map(
    ({ time, ...rest }): Segment => ({
      id: nextId(time[0]),
      type: 'segment',
      anchors: [{ time }],
      ...rest,
      members: [],
    }),
  )
  const shots = timeline.shots.map(
    ({ time, clear, ...rest }): Shot => ({ id: nextId(time[0]), type: 'shot', anchors: [{ time }], ...rest }),
  )
  const slides = slideNodes(timeline.slides, seen, nextId)
  const views = seen.flatMap((it) => (it.kind === 'view' ? [it.draft] : []))
  const members = [
    ...shots,
    ...slides,
    ...assembleViews(views, nextId),
    ...mendSpeech(audible, slides).map((node) => ({ ...node, id: nextId(timeOf(node)[0]) })),
  ]
  enrol(inTimeOrder(segments), members)
  const remarks = [...(heard ? [heard] : []), ...seen.map(({ draft }) => draft)]
  return {
    nodes: inTimeOrder([...segments, ...members]),
    language: heard?.language ?? languageOf(slides, '') ?? cues[0]?.language,
    models: [...new Set(remarks.flatMap(({ models = [] }) => models))],
    problems: mergeProblems(remarks.flatMap(({ problems }) => problems)),
  }
}

/** The segments of what is heard well before the first picture, or after the last. */
function unpictured(pictured: Stretch[], audible: Node[]): { time: Time }[] {
  if (audible.length === 0) return []
  const [first, last] = timeOf({ anchors: audible.flatMap(({ anchors }) => anchors) as Node['anchors'] })
  const [start = last, end = last] = [pictured[0]?.time[0], pictured.at(-1)?.time[1]]
  const isApart = ([from, to]: Time) =>
    to - from > OVERHANG || audible.some((node) => from < to && timeOf(node)[0] >= from && timeOf(node)[1] <= to)
  const times: Time[] = [
    [first, start],
    [end, last],
  ]
  return times
    .filter(isApart)
    .flatMap(splitLong)
    .map((time) => ({ time }))
}

function slideNodes(found: FoundSlide[], seen: Seen[], nextId: NextId): Slide[] {
  const ids = found.map(({ time }) => nextId(time[0]))
  const read = seen.flatMap((it) => (it.kind === 'slide' ? [{ slide: found[it.slide]!, draft: it.draft }] : []))
  const contents = new Map(assembleSlides(read, nextId).map((children, index) => [read[index]!.slide, children]))
  return found.map((slide, index) => {
    const { time, area, moment, repeats } = slide
    const children = contents.get(slide)
    return {
      id: ids[index]!,
      type: 'slide',
      anchors: [{ time, ...(area && { box: area }) }],
      moment,
      ...(repeats !== undefined && { repeats: ids[repeats] }),
      ...(children?.length && { children }),
    }
  })
}

/** A node is a member of each segment that one of its anchors overlaps. */
function enrol(segments: Segment[], nodes: Node[]): void {
  const places = nodes.flatMap((node) =>
    timesOf(node).map((time) => ({ id: node.id, anchors: [{ time }] as Node['anchors'] })),
  )
  nodesDuring(segments.map(timeOf), inTimeOrder(places)).forEach((during, index) => {
    segments[index]!.members = [...new Set(during.map(({ id }) => id))]
  })
}
