"""`summarize`: from whatever the user has to a summary, in one call."""

import warnings
from dataclasses import replace
from typing import Any

from lsalab.errors import Notice
from lsalab.methods import Summarizer, resolve
from lsalab.selection import Summary
from lsalab.text.readers import Source, read
from lsalab.text.topic import Topic


def read_topic(
    source: Source,
    *,
    query: str | None = None,
    known: Source = None,
    words: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
) -> Topic:
    """A `Topic` from `source`, or a changed copy of one. Skipped files are in its `notices`."""
    given = {"query": query, "words": words, "language": language}
    fields: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if isinstance(source, Topic) and query not in (None, source.query):
        # The title is part of the old question, so it goes when another is asked.
        fields["title"] = ""
    # Checked on no documents, so that a bad setting is refused before any file is read.
    topic = replace(source, **fields) if isinstance(source, Topic) else Topic((), **fields)
    fields = {} if language or isinstance(source, Topic) else {"language": ""}
    notices = list(topic.notices)
    known = known.documents if isinstance(known, Topic) else known
    for name, part in (("documents", source), ("known", known)):
        is_absent = name == "known" and (
            part is None or (isinstance(part, list | tuple) and not part)
        )
        if not is_absent and not isinstance(part, Topic):
            reading = read(part, encoding=encoding, text_column=text_column)
            fields[name] = reading.documents
            notices += reading.notices
    return replace(topic, notices=tuple(notices), **fields)


def summarize(
    source: Source,
    query: str | None = None,
    *,
    known: Source = None,
    words: int | None = None,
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
        words=words,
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
