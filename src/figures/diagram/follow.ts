// The passes from a scene to its graph.
import { count } from '../../marks/collections.ts'
import { boundsOfPoints, grow, holds, holdsMiddle, holdsPoint, indexRects, widthOf } from '../../marks/geometry.ts'
import type { Rect, Shape } from '../../marks/types.ts'
import type { Scene } from '../types.ts'
import { blocksOf } from './blocks.ts'
import { findBoxes, type Outline } from './boxes.ts'
import { findFrames } from './frames.ts'
import { findWires, isClosed } from './heads.ts'
import { mendWires } from './mend.ts'
import { networkOf } from './network.ts'
import { closed, offsetFrom, outlineOfRect } from './outline.ts'
import { findRoutes } from './routes.ts'
import { takeTitles, tieLabels } from './texts.ts'
import { tidy } from './tidy.ts'
import type { Box, Graph, Route, Scale, Wire } from './types.ts'
import { indexWires, sampled } from './wires.ts'

/** More pieces than the first, or more wires than the second with their dashes joined, are hatching or a plot. */
const [MOST_PIECES, MOST_WIRES] = [4000, 600]

const withRole = (boxes: Box[], wanted: Box['role']): Box[] => boxes.filter(({ role }) => role === wanted)

/** In the order of drawing. A shape with a shadow or a gradient may be a picture, whose outline is not known. */
function outlinesIn({ fills, strokes, pictures }: Scene, spent: Set<Shape>, { touch }: Scale): Outline[] {
  const drawn = [...fills, ...strokes.filter((stroke) => isClosed(stroke, touch / 2))]
    .filter((mark) => !spent.has(mark))
    .sort((a, b) => a.z - b.z)
    .map((mark) => ({ outline: mark.points.length > 2 ? closed(mark.points) : outlineOfRect(mark) }))
  return [...pictures.map((picture) => ({ outline: outlineOfRect(picture), isPicture: true })), ...drawn]
}

/** Tells whether a wire runs across an area, as between the labels of two connectors. */
function crossingTest(wires: Wire[], { em }: Scale): (area: Rect) => boolean {
  const wiresIn = indexWires(wires)
  return (area) =>
    wiresIn(area).some(({ points }) => {
      const inside = sampled(points, em / 4).filter((point) => holdsPoint(area, ...point))
      return widthOf(boundsOfPoints(inside)) > widthOf(area) / 2
    })
}

/** Without what is left of the borders of groups. */
function offFrames(wires: Wire[], groups: Box[], { em, touch }: Scale): Wire[] {
  const groupsIn = indexRects(groups.map((group) => ({ ...group, ...grow(group, em) })))
  const isOn = ({ points, ends }: Wire, { outline }: Box) =>
    !ends.some(({ head }) => head) &&
    sampled(points, em).every((point) => Math.abs(offsetFrom(outline, point)) < touch * 2)
  return wires.filter((wire) => !groupsIn(boundsOfPoints(wire.points)).some((group) => isOn(wire, group)))
}

/** A frame around everything is a group only if it has a title, and is not the page. */
function groupsAmong(boxes: Box[], vertices: Box[], routes: Route[], scene: Scene, { em }: Scale): Box[] {
  return withRole(boxes, 'group').filter((group) => {
    const inside = count(vertices, (vertex) => holdsMiddle(group, vertex))
    const isEnd = routes.some(({ from, to }) => from === group || to === group)
    return inside > 0 && (isEnd || inside < vertices.length || (group.block && !holds(group, scene, em / 4)))
  })
}

/** Gives nothing if no connector joins anything. */
export function follow(scene: Scene, scale: Scale): Graph | undefined {
  const { labels } = scene
  const labelsIn = indexRects(labels)
  const holdsText = (mark: Shape) => labelsIn(mark).some((label) => holds(mark, label, scale.touch))
  const { wires: drawn, spent } = findWires(scene, scale, holdsText)
  if (drawn.length === 0 || drawn.length > MOST_PIECES) return undefined
  const outlines = outlinesIn(scene, spent, scale)
  const mended = (wires: Wire[], boxes: Box[]) => mendWires(wires, withRole(boxes, 'shape'), scale)

  const plain = findBoxes(outlines, labels, drawn, scale)
  const arrows = count(drawn, ({ ends }) => ends.some(({ head }) => head))
  if (arrows === 0 && withRole(plain.boxes, 'shape').length < 2) return undefined
  const joined = mended(drawn, plain.boxes)
  if (joined.length > MOST_WIRES) return undefined
  const { frames, rest } = findFrames(joined, scale)
  const { boxes, blanks, loose } =
    frames.length > 0
      ? findBoxes([...outlines, ...frames.map((outline) => ({ outline }))], labels, drawn, scale)
      : plain
  const bare = offFrames(rest, withRole(boxes, 'group'), scale)
  const wires = bare.length < joined.length ? mended(bare, boxes) : bare

  const blocks = takeTitles(withRole(boxes, 'group'), blocksOf(loose, crossingTest(wires, scale)), scale)
  const network = networkOf(wires, boxes, blocks, scale)
  const found = tidy(findRoutes(network, scale), scale)
  const texts = withRole([...new Set(found.flatMap(({ from, to }) => [from, to]))], 'bare')
  const vertices = [...withRole(boxes, 'shape'), ...texts]
  const kept = new Set([...vertices, ...groupsAmong(boxes, vertices, found, scene, scale)])
  const routes = found.filter(({ from, to }) => kept.has(from) && kept.has(to))
  if (routes.length === 0) return undefined

  const spoken = new Set(texts.map(({ block }) => block))
  const tags = withRole(boxes, 'tag').map(({ block }) => block!)
  tieLabels(routes, [...blocks.filter((block) => !spoken.has(block)), ...tags], scale)
  const followed = new Set(routes.flatMap(({ entries }) => entries.map(({ wire }) => wire)))
  return { boxes: [...kept], routes, strays: network.wires.filter((wire) => !followed.has(wire)), blanks }
}
