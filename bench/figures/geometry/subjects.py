"""What school books draw. Each takes a sketch `s`, and `r`, which gives a random number in a range."""
import math

from sketch import arc_path, foot, polar, unit


def corners(s, r):
    return s.point(r(0.2, 0.8) + r(0.55, 0.85) * 1j), s.point(0j), s.point(1 + 0j)


def on_circle(s, r, *degrees, radius=0.5):
    center = s.point(0j, dot=True)
    s.circle(center, radius)
    return center, *(s.point(polar(radius, turn + r(-9, 9))) for turn in degrees)


def triangle(s, r):
    a, b, c = corners(s, r)
    s.polygon(a, b, c), s.length(a, b), s.length(b, c), s.angle(a, b, c), s.angle(a, c, b)


def altitude(s, r):
    a, b, c = s.point(polar(0.65, r(55, 125))), s.point(-0.65 + 0j), s.point(0.65 + 0j)
    d = s.place(foot(s[a], s[b], s[c]))
    s.polygon(a, b, c), s.segment(a, d), s.right(b, a, c), s.right(a, d, c)
    s.length(b, d), s.length(d, c), s.length(a, d), s.length(b, c, True) if r(0, 1) < 0.5 else s.length(a, c)


def isosceles(s, r):
    a, b, c, d = s.point(0.4 + r(0.5, 0.9) * 1j), s.point(0j), s.point(0.8 + 0j), s.point(1.3 + 0j)
    s.polygon(a, b, c), s.segment(c, d), s.ticks(int(r(1, 3)), (a, b), (a, c)), s.angle(a, c, d), s.angle(b, a, c)


def cut_triangle(s, r):
    a, b, c = corners(s, r)
    share = r(0.4, 0.6)
    d, e = s.between(a, b, share), s.between(a, c, share)
    s.polygon(a, b, c), s.segment(d, e), s.parallel(1, (d, e), (b, c))
    s.length(a, d), s.length(a, e), s.length(e, c), s.length(a, b, True) if r(0, 1) < 0.5 else s.length(d, b)


def parallelogram(s, r):
    lean = r(-0.3, 0.3) + r(0.55, 0.75) * 1j
    a, b, c, d = s.point(lean), s.point(1.1 + lean), s.point(1.1 + 0j), s.point(0j)
    e = s.meet(a, c, b, d)
    s.polygon(a, b, c, d), s.segment(a, c), s.segment(b, d)
    if r(0, 1) < 0.5:
        for number, angle in enumerate([(b, a, c), (a, b, d), (b, e, c), (a, c, d), (a, d, b)], 1):
            s.angle(*angle, number)
    else:
        s.angle(b, a, c), s.angle(a, e, d), s.length(d, c), s.length(e, c)


def marked_parallelogram(s, r):
    lean = r(0.15, 0.35) + r(0.5, 0.7) * 1j
    a, b, c, d = s.point(lean), s.point(1 + lean), s.point(1 + 0j), s.point(0j)
    s.polygon(a, b, c, d), s.parallel(1, (a, b), (d, c)), s.parallel(2, (d, a), (c, b)), s.angle(a, d, c), s.length(a, b)


def trapezoid(s, r):
    a, b, c, d = s.point(r(0.15, 0.3) + 0.7j), s.point(r(0.8, 1) + 0.7j), s.point(1.2 + 0j), s.point(0j)
    s.polygon(a, b, c, d), s.length(a, b)
    if r(0, 1) < 0.5:
        e, f = s.between(a, d), s.between(b, c)
        s.segment(e, f), s.ticks(1, (a, e), (e, d)), s.ticks(int(r(2, 4)), (b, f), (f, c)), s.length(e, f), s.length(d, c)
    else:
        e = s.place(foot(s[a], s[d], s[c]))
        s.segment(a, e, True), s.right(a, e, c), s.length(a, e), s.length(d, c, True)


def kite(s, r):
    wide = r(0.35, 0.45)
    a, b, c, d, e = s.point(-0.4 + 0j), s.point(wide * 1j), s.point(r(0.55, 0.8) + 0j), s.point(-wide * 1j), s.point(0j)
    s.polygon(a, b, c, d), s.segment(a, c), s.segment(b, d), s.right(b, e, c)
    s.ticks(1, (a, b), (a, d)), s.ticks(2, (c, b), (c, d)), s.length(e, c)


