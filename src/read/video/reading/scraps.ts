// What an engine makes of an icon, a cursor or a stroke of a pen.
import { UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { confidenceIn } from '../../../layout/text/content.ts'
import type { Block, Line } from '../../../layout/types.ts'

/** A piece is surely text at this confidence, and one of a character or two at the second. */
const [SURE, SURE_STUB] = [0.75, 0.9]
/** Characters. */
const LONGEST_SCRAP = 4
const EASTERN_WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{2}/u

export const isSure = ({ words, text }: Line): boolean =>
  (confidenceIn(words)?.confidence ?? 1) >= (text.length > 2 ? SURE : SURE_STUB)

/** `pieces` are all of the slide's. */
export function withoutScraps(blocks: Block[], pieces: Line[]): Block[] {
  const isEastern = pieces.some(({ text }) => EASTERN_WORD.test(text))
  const isScrap = (line: Line) => {
    const signs = line.text.replace(/\s/g, '')
    if (!isEastern && UNSPACED_SCRIPT.test(signs) && !/[a-z]{2}/i.test(signs)) return true
    return signs.length <= LONGEST_SCRAP && !line.font.math && (!isSure(line) || !/[\p{L}\p{N}?]/u.test(signs))
  }
  return blocks.filter((block) => block.kind !== 'text' || !block.lines.every(isScrap))
}
