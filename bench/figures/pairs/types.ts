import type { Change } from '../../../src/record/types.ts'

/** A change that was made. `about` is a name that its report must hold. */
export type Made = Pick<Change, 'change' | 'label' | 'aspect'> & { about: string }

/** Two figures, by their paths without an extension. Each is there as a PDF and as a PNG. */
export interface Pair {
  stems: [before: string, after: string]
  made: Made[]
  isRestyled: boolean
}

export const made = (change: Made['change'], label: string, about = '', aspect?: string): Made => ({
  change,
  label,
  about,
  aspect,
})
