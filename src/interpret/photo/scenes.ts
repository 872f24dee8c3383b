// The kind of place that a picture's things tell of.
import { least, sum } from '../../marks/collections.ts'
import type { Entity } from '../../record/types.ts'

/** The weights of the kinds that are there must add up to so much, for a scene to be likely, and to be stated flatly. */
const [LIKELY, SURE] = [2, 3]
/** A thing that the detector half believes in tells nothing. */
const LEAST_CONFIDENCE = 0.7

/** Each kind's weight as a sign of the scene. One that is negative speaks against it. */
const SIGNS: Record<string, Record<string, number>> = {
  kitchen: {
    oven: 1.75,
    refrigerator: 1.5,
    microwave: 1.5,
    toaster: 1.5,
    sink: 1,
    bowl: 0.25,
    bottle: 0.25,
    toilet: -4,
    bed: -4,
    couch: -1,
  },
  bathroom: { toilet: 2, sink: 1, bathtub: 2, toothbrush: 1, 'hair drier': 1, oven: -2, car: -4, bench: -2 },
  bedroom: { bed: 2, chair: 0.25, tv: 0.25, clock: 0.25, book: 0.25, 'potted plant': 0.25, vase: 0.25, oven: -2 },
  'living room': { couch: 1.5, tv: 1.25, chair: 0.5, 'potted plant': 0.5, vase: 0.25, remote: 0.25, bed: -2, car: -4 },
  workspace: { keyboard: 1.25, mouse: 1, laptop: 0.75, tv: 0.75, chair: 0.25, bed: -2, couch: -1 },
  street: {
    'traffic light': 1.75,
    'parking meter': 1.5,
    bus: 1.25,
    car: 1,
    'stop sign': 1,
    'fire hydrant': 1,
    truck: 0.5,
    motorcycle: 0.5,
    bicycle: 0.5,
    person: 0.25,
    train: -2,
    airplane: -4,
    boat: -1,
  },
  'tennis court': { 'tennis racket': 1.75, person: 0.25, 'sports ball': 0.75, bed: -4, couch: -4 },
  'baseball field': {
    'baseball bat': 1.5,
    'baseball glove': 1.5,
    'sports ball': 0.5,
    person: 0.25,
    bed: -4,
    couch: -4,
  },
  'ski slope': { skis: 1.75, snowboard: 1.75, person: 0.25, car: -1, bed: -4, couch: -4 },
}

export const SCENE_NAMES = Object.keys(SIGNS)

export interface Scene {
  name: string
  isSure: boolean
  /** One of each kind that speaks for it. */
  signs: Entity[]
}

export function sceneAmong(entities: Entity[], name: string): (Scene & { weight: number }) | undefined {
  const believed = entities.filter(({ confidence = 1 }) => confidence >= LEAST_CONFIDENCE)
  const found = Object.entries(SIGNS[name] ?? {}).flatMap(([kind, weight]) => {
    const sign = believed.find(({ label }) => label === kind)
    return sign ? [{ sign, weight }] : []
  })
  const weight = sum(found, (own) => own.weight)
  const signs = found.filter((own) => own.weight > 0).map(({ sign }) => sign)
  return weight >= LIKELY ? { name, weight, isSure: weight >= SURE, signs } : undefined
}

export const sceneOf = (entities: Entity[]): Scene | undefined =>
  least(
    SCENE_NAMES.flatMap((name) => sceneAmong(entities, name) ?? []),
    ({ weight }) => -weight,
  )

/** What one is in, on or at, by the end of a place's name. */
export function prepositionFor(place: string): string {
  if (/(?:street|court|baseball field|slope|beach|coast|cliff|patio|stage|reef)$/.test(place)) return 'on'
  return /(?:workspace|lakeside|harbour|geyser)$/.test(place) ? 'at' : 'in'
}
