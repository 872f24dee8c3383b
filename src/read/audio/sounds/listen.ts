// Asks the tagger about each piece, and again about the longer stretches that pieces of one sound make.
import { KINDS, type Kind, type Odds, oddsOf, SPEECH } from '../../../engines/sounds/kinds.ts'
import { least } from '../../../marks/collections.ts'
import { type Run, runsWhere } from '../speakers/frames.ts'
import { type Contours, peakOf, stepsIn } from './contours.ts'
import { LONGEST_PIECE } from './pieces.ts'

/** Odds at which a piece has speech in it. */
const SPOKEN = 0.25
/** A kind with this share of a piece's best odds may well be what it holds. */
const PLAUSIBLE = 0.4

/** Decibels under a sound's peak, at which what is around it cannot be mistaken for it. */
const HUSH = 20
/** Steps to which a brief sound is widened. */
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

export const hasSpeech = ({ odds }: Piece): boolean => odds[SPEECH.index]! >= SPOKEN

export function plausibleIn({ odds }: Piece): Kind[] {
  const best = Math.max(odds[SPEECH.index]!, ...KINDS.map((kind) => oddsOf(kind, odds)))
  return KINDS.filter((kind) => oddsOf(kind, odds) > best * PLAUSIBLE)
}

/** The tagger knows a bark or a slam best with its echo, and the quiet before it. */
export function withHush([first, end]: Run, { level }: Contours): Run {
  const hush = peakOf(level, [first, end]) - HUSH
  while (end - first < ROOMY) {
    const [before, after] = [level[first - 1]! < hush, level[end]! < hush]
    if (!before && !after) break
    if (before) first--
    if (after) end++
  }
  return [first, end]
}

/** A wave, or an engine that revs, is cut where it swells, but the tagger is surer of it whole. */
export function joinAlike(pieces: Piece[], ask: Ask): Promise<Piece[]> {
  const groups: { members: Piece[]; kinds: Kind[] }[] = []
  for (const piece of pieces) {
    const kinds = hasSpeech(piece) ? [] : plausibleIn(piece)
    const last = groups.at(-1)
    const shared = last?.kinds.filter((kind) => kinds.includes(kind)) ?? []
    const follows = last?.members.at(-1)!.run[1] === piece.run[0]
    if (last && follows && shared.length > 0 && piece.run[1] - last.members[0]!.run[0] <= LONGEST_PIECE) {
      last.members.push(piece)
      last.kinds = shared
    } else groups.push({ members: [piece], kinds })
  }
  return Promise.all(groups.map(({ members }) => ask([members[0]!.run[0], members.at(-1)!.run[1]])))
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

function soundingIn(run: Run, level: Float32Array): Run {
  const hush = peakOf(level, run) - HUSH
  const loud = runsWhere(run, (step) => level[step]! > hush)
  return [loud[0]![0], loud.at(-1)![1]]
}
