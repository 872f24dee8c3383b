// Asks ffmpeg what a file holds, and hands it to the reader for that.
import { KedgeError } from '../record/errors.ts'
import { openAudio } from './audio/open.ts'
import { mediaTypeOf } from './containers.ts'
import type { Reader, Recording } from './reader.ts'

/** Without a `demuxer`, ffmpeg tells the format. */
export function mediaReader(demuxer: string | undefined): Reader<Recording> {
  return async (bytes, options, services) => {
    const media = await services.probeMedia(demuxer)
    if (media.videos.length > 0) {
      const remedy =
        media.sounds.length > 0 ? 'to read its sound, extract it: ffmpeg -i INPUT -vn sound.flac' : 'it has no sound'
      throw new KedgeError('unknown-format', `it is a video, and video is not read today; ${remedy}`)
    }
    const recording = openAudio(bytes, media, options, services)
    return demuxer ? recording : { ...recording, mediaType: mediaTypeOf(media.demuxer) }
  }
}
