"""Draws pairs of figures that differ by one construction, for `kedge eval constructions`:

    python bench/figures/geometry/pairs.py FOLDER [--seed 1] [--count 56] [--programs matplotlib,pillow,tikz,svg]
"""
import argparse
import json
import pathlib
import random

from PIL import Image

from constructions import CONSTRUCTIONS
from draw import FONTS, use_font
from programs import PROGRAMS
from sketch import Crowded
from stage import Before, Stage


def style_of(dice):
    line = dice.choice(['#000000'] * 4 + ['#1f77b4', '#0000ff', '#333333'])
    new = dice.choice([line] * 4 + ['#ff0000', '#d62728', '#008000', '#808080', '#0000ff', '#ff7f0e'])
    pen, dot = dice.uniform(0.4, 1.6), dice.choice([line, '#000000'])
    thin = pen * dice.choice([1, 1, 0.7])
    return {
        'em': 10, 'size': dice.uniform(80, 300), 'turn': dice.choice([0, 0, 0, dice.uniform(-20, 20), dice.uniform(0, 360)]),
        'letters': dice.choice(['ABCDEFGH'] * 4 + ['ABCMNPQR', 'ABCHKLMN', 'PQRSTUVW', 'XYZWMNKL', 'DEFGHJKL', 'KLMNPQRS']),
        'font': dice.choice(list(FONTS)), 'italic': dice.random() < 0.5, 'bold': dice.random() < 0.15, 'svg_text': dice.choice(['path', 'none']),
        'labels': dice.choice(['clear'] * 5 + ['outward'] * 4 + ['blind']), 'reach': dice.uniform(0.85, 1.3),
        'dots': dice.random() < 0.65, 'dot': max(pen * 1.3, dice.uniform(1, 2.8)), 'dashed': dice.random() < 0.35, 'marks': dice.random() < 0.45,
        'supersampling': dice.choice([1, 2, 3]), 'units': 12, 'unit': '', 'open_heads': dice.random() < 0.5, 'square': dice.uniform(0.5, 0.8),
        'dash': dice.choice([(3.7, 1.6), (6, 3), (4, 4), (1, 1.7)]), 'overshoot': dice.choice([0, 0, 0, 0.2]), 'new_text': dice.choice(['#000000', new]),
        'tinted': dice.random() < 0.08, 'bend': 0, 'odd': 0, 'angle_arcs': True, 'margin': 0.25,
        'colors': {'line': line, 'new': new, 'dashed': new, 'mark': dice.choice([line, new]), 'note': '#000000', 'dot': dot,
                   'newdot': dice.choice([dot, new]), 'tint': '#dbeaf7'},
        'widths': {'line': pen, 'new': thin, 'dashed': thin, 'mark': pen * dice.uniform(0.6, 1), 'note': 0.5},
    }


def stages_of(construction, dice, style, framing):
    """Both figures, from the same dice, and the construction's name and parts."""
    while True:
        seed, sizes = dice.random(), [style['size'] * (dice.uniform(0.75, 1.3) if framing == 'scaled' else 1), style['size']]
        stages = [Stage(random.Random(seed), {**style, 'size': size}, is_after) for is_after, size in enumerate(sizes)]
        try:
            for stage in stages:
                try:
                    answer = construction(stage, stage.dice.uniform)
                except Before:
                    pass
            offsets = stages[1].offsets()
            stages[0].label(offsets if framing == 'same' else stages[0].offsets())
            stages[1].label(offsets)
            return stages, answer
        except Crowded:
            style['size'] *= 1.02


def frame_of(stages, margin):
    places = [z for stage in stages for z in (*stage.ink(), *(at + way * complex(wide, high) for at, wide, high in stage.boxes for way in (-1, 1)))]
    corner = complex(min(z.real for z in places), min(z.imag for z in places)) - margin
    return corner, complex(max(z.real for z in places), max(z.imag for z in places)) + margin - corner


def draw_pair(construction, program, dice, stem):
    style, framing = style_of(dice), dice.choice(['same', 'same', 'cropped', 'scaled'])
    use_font(style['font'])
    stages, (name, of) = stages_of(construction, dice, style, framing)
    paint, endings = PROGRAMS[program]
    ending, zoom, margin, quality = dice.choice(endings), dice.choice([dice.uniform(1.1, 1.7), dice.uniform(1.6, 2.4), dice.uniform(2, 3.4)]), dice.uniform(6, 30) * (1 + 1j), dice.randint(60, 92)
    is_removed = not stages[1].altered and dice.random() < 0.15
    frames = [frame_of(stages if framing == 'same' else [stage], margin) for stage in stages]
    for stage, frame, side in zip(stages, frames, ['after', 'before'] if is_removed else ['before', 'after']):
        path = stem.with_name(f'{stem.name}-{side}.{"png" if ending == "jpg" else ending}')
        paint(stage, *frame, zoom, path)
        if ending == 'jpg':
            Image.open(path).convert('RGB').save(path.with_suffix('.jpg'), quality=quality)
            path.unlink()
    changes = [{'change': 'removed' if is_removed else 'added', **each} for each in stages[1].changes()]
    changes += [{'change': 'altered', **each} for each in stages[1].altered]
    stem.with_suffix('.json').write_text(json.dumps({'changes': changes, 'construction': {'name': name, 'of': of}}))


if __name__ == '__main__':
    parser = argparse.ArgumentParser()
    parser.add_argument('folder', type=pathlib.Path)
    parser.add_argument('--seed', default='1')
    parser.add_argument('--count', type=int, default=56)
    parser.add_argument('--programs', default='matplotlib,matplotlib,pillow,tikz,svg')
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for index in range(options.count):
        construction, dice = CONSTRUCTIONS[index % len(CONSTRUCTIONS)], random.Random(f'{options.seed} {index}')
        program = dice.choice(options.programs.split(','))
        draw_pair(construction, program, dice, options.folder / f'{index:03}-{construction.__name__}-{program}')
