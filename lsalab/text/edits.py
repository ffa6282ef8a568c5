"""How the wording of one sentence differs from another's: trivially, or so that it may matter.

The burden of proof is on "trivial". One changed word can reverse a fact, and nothing here knows
a synonym from an opposite.
"""

import difflib
import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from lsalab.language import english
from lsalab.language.words import WORD, space_words

# A number keeps its sign and its decimal mark, and a symbol such as € or < is a word.
_PIECE = regex.compile(
    rf"(?:(?<![\p{{L}}\p{{N}}])[-−])?\p{{N}}+(?:[.,:/]\p{{N}}+)*|{WORD.pattern}|[\p{{S}}%‰?]"
    r"|(?<=\p{L})#"
)
_UNIT = regex.compile(r"[kKmMGTPpnµμ](?:[WJVAbBgmNΩ]|Wh|Hz|Pa|bps|bit|Bq|Sv)|[mM]")
_WEEKDAY, _MONTH = ("|".join(map(str.title, each)) for each in (english.WEEKDAYS, english.MONTHS))
_DAY = regex.compile(
    rf"\b(?:(?<weekday>{_WEEKDAY})|(?<date>(?:{_MONTH}) \d\d?|\d\d? (?:{_MONTH})))\b"
)
_TELLING = english.NUMBERS | english.NEGATIONS
# One sentence is an edit of another if this share of their words is the same, in the same order.
EDIT_LIKENESS = 0.5
_SHORTEST_ADJUNCT = 3
_LONGEST_SOURCE = 5
_FEW_WORDS, _CLOSE_LIKENESS = 2, 0.7
_MOST_PIECES = 400

Spans = list[tuple[int, int]]


def pieces(text: str) -> list[str]:
    """The words, numbers and symbols of a sentence, whatever their case and punctuation. A unit
    keeps its case, since 5 mW is not 5 MW."""
    text = space_words(unicodedata.normalize("NFC", text))
    found = _PIECE.findall(text)
    return [
        piece if before[-1:].isdigit() and _UNIT.fullmatch(piece) else piece.casefold()
        for before, piece in itertools.pairwise(["", *found])
    ]


def restates(text: str, other: str, is_english: bool) -> bool:
    """Whether `text` surely says nothing that `other` does not.

    It does if it has the same words in the same order. In English it may also move whole phrases,
    leave out articles or who said it, or be a small part of `other` that drops no doubt.
    """
    new, old = pieces(text), pieces(other)
    if new == old or not is_english:
        return new == old
    new, old = _without_neutral(new), _without_neutral(old)
    if Counter(new) - Counter(old):
        return False
    runs = list(_left_out(new, old))
    if not all(map(_is_dispensable, runs)) or _is_swapped(new, old):
        return False
    # A phrase cut from an otherwise unchanged sentence was cut for a reason.
    is_cut = any(not english.STOP_WORDS.issuperset(run) and not _is_source(run) for run in runs)
    return not is_cut or likeness(text, other) < EDIT_LIKENESS


def _without_neutral(words: list[str]) -> list[str]:
    return [word for word in words if word not in english.NEUTRAL]


def _left_out(new: list[str], old: list[str]) -> Iterator[list[str]]:
    """The runs of `old` that `new` lacks. Each kept word is found beside its neighbours."""
    kept, wanted = set(), Counter(new)
    pairs = set(itertools.pairwise(["", *new, ""]))
    padded = ["", *old, ""]

    def neighbours(at: int) -> int:
        return ((padded[at], old[at]) in pairs) + ((old[at], padded[at + 2]) in pairs)

    for at in sorted(range(len(old)), key=neighbours, reverse=True):
        if wanted[old[at]]:
            wanted[old[at]] -= 1
            kept.add(at)
    for is_kept, run in itertools.groupby(range(len(old)), kept.__contains__):
        if not is_kept:
            yield [old[at] for at in run]


def _is_dispensable(run: list[str]) -> bool:
    return (run[0] in english.ADJUNCT_OPENERS or _is_source(run)) and english.DOUBTS.isdisjoint(run)


def _is_source(run: list[str]) -> bool:
    return run[-1] in ("said", "says") and len(run) <= _LONGEST_SOURCE


