// Where bonds end: at labels, and at the corners that stand for carbon.

import { connectedGroups, groupBy, least, sum } from '../../marks/collections.ts'
import { heightOf, indexRects } from '../../marks/geometry.ts'
import {
  distance,
  distanceToLine,
  distanceToRect,
  headingOf,
  meanOf,
  middleOf,
  rectAt,
  shareAlong,
  turnBetween,
} from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import type { Letter } from '../types.ts'
import type { Guessed } from './letters/classify.ts'
import { isFree, type Line, type Scale } from './line.ts'
import { type Tag, textOf } from './tags.ts'

/** A corner, a free end or a label. */
export interface Site {
  at: Point
  tag?: Tag
  edges: Edge[]
}

export interface Edge {
  line: Line
  /** In the order of the line's ends. */
  sites: [Site, Site]
  /** At a label, the letter that it points at. */
  letters: [Letter | undefined, Letter | undefined]
}

interface End extends Rect {
  line: Line
  at: Point
  /** The line's other end. */
  back: Point
  isFree: boolean
}

/** In bonds: ends this close are one corner; and a free end reaches a corner ahead of it that is this far. */
const [SAME_CORNER, FURTHEST_CORNER] = [0.24, 0.42]
/** In capitals: how far a bond may stop short of its letter, and how far it may miss the middle of that. */
const [FURTHEST_LETTER, WIDEST_MISS] = [0.95, 0.85]
/** In bonds: a line shorter than this that ends nowhere is a flaw in the print. */
const SHORTEST_BRANCH = 0.36
/** Degrees. Two single bonds that turn by less than this are one. */
const STRAIGHT = 17

export const across = ({ sites }: Edge, site: Site): Site => (sites[0] === site ? sites[1] : sites[0])

export const edgesOf = (sites: Site[]): Edge[] => [...new Set(sites.flatMap(({ edges }) => edges))]

/** The angle between each two bonds at a site. One that should be straight, as at a triple bond, has none. */
export function anglesAt(site: Site): number[] {
  if (site.edges.length === 2 && sum(site.edges, ({ line }) => line.order) === 4) return []
  const headings = site.edges.map((edge) => headingOf(site.at, across(edge, site).at))
  return headings.flatMap((heading, index) => headings.slice(0, index).map((other) => turnBetween(heading, other)))
}

/** The connected drawings, each as its sites. */
export function graphsOf(lines: Line[], tags: Tag[], scale: Scale): Site[][] {
  const linesIn = indexRects(lines)
  const ends = lines.flatMap((line) =>
    line.ends.map(
      (at, side): End => ({
        ...rectAt(at),
        line,
        at,
        back: line.ends[1 - side]!,
        isFree: isFree(at, line, linesIn, scale),
      }),
    ),
  )
  // The numbers of a ring's atoms, or of a compound, are no atoms.
  const tagsIn = indexRects(tags.filter((tag) => !isNumber(tag, scale)))
  const aims = new Map(ends.map((end) => [end, aimOf(end, tagsIn(rectAt(end.at, scale.capital)), scale)]))
  const siteOf = new Map<End, Site>()
  for (const [tag, own] of groupBy(ends, (end) => aims.get(end)?.tag)) {
    for (const group of tag ? [own] : cornersAmong(own, scale)) {
      const at = meanOf(group.map((end) => (tag ? middleOf(aims.get(end)!.letter) : end.at)))
      const site = { at: tag ? at : cornerOf(group), tag, edges: [] }
      for (const end of group) siteOf.set(end, site)
    }
  }
  for (const [index, line] of lines.entries()) {
    const own = [ends[index * 2]!, ends[index * 2 + 1]!]
    link({
      line,
      sites: own.map((end) => siteOf.get(end)) as Edge['sites'],
      letters: own.map((end) => aims.get(end)?.letter) as Edge['letters'],
    })
  }
  const all = [...new Set(siteOf.values())]
  for (const site of all) dropScrap(site, scale)
  for (const site of all) straighten(site, scale)
  const sites = all.filter(({ edges }) => edges.length > 0)
  return connectedGroups(sites, (site) => site.edges.map((edge) => across(edge, site)))
}

/** In capitals: a label that is lower than this is a number or a speck. */
const LOWEST_LABEL = 0.6
/** A figure as high as a capital may be a letter, if that costs less than this. */
const MISREAD = 5

