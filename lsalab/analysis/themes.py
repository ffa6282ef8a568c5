"""Themes, and the tables that can be made of them."""

import dataclasses
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lsalab.analysis.texts import Texts
from lsalab.errors import InputError, unknown
from lsalab.readers import column_key
from lsalab.support.shown import Shown, rendered
from lsalab.text.group_names import NO_VALUE, group_name, group_values
from lsalab.text.sentences import Sentence

if TYPE_CHECKING:
    import pandas as pd

NO_THEME = -1
_WORDS_IN_A_NAME = 3
_OF_A_SENTENCE = ("section", "speaker", "page")
_OF_A_DOCUMENT = {"document": "id", "date": "date"}


@dataclass(frozen=True)
class Theme:
    """One group of texts. `share` is its `size` over the number of texts that have any theme."""

    label: int
    words: tuple[str, ...]
    size: int
    share: float
    quotations: tuple[Sentence, ...] = field(repr=False)

    @property
    def name(self) -> str:
        return ", ".join(self.words[:_WORDS_IN_A_NAME]) or "(no words of its own)"


class Breakdown(NamedTuple):
    """`counts` is values × themes: how many texts have each value of the column, and each theme."""

    column: str
    values: list[Any]
    counts: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        return self.counts / self.counts.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False, repr=False)
