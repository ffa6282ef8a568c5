"""Terms as points, and themes as bars and tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lsalab.analysis.themes import Themes
from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.latent.space import column_lengths
from lsalab.views.fragments import shortened
from lsalab.views.plots import style
from lsalab.views.plots.fonts import legible

_ROW_INCHES = 0.27
MOST_VALUES = 12
# In points: a label's usual width for each letter, its height, and its gap from the marker.
_LETTER, _LINE, _GAP = 5.6, 10.5, 4
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_PLOTTED_SHARE = 0.85  # of an axes' size, which is not final until the figure is drawn


def _name_points(ax: Axes, points: np.ndarray, names: list[str], colours: list[str]) -> None:
    """Write each name on a free side of its point. Where none is free, the earlier names win."""
    labels, fonts = legible(ax, names)
    ax.autoscale_view()
    places = ax.transData.transform(points.T) * _PLOTTED_SHARE * 72 / ax.figure.dpi
    centres, reaches = np.zeros((0, 2)), np.zeros((0, 2))
    for point, place, label, colour in zip(points.T, places, labels, colours, strict=True):
        reach = np.array([_LETTER * len(label), _LINE]) / 2
        for side in _SIDES:
            offset = side * (reach + _GAP)
            hides_a_point = (np.abs(places - place - offset) < reach).all(axis=1).any()
            if hides_a_point or (np.abs(centres - place - offset) < reaches + reach).all(1).any():
                continue
            text = ax.annotate(label, point, offset, textcoords="offset points", in_layout=False)
            text.set(ha="center", va="center", color=colour, family=fonts, fontsize=style.SMALL)
            centres, reaches = np.vstack([centres, place + offset]), np.vstack([reaches, reach])
            break


def term_map(
    space: Space,
    x: int = 2,
    y: int = 3,
    terms: int = 40,
    *,
    texts: Sequence[str] = (),
    query: np.ndarray | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The terms that reach furthest in dimensions `x` and `y`, as rows of U·S.

    With a short name for each of the `texts`, the columns are drawn too. `query` is a vector
    from `LSA.transform`, and is drawn as its direction.
    """
    if not 1 <= min(x, y) <= max(x, y) <= len(space):
        raise InputError(f"dimensions {x} and {y} are not both among this space's {len(space)}")
    ax = style.start(ax, "Terms", f"dimension {x}", f"dimension {y}", width=8.6, height=5)
    plane, axes = [x - 1, y - 1], space.labelled
    points = (space.U[:, plane] * space.S[plane]).T
    rows = np.argsort(-column_lengths(points), kind="stable")[:terms]
    points, names = points[:, rows], [axes.labels[row] for row in rows]
    colours = [style.INK for _ in names]
    ax.axhline(0, color=style.GREY, linewidth=0.6)
    ax.axvline(0, color=style.GREY, linewidth=0.6)
    ax.plot(*points, "o", markersize=4, color=style.BLUE, label="term")
    if len(texts):
        columns = space.coordinates()[plane]
        ax.plot(*columns, "s", markersize=5, color=style.RED, mfc="none", label=axes.unit)
        points, names = np.hstack([columns, points]), [*texts, *names]
        colours = [*(style.RED for _ in texts), *colours]
    if query is not None and (direction := np.ravel(query)[plane]).any():
        tip = direction * column_lengths(points).max() / np.linalg.norm(direction)
        ax.plot(*zip((0, 0), tip, strict=True), "--", color=style.GREEN, label="query")
    ax.margins(0.09)
    if len(texts) or query is not None:
        style.legend(ax, loc="upper right")
    _name_points(ax, points, names, colours)
    return ax


def _start_rows(ax: Axes | None, found: Themes, title: str, x: str) -> Axes:
    return style.start(ax, title, x, "", width=7.4, height=1.1 + _ROW_INCHES * max(len(found), 4))


def theme_sizes(found: Themes, ax: Axes | None = None) -> Axes:
    """How many texts each theme has."""
    ax = _start_rows(ax, found, "Themes", f"{found.texts.noun}s")
    bars = ax.barh(range(len(found)), [theme.size for theme in found], color=style.BLUE)
    ax.bar_label(bars, [f"{t.share:.0%}" for t in found], padding=3, fontsize=style.SMALL)
    ax.margins(x=0.1)
    style.whole_numbers(ax)
    style.name_rows(ax, found.names)
    return ax


def theme_shares(
    found: Themes, column: str, *, counts: bool = False, ax: Axes | None = None
) -> Axes:
    """The themes' shares, or `counts`, for each of the commonest values of a column."""
    by = found.breakdown(column)
    shown = np.sort(np.argsort(-by.counts.sum(axis=1), kind="stable")[:MOST_VALUES])
    x = by.column if len(shown) == len(by.values) else f"{by.column} (the {len(shown)} commonest)"
    ax = _start_rows(ax, found, f"Themes by {by.column}", x)
    cells = (by.counts if counts else by.shares)[shown].T
    ax.imshow(cells, style.SEQUENTIAL, aspect="auto", vmin=0)
    for row, place in np.argwhere(cells).tolist():
        cell = cells[row, place]
        colour = "white" if cell > 0.6 * cells.max() else style.INK
        text = f"{cell:,}" if counts else f"{cell:.0%}"
        ax.text(place, row, text, ha="center", va="center", color=colour, fontsize=style.SMALL)
    values, fonts = legible(ax, [shortened(str(by.values[at]), 24) for at in shown])
    is_crowded = len(values) * max(map(len, values)) > 60
    slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if is_crowded else {}
    ax.set_xticks(range(len(values)), values, family=fonts, **slant)
    style.name_rows(ax, found.names)
    return ax


def theme_counts(found: Themes, ax: Axes | None = None) -> Axes:
    """The score of each number of themes that was tried."""
    if not found.count_scores:
        raise InputError("no counts were tried: the count was given, or the texts are too few")
    ax = style.start(ax, "How many themes?", "themes", "surprise", height=2.8)
    ax.plot(*zip(*found.count_scores.items(), strict=True), "o-", color=style.BLUE, markersize=4)
    ax.axvline(len(found), color=style.RED, linestyle=":", label=f"found: {len(found)}")
    style.whole_numbers(ax)
    style.legend(ax, beside=True)
    return ax
