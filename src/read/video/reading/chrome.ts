// Tells the window of an editor or a terminal from a slide that has a listing on it.
import { isRunningText } from '../../../layout/artwork.ts'
import type { Line } from '../../../layout/types.ts'
import { sum } from '../../../marks/collections.ts'
import type { CodeBlock } from './types.ts'

const MENU = /\bFile\b.*\bEdit\b|\bLn \d+, ?Col\b|\bUTF-8\b|\bEXPLORER\b/
const FILE_NAME =
  /\w\.(?:py|ipynb|[cm]?[jt]sx?|c|h|cpp|cc|cs|java|kt|go|rs|rb|php|sql|sh|html|css|json|ya?ml|md|txt|swift)\b/
/** A slide's title is so many times the size of its code. */
const TITLE = 1.25
/** A window has so many labels around a listing that scrolls. */
const FEWEST_LABELS = 4

/** The menus, tabs, lists of files and bars around listings. A slide has none. */
export function findChrome(lines: Line[], code: CodeBlock[], scrolls: boolean): Line[] {
  if (code.length === 0) return []
  if (MENU.test(lines.map(({ text }) => text).join(' '))) return lines
  if (lines.some(({ size, text }) => size > code[0]!.size * TITLE && /\p{L}{3}/u.test(text))) return []
  const isMain = sum(code, ({ node }) => node.text.length) > sum(lines, ({ text }) => text.length)
  const isWindow = lines.some(({ text }) => FILE_NAME.test(text)) || (scrolls && lines.length >= FEWEST_LABELS)
  return isMain && isWindow ? lines.filter((line) => !isRunningText(line) || FILE_NAME.test(line.text)) : []
}
