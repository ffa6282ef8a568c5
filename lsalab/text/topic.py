"""A topic: everything that a method may see."""

import functools
from dataclasses import KW_ONLY, dataclass, field

from lsalab import limits
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.text.budget import Budget
from lsalab.text.language import detect_language, language_code
from lsalab.text.quotations import only_quoted
from lsalab.text.sentences import Sentences, split
from lsalab.text.terms import Terms, index_terms

DEFAULT_WORDS = 250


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
    words: int | None = None
    max_sentences: int | None = None
    language: str = ""
    notices: tuple[str, ...] = field(default=(), repr=False)
    only_quoted: bool = field(default=False, repr=False)
    budget: Budget = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", tuple(self.documents))
        object.__setattr__(self, "known", tuple(self.known))
        if self.max_sentences is None:
            object.__setattr__(self, "words", DEFAULT_WORDS if self.words is None else self.words)
        elif self.words is not None:
            raise InputError("give the limit in words or in sentences, not both")
        if self.words is not None:
            object.__setattr__(self, "budget", Budget(self.words))
        elif self.max_sentences is not None:
            object.__setattr__(self, "budget", Budget(self.max_sentences, "sentences"))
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
        return only_quoted(sentences) if self.only_quoted else sentences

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
