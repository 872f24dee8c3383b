/** Points. A source's own scale is believed if most of its type is within this range; if not, that is made the third. */
const [SMALLEST_BODY, LARGEST_BODY, USUAL_BODY] = [4, 18, 10]

/** Scanners and cameras give a page any size, and some of the layout's thresholds are in points. */
export function pointsPerPixel(em: number, own: number): number {
  return em * own >= SMALLEST_BODY && em * own <= LARGEST_BODY ? own : USUAL_BODY / em
}
