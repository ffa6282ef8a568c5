"""A summary's file, of which every word counts, whatever its layout."""

from pathlib import Path

from lsalab.errors import about
from lsalab.readers.decoding import read_bytes
from lsalab.readers.formats import ReadOptions, identify
from lsalab.readers.sources import read


def read_whole(path: Path, encoding: str | None = None) -> list[str]:
    """The file's text with its blocks of every kind; or, from a table, each row's."""
    with about(path):
        data = read_bytes(path)
        kind, text = (
            identify(data, path.name, ReadOptions(encoding)) if data.strip() else ("text", "")
        )
    if kind == "text":
        return [text]
    return [document.text for document in read(path, encoding=encoding).documents]
