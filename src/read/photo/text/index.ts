import type { Services } from '../../../engines/services.ts'
import type { ReadOptions } from '../../reader.ts'
import type { Picture, Seen, Writing } from '../types.ts'

/** In reading order. */
export async function findWritings(
  _picture: Picture,
  _options: ReadOptions,
  _services: Services,
): Promise<Seen<Writing>> {
  return { found: [], models: [], problems: [] }
}
