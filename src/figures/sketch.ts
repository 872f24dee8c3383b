import type { Color, Point } from '../marks/types.ts'
import type { Scene } from './types.ts'

/** More marks than this show nothing. */
const MOST_MARKS = 20_000

/** SVG that shows a scene's fills, its strokes with their corners, and its labels as read, `scale` times as large. */
export function sketchScene({ labels, strokes, fills }: Scene, scale: number): string {
  const listed = (points: Point[]) => points.map(([x, y]) => `${(x * scale).toFixed(1)},${(y * scale).toFixed(1)}`)
  const hex = (color: Color) => `#${color.toString(16).padStart(6, '0')}`
  const dots = (points: Point[], color: string) =>
    `<path d="${listed(points)
      .map((point) => `M${point}h.1`)
      .join('')}" stroke="${color}" stroke-width="4" stroke-linecap="round"/>`
  return [
    '<rect width="100%" height="100%" fill="#fff" fill-opacity="0.75"/>',
    ...fills
      .slice(0, MOST_MARKS)
      .map(
        ({ points, color }) =>
          `<polygon points="${listed(points).join(' ')}" fill="${hex(color)}" fill-opacity="0.6" stroke="#1a9641"/>`,
      ),
    ...strokes
      .slice(0, MOST_MARKS)
      .flatMap(({ points, color }) => [
        `<polyline points="${listed(points).join(' ')}" fill="none" stroke="${hex(color)}" stroke-width="1.5"/>`,
        dots(points.slice(1, -1), '#1f5fbf'),
        dots([points[0]!, points.at(-1)!], '#d7191c'),
      ]),
    ...labels
      .slice(0, MOST_MARKS)
      .flatMap(({ left, top, right, bottom, text }) => [
        `<rect x="${left * scale}" y="${top * scale}" width="${(right - left) * scale}" height="${(bottom - top) * scale}" fill="#ffd600" fill-opacity="0.3"/>`,
        `<text x="${left * scale}" y="${bottom * scale + 11}" font-size="12" font-family="sans-serif" fill="#c2185b">${text.replace(/[&<\p{Cc}]/gu, (sign) => `&#${sign < ' ' ? 32 : sign.charCodeAt(0)};`)}</text>`,
      ]),
  ].join('')
}
