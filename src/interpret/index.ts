// From nodes to the claims that can be computed from them.
import type { Claim, Node, Problem } from '../record/types.ts'
import { walk } from '../record/walk.ts'
import { type Handlers, handlerFor } from '../write/nodes.ts'
import { describeRecording } from './audio/index.ts'
import { describeChart } from './chart/index.ts'
import { claimFaults } from './check/claim.ts'
import { describeDiagram } from './diagram.ts'
import { describeDiff } from './diff/index.ts'
import { RULES_ENGINE, type Statement, state } from './draft.ts'
import { describeGeometry } from './geometry.ts'
import { describePhoto } from './photo/index.ts'

const DESCRIBERS: Handlers<undefined, Statement[]> = {
  chart: describeChart,
  diagram: describeDiagram,
  figure: describePhoto,
  geometry: describeGeometry,
  molecule: (molecule) =>
    state('caption', (draft) => {
      draft.cite([molecule])
      return `A chemical structure with the formula ${molecule.formula}.`
    }),
}

/**
 * A claim's id is that of the node it describes, and an ordinal; a recording's take the id of its first segment.
 * One that fails its check is left out, with a note.
 */
export function interpret(nodes: readonly Node[]): { claims: Claim[]; problems: Problem[] } {
  const claims: Claim[] = []
  const problems: Problem[] = []
  const add = (subject: Node, statements: Statement[], citable: Node[]) => {
    const own = new Map(citable.map((node) => [node.id, node]))
    statements.forEach(({ basis = 'computed', ...statement }, ordinal) => {
      const claim: Claim = { id: `${subject.id}-c${ordinal}`, ...statement, basis, engine: RULES_ENGINE }
      const [fault] = claimFaults(claim, own)
      if (fault) problems.push(withheld(claim, subject, fault[1]))
      else claims.push(claim)
    })
  }
  const all = [...walk(nodes)]
  const firstSegment = all.find(({ type }) => type === 'segment')
  if (firstSegment) add(firstSegment, describeRecording(all), all)
  if (all[0]?.type === 'comparison') add(all[0], describeDiff(all[0], all), all)
  for (const subject of all) {
    const statements = handlerFor(DESCRIBERS, subject)?.(subject, undefined)
    if (statements?.length) add(subject, statements, [...walk([subject])])
  }
  return { claims, problems }
}

function withheld({ role }: Claim, { type, anchors }: Node, reason: string): Problem {
  const message = `a claim (${role}) about a ${type} node was left out, since ${reason}`
  return { code: 'withheld-claim', severity: 'note', message, anchors }
}
