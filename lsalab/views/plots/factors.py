"""Why the default method favours some sentences."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lsalab.selection import Summary
from lsalab.text.topic import Topic
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import mark_documents, strip
from lsalab.views.plots.fonts import legible

_NEGLIGIBLE = 0.05


def evidence(table: pd.DataFrame, summary: Summary, ax: Axes | None = None) -> Axes:
    """`Coverage().evidence(topic)`, with a row for each factor that tells sentences apart, and
    the `summary`'s picks marked above. A sentence that is set aside is blank."""
    sentences = summary.topic.sentences
    if "answer" in table:
        of_a_summary = table.loc[:, :"relevance"]
        table = of_a_summary if summary.confidence is None else table.drop(columns=of_a_summary)
    telling = table.loc[:, (table.nunique() > 1) | (table.columns == table.columns[-1])]
    height = 1.3 + 0.25 * len(telling.columns)
    ax = style.start(ax, "Evidence, with the picks marked", "sentence", width=9.6, height=height)
    shares = (telling / telling.max()).reindex(np.arange(len(sentences))).fillna(0)
    image = strip(ax, shares.to_numpy().T, style.SEQUENTIAL)
    image.set_clim(0, 1)
    style.name_rows(ax, telling.columns)
    chosen = [pick.index for pick in summary.sentences]
    ax.plot(chosen, [-0.8] * len(chosen), "v", color=style.RED)
    ax.set_ylim(top=-1.1)
    mark_documents(ax, sentences.document, sentences.in_use)
    style.colour_bar(ax, image, "of row's highest")
    return ax


def contributions(
    table: pd.DataFrame, topic: Topic, ax: Axes | None = None, *, rows: int = 6
) -> Axes:
    """`Coverage().contributions(topic)`: what each feature adds to the score of the likeliest
    answers, over and above what it adds for the average candidate."""
    title = "Why each sentence scored as it did"
    ax = style.start(ax, title, "", width=9.6, height=2 + 0.45 * rows)
    if table.empty:
        ax.text(0.5, 0.5, "Ask a question to see its answers.", ha="center", transform=ax.transAxes)
        ax.set_axis_off()
        return ax
    shown = (table - table.mean()).head(rows)
    shown = shown.loc[:, shown.abs().max() >= _NEGLIGIBLE].assign(total=shown.sum(axis=1))
    reach = shown.drop(columns="total").abs().to_numpy().max(initial=_NEGLIGIBLE)
    ax.imshow(shown, cmap=style.SIGNED, vmin=-reach, vmax=reach, alpha=0.55, aspect="auto")
    for (row, column), value in np.ndenumerate(shown.round(1).to_numpy()):
        ax.text(column, row, f"{value:+.1f}" if value else "", ha="center", va="center", size=9)
    texts = (topic.sentences.texts[index] for index in shown.index)
    lines = [textwrap.fill(text, 44, max_lines=2, placeholder="…") for text in texts]
    labels, fonts = legible(ax, lines)
    ax.set_yticks(range(len(shown)), labels, family=fonts)
    names = [name.replace("_", " ") for name in shown]
    ax.set_xticks(range(len(names)), names, rotation=35, ha="right")
    ax.axvline(len(names) - 1.5, color="white", linewidth=4)
    return ax