def transversal(s, r):
    lean = r(-0.3, 0.3) + 0.5j
    a, b, c, d = (s.point(z, dot=True) for z in (-0.6 + 0.5j, 0.7 + 0.5j, -0.6 + 0j, 0.7 + 0j))
    e, f, g, h = s.point(lean * 1.55, dot=True), s.point(lean), s.point(0j), s.point(-lean * 0.55, dot=True)
    s.ray(a, b, True), s.ray(c, d, True), s.ray(e, h, True), s.parallel(1, (a, b), (c, d), share=0.88)
    if r(0, 1) < 0.5:
        for number, angle in enumerate([(a, f, e), (e, f, b), (b, f, g), (c, g, f), (d, g, h)], 1):
            s.angle(*angle, number)
    else:
        s.angle(e, f, b), s.angle(c, g, h)


def fan(s, r):
    o = s.point(0j)
    a, b, c, d = (s.point(polar(0.6, turn), dot=True) for turn in (180, r(115, 140), r(35, 70), 0))
    s.ray(a, d, True), s.ray(o, b), s.ray(o, c), s.angle(a, o, b), s.angle(c, o, d)


def inscribed(s, r):
    o, a, b, c = on_circle(s, r, 90, 215, 325)
    s.segment(a, b), s.segment(a, c), s.angle(b, a, c), s.arc(b, o, c), s.arc(a, o, b)


def cyclic(s, r):
    o, a, b, c, d = on_circle(s, r, 50, 135, 205, 320, radius=0.6)
    s.polygon(a, b, c, d), s.angle(a, b, c), s.angle(a, d, c), s.arc(a, o, d)


def chords(s, r):
    o, a, b, c, d = on_circle(s, r, 10, 75, 140, 290, radius=0.6)
    e = s.meet(a, c, b, d)
    s.segment(a, c), s.segment(b, d)
    if r(0, 1) < 0.5:
        s.length(a, e), s.length(e, c), s.length(b, e), s.length(e, d)
    else:
        s.arc(a, o, b), s.arc(c, o, d), s.angle(c, e, d, 1)


def secants(s, r):
    o, a, b = on_circle(s, r, 205, 320, radius=0.42)
    p = s.place(s[a] + (s[b] - s[a]) * r(1.6, 1.9))
    t = s.place(unit(s[p]) * polar(abs(s[a]), math.degrees(math.acos(abs(s[a] / s[p])))))
    s.segment(a, p), s.segment(p, t)
    if r(0, 1) < 0.5:
        s.length(a, b), s.length(b, p), s.length(p, t)
    else:
        s.angle(t, p, a), s.arc(t, o, a), s.arc(t, o, b)


def tangents(s, r):
    turn = r(58, 68)
    o, p = s.point(0j, dot=True), s.point(0.38 / math.cos(math.radians(turn)) + 0j)
    a, b = s.point(polar(0.38, turn)), s.point(polar(0.38, -turn))
    s.circle(o, 0.38), s.segment(p, a), s.segment(p, b), s.segment(o, a), s.length(p, a), s.length(p, b), s.length(o, a)


def regular(s, r):
    sides = int(r(5, 9))
    names = [s.point(polar(0.6, -90 + 360 * (index - 0.5) / sides)) for index in range(sides)]
    o, m = s.point(0j, dot=True), s.between(names[0], names[1])
    s.polygon(*names), s.segment(o, m, r(0, 1) < 0.5), s.segment(o, names[1]), s.right(o, m, names[0]), s.length(names[2], names[3])


def sector(s, r):
    o, a, b = on_circle(s, r, 0, r(60, 140))
    s.fills.insert(0, ([s[o], *arc_path(s[o], abs(s[a]), *s.opening(a, o, b)), s[o]], 'tint'))
    s.segment(o, a), s.segment(o, b), s.angle(a, o, b), s.length(o, a)


