"""Named entities and part-of-speech tags (Bell §3.2, 3.3): a simple recognizer, or spaCy's."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from lsalab.errors import InputError
from lsalab.language import english
from lsalab.support.cache import stage
from lsalab.text.sentences import Sentences

RECOGNIZERS = ("capitals", "spacy")
SPACY_MODEL = "en_core_web_sm"

_CAPITALIZED_RUN = regex.compile(r"\b\p{Lu}[\p{L}\p{M}]+(?:[ -]\p{Lu}[\p{L}\p{M}]+)*")
_NOT_NAMES = english.SENTENCE_OPENERS | english.CALENDAR
_THIRD_PERSON = {"he", "him", "his", "she", "her", "hers"}
_NUMERIC_LABELS = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}


@dataclass(frozen=True, eq=False)
class Annotation:
    """For each sentence, its entities and, from spaCy only, its (word, Penn tag) pairs."""

    entities: list[list[str]]
    tags: list[list[tuple[str, str]]] | None = None

    @property
    def nbytes(self) -> int:
        return len(self.entities) * (3000 if self.tags else 200)


@stage
def annotate(sentences: Sentences, recognizer: str = "capitals") -> Annotation:
    """Both recognizers know English only, and find nothing in other languages."""
    readable = (sentences.is_english & sentences.in_use).tolist()
    texts = [
        text if is_read else "" for text, is_read in zip(sentences.texts, readable, strict=True)
    ]
    if recognizer == "spacy" and any(readable):
        return _annotate_with_spacy(texts, sentences.document)
    return Annotation(_capitalized_runs(texts))


def _capitalized_runs(texts: list[str]) -> list[list[str]]:
    """Runs of capitalized words. A lone first word counts if it is also capitalized elsewhere."""
    found: list[list[str]] = []
    doubtful: list[tuple[int, str]] = []
    for index, text in enumerate(texts):
        names = [] if text.isupper() else _CAPITALIZED_RUN.findall(text)
        if names and text.find(names[0]) <= 2:
            first, _, rest = names.pop(0).partition(" ")
            if first.lower() in english.STOP_WORDS:
                names += [rest] if rest else []
            elif rest:
                names.append(f"{first} {rest}")
            else:
                doubtful.append((index, first))
        found.append([name for name in names if name.lower() not in _NOT_NAMES])
    certain = {name for names in found for name in names}
    for index, name in doubtful:
        if name in certain:
            found[index].append(name)
    return found


@functools.cache
def _spacy_pipeline() -> Any:
    try:
        import spacy

        return spacy.load(SPACY_MODEL, exclude=["parser", "lemmatizer"])
    except (ImportError, OSError):
        raise InputError(
            f"recognizer=spacy needs the spacy extra and the {SPACY_MODEL} model: "
            f"conda install -c conda-forge spacy spacy-model-{SPACY_MODEL}"
        ) from None


def _annotate_with_spacy(texts: list[str], documents: np.ndarray) -> Annotation:
    """A pronoun stands for the document's previous person, or else its previous entity."""
    entities, tags = [], []
    person = entity = ""
    for index, parsed in enumerate(_spacy_pipeline().pipe(texts)):
        if index and documents[index] != documents[index - 1]:
            person = entity = ""
        starting = {span.start: span for span in parsed.ents if span.label_ not in _NUMERIC_LABELS}
        names = []
        for token in parsed:
            if span := starting.get(token.i):
                entity = span.text.removeprefix("the ").removeprefix("The ").removesuffix("'s")
                person = entity if span.label_ == "PERSON" else person
                names.append(entity)
            elif token.lower_ in _THIRD_PERSON and entity:
                names.append(person or entity)
        entities.append(names)
        tags.append([(token.text, token.tag_) for token in parsed])
    return Annotation(entities, tags)
