"""The interactive map: point at a text to read it, and select some for their summary."""

import functools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from lsalab import themes
from lsalab.api import summarize
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.support import escaping
from lsalab.views.chart import Chart
from lsalab.views.controls import grid, labelled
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
_SOURCE_CHARACTERS, _TEXT_CHARACTERS = 60, 480
# The last colour, grey, is for all the smaller groups together.
_MAX_GROUPS = len(style.SERIES) - 1


def _label(text: str, characters: int) -> str:
    return escaping.one_line(style.shortened(text, characters))


def _series(name: str, places: np.ndarray, mark: str, colour: str) -> dict[str, Any]:
    shown = escaping.one_line(style.shortened(name))
    return {"name": shown, "points": places.T.tolist(), "mark": mark, "colour": colour}


class Map(Live):
    """`chart.selected` holds the numbers of the texts that are selected.

    The points are found again whenever one of the `asking` controls changes.
    """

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
        self._take(points := find_points())
        self._colours = {name: list(groups) for name, groups in colours.items()}
        for name, groups in self._colours.items():
            if len(groups) != len(points.texts):
                raise InputError(f"{name}: {len(groups)} colours for {len(points.texts)} texts")
        # Documents come first where each can have a colour of its own.
        documents = ["document"] if len(points.documents) else []
        are_few = 1 < len(set(points.documents)) <= _MAX_GROUPS
        usual = [*documents, "theme"] if are_few else ["theme", *documents]

        self._axes = {"x": widgets.Dropdown(), "y": widgets.Dropdown()}
        self._offer_axes(x, y)
        colour = widgets.Dropdown(options=list(dict.fromkeys([*colours, *usual])))
        choices = self._axes | {"colour": colour}
        for name, control in choices.items():
            labelled(control, name).style.description_width = "4em"
            control.layout.flex, control.layout.min_width = "1 1 13em", "0"
        row = widgets.HBox([*choices.values()], layout={"flex_flow": "row wrap"})
        rows = grid(*asking.values()), row
        super().__init__(self._view, {**asking, **choices}, *rows, below=self.chart)
        self.chart.observe(self.refresh, "selected")

    def _take(self, points: Points) -> None:
        if not points.vectors.any():
            raise InputError("there is nothing to map: every vector is zero")
        self.points, self._shown = points, np.flatnonzero(points.in_use)
        shown = self._shown.tolist()
        self._sources = {at: _label(points.cite(at), _SOURCE_CHARACTERS) for at in shown}
        self._texts = {at: _label(points.texts[at], _TEXT_CHARACTERS) for at in shown}
        self._drawn: tuple[Any, ...] | None = None
        self.__dict__.pop("_themes", None)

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
            self._take(self._find_points())
            self._offer_axes(*(each.value for each in self._axes.values()))
            self._asked, self.chart.layout.display = asked, None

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

    def _labels(self, numbers: list[int]) -> dict[str, Any]:
        """What is shown when the pointer is on each of these texts."""
        sources, texts = ([own[at] for at in numbers] for own in (self._sources, self._texts))
        return {"numbers": numbers, "sources": sources, "texts": texts}

    def _draw(self, x: int, y: int, colour: str) -> None:
        points, plane, legend = self.points, [x - 1, y - 1], self._legend(colour)
        B, queries = points.vectors[plane], points.queries[plane]
        series = [
            _series(name, B[:, held], "dot", paint) | self._labels(held.tolist())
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
        if settings != self._drawn:
            self._draw(*settings)
            self._drawn, self.chart.selected = settings, []
        points, selected = self.points, sorted(self.chart.selected)
        if not selected:
            return caption(_HINT)
        documents = [Document(points.cite(index), points.texts[index]) for index in selected]
        count = f"Selected: {len(documents):,} of {len(self._shown):,} {points.unit}s."
        return caption(count), summarize(documents, sentences=_SUMMARY_SENTENCES)

    def still(self) -> str:
        return as_html(self._plot)
