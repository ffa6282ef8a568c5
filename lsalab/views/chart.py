"""A plotly chart as a widget. The script comes from the installed package, so it works offline.

Plotly's own `FigureWidget` reports hovers and selections in one attribute, and a selection is
lost when the pointer meets a dot before the kernel has answered.
"""

from pathlib import Path

import anywidget
import traitlets


class Chart(anywidget.AnyWidget):
    """Draws `figure`, plotly's `data` and `layout`. `selected` lists the `customdata`, a whole
    number, of each point that is selected."""

    figure: traitlets.Dict = traitlets.Dict({"data": [], "layout": {}}).tag(sync=True)
    selected = traitlets.List(traitlets.Int()).tag(sync=True)

    def __init__(self) -> None:
        from plotly.offline import get_plotlyjs

        own = Path(__file__).with_suffix(".js").read_text("utf-8")
        self._esm = f"const module = {{exports: {{}}}};\n{get_plotlyjs()};\n{own}"
        super().__init__()
