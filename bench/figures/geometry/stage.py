"""A sketch that stops before a construction, or goes on and notes what that adds."""
from sketch import Crowded, Sketch, arc_path, is_between, polar, unit

MARKS = {'right': 'perpendicular', 'ticks': 'equal-length', 'arcs': 'equal-angle', 'parallel': 'parallel'}


class Before(Exception):
    """The first figure is complete."""


class Stage(Sketch):
    def __init__(self, dice, style, is_after):
        super().__init__(dice, style)
        self.turn = polar(style['size'], style['turn'])
        self.letters = list(style['letters'])
        self.is_after, self.is_new = is_after, False
        self.labels, self.numbers, self.rings, self.dots = {}, [], [], []
        self.added, self.strokes, self.altered = [], [], []

    def then(self):
        if not self.is_after:
            raise Before
        self.is_new = True

    def point(self, z, dot=False, name=None):
        return self.place(z * self.turn, dot, name)

    def place(self, at, dot=False, name=None):
        name = name or self.letters.pop(0)
        if any(abs(at - other) < self.em * 1.3 for other in self.points.values()):
            raise Crowded
        self.points[name] = at
        if dot or self.style['dots']:
            self.dots.append((at, self.style['dot'], 'newdot' if self.is_new else 'dot'))
        if self.is_new:
            self.added.append({'type': 'point', 'points': [name]})
        return name

    def pen(self):
        return 'line' if not self.is_new else 'dashed' if self.style['dashed'] else 'new'

    def stroke(self, a, b):
        self.lines.append((a, b))
        self.paths.append(([a, b], self.pen()))
        if self.is_new:
            self.strokes.append((a, b))

    def segment(self, a, b):
        self.stroke(self[a], self[b])

    def ring(self, at, radius):
        self.rings.append((at, radius, self.pen()))
        if self.is_new:
            self.added.append({'type': 'circle'})

    def circle(self, center, radius):
        self.ring(self[center], radius * abs(self.turn))

    def marked(self, draw, *parts):
        if self.style['marks']:
            draw(*parts)
            self.added.append({'type': 'relation', 'relation': MARKS[draw.__name__]})

    def amount(self, number):
        self.last_amount = str(self.numbers.pop() if self.numbers else number)
        return self.last_amount

    def measure(self, relation, points, draw):
        draw()
        self.added.append({'type': 'relation', 'relation': relation, 'text': self.last_amount})

    def alter(self, change):
        self.altered.append(change)

    def outlines(self):
        """Its circles and dots as paths and fills."""
        return ([(arc_path(at, radius, 0, 360), pen) for at, radius, pen in self.rings],
                [(arc_path(at, radius, 0, 360), pen) for at, radius, pen in self.dots])

    def ink(self):
        yield from super().ink()
        for at, radius, _ in self.rings + self.dots:
            yield from (at + polar(radius, turn * 50 / radius) for turn in range(int(radius * 7.2) + 1))

    def offsets(self):
        """Where each label stands from its point: in the clear, away from the middle, or blindly to the upper right."""
        ink, middle = list(self.ink()), sum(self.points.values()) / len(self.points)

        def clearest(at):
            near = [z for z in ink if abs(z - at) < self.em * 2.5]
            room = lambda way: min((abs(z - at - way) for z in near), default=0)
            return max((polar(self.em * self.style['reach'], turn) for turn in range(45, 405, 15)), key=room)

        outward = lambda at: self.em * self.style['reach'] * (unit(at - middle) if abs(at - middle) > self.em else polar(1, -120))
        blind = lambda at: self.em * (0.65 + 0.7j)
        way = {'clear': clearest, 'outward': outward, 'blind': blind}[self.style['labels']]
        return {name: way(at) for name, at in self.points.items()}

    def label(self, offsets):
        for name, at in self.points.items():
            text = self.labels.get(name, name)
            self.texts.append((at + offsets[name], text))
            if any(name in change['points'] for change in self.added if change['type'] == 'point'):
                self.text_colors[text] = self.style['new_text']
            self.boxes.append((at + offsets[name], *self.extent(text)))
        for write in self.waiting:
            write()

    def changes(self):
        lines = [{'type': 'line', 'points': [name for name, at in self.points.items() if is_between(at, a, b)]} for a, b in self.strokes]
        return self.added + lines
