"""From text to the matrix."""

import numpy as np
from matplotlib.axes import Axes

from lsalab import matrix as matrices
from lsalab.matrix import TermMatrix
from lsalab.text import statistics
from lsalab.text.topic import Topic
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import mark_documents

_STAGES = (
    ("Documents\nand query", "read_topic"),
    ("Cleaning,\nsentences", "topic.sentences"),
    ("Stems, tags,\nentities", "topic.terms()"),
    ("Boosts, pruning,\nthe matrix A", "lsi.matrix(topic)"),
    ("SVD, and the\nchoice of k", "lsi.space(topic)"),
    ("Selection,\nordering", "lsi(topic)"),
)


def pipeline(ax: Axes | None = None) -> Axes:
    """Bell's Figure 1, with the call that gives each stage."""
    ax = style.start(ax, "From documents to a summary", "", "", width=9.6, height=1.6)
    box = {"boxstyle": "round,pad=0.5", "facecolor": "#e3f1fa", "edgecolor": style.BLUE}
    arrow = {"arrowstyle": "-|>", "color": style.INK, "shrinkA": 7, "shrinkB": 7}
    previous = None
    for x, (name, call) in enumerate(_STAGES):
        current = ax.text(x, 0.6, name, ha="center", va="center", fontsize=style.SMALL, bbox=box)
        if previous:
            ax.annotate("", (0, 0.5), (1, 0.5), current, previous, arrow)
        ax.text(x, 0.08, call, ha="center", family="monospace", fontsize=style.SMALL - 1)
        previous = current
    ax.set(xlim=(-0.5, len(_STAGES) - 0.5), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def dampeners(ax: Axes | None = None) -> Axes:
    """Bell's Table 1."""
    ax = style.start(ax, "Dampeners", "count in the sentence, c", "weight")
    counts = np.linspace(1, 6, 60)
    for (name, dampen), colour in zip(matrices.DAMPENERS.items(), style.SERIES, strict=True):
        dashes = "--" if name.startswith("log") else "-"
        ax.plot(counts, dampen(counts), dashes, color=colour, label=name)
    style.legend(ax, beside=True)
    return ax


def entropy_weights(matrix: TermMatrix, ax: Axes | None = None) -> Axes:
    """Both readings of SUTLER's eq. 3, for every term, with the entropy over all sentences."""
    ax = style.start(ax, "Entropy weights", "sentences that hold the term", "global weight")
    counts = matrix.counts
    terms, first = np.unique(counts.indices, return_index=True)
    holders = np.bincount(counts.indices)[terms]
    for form, colour, marker in (("1+H", style.ORANGE, "^"), ("1-H", style.BLUE, "o")):
        weights = matrices.entropy_weights(counts, np.zeros(counts.shape[1], int), form)[first]
        name = "1 + H, as printed" if form == "1+H" else "1 − H, the default"
        ax.plot(holders, weights, marker, color=colour, markersize=4, label=name)
    ax.set_ylim(0, 2)
    style.legend(ax, loc="center right")
    return ax


def sentence_statistics(topic: Topic, ax: Axes | None = None) -> Axes:
    ax = style.start(
        ax, "Each sentence's words", "entropy (bits)", "divergence from the whole (bits)"
    )
    sentences, used = topic.sentences, topic.sentences.used
    entropy, divergence = (each[used] for each in statistics.sentence_statistics(sentences))
    points = ax.scatter(entropy, divergence, s=22, c=sentences.lengths[used], cmap=style.POINTS)
    style.colour_bar(ax, points, "words")
    return ax


def matrix_picture(matrix: TermMatrix, ax: Axes | None = None) -> Axes:
    """A dot for each entry, with the commonest terms at the top."""
    A = matrix.weights.tocoo()
    m = A.shape[0]
    used = len(matrix.sentences.used)
    title = f"A: {m} terms × {used} sentences, {A.nnz / max(m * used, 1):.1%} filled"
    ax = style.start(ax, title, "sentence", "term, commonest first", width=8, height=3.8)
    place = np.argsort(np.argsort(-np.bincount(A.row, minlength=m), kind="stable"))
    dots = ax.scatter(
        A.col, place[A.row], s=5, c=A.data, marker="s", linewidths=0, cmap=style.POINTS
    )
    ax.set_ylim(m + 1, -2)
    mark_documents(ax, matrix.groups, matrix.sentences.in_use)
    style.colour_bar(ax, dots, "weight")
    return ax
