import type { Geometry } from '../../record/types.ts'
import type { Both, Compared, Difference, ReadSide } from '../types.ts'

export function compareGeometry(_sides: Both<ReadSide<Geometry>>): Compared<Difference> | undefined {
  return undefined
}
