// What happens within a shot and is no cut, and the ways from one shot to the next.
import { between, type Random } from '../../audio/chance.ts'
import { HEIGHT, type Picture, type Take, WIDTH } from './camera.ts'

/** `x` and `y` run from 0 to 1, and `at` is the index of the value. */
type Shade = (level: number, x: number, y: number, at: number) => number
/** What an effect does so many seconds after its start, if anything. */
type Effect = (random: Random, rate: number, other: Take) => (since: number) => Shade | undefined

export function shaded(picture: Picture, shade: Shade | undefined): Picture {
  if (!shade) return picture
  for (let at = 0, y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      for (const end = at + 3; at < end; at++) picture[at] = shade(picture[at]!, x / WIDTH, y / HEIGHT, at)
    }
  }
  return picture
}

export function greyed(picture: Picture): Picture {
  for (let at = 0; at < picture.length; at += 3) {
    picture[at] =
      picture[at + 1] =
      picture[at + 2] =
        0.3 * picture[at]! + 0.6 * picture[at + 1]! + 0.1 * picture[at + 2]!
  }
  return picture
}

export const letterbox: Shade = (level, _, y) => (Math.abs(y - 0.5) > 0.375 ? 0 : level)

const during = (seconds: number, shade: Shade) => (since: number) => (since >= 0 && since < seconds ? shade : undefined)
const someFrames = (random: Random, rate: number) => Math.ceil((random() * rate) / 6) / rate

export const FLASHES = {
  white: (random, rate) => during(someFrames(random, rate), () => 255),
  brighter(random, rate) {
    const [gain, lift] = [between(random, [1, 2.5]), between(random, [40, 170])]
    return during(someFrames(random, rate), (level) => gain * level + lift)
  },
  partial(random, rate) {
    const edge = between(random, [0.3, 0.7])
    return during(someFrames(random, rate), (level, _, y) => (y < edge ? level + 190 : level))
  },
} satisfies Record<string, Effect>

export const EFFECTS = {
  ...FLASHES,
  dying(random) {
    const [seconds, centre] = [between(random, [0.15, 0.45]), random()]
    return (since) =>
      during(seconds, (level, x) => level + 300 * (1 - since / seconds) ** 2 * (1 - Math.abs(x - centre) / 2))(since)
  },
  strobe(random, rate) {
    const [period, lift] = [Math.max(2, Math.round(rate / between(random, [4, 12]))), between(random, [80, 255])]
    return (since) =>
      Math.floor(since * rate) % period < period / 3 ? during(1, (level) => level + lift)(since) : undefined
  },
  dropout: (random, rate) => during(someFrames(random, rate) / 2, () => 0),
  exposure(random) {
    const [gain, seconds] = [
      2 ** (between(random, [0.5, 1.2]) * Math.sign(random() - 0.5)),
      random() < 0.5 ? 0.01 : 0.7,
    ]
    return (since) => {
      const now = gain ** Math.min(1, since / seconds)
      return since < 0 ? undefined : (level) => level * now
    }
  },
  caption(random) {
    const [top, hasBand] = [random() < 0.75 ? 0.76 : 0.42, random() < 0.5]
    return during(1.5, (level, x, y) => {
      if (y < top || y > top + 0.17 || Math.abs(x - 0.5) > 0.4) return level
      return Math.sin(170 * x) + Math.sin(71 * x + 90 * y) > 0.5 ? 255 : hasBand ? 20 : level
    })
  },
  bars: () => during(Infinity, letterbox),
  passer(random, _, other) {
    const [seconds, size, gain] = [between(random, [0.3, 1]), between(random, [0.25, 0.9]), between(random, [0.1, 0.7])]
    const skin = other(0)
    return (since) => {
      const centre = -size + ((1 + 2 * size) * since) / seconds
      const moved = 3 * Math.round((2 - centre) * WIDTH)
      return during(seconds, (level, x, y, at) => {
        const cover = Math.min(1, Math.max(0, 20 * (size - Math.hypot(x - centre, (y - 0.7) / 2))))
        return level + cover * (gain * skin[(at + moved) % skin.length]! - level)
      })(since)
    }
  },
} satisfies Record<string, Effect>

/** The picture at a `share` of the way from one shot to the next. */
type Blend = (a: Picture, b: Picture, share: number) => Picture

const through =
  (blank: number): Blend =>
  (a, b, share) =>
    shaded(share < 0.5 ? a : b, (level) => blank + (level - blank) * Math.abs(2 * share - 1))
const wipe =
  (turnOf: (x: number, y: number) => number): Blend =>
  (a, b, share) =>
    shaded(a, (level, x, y, at) => (turnOf(x, y) < share ? b[at]! : level))
const dissolve: Blend = (a, b, share) => shaded(a, (level, _x, _y, at) => level + share * (b[at]! - level))

export const BLENDS = {
  fade: [through(0), through(0), through(255)],
  dissolve: [dissolve, dissolve, (a, b, share) => dissolve(a, b, share * share * (3 - 2 * share))],
  wipe: [wipe((x) => x), wipe((_, y) => 1 - y), wipe((x, y) => Math.hypot(x - 0.5, y - 0.5) * Math.SQRT2)],
} satisfies Record<string, Blend[]>
