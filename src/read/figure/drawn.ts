// The figures that a page draws with vectors.
import { isRead, judge } from '../../figures/judge.ts'
import { labelOfLine } from '../../figures/labels.ts'
import { extentOf, nodesOf, problemsOf, unusedBy, usedBy } from '../../figures/nodes.ts'
import type { FigureKind, Label, Scene } from '../../figures/types.ts'
import type { Layout } from '../../layout/page.ts'
import { strangersOf } from '../../layout/stages.ts'
import { findPieces } from '../../layout/text/pieces.ts'
import type { Line } from '../../layout/types.ts'
import { count, median } from '../../marks/collections.ts'
import { areaOf, bounds, holds, holdsMiddle, sharedArea, widthOf } from '../../marks/geometry.ts'
import type { Marks, Rect } from '../../marks/types.ts'
import type { Attempt } from './page.ts'

/** Points. Producers round their coordinates to about this. */
const GRAIN = 0.02
/** Slanted type this many times the size of the page's own is a watermark. */
const WATERMARK = 2.5
/** A page is turned to suit most of its text, which in a chart may be its categories. So many level numbers overrule that. */
const FEWEST_TICKS = 3

/** A figure that gives no data keeps the labels that are up to this many ems long. Longer ones may be the page's. */
const LONGEST_LABEL = 8
const isShort = (label: Label): boolean => widthOf(label) <= label.size * LONGEST_LABEL

/** Gives what reads an area of a page. It gives nothing for a figure of no known kind. */
export function attemptsOn(layout: Layout, named?: FigureKind): (stage: Rect) => Promise<Attempt | undefined> {
  const { frame, bodySize } = layout
  const isLabel = ({ angle, size }: Line) => angle % 90 === 0 || size < bodySize * WATERMARK
  const strangers = strangersOf(layout)
  const pieces = layout
    .drawnPieces()
    .filter((piece) => isLabel(piece) && !strangers.some((stranger) => holdsMiddle(stranger, piece)))
  const unturned = frame.unturned ? findPieces(frame.unturned.glyphs).filter(isLabel) : []
  return async (stage) => {
    const displayed = frame.leave(stage)
    const ticks = count(unturned, (piece) => piece.angle === 0 && /\d/.test(piece.text) && holds(displayed, piece, 2))
    const found = await (frame.unturned && ticks >= FEWEST_TICKS
      ? attempt(frame.unturned, unturned, displayed, frame.enter, named)
      : attempt(frame.marks, pieces, stage, (rect) => rect, named))
    return found?.figure ? { ...found, figure: { ...found.figure, strangers } } : found
  }
}

async function attempt(
  marks: Marks,
  pieces: Line[],
  stage: Rect,
  toFrame: (rect: Rect) => Rect,
  named?: FigureKind,
): Promise<Attempt | undefined> {
  const origins = new Map(
    pieces.filter((piece) => holdsMiddle(stage, piece)).map((piece) => [labelOfLine(piece), piece]),
  )
  const scene = sceneOf(marks, [...origins.keys()], stage)
  const judgement = await judge(() => scene, named)
  if (!judgement) return undefined
  const problems: Attempt['problems'] = (anchorOf) => problemsOf(judgement, (rect) => anchorOf(toFrame(rect)))

  // A piece of a line stays with the page, unless the figure holds some of it.
  const used = new Set(usedBy(judgement).flatMap((label) => label.letters))
  const taken = scene.labels.filter((label) => label.letters.some((letter) => used.has(letter)))
  const letters = new Set(taken.flatMap((label) => label.letters))
  const rests = unusedBy(judgement).filter((label) => letters.has(label.letters[0]!))
  const drawn = judgement.verdicts.map((verdict) =>
    extentOf({ ...verdict.scene, labels: isRead(verdict) ? [] : verdict.scene.labels.filter(isShort) }),
  )
  return {
    problems,
    isRefused: !judgement.verdicts.some(isRead),
    figure: {
      ...toFrame(bounds([...drawn, ...taken])),
      lettering: { size: median(taken.map(({ size }) => size)), length: letters.size },
      taken: taken.map((label) => toFrame(origins.get(label)!)),
      contents: (nextId, { anchorOf, words }) =>
        nodesOf(judgement, rests, { nextId, anchorOf: (rect) => anchorOf(toFrame(rect)), words }),
    },
  }
}

function sceneOf({ strokes, fills, pictures, outlines }: Marks, labels: Label[], area: Rect): Scene {
  const { left, top, right, bottom } = area
  const isInside = (mark: Rect) => holds(area, mark, 2)
  return {
    left,
    top,
    right,
    bottom,
    labels,
    strokes: strokes.filter(isInside),
    fills: fills.filter(isInside),
    outlines: outlines?.filter(isInside),
    pictures: pictures.filter((picture) => sharedArea(picture, area) > areaOf(picture) / 2),
    grain: GRAIN,
  }
}
