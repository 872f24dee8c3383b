// Gathers sections into the parts that dividers, an agenda or numbered titles announce.
import { count } from '../../marks/collections.ts'
import { lengthOf } from '../../record/time.ts'
import { termsIn } from '../audio/terms.ts'
import { type Line, wordCount } from './course.ts'
import { NUMBERING } from './purposes.ts'
import { keyOf, type Quote } from './quotes.ts'
import type { Section } from './sections.ts'

/** The name of the part that starts at each of some sections. */
type Starts = Map<Section, Quote>

/** Seconds. A slide with a title alone that is up for longer is being talked about. */
const LONGEST_DIVIDER = 45
/** Words on a divider beside its title, such as "Part 2". */
const MOST_DIVIDER_WORDS = 6
const NAMES_A_PART =
  /^(?:(?:part|section|chapter|unit|module) \w+|\d+[.)]? |[IVX]+\.|第.{1,3}[部章节]|[一二三四五六七八九十]、)/i
/** The share of an agenda's items that must be found among the titles. */
const FOUND_ITEMS = 0.6
/** The share of an item's terms that a title must have. */
const SHARED_TERMS = 0.5
/** An agenda with more items lists slides, not parts. */
const MOST_ITEMS = 12
/** An agenda that is not called one is among so many first sections, and its items have no more words. */
const [FIRST_SECTIONS, MOST_ITEM_WORDS] = [2, 7]
const NUMBER = /^(\d+)(\.\d+)?(?![\d%])/

/** The agenda itself is no section. What closes the lecture, such as a summary or homework, is in no part. */
export function gather(found: Section[]): Section[] {
  const sections = withAgenda(found)
  const starts = [byDividers, byAgendaShown, byAgendaItems, byNumbers].reduce<Starts>(
    (known, find) => (known.size > 0 ? known : find(sections)),
    new Map(),
  )
  const lastContent = sections.findLastIndex(({ purpose }) => !purpose || purpose === 'question')
  const parts: Section[] = []
  let open: Section | undefined
  for (const [index, section] of sections.entries()) {
    const title = starts.get(section)
    if (title) open = { title, pages: [], extent: [], topics: [] }
    else if (index > lastContent) open = undefined
    if (title) parts.push(open!)
    const isListed = section.purpose !== 'agenda' && !(title && section.title && keyOf(title) === keyOf(section.title))
    if (isListed) (open?.topics ?? parts).push(section)
    for (const page of open ? section.pages : []) open!.pages.push(page)
    for (const node of open ? section.extent : []) open!.extent.push(node)
  }
  // A part of one section is told by that section.
  return parts.map((part) => (part.topics[0]?.extent.length === part.extent.length ? part.topics[0] : part))
}

/** Whatever its title, an early slide is the agenda if its items come back as titles. */
function withAgenda(sections: Section[]): Section[] {
  if (sections.some(({ purpose }) => purpose === 'agenda')) return sections
  const isTerse = (section: Section) => itemsOf(section).every((item) => wordCount(item) <= MOST_ITEM_WORDS)
  const candidates = sections.slice(0, FIRST_SECTIONS).filter((it) => it.title && !it.purpose && isTerse(it))
  const trials = candidates.map(({ title }) =>
    sections.map((it): Section => (it.title && keyOf(it.title) === keyOf(title!) ? { ...it, purpose: 'agenda' } : it)),
  )
  return trials.find((trial) => byAgendaItems(trial, 1).size > 2) ?? sections
}

function isDivider({ title, purpose, pages: [page] }: Section): boolean {
  const { slide, lines, time } = page!
  const shown = (slide.children ?? []).filter(({ layer }) => !layer)
  const isBare = shown.every(({ type }) => type === 'heading' || type === 'paragraph' || type === 'text')
  const others = lines.filter((line) => line.text !== title?.text)
  const isBrief = others.length === 0 || (others.length === 1 && wordCount(others[0]!) <= MOST_DIVIDER_WORDS)
  return title !== undefined && !purpose && isBare && isBrief && lengthOf(time) <= LONGEST_DIVIDER
}

/** In a deck of bare titles, none is a divider. */
function byDividers(sections: Section[]): Starts {
  const bare = sections.map(isDivider)
  const dividers = sections.filter((_, at) => bare[at] && bare[at + 1] === false)
  const areSure = dividers.length > 1 || dividers.some(({ title }) => NAMES_A_PART.test(title!.text))
  const isRare = 2 * count(bare, Boolean) <= sections.length
  return new Map(areSure && isRare ? dividers.map((section) => [section, section.title!]) : [])
}

function itemsOf(agenda: Section | undefined): Line[] {
  const page = agenda?.pages[0]
  const lines = (page?.original ?? page)?.lines ?? []
  const items = lines.filter(({ isLabel, parent }) => !isLabel && parent?.node.type !== 'listItem')
  return items.length > 1 && items.length <= MOST_ITEMS ? items : []
}

/** An agenda that comes back before each of its items. */
function byAgendaShown(sections: Section[]): Starts {
  const agendas = sections.filter(({ purpose }) => purpose === 'agenda')
  const items = itemsOf(agendas[0])
  if (agendas.length !== items.length) return new Map()
  return new Map(agendas.map((section, at) => [section, itemsOf(section)[at] ?? items[at]!]))
}

function byAgendaItems(sections: Section[], share = FOUND_ITEMS): Starts {
  const starts: Starts = new Map()
  let last = sections.findIndex(({ purpose }) => purpose === 'agenda')
  const items = itemsOf(sections[last])
  const titles = items.length > 0 ? sections.map(({ title }) => termsIn(title?.text ?? '')) : []
  const all = items.map(({ text }) => termsIn(text))
  for (const [index, item] of items.entries()) {
    // A term that other items have too does not tell them apart.
    const own = all[index]!.filter((term) => count(all, (terms) => terms.includes(term)) === 1)
    const wanted = own.length > 0 ? own : all[index]!
    const fits = (terms: string[]) =>
      count(wanted, (term) => terms.includes(term)) >= Math.max(1, SHARED_TERMS * Math.min(wanted.length, terms.length))
    const [number] =
      NUMBERING.exec('marker' in item.node && /\w/.test(item.node.marker) ? `${item.node.marker} ` : item.text) ?? []
    const isNumbered = (place: number) => number !== undefined && sections[place]!.title?.text.startsWith(number)
    const at = titles.findIndex((terms, place) => place > last && (fits(terms) || isNumbered(place)))
    if (at < 0) continue
    starts.set(sections[at]!, item)
    last = at
  }
  return starts.size >= Math.max(2, share * items.length) ? starts : new Map()
}

/** "2 Sorting" is a part where "2.1 Merging" follows. */
function byNumbers(sections: Section[]): Starts {
  const numbers = sections.map(({ title }) => NUMBER.exec(title?.text ?? ''))
  const areNested = numbers.some((own, at) => own && !own[2] && numbers[at + 1]?.[2] && numbers[at + 1]![1] === own[1])
  const tops = sections.filter((_, at) => areNested && numbers[at] && !numbers[at][2])
  return new Map(tops.map((section) => [section, section.title!]))
}
