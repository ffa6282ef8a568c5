"""A topic: everything that a method may see."""

import copy
import functools
import numbers
from dataclasses import KW_ONLY, dataclass, field

from lsalab import limits
from lsalab.errors import InputError
from lsalab.text.document import Document
from lsalab.text.language import detect_language, language_code
from lsalab.text.sentences import Sentences, split
from lsalab.text.terms import Terms, index_terms


@dataclass(frozen=True, eq=False)
class Topic:
    """Documents to summarize in `words` words, for a reader who may have a `query` and may have
    read the `known` documents. An empty `language` is detected. `notices` tell what was
    skipped when the documents were read.

    `dataclasses.replace(topic, words=50)` makes a variant that shares the cached stages.
    """

    documents: tuple[Document, ...] = field(repr=False)
    _: KW_ONLY
    id: str = ""
    title: str = ""
    query: str = ""
    known: tuple[Document, ...] = field(default=(), repr=False)
    words: int = 250
    language: str = ""
    notices: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", tuple(self.documents))
        object.__setattr__(self, "known", tuple(self.known))
        check_word_limit(self.words)
        if not isinstance(self.query, str):
            raise InputError(f"the query must be a string, not {type(self.query).__name__}")
        limits.check(len(self.query), limits.QUERY_CHARACTERS, "query characters", "shorten it")
        limits.check(self.characters, limits.CHARACTERS, "characters of text")
        texts = [document.text for document in self.documents]
        if self.characters > limits.BREAKS:
            everything = [*texts, *(document.text for document in self.known)]
            breaks = sum(text.count(mark) for text in everything for mark in "\n.!?。")
            limits.check(breaks, limits.BREAKS, "end marks and line breaks")
        language = language_code(self.language) if self.language else detect_language(texts)
        object.__setattr__(self, "language", language)

    @functools.cached_property
    def characters(self) -> int:
        return sum(len(document.text) for document in self.documents + self.known)

    @functools.cached_property
    def sentences(self) -> Sentences:
        sentences = split(self.documents, self.language)
        if not len(sentences):
            names = ", ".join(document.id for document in self.documents[:3]) or "the input"
            raise InputError(f"{names}: holds no sentences")
        return sentences

    @functools.cached_property
    def known_sentences(self) -> Sentences:
        return split(self.known, self.language)

    @functools.cached_property
    def query_sentences(self) -> Sentences:
        """The title, then each sentence of the query."""
        return split((Document("title", self.title), Document("query", self.query)), self.language)

    @property
    def has_query(self) -> bool:
        return bool(self.query.strip() or self.title.strip())

    def check_size(self, sentences: int, advice: str) -> None:
        """Refuse more than this many `sentences`; a huge input, before it is even split."""
        limits.check(self.characters, 1000 * sentences, "characters", advice)
        limits.check(len(self.sentences), sentences, "sentences", advice)

    def terms(self, stemmer: str = "porter") -> Terms:
        return index_terms(self.sentences, self.known_sentences, self.query_sentences, stemmer)

    def with_sentences(self, sentences: Sentences) -> "Topic":
        """The same topic, cut into other sentences."""
        recut = copy.copy(self)
        vars(recut)["sentences"] = sentences
        return recut


def check_word_limit(words: object) -> None:
    if isinstance(words, bool) or not isinstance(words, numbers.Integral) or int(words) < 1:
        raise InputError(f"the word limit must be a whole number of 1 or more, not {words!r}")
