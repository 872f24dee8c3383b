"""School constructions. Each draws a figure on a `Stage`, calls `s.then()`, draws its step, and returns the step's name
and what it is of. `r` gives a random number in a range."""
import cmath
import math

from sketch import Crowded, crossing, foot, polar, unit


def triangle(s, r, obtuse=False):
    """Its sides differ enough that no altitude, median or bisector looks like another. The base is the last two."""
    lean = s.dice.choice([r(0.2, 0.36), r(0.64, 0.8)]) if not obtuse else r(1.2, 1.4)
    places = [lean + r(0.55, 0.9) * 1j, 0j, 1 + 0j]
    order = s.dice.sample(range(3), 3)
    names = {index: s.point(places[index]) for index in order}
    a, b, c = names[0], names[1], names[2]
    s.polygon(a, b, c)
    if s.dice.random() < 0.2:
        s.length(a, b), s.length(a, c)
    elif s.dice.random() < 0.1:
        s.angle(a, b, c)
    return a, b, c


def quadrilateral(s, r):
    lean = r(-0.3, 0.3) + r(0.55, 0.8) * 1j
    last = s.dice.choice([1 + lean, r(0.7, 0.9) + lean, r(0.8, 1.2) + r(0.5, 0.9) * 1j])
    names = [s.point(z) for z in (0j, 1.0 + 0j, last, lean)]
    s.polygon(*names)
    return names


def disc(s, r, *degrees):
    centre = s.point(0j, dot=True, name='O')
    s.circle(centre, 0.5)
    start = r(0, 360)
    return centre, *(s.point(polar(0.5, start + turn + r(-12, 12))) for turn in degrees), start


def aside(s, r):
    """A share of a segment that is not its middle."""
    return s.dice.choice([r(0.25, 0.42), r(0.58, 0.75)])


def join(s, r):
    a, b, c = triangle(s, r)
    d = s.between(b, c, aside(s, r), dot=True)
    ends = (a, d) if r(0, 1) < 0.5 else (d, s.between(a, b, r(0.3, 0.7), dot=True))
    s.then()
    s.segment(*ends)
    return 'join', list(ends)


def diagonal(s, r):
    a, b, c, d = quadrilateral(s, r)
    s.then()
    s.segment(b, d)
    return 'diagonal', [b + d]


def diagonals(s, r):
    a, b, c, d = quadrilateral(s, r)
    s.then()
    s.segment(a, c), s.segment(b, d), s.meet(a, c, b, d)
    return 'diagonals', [a + c, b + d]


def intersection(s, r):
    a, b, c, d = quadrilateral(s, r)
    s.segment(a, c), s.segment(b, d)
    s.then()
    s.meet(a, c, b, d)
    return 'intersection', [a + c, b + d]


def midpoint(s, r):
    b, c = s.dice.choice([triangle, quadrilateral])(s, r)[1:3]
    s.then()
    m = s.between(b, c, dot=True)
    s.marked(s.ticks, 1, (b, m), (m, c))
    return 'midpoint', [b + c]


def median(s, r):
    a, b, c = triangle(s, r)
    s.then()
    m = s.between(b, c)
    s.segment(a, m), s.marked(s.ticks, s.dice.randint(1, 2), (b, m), (m, c))
    return 'median', [a, b + c]


def midsegment(s, r):
    a, b, c = triangle(s, r)
    s.then()
    s.segment(s.between(b, a), s.between(b, c))
    return 'midsegment', [a + b, b + c]


def altitude(s, r):
    is_outside = r(0, 1) < 0.2
    a, b, c = triangle(s, r, is_outside)
    s.then()
    d = s.place(foot(s[a], s[b], s[c]))
    s.segment(a, d), s.marked(s.right, a, d, b)
    if is_outside:
        s.segment(c, d)
    return 'altitude', [a, b + c]


def perpendicular(s, r):
    a, b = s.point(0j, dot=True), s.point(1.2 + 0j, dot=True)
    p = s.point(1.2 * aside(s, r) + r(0.4, 0.7) * 1j, dot=True)
    s.segment(a, b)
    s.then()
    d = s.place(foot(s[p], s[a], s[b]))
    s.segment(p, d), s.marked(s.right, p, d, b)
    return 'perpendicular', [p, a + b]


def angle_bisector(s, r):
    a, b, c = triangle(s, r)
    s.then()
    d = s.place(crossing(s[a], s[a] + unit(s[b] - s[a]) + unit(s[c] - s[a]), s[b], s[c]))
    s.stroke(s[a], s[d] + (s[d] - s[a]) * s.style['overshoot']), s.marked(s.arcs, 1, (b, a, d), (d, a, c))
    return 'angle-bisector', [b + a + c]


def perpendicular_bisector(s, r):
    a, b, c = triangle(s, r)
    s.then()
    m, way = s.between(b, c), (s[c] - s[b]) * 1j
    s.stroke(s[m] - way * r(0.2, 0.4), s[m] + way * r(0.25, 0.9))
    if r(0, 1) < 0.5:
        s.marked(s.ticks, 1, (b, m), (m, c))
    return 'perpendicular-bisector', [b + c]


def parallel(s, r):
    a, b, c = triangle(s, r)
    if r(0, 1) < 0.5:
        s.then()
        s.stroke(s[a] - (s[c] - s[b]) * r(0.3, 0.6), s[a] + (s[c] - s[b]) * r(0.3, 0.6))
        return 'parallel', [b + c, a]
    share = aside(s, r)
    d = s.between(b, a, share, dot=True)
    s.then()
    e = s.between(b, c, share)
    s.segment(d, e), s.marked(s.parallel, 1, (d, e), (a, c))
    return 'parallel', [a + c, d]


