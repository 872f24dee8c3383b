// What a diagram shows: its size, and where its flow starts, branches and ends.
import { groupBy, least, partition } from '../marks/collections.ts'
import type { Diagram, Edge, Vertex } from '../record/types.ts'
import { walk } from '../record/walk.ts'
import { graphOf } from '../write/figures/diagram.ts'
import { capitalised, listed } from '../write/plain.ts'
import { type Draft, type Statement, state } from './draft.ts'

/** More names than this in one sentence, or more decisions, are better read in the diagram itself. */
const MOST_NAMED = 5
const MOST_DECISIONS = 8
/** A vertex with fewer links is no hub. */
const FEWEST_HUB_LINKS = 3

export function describeDiagram(diagram: Diagram): Statement[] {
  const { vertices, edges } = graphOf(diagram)
  const [groups, steps] = partition([...vertices.values()], ({ shape }) => shape === 'group')
  if (steps.length === 0) return []
  const isFlow = edges.filter(isOneWay).length > edges.length / 2
  const isFlowchart = isFlow && steps.some(({ shape }) => shape === 'diamond')
  const caption = state('caption', (draft) => {
    const parts = [
      draft.count(steps, isFlowchart ? 'step' : 'node'),
      ...(edges.length > 0 ? [draft.count(edges, edges.every(({ directed }) => directed) ? 'arrow' : 'link')] : []),
    ]
    const named = groups.length <= MOST_NAMED && groups.every(({ text }) => text)
    const names = named ? `: ${listed(groups.map((group) => draft.quote(group)))}` : ''
    const grouping = groups.length > 0 ? `, with ${draft.count(groups, 'group')}${names}` : ''
    return `A ${isFlowchart ? 'flowchart' : 'diagram'} of ${listed(parts)}${grouping}.`
  })
  if (!isFlow) return [...caption, ...hub(steps, edges)]

  const [leaving, arriving] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)]
  const decisions = steps.filter((step) => isDecision(step, leaving.get(step.id) ?? []))
  return [
    ...caption,
    ...terminals('start', steps, groups, leaving, arriving),
    ...(decisions.length > MOST_DECISIONS
      ? state('decision', (draft) => `It has ${draft.count(decisions, 'decision')}.`)
      : decisions.flatMap((step) => decision(step, leaving.get(step.id)!, vertices))),
    ...terminals('end', steps, groups, arriving, leaving),
  ]
}

const isOneWay = ({ directed, mutual }: Edge): boolean => directed && !mutual

function nameOf(vertex: Vertex, draft: Draft): string {
  draft.cite([vertex])
  return vertex.text ? draft.quote(vertex) : `an unlabelled ${vertex.shape === 'group' ? 'group' : 'node'}`
}

type Ends = Map<string, Edge[]>

/** The steps that have arrows on one side, and nothing on the other, not even by way of a group around them. */
function terminals(role: 'start' | 'end', steps: Vertex[], groups: Vertex[], side: Ends, other: Ends): Statement[] {
  const reached = new Set(walk(groups.filter(({ id }) => other.has(id))))
  const found = steps.filter((step) => side.get(step.id)?.every(isOneWay) && !other.has(step.id) && !reached.has(step))
  return state(role, (draft) => {
    if (found.length === 0) return undefined
    const places = found.length > MOST_NAMED ? draft.count(found, 'place') : namesOf(found, draft)
    draft.cite(found.flatMap(({ id }) => side.get(id)!))
    return `The flow ${role}s at ${places}.`
  })
}

const namesOf = (vertices: Vertex[], draft: Draft): string => listed(vertices.map((vertex) => nameOf(vertex, draft)))

function isDecision({ shape, text }: Vertex, leaving: Edge[]): boolean {
  return leaving.filter(isOneWay).length > 1 && (shape === 'diamond' || /[?？]$/.test(text))
}

function decision(step: Vertex, leaving: Edge[], vertices: Map<string, Vertex>): Statement[] {
  const branches = leaving.filter(isOneWay)
  return state('decision', (draft) => {
    const place = nameOf(step, draft)
    draft.cite(branches)
    const targetOf = ({ to }: Edge) => vertices.get(to)!
    if (!branches.some(({ text }) => text)) {
      return `At ${place}, the flow branches to ${namesOf(branches.map(targetOf), draft)}.`
    }
    const ways = branches.map(
      (edge) => `${edge.text ? draft.quote(edge) : 'an unlabelled arrow'} leads to ${nameOf(targetOf(edge), draft)}`,
    )
    return `At ${place}, ${listed(ways)}.`
  })
}

function hub(steps: Vertex[], edges: Edge[]): Statement[] {
  const ends = edges.flatMap((edge) => [...new Set([edge.from, edge.to])].map((id) => ({ id, edge })))
  const links = groupBy(ends, ({ id }) => id)
  const degreeOf = ({ id }: Vertex) => links.get(id)?.length ?? 0
  const best = least(steps, (step) => -degreeOf(step))!
  if (degreeOf(best) < FEWEST_HUB_LINKS || steps.some((step) => step !== best && degreeOf(step) === degreeOf(best))) {
    return []
  }
  return state('extreme', (draft) => {
    const own = links.get(best.id)!.map(({ edge }) => edge)
    return capitalised(`${nameOf(best, draft)} has the most links, ${draft.derive('count', own)}.`)
  })
}
