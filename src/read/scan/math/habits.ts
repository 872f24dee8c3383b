// A page uses few symbols, each many times and always in the same type. So they vouch for one another.
import { groupBy } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { featuresOf } from '../../../marks/symbols/features.ts'
import type { Kind } from './classify.ts'
import { SOUND } from './guess.ts'
import { isBar, isDot, type Sign } from './items.ts'

/** Prints of one symbol differ in width and height by less than this ratio, and in their features by this distance. */
const SAME_SIZE = 1.2
const SAME_SHAPE = 1.4
/** So many of the most alike are asked, among so many at most of that size. */
const [MOST_TWINS, MOST_COMPARED] = [6, 200]
/** What a symbol's twins say counts this many times as much as its own guesses, when there are enough of them. */
const TWINS_SAY = 1.5
/** A guess that is cheaper than this needs no second opinion. */
const SETTLED = 0.01

export const withPageHabits = (signs: Sign[], em: number): Sign[] => withUses(withTwins(signs, em))

/** Blends the guesses of each sign with those of the signs that look most like it. */
function withTwins(signs: Sign[], em: number): Sign[] {
  const shaped = signs.filter((sign) => !isDot(sign, em) && !isBar(sign, em))
  const features = new Map(shaped.map((sign) => [sign, featuresOf(sign, em)]))
  const isNear = (a: number, b: number) => Math.max(a, b) <= Math.min(a, b) * SAME_SIZE + 1
  return signs.map((sign) => {
    if (!features.has(sign) || sign.guesses[0]!.cost < SETTLED) return sign
    const twins = shaped
      .filter(
        (other) => other !== sign && isNear(widthOf(sign), widthOf(other)) && isNear(heightOf(sign), heightOf(other)),
      )
      .slice(0, MOST_COMPARED)
      .map((other) => ({ other, distance: distanceOf(features.get(sign)!, features.get(other)!) }))
      .filter(({ distance }) => distance < SAME_SHAPE)
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_TWINS)
    const share = TWINS_SAY / Math.max(twins.length, MOST_TWINS / 2)
    const chances = new Map<Kind, number>(sign.guesses.map(({ kind, cost }) => [kind, Math.exp(-cost)]))
    for (const { kind, cost } of twins.flatMap(({ other }) => other.guesses))
      chances.set(kind, (chances.get(kind) ?? 0) + Math.exp(-cost) * share)
    const total = 1 + share * twins.length
    const guesses = [...chances].map(([kind, chance]) => ({ kind, cost: -Math.log(chance / total) }))
    return { ...sign, guesses: guesses.sort((a, b) => a.cost - b.cost).slice(0, sign.guesses.length + 2) }
  })
}

function distanceOf(a: Float32Array, b: Float32Array): number {
  let squares = 0
  for (let at = 0; at < a.length; at++) squares += (a[at]! - b[at]!) ** 2
  return Math.sqrt(squares)
}

/** A symbol grows no likelier after so many uses. */
const HABITUAL = 40

/** A doubtful symbol is likely one of those that are clear elsewhere. */
function withUses(signs: Sign[]): Sign[] {
  const clearKindOf = ({ guesses: [best] }: Sign) => (best!.cost < SOUND ? best!.kind : undefined)
  const uses = groupBy(signs, clearKindOf)
  return signs.map((sign) => {
    const guesses = sign.guesses.map(({ kind, cost }) => {
      const others = (uses.get(kind)?.length ?? 0) - Number(clearKindOf(sign) === kind)
      return { kind, cost: cost - Math.log1p(Math.min(others, HABITUAL)) }
    })
    const shift = guesses.sort((a, b) => a.cost - b.cost)[0]!.cost - sign.guesses[0]!.cost
    return { ...sign, guesses: guesses.map(({ kind, cost }) => ({ kind, cost: cost - shift })) }
  })
}
