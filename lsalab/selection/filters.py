"""Reasons to pass over a sentence. A filter is asked only about sentences that are next in line."""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass

from lsalab.text import english
from lsalab.text.entities import annotate
from lsalab.text.quotations import count_quotation_marks
from lsalab.text.sentences import Sentences
from lsalab.text.words import Tokens


class Strength(enum.IntEnum):
    """When a filter gives way, if no other sentence is left."""

    MILD = 1  # while the summary is under half full
    FIRM = 2  # only to keep the summary from being empty
    RULE = 3  # never


@dataclass(frozen=True)
class Filter:
    """`refuses(index, chosen)` says whether to pass over a sentence, given those chosen so far."""

    reason: str
    refuses: Callable[[int, list[int]], bool]
    strength: Strength = Strength.RULE


def headings(sentences: Sentences) -> Filter:
    return Filter("a heading", lambda index, _: bool(sentences.is_heading[index]), Strength.FIRM)


def repeats(sentences: Sentences) -> Filter:
    wording = functools.cache(lambda index: sentences.tokens[index].tobytes())
    return Filter(
        "the same words as a chosen sentence",
        lambda index, chosen: wording(index) in map(wording, chosen),
    )


def quotations(sentences: Sentences) -> Filter:
    """Bell §4.7."""
    return Filter(
        "has quotation marks", lambda index, _: count_quotation_marks(sentences.texts[index]) > 0
    )


def opening_pronouns(sentences: Sentences, recognizer: str = "capitals") -> Filter:
    """Bell §4.9, by spaCy's tags or else by a word list. English only."""

    def refuses(index: int, _: list[int]) -> bool:
        if sentences.language != "en":
            return False
        if recognizer == "spacy" and (tags := annotate(sentences, recognizer).tags):
            words = (tag for word, tag in tags[index] if word[0].isalnum())
            return next(words, "").startswith("PRP")
        text = sentences.texts[index]
        is_acronym = text[:2] in ("US", "IT") and not text.isupper()
        return not is_acronym and not english.PRONOUNS.isdisjoint(sentences.tokens.spell(index)[:1])

    return Filter("opens with a pronoun", refuses)


def length(sentences: Sentences, shortest: int, longest: int) -> Filter:
    """Bell §4.6. A `longest` of 0 means any length."""
    return Filter(
        "outside the length filter",
        lambda index, _: not shortest <= sentences.lengths[index] <= (longest or float("inf")),
    )


def trigram_overlap(tokens: Tokens, threshold: float) -> Filter:
    """Bell §4.8: more than `threshold` of its distinct trigrams are in one chosen sentence."""

    @functools.cache
    def trigrams(index: int) -> set[tuple[int, ...]]:
        ids = tokens[index].tolist()
        return set(zip(ids, ids[1:], ids[2:], strict=False))

    def refuses(index: int, chosen: list[int]) -> bool:
        own = trigrams(index)
        return any(len(own & trigrams(other)) > threshold * len(own) for other in chosen)

    return Filter(f"shares over {threshold:.0%} of its trigrams with a chosen sentence", refuses)
