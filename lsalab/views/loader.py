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
from lsalab.views.shelf import Batch, Shelf, Source

_AUTOMATIC = ("automatic", None)
_LISTED_ROWS = 7


def _language_name(code: str) -> str:
    return NAMES[code].title()


class Loader(widgets.VBox):
    """Whatever a control asks for is handed to `perform`, since reading can be slow or can fail.

    `topic` holds what is loaded, or is None. `on_new_start` is called when files are replaced.
    """

    def __init__(
        self,
        start: Topic | Path | None,
        perform: Callable[[Callable[[], None]], None],
        on_new_start: Callable[[], None],
    ) -> None:
        self.shelf, self._on_new_start = Shelf(), on_new_start
        self.topic: Topic | None = None
        self._listed: list[tuple[Batch, str]] = []

        def when(action: Callable[..., None], *given: Any) -> Callable[[object], None]:
            def act() -> None:
                try:
                    action(*given)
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
            "text_column": widgets.Dropdown(options=[_AUTOMATIC], index=0),
            "encoding": widgets.Text(placeholder="automatic", continuous_update=False),
            "keep": widgets.Checkbox(False),
        }
        for name, control in options.items():
            labelled(control, name.replace("_", " "))
        labelled(options["keep"], "add to what is loaded", "Or else new documents replace it all")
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
                    self.shelf.add(Batch(documents, is_known, is_example), **self._options())
            self.shelf[0].notices = start.notices
        self._synchronize()
        # This one has its title too.
        self.topic = start if isinstance(start, Topic) else self.topic

    def _options(self) -> dict[str, Any]:
        return {name: self.controls[name].value or None for name in ("text_column", "encoding")}

    def _add_typed(self, box: widgets.Text, is_known: bool) -> None:
        if box.value.strip():
            self._add(locate(box.value), is_known)
            box.value = ""

    def _add_uploaded(self, button: widgets.FileUpload, is_known: bool) -> None:
        if files := {file["name"]: file["content"] for file in button.value}:
            # Emptied, so that the same file can be uploaded again.
            button.value = ()
            self._add(files, is_known)

    def _add(self, source: Source, is_known: bool) -> None:
        """New documents replace the example, and the user's own unless those are to be kept."""
        if not is_known:
            has_own = any(not batch.is_example for batch, _ in self.shelf.files(known=False))
            if has_own and not self.controls["keep"].value:
                self._clear()
            elif any(batch.is_example for batch in self.shelf):
                self.shelf[:] = [batch for batch in self.shelf if not batch.is_example]
                self._on_new_start()
        self.shelf.add(Batch(source, is_known), **self._options())

    def _remove(self) -> None:
        for place in self.controls["loaded"].index:
            batch, name = self._listed[place]
            batch.remove([name])
        self.shelf[:] = [batch for batch in self.shelf if batch.files]

    def _clear(self) -> None:
        self.shelf.clear()
        self.controls["language"].value = self.controls["text_column"].value = None
        self.controls["encoding"].value = ""
        self._on_new_start()

    def _read_again(self) -> None:
        for batch in self.shelf:
            batch.read(**self._options())

    def _synchronize(self) -> None:
        """Make the topic, the list and the choice of columns agree with the shelf."""
        column, self.topic = self.controls["text_column"], None
        chosen = column.value
        names = dict.fromkeys(filter(None, [*self.shelf.columns, chosen]))
        column.options = [_AUTOMATIC, *zip(names, names, strict=True)]
        column.index = [None, *names].index(chosen)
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
