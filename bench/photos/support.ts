// The photos that are measured, and the rivals on them.
import { join } from 'node:path'
import sharp, { type Sharp } from 'sharp'
import { seededRandom } from '../../src/marks/random.ts'
import { filesIn } from '../files.ts'
import { peakDuring } from '../memory.ts'
import { RAPIDOCR, type Rival } from '../rivals/index.ts'
import { requireModels } from '../scans/support.ts'
import { CLI, execute, timed, whole } from '../support.ts'

export type Size = [width: number, height: number]

export const [OBJECTS, STREETS] = ['photos-coco', 'scenetext-icdar2015']
export const MEGAPIXELS_12: Size = [4000, 3000]
export const MEGAPIXELS_48: Size = [8000, 6000]
/** As a phone's camera saves. */
export const CAMERA_JPEG = { quality: 92 }
/** Pixels along a tile of grain, and the levels that it spans. Without grain, an enlarged photo decodes too easily. */
const GRAIN = { side: 127, levels: 16 }
/** The whole run takes seconds, and its peak is short. */
const SAMPLE_MS = 50

export const DETR: Rival = {
  name: 'transformers',
  version: '5.23.0',
  needs: ['torch==2.16.0', 'torchvision', 'timm', 'pillow'],
  variant: 'DETR',
  options: () => ({ model: 'facebook/detr-resnet-50' }),
}
export const RAPIDOCR_BOXES: Rival = { ...RAPIDOCR, options: () => ({ 'Global.return_word_box': true }) }

export const requirePhotoModels = (): Promise<void> =>
  requireModels('detr-resnet-50', 'resnet-50', 'pp-ocrv6-small-det', 'pp-ocrv6-small-rec')

export const photosIn = (data: string, set: string): string[] =>
  filesIn(join(data, set)).filter((file) => file.endsWith('.jpg'))

export function withGrain(picture: Sharp, seed = 0): Sharp {
  const random = seededRandom(seed)
  const raw = { width: GRAIN.side, height: GRAIN.side, channels: 3 } as const
  const input = Buffer.from(
    Uint8Array.from({ length: 3 * GRAIN.side ** 2 }, () => 128 + (random() - 0.5) * GRAIN.levels),
  )
  return picture.composite([{ input, raw, tile: true, blend: 'hard-light' }]).removeAlpha()
}

export const enlarged = (photo: string, size: Size, seed?: number): Sharp =>
  withGrain(sharp(photo).resize(...size), seed)

/** The seconds and the peak megabytes of one command. Its record must hold a node of the type `wanted`. */
export async function costOf(args: string[], wanted: string): Promise<string[]> {
  const run = async () => {
    const record = await execute([process.execPath, CLI, ...args, '--to', 'json'])
    if (!new RegExp(`"type": ?"${wanted}"`).test(record))
      throw new Error(`kedge ${args.join(' ')} found no ${wanted}, so its cost means nothing`)
  }
  // Watching the memory takes time of its own, so that is another run. It also builds what kedge keeps for later ones.
  const megabytes = await peakDuring(run(), SAMPLE_MS)
  return [((await timed(run)) / 1000).toFixed(1), whole(megabytes)]
}
