"""Draws random figures of plane geometry with matplotlib and TikZ, for `kedge eval geometry`:

    python bench/figures/geometry/draw.py FOLDER [--seed 1] [--count 48] [--as png|jpg|pdf] [--look book|black]
"""
import argparse
import json
import pathlib
import random
import subprocess
import tempfile

import matplotlib

matplotlib.use('agg')
from matplotlib import pyplot
from PIL import Image

from sketch import Crowded, Sketch
from subjects import SUBJECTS

FONTS = {
    'Nimbus Sans': r'\usepackage{helvet}\renewcommand\familydefault{\sfdefault}\usepackage[italic]{mathastext}',
    'Liberation Serif': r'\usepackage{mathptmx}',
    'DejaVu Sans': '',
}


def style_of(dice, look):
    is_book = look == 'book'
    line = dice.choice(['#0072bc', '#0072bc', '#005a96', '#00a0e0', '#000000']) if is_book else '#000000'
    mark = dice.choice(['#ec008c', '#ec008c', '#e02020']) if is_book else '#000000'
    pen = dice.uniform(0.8, 1.2) if is_book else dice.uniform(0.4, 1)
    return {
        'em': 10, 'size': dice.uniform(60, 120) if is_book else dice.uniform(100, 190), 'units': dice.choice([8, 15, 30]),
        'font': 'Nimbus Sans' if is_book else dice.choice(list(FONTS)), 'unit': dice.choice(['', '', '', 'cm', 'in.', 'ft', 'm']),
        'dots': dice.random() < 0.2, 'open_heads': not is_book and dice.random() < 0.5, 'square': dice.uniform(0.5, 0.75),
        'miss': dice.choice([0, 0.6]), 'tinted': dice.random() < 0.15, 'bend': dice.choice([0, 0.25, -0.25]), 'guides': dice.random() < 0.5,
        'angle_arcs': not is_book and dice.random() < 0.6, 'margin': dice.uniform(0.08, 0.2) if is_book else dice.uniform(0.15, 0.3),
        'colors': {'line': line, 'dashed': dice.choice([line, mark]), 'mark': mark, 'note': '#000000', 'dot': dice.choice([line, '#000000']),
                   'tint': dice.choice(['#ffe2a8', '#b4d89e', '#bfe2f8', '#d0d0d0'])},
        'widths': {'line': pen, 'dashed': pen, 'mark': pen * dice.uniform(0.6, 0.9), 'note': 0.5},
    }


def use_font(font):
    matplotlib.rcParams.update({'mathtext.fontset': 'custom', 'mathtext.rm': 'Liberation Sans Narrow' if font == 'Nimbus Sans' else font, 'mathtext.it': f'{font}:italic',
                                'mathtext.cal': font, 'pdf.fonttype': 3})


