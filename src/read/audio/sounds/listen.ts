// Asks the tagger about each piece, and again where a longer stretch may tell more.
import { KINDS, type Kind, type Odds, oddsOf, SPEECH } from '../../../engines/sounds/kinds.ts'
import type { Recording, Tagger } from '../../../engines/sounds/types.ts'
import { least } from '../../../marks/collections.ts'
import { lengthOf } from '../../../record/time.ts'
import type { Run } from '../speakers/frames.ts'
import { type Contours, HUSH, LONGEST_LULL, peakOf, soundingIn, spanOf, stepsIn } from './contours.ts'
import { LONGEST_PIECE } from './pieces.ts'

/** Odds at which a piece has speech in it. */
const SPOKEN = 0.25
/** A kind with this share of a piece's best odds may well be what it holds. */
const PLAUSIBLE = 0.4
/** Steps to which a brief sound is widened with the hush around it. */
const ROOMY = stepsIn(4)
/** Steps. The tagger often errs on a piece that is briefer, and is then asked about this much on either side too. */
const [BRIEF, AROUND] = [stepsIn(2.5), stepsIn(2)]
/** The share of a brief piece's odds that must be left there. */
const BORNE_OUT = 0.25

export interface Piece {
  run: Run
  odds: Odds
}

export type Ask = (run: Run) => Promise<Piece>

/** The tagger is run once for each run, however often it is asked. */
export function askerOf(tagger: Tagger, recording: Recording, contours: Contours): Ask {
  const asked = new Map<string, Promise<Piece>>()
  const tag: Ask = async (run) => ({
    run,
    odds: await tagger.tag(recording, spanOf(withHush(run, contours), contours)),
  })
  return (run) => {
    if (!asked.has(`${run}`)) asked.set(`${run}`, tag(run))
    return asked.get(`${run}`)!
  }
}

export const hasSpeech = ({ odds }: Piece): boolean => odds[SPEECH.index]! >= SPOKEN

export function plausibleIn({ odds }: Piece): Kind[] {
  const best = Math.max(odds[SPEECH.index]!, ...KINDS.map((kind) => oddsOf(kind, odds)))
  return KINDS.filter((kind) => oddsOf(kind, odds) > best * PLAUSIBLE)
}

/** The tagger knows a bark or a slam best with its echo, and the quiet before it. */
function withHush([first, end]: Run, { level }: Contours): Run {
  const hush = peakOf(level, [first, end]) - HUSH
  while (end - first < ROOMY) {
    const [before, after] = [level[first - 1]! < hush, level[end]! < hush]
    if (!before && !after) break
    if (before) first--
    if (after) end++
  }
  return [first, end]
}

/** A brief hush between louder sounds is not worth a run of the tagger. */
export const isPause = (run: Run, { level }: Contours): boolean =>
  lengthOf(run) < BRIEF && peakOf(level, run) < peakOf(level, [run[0] - AROUND, run[1] + AROUND]) - HUSH

/** A wave, or an engine that revs, is cut where it swells, but the tagger is surer of it whole. */
export function joinAlike(pieces: Piece[], ask: Ask): Promise<Piece[]> {
  const groups: { run: Run; kinds: Kind[] }[] = []
  for (const piece of pieces) {
    const [first, end] = piece.run
    const kinds = hasSpeech(piece) ? [] : plausibleIn(piece)
    const last = groups.at(-1)
    const shared = last?.kinds.filter((kind) => kinds.includes(kind)) ?? []
    if (last && first - last.run[1] <= stepsIn(LONGEST_LULL) && shared.length > 0 && end - last.run[0] <= LONGEST_PIECE)
      groups[groups.length - 1] = { run: [last.run[0], end], kinds: shared }
    else groups.push({ run: piece.run, kinds })
  }
  return Promise.all(groups.map(({ run }) => ask(run)))
}

/** One sob may sound like an owl. Where its surroundings do not bear a brief piece out, it is taken for more of them. */
export function checkBrief(pieces: Piece[], { level }: Contours, ask: Ask): Promise<Piece[]> {
  const checked = async (piece: Piece): Promise<Piece> => {
    const { run, odds } = piece
    const [first, end] = soundingIn(run, level)
    if (end - first >= BRIEF || plausibleIn(piece).length === 0) return piece
    const best = least(KINDS, (kind) => -oddsOf(kind, odds))!
    const wider = await ask([Math.max(0, first - AROUND), Math.min(level.length, end + AROUND)])
    if (oddsOf(best, wider.odds) >= BORNE_OUT * oddsOf(best, odds)) return piece
    const isPart = peakOf(level, run) > peakOf(level, wider.run) - HUSH
    return { run, odds: isPart ? wider.odds : odds.map(() => 0) }
  }
  return Promise.all(pieces.map(checked))
}
