// The ffmpeg run that lays a speaker, a pointer, captions and the like over the pictures of a lecture.
import type { Time } from '../../../src/record/time.ts'
import type { Dice } from '../../figures/diagrams/graph.ts'
import type { Size } from './stills.ts'

export interface Style extends Size {
  rate: number
  crf: number
  /** Whether frames that show nothing new are dropped. */
  variable?: true
  frame?: 'pillarbox' | 'beside' | 'room'
  inset?: 'square' | 'round' | 'still' | 'moved'
  pointer?: 'arrow' | 'laser'
  captions?: 'lines' | 'words'
  /** A clock, and a bar that fills. */
  clock?: true
}

export interface Props {
  /** The list of the pictures, for the concat demuxer. */
  script: string
  seconds: number
  scenes: Time[]
  clip: string
  photo: string
  /** PNG files: the pointer, and a white disc on black. */
  pointer: string
  disc: string
  sayings: string[]
}

const even = (length: number) => 2 * Math.round(length / 2)
const FONT = 'font=DejaVu Sans'

export function argumentsOf(dice: Dice, style: Style, props: Props): string[] {
  const { width, height, rate, crf } = style
  const looped = ['-stream_loop', '-1', '-i', props.clip]
  const inputs = [
    '-f',
    'concat',
    '-safe',
    '0',
    '-i',
    props.script,
    ...looped,
    ...looped,
    ...[props.photo, props.pointer, props.disc].flatMap((file) => ['-i', file]),
  ]
  const layers = [
    ...(style.pointer ? [pointer(dice, style, props)] : []),
    ...(style.inset ? [inset(dice, style, props)] : []),
    ...(style.captions ? [captions(dice, style, props)] : []),
    ...(style.clock ? [clock(style, props)] : []),
    ...(props.scenes.length > 0 ? [scenes(style, props)] : []),
    ...(style.frame === 'room' ? ['[in]noise=c0s=7:c0f=t'] : []),
    ...(style.variable ? ['[in]mpdecimate=hi=64:lo=32:frac=0:max=12'] : []),
  ]
  const graph = [`${framed(style)},scale=${width}:${height},format=yuv420p,fps=${rate}`, ...layers]
    .map((layer, index) => `${layer.replace('[in]', `[v${index - 1}]`)}[v${index}]`)
    .join(';')
  const coding = [
    '-c:v',
    'libx264',
    '-preset',
    'superfast',
    '-crf',
    `${crf}`,
    '-g',
    `${rate * dice.pick([2, 5, 10])}`,
    '-threads',
    '1',
  ]
  return [
    ...inputs,
    '-filter_complex',
    graph,
    '-map',
    `[v${layers.length}]`,
    '-t',
    `${props.seconds}`,
    '-vsync',
    'vfr',
    '-an',
    ...coding,
  ]
}

function framed({ frame, width, height }: Style): string {
  if (frame === 'pillarbox') return `[0]scale=${even((height * 4) / 3)}:${height},pad=${width}:${height}:-1:0`
  if (frame === 'beside') return `[0]scale=${even(width * 0.72)}:-2,pad=${width}:${height}:8:-1:0x202020`
  if (frame !== 'room') return '[0]null'
  const screen = `scale=${even(width * 0.66)}:-2,pad=iw+8:ih+8:4:4,perspective=-W*0.02:0:W:-H*0.04:0:H:W*1.01:H*1.03,gblur=sigma=0.7,eq=contrast=0.7`
  return `[0]${screen}[screen];[3]scale=${width}:${height},eq=contrast=0.3:brightness=-0.3[room];[screen]split[a][b];[a]scale=${width}:${height}[c];[c][room]overlay[d];[d][b]overlay=W*0.2:H*0.1`
}

