// What can be said of a video's scenes and meetings, and of the whole of one that is not mainly a lecture.
import { timeOf } from '../../record/time.ts'
import type { Figure, Node, Segment } from '../../record/types.ts'
import { childrenOf } from '../../write/nodes.ts'
import { listed } from '../../write/plain.ts'
import { describeRecording } from '../audio/index.ts'
import { type Statement, state } from '../draft.ts'
import { describePhoto } from '../photo/index.ts'
import { describeAllCameras, describeCamera } from './camera.ts'
import { describeMotions, describeOthers } from './things.ts'
import { describeTitles, isTitle } from './titles.ts'
import { describeLength, describeMainThings, describeParts } from './whole.ts'

const ofType = <Type extends Node['type']>(nodes: readonly Node[], type: Type) =>
  nodes.filter((node): node is Node & { type: Type } => node.type === type)

/** For a segment that is no lecture's. Its claims take its id, and may cite any node. */
export function describeSegment(segment: Segment, members: Node[]): Statement[] {
  const keyframes = ofType(members, 'figure')
  const [inKey, others] = [keyframes.flatMap((figure) => childrenOf(figure, 'entity')), ofType(members, 'entity')]
  const motions = describeMotions(inKey, others)
  const told = new Set(motions.flatMap(({ evidence }) => evidence.map(({ node }) => node)))
  const named = [...inKey, ...others.filter(({ id }) => told.has(id))].map(({ label }) => label)
  const texts = [...keyframes.flatMap((figure) => childrenOf(figure, 'text')), ...ofType(members, 'text')]
  const titles = texts.filter((text) => isTitle(text, segment))
  const lasting = (figure: Figure) => ({
    ...figure,
    children: figure.children?.filter((it) => titles.every((title) => title !== it)),
  })
  return [
    // A relation holds for one frame only.
    ...keyframes
      .map(lasting)
      .flatMap(describePhoto)
      .filter(({ role }) => role !== 'relation'),
    ...motions,
    ...describeOthers(others, new Set(named)),
    ...describeTitles(titles),
    ...describeCamera(ofType(members, 'shot'), timeOf(segment)),
    ...describeHeard(members),
  ]
}

function describeHeard(members: Node[]): Statement[] {
  const [speech, sounds] = [ofType(members, 'speech'), ofType(members, 'sound')]
  const speakers = [...new Set(speech.map(({ speaker }) => speaker))]
  const labels = [...new Set(sounds.map(({ label }) => label))]
  const cited = (role: string, nodes: Node[], text: string) =>
    state(role, (draft) => (draft.cite(nodes).length > 0 ? text : undefined))
  return [
    ...cited('speakers', speech, `${listed(speakers)} ${speakers.length === 1 ? 'speaks' : 'speak'}.`),
    ...cited('sounds', sounds, `Heard: ${listed(labels)}.`),
  ]
}

/** `nodes` are the top ones. These claims take the id of the first shot. What one segment tells is left to it. */
export function describeVideo(nodes: readonly Node[]): Statement[] {
  const [shots, segments, keyframes] = [ofType(nodes, 'shot'), ofType(nodes, 'segment'), ofType(nodes, 'figure')]
  const entities = [...keyframes.flatMap((figure) => childrenOf(figure, 'entity')), ...ofType(nodes, 'entity')]
  return [
    ...describeLength(shots),
    ...describeParts(segments),
    ...(segments.length > 1 ? [...describeMainThings(entities), ...describeAllCameras(shots)] : []),
    ...describeRecording(nodes),
  ]
}
