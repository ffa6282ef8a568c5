"""From unit vectors to groups: k-means in IRR's dimensions, and a rule for how many groups.

A is features × texts throughout, with columns of length 1. It is sparse for terms, and dense for
a model's vectors.
"""

import math
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import rel_entr

from lsalab.latent import ResidualRescaling
from lsalab.latent.space import NEGLIGIBLE, column_lengths
from lsalab.matrix import entry_columns, unit_columns, with_values

# Groups are found among this many texts, evenly spaced. Then all the texts join them.
_SAMPLE, _SAMPLE_PER_CLUSTER = 8_000, 200
_SAMPLE_FOR_THE_COUNT = 2_500
_COUNTS_TRIED = (*range(2, 13), 14, 16, 18, 20, 22, 24, 27, 30)
# Of two counts that score within this share of each other, the smaller is taken.
_TIE_RATIO = 0.995
_DAMPING, _DEGREE_SMOOTHING = 0.25, 0.1
_MIN_NEIGHBOURS, _TEXTS_PER_NEIGHBOUR = 5, 25
_SMALL_GROUP = 8
_TOLERANCE = 1e-4
_STARTS, _STARTS_FOR_THE_COUNT = 10, 3
_CENTRES_TRIED = 400  # over all the starts, so that many groups get fewer starts
_SEEDS_TRIED = 4
_LATENT_ROUNDS, _FULL_ROUNDS = 50, 10
# The rounds end when fewer than this share of the texts change group.
_CONVERGED = 0.001


def unit_rows(X: np.ndarray) -> np.ndarray:
    return X / np.maximum(column_lengths(X.T), NEGLIGIBLE)[:, None]


def group_sums(A: Any, labels: np.ndarray, count: int) -> np.ndarray:
    """Features × groups: the sum of each group's columns."""
    members = (np.ones(len(labels)), labels, np.arange(len(labels) + 1))
    sums = A @ sparse.csr_array(members, shape=(len(labels), count))
    return sums.toarray() if sparse.issparse(sums) else sums


