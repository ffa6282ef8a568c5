"""The texts that are analysed: a topic's documents, passages or sentences."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lsalab.document import Document
from lsalab.errors import InputError, unknown
from lsalab.readers import as_texts
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic

UNITS = ("document", "passage", "sentence")
# A passage ends with its paragraph once it has this many words, or fewer in a short input.
_PASSAGE_WORDS = 100
_MIN_PASSAGES = 40
_LANGUAGE_SAMPLE, _WIDEST_STEP, _ONE_LANGUAGE = 200, 50, 0.99


@dataclass(frozen=True, eq=False)
class Texts:
    """`strings` are the texts, and `documents` has the number of each one's document.

    `holders` has, for each of the topic's sentences, the number of its text, or -1 if it is set
    aside. It is None for the rows of a table, which are taken whole and never split.
    """

    topic: Topic
    unit: str
    strings: list[str]
    documents: np.ndarray
    holders: np.ndarray | None

    def __len__(self) -> int:
        return len(self.strings)

    @property
    def are_rows(self) -> bool:
        return self.holders is None

    @property
    def noun(self) -> str:
        return "row" if self.are_rows else self.unit

    @property
    def languages(self) -> Sequence[str]:
        own = self.topic.languages
        return own if self.unit == "document" else [own[at] for at in self.documents.tolist()]

    @functools.cached_property
    def citations(self) -> list[str]:
        """Where a reader finds each text."""
        if self.holders is None or self.unit == "document":
            return [document.citation for document in self.topic.documents]
        numbers, firsts = np.unique(self.holders, return_index=True)
        return [self.topic.sentences[at].citation for at in firsts[numbers >= 0].tolist()]

    def sentences_of(self, chosen: np.ndarray) -> tuple[Sentences, np.ndarray]:
        """Sentences that include those of the `chosen` texts, and for each the number of its
        text, or -1 if that is not among them."""
        if self.holders is not None:
            return self.topic.sentences, np.where(np.isin(self.holders, chosen), self.holders, -1)
        rows = [self.topic.documents[at] for at in chosen.tolist()]
        sentences = replace(self.topic, documents=tuple(rows), known=()).sentences
        return sentences, np.where(sentences.in_use, chosen[sentences.document], -1)


def rows_topic(texts: str | Iterable[str], language: str | None) -> Topic:
    """Each text as a row of its own, empty and missing ones included."""
    rows = (Document(f"text#{at}", text, row=at) for at, text in enumerate(as_texts(texts), 1))
    return topic_of(list(rows), language)


def topic_of(documents: list[Document], language: str | None, notices: Sequence[str] = ()) -> Topic:
    """Telling each row's language is slow, so it is skipped where a sample has only one."""
    if not documents:
        raise InputError("there are no texts")
    step = min(len(documents) // _LANGUAGE_SAMPLE, _WIDEST_STEP)
    if not language and step > 1 and documents[0].row:
        sample = Topic(tuple(documents[::step]))
        if sample.languages.count(sample.language) >= _ONE_LANGUAGE * len(sample.documents):
            language = sample.language
    return Topic(tuple(documents), language=language or "", notices=tuple(notices))


def divide(topic: Topic, unit: str) -> Texts:
    """The topic's text in these units, without the sentences that are set aside."""
    if unit not in UNITS:
        raise unknown("unit", unit, UNITS)
    documents = topic.documents
    if unit == "document" and all(each.row and not each.blocks for each in documents):
        return Texts(topic, unit, [d.text for d in documents], np.arange(len(documents)), None)

    sentences = topic.sentences
    used = sentences.used
    if unit == "document":
        numbers, owners = sentences.document[used], np.arange(len(documents))
    else:
        opens = _opens_passage(sentences, used) if unit == "passage" else np.ones(len(used), bool)
        numbers, owners = np.cumsum(opens) - 1, sentences.document[used[opens]]
    holders = np.full(len(sentences), -1)
    holders[used] = numbers
    texts = [sentences.texts[at] for at in used.tolist()]
    bounds = np.searchsorted(numbers, np.arange(len(owners) + 1)).tolist()
    strings = [" ".join(texts[start:end]) for start, end in itertools.pairwise(bounds)]
    return Texts(topic, unit, strings, owners, holders)


def _opens_passage(sentences: Sentences, used: np.ndarray) -> np.ndarray:
    """A passage is whole paragraphs of one section. Only a very long paragraph is cut."""
    lengths, documents = sentences.lengths[used].tolist(), sentences.document[used].tolist()
    enough = min(sum(lengths) / _MIN_PASSAGES, _PASSAGE_WORDS)
    opens = np.zeros(len(used), bool)
    words, last_place, last_block = 0, None, None
    for at, index in enumerate(used.tolist()):
        block = sentences.blocks[index]
        place, opens_paragraph = (documents[at], block.section), block != last_block
        if place != last_place or words >= (enough if opens_paragraph else 2 * enough):
            opens[at], words = True, 0
        words, last_place, last_block = words + lengths[at], place, block
    return opens
