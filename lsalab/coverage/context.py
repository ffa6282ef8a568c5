"""What a sentence cannot be read without. A pick brings it along."""

import itertools
import re
from collections.abc import Iterator

import numpy as np

from lsalab.document import CODE
from lsalab.language import english
from lsalab.selection.filters import Need, Strength
from lsalab.support.cache import stage
from lsalab.text.quotations import without_quotations
from lsalab.text.sentences import Sentences

_MOST_ITEMS, _LONGEST_LIST = 7, 100
_FORBIDS = re.compile(
    r"(?i)\b(?:not|never|avoid|forbidden|prohibited|banned|\w+n['’]ts?)\b[^.]{0,40}$"
)
_REPLY = re.compile(
    r"(?:(?:Well|But|Sadly|Alas),? )?(?i:the (?:short )?answer\b|(?:no|yes)[,.!](?! ?\d)"
    r"|probably not|not (?:yet|quite|really|exactly|necessarily|so fast)\b)"
)
_THIRD_PERSON = {"he", "him", "his", "she", "her", "they", "them", "their"}
# What is left of `"Go," she cried.` or `It will rain, he added.` without any quotation.
_UNNAMED_SPEAKER = re.compile(
    r"^\W*(?:he|she|they|said he|said she)\b|, (?:he|she|they|it) \w+(?: \w+)?[.,]"
)


def needs(sentences: Sentences, index: int, is_known: np.ndarray | None = None) -> Iterator[Need]:
    """A list item needs its lead-in, a lead-in what it introduces, and "He" the sentence before,
    unless the reader knows that already."""
    leads = _leads(sentences, index)
    # Without "Members must never:" an item says the opposite, so this need never gives way.
    yield from (Need(lead, "introduces a pick", Strength.RULE) for lead in leads)
    before = int(sentences.previous[index])
    is_missed = before >= 0 and (is_known is None or not is_known[before])
    if (
        is_missed
        and before not in leads
        and not _opens_item(sentences, index)
        and refers_back(sentences, index)
    ):
        for each in (before, *(lead for lead in _leads(sentences, before) if lead not in leads)):
            yield Need(each, "a pick refers back to it", Strength.FIRM)
    if (after := int(sentences.following[index])) >= 0 and is_reply(sentences, after):
        yield Need(after, "the reply to a pick", Strength.FIRM)
    for place, each in enumerate(itertools.islice(_introduced(sentences, index), _MOST_ITEMS)):
        yield Need(each, "a pick introduces it", 0 if place else Strength.FIRM)
    yield from (
        Need(each, "a clause beside a pick", 0) for each in _clauses_beside(sentences, index)
    )


def is_reply(sentences: Sentences, index: int) -> bool:
    """Whether it answers or denies the sentence before, as "Not yet." does."""
    return _REPLY.match(sentences.texts[index]) is not None and not sentences.is_spoken[index]


def refers_back(sentences: Sentences, index: int) -> bool:
    """Whether it opens with a pronoun or connective, or quotes someone unnamed. English only."""
    text = sentences.texts[index]
    if not sentences.is_english[index] or (text.startswith("IT ") and not text.isupper()):
        return False
    opening = sentences.tokens.spell(index)[:4]
    if opening[:1] in (["this"], ["that"]) and english.SELF_EVIDENT.intersection(opening[1:2]):
        return False
    if opening[:1] in (["this"], ["it"]) and index and sentences.is_heading[index - 1]:
        return False
    if is_reply(sentences, index):
        return True
    starts = (" ".join(opening[:size]) for size in range(1, 5))
    # "If he" and "Apparently she" name nobody before the pronoun.
    light = itertools.takewhile(lambda w: w in english.STOP_WORDS or w.endswith("ly"), opening[:3])
    return (
        not english.BACK_REFERENCES.isdisjoint(starts)
        or not _THIRD_PERSON.isdisjoint(light)
        or _UNNAMED_SPEAKER.search(without_quotations(text)) is not None
    )


def _leads(sentences: Sentences, index: int) -> list[int]:
    return list(_lead_ins(sentences, index)) or _prohibition(sentences, index)


