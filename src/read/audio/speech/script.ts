// The languages that the user names, and the way that each is written.
import type { HeardWord } from '../../../engines/speech/types.ts'

/** Whisper's codes, where they are not those of BCP 47. */
const CODES: Record<string, string> = { jv: 'jw', fil: 'tl', nb: 'no', cmn: 'zh', yue: 'zh' }
const WIDE_MARKS: Record<string, string> = { ',': '，', '?': '？', '!': '！', ':': '：', ';': '；', '.': '。' }

export const codeOf = ({ language }: Intl.Locale): string => CODES[language] ?? language
export const tagOf = (code: string): string => (code === 'jw' ? 'jv' : code)

/** Whisper mixes Chinese's two scripts, and its marks with Latin ones. It is written simplified, unless `wanted` says otherwise. */
export async function inOneScript(words: HeardWord[], wanted: Intl.Locale[]): Promise<HeardWord[]> {
  const chinese = words.filter(({ language }) => language === 'zh')
  if (chinese.length === 0) return words
  const isTraditional = wanted.find((locale) => codeOf(locale) === 'zh')?.script === 'Hant'
  const convert = isTraditional
    ? (await import('opencc-js/cn2t')).Converter({ from: 'cn', to: 'tw' })
    : (await import('opencc-js/t2cn')).Converter({ from: 't', to: 'cn' })
  // A character's form may depend on its neighbours, and each stays one character.
  const characters = [...convert(chinese.map(({ text }) => text).join(''))]
  let taken = 0
  return words.map((word) => {
    if (word.language !== 'zh') return word
    const own = characters.slice(taken, taken + [...word.text].length)
    taken += own.length
    return { ...word, text: own.join('').replace(/(?<=\p{sc=Han})[,?!:;.](?!\.)/gu, (mark) => WIDE_MARKS[mark]!) }
  })
}