def _is_swapped(new: list[str], old: list[str]) -> bool:
    """Whether words have changed places within the same frame, or a number its noun."""
    if _is_subsequence(new, old):
        return False
    frame = [word for word in new if word in english.STOP_WORDS]
    counted = {pair for pair in itertools.pairwise([*new, ""]) if pair[0][-1].isdigit()}
    return (
        _is_subsequence(frame, old)
        or not english.DOUBTS.isdisjoint(new)
        or not counted <= set(itertools.pairwise([*old, ""]))
    )


def _is_subsequence(part: Iterable[str], whole: Iterable[str]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)


def _alignment(old: list[str], new: list[str]) -> difflib.SequenceMatcher[str]:
    # The alignment takes quadratic time, or worse, in the length of a sentence.
    return difflib.SequenceMatcher(None, old[:_MOST_PIECES], new[:_MOST_PIECES], autojunk=False)


def likeness(text: str, other: str) -> float:
    """The share of their words that the two have in the same order, from 0 to 1."""
    return _alignment(pieces(other), pieces(text)).ratio()


def may_disagree(text: str, other: str, is_english: bool) -> bool:
    """Whether two sentences that are much alike differ by more than added detail."""
    if is_english:
        text, other = _without_unlike_days(text, other)
    new, old = pieces(text), pieces(other)
    if is_english:
        new, old = _without_neutral(new), _without_neutral(old)
    shorter, longer = sorted((new, old), key=len)
    if not _is_subsequence(shorter, longer):
        return not (restates(text, other, is_english) or restates(other, text, is_english))
    return any(
        not english.DOUBTS.isdisjoint(run) if is_english else len(run) < _SHORTEST_ADJUNCT
        for run in _left_out(shorter, longer)
    )


def _without_unlike_days(text: str, other: str) -> tuple[str, str]:
    """One report's "Tuesday" and another's "March 11" can be the same day."""
    kinds = [{found.lastgroup for found in _DAY.finditer(each)} for each in (text, other)]
    are_unlike = all(kinds) and kinds[0].isdisjoint(kinds[1])
    return (_DAY.sub("", text), _DAY.sub("", other)) if are_unlike else (text, other)


def changes_a_figure_or_denial(text: str, other: str) -> bool:
    """A date is a figure too. Merely leaving one out changes none."""
    new, old = (
        [word for word in pieces(each) if word[-1].isdigit() or word in _TELLING]
        for each in (text, other)
    )
    dropped = Counter(old) - Counter(new)
    # Among other changes, a month is mostly that of the new issue: "since we met in June".
    added = list(Counter(pieces(text)) - Counter(pieces(other)))
    is_redated = len(added) == 1 and added[0] in english.CALENDAR
    return is_redated or not _is_subsequence(new, old) or not english.NEGATIONS.isdisjoint(dropped)


def corrects(text: str, other: str) -> bool:
    """Whether `text` changes a fact of a sentence much like it, rather than putting it another
    way: it has another figure or denial, or one or two other words in an unchanged frame."""
    new, old = Counter(pieces(text)), Counter(pieces(other))
    is_slight = (new - old).total() <= _FEW_WORDS and likeness(text, other) >= _CLOSE_LIKENESS
    return changes_a_figure_or_denial(text, other) or (
        is_slight and bool(new - old) == bool(old - new)
    )


def changed_spans(old: str, new: str) -> tuple[Spans, Spans]:
    """Where in each text the words are that the other lacks, for marking them."""
    found = [list(_located(text)) for text in (old, new)]
    words = [[word for word, *_ in each] for each in found]
    spans: tuple[Spans, Spans] = ([], [])
    for operation, *bounds in _alignment(*words).get_opcodes():
        for side, (start, end) in enumerate((bounds[:2], bounds[2:])):
            if operation != "equal" and start < end:
                spans[side].append((found[side][start][1], found[side][end - 1][2]))
    return spans


def _located(text: str) -> Iterator[tuple[str, int, int]]:
    end = 0
    for piece in _PIECE.findall(space_words(text)):
        start = text.find(piece, end)
        end = max(start + len(piece), end)
        if start >= 0:
            yield piece.casefold(), start, end
