// A chart as a gnuplot script.
import type { Spec } from './specs.ts'

const FORMATS = { plain: '% h', grouped: '%.0f', percent: '%g%%', dollars: '$%.0f' }
const KEYS = { inside: 'top right opaque', right: 'outside right', below: 'below', direct: 'above left Left reverse' }

/** gnuplot has no pies and no sideways histograms, so those are drawn as its users draw them: as circles and boxes. */
export function gnuplotScript(spec: Spec, file: string): string {
  const { keys, series, size, font, fontSize } = spec
  const terminal = file.endsWith('.svg')
    ? `svg size ${size[0] * 96},${size[1] * 96} background "white"`
    : `pdfcairo size ${size[0]},${size[1]}`
  return [
    'reset',
    `set terminal ${terminal} font "${font},${fontSize + 2}"`,
    `set output "${file}"`,
    `set title "${spec.title}"`,
    `set key ${series.length > 1 ? KEYS[spec.legend] : 'off'}`,
    `set style fill solid ${spec.markers ? 'border -1' : 'noborder'}`,
    '$data << END',
    ...keys.map((key, row) => [`"${key}"`, ...series.map(({ values }) => values[row])].join(' ')),
    'END',
    ...(spec.form === 'pie' || spec.form === 'ring' ? round(spec) : plot(spec)),
    'unset output\n',
  ].join('\n')
}

function round({ keys, series, colors, form, printed }: Spec): string[] {
  let end = 0
  const slices = series[0]!.values.map((value, row) => {
    const start = end
    end += value * 3.6
    const middle = ((start + end) * Math.PI) / 360
    const text = printed ? `${keys[row]} ${value}%` : keys[row]
    return [
      `set object ${row + 1} circle at 0,0 size 1 arc [${start}:${end}] fc rgb "${colors[row]}"`,
      `set label "${text}" at ${1.12 * Math.cos(middle)},${1.12 * Math.sin(middle)} ${Math.cos(middle) < 0 ? 'right' : 'left'}`,
    ].join('\n')
  })
  const hole = form === 'ring' ? ['set object 99 circle at 0,0 size 0.5 fc rgb "white"'] : []
  return ['unset border; unset tics; set size ratio -1', ...slices, ...hole, 'plot [-1.6:1.6] [-1.3:1.3] NaN']
}

function plot(spec: Spec): string[] {
  const { series, domain, form } = spec
  const [across, along] = spec.horizontal ? 'yx' : 'xy'
  const isGrounded = form !== 'line' && form !== 'scatter' && series.every(({ values }) => Math.min(...values) > 0)
  return [
    `set ${across}label "${spec.keyTitle}"; set ${along}label "${spec.valueTitle}"`,
    spec.grid && 'set grid',
    spec.whim < 0.4 && !spec.second && 'set border 3; set tics nomirror out',
    spec.turn && `set xtics rotate by ${spec.turn} right`,
    spec.log ? `set logscale ${along}` : `set format ${along} "${FORMATS[spec.ticks]}"`,
    spec.log && spec.whim > 0.5 && `set format ${along} "10^{%L}"`,
    isGrounded && `set ${along}range [${spec.log ? 0.5 : 0}:*]`,
    spec.second && 'set ytics nomirror; set y2tics',
    domain === 'names' && `set ${across}range [-0.7:${spec.keys.length - 0.3}]`,
    domain === 'dates' &&
      `set xdata time; set timefmt '"%Y-%m-%d"'; set format x "${spec.turn ? '%Y-%m-%d' : '%d %b\\n%Y'}"`,
    `plot ${series.map((_, at) => drawing(spec, at)).join(', ')}`,
  ].filter((line) => typeof line === 'string')
}

function drawing(spec: Spec, at: number): string {
  const { form, series, horizontal, monochrome } = spec
  const value = `$${at + 2}`
  const named = spec.domain === 'names' ? `:${horizontal ? 'y' : 'x'}tic(1)` : ''
  const x = { names: '0', dates: '1', numbers: '(real(strcol(1)))' }[spec.domain]
  const below = series.slice(0, at).map((_, before) => `($${before + 2}*${value}>0?$${before + 2}:0)`)
  const floor = form === 'stack' || form === 'area' ? ['0', ...below].join('+') : spec.log ? '0.5' : '0'
  const top = spec.log ? value : `${floor}+${value}`
  const width = form === 'bar' ? 0.8 / series.length : 0.6
  const left = `$0+${form === 'bar' ? at * width - 0.4 : -0.3}`
  const [sides, ends] = [`(${left}):(${left}+${width})`, `(${floor}):(${top})`]
  const style =
    form === 'bar' || form === 'stack' || (form === 'mixed' && at === 0)
      ? `${horizontal ? `(${top}):0:${ends}:${sides}` : `0:(${top}):${sides}:${ends}`}${named} with boxxyerror`
      : form === 'area'
        ? `0:${ends}${named} with filledcurves`
        : `${x}:${at + 2}${named} with ${form === 'scatter' ? 'points' : spec.markers || monochrome ? 'linespoints' : 'lines'}`
  const marker = style.endsWith('points') ? `pt ${spec.whim < 0.5 ? at + 1 : 2 * at + 5} ps 0.7` : ''
  const axes = spec.second && at === series.length - 1 ? 'axes x1y2' : ''
  const ink = monochrome ? `lc rgb "black" dt ${at + 1}` : `lc rgb "${spec.colors[at]}"`
  return `$data using ${style} ${marker} ${ink} ${axes} title "${series[at]!.name}"`
}
