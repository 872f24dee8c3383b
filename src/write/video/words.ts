// What is said in a video, and during which of its segments.
import { groupBy, least } from '../../marks/collections.ts'
import { endingOf, type Said, saidIn } from '../../record/spoken.ts'
import { clip, inTimeOrder, lengthOf, nodesDuring, type Time, timeOf, unite } from '../../record/time.ts'
import type { Node, Speech, TextNode } from '../../record/types.ts'

/** A word of speech, or of a subtitle. */
export type Uttered = Said<Speech | TextNode>

/** Seconds by which a subtitle may be shown before or after its words are spoken. */
const SUBTITLE_SLACK = 1
/** A subtitle with words heard in less than this share of its time says something else. */
const HEARD_SHARE = 0.5
/** Words. Rolling subtitles say the end of one cue again at the start of the next; fewer may be the same by chance. */
const FEWEST_ROLLED = 3
/** Seconds from a change of segment at which its words may be parted. */
const REACH = 6
/** What it costs to part words at each place, in seconds of distance from the change. */
const COST = { sentence: 0, clause: 5, none: 8 }
/** Seconds of pause that make a place as good as a sentence's end. Shorter ones help by their share. */
const FULL_PAUSE = 1.5

export const isSubtitle = (node: Node): node is TextNode => node.type === 'text' && node.role === 'subtitle'

export const speakerOf = ({ node }: Uttered): string | undefined => ('speaker' in node ? node.speaker : undefined)

/** Its speech, and its subtitles where no words were heard. `nodes` are the top ones. */
export function utteredIn(nodes: readonly Node[]): Uttered[] {
  const speech = nodes.filter((node): node is Speech => node.type === 'speech' && node.text !== '')
  const cues = inTimeOrder(nodes.filter(isSubtitle))
  const padded = speech.map(timeOf).map(([start, end]): Time => [start - SUBTITLE_SLACK, end + SUBTITLE_SLACK])
  const stretches = unite(padded).map((time) => ({ anchors: [{ time }] as Node['anchors'] }))
  const heard = nodesDuring(cues.map(timeOf), stretches)
  const words = cues.map(saidIn)
  const shown = cues.flatMap((cue, at) => {
    const seconds = heard[at]!.reduce((total, it) => total + lengthOf(clip(timeOf(it), timeOf(cue))), 0)
    if (seconds >= HEARD_SHARE * lengthOf(timeOf(cue))) return []
    const follows = at > 0 && timeOf(cue)[0] - timeOf(cues[at - 1]!)[1] <= SUBTITLE_SLACK
    return words[at]!.slice(follows ? rolledOver(words[at - 1]!, words[at]!) : 0)
  })
  if (shown.length === 0) return speech.flatMap(saidIn)
  const byNode = groupBy<Uttered, Node>([...speech.flatMap(saidIn), ...shown], ({ node }) => node)
  return inTimeOrder([...byNode.keys()]).flatMap((node) => byNode.get(node)!)
}

/** How many of a cue's first words are the last of the one before. */
function rolledOver(before: Uttered[], words: Uttered[]): number {
  for (let count = Math.min(before.length, words.length); count >= FEWEST_ROLLED; count--) {
    if (words.every(({ text }, at) => at >= count || text === before.at(at - count)!.text)) return count
  }
  return 0
}

/** The words for each of some rising `starts`, parted at the best place near each. Every word is in one part. */
export function partAt(words: readonly Uttered[], starts: readonly number[]): Uttered[][] {
  let first = 0
  return starts.map((_, index) => {
    const change = starts[index + 1]
    const from = first
    first = change === undefined ? words.length : cutNear(words, from, change, starts[index + 2] ?? Infinity)
    return words.slice(from, first)
  })
}

/** The index of the first word that goes with what comes at `change`, and stays `until`. */
function cutNear(words: readonly Uttered[], from: number, change: number, until: number): number {
  const places: { at: number; cost: number }[] = []
  for (let at = from; at <= words.length; at++) {
    const [before, after] = [words[at - 1], words[at]]
    const [start, end] = [before?.time[1] ?? -Infinity, after?.time[0] ?? Infinity]
    if (places.length > 0 && start > Math.min(change + REACH, until)) break
    if (end < change - REACH) continue
    const isTurn = !before || !after || speakerOf(before) !== speakerOf(after)
    const ending = isTurn ? 'sentence' : (endingOf(before.text, after.text) ?? 'none')
    const haste = 1 - Math.min(1, Math.max(0, end - start) / FULL_PAUSE)
    places.push({ at, cost: Math.max(0, start - change, change - end) + (COST[ending] && COST[ending] * haste) })
  }
  return least(places, ({ cost }) => cost)!.at
}
