// Asks ffmpeg what a file holds, and hands it to the reader for that.
import { openAudio } from './audio/open.ts'
import { mediaTypeOf } from './containers.ts'
import type { Reader, Recording, Video } from './reader.ts'

/** Without a `demuxer`, ffmpeg tells the format. */
export function mediaReader(demuxer: string | undefined): Reader<Recording | Video> {
  return async (bytes, options, services) => {
    const media = await services.probeMedia(demuxer)
    if (media.videos.length > 0) return (await import('./video/open.ts')).openVideo(bytes, media, options, services)
    const recording = openAudio(bytes, media, options, services)
    return demuxer ? recording : { ...recording, mediaType: mediaTypeOf(media.demuxer) }
  }
}