def similar(s, r):
    top = r(0.1, 0.5) + r(0.5, 0.65) * 1j
    a, b, c = s.point(top), s.point(0j), s.point(0.75 + 0j)
    d, e, f = s.point(1.2 + top * 0.8), s.point(1.2 + 0j), s.point(1.8 + 0j)
    s.polygon(a, b, c), s.polygon(d, e, f), s.arcs(1, (a, b, c), (d, e, f)), s.arcs(2, (a, c, b), (d, f, e))
    s.length(a, b), s.length(b, c), s.length(d, e), s.length(e, f)


def bisector(s, r):
    a, b, c = corners(s, r)
    d = s.between(b, c, abs(s[a] - s[b]) / (abs(s[a] - s[b]) + abs(s[a] - s[c])))
    s.polygon(a, b, c), s.segment(a, d), s.arcs(1, (b, a, d), (d, a, c))
    s.length(a, b), s.length(a, c), s.length(b, d), s.length(d, c)


def medians(s, r):
    a, b, c = s.point(r(0.4, 0.9) + 1j), s.point(0j), s.point(1.3 + 0j)
    d, e, f = s.between(b, c), s.between(a, c), s.between(a, b)
    s.meet(a, d, b, e), s.polygon(a, b, c), s.segment(a, d), s.segment(b, e), s.segment(c, f)
    s.ticks(1, (b, d), (d, c)), s.ticks(2, (a, e), (e, c)), s.ticks(3, (a, f), (f, b))


def incircle(s, r):
    o, d, e, f = on_circle(s, r, 270, 30, 150, radius=0.3)
    a, b, c = (s.place(2 * s[p] * s[q] / (s[p] + s[q])) for p, q in ((d, e), (e, f), (f, d)))
    s.polygon(a, b, c), s.length(a, d), s.length(b, e), s.length(c, f)


def two_circles(s, r):
    apart = r(0.45, 0.58)
    a, b, c, d = s.point(0j, dot=True), s.point(apart + 0j, dot=True), s.point(0.42 + 0j), s.point(apart - 0.3 + 0j)
    s.circle(a, 0.42), s.circle(b, 0.3), s.segment(a, b)
    s.place(s[a] + (s[b] - s[a]) / apart * polar(0.42, math.degrees(math.acos((apart**2 + 0.42**2 - 0.09) / (0.84 * apart)))))


def obtuse(s, r):
    a, b, c, d = s.point(0.7j), s.point(r(0.35, 0.5) + 0j), s.point(1.2 + 0j), s.point(0j)
    s.polygon(a, b, c), s.segment(a, d, True), s.segment(d, b, True), s.right(a, d, b)
    s.length(a, d), s.length(b, c), s.length(a, c)


def bow_tie(s, r):
    one, other = polar(0.6, r(20, 35)), polar(0.55, r(-40, -20))
    a, b, c, d, e = s.point(-one), s.point(-other), s.point(0j), s.point(other), s.point(one)
    s.polygon(a, b, d, e), s.ticks(1, (a, c), (c, e)), s.ticks(2, (b, c), (c, d)), s.length(a, b), s.angle(c, e, d)


def central(s, r):
    o, a, b, c = on_circle(s, r, 10, 75, 130, radius=0.62)
    d, e = s.place(-s[a]), s.place(-s[b])
    s.segment(a, d), s.segment(b, e), s.segment(o, c), s.angle(a, o, b), s.angle(d, o, e), s.arc(c, o, d), s.length(o, a)


def chord_distances(s, r):
    o, a, b, c, d = on_circle(s, r, 35, 145, 215, 325, radius=0.6)
    e, f = s.between(a, b), s.between(c, d)
    s.segment(a, b), s.segment(c, d), s.segment(o, e), s.segment(o, f), s.right(o, e, a), s.right(o, f, d)
    s.length(a, e), s.length(o, f), s.length(c, f)


def rectangle(s, r):
    high = r(0.45, 0.75) * 1j
    a, b, c, d = s.point(high), s.point(1.2 + high), s.point(1.2 + 0j), s.point(0j)
    s.polygon(a, b, c, d), s.segment(a, c), s.right(a, b, c), s.right(a, d, c)
    s.angle(b, a, c), s.angle(a, c, d), s.length(a, d), s.length(a, c)


