"""Why the default method favours some sentences."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lsalab.selection import Summary
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import mark_documents, strip


def evidence(table: pd.DataFrame, summary: Summary, ax: Axes | None = None) -> Axes:
    """`Coverage().evidence(topic)`, with a row for each factor that tells sentences apart, and
    the `summary`'s picks marked above. A sentence that is set aside is blank."""
    sentences = summary.topic.sentences
    telling = table.loc[:, (table.nunique() > 1) | (table.columns == "relevance")]
    height = 1.3 + 0.25 * len(telling.columns)
    ax = style.start(
        ax, "Evidence, with the picks marked", "sentence", "", width=9.6, height=height
    )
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
