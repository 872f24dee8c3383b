// The things, places and quotations that a sentence about a picture names, and the words between them.
import { COCO_LABELS } from '../../engines/objects/coco.ts'
import type { Entity, Setting } from '../../record/types.ts'
import { nounOf } from '../../write/nouns.ts'
import { SCENE_NAMES } from '../photo/scenes.ts'
import { numeralsIn, SPELT } from './numbers.ts'

const COLORS = 'red orange yellow green blue purple pink brown beige black grey gray white silver gold tan'.split(' ')

export interface Things {
  label: string
  /** Absent for a plural that has none. */
  number?: number | undefined
  atLeast: boolean
  color?: string | undefined
  name?: string | undefined
}

/** It has one of `things`, `place` and `quotation`. */
export interface Mention {
  written: string
  /** From the mention before it, or from the start. */
  before: string
  things?: Things
  place?: string
  quotation?: string
}

const anyOf = (phrases: string[]): string =>
  phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|') || '(?!)'

/** It knows the commonest kinds, and those of the picture's own `entities` and `settings`. */
export function mentionsIn(
  text: string,
  entities: Entity[],
  settings: Setting[],
): { mentions: Mention[]; rest: string } {
  const labels = new Set([...COCO_LABELS.filter(Boolean), ...entities.map(({ label }) => label)])
  const nouns = new Map(
    [...labels].flatMap((label) =>
      [nounOf(label).many, nounOf(label).one, label].map((noun) => [noun.toLowerCase(), label] as const),
    ),
  )
  const colors = anyOf([...COLORS, ...entities.flatMap(({ attributes }) => attributes.color ?? [])])
  const names = anyOf(entities.flatMap(({ identity }) => identity?.name ?? []))
  const places = anyOf([...SCENE_NAMES, ...settings.map(({ label }) => label)])
  const things =
    `(?:(?<least>at least )|about )?(?:(?<number>an?|another|the|\\d+|${SPELT.source}) )?(?:other )?` +
    `(?:(?<color>${colors}) )?(?:(?<name>${names}) )?(?<noun>${anyOf([...nouns.keys()])})`
  const pattern = `“(?<quotation>[^“”]*)”|(?<![\\p{L}\\d])(?:(?:an? )?(?<place>${places})|${things})(?![\\p{L}\\d])`
  let end = 0
  const mentions = [...text.matchAll(new RegExp(pattern, 'giu'))].map(({ 0: written, index, groups }): Mention => {
    const { quotation, place, least, number, color, name, noun } = groups!
    const before = text.slice(end, index)
    end = index + written.length
    if (noun === undefined) return { written, before, quotation, place: place?.toLowerCase() }
    const label = nouns.get(noun.toLowerCase())!
    const isPlural = noun.toLowerCase() === nounOf(label).many.toLowerCase() && !/^(?:an?|another)$/i.test(number ?? '')
    const count = numeralsIn(number ?? '')[0]?.value ?? (isPlural ? undefined : 1)
    return {
      written,
      before,
      things: { label, number: count, atLeast: Boolean(least), color: color?.toLowerCase(), name },
    }
  })
  return { mentions, rest: text.slice(end) }
}
