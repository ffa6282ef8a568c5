"""Intervals and paired tests over topics. Every draw is seeded."""

import numpy as np

SIGNIFICANT = 0.05

_TAILS = (SIGNIFICANT / 2, 1 - SIGNIFICANT / 2)
_ROUNDING = 1e-12
_RESAMPLES = 10_000
_BLOCK_CELLS = 2_000_000


def _blocks(n: int) -> list[int]:
    """Resamples at a time, so that memory stays flat however many topics there are."""
    size = max(_BLOCK_CELLS // n, 1)
    return [min(size, _RESAMPLES - start) for start in range(0, _RESAMPLES, size)]


def bootstrap_interval(scores: np.ndarray, seed: int = 0) -> np.ndarray:
    """The 95% percentile interval of the mean over axis 0, as (low, high). NaN for one topic."""
    n = len(scores)
    if n < 2:
        return np.full((2, *scores.shape[1:]), np.nan)
    rng = np.random.default_rng(seed)
    means = []
    for size in _blocks(n):
        drawn = rng.integers(n, size=(size, n)) + n * np.arange(size)[:, None]
        means.append(np.bincount(drawn.ravel(), minlength=size * n).reshape(size, n) @ scores / n)
    return np.quantile(np.concatenate(means), _TAILS, axis=0)


def paired_p(differences: np.ndarray, seed: int = 0) -> np.ndarray:
    """Two-sided p for each column of per-topic differences, by flipping their signs at random.

    Up to 13 topics every pattern is tried, and p is exact.
    """
    n = len(differences)
    observed = np.abs(differences.sum(axis=0)) - _ROUNDING
    if 2**n <= _RESAMPLES:
        flips = (np.arange(2**n)[:, None] >> np.arange(n) & 1) * 2 - 1
        return np.mean(np.abs(flips @ differences) >= observed, axis=0)
    rng = np.random.default_rng(seed)
    sums = ((rng.integers(2, size=(size, n)) * 2 - 1) @ differences for size in _blocks(n))
    extreme = np.sum([np.sum(np.abs(block) >= observed, axis=0) for block in sums], axis=0)
    return (extreme + 1) / (_RESAMPLES + 1)


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's correction for making all of these comparisons at once."""
    order = np.argsort(p, kind="stable")
    corrected = np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)
