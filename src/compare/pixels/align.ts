// Finds the map from the first picture to the second.
import { count, least } from '../../marks/collections.ts'
import {
  chained,
  fitMap,
  type Homography,
  type Match,
  missOf,
  project,
  scalesAt,
  scaling,
} from '../../marks/fitting.ts'
import { areaOf, boundsOfPoints } from '../../marks/geometry.ts'
import { findCorners } from '../../marks/pixels/corners.ts'
import { blurred, quantile } from '../../marks/pixels/planes.ts'
import { PATCH_MARGIN, track } from '../../marks/pixels/track.ts'
import { seededRandom } from '../../marks/random.ts'
import type { Gray, Point } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { matchCorners } from './prints.ts'

export interface Alignment {
  map: Homography
  /** The corners that were found near where the map puts them. */
  matches: Match[]
}

/** Two pictures made ready for tracking, with the corners of the first. */
export interface Tracking {
  grays: Both<Gray>
  corners: Point[]
}

const CORNERS = 400
/** In pixels: a blur that widens the basin about each corner. */
const TRACKING_BLUR = 1

export function trackingOf(sharp: Both<Gray>, corners = CORNERS): Tracking {
  const grays = onBoth(sharp, (gray) => blurred(gray, TRACKING_BLUR))
  return { grays, corners: findCorners(grays[0], corners, PATCH_MARGIN) }
}

const matchesOf = ({ grays, corners }: Tracking, map: Homography): Match[] =>
  corners.map((corner) => track(grays, map, corner)).filter((match) => match !== undefined)

/** In pixels: a corner this near to where a map puts it bears the map out. */
const NEAR = 1
const supportOf = ({ map, matches }: Alignment) => count(matches, (match) => missOf(map, match) < NEAR)

/** A guess that this share of the corners bear out needs no search. */
const SURE_SHARE = 0.5
/** A map that was searched for must have this many corners, and this many times those of the best guess. */
const FEWEST_MATCHES = 8
const SEARCH_HANDICAP = 1.5
/** Corners that span less than this share of the picture may be one thing that moved, while the camera stood still. */
const THING_SHARE = 0.3

/** `guesses` are the maps that need no search, such as from frame to frame. The likeliest comes first. */
export function align(sharp: Both<Gray>, guesses: Homography[]): Alignment {
  const tracking = trackingOf(sharp)
  const guessed = least(
    guesses.map((map) => refine(tracking, map)),
    (alignment) => -supportOf(alignment),
  )!
  const support = supportOf(guessed)
  if (support >= tracking.corners.length * SURE_SHARE) return guessed
  const rough = consensusOf(matchCorners(sharp))
  const found = rough && refine(tracking, refine(tracking, rough).map)
  if (!found || supportOf(found) < Math.max(FEWEST_MATCHES, support * SEARCH_HANDICAP)) return guessed
  const spans = sharp.map(
    ({ width, height }, side) => areaOf(boundsOfPoints(found.matches.map((match) => match[side]!))) / (width * height),
  )
  const isOneFrame = sharp[0].width === sharp[1].width && sharp[0].height === sharp[1].height
  return isOneFrame && Math.max(...spans) < THING_SHARE ? guessed : found
}

/** A freer kind of map must leave less than this share of the simpler one's misses, and gain so many pixels. */
const FREER_SHARE = 0.7
const FREER_GAIN = 0.03
/** The share of the misses by which a map is judged. The others may lie on what changed. */
const JUDGED_SHARE = 0.6