def incentre(s, r):
    o, *feet = s.point(0j), *(s.point(polar(0.33, turn + r(-12, 12))) for turn in (270, 30, 150))
    a, b, c = (s.place(2 * s[p] * s[q] / (s[p] + s[q])) for p, q in zip(feet, feet[1:] + feet[:1]))
    s.polygon(a, b, c), s.segment(o, a), s.segment(o, b), s.length(o, feet[0]), s.length(feet[0], a), s.angle(o, b, feet[1])
    for touch, corner in zip(feet, (c, a, c)):
        s.segment(o, touch), s.right(o, touch, corner)


def overlapping(s, r):
    a, b, c, d = s.point(r(0.05, 0.3) + 0.65j), s.point(r(0.9, 1.15) + 0.65j), s.point(1.2 + 0j), s.point(0j)
    e = s.meet(a, c, b, d)
    s.polygon(a, d, c), s.segment(d, b), s.segment(b, c)
    s.length(a, e), s.length(e, c), s.angle(d, a, c), s.angle(b, d, c), s.length(d, c)


def three_parallels(s, r):
    rows = [(s.point(0.2 * high + high * 1j), s.point(0.95 - 0.25 * high + high * 1j)) for high in (0, r(0.3, 0.5), 0.8)]
    for left, right in rows:
        s.ray(left, right, True)
    s.ray(rows[0][0], rows[2][0], True), s.ray(rows[0][1], rows[2][1], True), s.parallel(1, *rows)
    s.length(rows[0][0], rows[1][0]), s.length(rows[1][0], rows[2][0]), s.length(rows[1][1], rows[2][1])


def two_secants(s, r):
    o, p, *names = s.point(0j, dot=True), s.point(r(0.9, 1.1) + 0j)
    s.circle(o, 0.45)
    for turn in (r(110, 150), r(200, 245)):
        far = polar(abs(s.turn) * 0.45, turn) * unit(s.turn)
        names += [s.place(far), s.place(2 * foot(s[o], far, s[p]) - far)]
        s.segment(p, names[-2])
    s.length(*names[:2]), s.length(names[1], p), s.length(names[3], p), s.arc(names[0], o, names[2])


def tangent_line(s, r):
    o, t, a = on_circle(s, r, 270, r(20, 120), radius=0.45)
    b, c = (s.place(s[t] + unit(s[t]) * abs(s.turn) * way, dot=True) for way in (0.55j, -0.55j))
    s.ray(b, c, True), s.segment(t, a), s.angle(a, t, b), s.arc(t, o, a)


def concentric(s, r):
    o, a, b = on_circle(s, r, 0, r(70, 120), radius=0.62)
    s.circle(o, 0.34), s.between(o, a, 0.34 / 0.62), s.between(o, b, 0.34 / 0.62), s.segment(o, a), s.segment(o, b), s.arc(a, o, b)


def polygon_angles(s, r):
    names = [s.point(polar(r(0.6, 0.75), 72 * index + r(-10, 10))) for index in range(5)]
    s.polygon(*names)
    for index in range(4):
        s.angle(names[index - 1], names[index], names[index + 1])


def thin_triangle(s, r):
    a, b, c = s.point(0j), s.point(1.5 + 0j), s.point(1.5 + r(0.3, 0.5) * 1j)
    d, e = s.between(a, b, 0.6), s.between(a, c, 0.6)
    s.polygon(a, b, c), s.segment(d, e), s.right(a, b, c), s.right(a, d, e), s.angle(b, a, c), s.length(b, c), s.length(a, d), s.length(e, c)


SUBJECTS = [triangle, altitude, isosceles, cut_triangle, parallelogram, marked_parallelogram, trapezoid, kite, transversal,
            fan, inscribed, cyclic, chords, secants, tangents, regular, sector, similar, bisector, medians, incircle,
            two_circles, obtuse, bow_tie, central, chord_distances, rectangle, incentre, overlapping, three_parallels,
            two_secants, tangent_line, concentric, polygon_angles, thin_triangle]
