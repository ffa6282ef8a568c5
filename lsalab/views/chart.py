"""A scatter plot as a widget. Its script needs no library, so it works offline."""

from pathlib import Path

import anywidget
import traitlets


class Chart(anywidget.AnyWidget):
    """Draws `figure`: the axes' `titles`, and `series` that each have a `name`, a `colour`, a
    `mark` and `points`. A series of texts also has their `numbers`, `sources` and `texts`.

    `selected` lists the numbers of the texts that are selected.
    """

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")

    figure: traitlets.Dict = traitlets.Dict().tag(sync=True)
    selected = traitlets.List(traitlets.Int()).tag(sync=True)
