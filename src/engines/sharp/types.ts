import type { Bitmap, Rect } from '../../marks/types.ts'
import { KedgeError } from '../../record/errors.ts'

export interface Size {
  width: number
  height: number
}

/** What a picture's header says. The size is that of its first frame, once its EXIF rotation is applied. */
export interface PictureHeader extends Size {
  frames: number
  /** As the file stores it. A TIFF has none apart from itself. */
  exif?: Uint8Array | undefined
}

/** A frame, turned upright and stretched to this size. With `area`, only that part of the result is made. */
export interface Decoding extends Size {
  /** From 0. */
  frame: number
  area?: Rect
}

export interface Decoded extends Bitmap {
  /** The decoder met damage and went on, so a part of the picture is wrong. */
  flawed?: boolean
}

export function damagedPicture(): KedgeError {
  return new KedgeError('damaged-file', 'the picture is cut off or damaged; download or export it again')
}
