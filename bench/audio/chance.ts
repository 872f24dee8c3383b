// Seeded choices, so that the material is the same at each run.

export type Random = () => number

export const between = (random: Random, [low, high]: readonly [number, number]): number => low + random() * (high - low)

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
