"""A figure as it is drawn, with its truth. Places are complex numbers, in points, with y upwards."""
import cmath
import itertools
import math

from matplotlib.textpath import TextPath
from matplotlib.font_manager import FontProperties


def unit(z):
    return z / abs(z)


def polar(radius, degrees):
    return cmath.rect(radius, math.radians(degrees))


def foot(p, a, b):
    return a + (b - a) * ((p - a) / (b - a)).real


def crossing(a, b, c, d):
    return a + (b - a) * ((c - a) / (d - c)).imag / ((b - a) / (d - c)).imag


def is_between(p, a, b):
    return abs(p - foot(p, a, b)) < 0.3 and -0.001 < ((p - a) / (b - a)).real < 1.001


def arc_path(center, radius, start, sweep):
    steps = max(8, int(abs(sweep) / 3))
    return [center + polar(radius, start + sweep * step / steps) for step in range(steps + 1)]


class Crowded(Exception):
    """A label has no room."""


class Sketch:
    def __init__(self, dice, style):
        self.dice, self.style, self.em = dice, style, style['em']
        self.turn = polar(style['size'], dice.choice([0, 0, 0, 90, 180, dice.uniform(0, 360)]))
        start = dice.choice('AAAEFJMPQRS')
        letters = [chr(code) for code in range(ord(start), 91)] + list('ABCDEFGH')
        self.letters = [letter for letter in letters if letter not in 'IO' or dice.random() < 0.5]
        self.points, self.lines, self.circles, self.forms = {}, [], [], []
        self.text_colors = {}
        self.paths, self.fills, self.texts, self.boxes, self.waiting = [], [], [], [], []

    def point(self, z, dot=False):
        """`z` is in widths of the figure."""
        return self.place(z * self.turn, dot)

    def place(self, at, dot=False):
        name = self.letters.pop(0)
        self.points[name] = at
        if dot or self.style['dots']:
            self.fills.append((arc_path(at, self.em * 0.17, 0, 360), 'dot'))
        return name

    def between(self, a, b, share=0.5, dot=False):
        return self.place(self[a] + (self[b] - self[a]) * share, dot)

    def meet(self, a, b, c, d):
        return self.place(crossing(self[a], self[b], self[c], self[d]))

    def __getitem__(self, name):
        return self.points[name]

    def roughly(self, name):
        """Illustrators miss their points a little."""
        return self[name] + polar(self.dice.uniform(0, self.style['miss']), self.dice.uniform(0, 360))

    def segment(self, a, b, dashed=False):
        self.lines.append((self[a], self[b]))
        self.paths.append(([self.roughly(a), self.roughly(b)], 'dashed' if dashed else 'line'))

    def polygon(self, *names):
        for a, b in zip(names, names[1:] + names[:1]):
            self.lines.append((self[a], self[b]))
        self.paths.append(([self[name] for name in names + names[:1]], 'line'))
        if self.style['tinted']:
            self.fills.insert(0, (self.paths[-1][0], 'tint'))

    def head(self, tip, way, pen, size=0.6):
        back, side = tip - way * self.em * size, way * 1j * self.em * size * 0.33
        if self.style['open_heads']:
            self.paths.append(([tip + (back - tip) * 0.6 + side, tip, tip + (back - tip) * 0.6 - side], pen))
        else:
            self.fills.append(([tip, back + side, back - side, tip], pen))

    def arrow(self, tail, tip, pen, size=0.6):
        way = unit(tip - tail)
        self.paths.append(([tail, tip - (0 if self.style['open_heads'] else way * self.em * size * 0.8)], pen))
        self.head(tip, way, pen, size)

    def leader(self, tail, tip):
        if any(abs((tip - at).real) < wide + self.em / 3 and abs((tip - at).imag) < high + self.em / 3 for at, wide, high in self.boxes):
            raise Crowded
        bend = (tail + tip) / 2 + (tip - tail) * 1j * self.style['bend']
        curve = [tail * (1 - t / 10) ** 2 + bend * 2 * (1 - t / 10) * t / 10 + tip * (t / 10) ** 2 for t in range(8)]
        self.paths.append((curve, 'note'))
        self.arrow(curve[-1], tip, 'note', min(0.45, abs(tip - curve[-1]) / self.em))

    def ray(self, a, b, both=False):
        way = unit(self[b] - self[a]) * self.em * 1.9
        self.lines.append((self[a], self[b]))
        self.arrow(self[a], self[b] + way, 'line')
        if both:
            self.arrow(self[a], self[a] - way, 'line')

    def circle(self, center, radius):
        self.circles.append((center, radius * abs(self.turn)))
        self.paths.append((arc_path(self[center], radius * abs(self.turn), 0, 360), 'line'))

    def opening(self, a, vertex, b):
        one, other = self[a] - self[vertex], self[b] - self[vertex]
        return math.degrees(cmath.phase(one)), math.degrees(cmath.phase(other / one))

    def right(self, a, vertex, b):
        one, other = (unit(self[end] - self[vertex]) * self.em * self.style['square'] for end in (a, b))
        self.paths.append(([self[vertex] + one, self[vertex] + one + other, self[vertex] + other], 'mark'))
        self.forms.append(f'Perpendicular(Line({a}, {vertex}), Line({b}, {vertex}))')

    def ticks(self, count, *segments):
        for a, b in segments:
            way = unit(self[b] - self[a]) * self.em
            for index in range(count):
                at = (self[a] + self[b]) / 2 + way * 0.24 * (index - (count - 1) / 2)
                self.paths.append(([at + way * 0.36j, at - way * 0.36j], 'mark'))
        self.equate([f'LengthOf(Line({a}, {b}))' for a, b in segments])

    def arcs(self, count, *angles):
        for order, (a, vertex, b) in enumerate(angles):
            start, sweep = self.opening(a, vertex, b)
            radius = (1.5 if abs(sweep) < 40 else 0.9) + 0.3 * order * (vertex == angles[0][1])
            for index in range(count):
                self.paths.append((arc_path(self[vertex], self.em * (radius + 0.24 * index), start, sweep), 'mark'))
        self.equate([f'MeasureOf(Angle({", ".join(angle)}))' for angle in angles])

    def equate(self, terms):
        self.forms += [f'Equals({one}, {other})' for one, other in zip(terms, terms[1:])]

    def parallel(self, count, *segments, share=0.5):
        for a, b in segments:
            way = unit(self[b] - self[a])
            for index in range(count):
                tip = self[a] + (self[b] - self[a]) * share + way * self.em * (0.35 + 0.6 * (index - (count - 1) / 2))
                self.head(tip, way, 'mark', 0.7)
        self.forms += [f'Parallel(Line({a}, {b}), Line({c}, {d}))' for (a, b), (c, d) in zip(segments, segments[1:])]

    def amount(self, number):
        dice, letter = self.dice, self.dice.choice('xxxxyyzabn')
        factor, term = dice.choice(['', '2', '3', '4', '5', '7', '10']), dice.choice('+-') + str(dice.randint(1, 25))
        return dice.choice([str(number)] * 5 + [letter, factor + letter, factor + letter + term, factor + letter + term])

    def length(self, a, b, dimension=False):
        number = max(1, round(abs(self[a] - self[b]) / abs(self.turn) * self.style['units']))
        odd = [f'{number}.{self.dice.randint(1, 9)}', f'{self.dice.randint(2, 9)}\\sqrt{{3}}', '\\frac{2}{3}x']
        text = self.dice.choice(odd + odd[:1]) if self.dice.random() < self.style.get('odd', 0.15) else self.amount(number)
        self.forms.append(f'Equals(LengthOf(Line({a}, {b})), {text})')
        if text.replace('.', '').isdigit() and self.style['unit']:
            text += f'\\ \\mathrm{{{self.style["unit"]}}}'
        middle, side = (self[a] + self[b]) / 2, unit(self[b] - self[a]) * 1j
        if ((middle - sum(self.points.values()) / len(self.points)) / side).real < 0:
            side = -side
        if dimension:
            return self.dimension(self[a], self[b], side, text)
        places = [middle + side * way * self.em * step / 10 + side * 1j * self.em * shift
                  for shift in (0, 0.5, -0.5) for way in (1, -1) for step in range(4, 6 + round(self.half(text, side) / self.em * 10) + 5)]
        self.waiting.append(lambda: self.write(text, places))

    def dimension(self, a, b, side, text):
        out, way = side * (self.em * 2 + self.half(text, side)), unit(b - a)
        gap = way * (self.half(text, way) + self.em * 0.25)
        for end, sign in ((a, -1), (b, 1)):
            self.arrow((a + b) / 2 + out + gap * sign, end + out, 'note', 0.45)
            self.paths.append(([end + (side * self.em * 1.3 if self.style['guides'] else out - side * self.em * 0.45), end + out + side * self.em * 0.45], 'note'))
        self.write(text, [(a + b) / 2 + out], margin=-1)

    def degrees(self, number):
        text = self.amount(round(abs(number)))
        return text, (f'({text})' if '+' in text or '-' in text else text) + '^\\circ'

    def angle(self, a, vertex, b, number=None):
        start, sweep = self.opening(a, vertex, b)
        value, text = (f'MeasureOf(angle {number})', str(number)) if number else self.degrees(sweep)
        self.forms.append(f'Equals(MeasureOf(Angle({a}, {vertex}, {b})), {value})')
        reach = min(abs(self[a] - self[vertex]), abs(self[b] - self[vertex])) * 0.55
        if self.style['angle_arcs'] and not number:
            self.paths.append((arc_path(self[vertex], self.em * 0.9, start, sweep), 'mark'))
        way = polar(self.em, start + sweep / 2)
        places = [self[vertex] + way * step / 10 for step in range(7, min(36, int(reach / self.em * 10)))]

        def write():
            try:
                self.write(text, places, seen_from=self[vertex] + way * 0.3)
            except Crowded:
                tip = self[vertex] + way * 1.2
                around = [tip + polar(self.em * reach, start + sweep / 2 + turn) for reach in (2.6, 3.2, 4) for turn in (90, -90, 70, -70, 115, -115)]
                at = self.write(text, around, margin=0.3)
                back = unit(tip - at)
                wide, high = self.extent(text)
                edge = min(wide / max(abs(back.real), 1e-6), high / max(abs(back.imag), 1e-6))
                self.leader(at + back * (edge + self.em * 0.2), tip)
        self.waiting.append(write)

    def arc(self, a, center, b):
        start, sweep = self.opening(a, center, b)
        value, text = self.degrees(sweep)
        self.forms.append(f'Equals(MeasureOf(Arc({a}, {b})), {value})')
        radius = abs(self[a] - self[center])
        places = [self[center] + polar(radius + self.em * step / 10, start + sweep / 2) for step in range(5, 30)]
        self.waiting.append(lambda: self.write(text, places))

    def extent(self, text):
        """Half the width and half the height."""
        box = TextPath((0, 0), f'${text}$', prop=FontProperties(size=self.em)).get_extents()
        return box.width / 2 * 1.08, box.height / 2

    def half(self, text, way):
        wide, high = self.extent(text)
        return wide * abs(way.real) + high * abs(way.imag)

    def ink(self):
        for points, _ in self.paths + [fill for fill in self.fills if fill[1] != 'tint']:
            for a, b in zip(points, points[1:]):
                steps = int(abs(b - a)) + 1
                yield from (a + (b - a) * step / steps for step in range(steps + 1))

    def write(self, text, places, margin=None, seen_from=None):
        margin = self.em * (self.style['margin'] if margin is None else margin)
        (wide, high), ink = self.extent(text), list(self.ink())
        for at in places:
            is_hidden = seen_from is not None and any(
                is_between(crossing(at, seen_from, a, b), a, b) and is_between(crossing(at, seen_from, a, b), at, seen_from)
                for a, b in self.lines if abs(((at - seen_from) / (b - a)).imag) > 1e-6)
            if is_hidden or any(abs((z - at).real) < wide + margin and abs((z - at).imag) < high + margin for z in ink):
                continue
            if any(abs((z - at).real) < wide + w + self.em * 0.45 and abs((z - at).imag) < high + h + self.em * 0.2 for z, w, h in self.boxes):
                continue
            self.boxes.append((at, wide, high))
            self.texts.append((at, text))
            return at
        raise Crowded

    def finish(self):
        """Places the labels, and gives the truth that follows from the places of the points."""
        ink = list(self.ink())
        for name, at in self.points.items():
            near = [z for z in ink if abs(z - at) < self.em * 2]
            room = lambda turn: min((abs(z - at - polar(self.em, turn)) for z in near), default=0)
            turns = sorted(range(0, 360, 15), key=room, reverse=True)
            self.write(name, [at + polar(self.em * reach, turn) for turn in turns[:8] for reach in (0.7, 0.85, 1, 1.2)])
        for write in self.waiting:
            write()
        lines = [{name for name, at in self.points.items() if is_between(at, a, b)} for a, b in self.lines]
        for one, other in itertools.permutations(lines, 2):
            a, b = [self[name] for name in list(one)[:2]]
            if one & other and all(abs(self[name] - foot(self[name], a, b)) < 0.3 for name in other):
                one |= other
        segments = set()
        for names in lines:
            first, last = max(itertools.combinations(sorted(names), 2), key=lambda ends: abs(self[ends[0]] - self[ends[1]]))
            segments |= {a + b for a, b in itertools.combinations(sorted(names), 2)}
            self.forms += [f'PointLiesOnLine({name}, Line({first}, {last}))' for name in sorted(names - {first, last})]
        for center, radius in self.circles:
            on = [name for name, at in self.points.items() if abs(abs(at - self[center]) - radius) < 0.3]
            self.forms += [f'PointLiesOnCircle({name}, Circle({center}, radius))' for name in on]
        return {'line_instances': sorted(segments), 'diagram_logic_forms': list(dict.fromkeys(self.forms))}
