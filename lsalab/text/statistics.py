"""Each sentence's entropy, and its divergence from a background language model (Bell §3.1)."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lsalab.text.sentences import Sentences


class SentenceStatistics(NamedTuple):
    """One value a sentence, in bits."""

    entropy: np.ndarray
    divergence: np.ndarray


def sentence_statistics(
    sentences: Sentences, background: Sentences | None = None
) -> SentenceStatistics:
    """Entropy of each sentence's words, and their Kullback-Leibler divergence from `background`.

    The background is an add-one unigram model, by default of the sentences themselves.
    """
    tokens = sentences.tokens
    model = (sentences if background is None else background).tokens
    seen = Counter(dict(zip(model.words, np.bincount(model.ids).tolist(), strict=True)))
    total = len(model.ids) + len(seen.keys() | set(tokens.words))
    q = np.array([seen[word] + 1 for word in tokens.words]) / total

    size = len(tokens.words)
    pairs, counts = np.unique(
        tokens.owners.astype(np.int64) * size + tokens.ids, return_counts=True
    )
    rows, words = np.divmod(pairs, size)
    p = counts / tokens.lengths[rows]
    return SentenceStatistics(
        entropy=np.bincount(rows, -p * np.log2(p), len(tokens)),
        divergence=np.bincount(rows, p * np.log2(p / q[words]), len(tokens)),
    )
