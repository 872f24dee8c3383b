// How a file is handed to ffmpeg, so that neither its name nor its contents can make it open anything else.
import type { Media } from './types.ts'

/**
 * The readers that ffmpeg may use: those of audio and of video. Each reads its one file
 * and no other. So playlists and manifests (concat, hls, dash, imf, sdp), numbered pictures (image2) and filter graphs
 * (lavfi) are not among them. The mov reader follows references to other files only when told to.
 */
const DEMUXERS = `aa aac aax ac3 ac4 acm act adp ads adx aea afc aiff aix alaw alp amr amrnb amrwb apac apc ape apm aptx
  aptx_hd argo_asf asf ast au avi avr bfstm binka bit boa bonk brstm caf codec2 daud dcstr derf dfpwm dsf dss dts dtshd dv
  eac3 epaf flac flv fsb fwse g722 g723_1 g729 genh gsm hca hcom iamf iff ilbc ircam iss kvag lc3 loas matroska mca mlp mmf
  mov mp3 mpc mpc8 mpeg mpegts msf mtaf mulaw musx mxf nistsphere nsp nsv nut ogg oma osq pvf qcp qoa rka rm rsd rso s337m
  sbc sds sdx shn sln sol sox spdif svag tak truehd tta vag voc vpk vqf w64 wady wav wavarc wsaud wsd wtv wv wve xa xvag
  xwma av1 h264 hevc ivf m4v mpegvideo obu yuv4mpegpipe`.split(/\s+/)

/** Containers that have no index, so that a seek may land anywhere. */
export const STREAMED = new Set<string | undefined>(['mpegts', 'mpeg'])

/** Bytes in one allocation. A damaged header or timestamp can ask for any amount. */
const LARGEST_ALLOCATION = 512 * 1024 ** 2

/** The arguments by which an output takes each frame once. ffmpeg 5.1 renamed the option. */
export const frameForFrame = ({ version }: Pick<Media, 'version'>): string[] => [
  version >= 60 ? '-fps_mode' : '-vsync',
  'passthrough',
]

/** The arguments that open a file, whose `path` is absolute. Without a `demuxer`, ffmpeg tells the format itself. */
export function inputArguments(path: string, demuxer: string | undefined, isDecoded = true): string[] {
  return [
    ...['-max_alloc', `${LARGEST_ALLOCATION}`],
    ...['-protocol_whitelist', 'file', '-format_whitelist', DEMUXERS.join(',')],
    ...(demuxer ? ['-f', demuxer] : []),
    // With no offset at all, ffmpeg counts a transport stream's time from the start of the one track that it reads.
    ...(isDecoded && STREAMED.has(demuxer) ? ['-itsoffset', '0.000001'] : []),
    // After "file:", all the rest is a path, whatever it holds.
    ...['-i', `file:${path}`],
  ]
}