/** It rests, and then moves to another place. */
function pointer(dice: Dice, _style: Style, { seconds }: Props): string {
  const [xs, ys] = [['0.5'], ['0.5']]
  let [x, y] = [50, 50]
  for (let time = 1; time < seconds && xs.length < 40; time += dice.whole(6, 45) / 10) {
    const [toX, toY] = dice.chance(0.3)
      ? [x + dice.whole(-2, 2), y + dice.whole(-2, 2)]
      : [dice.whole(8, 85), dice.whole(12, 85)]
    const done = `clip((t-${time.toFixed(1)})/${dice.pick([0.2, 0.5, 1.2])},0,1)`
    xs.push(`${(toX - x) / 100}*${done}`)
    ys.push(`${(toY - y) / 100}*${done}`)
    ;[x, y] = [toX, toY]
  }
  return `[in][4]overlay='W*(${xs.join('+')})':'H*(${ys.join('+')})'`
}

function inset(dice: Dice, { inset: kind, frame, width, rate }: Style, { seconds }: Props): string {
  const across = even(width * (frame === 'beside' ? 0.25 : dice.whole(15, 20) / 100))
  const down = kind === 'round' || frame === 'beside' ? across : even(across * 0.7)
  const fitted = `scale=${across}:${down}:force_original_aspect_ratio=increase,crop=${across}:${down}`
  const margin = dice.pick([0, 10, 20])
  const [top, foot] = [`${margin}`, `H-h-${margin}`]
  const y =
    frame === 'beside'
      ? '(H-h)/2'
      : kind === 'moved'
        ? `'if(lt(t,${seconds / 2}),${foot},${top})'`
        : dice.pick([top, foot, foot])
  const sway = `overlay='W/3+W/40*sin(t*2)*gt(sin(t*0.9),0.5)':'H/4+H/50*sin(t*3)*gt(sin(t*0.9),0.5)'`
  const speaker = {
    still: `[3]${fitted},format=yuv420p,loop=-1:1,fps=${rate},split[wall][body];[body]crop=iw/3:ih/2[head];[wall][head]${sway},noise=c0s=3:c0f=t`,
    round: `[5]scale=${across}:${down},format=gray[disc];[1]fps=${rate},${fitted}[cam];[cam][disc]alphamerge`,
  }[kind as string]
  return `${speaker ?? `[1]fps=${rate},${fitted}`}[speaker];[in][speaker]overlay=W-w-${margin}:${y}`
}

function captions(dice: Dice, { captions: kind, height }: Style, { seconds, sayings }: Props): string {
  const look = `${FONT}:fontsize=${Math.round(height / dice.whole(22, 28))}:fontcolor=white:y=h*0.86:${dice.pick(['box=1:boxcolor=black@0.75:boxborderw=6', 'borderw=2'])}`
  const texts: string[] = []
  for (let time = 0.6; time < seconds; ) {
    const words = dice
      .pick(sayings)
      .replace(/[^\w ]/g, '')
      .split(' ')
      .slice(0, 8)
    const parts = kind === 'words' ? [2, 4, 6, 8].map((most) => words.slice(0, most)) : [words]
    for (const part of parts) {
      const end = time + (kind === 'words' ? 0.7 : dice.whole(16, 40) / 10)
      texts.push(
        `drawtext=${look}:x=${kind === 'words' ? 'w/5' : '(w-tw)/2'}:text='${part.join(' ')}':enable='gte(t,${time.toFixed(1)})*lt(t,${end.toFixed(1)})'`,
      )
      time = end
    }
    if (dice.chance(0.25)) time += 1.2
  }
  return `[in]${texts.join(',')}`
}

function clock({ width, height, rate }: Style, { seconds }: Props): string {
  const digits = `drawtext=${FONT}:fontsize=${Math.round(height / 36)}:fontcolor=gray:x=w-tw-12:y=8:text='%{pts\\:gmtime\\:36000\\:%T}'`
  return `color=orange:${width}x${even(height / 100)}:${rate}[bar];[in]${digits}[timed];[timed][bar]overlay='W*(t/${seconds}-1)':H-h`
}

function scenes({ width, height, rate }: Style, props: Props): string {
  const during = props.scenes.map(([start, end]) => `gte(t,${start})*lt(t,${end})`).join('+')
  return `[2]fps=${rate},scale=${width}:${height}:flags=fast_bilinear[film];[in][film]overlay=enable='${during}'`
}
