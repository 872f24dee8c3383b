// The languages that `--language` names.

export interface Language {
  /** As it was given. */
  tag: string
  /** With its usual script and region filled in. */
  locale: Intl.Locale
  /** ISO 15924, such as Cyrl. */
  script: string
  /** The name of Tesseract's data for it, if there is any. */
  code?: string
}

/** Tesseract's names that are ISO 639 codes, which `Intl` turns into tags. */
const ISO_CODES =
  `afr amh ara asm aze bel ben bod bos bre bul cat ceb ces chr cos cym dan deu div dzo ell eng enm epo est eus
  fao fas fil fin fra frm fry gla gle glg grc guj hat heb hin hrv hun hye iku ind isl ita jav jpn kan kat kaz khm kir kor lao
  lat lav lit ltz mal mar mkd mlt mon mri msa mya nep nld nor oci ori pan pol por pus que ron rus san sin slk slv snd spa sqi
  srp sun swa swe syr tam tat tel tgk tha tir ton tur uig ukr urd uzb vie yid yor`.split(/\s+/)
/** Its other names, with their tags. */
const OTHER_CODES: [code: string, tag: string][] = [
  ['chi_sim', 'zh-Hans'],
  ['chi_tra', 'zh-Hant'],
  ['aze_cyrl', 'az-Cyrl'],
  ['srp_latn', 'sr-Latn'],
  ['uzb_cyrl', 'uz-Cyrl'],
  ['grc', 'grc-Grek'],
  ['kmr', 'ku'],
  ['nor', 'nb'],
  ['nor', 'nn'],
]

/** Tags are parted by commas, or by plus signs as Tesseract has it. Nothing if any is no language. */
export function parseLanguages(list: string): Language[] | undefined {
  const languages = list.split(/[,+]/).map((tag) => languageOf(tag.trim()))
  return languages.every((language) => language !== undefined) ? languages : undefined
}

function languageOf(tag: string): Language | undefined {
  const named = OTHER_CODES.find(([code]) => code === tag.toLowerCase())?.[1]
  const own = localeOf(named ?? tag.replaceAll('_', '-'))
  if (!own?.script || /^und\b/i.test(tag)) return undefined
  const codes = [...OTHER_CODES, ...ISO_CODES.map((code) => [code, code])]
  const code = codes.find(([, other]) => {
    const known = localeOf(other!)
    return known?.language === own.language && known.script === own.script
  })?.[0]
  return { tag, locale: own, script: own.script, code }
}

/** With its usual script filled in, if the language is known. */
function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize()
  } catch {
    return undefined
  }
}
