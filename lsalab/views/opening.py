"""A notebook's `DATASET`, whatever it names: a corpus, a dataset of one's own, a folder or a file.

Each function gives what a lesson needs, and says so when that is not quite what was named.
"""

import os
import random
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsalab import bundled
from lsalab.analysis.finding import read_rows
from lsalab.api import read_topic
from lsalab.datasets import CORPORA, Dataset, load
from lsalab.datasets.dataset import halved
from lsalab.datasets.locations import MissingCorpus, data_home
from lsalab.document import Document
from lsalab.errors import InputError, Notice
from lsalab.methods.lsi import QueryLSI
from lsalab.readers import TextColumnError
from lsalab.text.topic import Topic
from lsalab.views.messages import first_few, tell

Name = str | os.PathLike[str]

# Between these, a whole SVD has something to show and is quick enough for a slider.
MIN_SENTENCES, MAX_SENTENCES = 12, 3000
# A whole SVD's time grows faster than its text, so a topic weighs its characters squared.
_QUICK_WORK, _MIN_TOPICS = 8 * 200_000**2, 6
_HOW_TO_GIVE_REFERENCES = "The manual's datasets.md shows how to give your files some."
# The lessons plot three dimensions, from words that occur more than once.
_PROBE = QueryLSI(keep_stop_words=False, entity_boost=0, ngram_max=0, dimensions=3)


def locate(name: Name) -> Path:
    """A path from the notebook's own folder or else, as the README's are, from lsalab's."""
    # File managers put quotation marks round a copied path.
    path = Path(os.path.expanduser(os.fspath(name).strip().strip("\"'")))  # noqa: PTH111
    for found in (path, bundled.ROOT / path):
        if os.path.exists(found):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            return found
    looked = "" if path.is_absolute() else f" in {Path.cwd()} or in {bundled.ROOT}"
    raise InputError(
        f"{path}: no such file or folder{looked}; check the name, or give its full path"
    )


def corpora_at_hand() -> list[str]:
    """The named corpora that have a folder on this machine."""
    return [name for name in CORPORA if (data_home() / name).is_dir()]


def _corpus(name: str, **options: Any) -> Dataset:
    try:
        return load(name, **options)
    except MissingCorpus:
        if "download" not in CORPORA[name].options:
            raise
        advice = f'fetch it once with lsalab.load("{name}", download=True)'
        raise InputError(f"{name} is not on this machine yet; {advice}") from None


