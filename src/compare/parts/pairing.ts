import { pairBestFirst } from '../../marks/matching.ts'
import type { Both } from '../types.ts'

export const onBoth = <From, To>([first, second]: Both<From>, map: (each: From, side: 0 | 1) => To): Both<To> => [
  map(first, 0),
  map(second, 1),
]

/** The parts of two figures, paired one to one in rounds, from the surest evidence to the weakest. */
export class Pairing<Part> {
  private readonly partners = new Map<Part, Part>()

  constructor(private readonly parts: Both<readonly Part[]>) {}

  /** Pairs those that are still alone and have a merit above 0, and says whether there were any. */
  pairBy(meritOf: (before: Part, after: Part) => number | boolean): boolean {
    const made = pairBestFirst(...this.lone, (before, after) => Number(meritOf(before, after)))
    for (const { wanted, found } of made) this.partners.set(wanted, found).set(found, wanted)
    return made.length > 0
  }

  partnerOf(part: Part): Part | undefined {
    return this.partners.get(part)
  }

  /** In the order of the first figure. */
  get pairs(): Both<Part>[] {
    return this.parts[0].flatMap((part): Both<Part>[] =>
      this.partners.has(part) ? [[part, this.partners.get(part)!]] : [],
    )
  }

  get lone(): Both<Part[]> {
    return onBoth(this.parts, (parts) => parts.filter((part) => !this.partners.has(part)))
  }
}
