"""The sentences of a set of documents, held as arrays."""

import array
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import overload

import numpy as np
import regex

from lsalab.cache import stage
from lsalab.document import BODY, HEADING, Block, Document
from lsalab.text.segment import sentence_spans
from lsalab.text.words import HAS_WORD, UNSPACED_SCRIPTS, WORD, Tokens, count_words, tokenize

_WIDE = f"[{UNSPACED_SCRIPTS}，、。]"
_UNSPACED_WRAP = regex.compile(rf"(?<={_WIDE})[ \t]{{0,8}}[\r\n]\s{{0,8}}(?={_WIDE})")
# Word limits need a dictionary only from the Thai block upwards, typographic marks aside.
_MAYBE_UNSPACED = re.compile("[\u0e00-\u1fff\u2e80-\U0003ffff]")


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """`text` is the document's `text[start:end]` with its white space collapsed."""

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
    citation: str = field(repr=False)

    def word_spans(self) -> list[tuple[int, int]]:
        """Where each word is in `text`; what lies between is the typography (Bell §3.7)."""
        return [word.span() for word in WORD.finditer(self.text)]


class Sentences:
    """A sequence of `Sentence`, with one array entry per sentence for whole-topic arithmetic.

    `spans` gives each sentence's document number, start, end, and the block that it starts in.
    """

    def __init__(
        self,
        documents: tuple[Document, ...],
        language: str,
        spans: Iterable[tuple[int, int, int, Block]],
    ) -> None:
        self.documents = documents
        self.language = language
        self.texts: list[str] = []
        self.blocks: list[Block] = []
        columns = array.array("i")
        for span in spans:
            text = documents[span[0]].text[span[1] : span[2]]
            if not text[:1].isalnum() and not HAS_WORD.search(text):
                continue
            if "  " in text or not text.isprintable():
                text = " ".join((text if text.isascii() else _UNSPACED_WRAP.sub("", text)).split())
            self.texts.append(text)
            self.blocks.append(span[3])
            columns.extend(span[:3])
            spaced = text.isascii() or not _MAYBE_UNSPACED.search(text)
            columns.append(text.count(" ") + 1 if spaced else count_words(text))
        table = np.array(columns, dtype=np.int32).reshape(-1, 4).T.copy()
        self.document, self.starts, self.ends, self.lengths = table
        self.is_heading = np.array([block.kind == HEADING for block in self.blocks], bool)
        self.is_body = np.array([block.kind == BODY for block in self.blocks], bool)
        self.nbytes = 6 * sum(document.nbytes for document in documents)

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
        index = range(len(self))[index]
        document, block = self.documents[self.document[index]], self.blocks[index]
        places = (document.citation, block.page and f"p. {block.page}", block.section)
        return Sentence(
            text=self.texts[index],
            document=document.id,
            source=document.source,
            start=int(self.starts[index]),
            end=int(self.ends[index]),
            index=index,
            words=int(self.lengths[index]),
            kind=block.kind,
            page=block.page,
            section=block.section,
            speaker=block.speaker,
            citation=", ".join(place for place in places if place),
        )

    def __repr__(self) -> str:
        return f"<{len(self)} sentences from {len(self.documents)} documents>"

    @functools.cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.texts)

    @functools.cached_property
    def document_sizes(self) -> np.ndarray:
        return np.bincount(self.document, minlength=len(self.documents))

    @functools.cached_property
    def positions(self) -> np.ndarray:
        """How many sentences, headings aside, come before each in its document."""
        before = np.cumsum(~self.is_heading) - ~self.is_heading
        return before - before[np.searchsorted(self.document, self.document)]

    @functools.cached_property
    def document_order(self) -> np.ndarray:
        """Each document's place in reading order: by date, and undated ones last, as given."""
        times = [moment.timestamp() if (moment := d.moment) else np.inf for d in self.documents]
        return np.argsort(np.argsort(times, kind="stable"))


@stage
def split(documents: tuple[Document, ...], language: str) -> Sentences:
    spans = (
        (place, *span)
        for place, document in enumerate(documents)
        for span in sentence_spans(document.text, language, document.blocks)
    )
    return Sentences(documents, language, spans)