class Themes(Shown):
    """What `lsalab.themes` finds: a sequence of `Theme`, the largest first.

    Attributes
    ----------
    labels : array of int
        Each document's theme, in order, or -1 for none. The passages of a single file count as
        its documents. Where several files were cut into passages, each has its commonest theme.
    text_labels, typicality : array
        For each text that was grouped, its theme and its cosine with that theme's centre.
    count_scores : dict
        Where the number of themes was chosen, the score of each number that was tried.

    Examples
    --------
    >>> import pandas as pd
    >>> said = ["The soup was cold.", "Free parking.", "Cold soup again.", "Parking is easy."]
    >>> found = lsalab.themes(pd.DataFrame({"text": said, "rating": [1, 5, 1, 4]}), count=2)
    >>> sorted((theme.name, theme.size) for theme in found)
    [('cold, soup', 2), ('parking', 2)]
    >>> found.by("rating")["parking"].to_dict()
    {1: 0.0, 4: 1.0, 5: 1.0}
    """

    themes: tuple[Theme, ...]
    texts: Texts
    text_labels: np.ndarray
    typicality: np.ndarray
    count_scores: dict[int, float]
    notices: tuple[str, ...] = ()
    _html_view = "theme_report:themes_html"

    def __len__(self) -> int:
        return len(self.themes)

    def __iter__(self) -> Iterator[Theme]:
        return iter(self.themes)

    def __getitem__(self, label: int) -> Theme:
        return self.themes[label]

    @property
    def names(self) -> list[str]:
        """Each theme's first words. A name that two would share gets their labels too."""
        names = [theme.name for theme in self]
        return [f"{n} ({at})" if names.count(n) > 1 else n for at, n in enumerate(names)]

    @functools.cached_property
    def labels(self) -> np.ndarray:
        size = len(self.texts.topic.documents)
        if self.texts.unit == "document" or size == 1:
            return self.text_labels
        counts = self._tally(self.texts.documents, self.text_labels, size)
        return np.where(counts.any(axis=1), counts.argmax(axis=1), NO_THEME)

    @functools.cached_property
    def sentence_labels(self) -> np.ndarray:
        """For each of the topic's sentences, the theme of its text, or -1."""
        holders = self.texts.holders
        if holders is None:
            return self.text_labels[self.texts.topic.sentences.document]
        return np.where(holders >= 0, self.text_labels[holders], NO_THEME)

    def _tally(self, rows: np.ndarray, labels: np.ndarray, size: int) -> np.ndarray:
        cells = (rows * len(self) + labels)[labels != NO_THEME]
        return np.bincount(cells, minlength=size * len(self)).reshape(size, len(self))

    @functools.cached_property
    def _columns(self) -> list[str]:
        """The columns of the table that the texts came from."""
        return list(dict.fromkeys(n for each in self.texts.topic.documents for n in each.metadata))

    def _cells(self, column: str) -> tuple[list[Any], np.ndarray]:
        """The column's value for each text or sentence, and the theme of each."""
        documents, owners = self.texts.topic.documents, self.texts.documents.tolist()
        names = {column_key(name): name for name in self._columns}
        if name := names.get(column):
            return [documents[at].metadata.get(name) for at in owners], self.text_labels
        if name := _OF_A_DOCUMENT.get(column):
            return [getattr(documents[at], name) for at in owners], self.text_labels
        others = () if self.texts.are_rows else _OF_A_SENTENCE
        if column not in others:
            raise unknown("column", column, dict.fromkeys([*names, *_OF_A_DOCUMENT, *others]))
        blocks = self.texts.topic.sentences.blocks
        return [getattr(block, column) for block in blocks], self.sentence_labels

    def breakdown(self, column: str) -> Breakdown:
        """What `by` gives, as counts and without pandas."""
        cells, labels = self._cells(column := column_key(column))
        written = [*map(group_name, cells)]
        present = list(dict.fromkeys(written[at] for at in np.flatnonzero(labels != NO_THEME)))
        if present == [NO_VALUE]:
            raise InputError(f"none of these texts has a {column}")
        values = group_values(present, sort=column not in ("document", "section"))
        order = list(dict.fromkeys(values.values()))
        places = {value: at for at, value in enumerate(order)}
        rows = np.array([places.get(values.get(each), 0) for each in written])
        return Breakdown(column, order, self._tally(rows, labels, len(order)))

    def by(self, column: str, *, counts: bool = False) -> "pd.DataFrame":
        """The themes' shares for each value of a column: a row for each value, summing to 1.

        `column` is one of the table's, "document" or "date". For files it may also be "section",
        "speaker" or "page", and then sentences are counted. With `counts`, sizes replace shares.
        """
        import pandas as pd

        found = self.breakdown(column)
        index, names = pd.Index(found.values, name=found.column), pd.Index(self.names, name="theme")
        return pd.DataFrame(found.counts if counts else found.shares, index, names)

    def records(self) -> list[dict[str, Any]]:
        """For each text that was grouped: its theme, its source, and its row's other columns."""
        texts, names = self.texts, [*self.names, ""]
        records = []
        for at, label in enumerate(self.text_labels.tolist()):
            record = {"source": texts.citations[at], "label": label, "theme": names[label]}
            record |= {"typicality": float(self.typicality[at]), "text": texts.strings[at]}
            metadata = texts.topic.documents[texts.documents[at]].metadata
            for name in self._columns:
                record[f"{name} (given)" if name in record else name] = metadata.get(name)
            records.append(record)
        return records

    def to_frame(self, *, texts: bool = False) -> "pd.DataFrame":
        """A row for each theme or, with `texts`, for each text that was grouped."""
        import pandas as pd

        if texts:
            return pd.DataFrame(self.records())
        rows = [
            {
                "label": theme.label,
                "name": name,
                "words": list(theme.words),
                "size": theme.size,
                "share": theme.share,
                "quotations": [each.text for each in theme.quotations],
                "sources": [each.citation for each in theme.quotations],
            }
            for theme, name in zip(self, self.names, strict=True)
        ]
        return pd.DataFrame(rows)

    def to_dict(self, by: str | None = None) -> dict[str, Any]:
        """Plain data, as `lsalab themes --format json` prints it."""
        named = zip(self, self.names, strict=True)
        data: dict[str, Any] = {
            "unit": self.texts.noun,
            "language": self.texts.topic.language,
            "notices": list(self.notices),
            "themes": [{"name": name} | dataclasses.asdict(theme) for theme, name in named],
            "labels": self.labels.tolist(),
        }
        if by is not None:
            found = self.breakdown(by)
            rows = zip(found.values, found.counts.tolist(), found.shares.tolist(), strict=True)
            values = [dict(zip(("value", "counts", "shares"), row, strict=True)) for row in rows]
            data["by"] = {"column": found.column, "values": values}
        return data

    def export(self, format: str = "text", by: str | None = None) -> str:
        """As "text", "markdown" or an "html" page, or as "csv" with a row for each text."""
        table = None if by is None else self.breakdown(by)
        return rendered(self, "theme_report:export", form=format, by=table)

    def __str__(self) -> str:
        return self.export()

    def __repr__(self) -> str:
        names = "; ".join(self.names)
        return f"<{len(self)} themes in {len(self.texts)} {self.texts.noun}s: {names}>"
