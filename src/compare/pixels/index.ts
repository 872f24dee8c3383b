import type { Both, Compared, Region, Side } from '../types.ts'

export async function comparePixels(_sides: Both<Side>): Promise<Compared<Region> | undefined> {
  return undefined
}
