"""SUTLER's update component: redundancy, novelty and deflation (eqs. 7 to 9)."""

import numpy as np

from lsalab.latent.space import NEGLIGIBLE, Space


def topic_similarity(new: Space, old: Space) -> np.ndarray:
    """|cosine| of each new dimension (row) with each old one. Both need the same term rows.

    The paper has no absolute value, but a dimension's sign is arbitrary.
    """
    return np.minimum(np.abs(new.U.T @ old.U), 1)


def redundancy(new: Space, old: Space | None) -> np.ndarray:
    """Eq. 7: each new dimension's similarity to the nearest old one; 0 when nothing is known."""
    return np.zeros(len(new)) if old is None else topic_similarity(new, old).max(axis=1, initial=0)


def novelty(new: Space, old: Space | None, power: float = 1) -> np.ndarray:
    """Eq. 8: (1 − redundancy) × the dimension's strength."""
    return (1 - redundancy(new, old)) * new.S**power


def _largest(M: np.ndarray) -> float:
    return max(M.max(initial=0), -M.min(initial=0))


def deflate(F: np.ndarray, best: int, original: np.ndarray) -> np.ndarray:
    """Eq. 9: take the direction of column `best` out of every column.

    After as many picks as F has rows nothing is left, so it starts again from the `original`.
    """
    f = F[:, best]
    noise = NEGLIGIBLE * _largest(original)
    if _largest(f) > noise:
        taken = np.outer(f / (f @ f), f @ F)
        F = np.subtract(F, taken, out=taken)
    return F if _largest(F) > noise else original
