"""What a reader is told besides the bytes."""

from collections.abc import Callable
from typing import NamedTuple

Notify = Callable[[str], None]


class ReadOptions(NamedTuple):
    """`wanted` holds the keys of the columns that were asked for: for documents, the text's."""

    encoding: str | None = None
    wanted: tuple[str, ...] = ()
    keep_empty: bool = False
