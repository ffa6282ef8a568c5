"""Which documents are new versions of known ones, and where a sentence stands in its version."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from lsalab.text.sentences import Sentences

# A version keeps this share of its sentences, each at least half the same, on either side.
_KEPT, _HALF_OVERLAP = 0.3, 0.5
_EXAMPLES = 3

Pairs = dict[int, int]


def pair_versions(
    new: Sentences, known: Sentences, nearest: np.ndarray, overlap: np.ndarray
) -> Pairs:
    """For each document that is a new version of a known one, which one that is."""
    kept = np.flatnonzero(new.in_use & (overlap > _HALF_OVERLAP))
    sources = defaultdict(set)
    for own, other in zip(new.document[kept].tolist(), nearest[kept].tolist(), strict=True):
        sources[own, int(known.document[other])].add(other)
    counts = Counter(
        zip(new.document[kept].tolist(), known.document[nearest[kept]].tolist(), strict=True)
    )
    pairs: Pairs = {}
    for (own, other), count in counts.most_common():
        shares = (
            count / new.document_sizes[own],
            len(sources[own, other]) / known.document_sizes[other],
        )
        if min(shares) >= _KEPT:
            pairs.setdefault(own, other)
    return pairs


def is_brief(sentences: Sentences, index: int) -> bool:
    """Whether this one sentence, if it is an edit, is enough to make its document a version."""
    return bool(_KEPT * sentences.document_sizes[sentences.document[index]] <= 1)


def settings(sentences: Sentences, document: int) -> Iterator[tuple[int, str | None]]:
    """Each of a document's sentences, with what its meaning hangs on: for an item its lead-in, for
    other prose its heading, and for a cell or the like the text before it."""
    start, end = sentences.document.searchsorted([document, document + 1]).tolist()
    lead = None
    for index in range(start, end):
        block = sentences.blocks[index]
        if not (sentences.is_body[index] or sentences.is_heading[index]):
            yield index, sentences.texts[index - 1] if index > start else None
            continue
        is_lead = sentences.is_heading[index] or sentences.texts[index].endswith(":")
        yield index, None if is_lead else lead if block.depth else block.section
        if is_lead or not block.depth:
            lead = sentences.texts[index] if is_lead else block.section


def moved(new: Sentences, known: Sentences, pairs: Pairs) -> Iterator[int]:
    """The sentences that are word for word as they were, but somewhere else. What merely had its
    heading reworded has not moved."""
    for own, other in pairs.items():
        now, before = list(settings(new, own)), defaultdict(set)
        for index, setting in settings(known, other):
            before[known.texts[index]].add(setting)
        present, former = {setting for _, setting in now}, set().union(*before.values())
        for index, setting in now:
            was = before.get(new.texts[index], {setting})
            if setting not in was and (setting in former or was & present):
                yield index


def set_aside_differences(new: Sentences, known: Sentences, pairs: Pairs) -> list[str]:
    """A line for each kind of text, such as tables, that is not in use and differs."""
    lines = []
    now, before = _set_aside(new, pairs.keys()), _set_aside(known, pairs.values())
    for kind in dict.fromkeys([*now, *before]):
        added, gone = (
            list(Counter(a[kind]) - Counter(b[kind])) for a, b in [(now, before), (before, now)]
        )
        parts = [
            f"{verb} {_quoted(texts)}" for verb, texts in (("now", added), ("was", gone)) if texts
        ]
        if now[kind] != before[kind]:
            lines.append(f"{kind} text has changed: {'; '.join(parts) or 'its order'}")
    return lines


def _set_aside(sentences: Sentences, documents: Iterable[int]) -> dict[str, list[str]]:
    by_kind = defaultdict(list)
    for document in documents:
        start, end = sentences.document.searchsorted([document, document + 1])
        for index in (start + np.flatnonzero(~sentences.in_use[start:end])).tolist():
            by_kind[sentences.blocks[index].kind].append(sentences.texts[index])
    return by_kind


def _quoted(texts: list[str]) -> str:
    shown = ", ".join(
        f"“{textwrap.shorten(text, 60, placeholder='…')}”" for text in texts[:_EXAMPLES]
    )
    return shown + (f" and {len(texts) - _EXAMPLES:,} more" if texts[_EXAMPLES:] else "")
