import { curveFrom } from '../../marks/curves.ts'
import { boundsOfPoints, compose, intersection, mapPoint, mapRect } from '../../marks/geometry.ts'
import type { Marks, Matrix, Point, Rect } from '../../marks/types.ts'
import { replaceText } from './actual-text.ts'
import type { PdfPage } from './document.ts'
import { addGlyphs, type Typesetting } from './glyphs.ts'
import { FAINTEST, paintOf } from './paint.ts'
import { floatAt, integerAt, type Pdfium, type Pointer } from './runtime.ts'
import { type Labels, type LabelsOf, labelsOn, type Role } from './structure.ts'

export interface PdfMarks extends Marks {
  /** What the page's tags say of its glyphs, by their `z`. */
  roles: Map<number, Role>
  /** The optional layers that its glyphs are in, by their `z`. */
  layers: Map<number, string>
  /** PDFium's objects, by their `z`. They last as long as their page is open. */
  objects: Pointer[]
}

interface Walk extends Typesetting, Omit<PdfMarks, 'width' | 'height'> {
  pdfium: Pdfium
  labelsOf: LabelsOf
  /** The replacement that covers the glyphs from `replacedFrom` on. */
  replacement: Labels['replacement']
  replacedFrom: number
  /** Objects share their clipping paths, so each is measured once, under the address of its first point. */
  clips: Map<Pointer, Rect>
}

interface Subpath {
  points: Point[]
  curved: boolean
}

const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 }
const SEGMENT = { line: 0, bezier: 1, move: 2 }
const UNIT_SQUARE: Rect = { left: 0, top: 0, right: 1, bottom: 1 }
/** A gradient has no one colour, so it is given as a half-transparent grey. */
const GRADIENT = { color: 0x808080, opacity: 0.5 }
/** The clip of a group that is all but transparent. */
const NOWHERE: Rect = { left: 0, top: 0, right: -1, bottom: -1 }

/** Reads a page's glyphs, paths and pictures, through its form XObjects. */
export function readObjects(page: PdfPage): PdfMarks {
  const { width, height } = page
  const { pdfium } = page.file
  const marks: PdfMarks = {
    width,
    height,
    glyphs: [],
    strokes: [],
    fills: [],
    pictures: [],
    roles: new Map(),
    layers: new Map(),
    objects: [],
  }
  const { glyphs, strokes, fills, pictures, roles, layers, objects } = marks
  const walk: Walk = {
    page,
    pdfium,
    glyphs,
    strokes,
    fills,
    pictures,
    roles,
    layers,
    objects,
    spaced: false,
    labelsOf: labelsOn(page),
    replacement: undefined,
    replacedFrom: 0,
    clips: new Map(),
  }
  const visible = { left: 0, top: 0, right: width, bottom: height }
  const count = pdfium.api.FPDFPage_CountObjects(page.handle)
  for (let index = 0; index < count; index++) {
    visit(walk, pdfium.api.FPDFPage_GetObject(page.handle, index), page.toDisplay, visible, undefined)
  }
  beginReplacement(walk, undefined)
  return marks
}

/** Ends the replacement that is under way, unless `next` is the same. */
function beginReplacement(walk: Walk, next: Labels['replacement']): void {
  if (next === walk.replacement) return
  if (walk.replacement) replaceText(walk.glyphs, walk.replacedFrom, walk.replacement.text)
  walk.replacement = next
  walk.replacedFrom = walk.glyphs.length
}

function visit(walk: Walk, object: Pointer, toDisplay: Matrix, outerClip: Rect, outer: Labels | undefined): void {
  const { pdfium } = walk
  const { api, scratch } = pdfium
  const clip = clipOf(walk, object, toDisplay, outerClip)
  const z = walk.objects.push(object) - 1
  switch (api.FPDFPageObj_GetType(object)) {
    case OBJECT.text: {
      const labels = walk.labelsOf(object)
      const role = outer?.role ?? labels?.role
      if (role) walk.roles.set(z, role)
      const layer = (outer?.layer ?? '') + (labels?.layer ?? '')
      if (layer) walk.layers.set(z, layer)
      beginReplacement(walk, labels?.replacement)
      addGlyphs(walk, object, compose(matrixOf(pdfium, object), toDisplay), clip, z)
      break
    }
    case OBJECT.path:
      addPath(walk, object, compose(matrixOf(pdfium, object), toDisplay), clip, z)
      break
    case OBJECT.image: {
      const rect = intersection(mapRect(compose(matrixOf(pdfium, object), toDisplay), UNIT_SQUARE), clip)
      if (shows(rect)) walk.pictures.push({ left: rect.left, top: rect.top, right: rect.right, bottom: rect.bottom, z })
      break
    }
    case OBJECT.shading: {
      api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12)
      const rect = intersection(mapRect(toDisplay, rectInScratch(pdfium)), clip)
      const { left, top, right, bottom } = rect
      const { color, opacity } = GRADIENT
      if (shows(rect)) walk.fills.push({ left, top, right, bottom, points: [], curved: false, color, opacity, z })
      break
    }
    case OBJECT.form: {
      const inner = compose(matrixOf(pdfium, object), toDisplay)
      const labels = outer?.role || outer?.layer ? outer : walk.labelsOf(object)
      const count = api.FPDFFormObj_CountObjects(object)
      const shown = paintOf(pdfium, object, 'fill').opacity < FAINTEST ? NOWHERE : clip
      for (let index = 0; index < count; index++)
        visit(walk, api.FPDFFormObj_GetObject(object, index), inner, shown, labels)
    }
  }
}

