"""Preferences for sentences that read well out of their context. None of them is a ban, so short
or informal input still gets its answer."""

import functools
import itertools
import re

from lsalab.selection.filters import Filter, Strength
from lsalab.text import english
from lsalab.text.layout import has_end_mark
from lsalab.text.quotations import count_quotation_marks, without_quotations
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Stems

_SAMPLE = 100
_FEWEST_WORDS = 4
_THIRD_PERSON = {"he", "him", "his", "she", "her", "they", "them", "their"}
# What is left of `"Go," she cried.` or `It will rain, he added.` without any quotation.
_UNNAMED_SPEAKER = re.compile(
    r"^\W*(?:he|she|they|said he|said she)\b|, (?:he|she|they|it) \w+(?: \w+)?[.,]"
)
# Web furniture, picture credits, and a dateline that extraction has left in mid-text.
_BOILERPLATE = re.compile(
    r"(?i:https?://|www\.|©|all rights reserved| \| |\(pictured\)|\bphoto(?:graph)?:"
    r"|\b(?:click|sign up|subscribe) (?:here|on|to|for)\b)"
    r"|\((?:By|Photo|AP Photo|Credit)\b|[A-Z]{4}(?:, [A-Z][\w.]+| \(\w+\)) -- "
)


def preferences(sentences: Sentences, shortest: int) -> list[Filter]:
    texts, lengths = sentences.texts, sentences.lengths
    # Where the writer seldom uses end marks or capitals, their absence means nothing.
    spread = range(0, len(texts), len(texts) // _SAMPLE + 1)
    sample = [texts[index] for index in spread if not sentences.is_heading[index]]
    punctuated = 2 * sum(map(has_end_mark, sample)) > len(sample)
    capitalized = 5 * sum(text[0].islower() for text in sample) < len(sample)

    def is_scrap(index: int, _: list[int]) -> bool:
        text = texts[index]
        stub = lengths[index] < _FEWEST_WORDS and punctuated and not has_end_mark(text)
        return bool(stub or _BOILERPLATE.search(text))

    def is_fragment(index: int, _: list[int]) -> bool:
        text = texts[index]
        return (
            (punctuated and not has_end_mark(text))
            or (capitalized and text.split(maxsplit=1)[0].islower() and text[0].isalpha())
            or text[0] in ",;:.)]"
            or count_quotation_marks(text) % 2 == 1
            or text.count("(") != text.count(")")
        )

    def is_question(index: int, _: list[int]) -> bool:
        return any(mark in texts[index] for mark in "?？؟")

    def dangles(index: int, chosen: list[int]) -> bool:
        # "This report" or "It rained" can open a document, with nothing to lean on.
        opens = sentences.positions[index] == 0 and texts[index].startswith(("It ", "This "))
        has_context = opens or (index - 1 in chosen and sentences.positions[index] > 0)
        return not has_context and refers_back(sentences, index)

    return [
        Filter("a scrap or boilerplate", is_scrap, Strength.FIRM),
        Filter("leans on a sentence that was left out", dangles, Strength.FIRM),
        Filter("a fragment", is_fragment, Strength.MILD),
        Filter("a question", is_question, Strength.MILD),
        Filter(
            f"under {shortest} words", lambda index, _: lengths[index] < shortest, Strength.MILD
        ),
    ]


def refers_back(sentences: Sentences, index: int) -> bool:
    """Whether it opens with a pronoun or connective, or quotes someone unnamed. English only."""
    text = sentences.texts[index]
    if sentences.language != "en" or (text.startswith("IT ") and not text.isupper()):
        return False
    opening = sentences.tokens.spell(index)[:4]
    if opening[:1] in (["this"], ["that"]) and english.TIME_WORDS.intersection(opening[1:2]):
        return False
    starts = (" ".join(opening[:size]) for size in range(1, 5))
    # "If he" and "Apparently she" name nobody before the pronoun.
    light = itertools.takewhile(lambda w: w in english.STOP_WORDS or w.endswith("ly"), opening[:3])
    return (
        not english.BACK_REFERENCES.isdisjoint(starts)
        or not _THIRD_PERSON.isdisjoint(light)
        or _UNNAMED_SPEAKER.search(without_quotations(text)) is not None
    )


def near_duplicates(stems: Stems, threshold: float) -> Filter:
    """A `threshold` share of its content stems are in one chosen sentence, or the other way."""

    @functools.cache
    def content(index: int) -> set[int]:
        is_stop = stems.is_stop[stems.bounds[index] : stems.bounds[index + 1]]
        return set(stems[index][~is_stop].tolist())

    def refuses(index: int, chosen: list[int]) -> bool:
        own = content(index)
        return bool(own) and any(
            len(own & other) >= threshold * min(len(own), max(len(other), 8))
            for other in map(content, chosen)
        )

    return Filter("says much the same as a chosen sentence", refuses)
