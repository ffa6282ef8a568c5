"""`summarize`: from whatever the user has to a summary, in one call."""

import contextlib
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError, Notice
from lsalab.grouping import summarize_each
from lsalab.readers import Reading, Source, read, read_texts
from lsalab.registry import resolve
from lsalab.selection.method import Summarizer
from lsalab.support.progress import stopwatch
from lsalab.text.topic import Topic

# Below this, to start the stopwatch's thread would add a tenth to the time.
_QUICK_CHARACTERS = 400_000


def read_topic(
    source: Source = None,
    *,
    text: str | Iterable[str] | None = None,
    query: str | None = None,
    known: Source = None,
    words: int | None = None,
    sentences: int | None = None,
    include: str | Iterable[str] | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | list[str] | None = None,
) -> Topic:
    """Read documents as the `Topic` that methods work on, or make a changed copy of one.

    The parameters are those of `summarize`. What was skipped or could not be read is in the
    topic's `notices`, and is given as a `Notice` warning.

    Examples
    --------
    >>> topic = read_topic(text=["Rain fell. Roads shut.", "Schools shut too."], words=40)
    >>> topic.sentences.texts
    ['Rain fell.', 'Roads shut.', 'Schools shut too.']
    >>> read_topic(topic, query="What shut?").words
    40
    """
    if (source is None) == (text is None):
        raise InputError("give a path, documents or a table, or else text=..., and not both")
    given = {"query": query, "language": language, "include": include}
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
    elif isinstance(source, list | tuple) and {*map(type, source)} == {Document}:
        readings["documents"] = Reading(list(source))
    elif not isinstance(source, Topic):
        readings["documents"] = read(source, encoding=encoding, text_column=text_column)
    known = known.documents if isinstance(known, Topic) else known
    if known is not None and not (isinstance(known, list | tuple) and not known):
        readings["known"] = read(known, encoding=encoding, text_column=text_column)
    fields = {name: reading.documents for name, reading in readings.items()}
    if "documents" in readings and not language:
        fields["language"] = ""
    elif language and isinstance(source, Topic):
        fields["documents"] = [replace(each, language="") for each in source.documents]
    notices = [notice for reading in readings.values() for notice in reading.notices]
    _warn(notices)
    return replace(topic, notices=(*topic.notices, *notices), **fields) if fields else topic


def summarize(
    source: Source = None,
    query: str | None = None,
    *,
    text: str | Iterable[str] | None = None,
    known: Source = None,
    words: int | None = None,
    sentences: int | None = None,
    by: str | None = None,
    method: str | Summarizer = "coverage",
    include: str | Iterable[str] | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | list[str] | None = None,
    **settings: Any,
) -> Any:
    """Summarize documents, answer a question from them, or say what is new in them.

    Parameters
    ----------
    source : path, Document, open file, DataFrame, Topic, or a list of those
        A `str` is always a path, to a file or a folder.
    query : str, optional
        A question, or key words.
    text : str or list of str, optional
        Text to summarize, in place of a `source`.
    known : like `source`, optional
        What the reader has read already. Only what is new is given.
    words, sentences : int, optional
        The limit, as one or the other: 250 words, unless a `Topic` has its own.
    by : str, optional
        "document", "section", or a table's column: a summary for each, each with the limit.
    method : str, Method or function
    include : str or list of str, optional
        Kinds of sentence to use beside the body, such as "table" or "caption", or "all".
    language, encoding, text_column : str, optional
        Found by lsalab unless they are given.
    **settings
        Go to the method.

    Returns
    -------
    Summary, or with `by`, Summaries
        Each of its `notices` is also given as a `Notice` warning.

    Raises
    ------
    InputError
        For bad input, and for a query none of whose words occur.

    Examples
    --------
    >>> old = lsalab.Document("monday", "The tap water is safe to drink.")
    >>> pick = summarize(text="The tap water is unsafe to drink.", known=old).sentences[0]
    >>> pick.text, pick.replaces.text
    ('The tap water is unsafe to drink.', 'The tap water is safe to drink.')
    """
    summarizer = resolve(method, **settings)
    topic = read_topic(
        source,
        query=query,
        known=known,
        text=text,
        words=words,
        sentences=sentences,
        include=include,
        language=language,
        encoding=encoding,
        text_column=text_column,
    )
    # `read_topic` has just warned of all but these.
    earlier = source.notices if isinstance(source, Topic) else ()
    try:
        may_be_slow = by is None and topic.characters > _QUICK_CHARACTERS
        with stopwatch("summarizing") if may_be_slow else contextlib.nullcontext():
            result = summarizer(topic) if by is None else summarize_each(topic, summarizer, by)
    except InputError:
        # A skipped file may be the reason.
        _warn(earlier)
        raise
    _warn(each for each in result.notices if each in earlier or each not in topic.notices)
    return result


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, Notice, stacklevel=3)