const shows = (rect: Rect): boolean => rect.right >= rect.left && rect.bottom >= rect.top

/** Two corners that PDFium left in the scratch space, in the page's own coordinates. */
export function rectInScratch(pdfium: Pdfium): Rect {
  return { left: floatAt(pdfium, 0), top: floatAt(pdfium, 1), right: floatAt(pdfium, 2), bottom: floatAt(pdfium, 3) }
}

function matrixOf(pdfium: Pdfium, object: Pointer): Matrix {
  pdfium.api.FPDFPageObj_GetMatrix(object, pdfium.scratch)
  const floats = pdfium.heap.HEAPF32
  const at = pdfium.scratch >> 2
  return [floats[at]!, floats[at + 1]!, floats[at + 2]!, floats[at + 3]!, floats[at + 4]!, floats[at + 5]!]
}

/** The box outside which nothing of an object shows. */
function clipOf({ pdfium, clips }: Walk, object: Pointer, toDisplay: Matrix, outer: Rect): Rect {
  const { api } = pdfium
  const clipPath = api.FPDFPageObj_GetClipPath(object)
  const paths = api.FPDFClipPath_CountPaths(clipPath)
  let clip = outer
  for (let path = 0; path < paths; path++) {
    const first = api.FPDFClipPath_GetPathSegment(clipPath, path, 0)
    if (!first) continue
    let rect = clips.get(first)
    if (!rect) {
      const points = Array.from({ length: api.FPDFClipPath_CountPathSegments(clipPath, path) }, (_, index) =>
        pointOf(pdfium, api.FPDFClipPath_GetPathSegment(clipPath, path, index), toDisplay),
      )
      rect = boundsOfPoints(points)
      clips.set(first, rect)
    }
    clip = intersection(clip, rect)
  }
  return clip
}

function pointOf(pdfium: Pdfium, segment: Pointer, toDisplay: Matrix): Point {
  pdfium.api.FPDFPathSegment_GetPoint(segment, pdfium.scratch, pdfium.scratch + 4)
  return mapPoint(toDisplay, floatAt(pdfium, 0), floatAt(pdfium, 1))
}

function addPath(walk: Walk, object: Pointer, toDisplay: Matrix, clip: Rect, z: number): void {
  const { pdfium } = walk
  const { api, scratch } = pdfium
  api.FPDFPath_GetDrawMode(object, scratch, scratch + 4)
  const [filled, stroked] = [integerAt(pdfium, 0), integerAt(pdfium, 1)]
  const fill = filled ? paintOf(pdfium, object, 'fill') : undefined
  const stroke = stroked ? paintOf(pdfium, object, 'stroke') : undefined
  api.FPDFPageObj_GetStrokeWidth(object, scratch)
  const width = floatAt(pdfium, 0) * Math.sqrt(Math.abs(toDisplay[0] * toDisplay[3] - toDisplay[1] * toDisplay[2]))

  const dashed = stroke !== undefined && api.FPDFPageObj_GetDashCount(object) > 0

  for (const { points, curved } of subpathsOf(pdfium, object, toDisplay)) {
    const rect = intersection(boundsOfPoints(points), clip)
    if (points.length < 2 || !shows(rect)) continue
    const { left, top, right, bottom } = rect
    if (fill?.opacity) {
      walk.fills.push({ left, top, right, bottom, points, curved, color: fill.color, opacity: fill.opacity, z })
    }
    if (stroke?.opacity) {
      const { color, opacity } = stroke
      walk.strokes.push({ left, top, right, bottom, points, curved, color, opacity, z, width, dashed })
    }
  }
}

function subpathsOf(pdfium: Pdfium, object: Pointer, toDisplay: Matrix): Subpath[] {
  const { api } = pdfium
  const subpaths: Subpath[] = []
  let controls: Point[] = []
  const count = api.FPDFPath_CountSegments(object)
  for (let index = 0; index < count; index++) {
    const segment = api.FPDFPath_GetPathSegment(object, index)
    const type = api.FPDFPathSegment_GetType(segment)
    const point = pointOf(pdfium, segment, toDisplay)
    const current = subpaths.at(-1)
    if (type === SEGMENT.move || !current) {
      subpaths.push({ points: [point], curved: false })
    } else if (type === SEGMENT.line) {
      current.points.push(point)
    } else if (controls.push(point) === 3) {
      current.points.push(...curveFrom(current.points.at(-1)!, ...(controls as [Point, Point, Point])))
      current.curved = true
      controls = []
    }
  }
  return subpaths
}
