"""Which language each document, and the query, is in."""

from collections import Counter
from dataclasses import replace

from lsalab.document import BODY, Document
from lsalab.language import english
from lsalab.language.languages import detect_language, language_code, stem
from lsalab.language.words import tokenize
from lsalab.support.cache import stage
from lsalab.text.sentences import Sentences
from lsalab.text.terms import stem_sentences

_GLANCE_CHARACTERS = 300
# Fewer words than this, in plain Latin letters, say too little about their language.
_FEWEST_WORDS = 8
_ENGLISH_STOP_SHARE = 0.22


@stage
def assign_languages(
    documents: tuple[Document, ...], main: str = ""
) -> tuple[str, tuple[Document, ...]]:
    """The commonest language, unless `main` is given, and the documents, of which each that is
    in another language says so."""
    texts = [_prose(document) for document in documents]
    usual = main or detect_language(texts)
    found = [
        language_code(document.language) if document.language else _language(text, usual)
        for document, text in zip(documents, texts, strict=True)
    ]
    if not main:
        main = Counter([*found, usual]).most_common(1)[0][0] if found[1:] else [usual, *found][-1]
    return main, tuple(
        document if code == (document.language or main) else replace(document, language=code)
        for document, code in zip(documents, found, strict=True)
    )


def _prose(document: Document) -> str:
    """A bibliography or a menu is often in another language than the text."""
    body = (document.text[b.start : b.end] for b in document.blocks if b.kind == BODY)
    return " ".join(body) or document.text


def _language(text: str, usual: str) -> str:
    start = max(len(text) - _GLANCE_CHARACTERS, 0) // 2
    glance = text[start : start + _GLANCE_CHARACTERS]
    words = glance.lower().split()
    if glance.isascii() and len(words) < _FEWEST_WORDS and not start:
        return usual
    stops = sum(map(english.STOP_WORDS.__contains__, words))
    if usual == "en" and stops >= _ENGLISH_STOP_SHARE * len(words):
        return usual
    return detect_language([text], usual)


def language_of_query(query: str, sentences: Sentences) -> str:
    """A query is too short to judge alone, so it takes the language that has most of its words."""
    if len(sentences.languages) == 1:
        return next(iter(sentences.languages))
    body, words = stem_sentences(sentences, "porter"), tokenize([query]).words

    def fit(language: str) -> float:
        stems = [body.numbers.get(each, -1) for each in stem(words, language)]
        holders = (body.owners[body.ids == each] for each in stems)
        return sum(sentences.languages[language][own].mean() for own in holders if len(own))

    return max(sentences.languages, key=lambda code: (fit(code), code == sentences.language))
