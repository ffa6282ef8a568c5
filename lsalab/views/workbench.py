"""A bench for the user's own documents: two methods side by side, with sources and export."""

import base64
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from lsalab.api import read_topic
from lsalab.errors import InputError
from lsalab.evaluation.score_file import to_csv
from lsalab.methods import METHODS, Summarizer, resolve
from lsalab.methods.method import label
from lsalab.selection import Summary
from lsalab.text.topic import Topic
from lsalab.views import render
from lsalab.views.explorer import query_box, word_slider
from lsalab.views.frames import Html
from lsalab.views.live import Live, grid, labelled


def _downloads(summary: Summary) -> str:
    """The browser saves these, so the bench never writes or overwrites a file itself."""
    files = {
        "txt": render.summary_text(summary),
        "md": render.summary_markdown(summary),
        "html": render.summary_page(summary),
        "csv": "\ufeff" + to_csv(summary.to_frame()),
        "json": json.dumps(summary.to_dict(), indent=2),
    }
    links = (
        f'<a download="summary.{suffix}" style="color:#0072b2" href="data:application/octet-stream;'
        f'base64,{base64.b64encode(text.encode(errors="replace")).decode()}">{suffix}</a>'
        for suffix, text in files.items()
    )
    return f'<div style="font-size:.88em">Save as {" · ".join(links)}</div>'


def _column(method: str | Summarizer, topic: Topic, in_full: bool) -> str:
    summarizer = resolve(method)
    try:
        summary = replace(summarizer(topic), method=label(summarizer))
        content = render.summary_html(summary)
        content += _downloads(summary) + render.sources_html(summary) if in_full else ""
    except InputError as error:
        content = render.message_html(f"{label(summarizer)}: {error}")
    return f'<div style="flex:1;min-width:0">{content}</div>'


def side_by_side(topic: Topic, *methods: str | Summarizer, in_full: bool = False) -> Html:
    """A column for each method's summary and, `in_full`, its sources and links to save it."""
    columns = "".join(_column(method, topic, in_full) for method in methods)
    return Html(f'<div style="display:flex;gap:2em">{columns}</div>')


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
            "words": word_slider((example and example.words) or 250),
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
