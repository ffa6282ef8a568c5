"""`summarize`: from whatever the user has to a summary, in one call."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lsalab.errors import InputError, Notice
from lsalab.methods import Summarizer, resolve
from lsalab.readers import Source, read, read_texts
from lsalab.selection import Summary
from lsalab.text.topic import Topic


def read_topic(
    source: Source = None,
    *,
    text: str | Iterable[str] | None = None,
    query: str | None = None,
    known: Source = None,
    words: int | None = None,
    sentences: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
) -> Topic:
    """A `Topic` from `source`, or a changed copy of one. Skipped files are in its `notices`."""
    if (source is None) == (text is None):
        raise InputError("give a path, documents or a table, or else text=..., and not both")
    given = {"query": query, "language": language}
    fields: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if words is not None or sentences is not None:
        fields |= {"words": words, "max_sentences": sentences}
    if isinstance(source, Topic) and query not in (None, source.query):
        # The title is part of the old question, so it goes when another is asked.
        fields["title"] = ""
    # Checked on no documents, so that a bad setting is refused before any file is read.
    topic = replace(source, **fields) if isinstance(source, Topic) else Topic((), **fields)

    readings = {}
    if text is not None:
        readings["documents"] = read_texts(text)
    elif not isinstance(source, Topic):
        readings["documents"] = read(source, encoding=encoding, text_column=text_column)
    known = known.documents if isinstance(known, Topic) else known
    if known is not None and not (isinstance(known, list | tuple) and not known):
        readings["known"] = read(known, encoding=encoding, text_column=text_column)
    fields = {name: reading.documents for name, reading in readings.items()}
    if "documents" in readings and not language:
        fields["language"] = ""
    notices = (notice for reading in readings.values() for notice in reading.notices)
    return replace(topic, notices=(*topic.notices, *notices), **fields) if fields else topic


def summarize(
    source: Source = None,
    query: str | None = None,
    *,
    text: str | Iterable[str] | None = None,
    known: Source = None,
    words: int | None = None,
    sentences: int | None = None,
    method: str | Summarizer = "coverage",
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    **settings: Any,
) -> Summary:
    """Summarize files, folders, strings, `Document`s, a DataFrame or a `Topic`.

    With a `query` the summary answers it, and with `known` documents it gives only what is new.
    The limit is 250 `words` unless a `Topic` has its own. `settings` go to the method.
    Bad input raises `InputError`; each of the summary's `notices` is also a `Notice` warning.
    """
    summarizer = resolve(method, **settings)
    topic = read_topic(
        source,
        query=query,
        known=known,
        text=text,
        words=words,
        sentences=sentences,
        language=language,
        encoding=encoding,
        text_column=text_column,
    )
    for notice in topic.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    summary = summarizer(topic)
    for notice in summary.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return replace(summary, notices=topic.notices + summary.notices)
