/** The rows that are not empty, with each field trimmed. */
export function parseCsv(text: string, separator: ',' | ';' | '\t' = ','): string[][] {
  const field = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, 'gy')
  const rows: string[][] = [[]]
  for (const [, quoted, bare, end] of text.matchAll(field)) {
    rows.at(-1)!.push((quoted?.replaceAll('""', '"') ?? bare!).trim())
    if (end !== separator) rows.push([])
  }
  return rows.filter((row) => row.some(Boolean))
}
