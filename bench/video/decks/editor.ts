// Source code in an editor's look.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Dice } from '../../figures/diagrams/graph.ts'
import { ROOT } from '../../support.ts'
import { escaped } from './photograph.ts'

const FOLDER = join(ROOT, 'bench/video/decks/listings')
export const LISTINGS = readdirSync(FOLDER).sort()
export const EDITOR = { width: 1920, height: 1080 }
export const MONOSPACED = ['DejaVu Sans Mono', 'Liberation Mono', 'Nimbus Mono PS']

const KEYWORDS = `def class return if else elif for while in import from const let function async await new int void
  struct static char public private final func package type range var SELECT FROM WHERE JOIN ON AS GROUP BY ORDER`
const TOKENS = new RegExp(
  `((?:# |// |-- ).*)|("[^"]*"|'[^']*')|\\b(${KEYWORDS.split(/\s+/).join('|')})\\b|\\b(\\d+)\\b|(\\w+)(?=\\()|[&<>]`,
  'g',
)
/** Of comments, strings, keywords, numbers and calls. */
const DARK = ['#6a9955', '#ce9178', '#569cd6', '#b5cea8', '#dcdcaa']
const LIGHT = ['#6e7781', '#a31515', '#0000ff', '#098658', '#795e26']

export const listingOf = (name: string): string => readFileSync(resolve(FOLDER, name), 'utf8').trimEnd()

export const syntaxStyle = (isDark: boolean): string =>
  (isDark ? DARK : LIGHT).map((colour, kind) => `.token${kind} { color: ${colour} }`).join('\n')

export const highlighted = (source: string): string =>
  source.replace(TOKENS, (token, ...groups) => {
    const kind = groups.slice(0, DARK.length).findIndex(Boolean)
    return kind < 0 ? escaped(token) : `<span class="token${kind}">${escaped(token)}</span>`
  })

export function editorOf(dice: Dice, path: string, source: string) {
  const isDark = dice.chance(0.6)
  const [ground, ink, bars] = isDark
    ? [dice.pick(['#1e1e1e', '#272822', '#002b36']), '#d4d4d4', '#333338']
    : [dice.pick(['#fff', '#fdf6e3']), '#1f2328', '#e4e4e4']
  const size = dice.whole(21, 30)
  const lineHeight = Math.round(size * dice.pick([1.2, 1.35, 1.5]))
  const name = basename(path, '.txt')
  const files = dice.chance(0.5) ? ['EXPLORER', 'src', name, 'notes.md', 'Makefile', 'tests'] : []
  const left = files.length > 0 ? 300 : 0
  const pane = { left, top: 96, width: EDITOR.width - left, height: 944 }
  const [menu, status] = ['File Edit Selection View Run Help', 'Ln 1, Col 1 Spaces: 4 UTF-8']
  const numbers = source.split('\n').map((_, index) => index + 1)
  const gutter = dice.chance(0.65) ? `<pre class="gutter">${numbers.join('\n')}</pre>` : ''
  return {
    pane,
    lineHeight,
    furniture: [menu, name, ...files, status].join('\n'),
    style: `${syntaxStyle(isDark)} body { background: ${ground}; color: ${ink}; font: 20px / 40px 'Liberation Sans' }
      pre { margin: 0; padding: ${lineHeight / 2}px 16px; tab-size: 4; font-variant-ligatures: none !important; font: ${size}px / ${lineHeight}px '${dice.pick(MONOSPACED)}' }
      .gutter { color: #858585; text-align: right; width: 3ch; ${dice.chance(0.4) ? `background: ${bars}` : ''} }
      .bar { position: absolute; box-sizing: border-box; padding: 0 24px; word-spacing: 10px; background: ${bars} }`,
    frame: `<div class="bar" style="inset: 0 0 auto; height: 96px">${menu}<div style="margin: 8px ${left}px">${name}</div></div>
      ${left ? `<div class="bar" style="inset: 96px auto 0 0; width: ${left}px">${files.join('<br>')}</div>` : ''}
      <div class="bar" style="inset: auto 0 0; text-align: right; background: #007acc; color: #fff">${status}</div>`,
    sheet: `<div style="display: flex">${gutter}<pre>${highlighted(source)}</pre></div>`,
  }
}
