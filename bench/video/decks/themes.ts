// How a deck looks.
import type { Dice } from '../../figures/diagrams/graph.ts'
import type { Kind } from './content.ts'
import { MONOSPACED, syntaxStyle } from './editor.ts'
import { escaped } from './photograph.ts'

export const STAGE = { width: 1280, height: 720 }

const COLOURS = [
  { ground: '#fff', ink: '#111', title: '#1f3864', accent: '#4472c4' },
  { ground: '#fdf6e3', ink: '#444', title: '#b23a0e', accent: '#268bd2' },
  { ground: '#fff', ink: '#222', title: '#fff', accent: '#33339f', band: '#33339f' },
  {
    ground: '#f3f3f3',
    ink: '#333',
    title: '#fff',
    accent: '#a3161b',
    band: 'linear-gradient(90deg, #a3161b, #e0662b)',
  },
  { ground: 'linear-gradient(#fff, #c5dbf2)', ink: '#102030', title: '#0b5394', accent: '#2e7d32' },
  { ground: '#191919', ink: '#eee', title: '#fff', accent: '#42affa', dark: true },
  { ground: 'linear-gradient(135deg, #0b1f5c, #5b2a86)', ink: '#fff', title: '#ffd54a', accent: '#4dd0e1', dark: true },
  { ground: '#12343b', ink: '#e6eeee', title: '#12343b', accent: '#e1b382', band: '#e1b382', dark: true },
]
const FONTS = ['Liberation Sans', 'DejaVu Sans', 'Liberation Serif', 'Nimbus Sans', 'URW Gothic', 'P052']
const FOOTERS = ['CS 214: Foundations of Computing', 'Northfield University', 'Spring term, week 6', 'Dr. Ana Okafor']

export function themeOf(dice: Dice) {
  const { ground, ink, title, accent, band, dark = false } = dice.pick(COLOURS)
  const footer = dice.chance(0.75) ? [dice.pick(FOOTERS)] : []
  const numbering = dice.pick(['none', 'plain', 'plain', 'of'])
  const style = `
    .slide { position: absolute; inset: 0; background: ${ground}; color: ${ink}; --accent: ${accent};
      font: ${dice.whole(24, 31)}px / ${dice.pick([1.2, 1.3, 1.4])} '${dice.pick(FONTS)}', 'Noto Sans CJK SC' }
    h1 { margin: 0; padding: 0 64px; height: 112px; line-height: 112px; color: ${title}; background: ${band ?? 'none'};
      font-size: ${dice.whole(36, 48)}px; font-weight: ${dice.pick([400, 700, 700])};
      text-align: ${dice.pick(['left', 'left', 'center'])}; ${dice.chance(0.3) ? `border-bottom: 3px solid ${accent}` : ''} }
    .cover h1 { margin-top: 200px; text-align: center; font-size: 56px } .cover main { text-align: center }
    main { padding: 28px 72px } p { margin: 0 0 0.7em } h2 { margin: 0 0 0.4em; font-size: 1.1em; color: ${accent} }
    ul, ol { margin: 0 } li { margin: ${dice.pick([0.2, 0.35, 0.5])}em 0 } li li { font-size: 0.85em; margin: 0.15em 0 }
    ul { list-style: ${dice.pick(['disc', 'disc', 'square', '"►  "', '"–  "'])} }
    ul ul { list-style: ${dice.pick(['circle', '"–  "', 'disc'])} } ${dice.chance(0.5) ? `::marker { color: ${accent} }` : ''}
    main .columns { display: grid; grid-template-columns: 1fr 1fr; gap: 56px } img { width: 100%; height: 400px; object-fit: cover }
    table { border-collapse: collapse; margin: 12px auto 28px; min-width: 70% } td, th { padding: 0.3em 0.8em; text-align: left }
    ${dice.pick([
      `td, th { border: 2px solid ${ink} }`,
      `th { background: ${accent}; color: ${dark ? '#000' : '#fff'} } tr:nth-child(odd) td { background: #8883 }`,
      `table { border-block: 3px solid ${ink} } th { border-bottom: 2px solid ${ink} }`,
    ])}
    pre { font: ${dice.whole(20, 25)}px / 1.3 '${dice.pick(MONOSPACED)}'; margin: 0; padding: 16px 24px; tab-size: 4; font-variant-ligatures: none !important;
      ${dice.chance(0.6) ? 'background: #8882' : ''} } ${syntaxStyle(dark)}
    svg { display: block; margin: auto; font-size: 22px } svg text { fill: ${ink}; text-anchor: middle }
    footer { position: absolute; inset: auto 0 0; padding: 8px 40px; display: flex; justify-content: space-between;
      font-size: ${dice.whole(15, 19)}px; ${band ? `background: ${band}; color: ${title}` : 'opacity: 0.7'} }
    footer :only-child { margin-left: auto }`
  return {
    style,
    furniture: (number: number, count: number) => [
      ...footer,
      ...(numbering === 'none' ? [] : [numbering === 'of' ? `${number} / ${count}` : `${number}`]),
    ],
    dress: (kind: Kind, heading: string, body: string, furniture: string[]) =>
      `<div class="slide ${kind}"><h1>${escaped(heading)}</h1><main>${body}</main>
      <footer>${furniture.map((text) => `<span>${text}</span>`).join('')}</footer></div>`,
  }
}
