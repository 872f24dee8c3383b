// How English spelling sounds, roughly enough that a term and its misheard form come out alike.

/** In order. Voiced and voiceless pairs are one sound, and so are all vowels. */
const RULES: [letters: RegExp, sound: string][] = [
  [/^[kp](?=[ns])|(?<=[aeiou])gh|(?<=[aeiou][^aeiou]{1,2})e$/g, ''],
  [/^x/g, 's'],
  [/x/g, 'ks'],
  [/ph|v/g, 'f'],
  [/[st]i(?=[ao]n)|sch|sh|z|c(?=[eiy])/g, 's'],
  [/qu/g, 'kw'],
  [/[cqg]/g, 'k'],
  [/b/g, 'p'],
  [/d/g, 't'],
  [/h/g, ''],
  [/[aeiouyw]+/g, 'a'],
  [/(.)\1+/g, '$1'],
]

/** In lower case, without accents or anything that is no letter. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '')

export const soundOf = (letters: string): string => RULES.reduce((text, [from, to]) => text.replace(from, to), letters)
