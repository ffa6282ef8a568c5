"""The interactive map: point at a text to read it, and select some for their summary."""

import functools
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from lsalab import themes
from lsalab.api import summarize
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.support import escaping
from lsalab.views.chart import Chart
from lsalab.views.controls import labelled
from lsalab.views.frames import caption
from lsalab.views.live import Live, as_html
from lsalab.views.plots import style
from lsalab.views.plots.dimensions import scatter
from lsalab.views.points import Points

_HINT = (
    "Point at a dot to read it, or drag round some for their summary. "
    "The buttons above the map zoom and pan."
)
_SUMMARY_SENTENCES = 4
_HOVER_LINE, _HOVER_LINES = 60, 8
# Past this a browser is slow to draw each point as an element, and WebGL takes over.
_MOST_ELEMENTS = 5000
# The last colour, grey, is for all the smaller groups together.
_MAX_GROUPS = len(style.SERIES) - 1
_RING = {"symbol": "diamond-open", "size": 14, "color": style.INK}
_STAR = {"symbol": "star", "size": 16, "color": style.RED}
_AXIS = {"zerolinecolor": style.GREY, "showgrid": False, "ticks": "outside", "automargin": True}
_LAYOUT = {
    "height": 460,
    "margin": {"l": 60, "r": 10, "t": 30, "b": 45},
    "dragmode": "select",
    "hovermode": "closest",
    "hoverlabel": {"align": "left", "bgcolor": "white", "font": {"color": style.INK}},
    "legend": {"font": {"size": 11}},
}


class Map(Live):
    """`chart.selected` holds the numbers of the texts that are selected."""

    def __init__(
        self, points: Points, colours: Mapping[str, Sequence[object]], x: int, y: int
    ) -> None:
        self.points, self.chart = points, Chart()
        self._shown = np.flatnonzero(points.in_use)
        if not points.vectors.any():
            raise InputError("there is nothing to map: every vector is zero")
        self._hovers = {index: self._hover(index) for index in self._shown.tolist()}
        self._colours = {name: list(groups) for name, groups in colours.items()}
        for name, groups in self._colours.items():
            if len(groups) != len(points.texts):
                raise InputError(f"{name}: {len(groups)} colours for {len(points.texts)} texts")
        # Documents come first where each can have a colour of its own.
        documents = ["document"] if len(points.documents) else []
        are_few = 1 < len(set(points.documents)) <= _MAX_GROUPS
        usual = [*documents, "theme"] if are_few else ["theme", *documents]
        self._drawn: dict[str, Any] = {}

        axes = [(name, number) for number, name in enumerate(points.dimensions, 1)]
        y = min(y, len(axes))
        choices = {
            "x": widgets.Dropdown(options=axes, value=x if x <= len(axes) and x != y else 1),
            "y": widgets.Dropdown(options=axes, value=y),
            "colour": widgets.Dropdown(options=list(dict.fromkeys([*colours, *usual]))),
        }
        for name, control in choices.items():
            labelled(control, name).style.description_width = "4em"
            control.layout.flex = "1 1 0"
        super().__init__(self._view, choices, widgets.HBox([*choices.values()]), below=self.chart)
        self.chart.observe(self.refresh, "selected")

    def _hover(self, index: int) -> str:
        text = self.points.texts[index][: 2 * _HOVER_LINE * _HOVER_LINES]
        lines = textwrap.wrap(text, _HOVER_LINE, max_lines=_HOVER_LINES, placeholder=" …")
        source = escaping.chart(style.shortened(self.points.cite(index), _HOVER_LINE))
        return "<br>".join([f"<b>{source}</b>", *map(escaping.chart, lines)])

    @functools.cached_property
    def _themes(self) -> list[str]:
        """Found when they are first asked for, and no more than there are colours."""
        texts = [self.points.texts[index] for index in self._shown.tolist()]
        try:
            found = themes(text=texts, unit="document")
            if len(found) > _MAX_GROUPS:
                found = themes(text=texts, count=_MAX_GROUPS, unit="document")
        except InputError:
            return [style.OTHERS] * len(texts)
        names = [*found.names, style.OTHERS]
        return [names[label] for label in found.labels]

    def _groups(self, colour: str) -> Sequence[object]:
        """Each shown text's."""
        if colour == "theme" and colour not in self._colours:
            return self._themes
        every = self._colours.get(colour, self.points.documents)
        return [every[index] for index in self._shown.tolist()]

    def _legend(self, colour: str) -> dict[str, np.ndarray]:
        """The largest groups in the order in which they appear, and then the rest as one."""
        groups = np.array(list(map(str, self._groups(colour))), object)
        sizes = Counter(groups[groups != style.OTHERS])
        largest = dict(sizes.most_common(_MAX_GROUPS))
        members = {name: groups == name for name in sizes if name in largest}
        if (rest := ~np.isin(groups, [*largest])).any():
            members[style.OTHERS] = rest
        return {name: self._shown[held] for name, held in members.items()}

    def _draw(self, x: int, y: int, colour: str) -> None:
        points, plane, legend = self.points, [x - 1, y - 1], self._legend(colour)
        B, queries = points.vectors[plane], points.queries[plane]
        kind = "scatter" if len(self._shown) <= _MOST_ELEMENTS else "scattergl"

        def trace(name: str, places: np.ndarray, marker: Any, **more: Any) -> dict[str, Any]:
            across, up = places.tolist()
            shape = {"type": kind, "mode": "markers", "marker": marker, "x": across, "y": up}
            return {"name": escaping.chart(style.shortened(name)), **shape, **more}

        traces = [
            trace(name, B[:, held], {"color": paint, "size": 7}, hoverinfo="text")
            | {"customdata": held.tolist(), "hovertext": [self._hovers[index] for index in held]}
            for (name, held), paint in zip(legend.items(), style.group_colours(legend), strict=True)
        ]
        marks = (("chosen", B[:, list(points.chosen)], _RING), ("query", queries, _STAR))
        traces += [trace(*mark, hoverinfo="skip") for mark in marks if mark[1].size]
        titles = [f"dimension {points.dimensions[number]}" for number in plane]
        across, up = (_AXIS | {"title": {"text": escaping.chart(title)}} for title in titles)
        self.chart.figure = {"data": traces, "layout": _LAYOUT | {"xaxis": across, "yaxis": up}}
        self._picture = as_html(lambda: scatter(B, legend, points.chosen, queries, titles))

    def _view(self, **settings: Any) -> Any:
        if settings != self._drawn:
            self._draw(**settings)
            self._drawn, self.chart.selected = settings, []
        points, selected = self.points, sorted(self.chart.selected)
        if not selected:
            return caption(_HINT)
        documents = [Document(points.cite(index), points.texts[index]) for index in selected]
        count = f"Selected: {len(documents):,} of {len(self._shown):,} {points.unit}s."
        return caption(count), summarize(documents, sentences=_SUMMARY_SENTENCES)

    def _settings(self) -> dict[str, Any]:
        return {"colour": self.controls["colour"].value}

    def _still(self) -> str:
        return self._picture + (self.output.value if self.chart.selected else "")
