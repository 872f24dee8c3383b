/** A text file's bytes, without their byte order mark. Windows PowerShell saves a tool's output as UTF-16. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be', '239,187': 'utf-8' }[bytes.subarray(0, 2).join()]
  return new TextDecoder(marked ?? encoding).decode(bytes)
}
