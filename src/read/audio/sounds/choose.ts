// From the odds in each piece to the few kinds that are worth reporting.
import { KINDS, type Kind, type Label, type Odds, oddsOf } from '../../../engines/sounds/kinds.ts'
import { least, splitWhere, sum } from '../../../marks/collections.ts'
import { lengthOf } from '../../../record/time.ts'
import { type Contours, LONGEST_LULL, peakOf, soundingIn, stepsIn } from './contours.ts'
import { hasSpeech, type Piece, plausibleIn } from './listen.ts'

/** The odds that a kind needs. */
const NEEDED = {
  /** In the chief part of a recording without talk, which surely is something. */
  chief: 0.1,
  /** Speech takes much of the odds from a sound under it. */
  underSpeech: 0.2,
  /** There, for the `UNMISTAKABLE` kinds. */
  unmistakable: 0.14,
  usual: 0.25,
  faint: 0.4,
  /** Beside a likelier kind, for which the tagger may have taken it. */
  second: 0.45,
  /** For the `SMALL_NOISES` in a recording of talk. */
  incidental: 0.7,
  /** Under speech, to go on from a piece in which it is sure. */
  goingOn: 0.1,
}
/** Every microphone that is spoken into hears these. */
const SMALL_NOISES = new Set(
  'tapping,typing,heartbeat,breathing,rustling,scraping,chewing,noise,thump,stomach rumble,household sound'.split(','),
)
/** The tagger never takes speech for these. */
const UNMISTAKABLE = new Set(['siren', 'vehicle', 'water', 'crying', 'crowd'])
/** Decibels under the part's peak, at which a piece is faint. */
const FAINT = 20
/** Steps. A piece of speech that is as long makes its part a recording of talk. */
const SOME_TALK = stepsIn(1.5)
/** The share of all that sounds in a part, which its chief pieces have. */
const CHIEF_SHARE = 1 / 3
/** The share of its kind's odds that a finer label needs. */
const FINE_SHARE = 0.5

/** A kind in pieces that follow each other. */
export interface Trail {
  kind: Kind
  pieces: Piece[]
  /** Those of them in which speech or another kind is heard too. */
  shared: Set<Piece>
}

export function findTrails(pieces: Piece[], contours: Contours, caution: number): Trail[] {
  const chosen = chooseKinds(pieces, contours, caution)
  return [...new Set([...chosen.values()].flat())].flatMap((kind) => {
    const isSure = (piece: Piece) => chosen.get(piece)!.includes(kind)
    const isShared = (piece: Piece) => hasSpeech(piece) || chosen.get(piece)!.some((other) => other !== kind)
    const goesOn = (piece: Piece) =>
      hasSpeech(piece)
        ? oddsOf(kind, piece.odds) - caution >= NEEDED.goingOn
        : !isShared(piece) && oddsOf(kind, piece.odds) >= caution && plausibleIn(piece).includes(kind)
    const holding = pieces.filter((piece) => isSure(piece) || goesOn(piece))
    return splitWhere(
      holding,
      (piece, before) =>
        pieces[pieces.indexOf(piece) - 1] !== before.at(-1) ||
        piece.run[0] - before.at(-1)!.run[1] > stepsIn(LONGEST_LULL),
    )
      .filter((own) => own.some(isSure))
      .map((own) => ({ kind, pieces: own, shared: new Set(own.filter(isShared)) }))
  })
}

function chooseKinds(pieces: Piece[], { level }: Contours, caution: number): Map<Piece, Kind[]> {
  const peak = peakOf(level, [0, level.length])
  const isTalk = pieces.some((piece) => hasSpeech(piece) && lengthOf(piece.run) >= SOME_TALK)
  const loudStepsIn = ({ run }: Piece) => (peakOf(level, run) < peak - FAINT ? 0 : lengthOf(soundingIn(run, level)))
  const loudSteps = sum(pieces, loudStepsIn)
  const kindsIn = (piece: Piece) => {
    const own = loudStepsIn(piece)
    const neededFor = ({ name }: Kind) => {
      if (isTalk && SMALL_NOISES.has(name)) return NEEDED.incidental
      if (own === 0) return NEEDED.faint
      if (hasSpeech(piece)) return UNMISTAKABLE.has(name) ? NEEDED.unmistakable : NEEDED.underSpeech
      return !isTalk && own >= CHIEF_SHARE * loudSteps ? NEEDED.chief : NEEDED.usual
    }
    const of = (kind: Kind) => oddsOf(kind, piece.odds) - caution
    const likely = KINDS.filter((kind) => of(kind) >= neededFor(kind))
    const namesAnimal = likely.some(({ name, group }) => group === 'Animals' && name !== 'animal')
    return likely
      .filter(({ name }) => name !== 'animal' || !namesAnimal)
      .sort((a, b) => of(b) - of(a))
      .filter((kind, rank) => rank === 0 || of(kind) >= NEEDED.second)
  }
  return new Map(pieces.map((piece) => [piece, kindsIn(piece)]))
}

/** The finest label that the odds bear out. */
export function labelOf(kind: Kind, odds: Odds): Label {
  const [plain, ...finer] = kind.labels
  const best = least(finer, ({ index }) => -odds[index]!)
  return best && odds[best.index]! >= FINE_SHARE * oddsOf(kind, odds) ? best : plain!
}
