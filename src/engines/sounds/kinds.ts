// The sounds that kedge names. The numbers are the places of classes in the list of 527 of AudioSet (Gemmeke and others,
// Google, CC BY 4.0). The words, and the sorting into kinds and groups, are kedge's own.
import type { SoundGroup } from '../../record/types.ts'

/**
 * Each row is a kind: sounds that are one event when they follow each other. Its first label is the plain one, and the
 * others are finer. A group's first row stands for all of it, where no more can be told.
 * Classes that name no source ('inside, small room', 'sound effect') are in no row, nor is the theremin, which is heard
 * in every smooth siren.
 */
const ROWS: Record<SoundGroup, string[]> = {
  'Human Voice': [
    'voice',
    'laughter 16-21',
    'crying 22 24 25, baby crying 23',
    'shouting 8-13, screaming 14',
    'singing 27 29 32-35 254 255, choir 28, rapping 36, humming 37, beatboxing 218',
    'chanting 30 31',
    'whistling 40',
    'cough 47, sneeze 49, throat clearing 48',
    'breathing 41 42 45, sigh 26, gasp 44, sniff 46 50',
    'snoring 43',
    'groan 38 39',
    'burp 58, hiccup 59, gargling 56',
    'baby babbling 6',
    'crowd 69, cheering 66, applause 67, clapping 63',
    'chatter 68 70, children playing 71',
  ],
  'Instrumental Music': [
    `music 137-139 146 152 159 161 179 189 195 215 216 226 227 234 248 252 256-258 260-262 264-282, guitar 140-145,
     banjo 147, sitar 148, mandolin 149, zither 150, ukulele 151, piano 153 154, organ 155-157, synthesizer 158,
     harpsichord 160, drums 162-172, percussion 173-176, gong 177, xylophone 180-183, orchestra 184, brass 185 186 188,
     trumpet 187, strings 190 192 194, violin 191, cello 193, flute 196, saxophone 197, clarinet 198, harp 199,
     harmonica 208, accordion 209, bagpipes 210, didgeridoo 211, shofar 212, singing bowl 214,
     hip hop music 217, rock music 219-225, reggae 228 263, country music 229 231, jazz 230 235, funk 232,
     folk music 233, disco 236, classical music 237, opera 238, electronic music 239-245 247, ambient music 246 253,
     salsa 249, flamenco 250, blues 251, gospel music 259`,
  ],
  'Environmental Noise': [
    'ambient noise',
    'noise 513 514 519-521, static 515, hum 496 516, rumble 493, hiss 84 296',
    `water 288 297 302 303 444 446 451, rain 289-291, stream 292, waterfall 293, waves 294 295, splash 445,
     dripping 448 450 494`,
    'wind 283 285, rustling leaves 284',
    'thunder 286 287',
    'fire 298, crackling 299',
    'explosion 426 430 435 436, gunfire 427-429 431, fireworks 432 433',
  ],
  Traffic: [
    `vehicle 300 301 306, car 307 311 314, race car 315, skidding 312 313, truck 316 317 319 320, bus 321,
     motorcycle 326, traffic 327, train 328-334, aircraft 335-338 340, helicopter 339, boat 304 305,
     engine 343 344 348-353`,
    'horn 308 309 318, foghorn 401, car alarm 310',
    'siren 322-325 396 397',
    'bicycle 341, bicycle bell 203, skateboard 342',
  ],
  Animals: [
    'animal 72 73 86 108',
    'dog 74-80 122',
    'cat 81-83 85',
    'horse 87-89',
    'cow 90-92',
    'pig 93 94',
    'bleating 96, goat 95, sheep 97',
    `bird 111-114 121, chicken 98-100, rooster 101, turkey 102 103, duck 104 105, goose 106 107, pigeon 115 116,
     crow 117 118, owl 119 120`,
    'roar 109 110',
    'rodent 123 124',
    'insect 126 130, cricket 127, mosquito 128, fly 129, bee 131',
    'frog 132 133',
    'snake 134',
    'whale 136',
  ],
  'Daily Life Sounds': [
    'household sound',
    'footsteps 52 53, running 51',
    'chewing 54 55',
    'finger snapping 62',
    'heartbeat 64 65',
    'stomach rumble 57, fart 60',
    'door 354 357 358, knock 359, cupboard 362, drawer 363',
    'bell 178 200 202 204 483 484, church bell 201 207, chime 205 206, doorbell 355 356',
    'dishes 364, cutlery 365, clinking 441 442',
    'cooking 455, chopping 366 438, frying 367 490, boiling 456',
    'running water 370-372, toilet flush 374, pouring 449 452',
    `machine 404 409 410 454 488, microwave oven 368, blender 369, hair dryer 373, vacuum cleaner 377, shaver 376 382,
     sewing machine 411, fan 412 413, cash register 414, printer 415`,
    'tool 418 405, hammer 419, jackhammer 420, sawing 421, sanding 422 423, power tool 424, drill 345 425, chainsaw 347, lawn mower 346',
    'typing 384 386, typewriter 385',
    'clock ticking 406-408',
    'telephone 389 392-394, telephone ringing 390 391',
    'alarm 388 398, alarm clock 395, fire alarm 399 400',
    'beep 457 481 482, tone 501 503',
    'whistle 402 403',
    'camera 416 417',
    'jingling 495, keys 379, coins 380',
    'rustling 473 487, crumpling 478 479, tearing 480, shuffling cards 383, writing 387',
    'scraping 474-476, brushing teeth 375, zipper 378, scissors 381',
    'spray 453',
    'creak 486, squeak 361 485',
    'tapping 360, clicking 491, rattle 135 489',
    'thump 460 461, bang 434 466, slap 467 468 472, bouncing 465 471',
    'breaking 439 440 469 470, breaking glass 443',
    'whoosh 459',
  ],
}
const SPEECH_ROW = 'speech 0-5 7 15'

export interface Label {
  name: string
  /** Its place in `Odds`. */
  index: number
  classes: number[]
}

export interface Kind {
  /** Its plain label's. */
  name: string
  group: SoundGroup
  labels: Label[]
}

/** For each of `LABELS`, the probability that it is heard. */
export type Odds = Float32Array

export const LABELS: Label[] = []
export const SPEECH = labelsIn(SPEECH_ROW)[0]!
export const KINDS: Kind[] = Object.entries(ROWS).flatMap(([group, rows]) =>
  rows.map(labelsIn).map((labels) => ({ name: labels[0]!.name, group: group as SoundGroup, labels })),
)

export const firstKindOf = (group: SoundGroup): Kind => KINDS.find((kind) => kind.group === group)!

/** Adds them to `LABELS`. */
function labelsIn(row: string): Label[] {
  return row.split(',').map((entry) => {
    const classes = [...entry.matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
      Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step),
    )
    LABELS.push({ name: entry.replace(/\d.*/s, '').trim(), index: LABELS.length, classes })
    return LABELS.at(-1)!
  })
}

/** The odds of a kind. Its second label counts in part: a model that wavers between two has heard one of them. */
export function oddsOf({ labels }: Kind, odds: Odds): number {
  let [best, second] = [0, 0]
  for (const { index } of labels) {
    second = Math.max(second, Math.min(best, odds[index]!))
    best = Math.max(best, odds[index]!)
  }
  return 1 - (1 - best) * (1 - second / 2)
}
