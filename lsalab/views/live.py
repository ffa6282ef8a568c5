"""Controls above a view that is redrawn in place."""

import base64
import inspect
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lsalab.errors import Notice
from lsalab.views import frames
from lsalab.views.controls import grid, labelled
from lsalab.views.fragments import Html, message_html
from lsalab.views.lifeline import HINT_OUTPUT, Lifeline, hint
from lsalab.views.messages import explain

_DPI = 90
_WORKING = "<progress></progress> Working. What is below is from the earlier settings."
_INTERRUPTED = "Interrupted. What is below is from the earlier settings; move a control to go on."
_STALE = '<div class="lsalab-stale" role="status">{}</div>'
# The mark waits a moment, so that a quick view does not flicker as its slider is dragged.
_STYLE = """
.lsalab-status .widget-html-content {height:1.6em;line-height:1.6em;font-size:.9em}
.lsalab-stale {animation:lsalab-wait .3s step-end}
@keyframes lsalab-wait {from {visibility:hidden}}
.lsalab-status:has(.lsalab-stale) ~ * {opacity:.35;transition:opacity 0s .3s}
.lsalab-live .widget-html-content {min-width:0;overflow-x:auto}
"""


def picture(ax: Axes) -> Html:
    """The figure that `ax` is in."""
    figure, file = ax.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.set_dpi(_DPI)
    # Unlike `savefig`, this lays out and draws in one pass.
    canvas = FigureCanvasAgg(figure)
    canvas.print_png(file, pil_kwargs={"compress_level": 1})
    width, height = canvas.get_width_height()
    # With its size stated and no wait for decoding, one frame replaces another without a blink.
    return Html(
        f'<img alt="plot" decoding="sync" width="{width}" height="{height}" '
        'style="display:block;max-width:100%;height:auto" '
        f'src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}">'
    )


def as_html(view: Callable[[], Any]) -> str:
    """What `view` returns or, since Jupyter hides a callback's traceback, why it failed."""
    open_before = set(plt.get_fignums())
    try:
        # Summaries and tables show their own notices.
        with warnings.catch_warnings(action="ignore", category=Notice):
            return _markup(view())
    except Exception as error:
        return message_html(explain(error), "alert")
    finally:
        for number in set(plt.get_fignums()) - open_before:
            plt.close(number)


def _markup(shown: Any) -> str:
    if isinstance(shown, pd.DataFrame):
        return frames.show(shown)
    if hasattr(shown, "_repr_html_"):
        return shown._repr_html_()
    if isinstance(shown, tuple | list):
        return "".join(map(_markup, shown))
    return picture(shown) if isinstance(shown, Axes) else message_html(str(shown))


class Live(widgets.VBox):
    """`view` takes each control's value by name, and returns axes, a table, a summary or a
    tuple of those. An error is shown in the view's place, and an outdated view is marked.

    The controls stand in a grid, or as `layout` has them. A widget that shows part of the view
    goes `below` the mark.
    """

    def __init__(
        self,
        view: Callable[..., Any],
        controls: Mapping[str, widgets.Widget],
        *layout: widgets.Widget,
        below: Sequence[widgets.Widget] = (),
    ) -> None:
        self.view, self.controls, self.output = view, dict(controls), widgets.HTML()
        self.status = widgets.HTML().add_class("lsalab-status")
        hidden = {"display": "none"}
        unseen = [widgets.HTML(f"<style>{_STYLE}</style>", layout=hidden), Lifeline(layout=hidden)]
        top = layout or [grid(*controls.values())]
        super().__init__([*unseen, *top, hint(), self.status, *below, self.output])
        self.add_class("lsalab-live")
        self._is_working = False
        for control in controls.values():
            control.observe(self.refresh, "value")
        self.refresh()

    def refresh(self, _: object = None) -> None:
        self._show(lambda: self.view(**{name: each.value for name, each in self.controls.items()}))

    def _show(self, view: Callable[[], Any]) -> None:
        # A view may itself set a control.
        if self._is_working:
            return
        self._is_working = True
        try:
            self.status.value = _STALE.format(_WORKING)
            self.output.value = as_html(view)
        except KeyboardInterrupt:
            self.status.value = _STALE.format(_INTERRUPTED)
            raise
        finally:
            self._is_working = False
        self.status.value = ""

    def still(self) -> str:
        """The view as plain HTML, which needs no kernel. A saved notebook does not keep it."""
        return self.output.value

    def _ipython_display_(self) -> None:
        display(HINT_OUTPUT, self._repr_mimebundle_(), raw=True)

    def __repr__(self) -> str:
        return f"Controls: {', '.join(self.controls)}"


def _control(name: str, span: Any, default: Any) -> widgets.Widget:
    if isinstance(span, np.ndarray):
        return labelled(widgets.SelectionSlider(options=span.tolist()), name)
    return labelled(widgets.interactive.widget_from_abbrev(span, default), name)


def live(view: Callable[..., Any], **ranges: Any) -> Live:
    """Sliders for `view`, written as for `ipywidgets.interact`: `live(draw, k=(1, 50))`.
    An array gives a slider over just its values.

    Examples
    --------
    >>> panel = lsalab.live(lambda k=2: f"{k} squared is {k * k}", k=(1, 9))
    >>> panel.controls["k"].value = 7
    >>> "7 squared is 49" in panel.output.value
    True
    """
    defaults = inspect.signature(view).parameters
    controls = {name: _control(name, span, defaults[name].default) for name, span in ranges.items()}
    return Live(view, controls)
