"""Topics as words, and sentences as topics."""

import numpy as np
from matplotlib.axes import Axes

from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.matrix import TermMatrix
from lsalab.selection import Summary
from lsalab.text.sentences import Sentences
from lsalab.views.frames import topic_names
from lsalab.views.plots import style


def _check_topic(number: int, k: int) -> None:
    if not 1 <= number <= k:
        raise InputError(f"there is no topic {number}: this space has {k}")


def loadings(
    space: Space, matrix: TermMatrix, number: int = 1, terms: int = 10, ax: Axes | None = None
) -> Axes:
    """The heaviest terms of topic `number`, with their signs."""
    _check_topic(number, len(space))
    ax = style.start(ax, f"Topic {number}, σ = {space.S[number - 1]:.1f}", "loading in U", "term")
    u, labels = space.truncate(number).U[:, -1], matrix.labels
    rows = sorted(np.argsort(-np.abs(u), kind="stable")[:terms], key=lambda row: -u[row])
    ax.barh(range(len(rows)), u[rows], color=np.where(u[rows] > 0, style.BLUE, style.RED))
    ax.axvline(0, color=style.INK, linewidth=0.7)
    ax.locator_params(axis="x", nbins=4)
    style.name_rows(ax, [labels[row] for row in rows])
    return ax


def mark_documents(ax: Axes, sentences: Sentences) -> None:
    """Thin lines between documents, unless there are too many to tell apart."""
    borders = np.flatnonzero(np.diff(sentences.document)) + 0.5
    if len(borders) <= 30:
        ax.vlines(borders, 0, 1, style.GREY, linewidth=0.6, transform=ax.get_xaxis_transform())
    ax.set_xlim(-0.5, len(sentences) - 0.5)


def heat_map(
    space: Space, matrix: TermMatrix, topics: int = 8, title: str = "Vᵀ", ax: Axes | None = None
) -> Axes:
    """How strongly each sentence takes part in each of the first `topics`."""
    x = "sentence (lines part the documents)"
    ax = style.start(ax, title, x, "topic", width=9.6, height=3)
    sentences, space = matrix.terms.sentences, space.truncate(topics)
    _check_topic(1, len(space))
    Vt = space.Vt[:, : len(sentences)]
    reach = np.abs(Vt).max()
    image = ax.imshow(
        Vt, style.SIGNED, aspect="auto", vmin=-reach, vmax=reach, interpolation="none"
    )
    style.name_rows(ax, topic_names(space, matrix))
    mark_documents(ax, sentences)
    style.colour_bar(ax, image, "entry of Vᵀ")
    return ax


def sentence_map(
    vectors: tuple[np.ndarray, np.ndarray],
    summary: Summary,
    x: int = 2,
    y: int = 3,
    sentence: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Sentences, picks and the query in topics `x` and `y`, from `QueryLSI.vectors`.

    A ring goes round the `sentence` of that number.
    """
    B, queries = vectors
    for number in (x, y):
        _check_topic(number, len(B))
    ax = style.start(
        ax, "Sentences in two topics", f"topic {x}", f"topic {y}", width=7.4, height=4.2
    )
    points, chosen = B[[x - 1, y - 1]], [pick.index for pick in summary.sentences]
    ax.axhline(0, color=style.GREY, linewidth=0.6)
    ax.axvline(0, color=style.GREY, linewidth=0.6)
    ax.plot(*points, "o", markersize=4, color=style.GREY, label="sentence")
    ax.plot(*points[:, chosen], "D", markersize=6.5, color=style.BLUE, label="chosen")
    ax.plot(*queries[[x - 1, y - 1]], "*", markersize=14, color=style.RED, label="query")
    if sentence is not None:
        ring = points[:, sentence]
        ax.plot(*ring, "o", ms=13, mfc="none", color=style.INK, label=f"sentence {sentence}")
    style.legend(ax, beside=True)
    return ax


def picks(summary: Summary, ax: Axes | None = None) -> Axes:
    """Where in the documents the chosen and the refused sentences are, with their scores."""
    ax = style.start(ax, "Picks and refusals", "sentence", "score", width=8, height=2.3)
    at, scores = [s.index for s in summary.sentences], [s.score for s in summary.sentences]
    ax.vlines(at, 0, scores, style.BLUE, linewidth=1)
    ax.plot(at, scores, "D", color=style.BLUE, markersize=5, label="chosen")
    refused = [s.index for s in summary.refused], [s.score for s in summary.refused]
    ax.plot(*refused, "x", color=style.RED, markersize=5, label="refused")
    mark_documents(ax, summary.topic.sentences)
    style.legend(ax, beside=True)
    return ax
