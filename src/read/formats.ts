import { KedgeError } from '../record/errors.ts'
import type { Parsed } from '../record/types.ts'
import type { Bytes, Reader } from './reader.ts'

export interface Format {
  name: string
  mediaType: string
  kind: Parsed['kind']
  /** Only to tell a broken file from an unrelated one in a folder. They never choose the reader. */
  extensions: string[]
  /** Tested on the file's first bytes, read as Latin-1. */
  signature: RegExp
  load(): Promise<Reader>
}

/** Enough for a PDF header after 1 KB of junk, which is what viewers allow, and for an SVG's after its licence. */
const HEAD_BYTES = 16 * 1024

const openPicture = async () => (await import('./image/index.ts')).openPicture
const openTiff = async () => (await import('./image/index.ts')).openTiff

function picture(name: string, extensions: string[], signature: RegExp, load = openPicture): Format {
  return { name, mediaType: `image/${name.toLowerCase()}`, kind: 'image', extensions, signature, load }
}

/** A PDF's header need not come first, and another file may hold one, so it is tested last. */
export const FORMATS: Format[] = [
  // biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures are bytes
  picture('PNG', ['.png'], /^\x89PNG\r\n\x1a\n/),
  picture('JPEG', ['.jpg', '.jpeg'], /^\xff\xd8\xff/),
  picture('TIFF', ['.tif', '.tiff'], /^(II[*+]\0|MM\0[*+])/, openTiff),
  picture('WebP', ['.webp'], /^RIFF.{4}WEBP/s),
  picture('AVIF', ['.avif'], /^.{4}ftyp(mif1(.{4}){1,5})?avi[fs]/s),
  picture('GIF', ['.gif'], /^GIF8[79]a/),
  // biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are bytes
  {
    name: 'SVG',
    mediaType: 'image/svg+xml',
    kind: 'image',
    extensions: ['.svg'],
    signature: /^(\xef\xbb\xbf)?\s*((<\?[^>]*>|<!--((?!-->).)*-->)\s*)*<(!DOCTYPE\s+svg|(\w+:)?svg)[\s>/[]/s,
    load: async () => (await import('./svg/index.ts')).openSvg,
  },
  {
    name: 'PDF',
    mediaType: 'application/pdf',
    kind: 'document',
    extensions: ['.pdf'],
    signature: /^.{0,1024}%PDF-\d/s,
    load: async () => (await import('./pdf/index.ts')).openPdf,
  },
]

const TO_PICTURE = 'convert it to PNG or JPEG'

/** Formats that have no reader, but can be named. They are tested first, since an archive may hold a PDF's header. */
const UNSUPPORTED: [description: string, signature: RegExp, remedy?: string][] = [
  // biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures are bytes
  ['a ZIP archive or an Office, OpenDocument or EPUB file', /^PK\x03\x04/],
  ['an old Office file', /^\xd0\xcf\x11\xe0/],
  ['a compressed file', /^(\x1f\x8b|BZh\d|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a)/],
  ['a tar archive', /^.{257}ustar/s],
  ['a HEIC picture', /^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1(?!(.{4}){1,5}avi[fs]))/s, TO_PICTURE],
  ['a BMP picture', /^BM.{4}\0{4}.{4}[\x0c-\x7c]\0{3}/s, TO_PICTURE],
  ['a JPEG 2000 picture', /^(\0\0\0\x0cjP {2}|\xff\x4f\xff\x51)/, TO_PICTURE],
  ['a JPEG XL picture', /^(\0\0\0\x0cJXL |\xff\x0a)/, TO_PICTURE],
  ['audio or video', /^(RIFF.{4}(WAVE|AVI )|ID3[\x02-\x04]|OggS|fLaC|\x1a\x45\xdf\xa3|.{4}ftyp(?!avi[fs]|mif1))/s],
  // biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are bytes
  ['an RTF document', /^\{\\rtf/],
]

/** Tested last: a careless server may put some HTML before a PDF. */
const WEB_PAGE = /^(\xef\xbb\xbf)?\s*<(!doctype html|html)/i

const UTF_16 = /^(\xff\xfe|\xfe\xff)/

/** The format of an input, told from its bytes. It throws when there is no reader for it. */
export function detectFormat(bytes: Bytes): Format {
  if (bytes.size === 0) throw new KedgeError('empty-file', 'it is empty (0 bytes); copy or download it again')
  const buffer = Buffer.alloc(HEAD_BYTES)
  const start = buffer.toString('latin1', 0, bytes.read(buffer, 0))
  const head = UTF_16.test(start) ? start.slice(2).replaceAll('\0', '') : start

  const [unsupported, , remedy = 'check the file, or convert it to PDF'] =
    UNSUPPORTED.find(([, signature]) => signature.test(head)) ?? []
  const format = unsupported ? undefined : FORMATS.find(({ signature }) => signature.test(head))
  if (format) return format

  const description = unsupported ?? (WEB_PAGE.test(head) ? 'a web page' : 'in no format that kedge knows')
  const readable = new Intl.ListFormat('en-GB').format(FORMATS.map(({ name }) => name).sort())
  throw new KedgeError('unknown-format', `it is ${description}, and only ${readable} are read today; ${remedy}`)
}

/** Whether a file's name says that it is in a format that has a reader. */
export function claimsFormat(name: string): boolean {
  const lower = name.toLowerCase()
  return FORMATS.some(({ extensions }) => extensions.some((extension) => lower.endsWith(extension)))
}
