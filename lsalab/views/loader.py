"""The upper half of the bench: controls that add, list, reread and remove files."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from lsalab import bundled
from lsalab.language.languages import NAMES
from lsalab.text.topic import Topic
from lsalab.views.controls import grid, labelled
from lsalab.views.messages import first_few
from lsalab.views.opening import locate
from lsalab.views.shelf import Batch, Shelf, Source, in_bench_terms

_AUTOMATIC = ("automatic", None)
_LISTED_ROWS, _COLUMN_ROWS = 7, 4
_KEEP = "add to what is loaded"

# It may return something to tell the user.
Action = Callable[..., str | None]


def _language_name(code: str) -> str:
    return NAMES[code].title()


class Loader(widgets.VBox):
    """Whatever a control asks for is handed to `perform`, since reading can be slow or can fail.

    `topic` holds what is loaded, or is None. `on_new_start` is called when files are replaced.
    """

    def __init__(
        self,
        start: Topic | Path | None,
        perform: Callable[[Action], None],
        on_new_start: Callable[[], None],
    ) -> None:
        self.shelf, self._on_new_start = Shelf(), on_new_start
        self.topic: Topic | None = None
        self._listed: list[tuple[Batch, str]] = []

        def when(action: Action, *given: Any) -> Callable[[object], None]:
            def act() -> str | None:
                try:
                    return action(*given)
                finally:
                    self._synchronize()

            return lambda _: perform(act)

        self.controls: dict[str, widgets.Widget] = {}
        rows = []
        for is_known, (path, upload, title, hint) in enumerate(
            [
                ("folder", "upload", "documents", "A folder or file; press Enter"),
                (
                    "known",
                    "upload_known",
                    "known",
                    "What you have read already, to see what changed",
                ),
            ]
        ):
            box = labelled(widgets.Text(placeholder=hint, continuous_update=False), title)
            button = widgets.FileUpload(multiple=True, description=f"Upload {title}")
            box.layout.flex, button.layout.width = "1", "15em"
            box.observe(when(self._add_typed, box, bool(is_known)), "value")
            button.observe(when(self._add_uploaded, button, bool(is_known)), "value")
            self.controls |= {path: box, upload: button}
            rows.append(widgets.HBox([box, button]))

        languages = sorted((_language_name(code), code) for code in NAMES)
        options = {
            "language": widgets.Dropdown(options=[_AUTOMATIC, *languages], index=0),
            "text_column": widgets.SelectMultiple(rows=_COLUMN_ROWS),
            "encoding": widgets.Text(placeholder="automatic", continuous_update=False),
            "keep": widgets.Checkbox(False),
        }
        for name, control in options.items():
            labelled(control, name.replace("_", " "))
        labelled(options["keep"], _KEEP, "Or else new documents replace the old")
        options["text_column"].tooltip = "Ctrl-click to choose several, or none"
        options["language"].observe(when(lambda: None), "value")
        options["text_column"].observe(when(self._read_again), "value")
        options["encoding"].observe(when(self._read_again), "value")

        loaded = labelled(widgets.SelectMultiple(), "loaded", "Select files to remove them")
        loaded.layout.flex = "1"
        actions = {"Remove selected": self._remove, "Clear": self._clear}
        actions["Read again"] = self._read_again
        self.buttons = {name: widgets.Button(description=name) for name in actions}
        for name, button in self.buttons.items():
            button.on_click(when(actions[name]))
            button.layout.width = "15em"
        self.controls |= options | {"loaded": loaded}
        listing = widgets.HBox([loaded, widgets.VBox([*self.buttons.values()])])
        super().__init__([*rows, listing, grid(*options.values())])

        if isinstance(start, Path):
            self._add(start, is_known=False)
        elif start:
            is_example = Path(start.documents[0].source).is_relative_to(bundled.SAMPLE)
            for is_known, documents in ((False, start.documents), (True, start.known)):
                if documents:
                    self.shelf.add(batch := Batch(documents, is_known, is_example))
                    batch.read(**self._options())
            self.shelf[0].notices = start.notices
        self._synchronize()
        # This one has its title too.
        self.topic = start if isinstance(start, Topic) else self.topic

    def _options(self) -> dict[str, Any]:
        return {name: self.controls[name].value or None for name in ("text_column", "encoding")}

    def _add_typed(self, box: widgets.Text, is_known: bool) -> str | None:
        if not box.value.strip():
            return None
        said = self._add(locate(box.value), is_known)
        box.value = ""
        return said

    def _add_uploaded(self, button: widgets.FileUpload, is_known: bool) -> str | None:
        files = {file["name"]: file["content"] for file in button.value}
        if not files:
            return None
        # Emptied, so that the same file can be uploaded again.
        button.value = ()
        if self._replaces(is_known):
            return self._add(files, is_known)
        names = {name: self.shelf.free_name(name, files[name], known=is_known) for name in files}
        self._add({names[name]: content for name, content in files.items()}, is_known)
        renamed = [f"Another {a} is loaded, so this is {b}." for a, b in names.items() if a != b]
        return " ".join(renamed)

    def _replaces(self, is_known: bool) -> bool:
        return not (is_known or self.controls["keep"].value)

    def _add(self, source: Source, is_known: bool) -> str | None:
        batch = Batch(source, is_known)
        if self._replaces(is_known):
            return self._replace(batch)
        batch.read(**self._options())
        self.shelf.add(batch)
        self._drop_example()
        return None

    def _replace(self, batch: Batch) -> str | None:
        """Known files stay, and files with no text in them replace nothing."""
        own = [each for each in self.shelf if not each.is_example]
        known = [each for each in own if each.is_known]
        old = [each.name_of(name) for each in own if not each.is_known for name in each.files]
        # Options that were set for files that are going say nothing of the new ones.
        if old and not known:
            batch.read(text_column=None, encoding=None)
        if batch.has_text:
            self._reset_options()
        else:
            batch.read(**self._options())
        if not batch.has_text:
            causes = map(in_bench_terms, first_few(batch.notices))
            return f"Not loaded: {'; '.join(causes)}"
        if len(self.shelf) > len(known):
            self._on_new_start()
        self.shelf[:] = [*known, batch]
        others = f" and {len(old) - 1:,} more" if old[1:] else ""
        return f"This replaces {old[0]}{others}. To keep files, tick “{_KEEP}”." if old else None

    def _remove(self) -> None:
        for place in self.controls["loaded"].index:
            batch, name = self._listed[place]
            batch.remove([name])
        self.shelf[:] = [batch for batch in self.shelf if batch.files]

    def _reset_options(self) -> None:
        for name, automatic in {"language": None, "text_column": (), "encoding": ""}.items():
            self.controls[name].value = automatic

    def _clear(self) -> None:
        self.shelf.clear()
        self._reset_options()
        self._on_new_start()

    def _drop_example(self) -> None:
        """It goes as soon as the user has documents to put in its place."""
        own = [batch for batch in self.shelf if not batch.is_example]
        if len(own) < len(self.shelf) and any(b.has_text and not b.is_known for b in own):
            self.shelf[:] = own
            self._on_new_start()

    def _read_again(self) -> None:
        for batch in self.shelf:
            batch.read(**self._options())
        self._drop_example()

    def _synchronize(self) -> None:
        """Make the topic, the list and the choice of columns agree with the shelf."""
        column, self.topic = self.controls["text_column"], None
        chosen = column.value
        column.options = list(dict.fromkeys([*self.shelf.columns, *chosen]))
        column.value, column.layout.display = chosen, None if column.options else "none"
        try:
            if documents := self.shelf.documents(known=False):
                known, language = self.shelf.documents(known=True), self.controls["language"].value
                notices = tuple(first_few(self.shelf.notices))
                self.topic = Topic(documents, known=known, language=language or "", notices=notices)
        finally:
            self._list()

    def _lines(self, *, known: bool) -> Iterator[str]:
        documents = self.shelf.documents(known=known)
        language = self.controls["language"].value or ""
        codes = iter(Topic(documents, language=language).languages)
        for batch, name in self.shelf.files(known=known):
            count = len(batch.files[name])
            found = Counter(itertools.islice(codes, count)).most_common()
            facts = [_language_name(code) for code, _ in found] or ["not read"]
            facts += [f"{count:,} documents"] if count > 1 else []
            roles = {"[example]": batch.is_example, "[known]": known}
            name = " ".join([*filter(roles.get, roles), batch.name_of(name)])
            yield f"{name} ({', '.join(facts)})"

    def _list(self) -> None:
        self._listed = self.shelf.files(known=False) + self.shelf.files(known=True)
        lines = [*self._lines(known=False), *self._lines(known=True)]
        loaded = self.controls["loaded"]
        loaded.index, loaded.rows = (), min(max(len(lines), len(self.buttons) + 2), _LISTED_ROWS)
        loaded.options = lines