function isNumber(tag: Tag, { capital }: Scale): boolean {
  const [first] = tag.letters as [Letter | Guessed]
  const mayBeAtom = 'guesses' in first && first.guesses.some(({ text, cost }) => /[ONSBF]/.test(text) && cost < MISREAD)
  if (mayBeAtom && tag.letters.length === 1 && heightOf(tag) > capital * 0.85) return false
  return (
    /^[([]?[1-9]\d*[a-z]?['′]?[)\].]?$|^[^A-Za-z\d\uFFFD]+$/.test(textOf(tag)) || heightOf(tag) < capital * LOWEST_LABEL
  )
}

function aimOf(end: End, tags: Tag[], { capital }: Scale): { tag: Tag; letter: Letter } | undefined {
  const { at, back, line } = end
  const aims = tags.flatMap((tag) =>
    tag.letters.flatMap((letter) => (tag.stacked.includes(letter) ? [] : { tag, letter })),
  )
  return least(aims, ({ letter }) => {
    const [gap, middle] = [distanceToRect(at, letter), middleOf(letter)]
    const miss = distanceToLine(middle, back, at)
    // Some editors draw bonds to the middle of a label, and hide their ends behind it.
    if (!end.isFree) return distance(at, middle) < capital * 0.45 ? miss : Infinity
    const isAhead = (shareAlong(middle, back, at) - 1) * line.length > -Math.min(capital / 4, line.length / 3)
    const isLesser = !/[A-GI-Zl]/.test(letter.text)
    return isAhead && gap < capital * FURTHEST_LETTER && miss < capital * WIDEST_MISS
      ? gap + miss + (isLesser ? capital / 4 : 0)
      : Infinity
  })
}

function cornersAmong(ends: End[], { bond }: Scale): End[][] {
  const endsIn = indexRects(ends)
  return connectedGroups(ends, (end) => {
    const near = endsIn(rectAt(end.at, bond * FURTHEST_CORNER))
    const same = near.filter(({ at }) => distance(at, end.at) < bond * SAME_CORNER)
    if (same.length > 1 || end.line.length < bond * SAME_CORNER) return same
    const isAhead = ({ at, line }: End) =>
      line !== end.line &&
      distance(at, end.at) < bond * FURTHEST_CORNER &&
      shareAlong(at, end.back, end.at) > 1 &&
      distanceToLine(at, end.back, end.at) < bond * SAME_CORNER * 0.7
    const ahead = least(near.filter(isAhead), ({ at }) => distance(at, end.at))
    return ahead ? [ahead] : []
  })
}

/** Plain lines show a corner's place best. */
function cornerOf(ends: End[]): Point {
  const plain = ends.filter(({ line, isFree }) => !isFree && !line.stereo)
  return meanOf((plain.length > 0 ? plain : ends).map(({ at }) => at))
}

function link(edge: Edge): void {
  const [from, to] = edge.sites
  if (from === to) return
  const twin = from.edges.find((other) => across(other, from) === to && !(from.tag && to.tag && isApart(other, edge)))
  if (twin) {
    const [kept, lost] = rankOf(twin.line) >= rankOf(edge.line) ? [twin, edge] : [edge, twin]
    // The lines of a double bond to a label may have run together at their other end, and so be askew.
    const isDouble =
      (from.tag || to.tag) &&
      [kept, lost].every(({ line }) => line.order === 1 && !line.stereo) &&
      lost.line.length > kept.line.length * 0.7
    const marks = [...kept.line.marks, ...lost.line.marks]
    Object.assign(twin, { ...kept, line: { ...kept.line, marks, order: isDouble ? 2 : kept.line.order } })
  } else for (const site of edge.sites) site.edges.push(edge)
}

const rankOf = ({ order, stereo, length }: Line): number => (order + (stereo ? 0.5 : 0)) * length
const isApart = (one: Edge, other: Edge): boolean => one.letters.every((letter) => !other.letters.includes(letter))

function unlink(edge: Edge): void {
  for (const site of edge.sites) site.edges = site.edges.filter((own) => own !== edge)
}

function dropScrap(site: Site, { bond }: Scale): void {
  const [edge, second] = site.edges
  if (edge && !second && !site.tag && edge.line.length < bond * SHORTEST_BRANCH) unlink(edge)
}

/** Takes out a corner that is none: a kink in bad print, or where a wedge grows out of its line. */
function straighten(site: Site, { bond }: Scale): void {
  if (site.tag || site.edges.length !== 2) return
  const [short, long] = site.edges.toSorted((a, b) => a.line.length - b.line.length) as [Edge, Edge]
  const [from, to] = [across(short, site), across(long, site)]
  const turn = turnBetween(headingOf(from.at, site.at), headingOf(site.at, to.at))
  const isStub =
    short.line.length < bond * (from.tag && distance(from.at, site.at) > bond * 0.55 ? SAME_CORNER : SHORTEST_BRANCH)
  const isOne = isStub ? turn < 90 : turn < STRAIGHT && short.line.order + long.line.order === 2
  if (!isOne) return
  const [kept, lost] = short.line.stereo && !long.line.stereo && !isStub ? [short, long] : [long, short]
  const [side, lostSide] = [kept.sites.indexOf(site), 1 - lost.sites.indexOf(site)]
  unlink(short)
  unlink(long)
  link({
    line: { ...kept.line, marks: [...kept.line.marks, ...lost.line.marks] },
    sites: kept.sites.with(side, lost.sites[lostSide]!) as Edge['sites'],
    letters: kept.letters.with(side, lost.letters[lostSide]) as Edge['letters'],
  })
}
