"""A topic: everything that a method may see."""

import functools
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.language.languages import language_code
from lsalab.support import limits
from lsalab.text.budget import Budget
from lsalab.text.detection import assign_languages, language_of_query
from lsalab.text.sentences import EVERY_KIND, Sentences, split
from lsalab.text.terms import Terms, index_terms

DEFAULT_WORDS = 250
_LONGEST_SENTENCE = 1000


@dataclass(frozen=True, eq=False)
class Topic:
    """One summarization task, as DUC and TAC use the word: documents, and what a reader wants.

    `dataclasses.replace(topic, words=50)` makes a variant that shares the cached stages.

    Parameters
    ----------
    documents : sequence of Document
    id, title, query : str
        The title counts as part of the query.
    known : sequence of Document
        What the reader has read already.
    words, max_sentences : int, optional
        The limit, as one or the other: 250 words by default. Methods read it from `budget`.
    language : str
        A code or English name, for every document that has none of its own. If it is empty,
        each document's language is detected, and this becomes the commonest.
    include : str or sequence of str
        Kinds of sentence to use beside the body, such as "table", or "all".
    notices : sequence of str
        What was skipped when the documents were read.

    Examples
    --------
    >>> topic = Topic([Document("a", "The gate fell. Nobody was hurt.")], query="Who was hurt?")
    >>> topic.sentences, topic.language, str(topic.budget)
    (<2 sentences from 1 documents>, 'en', '250 words')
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
    include: tuple[str, ...] = ()
    notices: tuple[str, ...] = field(default=(), repr=False)
    budget: Budget = field(init=False, repr=False)

    def __post_init__(self) -> None:
        include = [self.include] if isinstance(self.include, str) else self.include
        self._set(documents=tuple(self.documents), known=tuple(self.known), include=tuple(include))
        if self.max_sentences is None:
            words = DEFAULT_WORDS if self.words is None else self.words
            self._set(words=words, budget=Budget(words))
        elif self.words is None:
            self._set(budget=Budget(self.max_sentences, "sentences"))
        else:
            raise InputError("give the limit in words or in sentences, not both")
        self._check_input()
        if self.language:
            self._set(language=language_code(self.language))
        else:
            language, documents = assign_languages(self.documents)
            known = assign_languages(self.known, language)[1] if self.known else ()
            self._set(language=language, documents=documents, known=known)

    def _set(self, **fields: Any) -> None:
        vars(self).update(fields)

    def _check_input(self) -> None:
        if not isinstance(self.query, str):
            raise InputError(f"the query must be a string, not {type(self.query).__name__}")
        limits.check(len(self.query), limits.QUERY_CHARACTERS, "query characters", "shorten it")
        limits.check(self.characters, limits.CHARACTERS, "characters of text")
        if self.characters > limits.BREAKS:
            breaks = sum(d.text.count(m) for d in self.documents + self.known for m in "\n.!?。")
            limits.check(breaks, limits.BREAKS, "end marks and line breaks")

    @functools.cached_property
    def characters(self) -> int:
        return sum(len(document.text) for document in self.documents + self.known)

    @property
    def languages(self) -> tuple[str, ...]:
        """Each document's language."""
        return tuple(document.language or self.language for document in self.documents)

    @functools.cached_property
    def sentences(self) -> Sentences:
        sentences = split(self.documents, self.language, frozenset(self.include))
        if not len(sentences):
            names = ", ".join(document.id for document in self.documents[:3]) or "the input"
            raise InputError(f"{names}: holds no sentences")
        return sentences

    @functools.cached_property
    def known_sentences(self) -> Sentences:
        return split(self.known, self.language, frozenset(self.include))

    @functools.cached_property
    def query_sentences(self) -> Sentences:
        """The title, then each sentence of the query."""
        language = language_of_query(f"{self.title} {self.query}", self.sentences)
        parts = (Document("title", self.title), Document("query", self.query))
        return split(parts, language, frozenset([EVERY_KIND]))

    @property
    def has_query(self) -> bool:
        return bool(self.query.strip() or self.title.strip())

    def check_size(self, sentences: int, advice: str) -> None:
        """Refuse more than this many `sentences`; a huge input, before it is even split."""
        limits.check(self.characters, _LONGEST_SENTENCE * sentences, "characters", advice)
        limits.check(len(self.sentences.used), sentences, "sentences", advice)

    def terms(self, stemmer: str = "porter") -> Terms:
        """The sentences, the known sentences and the query, as stems."""
        return index_terms(self.sentences, self.known_sentences, self.query_sentences, stemmer)
