// How much of one graph another has.
import { count } from '../../../marks/collections.ts'
import { lackingFrom, pairBestFirst } from '../../../marks/matching.ts'
import { typed } from '../common/read-text.ts'
import { joinReasons, listed, type Measure, quote } from '../common/results.ts'
import type { Graph } from './truth.ts'

/** An edge by the texts at its ends. */
interface Link {
  key: string
  text: string
}

/** Where a line wraps cannot be told from a space, so spaces do not count. */
const plain = (text = ''): string => typed(text).replaceAll(' ', '')

function linksOf({ vertices, edges }: Graph): Link[] {
  const texts = new Map(vertices.map(({ id, text }) => [id, plain(text)]))
  return edges.map(({ from, to, text, directed = true, mutual }) => {
    const ends = [texts.get(from), texts.get(to)]
    const key = directed && !mutual ? ends.join(' → ') : ends.sort().join(directed ? ' ↔ ' : ' — ')
    return { key, text: plain(text) }
  })
}

/** A share, as its two parts, which a summary adds up. */
function share(right: number, all: number, reason?: string): Measure {
  return { score: all > 0 ? right / all : 1, amounts: { right, all }, reason }
}

function overlap(wanted: string[], found: string[]): Measure {
  const [missing, extra] = [lackingFrom(found, wanted), lackingFrom(wanted, found)]
  const reason = joinReasons(listed('missing', missing.map(quote)), listed('extra', extra.map(quote)))
  return share(2 * (found.length - extra.length), wanted.length + found.length, reason)
}

/** Of the pairs of what was wanted and what was found, those that agree. */
function agreement(pairs: [wanted: string, found: string][]): Measure {
  const wrong = pairs.filter(([wanted, found]) => wanted !== found)
  const reasons = wrong.map(([wanted, found]) => `${quote(found)} for ${quote(wanted)}`)
  return share(
    count(pairs, ([wanted, found]) => wanted === found),
    pairs.length,
    joinReasons(listed('wrong', reasons)),
  )
}

function membershipsOf({ vertices }: Graph): string[] {
  const titles = new Map(vertices.map(({ id, text }) => [id, plain(text)]))
  return vertices.flatMap(({ text, group }) => (group ? [`${plain(text)} in ${titles.get(group)}`] : []))
}

export function measureGraph(
  wanted: Graph,
  found: Graph,
): Record<'edges' | 'edge_labels' | 'shapes' | 'groups', Measure> {
  const [wantedLinks, foundLinks] = [linksOf(wanted), linksOf(found)]
  const links = pairBestFirst(wantedLinks, foundLinks, (a, b) => (a.key === b.key ? 1 + Number(a.text === b.text) : 0))
  const shaped = wanted.vertices.filter(({ shape }) => shape && shape !== 'group')
  const vertices = pairBestFirst(shaped, found.vertices, (a, b) => Number(plain(a.text) === plain(b.text)))
  const keysOf = (own: Link[]) => own.map(({ key }) => key)
  return {
    edges: overlap(keysOf(wantedLinks), keysOf(foundLinks)),
    edge_labels: agreement(
      links.filter((pair) => pair.wanted.text || pair.found.text).map((pair) => [pair.wanted.text, pair.found.text]),
    ),
    shapes: agreement(vertices.map((pair) => [pair.wanted.shape!, pair.found.shape!])),
    groups: overlap(membershipsOf(wanted), membershipsOf(found)),
  }
}
