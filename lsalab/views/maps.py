"""The interactive map: point at a text to read it, and select some for their summary."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

from lsalab.api import summarize
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.support.escaping import one_line
from lsalab.views.controls import dropdown, grid
from lsalab.views.fragments import shortened
from lsalab.views.frames import caption
from lsalab.views.live import Live, as_html
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import scatter
from lsalab.views.points import MAX_GROUPS, Points

_HINT = (
    "Point at a dot to read it, or drag round some for their summary. "
    "The buttons above the map zoom and pan."
)
_SUMMARY_SENTENCES = 4


class Chart(anywidget.AnyWidget):
    """Draws `figure`: the axes' `titles`, and `series` that each have a `name`, a `colour`, a
    `mark` and `points`. A series of texts also has their `numbers`, `sources` and `texts`.

    `selected` lists the numbers of the texts that are selected. It works offline.
    """

    _esm = Path(__file__).with_name("chart.js").read_text("utf-8")
    _css = Path(__file__).with_name("chart.css").read_text("utf-8")

    figure: traitlets.Dict = traitlets.Dict().tag(sync=True)
    selected = traitlets.List(traitlets.Int()).tag(sync=True)


def _series(name: str, places: np.ndarray, mark: str, colour: str) -> dict[str, Any]:
    shown = one_line(shortened(name))
    return {"name": shown, "points": places.T.tolist(), "mark": mark, "colour": colour}


class Map(Live):
    """The points are found again whenever one of the `asking` controls changes."""

    def __init__(
        self,
        find_points: Callable[[], Points],
        colours: Mapping[str, Sequence[object]],
        x: int,
        y: int,
        asking: Mapping[str, widgets.Widget],
    ) -> None:
        self._find_points, self._asking, self.chart = find_points, asking, Chart()
        self._asked: list[Any] | None = [each.value for each in asking.values()]
        self.points = points = find_points()
        self._drawn: tuple[Any, ...] | None = None
        self._colours = {name: list(groups) for name, groups in colours.items()}
        for name, groups in self._colours.items():
            if len(groups) != len(points.texts):
                raise InputError(f"{name}: {len(groups)} colours for {len(points.texts)} texts")
        # Documents come first where each can have a colour of its own.
        documents = ["document"] if len(points.documents) else []
        are_few = 1 < len(set(points.documents)) <= MAX_GROUPS
        usual = [*documents, "theme"] if are_few else ["theme", *documents]

        self._axes = {name: dropdown(name, [1]) for name in "xy"}
        self._offer_axes(x, y)
        choices = self._axes | {"colour": dropdown("colour", dict.fromkeys([*colours, *usual]))}
        for control in choices.values():
            control.style.description_width = "4em"
            control.layout.flex, control.layout.min_width = "1 1 13em", "0"
        row = widgets.HBox([*choices.values()], layout={"flex_flow": "row wrap"})
        rows = grid(*asking.values()), row
        super().__init__(self._view, {**asking, **choices}, *rows, below=[self.chart])
        self.chart.observe(self.refresh, "selected")

    def _offer_axes(self, x: int, y: int) -> None:
        axes = [(name, number) for number, name in enumerate(self.points.dimensions, 1)]
        y = min(y, len(axes))
        x = x if x <= len(axes) and x != y else 1
        for control, number in zip(self._axes.values(), (x, y), strict=True):
            control.options = axes
            control.value = number

    def _follow_question(self) -> None:
        if (asked := [each.value for each in self._asking.values()]) != self._asked:
            # A question that is refused must not leave the last one's map.
            self._asked, self.chart.layout.display = None, "none"
            self.points = self._find_points()
            self._offer_axes(*(each.value for each in self._axes.values()))
            self._asked, self.chart.layout.display = asked, None

    def _legend(self, colour: str) -> dict[str, np.ndarray]:
        """The largest groups in the order in which they appear, and then the rest as one."""
        points = self.points
        if colour == "theme" and colour not in self._colours:
            groups = np.array(points.themes, object)
        else:
            every = self._colours.get(colour, points.documents)
            groups = np.array([str(every[at]) for at in points.shown.tolist()], object)
        sizes = Counter(groups[groups != style.OTHERS])
        largest = dict(sizes.most_common(MAX_GROUPS))
        members = {name: groups == name for name in sizes if name in largest}
        if (rest := ~np.isin(groups, [*largest])).any():
            members[style.OTHERS] = rest
        return {name: points.shown[held] for name, held in members.items()}

    def _draw(self, x: int, y: int, colour: str) -> None:
        points, plane, legend = self.points, [x - 1, y - 1], self._legend(colour)
        B, queries = points.vectors[plane], points.queries[plane]
        series = [
            _series(name, B[:, held], "dot", paint) | points.labels(held.tolist())
            for (name, held), paint in zip(legend.items(), style.group_colours(legend), strict=True)
        ]
        marks = [
            _series("chosen", B[:, list(points.chosen)], "diamond", style.INK),
            _series("query", queries, "star", style.RED),
        ]
        series += [each for each in marks if each["points"]]
        titles = [f"dimension {points.dimensions[number]}" for number in plane]
        self.chart.figure = {"series": series, "titles": titles}
        self._plot = lambda: scatter(B, legend, points.chosen, queries, titles)

    def _view(self, **_: Any) -> Any:
        self._follow_question()
        settings = tuple(self.controls[name].value for name in ("x", "y", "colour"))
        if (self.points, settings) != self._drawn:
            self._draw(*settings)
            self._drawn, self.chart.selected = (self.points, settings), []
        points, selected = self.points, sorted(self.chart.selected)
        if not selected:
            return caption(_HINT)
        documents = [Document(points.sources[index], points.texts[index]) for index in selected]
        count = f"Selected: {len(documents):,} of {len(points.shown):,} {points.unit}s."
        return caption(count), summarize(documents, sentences=_SUMMARY_SENTENCES)

    def still(self) -> str:
        return as_html(self._plot)