def with_matplotlib(sketch, corner, size, path):
    style = sketch.style
    figure = pyplot.figure(figsize=(size.real / 72, size.imag / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(corner.real, (corner + size).real), ylim=(corner.imag, (corner + size).imag))
    axes.axis('off')
    for points, pen in sketch.fills:
        axes.fill([z.real for z in points], [z.imag for z in points], color=style['colors'][pen], lw=0, zorder=0 if pen == 'tint' else 3)
    for points, pen in sketch.paths:
        axes.plot([z.real for z in points], [z.imag for z in points], color=style['colors'][pen], lw=style['widths'][pen],
                  ls='--' if pen == 'dashed' else '-', zorder=1 if pen == 'mark' else 2)
    for at, text in sketch.texts:
        axes.text(at.real, at.imag - sketch.em * 0.35, '$' + text.replace('^\\circ', '°') + '$', size=sketch.em, ha='center', va='baseline', color=sketch.text_colors.get(text, 'black'))
    figure.savefig(path)
    pyplot.close(figure)


def with_tikz(sketch, corner, size, path):
    style = sketch.style
    place = lambda z: f'({z.real:.3f},{z.imag:.3f})'
    course = lambda points: ' -- '.join(map(place, points[:-1])) + ' -- ' + ('cycle' if abs(points[0] - points[-1]) < 1e-6 else place(points[-1]))
    fill = lambda points, pen: rf'\fill[{pen}pen] {course(points)};'
    body = [
        *(rf'\definecolor{{{pen}pen}}{{HTML}}{{{color[1:].upper()}}}' for pen, color in style['colors'].items()),
        rf'\useasboundingbox {place(corner)} rectangle {place(corner + size)};',
        *(fill(*each) for each in sketch.fills if each[1] == 'tint'),
        *(rf'\draw[{pen}pen, line join=round, line width={style["widths"][pen]:.2f}bp{", dashed" * (pen == "dashed")}] {course(points)};' for points, pen in sketch.paths),
        *(fill(*each) for each in sketch.fills if each[1] != 'tint'),
        *(rf'\node[inner sep=0] at {place(at)} {{${text}$}};' for at, text in sketch.texts),
    ]
    source = '\n'.join([r'\documentclass[tikz]{standalone}', FONTS[style['font']], r'\begin{document}\begin{tikzpicture}[x=1bp,y=1bp]', *body, r'\end{tikzpicture}\end{document}'])
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, 'a.tex').write_text(source)
        subprocess.run(['pdflatex', '-interaction=batchmode', 'a.tex'], cwd=folder, check=True, capture_output=True)
        path.write_bytes(pathlib.Path(folder, 'a.pdf').read_bytes())


def sketch_of(subject, dice, look):
    while True:
        sketch = Sketch(dice, style_of(dice, look))
        use_font(sketch.style['font'])
        try:
            subject(sketch, dice.uniform)
            return sketch, sketch.finish()
        except Crowded:
            continue


def draw(subject, dice, look, stem, extension):
    sketch, truth = sketch_of(subject, dice, look)
    places = [*sketch.ink(), *(at + way * complex(wide, high) for at, wide, high in sketch.boxes for way in (-1, 1))]
    margin = dice.uniform(4, 20) * (1 + 1j)
    corner = complex(min(z.real for z in places), min(z.imag for z in places)) - margin
    size = complex(max(z.real for z in places), max(z.imag for z in places)) + margin - corner
    pdf = stem.with_suffix('.pdf')
    dice.choice([with_matplotlib, with_matplotlib, with_tikz] if extension != 'pdf' else [with_matplotlib, with_tikz])(sketch, corner, size, pdf)
    scale = 1 if extension == 'pdf' else dice.uniform(1.7, 3.8)
    if extension != 'pdf':
        subprocess.run(['pdftoppm', '-r', str(72 * scale * 3), '-png', '-singlefile', pdf, stem], check=True)
        pdf.unlink()
        picture = Image.open(stem.with_suffix('.png')).reduce(3)
        stem.with_suffix('.png').unlink()
        picture.save(stem.with_suffix(f'.{extension}'), quality=dice.randint(60, 90))
    positions = {name: [(at - corner).real * scale, (size - at + corner).imag * scale] for name, at in sketch.points.items()}
    stem.with_suffix('.json').write_text(json.dumps({'width': size.real * scale, 'height': size.imag * scale, 'point_positions': positions, **truth}))


if __name__ == '__main__':
    parser = argparse.ArgumentParser()
    parser.add_argument('folder', type=pathlib.Path)
    parser.add_argument('--seed', default='1')
    parser.add_argument('--count', type=int, default=48)
    parser.add_argument('--as', dest='extension', choices=['png', 'jpg', 'pdf'], default='png')
    parser.add_argument('--look', choices=['book', 'black'], default='book')
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for index in range(options.count):
        subject = SUBJECTS[index % len(SUBJECTS)]
        dice = random.Random(f'{options.seed} {options.look} {index}')
        draw(subject, dice, options.look, options.folder / f'{index:03}-{subject.__name__}', options.extension)
