"""Draws charts with matplotlib. Arguments: a JSON file of specs (see specs.ts), a folder, and pdf or svg."""
import json
import sys
from datetime import date

import matplotlib

matplotlib.use("agg")
import matplotlib.pyplot as plt
import numpy as np

STYLES = ["default", "ggplot", "default", "seaborn-v0_8-whitegrid", "bmh", "classic", "seaborn-v0_8", "fivethirtyeight"]
TICKS = {"grouped": "{x:,.0f}", "percent": "{x:g}%", "dollars": "${x:,.0f}"}


def draw_round(axes, spec):
    values = spec["series"][0]["values"]
    is_direct = spec["legend"] in ("direct", "inside")
    wedges = axes.pie(
        values,
        labels=spec["keys"] if is_direct else None,
        colors=spec["colors"],
        explode=[0.12 * (at == 1) for at in range(len(values))] if spec["exploded"] else None,
        startangle=round(spec["whim"] * 4) * 90,
        counterclock=spec["grid"],
        autopct=(lambda share: f"{min(values, key=lambda value: abs(value - share))}%") if spec["printed"] else None,
        pctdistance=0.78,
        wedgeprops={"width": 0.45 if spec["form"] == "ring" else None, "edgecolor": "w" if spec["markers"] else "none"},
    )[0]
    axes.set_aspect("equal")
    if not is_direct:
        axes.legend(wedges, spec["keys"], loc="center left", bbox_to_anchor=(1, 0.5))


def draw_series(axes, spec, at, places, floors):
    series, form, count = spec["series"][at], spec["form"], len(spec["series"])
    values = np.array(series["values"])
    look = {"label": series["name"], "color": "k" if spec["monochrome"] else spec["colors"][at]}
    marker = "os^D"[at] if spec["monochrome"] or spec["whim"] < 0.5 else "o"
    if form in ("bar", "stack") or (form == "mixed" and at == 0):
        width = 0.8 / count if form == "bar" else 0.6
        shift = (at - (count - 1) / 2) * width if form == "bar" else 0
        floor = np.where(values < 0, floors[0], floors[1]) if form == "stack" else 0
        edge = {"edgecolor": "k"} if spec["markers"] else {}
        bars = (axes.barh if spec["horizontal"] else axes.bar)(places + shift, values, width, floor, **look, **edge)
        if spec["printed"]:
            axes.bar_label(bars, [f"{value:.10g}" for value in values], label_type="center" if form == "stack" else "edge")
    elif form == "area":
        axes.fill_between(places, floors[1], floors[1] + values, **look)
    elif form == "scatter":
        axes.scatter(places, values, marker=marker, **look)
    else:
        dashes = ["-", "--", ":", "-."][at] if spec["monochrome"] else "-"
        axes.plot(places, values, dashes, marker=marker if spec["markers"] or spec["monochrome"] else None, **look)
        for place, value in zip(places, values) if spec["printed"] else []:
            axes.annotate(f"{value:.10g}", (place, value), (0, 5), textcoords="offset points", ha="center")
    floors += [np.minimum(values, 0), np.maximum(values, 0)]


def draw_plot(figure, axes, spec):
    keys, count = spec["keys"], len(spec["series"])
    places = np.array(
        range(len(keys)) if spec["domain"] == "names" else [*map(float if spec["domain"] == "numbers" else date.fromisoformat, keys)]
    )
    twin = axes.twinx() if spec["second"] else axes
    floors = np.zeros((2, len(keys)))
    for at in range(count):
        draw_series(twin if at == count - 1 else axes, spec, at, places, floors)
    across, along = (axes.yaxis, axes.xaxis) if spec["horizontal"] else (axes.xaxis, axes.yaxis)
    if spec["domain"] == "names":
        across.set_ticks(places, keys)
    if spec["turn"]:
        plt.setp(axes.get_xticklabels(), rotation=spec["turn"], ha="center" if spec["turn"] == 90 or spec["grid"] else "right")
    if spec["log"]:
        (axes.set_xscale if spec["horizontal"] else axes.set_yscale)("log")
    elif spec["ticks"] in TICKS:
        along.set_major_formatter(TICKS[spec["ticks"]])
    across.set_label_text(spec["keyTitle"])
    along.set_label_text(spec["valueTitle"])
    if spec["grid"]:
        axes.grid(True)
    if spec["second"]:
        twin.set_ylabel(spec["series"][-1]["name"])
        twin.grid(False)
    if count == 1:
        return
    handles = [handle for own in figure.axes for handle in own.get_legend_handles_labels()[0]]
    if spec["legend"] == "direct" and spec["form"] == "line" and not spec["second"]:
        axes.spines[["top", "right"]].set_visible(False)
        for line in handles:
            end = (places[-1], line.get_ydata()[-1])
            axes.annotate(line.get_label(), end, (6, 0), textcoords="offset points", va="center", color=line.get_color())
    elif spec["legend"] == "right":
        figure.legend(handles=handles, loc="outside right upper")
    elif spec["legend"] == "below":
        figure.legend(handles=handles, loc="outside lower center", ncols=count, frameon=False)
    else:
        twin.legend(handles=handles)


def main(specs, folder, ending):
    for spec in json.load(open(specs)):
        type_ = {"font.family": spec["font"], "font.size": spec["fontSize"], "svg.fonttype": "none"}
        with plt.style.context([STYLES[int(spec["whim"] * 1000) % len(STYLES)], type_]):
            figure, axes = plt.subplots(figsize=spec["size"], layout="constrained")
            if spec["form"] in ("pie", "ring"):
                draw_round(axes, spec)
            else:
                draw_plot(figure, axes, spec)
            axes.set_title(spec["title"])
            figure.savefig(f"{folder}/{spec['name']}.{ending}")
            plt.close(figure)


main(*sys.argv[1:])
