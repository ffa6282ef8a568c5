"""A bench for the user's own documents: two methods side by side, with sources and export."""

from pathlib import Path
from typing import Any

import ipywidgets as widgets

from lsalab.api import read_topic
from lsalab.methods import METHODS, Summarizer
from lsalab.methods.method import label
from lsalab.text.topic import Topic
from lsalab.views.columns import side_by_side
from lsalab.views.controls import Slider, grid, labelled, query_box
from lsalab.views.live import Live


class Workbench(Live):
    """Starts on the `example` topic. `methods` of your own join the built-in ones in both lists."""

    def __init__(self, example: Topic | None = None, *methods: Summarizer) -> None:
        built_in = {name: kind() for name, kind in METHODS.items() if name != "oracle"}
        self._methods: dict[str, Summarizer] = {
            **built_in,
            **{label(method): method for method in methods},
        }
        self._example, self._source = example, None
        self._topic: Topic | None = None

        upload = widgets.FileUpload(
            multiple=True, description="Upload files", tooltip="From this computer"
        )
        folder = widgets.Text(placeholder="A folder or file; press Enter", continuous_update=False)
        known = widgets.Text(placeholder="What you have read already", continuous_update=False)
        again = widgets.Button(description="Read again", tooltip="After the files have changed")
        names = list(self._methods)
        controls = {
            "upload": upload,
            "query": query_box(example.query if example else ""),
            "folder": labelled(folder, "folder"),
            "known": labelled(known, "known"),
            "words": Slider("words", (example and example.words) or 250, range(40, 401)),
            "left": labelled(widgets.Dropdown(options=names), "left"),
            "right": labelled(
                widgets.Dropdown(options=names, value=names[-1 if methods else 1]), "right"
            ),
        }
        # These run before the refresh that `Live` attaches to the same controls.
        upload.observe(
            lambda _: self._use({f["name"]: f["content"] for f in upload.value}), "value"
        )
        folder.observe(lambda _: self._use(_path(folder.value)), "value")
        known.observe(lambda _: self._use(self._source), "value")
        again.on_click(lambda _: self._use(self._source))
        again.on_click(self.refresh)
        rest = [control for control in controls.values() if control is not upload]
        super().__init__(self._view, controls, widgets.HBox([upload, again]), grid(*rest))

    def _use(self, source: Any) -> None:
        self._source, self._topic = source or None, None
        query = self.controls["query"]
        # The example's question is not about the user's documents.
        if source and self._example and query.value == self._example.query:
            query.value = ""

    def _view(self, known: str, query: str, words: int, left: str, right: str, **_: Any) -> Any:
        source = self._source or self._example
        if source is None:
            return "Upload files, or name a folder."
        if self._topic is None:
            self._topic = read_topic(source, known=_path(known))
        topic = read_topic(self._topic, query=query, words=words)
        methods = (self._methods[name] for name in (left, right))
        return [*topic.notices, side_by_side(topic, *methods, in_full=True)]


def _path(typed: str) -> Path | None:
    """File managers put quotation marks round a copied path."""
    return Path(name) if (name := typed.strip().strip("\"'")) else None
