// Asks ffmpeg what a file holds, and hands it to the reader for that.
import { type Container, containerOf } from './containers.ts'
import type { Reader, Recording, Video } from './reader.ts'

/** Without a `container`, ffmpeg tells the format. */
export function mediaReader(container: Container | undefined): Reader<Recording | Video> {
  return async (bytes, options, services) => {
    const probing = services.probeMedia(container?.demuxer)
    // Its code loads while ffprobe runs.
    const [media] = await Promise.all([probing, container?.videoType && import('./video/open.ts')])
    const { mediaType, videoType = mediaType } = container ?? containerOf(media.demuxer)
    if (media.videos.length === 0) {
      return { ...(await import('./audio/open.ts')).openAudio(bytes, media, options, services), mediaType }
    }
    const video = await (await import('./video/open.ts')).openVideo(bytes, media, options, services)
    return { ...video, mediaType: videoType }
  }
}