def extension(s, r):
    a, b, c = triangle(s, r)
    s.then()
    is_doubled = r(0, 1) < 0.25
    s.segment(c, s.between(b, c, 2 if is_doubled else r(1.3, 1.7)))
    return 'doubling' if is_doubled else 'extension', [b + c]


def extension_to_meet(s, r):
    a, b, c = triangle(s, r)
    far = s[b] + (s[c] - s[b]) * aside(s, r)
    p = s.place(s[a] + (far - s[a]) * r(0.45, 0.65), dot=True)
    s.segment(a, p)
    s.then()
    s.segment(p, s.place(far))
    return 'extension', [a + p]


def circumcircle(s, r):
    a, b, c = triangle(s, r)
    s.then()
    middles = [((s[a] + s[end]) / 2, (s[end] - s[a]) * 1j) for end in (b, c)]
    centre = crossing(*(z for at, way in middles for z in (at, at + way)))
    s.ring(centre, abs(s[a] - centre))
    if r(0, 1) < 0.6:
        s.place(centre, dot=True, name='O')
    return 'circumcircle', [a + b + c]


def incircle(s, r):
    a, b, c = triangle(s, r)
    s.then()
    weights = {a: abs(s[b] - s[c]), b: abs(s[a] - s[c]), c: abs(s[a] - s[b])}
    centre = sum(s[name] * weight for name, weight in weights.items()) / sum(weights.values())
    s.ring(centre, abs(centre - foot(centre, s[b], s[c])))
    if r(0, 1) < 0.6:
        s.place(centre, dot=True, name=s.dice.choice('IO'))
    return 'incircle', [a + b + c]


def circle_through(s, r):
    a, b, c = triangle(s, r)
    s.then()
    if abs(abs(s[b] - s[a]) / abs(s[b] - s[c]) - 1) < 0.1:
        raise Crowded
    s.circle(b, abs(s[b] - s[a]) / abs(s.turn))
    return 'circle-through', [b, a]


def tangent(s, r):
    o, a, b, _ = disc(s, r, 0, 110)
    s.segment(o, a) if r(0, 1) < 0.6 else s.segment(a, b)
    s.then()
    way = (s[a] - s[o]) * 1j
    s.stroke(s[a] - way * r(0.7, 1.2), s[a] + way * r(0.7, 1.2))
    return 'tangent', ['circle O', a]


def tangent_from(s, r):
    o, start = disc(s, r)
    p = s.point(polar(r(0.9, 1.3), start), dot=True)
    if r(0, 1) < 0.5:
        s.segment(o, p)
    s.then()
    share = abs(s.turn) * 0.5 / abs(s[p] - s[o])
    s.segment(p, s.place(s[o] + (s[p] - s[o]) * cmath.rect(share, math.acos(share))))
    return 'tangent-from', ['circle O', p]


def radius(s, r):
    o, a, b, start = disc(s, r, 0, 100)
    s.segment(a, b)
    s.then()
    s.segment(o, a if r(0, 1) < 0.5 else s.point(polar(0.5, start + r(200, 215))))
    return 'radius', ['circle O']


def diameter(s, r):
    o, a, b, _ = disc(s, r, 0, 100)
    s.segment(a, b)
    s.then()
    s.segment(a, s.place(2 * s[o] - s[a]))
    return 'diameter', ['circle O']


def chord(s, r):
    o, a, b, c, _ = disc(s, r, 0, 110, 235)
    s.segment(a, b)
    s.then()
    s.segment(b, c)
    return 'chord', ['circle O']


def point_on_segment(s, r):
    a, b, c = triangle(s, r)
    s.then()
    d = s.between(b, c, aside(s, r), dot=True)
    if abs(s[d] - foot(s[a], s[b], s[c])) < abs(s.turn) * 0.03:
        raise Crowded
    return 'point-on', [b + c]


def point_on_circle(s, r):
    o, a, b, start = disc(s, r, 0, 100)
    s.segment(o, a), s.segment(o, b)
    s.then()
    s.point(polar(0.5, start + r(200, 260)), dot=True)
    return 'point-on', ['circle O']


def reflection(s, r):
    a, b, c = triangle(s, r)
    s.then()
    image = s.place(2 * foot(s[a], s[b], s[c]) - s[a], dot=True, name=a + "'" if r(0, 1) < 0.6 else None)
    if r(0, 1) < 0.6:
        s.segment(a, image)
    return 'reflection', [a, b + c]


def mark(s, r):
    a, b, c, d = quadrilateral(s, r)
    s.then()
    if r(0, 1) < 0.5:
        s.measure('length', [a, b], lambda: s.length(a, b))
    else:
        s.measure('angle', [a, b, c], lambda: s.angle(a, b, c))
    return 'mark', []


def measure(s, r):
    a, b, c, d = quadrilateral(s, r)
    s.numbers = [s.dice.sample(range(3, 30), 2)[s.is_after]]
    s.length(a, b)
    s.alter({'type': 'relation', 'relation': 'length', 'text': s.last_amount})
    return 'measure', []


def rename(s, r):
    a, b, c = triangle(s, r)
    label = s.letters.pop()
    if s.is_after:
        s.labels[a] = label
    s.alter({'type': 'point', 'points': [label]})
    return 'rename', [a, label]


CONSTRUCTIONS = [
    join, diagonal, diagonals, intersection, midpoint, median, midsegment, altitude, perpendicular, angle_bisector,
    perpendicular_bisector, parallel, extension, extension_to_meet, circumcircle, incircle, circle_through, tangent,
    tangent_from, radius, diameter, chord, point_on_segment, point_on_circle, reflection, mark, measure, rename,
]
