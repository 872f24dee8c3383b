import type { Point } from '../../marks/types.ts'

export interface Atom {
  /** An element, or `*` for an atom or a group that is not known. */
  symbol: string
  /** The SMILES of a whole group, of which this atom is the first. */
  group?: string
  charge: number
  mass?: number
  /** As many as are written beside it. Where none are, it has those that its valence leaves. */
  hydrogens?: number
  /** Where it is drawn. The later atoms of a condensed group have no place. */
  at?: Point
}

export interface Bond {
  /** Indexes of atoms. A wedge is narrow at `from`. */
  from: number
  to: number
  order: number
  /** A solid wedge, a hashed one, or a wavy line. */
  stereo?: 'up' | 'down' | 'either'
}

export interface Structure {
  atoms: Atom[]
  bonds: Bond[]
}
