/**
 * Gives each item one of its options, and no target to two items, at the least cost in all. An item that gets none
 * costs `unassigned`.
 */
export function assign<Item, Option extends { target: unknown; cost: number }>(
  items: Item[],
  optionsOf: (item: Item) => Option[],
  unassigned: number,
): Map<Item, Option> {
  const options = new Map(items.map((item) => [item, optionsOf(item).filter(({ cost }) => cost < unassigned)]))
  const chosen = new Map<Item, Option>()
  const holders = new Map<unknown, Item>()
  type Move = [Item, Option | undefined]
  /** The cheapest way to seat an item, in which each item that loses its target moves on in turn. */
  const seat = (item: Item, barred: unknown[]): { cost: number; moves: Move[] } => {
    let best = { cost: unassigned, moves: [[item, undefined]] as Move[] }
    for (const option of options.get(item)!) {
      const holder = holders.get(option.target)
      if (barred.includes(option.target) || (holder && barred.length >= LONGEST_CHAIN)) continue
      const rest = holder ? seat(holder, [...barred, option.target]) : { cost: 0, moves: [] }
      const cost = option.cost + rest.cost - (holder ? chosen.get(holder)!.cost : 0)
      if (cost < best.cost) best = { cost, moves: [[item, option], ...rest.moves] }
    }
    return best
  }
  for (const item of items) {
    for (const [moved, option] of seat(item, []).moves) {
      if (!option) chosen.delete(moved)
      else {
        chosen.set(moved, option)
        holders.set(option.target, moved)
      }
    }
  }
  return chosen
}

/** At most this many items make way for one, which bounds the search. */
const LONGEST_CHAIN = 3
