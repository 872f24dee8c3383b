// A recording as cues that can be read in the time that they are shown.
import { splitWhere } from '../../marks/collections.ts'
import { type Said, saidIn } from '../../record/spoken.ts'
import { clip, gapsBetween, inTimeOrder, lengthOf, nodesDuring, spanOf, type Time, timeOf } from '../../record/time.ts'
import type { Parsed, Sound } from '../../record/types.ts'
import { isSubtitle } from '../video/words.ts'
import { LINE_WIDTH, linesOf, measure, type Row, widthOf, wrap } from './lines.ts'
import { inBrackets, nodesOfType } from './passages.ts'

export interface Cue {
  time: Time
  /** One or two. */
  lines: string[]
  /** Absent for sounds. */
  speaker?: string
}

/** Seconds. Less is missed, and more is read twice. */
const SHORTEST_CUE = 1
const LONGEST_CUE = 7
/** Seconds that a cue is given even where its neighbours leave it none: a few frames. */
const LEAST_SHOWN = 0.1
/** Latin letters that an adult reads in a second. */
const READING_SPEED = 17
/** Seconds by which a short cue may come before its first word. */
const LONGEST_LEAD = 0.5
/** Seconds. A shorter gap between cues only flickers. */
const SHORTEST_GAP = 0.3
/** Seconds. No cue runs over a longer pause, and one over a pause from `LONG_PAUSE` up tells its end too soon. */
const LONGEST_PAUSE = 3
const LONG_PAUSE = 0.7
/** Seconds without speech after which a sound that goes on is named again. */
const INTERLUDE = 5

/** Words. So few of a clause mean nothing until the next cue. */
const DANGLING_WORDS = 4

/** In the units of the breaks' costs. */
const COST = {
  cue: 5,
  /** Of what the break between its lines costs. */
  wrapShare: 0.4,
  /** One word that is no sentence. */
  orphan: 40,
  /** For each second that it falls short of `SHORTEST_CUE`. */
  haste: 25,
  /** For each second of a pause inside it, beyond `LONG_PAUSE`. */
  pause: 12,
  /** For each sentence that ends inside it, unless it holds whole sentences alone. */
  straddle: 12,
  /** For ending with the first words of a clause. */
  dangle: 12,
  /** For a cue that is empty, down to nothing for one of half a line. */
  scrap: 8,
}

/** In time order. Those of speech never overlap, and each has one speaker. */
export function cuesOf(record: Parsed): Cue[] {
  const speech = nodesOfType(record, 'speech')
  const end = record.sources[0]?.duration ?? Infinity
  const words = speech.flatMap(saidIn).sort((a, b) => a.time[0] - b.time[0])
  const runs = splitWhere(words, (word, run) => {
    const last = run.at(-1)!
    return word.node.speaker !== last.node.speaker || word.time[0] - last.time[1] > LONGEST_PAUSE
  })
  const spoken = words.length > 0 ? schedule(runs.flatMap(cutIntoCues), end) : subtitleCues(record)
  const silences = gapsBetween([...spoken.map(({ time }) => time), ...speech.map(timeOf)], end)
  const sounds = soundCues(inTimeOrder(nodesOfType(record, 'sound')), silences)
  return [...spoken, ...sounds].sort((a, b) => a.time[0] - b.time[0])
}

/** A video's own subtitles keep their times, and so may overlap. */
function subtitleCues({ nodes }: Parsed): Cue[] {
  return inTimeOrder(nodes.filter(isSubtitle)).map((node) => {
    const row = measure(saidIn({ ...node, type: 'speech', speaker: '' }))
    const { length } = row.words
    return { time: timeOf(node), lines: length > 0 && wrap(row, 0, length) ? linesOf(row, 0, length) : [node.text] }
  })
}

/** The cheapest way to cut one speaker's words. A cue holds few, so the work is linear. */
function cutIntoCues(words: Said[]): Cue[] {
  const row = measure(words)
  const best = [{ cost: 0, first: 0 }]
  for (let next = 1; next <= words.length; next++) {
    best.push({ cost: Infinity, first: next - 1 })
    for (let first = next - 1; first >= 0; first--) {
      const own = cueCost(row, first, next)
      if (own === undefined) break
      const cost = best[first]!.cost + own
      if (cost < best[next]!.cost) best[next] = { cost, first }
    }
  }
  const cues: Cue[] = []
  for (let next = words.length; next > 0; next = best[next]!.first) {
    const { first } = best[next]!
    const time = spanOf(words.slice(first, next).map((word) => word.time))
    cues.push({ time, lines: linesOf(row, first, next), speaker: words[first]!.node.speaker })
  }
  return cues.reverse()
}

