"""A document: the prose of one article, story or note."""

import datetime
from dataclasses import dataclass, field

from lsalab.errors import InputError


@dataclass(frozen=True)
class Document:
    """Plain text with a name. A sentence's offsets are positions in `text`.

    `date` may be given as an ISO string. `source` is the file that the text came from.
    """

    id: str
    text: str = field(repr=False)
    title: str = ""
    date: datetime.date | None = None
    source: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"document {self.id}: text is {type(self.text).__name__}, not str")
        object.__setattr__(self, "id", str(self.id))
        if self.date is not None:
            try:
                object.__setattr__(self, "date", datetime.date.fromisoformat(str(self.date)[:10]))
            except ValueError:
                message = f"document {self.id}: the date {self.date!r} is not YYYY-MM-DD"
                raise InputError(message) from None

    @property
    def nbytes(self) -> int:
        return len(self.text) + 300
