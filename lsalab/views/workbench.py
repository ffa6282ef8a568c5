"""A bench for the user's own documents: ask, see what changed, and see the themes."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from lsalab import themes
from lsalab.api import read_topic
from lsalab.document import BODY
from lsalab.errors import InputError
from lsalab.grouping import SECTION, has_outline
from lsalab.registry import ALL_METHODS
from lsalab.selection.method import Summarizer, label
from lsalab.text.sentences import EVERY_KIND
from lsalab.text.topic import Topic
from lsalab.views.columns import downloads, side_by_side
from lsalab.views.controls import Slider, dropdown, grid, labelled, limit_slider, query_box
from lsalab.views.fragments import Html, message_html
from lsalab.views.frames import caption
from lsalab.views.live import Live
from lsalab.views.loader import Loader
from lsalab.views.opening import Name, dataset_topics, locate
from lsalab.views.theme_report import themes_html

_NOTHING = "(nothing)"
_MAX_THEMES = 30
_EMPTY = "No documents are loaded. Upload some, or type a folder or file beside “documents”."


def _kind(include: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    return ", ".join(include) or "(the body only)", include


class Workbench(Live):
    """Starts on a topic, a corpus's first topic, or a folder or file. `methods` of your own join
    the built-in ones in both lists.

    `topic` is what is loaded, with the question and the limit as they are set.
    """

    def __init__(self, example: Topic | Name | None = None, *methods: Summarizer) -> None:
        own = {label(method): method for method in methods}
        # Built-in methods go by name, so that none is made, or fetches a model, until it is picked.
        self._methods: dict[str, Any] = {n: n for n in ALL_METHODS if n != "oracle"} | own
        start = example
        if start is not None and not isinstance(start, Topic):
            start = next(iter(dataset_topics(start)), None) or locate(start)
        self.loader = Loader(start, self._perform, self._forget_question)

        task = self.loader.topic or Topic(())
        self._unit, self._limit = task.budget.unit, limit_slider(task.budget)
        controls = {
            "query": query_box(task.query),
            self._unit: self._limit,
            "include": dropdown("include", [_kind(task.include)], "Use this kind of text too"),
            "outline": labelled(widgets.Checkbox(False), "outline", "A summary of each section"),
            "left": dropdown("method", self._methods),
            "right": dropdown("compare with", [_NOTHING, *self._methods]),
            "themes": Slider("count (0: auto)", 0, range(2, _MAX_THEMES + 1), "How many themes"),
            "by": dropdown("by", [_NOTHING], "Compare their shares"),
        }
        controls["right"].value = [_NOTHING, *own][-1]
        controls["left"].layout.flex = controls["right"].layout.flex = "1 1 0"
        summaries = [grid(controls["query"], self._limit, controls["outline"])]
        summaries.append(widgets.HBox([controls["left"], controls["right"]]))
        self.tabs = widgets.Tab(
            [widgets.VBox(summaries), grid(controls["themes"], controls["by"])],
            titles=["Summaries", "Themes"],
        )
        super().__init__(self._view, controls, self.loader, grid(controls["include"]), self.tabs)
        self.controls |= self.loader.controls
        self.tabs.observe(self.refresh, "selected_index")

    @property
    def topic(self) -> Topic:
        if self.loader.topic is None:
            raise InputError(_EMPTY)
        asked = {name: self.controls[name].value for name in ("query", "include", self._unit)}
        return read_topic(self.loader.topic, **asked)

    def _perform(self, action: Callable[[], str | None]) -> None:
        """Do the `action`, and show what it has to say above the view."""

        def view() -> Any:
            try:
                said = action()
            except InputError as error:
                return message_html(str(error), "alert"), self._view()
            return [said] if said else [], self._view()

        self._show(view)

    def _forget_question(self) -> None:
        self.controls["query"].value = ""

    def _offer_kinds(self, topic: Topic) -> None:
        """Those that the documents have, beside whatever is chosen."""
        include, chosen = self.controls["include"], self.controls["include"].value
        kinds = sorted({block.kind for block in topic.sentences.blocks} - {BODY})
        choices = dict.fromkeys([(), *((kind,) for kind in kinds), (EVERY_KIND,), chosen])
        include.options = list(map(_kind, choices))
        include.value = chosen

    def _summaries(self, topic: Topic) -> Html:
        outline, is_offered = self.controls["outline"], has_outline(topic)
        outline.layout.display = None if is_offered else "none"
        outline.value = outline.value and is_offered
        sides = (self.controls[side].value for side in ("left", "right"))
        methods = [self._methods[name] for name in sides if name != _NOTHING]
        return side_by_side(topic, *methods, in_full=True, by=SECTION if outline.value else None)

    def _themes(self, topic: Topic) -> Html:
        by, chosen = self.controls["by"], self.controls["by"].value
        metadata = (name for document in topic.documents[:1] for name in document.metadata)
        by.options = [_NOTHING, *(metadata if topic.documents[0].row else ["document"])]
        by.value = chosen if chosen in by.options else _NOTHING
        found = themes(topic, self.controls["themes"].value or None)
        column = None if by.value == _NOTHING else by.value
        files = {"md": found.export("markdown", column), "csv": found.export("csv", column)}
        markup = themes_html(found, found.breakdown(column) if column else None)
        markup += downloads("themes", files)
        if column:
            markup += downloads("labels", {"csv": found.export("csv")}, "Save each text's theme as")
        return Html(markup)

    def _view(self, **_: Any) -> Any:
        if self.loader.topic is None:
            return self.loader.shelf.notices, _EMPTY
        self._offer_kinds(topic := self.topic)
        view = self._themes if self.tabs.selected_index else self._summaries
        return caption(self.loader.shelf.description), view(topic)
