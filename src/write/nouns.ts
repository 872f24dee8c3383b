// An entity's label as an English noun that can be counted.

export interface Noun {
  one: string
  many: string
}

/** Labels that nobody says as they are spelt, and those that take a measure. */
const SPOKEN = new Map(
  Object.entries({
    tv: 'TV',
    'sports ball': 'ball',
    'dining table': 'table',
    mouse: 'computer mouse',
    remote: 'remote control',
    'hair drier': 'hair dryer',
    skis: 'pair of skis',
    scissors: 'pair of scissors',
    binoculars: 'pair of binoculars',
    broccoli: 'piece of broccoli',
    armour: 'suit of armour',
  }),
)
const IRREGULAR = new Map(
  Object.entries({
    person: 'people',
    mouse: 'mice',
    sheep: 'sheep',
    deer: 'deer',
    buffalo: 'buffalo',
    goose: 'geese',
    knife: 'knives',
    loaf: 'loaves',
    scarf: 'scarves',
    wolf: 'wolves',
    vertex: 'vertices',
    series: 'series',
  }),
)

export function nounOf(label: string): Noun {
  const one = SPOKEN.get(label) ?? label
  // The head is the word before "of", or else the last.
  return { one, many: one.replace(/\S+(?= of )|\S+$/, pluralOf) }
}

function pluralOf(word: string): string {
  if (word.endsWith('fish')) return word
  if (/[^aeiou]y$/.test(word)) return word.replace(/y$/, 'ies')
  return IRREGULAR.get(word) ?? (/(?:s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`)
}
