"""The sentences of a set of documents, held as arrays."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
import regex

from lsalab.document import BODY, HEADING, Block, Document
from lsalab.language.words import HAS_WORD, UNSPACED_SCRIPTS, WORD, Tokens, count_words, tokenize
from lsalab.readers import unquoted
from lsalab.support.cache import stage
from lsalab.support.progress import progress
from lsalab.support.readonly import frozen_property
from lsalab.text.segment import Span, sentence_spans

EVERY_KIND = "all"

_WIDE = f"[{UNSPACED_SCRIPTS}，、。]"
_UNSPACED_WRAP = regex.compile(rf"(?<={_WIDE})[ \t]{{0,8}}[\r\n]\s{{0,8}}(?={_WIDE})")
# Word limits need a dictionary only from the Thai block upwards, typographic marks aside.
_MAYBE_UNSPACED = re.compile("[\u0e00-\u1fff\u2e80-\U0003ffff]")
_MANY_DOCUMENTS = 2000
_SECTION_CHARACTERS = 60


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """`text` is the document's `text[start:end]` with its white space collapsed.

    `kind`, `page`, `section` and `speaker` are those of the block in which it starts, and
    `citation` tells a reader where to find it.
    """

    text: str
    document: str
    source: str = field(repr=False)  # a local path, which a saved notebook should not keep
    start: int
    end: int
    index: int
    words: int
    kind: str
    page: int | None
    section: str | None
    speaker: str | None
    row: int | None
    citation: str = field(repr=False)

    def word_spans(self) -> list[tuple[int, int]]:
        """Where each word is in `text`; what lies between is the typography (Bell §3.7)."""
        return [word.span() for word in WORD.finditer(self.text)]


@dataclass(frozen=True, eq=False, repr=False)
class Sentences:
    """A sequence of `Sentence`, with one array entry per sentence for whole-topic arithmetic.

    Every sentence is listed. One that is not `in_use` has no tokens, and so is an empty column
    of every matrix and is never picked.
    """

    documents: tuple[Document, ...]
    language: str  # of each document that has none of its own
    include: frozenset[str]  # the kinds that are in use beside the body
    texts: list[str]
    blocks: list[Block]
    document: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    lengths: np.ndarray  # in words

    @classmethod
    def from_spans(
        cls,
        documents: tuple[Document, ...],
        language: str,
        include: frozenset[str],
        spans: Iterable[Iterable[Span]],
    ) -> "Sentences":
        """`spans` gives, for each document, its sentences' starts, ends and blocks."""
        texts: list[str] = []
        kept: list[Span] = []
        totals = [0]
        for document, found in zip(documents, spans, strict=True):
            source, own = unquoted(document.text), list(found)
            lines = [source[start:end] for start, end, _ in own]
            if not _is_tidy("|".join(lines)):
                lines = [line if _is_tidy(line) else _on_one_line(line) for line in lines]
            has_word = [line[:1].isalnum() or HAS_WORD.search(line) for line in lines]
            texts += itertools.compress(lines, has_word)
            kept += itertools.compress(own, has_word)
            totals.append(len(kept))
        lengths = np.array([text.count(" ") + 1 for text in texts], np.int32)
        for index, text in enumerate(texts):
            if not text.isascii() and _MAYBE_UNSPACED.search(text):
                lengths[index] = count_words(text)
        starts, ends, blocks = zip(*kept, strict=True) if kept else ((), (), ())
        owners = np.repeat(np.arange(len(documents), dtype=np.int32), np.diff(totals))
        arrays = (np.array(column, np.int32) for column in (starts, ends, lengths))
        return cls(documents, language, include, texts, list(blocks), owners, *arrays)

    def only(self, indices: np.ndarray) -> "Sentences":
        """These sentences alone, all of them in use."""
        texts, blocks = [self.texts[i] for i in indices], [self.blocks[i] for i in indices]
        arrays = (each[indices] for each in (self.document, self.starts, self.ends, self.lengths))
        return Sentences(
            self.documents, self.language, frozenset([EVERY_KIND]), texts, blocks, *arrays
        )

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Sentence]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return Sentence(**self.fields(range(len(self))[index]))

    def fields(self, index: int) -> dict[str, Any]:
        """What makes a `Sentence`, or one of its subclasses."""
        document, block = self.documents[self.document[index]], self.blocks[index]
        section = block.section
        if section and len(section) > _SECTION_CHARACTERS:
            section = section[:_SECTION_CHARACTERS].rsplit(" ", 1)[0] + "…"
        places = (document.citation, block.page and f"p. {block.page}", section)
        return {
            "text": self.texts[index],
            "document": document.id,
            "source": document.source,
            "start": int(self.starts[index]),
            "end": int(self.ends[index]),
            "index": index,
            "words": int(self.lengths[index]),
            "kind": block.kind,
            "page": block.page,
            "section": block.section,
            "speaker": block.speaker,
            "row": document.row,
            "citation": ", ".join(place for place in places if place),
        }

    def __repr__(self) -> str:
        return f"<{len(self)} sentences from {len(self.documents)} documents>"

    @frozen_property
    def nbytes(self) -> int:
        return 6 * sum(document.nbytes for document in self.documents)

    def is_of(self, *kinds: str) -> np.ndarray:
        return np.frombuffer(bytearray([block[0] in kinds for block in self.blocks]), bool)

    @frozen_property
    def is_body(self) -> np.ndarray:
        return self.is_of(BODY)

    @frozen_property
    def is_heading(self) -> np.ndarray:
        return self.is_of(HEADING)

    @frozen_property
    def in_use(self) -> np.ndarray:
        """The body and the kinds to `include`. A document with none of those gives its other
        text, or at last its headings."""
        used = self.is_of(BODY, *self.include) if self.include else self.is_body.copy()
        used |= EVERY_KIND in self.include
        for last_resort in (False, True):
            is_silent = np.bincount(self.document, used, len(self.documents))[self.document] == 0
            if is_silent.any():
                used |= is_silent & (last_resort | ~self.is_heading)
        return used

    @frozen_property
    def languages(self) -> dict[str, np.ndarray]:
        """For each language, which sentences are in it."""
        places = defaultdict(list)
        for place, document in enumerate(self.documents):
            places[document.language or self.language].append(place)
        if len(places) == 1:
            return dict.fromkeys(places, np.ones(len(self), bool))
        return {code: np.isin(self.document, found) for code, found in places.items()}

    @frozen_property
    def is_english(self) -> np.ndarray:
        return self.languages.get("en", np.zeros(len(self), bool))

    @frozen_property
    def tokens(self) -> Tokens:
        texts = self.texts.copy()
        for index in np.flatnonzero(~self.in_use).tolist():
            texts[index] = ""
        return tokenize(texts)

    @frozen_property
    def used(self) -> np.ndarray:
        """The indices of the sentences in use."""
        return np.flatnonzero(self.in_use)

    @frozen_property
    def document_sizes(self) -> np.ndarray:
        """How many sentences each document has in use."""
        return np.bincount(self.document[self.used], minlength=len(self.documents))

    @frozen_property
    def positions(self) -> np.ndarray:
        """How many sentences in use come before each in its document."""
        before = np.cumsum(self.in_use) - self.in_use
        return before - (np.cumsum(self.document_sizes) - self.document_sizes)[self.document]

    @frozen_property
    def previous(self) -> np.ndarray:
        """The sentence in use before each in its document, or -1."""
        before = np.maximum(np.cumsum(self.in_use) - self.in_use - 1, 0)
        return np.where(self.positions > 0, self.used[before], -1)

    @frozen_property
    def following(self) -> np.ndarray:
        """The sentence in use after each in its document, or -1."""
        after, later = np.full(len(self), -1), self.used[self.previous[self.used] >= 0]
        after[self.previous[later]] = later
        return after

    @frozen_property
    def paragraph(self) -> np.ndarray:
        """Each sentence's paragraph, numbered through all the documents."""
        pairs = itertools.pairwise(self.blocks)
        opens = [False, *(one is not other and not other.runs_on for one, other in pairs)]
        return np.cumsum(np.array(opens) | (np.diff(self.document, prepend=-1) > 0)) - 1

    @frozen_property
    def is_spoken(self) -> np.ndarray:
        if not self.speakers:
            return np.zeros(len(self), bool)
        return np.array([block.speaker is not None for block in self.blocks])

    @frozen_property
    def is_talk(self) -> bool:
        """Whether these are mostly transcripts."""
        return bool(2 * np.count_nonzero(self.is_spoken[self.used]) > len(self.used))

    @frozen_property
    def speakers(self) -> list[str]:
        """Everyone who speaks, in order of appearance."""
        return list(dict.fromkeys(block.speaker for block in self.blocks if block.speaker))

    @frozen_property
    def document_order(self) -> np.ndarray:
        """Each document's place in reading order: by date, and undated ones last, as given."""
        times = [moment.timestamp() if (moment := d.moment) else np.inf for d in self.documents]
        return np.argsort(np.argsort(times, kind="stable"))


def _is_tidy(text: str) -> bool:
    return text.isprintable() and "  " not in text


def _on_one_line(text: str) -> str:
    return " ".join((text if text.isascii() else _UNSPACED_WRAP.sub("", text)).split())


@stage
def split(documents: tuple[Document, ...], language: str, include: frozenset[str]) -> Sentences:
    watched = progress(documents, desc="splitting") if documents[_MANY_DOCUMENTS:] else documents
    spans = (sentence_spans(d.text, d.language or language, d.blocks) for d in watched)
    return Sentences.from_spans(documents, language, include, spans)
