"""Preferences for sentences that read well out of their context. None of them is a ban, so short
or informal input still gets its answer."""

import re

from lsalab.coverage.context import refers_back
from lsalab.language import english
from lsalab.language.punctuation import has_end_mark
from lsalab.selection.filters import Chosen, Filter, Resemblance, Strength
from lsalab.text.edits import may_disagree
from lsalab.text.query import is_question
from lsalab.text.quotations import count_quotation_marks
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Terms

SAME_OVERLAP = 0.75  # of their content stems: two sentences say much the same
_SAMPLE = 100
_FEWEST_WORDS = 4
# A chosen sentence with fewer content words than this cannot stand in for a longer one.
_SUBSTANTIAL = 8
_LEAST_SUBSTANCE = 2
_SIGNPOST = re.compile(
    r"(?:\w+, )?(?:(?:Table|Figure|Fig\.|Section|Appendix|Chapter) [\dA-Z][\d.]*"
    r"|Th(?:e|is) (?:following )?(?:table|figure|section|chapter|chart)(?: below| above)?)"
    r" (?:shows|lists|presents|gives|describes|summari[sz]es|illustrates|depicts|discusses)"
    r"(?! that)|(?:The (?:previous|preceding|next|following|last) (?:\w+ )?(?:section|chapter)s?"
    r"|Earlier in this \w+,?) "
    r"|(?:Next|Here|Below|In (?:this|the \w+) sections?|In (?:Section|§) ?[\d.]+),? we"
    r" (?:will )?(?:discuss|describe|turn|explain|outline|review)"
)
# Web furniture, picture credits, and a dateline that extraction has left in mid-text.
_BOILERPLATE = re.compile(
    r"(?i:https?://|www\.|©|all rights reserved| \| |\(pictured\)|\bphoto(?:graph)?:"
    r"|intentionally left blank|\b(?:click|sign up|subscribe) (?:here|on|to|for)\b)"
    r"|\((?:By|Photo|AP Photo|Credit)\b|[A-Z]{4}(?:, [A-Z][\w.]+| \(\w+\)) -- "
)


def preferences(sentences: Sentences, shortest: int) -> list[Filter]:
    texts, lengths = sentences.texts, sentences.lengths
    # Where the writer seldom uses end marks or capitals, their absence means nothing.
    sample = [texts[index] for index in sentences.used[:: len(texts) // _SAMPLE + 1].tolist()]
    punctuated = 2 * sum(map(has_end_mark, sample)) > len(sample)
    capitalized = 5 * sum(text[0].islower() for text in sample) < len(sample)

    def is_scrap(index: int, _: Chosen) -> bool:
        text = texts[index]
        stub = lengths[index] < _FEWEST_WORDS and punctuated and not has_end_mark(text)
        return bool(stub or _BOILERPLATE.search(text))

    def is_fragment(index: int, _: Chosen) -> bool:
        text = texts[index]
        return (
            (punctuated and not has_end_mark(text))
            or (capitalized and text.split(maxsplit=1)[0].islower() and text[0].isalpha())
            or text[0] in ",;:.)]"
            or count_quotation_marks(text) % 2 == 1
            or text.count("(") != text.count(")")
        )

    def dangles(index: int, chosen: Chosen) -> bool:
        """A pick brings the sentence before, which does not help if that refers back too."""
        for _ in range(2):
            before = sentences.previous[index]
            if before in chosen or not refers_back(sentences, index):
                return False
            if before < 0:
                # "It rained" can open a document, with nothing to lean on.
                return not texts[index].startswith(("It ", "This "))
            index = before
        return True

    return [
        Filter("a scrap or boilerplate", is_scrap, Strength.FIRM),
        Filter("leans on a sentence that was left out", dangles, Strength.FIRM),
        Filter("a fragment", is_fragment, Strength.MILD),
        Filter("a signpost", lambda index, _: bool(_SIGNPOST.match(texts[index])), Strength.MILD),
        Filter("a question", lambda index, _: is_question(texts[index]), Strength.MILD),
        Filter(
            f"under {shortest} words", lambda index, _: lengths[index] < shortest, Strength.MILD
        ),
    ]


def filler(terms: Terms) -> Filter:
    """In a transcript, a remark with hardly a word but "yeah", "okay" and their like."""
    sentences, stems = terms.sentences, terms.body

    def refuses(index: int, _: Chosen) -> bool:
        if sentences.blocks[index].speaker is None:
            return False
        is_stop = stems.is_stop[stems.bounds[index] : stems.bounds[index + 1]].tolist()
        content = [
            w for w, stop in zip(sentences.tokens.spell(index), is_stop, strict=True) if not stop
        ]
        substance = [word for word in content if word not in english.FILLERS]
        return len(substance) < (1 if substance == content else _LEAST_SUBSTANCE)

    return Filter("filler", refuses)


def near_duplicates(terms: Terms, threshold: float) -> Filter:
    """A `threshold` share of its content stems are in one chosen sentence, or the other way,
    and nothing in their wording suggests that the two disagree."""
    sentences, alike = terms.sentences, Resemblance(terms.body.content)

    def duplicates(index: int, other: int) -> bool:
        own, theirs = alike.features(index), alike.features(other)
        shared = len(own & theirs)
        if not shared or shared < threshold * min(len(own), max(len(theirs), _SUBSTANTIAL)):
            return False
        texts = sentences.texts[index], sentences.texts[other]
        return not may_disagree(*texts, sentences.is_english[index])

    return Filter(
        "says much the same as a chosen sentence",
        lambda index, chosen: any(duplicates(index, o) for o in alike.closest(index, chosen)),
    )
