"""Controls above a view that is redrawn in place."""

import base64
import inspect
import io
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lsalab.errors import InputError, Notice
from lsalab.views import frames
from lsalab.views.render import message_html

_DPI = 90


def labelled(control: widgets.Widget, name: str, tooltip: str = "") -> widgets.Widget:
    """Every control has the same shape, so that they line up in a grid."""
    control.description, control.tooltip = name, tooltip or name
    control.layout.width = "auto"
    control.style.description_width = "8.5em"
    return control


def grid(*controls: widgets.Widget) -> widgets.GridBox:
    columns = "repeat(auto-fill, minmax(23em, 1fr))"
    return widgets.GridBox(controls, layout=widgets.Layout(grid_template_columns=columns))


def picture(ax: Axes, overlay: Callable[[], str] = str) -> frames.Html:
    """The figure that `ax` is in. `overlay` is called once the figure has been laid out."""
    figure, file = ax.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.set_dpi(_DPI)
    # Unlike `savefig`, this lays out and draws in one pass.
    canvas = FigureCanvasAgg(figure)
    canvas.print_png(file, pil_kwargs={"compress_level": 1})
    width, height = canvas.get_width_height()
    # With its size stated and no wait for decoding, one frame replaces another without a blink.
    image = (
        f'<img alt="plot" decoding="sync" width="{width}" height="{height}" '
        'style="display:block;max-width:100%;height:auto" '
        f'src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}">'
    )
    box = "position:relative;width:fit-content"
    return frames.Html(f'<div style="{box}">{image}{overlay()}</div>')


def _as_html(shown: Any) -> str:
    if isinstance(shown, tuple | list):
        return "".join(map(_as_html, shown))
    if isinstance(shown, Axes):
        return picture(shown)
    if isinstance(shown, pd.DataFrame):
        return frames.show(shown)
    return shown._repr_html_() if hasattr(shown, "_repr_html_") else message_html(str(shown))


class Live(widgets.VBox):
    """`view` takes each control's value by name, and returns axes, a table, a summary or a
    tuple of those. An error is shown in the view's place."""

    def __init__(
        self, view: Callable[..., Any], controls: Mapping[str, widgets.Widget], *layout: Any
    ) -> None:
        self.view, self.controls, self.output = view, dict(controls), widgets.HTML()
        super().__init__([*(layout or [grid(*controls.values())]), self.output])
        for control in controls.values():
            control.observe(self.refresh, "value")
        self.refresh()

    def refresh(self, _: object = None) -> None:
        open_before = set(plt.get_fignums())
        try:
            with warnings.catch_warnings():
                # Summaries and tables show their own notices.
                warnings.simplefilter("ignore", Notice)
                values = {name: control.value for name, control in self.controls.items()}
                self.output.value = _as_html(self.view(**values))
        except InputError as error:
            self.output.value = message_html(str(error))
        except Exception as error:
            # Jupyter would put the traceback of a callback where nobody looks.
            self.output.value = message_html(f"{type(error).__name__}: {error}")
        finally:
            for number in set(plt.get_fignums()) - open_before:
                plt.close(number)

    def __repr__(self) -> str:
        return f"Run this cell to get its controls: {', '.join(self.controls)}"


def live(view: Callable[..., Any], **ranges: Any) -> Live:
    """Sliders for `view`, written as for `ipywidgets.interact`: `live(draw, k=(1, 50))`."""
    defaults = inspect.signature(view).parameters
    controls = {
        name: labelled(widgets.interactive.widget_from_abbrev(span, defaults[name].default), name)
        for name, span in ranges.items()
    }
    return Live(view, controls)
