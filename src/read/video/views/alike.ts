import { indelSimilarity } from '../../../marks/edit-distance.ts'
import type { Writing } from '../../photo/types.ts'

/** Two readings of one text are at least so alike. */
const ALIKE = 0.9

const figuresOf = ({ text }: Writing): string => text.replace(/\D/g, '')

/** A score or a date that differs in one figure is another text. */
export const isAlike = (one: Writing, other: Writing): boolean =>
  indelSimilarity(one.text, other.text) >= ALIKE && figuresOf(one) === figuresOf(other)
