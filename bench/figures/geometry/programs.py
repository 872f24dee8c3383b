"""Draws a `Stage` with one of five programs. `zoom` is in pixels to the point."""
import subprocess

import matplotlib
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

import draw

plain = lambda text: text.replace('^\\circ', '°').replace('\\ \\mathrm{', ' ').replace('}', '')


def flattened(stage):
    paths, fills = stage.outlines()
    stage.paths += paths
    stage.fills += fills
    return stage


def font_file(style):
    return font_manager.findfont(font_manager.FontProperties(style['font'], style='italic' if style['italic'] else 'normal', weight='bold' if style['bold'] else 'normal'))


def with_matplotlib(stage, corner, size, zoom, path):
    style = stage.style
    face = style['font'] + ':italic' * style['italic'] + ':bold' * style['bold']
    matplotlib.rcParams.update({'mathtext.rm': style['font'], 'mathtext.it': face, 'lines.dashed_pattern': style['dash'], 'savefig.dpi': 72 * zoom, 'svg.fonttype': style['svg_text']})
    draw.with_matplotlib(flattened(stage), corner, size, path)


def with_tikz(stage, corner, size, zoom, path):
    pdf = path.with_suffix('.pdf')
    draw.with_tikz(flattened(stage), corner, size, pdf)
    if path != pdf:
        subprocess.run(['pdftoppm', '-r', str(72 * zoom), '-png', '-singlefile', pdf, path.with_suffix('')], check=True)
        pdf.unlink()


def dashes_along(points, dash, gap):
    """Pillow has no dashed lines."""
    walked, dashes = 0, [[]]
    for a, b in zip(points, points[1:]):
        steps = int(abs(b - a) * 4) + 1
        for step in range(steps):
            walked += abs(b - a) / steps
            if walked % (dash + gap) < dash:
                dashes[-1].append(a + (b - a) * step / steps)
            elif dashes[-1]:
                dashes.append([])
    return [[each[0], each[-1]] for each in dashes if each]


def with_pillow(stage, corner, size, zoom, path):
    style = stage.style
    fine = style['supersampling']
    scale = zoom * fine
    picture = Image.new('RGB', (round(size.real * zoom) * fine, round(size.imag * zoom) * fine), 'white')
    canvas = ImageDraw.Draw(picture)
    place = lambda z: ((z - corner).real * scale, (size - z + corner).imag * scale)
    width = lambda pen: max(1, round(style['widths'][pen] * scale))
    around = lambda at, radius: [place(at + radius * (-1 + 1j)), place(at + radius * (1 - 1j))]
    for points, pen in stage.fills:
        canvas.polygon([place(z) for z in points], fill=style['colors'][pen])
    for points, pen in stage.paths + [each for each in stage.outlines()[0] if each[1] == 'dashed']:
        for part in dashes_along(points, *(part * max(0.8, style['widths'][pen]) for part in style['dash'])) if pen == 'dashed' else [points]:
            canvas.line([place(z) for z in part], fill=style['colors'][pen], width=width(pen))
    for at, radius, pen in stage.rings:
        if pen != 'dashed':
            canvas.ellipse(around(at, radius), outline=style['colors'][pen], width=width(pen))
    for at, radius, pen in stage.dots:
        canvas.ellipse(around(at, radius), fill=style['colors'][pen])
    font = ImageFont.truetype(font_file(style), round(stage.em * scale))
    for at, text in stage.texts:
        canvas.text(place(at), plain(text), fill=stage.text_colors.get(text, 'black'), font=font, anchor='mm')
    picture.reduce(fine).save(path)


def with_svg(stage, corner, size, zoom, path):
    style = stage.style
    place = lambda z: (round((z - corner).real * zoom, 2), round((size - z + corner).imag * zoom, 2))
    course = lambda points: ' '.join('%s,%s' % place(z) for z in points)
    centre = lambda at, radius: 'cx="%s" cy="%s" r="%.2f"' % (*place(at), radius * zoom)
    dashes = ' stroke-dasharray="%.1f %.1f"' % tuple(part * zoom for part in style['dash'])
    stroke = lambda pen: f'fill="none" stroke="{style["colors"][pen]}" stroke-width="{style["widths"][pen] * zoom:.2f}"' + dashes * (pen == 'dashed')
    font = f'font-family="{style["font"]}" font-size="{stage.em * zoom:.1f}"' + ' font-style="italic"' * style['italic'] + ' font-weight="bold"' * style['bold']
    body = [
        '<rect width="100%" height="100%" fill="white"/>',
        *(f'<polygon points="{course(points)}" fill="{style["colors"][pen]}"/>' for points, pen in stage.fills),
        *(f'<polyline points="{course(points)}" {stroke(pen)}/>' for points, pen in stage.paths),
        *(f'<circle {centre(at, radius)} {stroke(pen)}/>' for at, radius, pen in stage.rings),
        *(f'<circle {centre(at, radius)} fill="{style["colors"][pen]}"/>' for at, radius, pen in stage.dots),
        *('<text x="%s" y="%s" text-anchor="middle" %s>%s</text>' % (*place(at - stage.em * 0.35j), font, plain(text)) for at, text in stage.texts),
    ]
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{size.real * zoom:.0f}" height="{size.imag * zoom:.0f}">{"".join(body)}</svg>')


def with_gnuplot(stage, corner, size, zoom, path):
    style = stage.style
    place = lambda z: f'{z.real:.3f},{z.imag:.3f}'
    colour = lambda pen: f'rgb "{style["colors"][pen]}"'
    stroke = lambda pen: f'lw {style["widths"][pen] * zoom:.2f}' + ' dt 2' * (pen == 'dashed')
    face = style['font'] + ' Italic' * style['italic'] + ' Bold' * style['bold']
    script = [
        f'set terminal pngcairo noenhanced size {size.real * zoom:.0f},{size.imag * zoom:.0f} font "{face},{stage.em * zoom * 0.75:.1f}"',
        f'set output "{path}"; unset border; unset tics; unset key; set margins 0,0,0,0',
        f'set xrange [{corner.real}:{(corner + size).real}]; set yrange [{corner.imag}:{(corner + size).imag}]',
        *(f'set object polygon from {" to ".join(map(place, points))} fc {colour(pen)} fs solid noborder' for points, pen in stage.fills),
        *(f'set arrow from {place(a)} to {place(b)} nohead lc {colour(pen)} {stroke(pen)}' for points, pen in stage.paths for a, b in zip(points, points[1:])),
        *(f'set object circle at {place(at)} size {radius} fs empty border {colour(pen)} {stroke(pen)}' for at, radius, pen in stage.rings),
        *(f'set object circle at {place(at)} size {radius} front fc {colour(pen)} fs solid noborder' for at, radius, pen in stage.dots),
        *(f'set label "{plain(text)}" at {place(at)} center front' for at, text in stage.texts),
        'plot NaN',
    ]
    subprocess.run(['gnuplot'], input='\n'.join(script), text=True, check=True, capture_output=True)


# Each with the kinds of file that it writes.
PROGRAMS = {
    'matplotlib': (with_matplotlib, ['png', 'png', 'png', 'png', 'jpg', 'pdf', 'svg']),
    'pillow': (with_pillow, ['png', 'png', 'png', 'jpg']),
    'tikz': (with_tikz, ['png', 'png', 'pdf']),
    'svg': (with_svg, ['svg']),
    'gnuplot': (with_gnuplot, ['png']),
}
