// The things of a segment: those of its keyframe, and those that further looks find, each followed through its take.

import { least } from '../../../marks/collections.ts'

import type { Bitmap } from '../../../marks/types.ts'
import { lengthOf } from '../../../record/time.ts'
import { pictureOf } from '../../photo/picture.ts'
import { findThings } from '../../photo/things.ts'
import type { Thing } from '../../photo/types.ts'
import { viewSize } from '../../photo/view.ts'
import type { Film, Remarks } from '../types.ts'
import { framesOfNote, isBorneOut, isSure, nextLook } from './looks.ts'
import { miniatureSize } from './miniatures.ts'
import { motionsOf } from './motions.ts'
import type { Track } from './paths.ts'
import { reelOf, shownOf } from './reel.ts'
import { sightingOf } from './steps.ts'
import { addLook, isApart, type Scene } from './tracks.ts'
import type { Followed, Viewing } from './types.ts'

/** What can be followed is large, so the detector finds it with under half of a photo's pixels, in under half the time. */
const LOOK_PIXELS = 720 * 405
/** A segment has so many further looks at most, and one more for each so many seconds. */
const [FEWEST_LOOKS, SECONDS_PER_LOOK] = [1, 2]
/** It stops after so many looks in a row that found nothing new, as in water or leaves, and one more for each so many seconds. */
const [FEWEST_IN_VAIN, SECONDS_PER_VAIN] = [1, 12]
/** So many frames are at hand for those looks, of about a megabyte each. They are decoded in one go. */
const MOST_AT_HAND = 40

/** The detector's odds at which a thing is believed against the keyframe. */
const BEYOND_DOUBT = 0.99

/** `keyThings` come first, in their order. What the models have to tell is added to `remarks`. */
export async function followThings(keyThings: Thing[], viewing: Viewing, film: Film, remarks: Remarks) {
  const scenes = viewing.takes.map(
    (take): Scene => ({ reel: reelOf(take, miniatureSize(film)), looks: [], tracks: [] }),
  )
  const [main] = scenes
  if (!main) {
    return keyThings.map(
      (thing): Followed => ({ thing, sightings: [{ time: viewing.moment, box: thing.box }], motions: [] }),
    )
  }
  const inKey = new Set(addLook(main, main.reel.best, keyThings))
  await lookFurther(scenes, lengthOf(viewing.time), film, remarks)
  return scenes.flatMap((scene) =>
    scene.tracks
      .filter((track) => inKey.has(track) || (isSure(track) && !(scene === main && wasPassedOver(track, main))))
      .map((track): Followed => {
        const sightings = track.sightings.map((spot) => sightingOf(spot, scene.reel))
        return { thing: track.thing, sightings, motions: isBorneOut(track, scene) ? motionsOf(track, scene) : [] }
      }),
  )
}

/** It stood in plain sight in the keyframe, where the detector saw more and took it for nothing. */
function wasPassedOver(track: Track, { reel }: Scene): boolean {
  const area = track.path[reel.best]
  const isClear = area !== undefined && shownOf(area) === 1 && track.isRigid
  return isClear && !isApart({ frame: reel.best, area }, track, reel) && (track.thing.confidence ?? 1) < BEYOND_DOUBT
}

async function lookFurther(scenes: Scene[], seconds: number, film: Film, remarks: Remarks): Promise<void> {
  const ofNote = scenes.map(framesOfNote)
  const pitch = Math.ceil(ofNote.flat().length / MOST_AT_HAND)
  const frames = ofNote.map((own) => own.filter((_, index) => index % pitch === 0))
  const times = frames.flatMap((own, index) => own.map((frame) => scenes[index]!.reel.times[frame]!))
  const doubted = new Set<Track>()
  let bitmaps: Map<number, Bitmap> | undefined
  let inVain = 0
  for (let left = FEWEST_LOOKS + Math.floor(seconds / SECONDS_PER_LOOK); left > 0; left--) {
    const looks = scenes.flatMap((scene, index) => nextLook(scene, frames[index]!, doubted) ?? [])
    const look = least(looks, ({ worth }) => -worth)
    if (!look || inVain > FEWEST_IN_VAIN + seconds / SECONDS_PER_VAIN) return
    const { scene, frame, of } = look
    bitmaps ??= await framesBy(times, film, Math.max(...viewSize(film, LOOK_PIXELS)))
    const seen = await findThings(
      pictureOf(bitmaps.get(scene.reel.times[frame]!)!),
      film.services,
      'photo',
      LOOK_PIXELS,
    )
    remarks.models.push(...seen.models)
    const isFirst = scene.looks.length === 0
    const isNews = addLook(scene, frame, seen.found).some((track) => track.sightings.length === 1 && isSure(track))
    inVain = isNews || isFirst || of ? 0 : inVain + 1
    if (of) doubted.add(of)
  }
}

async function framesBy(times: number[], film: Film, pixels: number): Promise<Map<number, Bitmap>> {
  const rising = times.toSorted((a, b) => a - b)
  const bitmaps = new Map<number, Bitmap>()
  for await (const bitmap of film.framesAt(rising, pixels)) bitmaps.set(rising[bitmaps.size]!, bitmap)
  return bitmaps
}