def open_dataset(name: Name, *, quick: bool = False, **options: Any) -> Dataset:
    """`load`, for a cell that needs reference summaries. Without any, it gives the sample.

    With `quick`, a dataset of many long topics gives only some, and the same ones each time.
    """
    data = _dataset(name, **options)
    work = sum(topic.characters**2 for topic in data)
    count = max(len(data) * _QUICK_WORK // max(work, 1), _MIN_TOPICS)
    if not quick or count >= len(data):
        return data
    tell(
        f"This lesson scores {count} of the {len(data):,} topics, drawn at random, to keep its "
        "cells and sliders quick. Take out quick=True to score them all."
    )
    topics = [data[at] for at in sorted(random.Random(0).sample(range(len(data)), count))]
    return replace(data, name=f"part of {data.name}", topics=topics)


def _dataset(name: Name, **options: Any) -> Dataset:
    if name in CORPORA:
        return _corpus(str(name), **options)
    path = locate(name)
    try:
        return load(path, **options)
    except InputError as error:
        is_meant = path.suffix == ".jsonl" or any(path.glob("**/references"))
        advice = f"They are not a dataset yet: {error}" if is_meant else _HOW_TO_GIVE_REFERENCES
        tell(
            "Scores need reference summaries, so the scores here are the sample's, and not those "
            f"of your files. {advice}"
        )
        return load("sample")


def dataset_topics(name: Name) -> list[Topic]:
    """A dataset's topics; none for plain documents. A table's rows count as plain documents."""
    if name in CORPORA:
        return _corpus(str(name)).topics
    path = locate(name)
    try:
        return load(path).topics if path.is_dir() or path.suffix == ".jsonl" else []
    except InputError:
        return []


def _quietly(source: Any, **options: Any) -> Topic:
    """The views show a topic's notices, and Jupyter would show a warning in red."""
    with warnings.catch_warnings(action="ignore", category=Notice):
        return read_topic(source, **options)


def _read(name: Name, keep_empty: bool, **options: Any) -> Topic:
    if not keep_empty:
        return _quietly(locate(name), **options)
    reading = {key: options.get(key) for key in ("encoding", "text_column")}
    return read_rows(locate(name), None, options.get("language"), **reading)


def _topics(name: Name, keep_empty: bool = False, **options: Any) -> list[Topic]:
    try:
        return dataset_topics(name) or [_read(name, keep_empty, **options)]
    except TextColumnError as error:
        first, *others = error.candidates
        tell(
            f"The table has several columns of text, and this lesson reads {first!r}. "
            f"For another, add text_column={others[0]!r} after DATASET in this cell's call."
        )
        options["text_column"] = first
        return [_read(name, keep_empty, **options)]


def _opening(document: Document, end: int) -> Document:
    blocks = tuple(b._replace(end=min(b.end, end)) for b in document.blocks if b.start < end)
    return replace(document, text=document.text[: blocks[-1].end if blocks else end], blocks=blocks)


def cut_short(topic: Topic, sentence: int) -> Topic:
    """The topic without that sentence, and without the rest of its document."""
    place, documents = topic.sentences.document[sentence], list(topic.documents)
    documents[place] = _opening(documents[place], int(topic.sentences.starts[sentence]))
    return replace(topic, documents=tuple(documents))


def _up_to(topic: Topic, sentence: int) -> tuple[Document, ...]:
    """The documents, as far as the end of that sentence."""
    place, end = topic.sentences.document[sentence], int(topic.sentences.ends[sentence])
    return (*topic.documents[:place], _opening(topic.documents[place], end))


def _to_size(topic: Topic, most: int | None, instead: Topic) -> Topic:
    for notice in first_few(topic.notices):
        tell(notice)
    topic, count = replace(topic, notices=()), len(topic.sentences.used)
    if most and count > most:
        tell(
            f"This lesson uses the first {most:,} of your {count:,} sentences, to "
            "keep its sliders quick. The bench in notebook 10 takes them all."
        )
        topic = replace(topic, documents=_up_to(topic, topic.sentences.used[most - 1]))
    if count < MIN_SENTENCES or len(_PROBE.space(topic)) < _PROBE.dimensions:
        tell(
            f"This lesson needs {MIN_SENTENCES} or more different sentences that share some "
            "words, so it shows the sample instead. The bench in notebook 10 takes any text."
        )
        return instead
    return topic


def open_topic(
    name: Name, *, most: int | None = MAX_SENTENCES, keep_empty: bool = False, **options: Any
) -> Topic:
    """A dataset's first topic, or the documents in any folder or file, up to `most` sentences.

    The `options` are `read_topic`'s, such as `query` and `text_column`. With `keep_empty`, a
    table's blank rows stay, so that each row has its label.
    """
    topic = read_topic(_topics(name, keep_empty, **options)[0], **options)
    return _to_size(topic, most, instead=load("sample")[0])


def open_update(name: Name, known: Name | None = None, **options: Any) -> Topic:
    """A topic with known documents: those in `known`, a dataset's own, or else its earlier half."""
    topics = _topics(name, **options)
    topic = next((each for each in topics if each.known), topics[0])
    topic = _quietly(topic, known=locate(known) if known else None, **options)
    topic = _to_size(topic, MAX_SENTENCES, instead=load("sample").first_update())
    if topic.known:
        return topic
    topic = halved(topic)
    tell(
        "Nothing is marked as read already, so this lesson makes up a split: it takes the earlier "
        f"half of your text as known, and the rest, from {topic.sentences[0].citation} on, as new. "
        "Set KNOWN to a folder or file for a real update."
    )
    return topic
