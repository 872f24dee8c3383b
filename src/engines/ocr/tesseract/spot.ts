import type { Bitmap } from '../../../marks/types.ts'
import type { Spot } from '../types.ts'
export function spot(_photo: Bitmap): Spot[] {
  return []
}
