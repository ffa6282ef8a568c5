"""The controls of every view. They share one shape, so that they line up in a grid."""

import importlib.util
import math
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from lsalab.selection.method import Parameter, parameters
from lsalab.text.budget import Budget
from lsalab.text.entities import SPACY_MODEL

_MAX_STOPS = 400
# With fewer words, the sentences that answer a question may all be too long.
_LIMIT_STOPS = {"words": range(40, 401), "sentences": range(1, 21)}
# Each upper bound with its lower one, and the least that it can usefully be. At 0 it is off.
_RANGES = {"ngram_max": ("ngram_min", 2), "max_length": ("min_length", 10)}


def labelled(control: widgets.Widget, name: str, tooltip: str = "") -> widgets.Widget:
    control.description, control.tooltip = name, tooltip or name
    control.layout.width = "auto"
    control.style.description_width = "8.5em"
    return control


def dropdown(name: str, options: Iterable[Any], tooltip: str = "") -> widgets.Widget:
    return labelled(widgets.Dropdown(options=list(options), index=0), name, tooltip)


def grid(*controls: widgets.Widget) -> widgets.GridBox:
    columns = "repeat(auto-fill, minmax(min(23em, 100%), 1fr))"
    return widgets.GridBox(controls, layout=widgets.Layout(grid_template_columns=columns))


class Slider(widgets.HBox):
    """A slider over `stops`, and a box that takes any number exactly as it is typed.

    The readout of ipywidgets' own slider would move a typed number into the slider's range.
    """

    value = traitlets.Any()

    def __init__(
        self, name: str, value: float, stops: Iterable[float], tooltip: str = "", **options: Any
    ) -> None:
        self.stops = sorted({*stops, value})
        self.handle = widgets.IntSlider(max=len(self.stops) - 1, readout=False, **options)
        labelled(self.handle, name, tooltip).layout.flex = "1"
        kind = widgets.IntText if isinstance(value, int) else widgets.FloatText
        self.box = kind(value, layout={"width": "5.5em"}, tooltip=f"Type a value for {name}")
        super().__init__([self.handle, self.box], value=value)
        traitlets.link((self, "value"), (self.box, "value"))
        self.observe(self._place_handle, "value")
        self._place_handle()
        self.handle.observe(self._follow_handle, "value")

    def _nearest_stop(self) -> int:
        return int(np.abs(np.subtract(self.stops, self.value)).argmin())

    def _place_handle(self, _: object = None) -> None:
        self.handle.value = self._nearest_stop()

    def _follow_handle(self, _: object) -> None:
        if self.handle.value != self._nearest_stop():
            self.value = self.stops[self.handle.value]


def _stops(each: Parameter, value: float, gap: float) -> list[float]:
    """Round numbers over the parameter's range, less those between 0 and `gap`."""
    low = each.low if math.isfinite(each.low) else min(2 * value, 0)
    high = max(each.slider_high or each.high, value)
    high = high if math.isfinite(high) else max(3 * abs(value), 1)
    digits = -math.ceil(math.log10((high - low or 1) / _MAX_STOPS))
    stops = np.linspace(low, high, _MAX_STOPS + 1).round(digits).clip(low, high)
    return [type(value)(stop) for stop in stops if not 0 < stop < gap]


def _control(name: str, each: Parameter, value: Any, *, continuous: bool) -> widgets.Widget:
    if isinstance(value, bool):
        control = widgets.Checkbox(value)
    elif each.choices:
        choices = list(each.choices)
        if "spacy" in choices and value != "spacy" and not importlib.util.find_spec(SPACY_MODEL):
            choices.remove("spacy")
        control = widgets.Dropdown(options=choices, value=value)
    elif isinstance(value, str):
        control = widgets.Text(value, continuous_update=False)
    else:
        stops = _stops(each, value, gap=_RANGES[name][1] if name in _RANGES else 0)
        return Slider(name, value, stops, each.help, continuous_update=continuous)
    return labelled(control, name, each.help)


def _keep_in_order(low: Slider, high: Slider) -> None:
    """The end of a range that is moved pushes the other ahead of it."""

    def push(change: Mapping[str, Any]) -> None:
        if 0 < high.value < low.value:
            (high if change["owner"] is low else low).value = change["new"]

    low.observe(push, "value")
    high.observe(push, "value")


def setting_controls(method: Any, *, continuous: bool) -> dict[str, widgets.Widget]:
    """A control for each of `method`'s settings. A `continuous` slider acts during a drag."""
    controls = {
        name: _control(name, each, getattr(method, name), continuous=continuous)
        for name, each in parameters(method).items()
        if isinstance(getattr(method, name), int | float | str)
    }
    for high, (low, _) in _RANGES.items():
        if high in controls and low in controls:
            _keep_in_order(controls[low], controls[high])
    return controls


def limit_slider(budget: Budget, *, continuous: bool = True) -> Slider:
    """For a summary's limit, in the `budget`'s own unit."""
    stops = _LIMIT_STOPS[budget.unit]
    tooltip = f"The limit, in {budget.unit}"
    return Slider(budget.unit, int(budget.size), stops, tooltip, continuous_update=continuous)


def query_box(query: str) -> widgets.Widget:
    box = widgets.Text(query, placeholder="Ask a question and press Enter", continuous_update=False)
    box.layout.grid_area = "auto / 1 / auto / -1"
    return labelled(box, "query")
