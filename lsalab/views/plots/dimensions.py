"""Latent dimensions as words, and texts as points. Any labelled space will do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.latent.space import Axes as Labelling
from lsalab.selection import Summary
from lsalab.views.fragments import shortened
from lsalab.views.frames import dimension_names
from lsalab.views.plots import style

_MOST_BORDERS = 30
_GAPS_BELOW = 0.85
# Labels take their share of a plot's width later, and leave each cell about two of these.
_CELL_PIXELS = 3

# Needed only to label a space that has no labels of its own.
Matrix = Labelling | None


def _check_dimension(number: int, k: int) -> None:
    if not 1 <= number <= k:
        raise InputError(f"there is no dimension {number}: this space has {k}")


def _labelled(space: Space, matrix: Matrix) -> Space:
    return space if matrix is None else replace(space, axes=matrix)


def pooled(ax: Axes, values: np.ndarray) -> tuple[np.ndarray, int]:
    """`values` in no more columns than `ax` can show, and how many each stands for.

    Each run of columns gives its strongest entry, where drawing them all would drop some at random.
    """
    run = max(math.ceil(values.shape[1] * _CELL_PIXELS / ax.bbox.width), 1)
    runs = np.pad(values, ((0, 0), (0, -values.shape[1] % run))).reshape(len(values), -1, run)
    return np.take_along_axis(runs, np.abs(runs).argmax(axis=2, keepdims=True), 2)[..., 0], run


def strip(ax: Axes, values: np.ndarray, colours: str) -> AxesImage:
    """`values` as rows of coloured cells, pooled where they would not all show."""
    cells, run = pooled(ax, values)
    if run > 1:
        ax.set_xlabel(f"{ax.get_xlabel()} (a cell is the strongest of {run})")
    extent = (-0.5, cells.shape[1] * run - 0.5, len(cells) - 0.5, -0.5)
    return ax.imshow(cells, colours, aspect="auto", extent=extent, interpolation="nearest")


def mark_documents(ax: Axes, groups: np.ndarray, in_use: np.ndarray) -> None:
    """Thin lines between documents, unless there are too many to tell apart, and a word on the
    gaps where much is not `in_use`."""
    borders = np.flatnonzero(np.diff(groups)) + 0.5
    if 0 < len(borders) <= _MOST_BORDERS and len(borders) < len(groups) - 1:
        ax.vlines(borders, 0, 1, style.GREY, linewidth=0.6, transform=ax.get_xaxis_transform())
        ax.set_xlabel(f"{ax.get_xlabel()}; lines part the documents")
    if in_use.mean() < _GAPS_BELOW:
        ax.set_xlabel(f"{ax.get_xlabel()}; gaps are set aside")
    ax.set_xlim(-0.5, len(groups) - 0.5)
    style.whole_numbers(ax)


def loadings(
    space: Space, matrix: Matrix = None, number: int = 1, terms: int = 10, ax: Axes | None = None
) -> Axes:
    """The heaviest terms of dimension `number`, with their signs."""
    _check_dimension(number, len(space))
    title = f"Dimension {number}, σ = {space.S[number - 1]:.1f}"
    ax = style.start(ax, title, "loading in U", "")
    space = _labelled(space, matrix).truncate(number)
    u, labels = space.U[:, -1], space.labelled.labels
    heaviest = np.argsort(-np.abs(u), kind="stable")
    rows = sorted(heaviest[:terms], key=lambda row: -u[row])
    ax.barh(range(len(rows)), u[rows], color=np.where(u[rows] > 0, style.BLUE, style.RED))
    ax.axvline(0, color=style.INK, linewidth=0.7)
    ax.locator_params(axis="x", nbins=4)
    style.name_rows(ax, [labels[row] for row in rows])
    return ax


def heat_map(
    space: Space,
    matrix: Matrix = None,
    dimensions: int = 8,
    title: str = "Vᵀ",
    ax: Axes | None = None,
) -> Axes:
    """How strongly each sentence or document takes part in each of the first `dimensions`."""
    space = _labelled(space, matrix).truncate(dimensions)
    _check_dimension(1, len(space))
    ax = style.start(ax, title, space.labelled.unit, "dimension", width=9.6, height=3)
    image, reach = strip(ax, space.Vt, style.SIGNED), np.abs(space.Vt).max()
    image.set_clim(-reach, reach)
    style.name_rows(ax, dimension_names(space))
    mark_documents(ax, space.labelled.groups, space.in_use)
    style.colour_bar(ax, image, "entry of Vᵀ")
    return ax


def scatter(
    points: np.ndarray,
    groups: Mapping[str, np.ndarray],
    chosen: Sequence[int],
    queries: np.ndarray,
    titles: Sequence[str],
    ax: Axes | None = None,
) -> Axes:
    """Of the 2 × n `points`, each group's in a colour, with the `chosen` and any `queries`."""
    ax = style.start(ax, "", titles[0], titles[1], width=8.6, height=4.4)
    ax.axhline(0, color=style.GREY, linewidth=0.6)
    ax.axvline(0, color=style.GREY, linewidth=0.6)
    layers = zip(groups.items(), style.group_colours(groups), strict=True)
    for place, ((name, members), colour) in enumerate(layers):
        name, depth = shortened(name), 2 - place / len(groups)
        ax.plot(*points[:, members], "o", markersize=4, color=colour, label=name, zorder=depth)
    if len(chosen):
        ax.plot(*points[:, list(chosen)], "D", ms=8, mfc="none", color=style.INK, label="chosen")
    if queries.size:
        ax.plot(*queries, "*", markersize=14, color=style.RED, label="query")
    style.legend(ax, beside=True)
    return ax


def sentence_map(
    vectors: tuple[np.ndarray, np.ndarray],
    summary: Summary,
    x: int = 2,
    y: int = 3,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Sentences, picks and any query in dimensions `x` and `y`, from `QueryLSI.vectors`."""
    (B, queries), plane = vectors, [x - 1, y - 1]
    for number in (x, y):
        _check_dimension(number, len(B))
    groups = {"sentence": summary.topic.sentences.used}
    chosen = [pick.index for pick in summary.sentences]
    titles = [f"dimension {x}", f"dimension {y}"]
    return scatter(B[plane], groups, chosen, queries[plane], titles, ax)


def picks(summary: Summary, ax: Axes | None = None) -> Axes:
    """Where in the documents the chosen and the refused sentences are, with their scores."""
    ax = style.start(ax, "Picks and refusals", "sentence", "score", width=8, height=2.3)
    at, scores = [s.index for s in summary.sentences], [s.score for s in summary.sentences]
    ax.vlines(at, 0, scores, style.BLUE, linewidth=1)
    ax.plot(at, scores, "D", color=style.BLUE, markersize=5, label="chosen")
    refused = [s.index for s in summary.refused], [s.score for s in summary.refused]
    ax.plot(*refused, "x", color=style.RED, markersize=5, label="refused")
    mark_documents(ax, summary.topic.sentences.document, summary.topic.sentences.in_use)
    style.legend(ax, beside=True)
    return ax
