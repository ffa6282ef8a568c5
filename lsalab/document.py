"""A document: what every reader gives, and all that the later stages know of a file."""

import datetime
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple

from lsalab.errors import InputError

# The kinds of block that several readers find. A format may have more of its own.
BODY, HEADING, CODE, FORMULA = "body", "heading", "code", "formula"
CAPTION, TABLE, FOOTNOTE, REFERENCE = "caption", "table", "footnote", "reference"
CONTENTS, IMPRINT, RUNNING_HEAD, AUTHORS = "contents", "imprint", "running head", "author block"


class Block(NamedTuple):
    """One paragraph, list item, heading or cell: a span of `Document.text`, and what it is.

    Attributes
    ----------
    kind : str
        "body" for prose and list items. Any other kind, such as "heading", "caption", "table",
        "footnote" or "reference", is set aside, and its name is the reason shown.
    start, end : int
        Offsets into the text.
    page, section, speaker
        None where the source has none.
    runs_on : bool
        Whether it goes on from the block before, as a paragraph does over a page break. Only
        then may a sentence cross from one block into the next.
    depth : int
        0, or for a list item, a number that is higher the more deeply it is nested.
    level : int
        For a heading, 1 for the highest that the format has, and so on; 0 if that is not known.

    Examples
    --------
    >>> blocks = [Block("body", 0, 10, page=4), Block("caption", 11, 20, page=4)]
    >>> document = Document("report", "Rain fell. Figure 1.", blocks=blocks)
    >>> [(each.kind, each.page) for each in lsalab.Topic([document]).sentences]
    [('body', 4), ('caption', 4)]
    """

    kind: str
    start: int
    end: int
    page: int | None = None
    section: str | None = None
    speaker: str | None = None
    runs_on: bool = False
    depth: int = 0
    level: int = 0


class Passage(NamedTuple):
    """A block as a reader finds it: with its own text, and no place in a document yet."""

    text: str
    kind: str = BODY
    page: int | None = None
    speaker: str | None = None
    runs_on: bool = False
    depth: int = 0
    level: int = 0
    row: object = None  # in a table: anything that the cells of one row have in common


def _rows_joined(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A label is no use without the figure beside it, so a row's data cells are one passage."""
    shown = (each for each in passages if each.text.strip())
    for row, group in itertools.groupby(shown, lambda x: x.row if x.kind == TABLE else None):
        if row is None:
            yield from group
        else:
            cells = list(group)
            yield cells[0]._replace(text="; ".join(cell.text.strip() for cell in cells))


@dataclass(frozen=True)
class Document:
    """Text with a name. A sentence's offsets are positions in `text`.

    Parameters
    ----------
    id, text, title : str
    date : datetime.date, datetime.datetime or ISO string, optional
        Dated documents are summarized in date order. A time of day goes to `time`.
    source : str
        The file that the text came from.
    blocks : sequence of Block
        The structure, where a reader knows it. Without any, the layout is guessed.
    language : str
        The document's own language; detected if empty.
    row : int, optional
        Its row in a table, as a spreadsheet numbers it. In a DataFrame, its place from 1.
    metadata : mapping
        That row's other columns.
    cited_as : str
        Its file's name in citations, where another file has the same name.

    Examples
    --------
    >>> note = Document("note", "The gate is shut.", date="2031-03-14 09:30")
    >>> note.date, note.time
    (datetime.date(2031, 3, 14), datetime.time(9, 30))
    """

    id: str
    text: str = field(repr=False)
    title: str = ""
    date: datetime.date | None = None
    source: str = field(default="", repr=False)
    _: KW_ONLY
    time: datetime.time | None = field(default=None, repr=False)
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    language: str = field(default="", repr=False)
    row: int | None = field(default=None, repr=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, repr=False)
    cited_as: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"document {self.id}: text is {type(self.text).__name__}, not str")
        object.__setattr__(self, "id", str(self.id))
        object.__setattr__(self, "blocks", tuple(self.blocks))
        if self.blocks and self.blocks[-1].end != len(self.text):
            raise InputError(f"document {self.id}: its blocks do not fit its text; pass blocks=()")
        if self.date is not None and type(self.date) is not datetime.date:
            self._parse_date(str(self.date).strip())

    def __hash__(self) -> int:
        # Every cached stage hashes every document, and a string keeps its own hash.
        return hash(self.text)

    def _parse_date(self, written: str) -> None:
        try:
            object.__setattr__(self, "date", datetime.date.fromisoformat(written[:10]))
        except ValueError:
            message = f"document {self.id}: the date {self.date!r} is not YYYY-MM-DD"
            raise InputError(message) from None
        if ":" in written:
            from dateutil.parser import parse

            try:
                object.__setattr__(self, "time", parse(written).timetz())
            except (ValueError, OverflowError):
                raise InputError(f"document {self.id}: {written!r} has no valid time") from None

    @classmethod
    def from_passages(cls, passages: Iterable[Passage], id: str = "", **fields: Any) -> "Document":
        """A document of these passages. Each one's section is the heading before it."""
        parts: list[str] = []
        blocks: list[Block] = []
        end, section = 0, None
        for text, kind, page, speaker, runs_on, depth, level, _ in _rows_joined(passages):
            text = text.strip()
            gap = "" if not blocks else " " if runs_on else "\n\n"
            start, end = end + len(gap), end + len(gap) + len(text)
            section = " ".join(text.split()) if kind == HEADING else section
            parts += [gap, text]
            blocks.append(Block(kind, start, end, page, section, speaker, gap == " ", depth, level))
        return cls(id, "".join(parts), blocks=tuple(blocks), **fields)

    @property
    def moment(self) -> datetime.datetime | None:
        """The date and time, for putting documents in order. With no zone, it is taken as UTC."""
        if self.date is None:
            return None
        moment = datetime.datetime.combine(self.date, self.time or datetime.time())
        return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)

    @property
    def citation(self) -> str:
        """The name by which a reader finds it: its file, and its row if it is from a table."""
        if self.row is None and not self.cited_as:
            return self.id
        name = PurePath(self.source).name
        if self.row is None:
            return self.cited_as if name in self.id else f"{self.cited_as} ({self.id})"
        sheet = self.metadata.get("sheet")
        parts = [self.cited_as or name, sheet and f"sheet {sheet}", f"row {self.row}"]
        place = ", ".join(filter(None, parts))
        is_made_up = re.search(r"#\d+$", self.id) and self.id != self.metadata.get("id")
        return place if is_made_up else f"{place} ({self.id})"

    @property
    def nbytes(self) -> int:
        return len(self.text) + 300 + 30 * len(self.blocks)
