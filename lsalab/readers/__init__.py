"""Users' files, texts and tables as `Document`s."""

from lsalab.readers.columns import TextColumnError
from lsalab.readers.inputs import Reading
from lsalab.readers.sources import Source, as_texts, read, read_texts, table_records

__all__ = [
    "Reading",
    "Source",
    "TextColumnError",
    "as_texts",
    "read",
    "read_texts",
    "table_records",
]
