"""Users' files, strings and tables as `Document`s."""

from lsalab.readers.sources import Reading, Source, read, read_texts

__all__ = ["Reading", "Source", "read", "read_texts"]
