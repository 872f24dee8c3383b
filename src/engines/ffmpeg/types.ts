/** A stream of a file. Pictures that only adorn it, such as an album's cover, are not among them. */
export interface Track {
  /** Among all the file's streams, from 0. */
  index: number
  codec: string
  /** Seconds after the start of the file. */
  start: number
  /** Seconds, where the file states them for this stream. */
  duration?: number
}

export interface SoundTrack extends Track {
  channels: number
  /** Whether a player takes it unasked. */
  preferred: boolean
}

export interface Media {
  /** ffmpeg's name for the container's reader, such as 'mov'. */
  demuxer: string
  /** Seconds. A file that was written as a stream may have none. */
  duration?: number
  /** Whether the duration is only a guess from the file's size. */
  estimated: boolean
  sounds: SoundTrack[]
  videos: Track[]
}

/** A stretch of one track, to be decoded. */
export interface SoundStretch {
  demuxer: string
  track: number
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
  /** Why ffmpeg gave up, if it did. */
  failure?: string | undefined
}
