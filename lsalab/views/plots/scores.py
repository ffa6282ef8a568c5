"""ROUGE tables as pictures."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lsalab.views.plots import style
from lsalab.views.plots.fonts import legible


def intervals(
    table: pd.DataFrame,
    title: str = "",
    metric: str = "rouge-2",
    published: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each row's mean with its 95% interval, and a dashed line at each `published` figure."""
    x = f"{metric.upper()}, with 95% interval"
    ax = style.start(ax, title, x, "", height=1 + 0.24 * len(table))
    rows = range(len(table))
    ax.hlines(rows, table[f"{metric} low"], table[f"{metric} high"], style.SKY, linewidth=3)
    ax.plot(table[metric], rows, "o", color=style.BLUE, markersize=5)
    for name, value in (published or {}).items():
        ax.axvline(value, color=style.RED, linestyle="--", linewidth=1, label=name)
    if published:
        style.legend(ax, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    ax.locator_params(axis="x", nbins=5)
    style.name_rows(ax, table.index)
    return ax


def curve(
    table: pd.DataFrame,
    setting: str,
    title: str = "",
    metric: str = "rouge-2",
    ax: Axes | None = None,
) -> Axes:
    """A sweep's mean against one `setting`, in the band of its 95% interval."""
    ax = style.start(ax, title, setting, metric.upper())
    x = table[setting]
    ax.fill_between(x, table[f"{metric} low"], table[f"{metric} high"], color=style.SKY, alpha=0.3)
    ax.plot(x, table[metric], "o-", color=style.BLUE, markersize=4)
    return ax


def grid(
    table: pd.DataFrame,
    rows: str,
    columns: str,
    title: str = "",
    metric: str = "rouge-2",
    ax: Axes | None = None,
) -> Axes:
    """A sweep over two settings. Darker is higher, and the highest is in bold."""
    ax = style.start(ax, title, columns, rows, width=4.6, height=2.6)
    cells = table.pivot(index=rows, columns=columns, values=metric)
    values = cells.to_numpy()
    low, high = values.min(), values.max()
    # Half the colour map is left unused, so that dark text reads on every cell.
    ax.imshow(values, style.SEQUENTIAL, aspect="auto", vmin=low, vmax=2 * high - low + 1e-9)
    for (row, column), value in np.ndenumerate(values):
        font = {"fontsize": style.SMALL, "fontweight": "bold" if value == high else "normal"}
        ax.text(column, row, f"{value:.3f}", font, ha="center", va="center")
    names, fonts = legible(ax, map(str, cells.columns))
    ax.set_xticks(range(len(names)), names, family=fonts)
    style.name_rows(ax, cells.index)
    return ax


def changes(table: pd.DataFrame, title: str = "", ax: Axes | None = None) -> Axes:
    """Percentage changes: a row for each variant, and a marker for each corpus."""
    height = 1.3 + 0.27 * len(table)
    ax = style.start(ax, title, "change in ROUGE-2 (%)", "", width=8.4, height=height)
    ax.axvline(0, color=style.INK, linewidth=0.7)
    offsets = np.linspace(-0.2, 0.2, len(table.columns))
    for name, offset, colour, marker in zip(table, offsets, style.SERIES, "os^DxvP*", strict=False):
        rows = np.arange(len(table)) + offset
        ax.plot(table[name], rows, marker, color=colour, markersize=5, label=name)
    ax.grid(axis="y", color="#eeeeee")
    ax.set_axisbelow(True)
    style.name_rows(ax, table.index)
    style.legend(ax, beside=True)
    return ax
