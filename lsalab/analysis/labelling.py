"""What tells a reader what a group of texts is about: its words, and quotations."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lsalab.analysis.clustering import group_sums, unit_rows
from lsalab.analysis.texts import Texts
from lsalab.coverage.readability import preferences
from lsalab.matrix import unit_columns
from lsalab.text.sentences import Sentence

_WORDS, _QUOTATIONS = 8, 3
_TEXTS_READ, _SENTENCES_WEIGHED = 30, 24
# A quotation of this many words says something, and is still read at a glance.
_SHORTEST, _LONGEST = 8, 35
_READABILITY_PENALTY = 0.6  # the factor on a score for each rule that the sentence breaks
_SAME_SOURCE_PENALTY = 0.6
_DUPLICATE_COSINE = 0.9


def profiles(A: sparse.csc_array, labels: np.ndarray) -> np.ndarray:
    """Groups × terms: by how much a term weighs more in the group's texts than in the others."""
    sizes = np.bincount(labels)
    sums = group_sums(A, labels, len(sizes))
    elsewhere = (sums.sum(axis=1, keepdims=True) - sums) / np.maximum(len(labels) - sizes, 1)
    return np.maximum(sums / sizes - elsewhere, 0).T


def words(profile: np.ndarray, labels: list[str]) -> tuple[str, ...]:
    heaviest = np.argsort(-profile, kind="stable")[:_WORDS]
    return tuple(labels[row] for row in heaviest.tolist() if profile[row] > 0)


def quotations(
    texts: Texts,
    labels: np.ndarray,
    typicality: np.ndarray,
    profiles: np.ndarray,
    weigh: Callable[[list[str]], sparse.csc_array],
) -> list[tuple[Sentence, ...]]:
    """For each group, sentences of its most typical texts that read well and differ.

    `labels` and `typicality` have an entry for each text, and `weigh` gives sentences' terms.
    """
    ranked = np.argsort(-typicality, kind="stable")
    read = [_distinct(texts, ranked[labels[ranked] == group]) for group in range(len(profiles))]
    sentences, holders = texts.sentences_of(np.concatenate(read))
    rules = preferences(sentences, _SHORTEST)
    found = []
    for profile, own in zip(unit_rows(profiles), read, strict=True):
        indices = np.flatnonzero(np.isin(holders, own))
        A = unit_columns(weigh([sentences.texts[at] for at in indices.tolist()]))
        lengths = sentences.lengths[indices]
        fit = np.minimum(np.minimum(lengths / _SHORTEST, _LONGEST / lengths), 1)
        # The root keeps a sentence that only repeats the first word from winning.
        scores = (A.T @ np.sqrt(profile) + np.finfo(float).eps) * fit
        scores *= typicality[holders[indices]] ** 0.5
        best = np.argsort(-scores, kind="stable")[:_SENTENCES_WEIGHED]
        indices, A, scores = indices[best], A[:, best], scores[best]
        scores *= [
            _READABILITY_PENALTY ** sum(rule.refuses(at, {}) for rule in rules)
            for at in indices.tolist()
        ]
        chosen = _diversify(scores, (A.T @ A).toarray(), holders[indices])
        found.append(tuple({sentences.texts[at]: sentences[at] for at in indices[chosen]}.values()))
    return found


def _distinct(texts: Texts, ranked: np.ndarray) -> np.ndarray:
    """The first few of these texts, without copies."""
    firsts: dict[str, int] = {}
    for at in ranked:
        firsts.setdefault(texts.strings[at], at)
        if len(firsts) == _TEXTS_READ:
            break
    return np.array(list(firsts.values()))


def _diversify(scores: np.ndarray, cosines: np.ndarray, sources: np.ndarray) -> list[int]:
    """The best in turn, each lowering the scores of those that are like it."""
    chosen: list[int] = []
    while len(chosen) < _QUOTATIONS and scores.max(initial=0) > 0:
        chosen.append(best := int(scores.argmax()))
        scores = scores * np.where(cosines[best] < _DUPLICATE_COSINE, 1 - cosines[best], 0)
        scores *= np.where(sources == sources[best], _SAME_SOURCE_PENALTY, 1)
        scores[best] = 0
    return chosen
