import type { NodeBase } from '../types.ts'

/** A skeletal formula. */
export interface Molecule extends NodeBase {
  type: 'molecule'
  smiles: string
  /** In Hill's order, such as 'C9H8O4'. */
  formula: string
}
