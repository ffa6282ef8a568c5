"""SUTLER's update step: new dimensions against old, and selection one pick at a time."""

import numpy as np
from matplotlib.axes import Axes

from lsalab.errors import InputError
from lsalab.methods.sutler import Sutler
from lsalab.text.topic import Topic
from lsalab.views.frames import dimension_names
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import mark_documents, pooled

_MOST_ROWS = 14


def _row_title(k: int) -> str:
    return f"new dimension (first {_MOST_ROWS} of {k})" if k > _MOST_ROWS else "new dimension"


def topic_similarity(method: Sutler, topic: Topic, ax: Axes | None = None) -> Axes:
    """Eq. 7. A dot marks each new dimension's nearest old one."""
    new, similarity, *_ = method.comparison(topic)
    ax = style.start(ax, "New against old", "old dimension", _row_title(len(new)))
    cells = similarity[:_MOST_ROWS]
    extent = (0.5, cells.shape[1] + 0.5, len(cells) - 0.5, -0.5)
    image = ax.imshow(cells, style.SEQUENTIAL, aspect="auto", vmin=0, vmax=1, extent=extent)
    ax.plot(cells.argmax(axis=1) + 1, range(len(cells)), "o", color=style.ORANGE, markersize=4)
    style.name_rows(ax, dimension_names(new.truncate(_MOST_ROWS)))
    style.whole_numbers(ax)
    style.colour_bar(ax, image, "|cosine|")
    return ax


def novelty(method: Sutler, topic: Topic, ax: Axes | None = None) -> Axes:
    """Eq. 8: each new dimension's strength, split into what is novel and what is redundant."""
    new, _, strength, novel = method.comparison(topic)
    ax = style.start(ax, "Novelty", "strength", _row_title(len(new)))
    rows = range(min(len(new), _MOST_ROWS))
    ax.barh(rows, strength[:_MOST_ROWS], color=style.GREY, label="redundant")
    ax.barh(rows, novel[:_MOST_ROWS], color=style.BLUE, label="novel")
    style.name_rows(ax, [row + 1 for row in rows])
    style.legend(ax, beside=True)
    return ax


def deflation(method: Sutler, topic: Topic, pick: int = 1, ax: Axes | None = None) -> Axes:
    """Eq. 9: every sentence's score as pick number `pick` is made, over its score at the start."""
    rounds = method.rounds(topic)
    if not 1 <= pick <= len(rounds):
        raise InputError(f"there is no pick {pick}: the summary has {len(rounds)} sentences")
    first, (taken, now, restarted) = rounds[0].scores, rounds[pick - 1]
    why = ": the earlier picks used up F, so it starts again in full" if restarted else ""
    ax = style.start(
        ax, f"Pick {pick}{why}", "sentence", "length in F × boost", width=9, height=2.6
    )
    bars, run = pooled(ax, np.array([first, now]))
    edges = run * np.arange(bars.shape[1] + 1) - 0.5
    ax.stairs(bars[0], edges, fill=True, color="#dddddd", label="at the start")
    ax.stairs(bars[1], edges, fill=True, color=style.SKY, label="now")
    if earlier := [each.pick.index for each in rounds[: pick - 1]]:
        ax.plot(earlier, first[earlier], "x", color=style.INK, label="taken before")
    ax.plot(taken.index, now[taken.index], "D", color=style.RED, label="taken now")
    mark_documents(ax, topic.sentences.document, topic.sentences.in_use)
    style.legend(ax, beside=True)
    return ax
