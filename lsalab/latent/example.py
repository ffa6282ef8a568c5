"""The vectors behind SUTLER's Figures 1 to 3: a dominant subject, and a minor one."""

import numpy as np
from scipy import sparse

from lsalab.latent.rescaling import irr

DOMINANT = 20


def two_topics(dominant: int = DOMINANT, minor: int = 2, spread: float = 35) -> sparse.csc_array:
    """Unit columns in three dimensions, since in a plane the second direction has no choice.

    The first `dominant` fan out `spread` degrees to either side of axis 0, towards axis 1.
    The `minor` ones lie near axis 2.
    """
    angles = np.radians(np.linspace(-spread, spread, dominant))
    fan = np.array([np.cos(angles), np.sin(angles), np.zeros(dominant)])
    apart = np.array([np.full(minor, 0.1), np.linspace(-0.05, 0.12, minor), np.ones(minor)])
    return sparse.csc_array(np.hstack([fan, apart / np.linalg.norm(apart, axis=0)]))


def rescaled_residuals(A: sparse.csc_array, u: np.ndarray, q: float) -> np.ndarray:
    """What is left of each column once `u` is taken out, times its length to the power q."""
    R = A.toarray() - np.outer(u, u @ A)
    return R * np.linalg.norm(R, axis=0) ** q


def two_steps(q: float) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """IRR's first two steps on these vectors: A, u₁, the rescaled residuals, and u₂."""
    A = two_topics()
    first, second = irr(A, q, 2).U.T
    return A.toarray(), first, rescaled_residuals(A, first, q), second.copy()