/** Nothing if the words are too many for a cue. */
function cueCost(row: Row, first: number, next: number): number | undefined {
  const { words, endings } = row
  const start = words[first]!.time[0]
  const wrapped = wrap(row, first, next)
  if (!wrapped || (next - first > 1 && words[next - 1]!.time[1] - start > LONGEST_CUE)) return undefined
  const isWhole = (first === 0 || endings[first - 1] === 'sentence') && endings[next - 1] === 'sentence'
  const room = (words[next]?.time[0] ?? words[next - 1]!.time[1]) - start
  let cost = COST.cue + row.breaks[first]! + COST.wrapShare * wrapped.cost
  cost += COST.haste * Math.max(0, SHORTEST_CUE - room)
  if (!isWhole) {
    cost += COST.scrap * Math.max(0, 1 - (2 * row.width(first, next)) / LINE_WIDTH)
    if (next - first === 1) cost += COST.orphan
  }
  for (let at = first + 1; at < next; at++) {
    cost += COST.pause * Math.max(0, words[at]!.time[0] - words[at - 1]!.time[1] - LONG_PAUSE)
    if (endings[at - 1] === 'sentence' && !isWhole) cost += COST.straddle
    if (endings[at - 1] && !endings[next - 1] && next - at <= DANGLING_WORDS) cost += COST.dangle
  }
  return cost
}

/** Each cue stays until it can have been read, as far as the next one and the recording's `end` allow. */
function schedule(cues: Cue[], end: number): Cue[] {
  let free = 0
  return cues.map((cue, at) => {
    const [spokenFrom, spokenTo] = cue.time
    const next = cues[at + 1]?.time[0] ?? end
    const start = Math.max(free, spokenFrom - LONGEST_LEAD, Math.min(spokenFrom, next - SHORTEST_CUE))
    const read = Math.max(spokenTo, start + Math.max(SHORTEST_CUE, widthOf(cue.lines.join(' ')) / READING_SPEED))
    free = Math.max(start + LEAST_SHOWN, Math.min(next - read < SHORTEST_GAP ? next : read, start + LONGEST_CUE))
    return { ...cue, time: [start, free] }
  })
}

/** Sounds that start together share a cue. */
function soundCues(sounds: Sound[], silences: Time[]): Cue[] {
  const named = new Set<Sound>()
  return nodesDuring(silences, sounds).flatMap((heard, index) => {
    const silence = silences[index]!
    const due = heard
      .map((sound) => ({ sound, time: clip(timeOf(sound), silence) }))
      .filter(({ sound, time }) => {
        const least = named.has(sound) ? INTERLUDE : Math.min(SHORTEST_CUE, lengthOf(timeOf(sound)) / 2)
        return lengthOf(silence) >= SHORTEST_CUE && lengthOf(time) >= least
      })
    const startOf = ({ time }: { time: Time }) => Math.min(time[0], silence[1] - SHORTEST_CUE)
    const groups = splitWhere(due, (item, [first]) => startOf(item) - startOf(first!) >= SHORTEST_CUE)
    return groups.map((group, at): Cue => {
      const start = startOf(group[0]!)
      const next = groups[at + 1] ? startOf(groups[at + 1]![0]!) : silence[1]
      const heardTo = Math.max(spanOf(group.map(({ time }) => time))[1], start + SHORTEST_CUE)
      for (const { sound } of group) named.add(sound)
      return {
        time: [start, Math.min(heardTo, next, start + LONGEST_CUE)],
        lines: soundLines(group.map((it) => it.sound)),
      }
    })
  })
}

/** As many of the sounds as two lines hold. */
function soundLines(sounds: Sound[]): string[] {
  return splitWhere(sounds, (sound, line) => widthOf(inBrackets([...line, sound])) > LINE_WIDTH)
    .slice(0, 2)
    .map(inBrackets)
}
