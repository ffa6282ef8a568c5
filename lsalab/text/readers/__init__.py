"""Users' files, strings and tables as `Document`s."""

from lsalab.text.readers.sources import Reading, Source, read

__all__ = ["Reading", "Source", "read"]
