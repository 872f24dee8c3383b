// English words in one form: without contractions, abbreviations and hesitations, and in American spelling.
import { isListed } from '../../../engines/dictionary.ts'
import type { Token } from './tokens.ts'

/** `was=is` for each, with `_` for a space. */
const pairs = (text: string) => new Map(text.split(/\s+/).map((pair) => pair.split('=') as [string, string]))

const WHOLE_WORDS = pairs(
  `won't=will_not can't=can_not cannot=can_not shan't=shall_not ain't=aint let's=let_us y'all=you_all o'clock=oclock
  gonna=going_to wanna=want_to gotta=got_to kinda=kind_of sorta=sort_of ok=okay alright=all_right &=and
  mr=mister mrs=missus dr=doctor prof=professor st=saint mt=mount capt=captain jr=junior sr=senior vs=versus
  um= uh= umm= uhm= erm= hm= hmm= mm= mmm= mhm=`,
)
const ENDINGS = pairs("n't=not 're=are 'll=will 've=have 'm=am 'd=would 's=is")
const CONTRACTION = /^(.+)(n't|'re|'ll|'ve|'m|'d|'s)$/
/** Before these, 's and 'd stand for "has" and "had". */
const PARTICIPLES = new Set(['been', 'got', 'gone', 'done', 'had', 'better'])
const BEFORE_PARTICIPLE = pairs("'s=has 'd=had")

/** British and American letters. A rule applies only where it turns a British word into an American one. */
const RESPELLINGS = pairs(
  `our=or is=iz ys=yz re=er red=ered ring=ering ll=l l=ll ae=e oe=e oeuvre=euver enc=ens ogue=og mme=m oul=ol ey=ay
  ough=ow aught=aft que=ck yre=ire ise=ice sc=sk pyj=paj inium=inum llery=lry gement=gment eing=ing osy=ozy mou=mu`,
)
const RAREST_LIST = 60

export function inFull(tokens: Token[]): Token[] {
  return tokens.flatMap(({ text, offset }, at) =>
    expand(text, tokens[at + 1]?.text ?? '').map((word) => ({ text: inAmerican(word.replaceAll("'", '')), offset })),
  )
}

/** A possessive is taken for "is" too: that is the same on both sides, and nothing but grammar tells them apart. */
function expand(word: string, next: string): string[] {
  const known = WHOLE_WORDS.get(word)
  if (known !== undefined) return known.split('_').filter(Boolean)
  const [, stem, ending] = CONTRACTION.exec(word) ?? []
  if (!stem || !ending) return [word]
  return [...expand(stem, ''), (PARTICIPLES.has(next) && BEFORE_PARTICIPLE.get(ending)) || ENDINGS.get(ending)!]
}

function inAmerican(word: string): string {
  if (!isListed(word, RAREST_LIST, ['british'])) return word
  const once = respellingsOf(word)
  const isIn = (spelling: 'american' | 'english') => (own: string) => isListed(own, RAREST_LIST, [spelling])
  return [...once, ...once.flatMap(respellingsOf)].find(isIn('american')) ?? once.find(isIn('english')) ?? word
}

function respellingsOf(word: string): string[] {
  return [...RESPELLINGS].flatMap(([british, american]) =>
    [...word.matchAll(new RegExp(british, 'g'))].map(
      ({ index }) => word.slice(0, index) + american + word.slice(index + british.length),
    ),
  )
}
