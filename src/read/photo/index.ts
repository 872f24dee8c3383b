// Reads a photo or an illustration: the things in it, and the text on and around them.
import type { Services } from '../../engines/services.ts'
import type { Node, Problem, Setting } from '../../record/types.ts'
import { type Placing, photoNodes } from './nodes.ts'
import { findThings, type Things } from './things.ts'
import type { Medium, Picture, Seen, Writing } from './types.ts'

export interface Photo {
  /** The children of its figure. */
  contents(placing: Placing): Node[]
  models: string[]
  /** They have no anchors. */
  problems: Problem[]
}

/** The `writings` are found first, since they tell a photo from a page. */
export async function readPhoto(
  picture: Picture,
  writings: Seen<Writing>,
  services: Services,
  medium: Medium = 'photo',
): Promise<Photo> {
  const things = await findThings(picture, services, medium)
  return {
    contents: (placing) => [
      ...(things.setting ? [settingNode(things.setting, placing)] : []),
      ...photoNodes(things.found, writings.found, placing),
    ],
    models: [...things.models, ...writings.models],
    problems: [...things.problems, ...writings.problems],
  }
}

function settingNode(setting: NonNullable<Things['setting']>, { nextId, anchorOf }: Placing): Setting {
  return { id: nextId(), type: 'setting', anchors: [anchorOf([0, 0, 1, 1])], ...setting }
}
