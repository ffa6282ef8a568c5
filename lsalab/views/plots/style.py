"""One look for every plot. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

import itertools
from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from lsalab.views.fragments import shortened
from lsalab.views.plots.fonts import legible

BLUE, ORANGE, GREEN = "#0072b2", "#e69f00", "#009e73"
RED, SKY, PINK = "#d55e00", "#56b4e9", "#cc79a7"
GREY, INK = "#b0b0b0", "#222222"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, INK, GREY)
SEQUENTIAL, SIGNED = "Blues", "RdBu"
POINTS = LinearSegmentedColormap.from_list("points", [SKY, BLUE, "#001a33"])
TEXT, SMALL = 10, 9

OTHERS = "all others"


def panels(
    columns: int = 1, rows: int = 1, *, width: float = 9, height: float = 3.2, **shared: Any
) -> Any:
    """Axes side by side in a new pyplot figure, to pass to the plots."""
    import matplotlib.pyplot as plt

    return plt.subplots(rows, columns, figsize=(width, height), layout="constrained", **shared)[1]


def start(
    ax: Axes | None, title: str, x: str, y: str = "", *, width: float = 6.4, height: float = 3.2
) -> Axes:
    ax = ax or panels(width=width, height=height)
    (title, x, y), fonts = legible(ax, [title, x, y])
    ax.set_title(title, loc="left", fontsize=TEXT + 1, fontweight="bold", y=1, family=fonts)
    ax.set_xlabel(x, fontsize=TEXT, family=fonts)
    ax.set_ylabel(y, fontsize=TEXT, family=fonts)
    ax.tick_params(labelsize=SMALL, length=2.5, color=GREY)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.locator_params(nbins=6)
    return ax


def legend(ax: Axes, *, beside: bool = False, **options: Any) -> None:
    """`beside` the plot where the data could be anywhere in it."""
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)} if beside else {}
    handles, labels = ax.get_legend_handles_labels()
    labels, fonts = legible(ax, labels)
    ax.legend(
        handles, labels, frameon=False, prop={"size": SMALL, "family": fonts}, **place | options
    )


def colour_bar(ax: Axes, image: ScalarMappable, name: str) -> None:
    bar = ax.figure.colorbar(image, ax=ax, pad=0.015, ticks=MaxNLocator(4))
    bar.set_label(name, fontsize=SMALL)
    bar.ax.tick_params(labelsize=SMALL, length=2)
    bar.ax.spines[:].set_visible(False)


def group_colours(names: Iterable[str]) -> list[str]:
    """A colour for each group in turn, but grey for `OTHERS`."""
    colours = itertools.cycle(SERIES)
    return [GREY if name == OTHERS else next(colours) for name in names]


def name_rows(ax: Axes, names: Iterable[object]) -> None:
    """Label y = 0, 1, … from the top down."""
    texts, fonts = legible(ax, [shortened(str(name)) for name in names])
    ax.set_yticks(range(len(texts)), texts, family=fonts)
    ax.set_ylim(max(len(texts), 1) - 0.5, -0.5)


def whole_numbers(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
