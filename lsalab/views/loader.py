"""The upper half of the bench: controls that add, list, reread and remove files."""

import itertools
from collections import Counter
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from lsalab import bundled
from lsalab.language.languages import NAMES
from lsalab.text.topic import Topic
from lsalab.views.controls import dropdown, grid, labelled
from lsalab.views.messages import first_few
from lsalab.views.opening import locate
from lsalab.views.shelf import Batch, Shelf, Source

_LISTED_ROWS, _COLUMN_ROWS = 7, 4
_BUTTON = {"width": "15em"}
_KEEP = "add to what is loaded"
_PATH_HINT = "A folder or file; press Enter"
_COLUMN_HINT = "Ctrl-click to choose several, or none"
_KNOWN_HINT = "What you have read already, to see what changed"

# It may return something to tell the user.
Action = Callable[..., str | None]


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
        self.shelf, self._perform, self._on_new_start = Shelf(), perform, on_new_start
        self.topic: Topic | None = None
        self.controls: dict[str, widgets.Widget] = {}
        rows = [
            self._adding("folder", "upload", "documents", _PATH_HINT, is_known=False),
            self._adding("known", "upload_known", "known", _KNOWN_HINT, is_known=True),
        ]

        languages = sorted((name.title(), code) for code, name in NAMES.items())
        columns = widgets.SelectMultiple(rows=_COLUMN_ROWS)
        encoding = widgets.Text(placeholder="automatic", continuous_update=False)
        options = {
            "language": dropdown("language", [("automatic", None), *languages]),
            "text_column": labelled(columns, "text column", _COLUMN_HINT),
            "encoding": labelled(encoding, "encoding"),
            "keep": labelled(widgets.Checkbox(), _KEEP, "Or else new documents replace the old"),
        }
        options["language"].observe(self._handler(lambda: None), "value")
        columns.observe(self._handler(self._read_again), "value")
        encoding.observe(self._handler(self._read_again), "value")

        loaded = labelled(widgets.SelectMultiple(), "loaded", "Select files to remove them")
        loaded.layout.flex = "1"
        actions = {"Remove selected": self._remove, "Clear": self._clear}
        actions["Read again"] = self._read_again
        self.buttons = {name: widgets.Button(description=name, layout=_BUTTON) for name in actions}
        for name, button in self.buttons.items():
            button.on_click(self._handler(actions[name]))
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

    def _handler(self, action: Action, *given: Any) -> Callable[[object], None]:
        def act() -> str | None:
            try:
                return action(*given)
            finally:
                self._synchronize()

        return lambda _: self._perform(act)

    def _adding(self, path: str, upload: str, title: str, hint: str, is_known: bool) -> widgets.Box:
        """A box and a button, which are named `path` and `upload` among the `controls`."""
        box = labelled(widgets.Text(placeholder=hint, continuous_update=False), title)
        box.layout.flex = "1"
        box.observe(self._handler(self._add_typed, box, is_known), "value")
        button = widgets.FileUpload(multiple=True, description=f"Upload {title}", layout=_BUTTON)
        button.observe(self._handler(self._add_uploaded, button, is_known), "value")
        self.controls |= {path: box, upload: button}
        return widgets.HBox([box, button])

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
        """Known files are never replaced, and files with no text in them replace nothing."""
        batch, replaces = Batch(source, is_known), self._replaces(is_known)
        own = [each for each in self.shelf if not each.is_example]
        going = [each for each in own if replaces and not each.is_known]
        # Options that were set for files that are going say nothing of the new ones.
        if going and going == own:
            batch.read(text_column=None, encoding=None)
        if batch.has_text:
            self._reset_options()
        else:
            batch.read(**self._options())
        if replaces and not batch.has_text:
            return f"Not loaded: {'; '.join(first_few(batch.notices))}"
        old = [each.name_of(name) for each in going for name in each.files]
        self.shelf.add(batch)
        self._make_way(going)
        others = f" and {len(old) - 1:,} more" if old[1:] else ""
        return f"This replaces {old[0]}{others}. To keep files, tick “{_KEEP}”." if old else None

    def _make_way(self, going: Container[Batch] = ()) -> None:
        """The example goes too, as soon as the user has documents to put in its place."""
        kept = [batch for batch in self.shelf if not (batch.is_example or batch in going)]
        if len(kept) < len(self.shelf) and any(b.has_text and not b.is_known for b in kept):
            self.shelf[:] = kept
            self._on_new_start()

    def _remove(self) -> None:
        listed = self.shelf.files(known=False) + self.shelf.files(known=True)
        for batch, name in (listed[place] for place in self.controls["loaded"].index):
            batch.remove([name])
        self.shelf[:] = [batch for batch in self.shelf if batch.files]

    def _reset_options(self) -> None:
        for name, automatic in {"language": None, "text_column": (), "encoding": ""}.items():
            self.controls[name].value = automatic

    def _clear(self) -> None:
        self.shelf.clear()
        self._reset_options()
        self._on_new_start()

    def _read_again(self) -> None:
        for batch in self.shelf:
            batch.read(**self._options())
        self._make_way()

    def _synchronize(self) -> None:
        """Make the topic, the list and the choice of columns agree with the shelf."""
        column, self.topic = self.controls["text_column"], None
        chosen = column.value
        offered = (name for batch in self.shelf for name in batch.columns)
        column.options = list(dict.fromkeys([*offered, *chosen]))
        column.value, column.layout.display = chosen, None if column.options else "none"
        try:
            if documents := self.shelf.documents(known=False):
                known, language = self.shelf.documents(known=True), self.controls["language"].value
                notices = tuple(self.shelf.notices)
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
            facts = [NAMES[code].title() for code, _ in found] or ["not read"]
            facts += [f"{count:,} documents"] if count > 1 else []
            roles = {"[example]": batch.is_example, "[known]": known}
            name = " ".join([*filter(roles.get, roles), batch.name_of(name)])
            yield f"{name} ({', '.join(facts)})"

    def _list(self) -> None:
        lines = [*self._lines(known=False), *self._lines(known=True)]
        loaded = self.controls["loaded"]
        loaded.index, loaded.rows = (), min(max(len(lines), len(self.buttons) + 2), _LISTED_ROWS)
        loaded.options = lines
