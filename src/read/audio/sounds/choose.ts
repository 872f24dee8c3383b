// From the odds in each piece to the few kinds that are worth reporting.
import { KINDS, type Kind, type Label, type Odds, oddsOf } from '../../../engines/sounds/kinds.ts'
import { splitWhere } from '../../../marks/collections.ts'
import { lengthOf } from '../../../record/time.ts'
import { type Contours, peakOf, stepsIn } from './contours.ts'
import { hasSpeech, type Piece, plausibleIn } from './listen.ts'

/** The odds that a kind needs. What fills a recording is named at low odds, since it surely is something. */
const NEEDED = { foreground: 0.1, besideSpeech: 0.25, underSpeech: 0.2, second: 0.45, faint: 0.4 }
/** Decibels under the part's peak, at which a piece is faint. */
const FAINT = 20
/** Steps, and odds. So much speech, so surely heard, makes a part a recording of speech. */
const [SOME_TALK] = [stepsIn(1.5)]
/** Odds down to which a kind goes on in the next piece, beside speech or another sound. */
const GOING_ON = 0.15
/** The share of its kind's odds that a finer label needs. */
const FINE_SHARE = 0.45

/** Kinds of small noise that every recording of talk has, and the odds that they need there. */
const INCIDENTAL = {
  kinds: new Set([
    'tapping',
    'typing',
    'heartbeat',
    'breathing',
    'rustling',
    'scraping',
    'chewing',
    'noise',
    'thump',
    'stomach rumble',
  ]),
  odds: 0.55,
}

/** A kind in pieces that follow each other. */
export interface Trail {
  kind: Kind
  pieces: Piece[]
  /** Those of them in which speech or another kind is heard too. */
  shared: Set<Piece>
}

export function findTrails(pieces: Piece[], { level }: Contours): Trail[] {
  const peak = peakOf(level, [0, level.length])
  const isTalk = pieces.some((piece) => hasSpeech(piece) && lengthOf(piece.run) >= SOME_TALK)
  const neededIn = (piece: Piece) => {
    if (peakOf(level, piece.run) < peak - FAINT) return NEEDED.faint
    if (hasSpeech(piece)) return NEEDED.underSpeech
    return isTalk ? NEEDED.besideSpeech : NEEDED.foreground
  }
  const chosen = new Map(
    pieces.map((piece) => [
      piece,
      kindsIn(piece.odds, neededIn(piece)).filter(
        (kind) => !(isTalk && INCIDENTAL.kinds.has(kind.name)) || oddsOf(kind, piece.odds) >= INCIDENTAL.odds,
      ),
    ]),
  )
  const isShared = (piece: Piece, kind: Kind) => hasSpeech(piece) || chosen.get(piece)!.some((other) => other !== kind)

  return [...new Set([...chosen.values()].flat())].flatMap((kind) => {
    const isSure = (piece: Piece) => chosen.get(piece)!.includes(kind)
    const goesOn = (piece: Piece) =>
      isShared(piece, kind)
        ? hasSpeech(piece) && oddsOf(kind, piece.odds) >= GOING_ON
        : plausibleIn(piece).includes(kind)
    const holding = pieces.filter((piece) => isSure(piece) || goesOn(piece))
    return splitWhere(holding, (piece, before) => piece.run[0] > before.at(-1)!.run[1])
      .filter((own) => own.some(isSure))
      .map((own) => ({ kind, pieces: own, shared: new Set(own.filter((piece) => isShared(piece, kind))) }))
  })
}

function kindsIn(odds: Odds, needed: number): Kind[] {
  const ranked = KINDS.filter((kind) => oddsOf(kind, odds) >= needed).sort((a, b) => oddsOf(b, odds) - oddsOf(a, odds))
  // A kind that stands for its whole group says nothing beside one of its members.
  const telling = ranked.filter(
    (kind) => kind.name !== 'animal' || !ranked.some((other) => other !== kind && other.group === kind.group),
  )
  return telling.filter((kind, rank) => rank === 0 || oddsOf(kind, odds) >= NEEDED.second)
}

/** The finest label that the odds bear out. */
export function labelOf(kind: Kind, odds: Odds): Label {
  const [plain, ...finer] = kind.labels
  const [best] = finer.toSorted((a, b) => odds[b.index]! - odds[a.index]!)
  return best && odds[best.index]! >= FINE_SHARE * oddsOf(kind, odds) && odds[best.index]! >= 0.6 * odds[plain!.index]!
    ? best
    : plain!
}
