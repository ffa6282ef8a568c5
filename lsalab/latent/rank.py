"""Rules for k, the number of dimensions to keep (Bell §2.1, 3.5)."""

from collections.abc import Callable

import numpy as np

from lsalab.latent.space import Space

_ROUNDING = 1e-12


def cumulative_share(S: np.ndarray, power: float) -> np.ndarray:
    """The share of Σσ^power in the first 1, 2, … dimensions: mass at 1, energy at 2."""
    return np.cumsum(S**power) / np.sum(S**power)


def _holding(S: np.ndarray, power: float, share: float) -> int:
    return int(np.searchsorted(cumulative_share(S, power), share - _ROUNDING)) + 1


def by_fraction(space: Space, share: float) -> int:
    """k = share × min(m, n). The paper's final system has 0.6."""
    return max(round(share * space.full_rank), 1)


def by_mass(space: Space, share: float) -> int:
    """The fewest dimensions that hold `share` of Σσ. The paper tried 0.85."""
    return _holding(space.S, 1, share)


def by_energy(space: Space, share: float) -> int:
    """The fewest dimensions that hold `share` of Σσ²."""
    return _holding(space.S, 2, share)


RANK_RULES: dict[str, Callable[[Space, float], int]] = {
    "fraction": by_fraction,
    "mass": by_mass,
    "energy": by_energy,
}
