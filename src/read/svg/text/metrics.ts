// The sizes of letters. An SVG only names its fonts, so they are judged by the standard font that each is most like.
import standardFonts from '@pdf-lib/standard-fonts'
import { UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { alterFont, BLANK_GLYPH, IDEOGRAPH } from '../../../marks/glyphs.ts'
import type { Font } from '../../../marks/types.ts'
import type { Style } from '../style/cascade.ts'

const { Encodings, Font: StandardFont, FontNames } = standardFonts

const MONOSPACE = /mono|courier|consolas|menlo/i
const SERIF = /(?<!sans[- ])serif|times|georgia|garamond|cambria|palatino|stix|roman|^cmr/i
/** How wide some families are, beside Helvetica or Times. */
const BREADTHS: [RegExp, number][] = [
  [/dejavu serif/i, 1.27],
  [/dejavu sans(?! mono)|verdana|vera/i, 1.13],
  [/georgia|palatino|cambria/i, 1.09],
  [/open sans|noto sans|^inter\b/i, 1.05],
  [/calibri|carlito/i, 0.91],
  [/narrow|condensed/i, 0.82],
]
/** In ems: the advance of a letter that the standard fonts lack, and of every letter of a typewriter. */
const USUAL_ADVANCE = 0.58
const FIXED_ADVANCE = 0.6
/** In ems: how far ink reaches above and below the baseline. The first that fits holds. */
const REACHES: [RegExp, rise: number, drop: number][] = [
  [/[acemnorsuvwxz]/, 0.52, 0.01],
  [/[gpqy]/, 0.52, 0.21],
  [/[j()[\]{}|Q]/, 0.72, 0.2],
  [/[,;]/, 0.12, 0.14],
  [/[._]/, 0.11, 0],
  [/[-‐–—−~]/, 0.33, -0.25],
  [/[+=<>×±:]/, 0.52, -0.03],
  [/['"‘’“”°′″*]/, 0.72, -0.44],
]
const CAPITAL_HEIGHT = 0.72

export interface Face {
  font: Font
  /** In ems. */
  advanceOf(character: string): number
}

const faces = new Map<string, Face>()
/** A long-lived worker meets many files. */
const MOST_FACES = 1000

export function faceOf({ passed }: Style): Face {
  const { 'font-family': families = 'serif', 'font-weight': weight = '', 'font-style': slant = '' } = passed
  const key = `${weight};${slant};${families}`
  if (faces.size > MOST_FACES) faces.clear()
  if (!faces.has(key))
    faces.set(key, makeFace(families, /^bold|^[6-9]00/.test(weight), /^(italic|oblique)/.test(slant)))
  return faces.get(key)!
}

function makeFace(families: string, bold: boolean, italic: boolean): Face {
  const name = families.split(',')[0]!.replace(/["']/g, '').trim()
  const monospace = MONOSPACE.test(name)
  const [regular, heavy] = SERIF.test(name)
    ? [FontNames.TimesRoman, FontNames.TimesRomanBold]
    : [FontNames.Helvetica, FontNames.HelveticaBold]
  const standard = StandardFont.load(bold ? heavy : regular)
  const breadth = BREADTHS.find(([family]) => family.test(name))?.[1] ?? 1
  return {
    font: alterFont(BLANK_GLYPH.font, { name, bold, italic, monospace }),
    advanceOf(character) {
      if (isWide(character)) return 1
      if (monospace) return FIXED_ADVANCE
      const code = character.normalize('NFD').codePointAt(0)!
      const { WinAnsi } = Encodings
      const known = WinAnsi.canEncodeUnicodeCodePoint(code) && WinAnsi.encodeUnicodeCodePoint(code).name
      const thousandths = known && standard.getWidthOfGlyph(known)
      return (thousandths ? thousandths / 1000 : USUAL_ADVANCE) * breadth
    },
  }
}

const isWide = (character: string): boolean =>
  (character >= '\u2e80' && UNSPACED_SCRIPT.test(character)) || /[\uac00-\ud7af\p{Emoji_Presentation}]/u.test(character)

export function reachOf(character: string): { rise: number; drop: number } {
  if (isWide(character)) return IDEOGRAPH
  const [, rise = CAPITAL_HEIGHT, drop = 0] = REACHES.find(([letters]) => letters.test(character)) ?? []
  return { rise, drop }
}
