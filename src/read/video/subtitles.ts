// The subtitles that a video carries as a track.
import type { Media, SubtitleTrack } from '../../engines/ffmpeg/types.ts'
import { least } from '../../marks/collections.ts'
import { KedgeError } from '../../record/errors.ts'
import { clip, lengthOf, type Time, toMillisecond } from '../../record/time.ts'
import type { Problem, TextNode } from '../../record/types.ts'
import type { Film, Remarks } from './types.ts'

export interface Subtitles extends Remarks {
  cues: Omit<TextNode, 'id'>[]
}

const ENGINE = 'embedded-subtitles'
/** Those of discs and broadcasts, which are pictures or pages. */
const DRAWN = new Set(['dvd_subtitle', 'dvb_subtitle', 'dvb_teletext', 'hdmv_pgs_subtitle', 'xsub'])

/** One track is read, since the others mostly say the same in other languages. */
export async function readSubtitles({ subtitles }: Media, span: Time, { options, services }: Film): Promise<Subtitles> {
  const wanted = options.language?.split(',').map(languageOf) ?? []
  const written = subtitles.filter(({ codec }) => !DRAWN.has(codec))
  const isWanted = (track: SubtitleTrack) => wanted.includes(languageOf(track.language))
  const track = least(written, (it) => (isWanted(it) ? 0 : 4) + (it.forced ? 2 : 0) + (it.preferred ? 0 : 1))
  if (!track) return { cues: [], models: [], problems: [note('its subtitles are pictures, and were not read')] }
  const language = languageOf(track.language)
  try {
    const cues = (await services.readCues(track.index)).flatMap((cue): Subtitles['cues'] => {
      const time = clip(cue.time, span).map(toMillisecond) as Time
      const text = cue.text.replaceAll('\\h', ' ').replace(/\s+/g, ' ').trim().normalize()
      if (!text || lengthOf(time) <= 0) return []
      return [
        { type: 'text', anchors: [{ time }], engine: ENGINE, role: 'subtitle', ...(language && { language }), text },
      ]
    })
    return { cues, models: [], problems: otherTracks(subtitles, track) }
  } catch (error) {
    if (!(error instanceof KedgeError)) throw error
    const message = `its subtitles were left out: ${error.message}`
    return { cues: [], models: [], problems: [{ code: 'track-failed', severity: 'lost', message, anchors: [] }] }
  }
}

/** 'ger', 'deu' and 'de-AT' are all 'de'. */
function languageOf(tag: string | undefined): string | undefined {
  const [code] = /^[a-z]{2,3}(?![a-z])/i.exec(tag?.trim() ?? '') ?? []
  return code && code !== 'und' ? new Intl.Locale(code).language : undefined
}

function otherTracks(all: SubtitleTrack[], read: SubtitleTrack): Problem[] {
  if (all.length < 2) return []
  const languages = all.map(({ language }) => languageOf(language) ?? 'unnamed').join(', ')
  const which = `track ${all.indexOf(read) + 1} of its ${all.length} (${languages})`
  return [note(`only subtitle ${which} was read; choose another with --language`)]
}

const note = (message: string): Problem => ({ code: 'other-subtitles', severity: 'note', message, anchors: [] })
