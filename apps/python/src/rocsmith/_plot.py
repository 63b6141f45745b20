"""Draws the library's charts with matplotlib. No text is read as mathematics, since any may be a user's."""

import textwrap
from typing import Any

import numpy as np

try:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
except ImportError as error:
    raise ImportError("plot() needs matplotlib. save_figures() and save_report() do not.") from error

_POINTS_PER_PIXEL = 0.75
_DASHES = {"solid": "-", "dashed": "--", "dotted": ":", "dotdash": "-."}
_SHAPES = {"circle": "o", "triangle": "^", "square": "s", "diamond": "D"}
_PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
# In inches.
_PLOT_WIDTH = 4.5
_LINE_HEIGHT = 0.18
_LETTER_WIDTH = 0.075


def draw(chart: dict[str, Any], ax: Axes | None) -> Figure:
    is_own_figure = ax is None
    if ax is None:
        ax = _new_axes(chart)
    handles = [(_draw_layer(ax, layer), layer["label"]) for layer in chart["layers"]]
    _draw_axes(ax, chart)
    _draw_legend(ax, [(handle, label) for handle, label in handles if label], beside=is_own_figure)
    _draw_rows(ax, chart)
    figure: Any = ax.figure
    if is_own_figure and chart["caption"]:
        figure.supxlabel(_caption(chart), x=0.02, ha="left", fontsize="small", color="#444444", **_PLAIN)
    root: Figure = figure.figure
    return root


def _caption(chart: dict[str, Any]) -> str:
    return textwrap.fill(chart["caption"], 85)


def _new_axes(chart: dict[str, Any]) -> Axes:
    from matplotlib import pyplot

    def room(labels: list[str]) -> float:
        return _LETTER_WIDTH * max(map(len, labels), default=0)

    legend = room([layer["label"] for layer in chart["layers"]])
    left = room(chart["y"]["tick_labels"] + [row["label"] for row in chart["rows"]])
    lines = len(_caption(chart).splitlines()) + len(chart["rows"]) + bool(chart["rows"])
    below = _LINE_HEIGHT * lines
    size = (_PLOT_WIDTH + 0.8 + left + (legend and legend + 0.7), _PLOT_WIDTH * chart["aspect"] + 1.2 + below)
    return pyplot.figure(figsize=size, layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.08)).add_subplot()


def _draw_layer(ax: Axes, layer: dict[str, Any]) -> Artist:
    x, y, x2, y2 = (np.array(layer[key], dtype=float) for key in ("x", "y", "x2", "y2"))
    size = layer["size"] * _POINTS_PER_PIXEL
    # Later layers cover earlier ones, whatever their kinds.
    paint = {"color": layer["colour"], "alpha": layer["opacity"], "zorder": 2}
    stroke = {"linewidth": size, "linestyle": _DASHES[layer["dash"]], **paint}
    match layer["kind"]:
        case "line":
            return ax.plot(x, y, **stroke)[0]
        case "points":
            shape = _SHAPES[layer["shape"]]
            return ax.plot(x, y, linestyle="", marker=shape, markersize=2 * size, markeredgewidth=0, **paint)[0]
        case "area":
            return ax.fill(x, y, linewidth=0, **paint)[0]
        case "segments":
            ends = np.column_stack([x, y, x2, y2]).reshape(-1, 2, 2)
            return ax.add_collection(LineCollection(list(ends), **stroke), autolim=False)
        case "boxes":
            corners = np.column_stack([x, y, x2, y, x2, y2, x, y2]).reshape(-1, 4, 2)
            return ax.add_collection(PolyCollection(list(corners), linewidth=0, **paint), autolim=False)
    raise NotImplementedError(f"a layer of kind {layer['kind']}")


def _draw_axes(ax: Axes, chart: dict[str, Any]) -> None:
    x, y = chart["x"], chart["y"]
    ax.set_xticks(x["ticks"], x["tick_labels"], **_PLAIN)
    ax.set_yticks(y["ticks"], y["tick_labels"], **_PLAIN)
    ax.set_xlim(x["from"], x["to"])
    ax.set_ylim(y["from"], y["to"])
    ax.set_xlabel(x["label"], **_PLAIN)
    ax.set_ylabel(y["label"], **_PLAIN)
    ax.set_title(textwrap.fill(chart["title"], 55), loc="left", fontsize="medium", fontweight="bold", **_PLAIN)
    ax.set_box_aspect(chart["aspect"])


def _draw_legend(ax: Axes, entries: list[tuple[Artist, str]], beside: bool) -> None:
    if not entries:
        return
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False} if beside else {}
    # The labels go in afterwards, since matplotlib drops an entry whose label starts with an underscore.
    legend = ax.legend([handle for handle, _ in entries], ["-"] * len(entries), fontsize="small", **place)
    for text, (_, label) in zip(legend.get_texts(), entries, strict=True):
        text.set(text=label, **_PLAIN)


def _draw_rows(ax: Axes, chart: dict[str, Any]) -> None:
    def write(text: str, x: float, line: int, align: str, shift: float = 0, weight: str = "normal") -> None:
        ax.annotate(
            text,
            (x, 0),
            xycoords=ax.get_xaxis_transform(),
            xytext=(shift, -48 - 72 * _LINE_HEIGHT * line),
            textcoords="offset points",
            annotation_clip=False,
            ha=align,
            fontsize="small",
            fontweight=weight,
            **_PLAIN,
        )

    if chart["rows"]:
        write(chart["rows_heading"], chart["x"]["from"], 0, "left", weight="bold")
    for line, row in enumerate(chart["rows"], 1):
        write(row["label"], chart["x"]["from"], line, "right", shift=-18)
        for tick, cell in zip(chart["x"]["ticks"], row["cells"], strict=True):
            write(cell, tick, line, "center")
