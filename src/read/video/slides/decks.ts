// Gathers the pictures that were up into decks: the stretches of a video that are lectures.
import { count, splitWhere, sum } from '../../../marks/collections.ts'
import { lengthOf, type Time } from '../../../record/time.ts'
import type { Shown } from './showing.ts'

/** Seconds without print between two pictures of one deck, which is a slow transition. */
const LONGEST_GAP = 3.25
/** Photos in a row that are still slides of a deck. More are a slide show. */
const MOST_PHOTOS = 4
/** Seconds for which print must be up in a film, to be more than its title: with many lines, on several cards, or any. */
const [WORDY, SEVERAL, ANY] = [3.5, 6.5, 12]
const MANY_LINES = 4
/** With this share of the video, it is the video's matter however short it is. */
const MOST_OF_IT = 0.6

const secondsOf = (shown: Shown[]) => sum(shown, ({ seen }) => lengthOf(seen) + 0.5)
const isSlide = ({ kind }: Shown) => kind === 'slide'

export function findDecks(shown: Shown[], span: Time): Shown[][] {
  return splitWhere(shown, ({ seen }, run) => seen[0] - run.at(-1)!.reach > LONGEST_GAP)
    .flatMap(withoutSlideShows)
    .map(trimmed)
    .filter((deck) => isLecture(deck, span))
}

function withoutSlideShows(run: Shown[]): Shown[][] {
  const decks: Shown[][] = [[]]
  for (const group of splitWhere(run, (it, [first]) => (it.kind === 'photo') !== (first!.kind === 'photo'))) {
    if (group[0]!.kind === 'photo' && group.length > MOST_PHOTOS) decks.push([])
    else for (const it of group) decks.at(-1)!.push(it)
  }
  return decks
}

/** A deck starts and ends with print, or with a figure beside it. */
function trimmed(run: Shown[]): Shown[] {
  let [first, last] = [run.findIndex(isSlide), run.findLastIndex(isSlide)]
  if (first < 0) return []
  while (run[first - 1]?.kind === 'figure') first--
  while (run[last + 1]?.kind === 'figure' || run[last + 1]?.repeats?.kind === 'slide') last++
  return run.slice(first, last + 1)
}

function isLecture(deck: Shown[], span: Time): boolean {
  const slides = deck.filter(isSlide)
  const seconds = secondsOf(slides)
  const isWordy = count(slides, ({ lines }) => lines >= MANY_LINES) > 0
  if (slides.length === 0 || (!isWordy && seconds < secondsOf(deck) / 2)) return false
  return seconds >= Math.min(isWordy ? WORDY : slides.length > 1 ? SEVERAL : ANY, MOST_OF_IT * lengthOf(span))
}

/** A slide that comes straight back, as when its annotations are wiped, has never left. */
export function withoutEchoes(deck: Shown[]): Shown[] {
  const kept: Shown[] = []
  for (const shown of deck) {
    const before = kept.at(-1)
    if (before && shown.isMostOf && shown.repeats === (before.repeats ?? before))
      before.seen = [before.seen[0], shown.seen[1]]
    else kept.push(shown)
  }
  return kept
}
