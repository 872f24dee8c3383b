// Judges a picture, and places what was read in it on a page.
import type { Services } from '../../engines/services.ts'
import { isRead, type Judgement, judge } from '../../figures/judge.ts'
import { extentOf, nodesOf, problemsOf, unusedBy, usedBy } from '../../figures/nodes.ts'
import type { FigureKind } from '../../figures/types.ts'
import type { ReadFigure } from '../../layout/types.ts'
import { count, partition, sum } from '../../marks/collections.ts'
import { bounds, grow, holdsMiddle, indexRects } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Problem } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'
import { withEngine } from '../scan/engines.ts'
import type { Canvas } from './canvas.ts'
import type { Attempt } from './page.ts'
import { extentAmongProse, proseOf } from './prose.ts'
import { likelyKinds, sparsePrintOn } from './route.ts'
import { TRACERS } from './tracers.ts'

export interface Judged extends Judgement {
  /** Whether the picture has print besides the figure, which makes it a page. */
  hasProse: boolean
  /** The lines of that print's paragraphs, which its reader did not see. They may stand between its panels. */
  prose: Rect[]
  engine: string
  models: string[]
  /** Of the engine. They have no anchors. */
  problems: Problem[]
}

/** So many letters in lines that no finding holds are prose. */
const FEWEST_IN_PROSE = 30

/** Gives nothing for a picture that is no figure of a known kind. */
export async function judgePicture(
  { bitmap, sheet }: Pick<Canvas, 'bitmap' | 'sheet'>,
  named: FigureKind | undefined,
  options: ReadOptions,
  services: Services,
): Promise<Judged | undefined> {
  const print = sparsePrintOn(sheet) ?? (named && [])
  if (!print || sheet.blobs.length === 0) return undefined
  let prose: Rect[] = []
  const { result, engine, problems } = await withEngine(options, services, (engine) => {
    const canvas: Canvas = { bitmap, sheet, lines: () => engine.read(sheet), read: engine.readStrips }
    const sceneFor = async (kind: FigureKind) => {
      const scene = await (await TRACERS[kind]())(canvas, kind === named)
      const lines = scene && !named ? proseOf(scene) : []
      if (lines.length > prose.length) prose = lines
      return scene && lines.length > 0
        ? { ...scene, labels: scene.labels.filter((one) => !lines.includes(one)) }
        : scene
    }
    return judge(sceneFor, named, likelyKinds(sheet))
  })
  if (!result) return undefined
  const { name, models } = engine
  return { ...result, prose, hasProse: prose.length > 0 || hasProse(result, print), engine: name, models, problems }
}

function hasProse(judgement: Judgement, print: Rect[][]): boolean {
  const [usedIn, readIn] = [indexRects(usedBy(judgement)), indexRects(judgement.scene.labels)]
  const drawing = extentOf({ ...judgement.scene, labels: [] })
  const missesMost = (line: Rect[], find: typeof usedIn) =>
    count(line, (letter) => find(letter).length === 0) > line.length / 2
  const [unread, read] = partition(print, (line) => missesMost(line, readIn))
  const loose = read.filter((line) => missesMost(line, usedIn) && !holdsMiddle(drawing, bounds(line)))
  return unread.length > 0 || sum(loose, (line) => line.length) >= FEWEST_IN_PROSE
}

/** What was read, with the labels among it, or with all of them if it is `alone`. */
export function figureOf(judged: Judged, toFrame: (rect: Rect) => Rect, alone: boolean): ReadFigure {
  const isOnPage = judged.prose.length > 0
  const drawn = judged.verdicts
    .filter(isRead)
    .map(({ scene, outcome }) => (isOnPage ? extentAmongProse(scene, outcome) : extentOf({ ...scene, labels: [] })))
  const area = alone ? extentOf(judged.scene) : bounds([...drawn, ...usedBy(judged)])
  const labels = unusedBy(judged).filter((label) => holdsMiddle(area, label))
  const { engine } = judged
  return {
    ...toFrame(area),
    taken: (isOnPage ? [...usedBy(judged), ...labels] : [area]).map((rect) => toFrame(grow(rect, 1))),
    strangers: judged.prose.map(toFrame),
    contents: (nextId, { anchorOf, words }) =>
      nodesOf(judged, labels, { nextId, anchorOf: (rect) => anchorOf(toFrame(rect)), words }).map((node) => ({
        ...node,
        engine,
      })),
  }
}

/** A judged picture as a part of a page. */
export function attemptOf(judged: Judged, toFrame: (rect: Rect) => Rect, alone: boolean): Attempt {
  return {
    figure: judged.verdicts.some(isRead) ? figureOf(judged, toFrame, alone) : undefined,
    models: judged.models,
    problems: (anchorOf) => [
      ...judged.problems.map((problem) => ({ ...problem, anchors: [anchorOf(toFrame(judged.scene))] })),
      ...problemsOf(judged, (rect) => anchorOf(toFrame(rect))),
    ],
  }
}
