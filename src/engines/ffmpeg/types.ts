import type { Size } from '../sharp/types.ts'

/** A stream of a file. Pictures that only adorn it, such as an album's cover, are not among them. */
export interface Track {
  /** Among all the file's streams, from 0. */
  index: number
  codec: string
  /** Seconds after the start of the file. */
  start: number
  /** Seconds, where the file states them for this stream. */
  duration?: number
  /** Whether a player takes it unasked. */
  preferred: boolean
  /** As the file gives it, which is mostly in ISO 639-2. */
  language?: string | undefined
}

export interface SoundTrack extends Track {
  channels: number
}

/** Its size is as displayed: turned upright, and with square pixels. */
export interface VideoTrack extends Track, Size {
  /** Frames a second, on average. 0 where the file does not tell. */
  rate: number
  /** Whether they come at even steps. */
  isSteady: boolean
  /** Whether some are stored after later ones, as B-frames are. */
  isReordered: boolean
  /** Whether each has two moments, on alternate rows. */
  isInterlaced: boolean
  /** How its levels stand for light, by ffprobe's name. */
  transfer?: string
}

export interface SubtitleTrack extends Track {
  /** Whether it has only the lines that every viewer needs. */
  forced: boolean
}

export interface Media {
  /** ffmpeg's name for the container's reader, such as 'mov'. */
  demuxer: string
  /** Seconds. A file that was written as a stream may have none. */
  duration?: number
  /** Whether the duration is only a guess from the file's size. */
  estimated: boolean
  sounds: SoundTrack[]
  videos: VideoTrack[]
  subtitles: SubtitleTrack[]
  /** The major version of ffmpeg's library of formats. */
  version: number
}

/** A stretch of sound, to be decoded. */
export interface SoundStretch {
  demuxer: string
  /** Several are mixed. */
  tracks: number[]
  /** Those that come out. If the track has more, ffmpeg mixes them down. */
  channels: number
  /** Frames a second. A frame is one sample of each channel. */
  rate: number
  /** Seconds from the start of the file. */
  from: number
  to?: number | undefined
  /** For WAV alone: all up to the end of the file is sound, whatever the header says. */
  pastStatedEnd?: boolean | undefined
}

export interface SoundBlock {
  /** Frame after frame. There are fewer than were asked for only at the end. */
  samples: Float32Array
  /** Given with the last block. */
  ending?: Ending
}

export interface Ending {
  /** Seconds from the start of the file at which the decoder met data that it could not use, in order. */
  flaws: number[]
  /** Whether it could not read the file to its proper end. */
  isCut: boolean
  /** Why ffmpeg gave up, if it did. */
  failure?: string | undefined
}

/** A stretch of a video track, to be decoded once into two streams of small frames. */
export interface FrameStretch {
  track: number
  /** Seconds from the start of the file. Frames come from the key frame before this, since one may be long on show. */
  from: number
  to?: number | undefined
  /** Whether to leave out the frames from which no other is predicted. */
  isSkimmed?: boolean | undefined
  /** Of every frame. */
  thumb: Size
  /** Of what is on show at even steps in time, `rate` times a second. */
  glance: Size & { rate: number }
}

/** Frames of one size, one after another. */
export interface Frames {
  /** Seconds from the start of the file. */
  times: number[]
  pixels: Uint8Array
}

/** The two streams need not have come equally far. */
export interface FrameBlock {
  /** Each is three planes, from 0 to 255: Y, and at half its width and height U and V. */
  thumbs: Frames
  /** Each is one plane of lightness. */
  glances: Frames
  /** Given with the last block. */
  ending?: Ending
}

/** What is on show at some moments, stretched to this size. */
export interface Stills extends Size {
  track: number
  /** Seconds from the start of the file, rising. All between them is decoded, so they should be close. */
  times: number[]
}

/** One subtitle, without its styles. */
export interface Cue {
  /** Seconds from the start of the file. */
  time: [start: number, end: number]
  text: string
}
