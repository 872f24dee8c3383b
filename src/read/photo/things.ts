import type { Services } from '../../engines/services.ts'
import type { Box } from '../../record/types.ts'
import type { Picture, Seen, Thing } from './types.ts'

/** The largest first. */
export async function findThings(_picture: Picture, _services: Services): Promise<Seen<Thing>> {
  return { found: [], models: [], problems: [] }
}

/** What each box shows, where a look at it alone leaves little doubt. It knows more kinds than `findThings`. */
export async function nameThings(
  _picture: Picture,
  boxes: Box[],
  _services: Services,
): Promise<Seen<string | undefined>> {
  return { found: boxes.map(() => undefined), models: [], problems: [] }
}
