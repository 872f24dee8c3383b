// Reads a photo or an illustration: the things in it, and the text on and around them.
import type { Services } from '../../engines/services.ts'
import type { Node, Problem } from '../../record/types.ts'
import { type Placing, photoNodes } from './nodes.ts'
import { findThings } from './things.ts'
import type { Picture, Seen, Writing } from './types.ts'

export interface Photo {
  /** The children of its figure. */
  contents(placing: Placing): Node[]
  models: string[]
  /** They have no anchors. */
  problems: Problem[]
}

/** The `writings` are found first, since they tell a photo from a page. */
export async function readPhoto(picture: Picture, writings: Seen<Writing>, services: Services): Promise<Photo> {
  const things = await findThings(picture, services)
  return {
    contents: (placing) => photoNodes(things.found, writings.found, placing),
    models: [...things.models, ...writings.models],
    problems: [...things.problems, ...writings.problems],
  }
}
