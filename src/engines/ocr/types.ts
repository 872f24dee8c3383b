import { sum } from '../../marks/collections.ts'
import type { Sheet } from '../../marks/pixels/sheet.ts'
import type { Strip } from '../../marks/pixels/strip.ts'
import type { Bitmap, Gray } from '../../marks/types.ts'

export interface Character {
  text: string
  /** About where it starts and ends, in pixels from the start of its strip. Its exact place is then found in the ink. */
  from: number
  to: number
  /** Whether a space comes before it. */
  spaced: boolean
  /** 0 to 1. */
  confidence: number
}

/** A line as read. It has at least one character, and they are in order along the strip. */
export interface ReadLine extends Strip {
  characters: Character[]
}

/** Where a photo may have a line of text. It may run either way along the strip. */
export interface Spot extends Strip {
  /** 0 to 1. */
  odds: number
}

export interface OcrEngine {
  /** What a node's `engine` says. */
  name: string
  /** What `producer.models` lists. */
  models: string[]
  /** It was trained on print alone, so a line from a photo must be cleared of all else. */
  needsPaper?: boolean
  /** The lines on a sheet, in any order. */
  read(sheet: Sheet): Promise<ReadLine[]>
  /** Finds lines in a photo: at any angle, in any colour and on any ground. */
  spot(photo: Bitmap): Promise<Spot[]>
  /** The characters on each strip, which holds one line with a little room around it. */
  readStrips(gray: Gray, strips: Strip[]): Promise<Character[][]>
}

/** The mean; 0 of none. */
export function confidenceOf(characters: Character[]): number {
  return sum(characters, (character) => character.confidence) / (characters.length || 1)
}

/** The text of characters or glyphs, with their spaces. */
export const spelt = (characters: Pick<Character, 'text' | 'spaced'>[]): string =>
  characters.map(({ text, spaced }) => (spaced ? ` ${text}` : text)).join('')
