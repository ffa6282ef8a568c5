"""Themes by a column of the reader's choice, with a file of the same figures."""

from typing import Any

from lsalab.analysis.themes import Themes
from lsalab.errors import InputError
from lsalab.views import plots
from lsalab.views.columns import downloads
from lsalab.views.controls import dropdown
from lsalab.views.fragments import Html
from lsalab.views.frames import caption
from lsalab.views.live import Live
from lsalab.views.plots.terms_and_themes import MOST_VALUES


def grouping_columns(found: Themes) -> list[str]:
    """Those whose values recur, as an id's do not. The ones that fit a plot whole come first."""
    given = (name for document in found.texts.topic.documents for name in document.metadata)
    of_files = [] if found.texts.are_rows else ["document", "section", "speaker"]
    sizes = {}
    for column in dict.fromkeys([*given, *of_files, "date"]):
        try:
            by = found.breakdown(column)
        except InputError:
            continue
        if len(by.values) > 1 and (column == "document" or 2 * len(by.values) <= by.counts.sum()):
            sizes[column] = len(by.values)
    return sorted(sizes, key=lambda column: max(sizes[column], MOST_VALUES))


def explore_shares(found: Themes) -> Live | Html:
    """`plots.theme_shares` for any of the `grouping_columns`, and a link to save its table."""
    if not (columns := grouping_columns(found)):
        return caption("No column sorts these texts into groups, so there is nothing to compare.")

    def view(by: str) -> tuple[Any, Html]:
        link = downloads("theme-shares", {"csv": found.export("csv", by)})
        return plots.theme_shares(found, by), link

    return Live(view, {"by": dropdown("by", columns)})
