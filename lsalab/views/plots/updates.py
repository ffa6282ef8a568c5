"""SUTLER's update step: old against new topics, and selection one pick at a time."""

import numpy as np
from matplotlib.axes import Axes

from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.latent import novelty as update
from lsalab.latent.space import column_lengths
from lsalab.methods import Sutler
from lsalab.text.topic import Topic
from lsalab.views.frames import topic_names
from lsalab.views.plots import style
from lsalab.views.plots.topics import mark_documents

_MOST_ROWS = 14


def _spaces(method: Sutler, topic: Topic) -> tuple[Space, Space]:
    new, old = method.spaces(topic)
    if old is None:
        raise InputError("this topic has no known documents, so it has no old topics")
    return new.truncate(_MOST_ROWS), old


def topic_similarity(method: Sutler, topic: Topic, ax: Axes | None = None) -> Axes:
    """Eq. 7. A dot marks each new topic's nearest old one."""
    new, old = _spaces(method, topic)
    ax = style.start(ax, "New against old topics", "old topic", "new topic")
    similarity = update.topic_similarity(new, old)
    extent = (0.5, len(old) + 0.5, len(new) - 0.5, -0.5)
    image = ax.imshow(similarity, style.SEQUENTIAL, aspect="auto", vmin=0, vmax=1, extent=extent)
    ax.plot(similarity.argmax(axis=1) + 1, range(len(new)), "o", color=style.ORANGE, markersize=4)
    style.name_rows(ax, topic_names(new, method.matrix(topic)))
    style.whole_numbers(ax)
    style.colour_bar(ax, image, "|cosine|")
    return ax


def novelty(method: Sutler, topic: Topic, ax: Axes | None = None) -> Axes:
    """Eq. 8: each new topic's strength, split into what is novel and what is redundant."""
    new, old = _spaces(method, topic)
    ax = style.start(ax, "Novelty", "strength", "new topic")
    novel, rows = update.novelty(new, old, method.power), range(len(new))
    ax.barh(rows, novel, color=style.BLUE, label="novel")
    ax.barh(rows, new.S**method.power - novel, left=novel, color=style.GREY, label="redundant")
    style.name_rows(ax, range(1, len(new) + 1))
    style.legend(ax, beside=True)
    return ax


def deflation(method: Sutler, topic: Topic, pick: int = 1, ax: Axes | None = None) -> Axes:
    """Eq. 9: every sentence's score as pick number `pick` is made, over its score at the start."""
    ranked = method(topic).ranked
    if not 1 <= pick <= len(ranked):
        raise InputError(f"there is no pick {pick}: the summary has {len(ranked)} sentences")
    ax = style.start(ax, f"Pick {pick}", "sentence", "length in F × boost", width=9, height=2.6)
    steps, boosts = method.steps(topic), method.boosts(topic)
    first, now = (boosts * column_lengths(steps[step]) for step in (0, pick - 1))
    edges = np.arange(len(first) + 1) - 0.5
    ax.stairs(first, edges, fill=True, color="#dddddd", label="at the start")
    ax.stairs(now, edges, fill=True, color=style.SKY, label="now")
    earlier, taken = [each.index for each in ranked[: pick - 1]], ranked[pick - 1].index
    ax.plot(earlier, first[earlier], "x", color=style.INK, label="taken before")
    ax.plot(taken, now[taken], "D", color=style.RED, label="taken now")
    mark_documents(ax, topic.sentences)
    style.legend(ax, beside=True)
    return ax