/** The simplest map that fits the corners, which is `start` itself if that does. It may be off by a few pixels. */
export function refine(tracking: Tracking, start: Homography): Alignment {
  const matches = matchesOf(tracking, start)
  if (matches.length < FEWEST_MATCHES) return { map: start, matches }
  const missesOf = (map: Homography) => matches.map((match) => missOf(map, match))
  let map = start
  for (const kind of ['upright', 'perspective'] as const) {
    if (kind === 'perspective' && matches.length < FEWEST_MATCHES * 2) break
    let fitted = start
    for (let round = 0; round < 5; round++) {
      const misses = missesOf(fitted)
      const farthest = quantile(misses, 0.5) * OUTLYING + SETTLED_MISS
      fitted = fitMap(
        matches.filter((_, at) => misses[at]! <= farthest),
        kind,
      )
    }
    const [old, fresh] = [map, fitted].map((each) => quantile(missesOf(each), JUDGED_SHARE)) as Both<number>
    if (fresh < old * FREER_SHARE - FREER_GAIN && isPlausible(fitted)) map = fitted
  }
  return { map, matches }
}

/** In pixels: corners this near to their columns show that nothing slid sideways. */
const SAME_COLUMN = 0.45
/** Rows that slid by different amounts can pass for a stretch of up to this share. */
const FALSE_STRETCH = 0.04

/** A screenshot that keeps its columns was not stretched or turned, whatever its rows did. */
export function squared(alignment: Alignment, guesses: Homography[]): Alignment {
  const { map, matches } = alignment
  const slips = (guess: Homography, axis: number) =>
    matches.map(([from, to]) => to[axis]! - project(guess, ...from)[axis]!)
  const guess = guesses.find(
    (guess) =>
      Math.abs(map[4]! / guess[4]! - 1) < FALSE_STRETCH &&
      quantile(slips(guess, 0).map(Math.abs), JUDGED_SHARE) < SAME_COLUMN,
  )
  if (!guess || matches.length < FEWEST_MATCHES) return alignment
  const downs = slips(guess, 1)
  const middle = quantile(downs, 0.5)
  const isOneSlip = count(downs, (down) => Math.abs(down - middle) < SAME_COLUMN) >= downs.length * JUDGED_SHARE
  return {
    matches,
    map: isOneSlip && Math.abs(middle) > SAME_COLUMN ? chained(guess, scaling(1, 1, 0, middle)) : guess,
  }
}

/** An outlier misses by this many times the usual miss, and so many pixels. */
const OUTLYING = 2.5
const SETTLED_MISS = 0.05
/** How many times larger one picture may show things, and how many times more across than down. */
const MOST_SCALE = 6
const MOST_STRETCH = 4

function isPlausible(map: Homography): boolean {
  const scales = scalesAt(map, 0, 0)
  const [lowest, highest] = [Math.min(...scales), Math.max(...scales)]
  const isUpright = map[0]! > Math.abs(map[3]!) && map[4]! > Math.abs(map[1]!)
  return isUpright && lowest > 1 / MOST_SCALE && highest < MOST_SCALE && highest < lowest * MOST_STRETCH
}

const TRIALS = 400
/** In pixels: how far a matched corner may lie from where a rough map puts it. */
const ROUGH_MISS = 4

/** The map that most matches agree on, by random sample consensus. */
function consensusOf(matches: Match[]): Homography | undefined {
  if (matches.length < FEWEST_MATCHES) return undefined
  const random = seededRandom(1)
  const agreeing = (map: Homography) => matches.filter((match) => missOf(map, match) < ROUGH_MISS)
  let best: Match[] = []
  for (let trial = 0; trial < TRIALS && best.length < matches.length / 2; trial++) {
    // The surest matches come first, and are drawn most often.
    const drawn = [0, 1, 2].map(() => matches[Math.floor(random() ** 3 * matches.length)]!)
    const map = fitMap(drawn, trial % 2 ? 'affine' : 'upright')
    const own = isPlausible(map) ? agreeing(map) : []
    if (own.length > best.length) best = own
  }
  if (best.length < FEWEST_MATCHES * 0.75) return undefined
  for (let round = 0; round < 3 && best.length >= FEWEST_MATCHES * 2; round++) {
    best = agreeing(fitMap(best, 'perspective'))
  }
  const map = fitMap(best, best.length >= FEWEST_MATCHES * 2 ? 'perspective' : 'affine')
  return isPlausible(map) ? map : undefined
}
