// The rules of a video's nodes.
import { timeOf, timesOf } from '../../record/time.ts'
import type { Node, Shot, Slide } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'
import type { Nodes } from './evidence.ts'
import { at, type Failure, type Fault } from './failure.ts'
import { isWithin, TIME_SLACK } from './recording.ts'

/** Those that follow each other in time. */
const IN_TURN = ['shot', 'slide', 'segment']

/** For the top nodes of a video. Those of an attachment keep the rules of their own kind. */
export function videoFailures(tops: readonly Node[], nodes: Nodes): Failure[] {
  const own = tops.filter(({ anchors }) => !anchors[0].source)
  const of = (node: Node, faults: Fault[]) => at(`node ${node.id}`, faults)
  const segments = own.filter((node) => node.type === 'segment')
  const members = new Set(segments.flatMap((segment) => segment.members))
  const isStray = (node: Node) => (node.type === 'shot' || node.type === 'slide') && !members.has(node.id)
  return [
    ...[...walk(own)].flatMap((node) => of(node, untimed(node))),
    ...own.flatMap((node) => (node.type === 'shot' ? of(node, cameraFaults(node)) : [])),
    ...own.flatMap((node) => (node.type === 'slide' ? of(node, slideFaults(node, nodes)) : [])),
    ...own.filter(isStray).flatMap((node) => of(node, [['anchor', 'it is a member of no segment']])),
    ...IN_TURN.flatMap((type) => {
      const row = own.filter((node) => node.type === type && timesOf(node).length > 0)
      return row.flatMap((node, index) => of(node, index > 0 ? turnFaults(node, row[index - 1]!) : []))
    }),
  ]
}

/** A box means nothing without the moment at which to look. */
function untimed(node: Node): Fault[] {
  if (node.anchors.some(({ box, time }) => box && !time)) return [['anchor', 'it has a box with no time']]
  const needsTime = node.type === 'shot' || node.type === 'slide' || node.type === 'text'
  return needsTime && timesOf(node).length === 0 ? [['anchor', 'it has no time']] : []
}

function turnFaults(node: Node, before: Node): Fault[] {
  const [start, end] = [timeOf(node)[0], timeOf(before)[1]]
  if (start < end - TIME_SLACK) return [['order', `it starts at ${start}, before ${before.id} has ended at ${end}`]]
  const isLate = node.type === 'shot' && start > end + TIME_SLACK
  return isLate ? [['order', `it starts at ${start}, but the shot before it has ended at ${end}`]] : []
}

function cameraFaults(shot: Shot): Fault[] {
  const { camera = [] } = shot
  const whole = timeOf(shot)
  return camera.flatMap(({ time, level2, amounts }, index): Fault[] => {
    const entry = `its camera entry at ${time}`
    const end = camera[index - 1]?.time[1] ?? time[0]
    if (time[0] > time[1]) return [['anchor', `${entry} is out of order`]]
    if (!isWithin(time, whole)) return [['anchor', `${entry} is outside it, at ${whole}`]]
    if (end - time[0] > TIME_SLACK) return [['order', `${entry} does not follow the one before, at ${end}`]]
    return level2.flatMap((label): Fault[] =>
      amounts[label] ? [] : [['label', `${entry} has no amount for ${label}`]],
    )
  })
}

function slideFaults(slide: Slide, nodes: Nodes): Fault[] {
  const { moment, repeats, children = [] } = slide
  const whole = timeOf(slide)
  const outside = [...walk(children)].filter((child) => timesOf(child).some((time) => !isWithin(time, whole)))
  const faults = outside.map((child): Fault => ['anchor', `${child.id} at ${timeOf(child)} is outside it, at ${whole}`])
  if (!isWithin([moment, moment], whole)) faults.push(['anchor', `its moment, ${moment}, is outside it, at ${whole}`])
  if (repeats === undefined) return faults
  const original = nodes.get(repeats)
  if (original?.type !== 'slide') faults.push(['missing-node', `it repeats ${repeats}, and there is no such slide`])
  else if (original.repeats !== undefined || timeOf(original)[0] >= whole[0]) {
    faults.push(['order', `it repeats ${repeats}, which is not where that slide is first shown`])
  }
  if (children.length > 0) faults.push(['schema', `it repeats ${repeats}, and has children of its own`])
  return faults
}