def _k_means_plus_plus(X: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """k-means++ (Arthur and Vassilvitskii 2007): rows that are far from one another."""
    seeds: list[np.ndarray] = []
    distances = np.full(len(X), 2.0)
    while len(seeds) < count and distances.max() > NEGLIGIBLE:
        shares = np.cumsum(distances)
        tried = X[np.searchsorted(shares, rng.random(_SEEDS_TRIED) * shares[-1])]
        after = np.clip(1 - tried @ X.T, 0, distances)
        best = after.sum(axis=1).argmin()
        seeds.append(tried[best])
        distances = after[best]
    return np.array(seeds)


def _k_means(X: np.ndarray, centres: np.ndarray) -> tuple[float, np.ndarray]:
    """Spherical k-means on the rows of X: the summed cosine with the centres, and the labels."""
    labels = np.full(len(X), -1)
    for _ in range(_LATENT_ROUNDS):
        before, labels = labels, (X @ centres.T).argmax(axis=1)
        sums = group_sums(X.T, labels, len(centres)).T
        if np.mean(before != labels) < _CONVERGED:
            break
        centres = unit_rows(sums)
    return float(np.linalg.norm(sums, axis=1).sum()), labels


def _reassign(A: Any, labels: np.ndarray, count: int) -> np.ndarray:
    """Move each text to the group whose *other* members it is most like, by all its features.

    A few dimensions place the groups well, but are blind to most of a text's words.
    """
    texts, earlier = np.arange(len(labels)), labels
    for _ in range(_FULL_ROUNDS):
        sums = group_sums(A, labels, count)
        dots, squares = A.T @ sums, np.einsum("ij,ij->j", sums, sums)
        own = dots[texts, labels]
        others = np.sqrt(np.maximum(squares[labels] - 2 * own + 1, 0))
        dots /= np.sqrt(np.maximum(squares, NEGLIGIBLE))
        # A group's last member stays, and so does a text that has no reason to move.
        is_alone = np.bincount(labels)[labels] == 1
        dots[texts, labels] = np.where(is_alone, np.inf, (own - 1) / np.maximum(others, NEGLIGIBLE))
        dots[texts, labels] += NEGLIGIBLE
        moved = dots.argmax(axis=1)
        # No group is given up, since the count was asked for.
        while len(lost := np.setdiff1d(labels, moved)):
            moved = np.where(np.isin(labels, lost), labels, moved)
        if min(np.mean(moved != labels), np.mean(moved != earlier)) < _CONVERGED:
            return moved
        earlier, labels = labels, moved
    return labels


def _coordinates(A: Any, q: float, dimensions: int) -> np.ndarray:
    space = ResidualRescaling(sparse.csc_array(A), q, _TOLERANCE).space(dimensions)
    return space.coordinates().T


def _groups(A: Any, coordinates: np.ndarray, count: int, starts: int) -> np.ndarray:
    X, rng = unit_rows(coordinates[:, :count]), np.random.default_rng(0)
    placed = np.flatnonzero(np.linalg.norm(X, axis=1) > 1 / 2)
    tries = (_k_means(X, _k_means_plus_plus(X[placed], count, rng)) for _ in range(starts))
    return _reassign(A, max(tries, key=lambda found: found[0])[1], count)


def _neighbourhoods(A: np.ndarray) -> sparse.csc_array:
    """Each text as the set of its nearest texts. A model's cosines have no natural zero, but
    unrelated texts share no neighbours."""
    n = A.shape[1]
    size = min(max(_MIN_NEIGHBOURS, n // _TEXTS_PER_NEIGHBOUR), math.ceil(n / 3))
    cosines = A.T @ A
    is_near = cosines >= np.partition(cosines, -size, axis=0)[-size] - NEGLIGIBLE
    return unit_columns(sparse.csc_array(is_near, dtype=float))


def surprise(A: sparse.csc_array, labels: np.ndarray) -> float:
    """How far the share of all likeness that falls within groups is from what chance would give.

    Likeness is the cosine of two different texts, and the distance is Kullback and Leibler's. It
    falls when a tight group is cut in two, and when two distinct groups are joined. It is taken
    over all groups at once, and again group by group, which does more justice to small ones.
    """
    degrees = np.maximum(A.T @ A.sum(axis=1) - 1, 0)
    if degrees.sum() <= NEGLIGIBLE:
        return 0
    # A large group has far more pairs than a small one, so its texts each count for less.
    weights = (degrees + _DEGREE_SMOOTHING * degrees.mean()) ** -_DAMPING
    damped = with_values(A, A.data * weights[entry_columns(A)])
    sums = group_sums(damped, labels, labels.max() + 1)
    shares = np.maximum(sums.T @ sums - np.diag(np.bincount(labels, weights**2)), 0)
    shares /= shares.sum()
    within, by_chance = np.diag(shares), shares.sum(axis=0) ** 2
    if within.sum() <= by_chance.sum() + NEGLIGIBLE:
        return 0
    inside = (rel_entr(within.sum(), by_chance.sum()) + rel_entr(within, by_chance).sum()) / 2
    return float(inside + rel_entr(max(1 - within.sum(), 0), 1 - by_chance.sum()))


def _sample(A: Any, size: int) -> Any:
    return A if A.shape[1] <= size else A[:, :: math.ceil(A.shape[1] / size)]


def score_counts(A: Any, q: float, most: int) -> dict[int, float]:
    """The `surprise` of each count that is worth trying, up to `most`."""
    A = _sample(A, _SAMPLE_FOR_THE_COUNT)
    counts = [count for count in _COUNTS_TRIED if count <= min(most, A.shape[1] / 2)]
    coordinates = _coordinates(A, q, max(counts, default=1))
    judged = A if sparse.issparse(A) else _neighbourhoods(A)
    return {
        count: surprise(judged, _groups(A, coordinates, count, _STARTS_FOR_THE_COUNT))
        for count in counts
    }


def best_count(scores: dict[int, float]) -> int:
    best = max(scores.values(), default=0)
    return min(c for c, score in scores.items() if score >= _TIE_RATIO * best) if best else 1


def cluster(A: Any, count: int, q: float) -> np.ndarray:
    """Each column's group. There are fewer than `count` only if too few columns differ."""
    sample = _sample(A, max(_SAMPLE, _SAMPLE_PER_CLUSTER * count))
    starts = min(max(_CENTRES_TRIED // count, 1), _STARTS)
    labels = _groups(sample, _coordinates(sample, q, count), count, starts)
    if sample is A:
        return labels
    return _reassign(A, centroid_cosines(A, sample, labels).argmax(axis=1), count)


def centroid_cosines(A: Any, members: Any, labels: np.ndarray) -> np.ndarray:
    """Texts × groups: the cosine of each column of A with the centre of each group's `members`."""
    return A.T @ unit_rows(group_sums(members, labels, labels.max() + 1).T).T


def merge_outliers(A: Any, labels: np.ndarray) -> np.ndarray:
    """An odd text or two is no theme, so each joins the nearest real one. A pair will do where
    all the groups are small."""
    sizes = np.bincount(labels)
    kept = np.flatnonzero(sizes >= (2 if sizes.mean() < _SMALL_GROUP else 3))
    if not len(kept) or np.isin(labels, kept).all():
        return labels
    nearest = centroid_cosines(A, A, labels)[:, kept].argmax(axis=1)
    return np.where(np.isin(labels, kept), labels, kept[nearest])