def _lead_ins(sentences: Sentences, index: int) -> Iterator[int]:
    """What introduces it, what introduces that, and so on outwards."""
    while sentences.positions[index] or sentences.blocks[index].depth:
        if not _opens_paragraph(sentences, index) and not _ends_in_colon(sentences, index):
            return
        if sentences.blocks[index].depth:
            outer = int(_outer(sentences)[index])
            if outer < 0 or sentences.document[outer] != sentences.document[index]:
                return
            index = outer
        elif _ends_in_colon(sentences, index - 1) and sentences.in_use[[index - 1, index]].all():
            index -= 1
        else:
            return
        yield index


def _prohibition(sentences: Sentences, index: int) -> list[int]:
    """A heading or lead-in that forbids governs all that is under it, in a marked list or not."""
    lead = int(_latest_lead(sentences)[index - 1]) if index else -1
    if lead < 0 or sentences.document[lead] != sentences.document[index]:
        return []
    if not _FORBIDS.search(sentences.texts[lead]):
        return []
    # Ordinary prose, or the end of a marked list, ends a lead-in's reach.
    under = sentences.blocks[lead + 1 : index + 1][-_LONGEST_LIST:]
    has_ended = any(
        not after.depth and (block.depth or block is after)
        for block, after in itertools.pairwise(under)
    )
    return [lead] if sentences.is_heading[lead] or not has_ended else []


@stage
def _latest_lead(sentences: Sentences) -> np.ndarray:
    """For each sentence, the last heading, lead-in or line in capitals up to it, or -1."""
    is_lead = [
        text[-1] in ":：" or text.isupper() for text in sentences.texts
    ] | sentences.is_heading
    is_lead &= sentences.in_use | sentences.is_heading
    return np.maximum.accumulate(np.where(is_lead, np.arange(len(sentences)), -1))


def _opens_item(sentences: Sentences, index: int) -> bool:
    return bool(sentences.blocks[index].depth) and _opens_paragraph(sentences, index)


def _introduced(sentences: Sentences, index: int) -> Iterator[int]:
    """What follows a colon: a command's lines, or the first sentence of each item."""
    if not _ends_in_colon(sentences, index):
        return
    rest = range(index + 1, sentences.document.searchsorted(sentences.document[index], "right"))
    if rest and sentences.blocks[rest[0]].kind == CODE:
        yield from itertools.takewhile(lambda at: sentences.blocks[at].kind == CODE, rest)
        return
    depths = _depths(sentences)
    listed = itertools.takewhile(lambda at: depths[at] > depths[index], rest)
    items = (at for at in listed if sentences.in_use[at] and _opens_paragraph(sentences, at))
    if (first := next(items, None)) is not None:
        yield from itertools.chain([first], items)
    elif rest and sentences.in_use[rest[0]]:
        yield rest[0]


def _clauses_beside(sentences: Sentences, index: int) -> list[int]:
    """Thai marks no end to a sentence, so it is split into clauses, which go on from each other."""
    if "th" not in sentences.languages or not sentences.languages["th"][index]:
        return []
    beside = [at for at in (index + 1, index - 1, index + 2) if 0 <= at < len(sentences)]
    return [at for at in beside if sentences.blocks[at] is sentences.blocks[index]]


def _ends_in_colon(sentences: Sentences, index: int) -> bool:
    return sentences.texts[index].endswith((":", "："))


def _opens_paragraph(sentences: Sentences, index: int) -> bool:
    return index == 0 or sentences.blocks[index - 1] is not sentences.blocks[index]


@stage
def _depths(sentences: Sentences) -> np.ndarray:
    """Each sentence's depth in a list. What is set aside, but for a heading, interrupts none."""
    depths = np.array([block.depth for block in sentences.blocks])
    return np.where(sentences.in_use | sentences.is_heading, depths, np.inf)


@stage
def _outer(sentences: Sentences) -> np.ndarray:
    """For each sentence of a list, the last one before it that is less deep, or -1."""
    depths, outer = _depths(sentences), np.full(len(sentences), -1)
    own = np.array([block.depth for block in sentences.blocks])
    for depth in np.unique(own[own > 0]):
        latest = np.maximum.accumulate(np.where(depths < depth, np.arange(len(own)), -1))
        outer[own == depth] = latest[own == depth]
    return outer
