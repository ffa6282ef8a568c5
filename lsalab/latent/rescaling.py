"""Iterative Residual Rescaling (Ando and Lee 2001; SUTLER §2.2): as printed, and made fast.

The fast form never builds the residual R = (I − UUᵀ)A. The next dimension is the top eigenvector
of RD²Rᵀ, where D holds the residuals' lengths to the power q. That is the top eigenvector of
AD²Aᵀ among the directions at right angles to U, and needs only sparse products with A.
"""

import threading

import numpy as np
from scipy import sparse

from lsalab.latent.lanczos import NOISE, one_thread, top_two
from lsalab.latent.singular import by_length
from lsalab.latent.space import Space, signs
from lsalab.support import limits

STOPPING_RULES = ("matrix", "first-residual")
_TOLERANCE = 1e-7
_BLOCK_CELLS = 20_000_000
_USUAL_DIMENSIONS = 50
# Each search starts from the last one's runner-up, and this much of every other direction.
_RANDOM_SHARE = 0.1


def readable_irr(A: np.ndarray, q: float, dimensions: int) -> np.ndarray:
    """The paper's pseudo-code, on a dense A with unit columns. Returns U, terms × dimensions."""
    R, U = A, []
    for _ in range(dimensions):
        rescaled = R * np.linalg.norm(R, axis=0) ** q  # long residuals count for more
        u = np.linalg.svd(rescaled, full_matrices=False).U[:, 0]  # their main direction
        R = R - np.outer(u, u @ R)  # what it leaves unexplained
        U.append(u)
    return np.column_stack(U)


class ResidualRescaling:
    """IRR on A, whose columns should have unit length. Dimensions are computed when first
    asked for and then kept, so another threshold never starts again."""

    def __init__(self, A: sparse.csc_array, q: float, tolerance: float = _TOLERANCE) -> None:
        self._A, self._q, self._tolerance = sparse.csc_array(A, dtype=float), q, tolerance
        m, n = A.shape
        order = by_length(self._A)
        self._sorted, self._unsort = self._A[:, order], np.argsort(order)
        self._left = self._sorted.power(2).sum(axis=0)
        self._noise = NOISE * self._left.max(initial=0)
        self._residuals = [float(self._left.sum())]
        self._Ut = np.zeros((0, m))  # with spare rows at the end
        self._B: list[np.ndarray] = []
        self._runner_up = np.zeros(m)
        self._rng = np.random.default_rng(0)
        self._lock = threading.Lock()
        # For the cache, which weighs a stage once: room for the dimensions to come.
        self.nbytes = 8 * _USUAL_DIMENSIONS * (m + n) + 24 * A.nnz

    def space(self, dimensions: int, threshold: float = 0, rule: str = "matrix") -> Space:
        """At most `dimensions`, going on while eq. 10's ratio is above `threshold`.

        The ratio is ‖R‖² over ‖A‖² for the rule "matrix" (run 25), or over ‖R⁽¹⁾‖² for
        "first-residual" (run 51).
        """
        dimensions, n = min(dimensions, *self._A.shape), self._A.shape[1]
        if not threshold:
            limits.check(dimensions * n, limits.DENSE_CELLS, "dimensions × texts", "ask for fewer")
        r = 0
        with self._lock, one_thread():
            while r < dimensions and (r < len(self._B) or self._extend()):
                r += 1
                if threshold and _shares_left(self._residuals, rule)[r - 1] <= threshold:
                    break
            B, Ut = np.reshape(self._B[:r], (r, n)), self._Ut[:r]
        S = np.sqrt(np.einsum("ij,ij->i", B, B))
        return Space(self._A, S, np.divide(B, S[:, None], out=B), Ut.T)

    def _extend(self) -> bool:
        """Add one dimension, unless nothing is left of A."""
        A, At, r = self._sorted, self._sorted.T, len(self._B)
        left = np.where(self._left > self._noise, self._left, 0)
        if not left.any():
            return False
        D2 = np.where(left > 0, (left / left.max()) ** self._q, 0)
        anywhere = self._rng.uniform(-1, 1, A.shape[0])
        start = self._runner_up + _RANDOM_SHARE * anywhere / np.linalg.norm(anywhere)
        u, self._runner_up = top_two(
            lambda x: A @ (D2 * (At @ x)), start, self._Ut[:r], self._tolerance
        )
        b = At @ u
        self._left = left - b**2
        self._residuals.append(max(self._residuals[-1] - b @ b, 0))
        b = b[self._unsort]
        sign = signs(b[None])[0]
        if r == len(self._Ut):
            self._Ut = np.vstack([self._Ut, np.empty((r + 1, len(u)))])
        self._Ut[r] = sign * u
        self._B.append(sign * b)
        return True


def irr(A: sparse.csc_array, q: float, dimensions: int) -> Space:
    """The first `dimensions` of IRR with scaling factor q. At q = 0 this is the SVD."""
    return ResidualRescaling(A, q).space(dimensions)


def _shares_left(residuals: list[float], rule: str) -> np.ndarray:
    """Eq. 10's ratio after 1, 2, … dimensions."""
    if len(residuals) < 2:
        return np.zeros(0)
    return np.divide(residuals[1:], residuals[STOPPING_RULES.index(rule)] or 1)


def stopping_point(space: Space, threshold: float, rule: str) -> tuple[np.ndarray, int | None]:
    """Eq. 10's ratio after each dimension, and the count at which IRR stops, if it does."""
    shares = _shares_left(space.residuals().tolist(), rule)
    stops = np.flatnonzero(shares <= threshold)
    return shares, int(stops[0]) + 1 if len(stops) else None


def auto_scale(
    A: sparse.csc_array, alpha: float = 3.5, beta: float = 0, *, columns: int | None = None
) -> float:
    """Eq. 5: q = α(‖AᵀA‖/n)² + β, which grows as one subject dominates.

    n is the number of `columns` in use, where some are empty only because they were set aside.
    """
    if not alpha:
        return beta
    # ‖AᵀA‖ = ‖AAᵀ‖, and terms meet far fewer other terms than sentences meet sentences.
    rows = sparse.csr_array(A)
    m, n = A.shape[0], columns or A.shape[1]
    step = max(_BLOCK_CELLS // max(m, 1), 1)
    squares = sum(np.sum((rows[at : at + step] @ A.T).data ** 2) for at in range(0, m, step))
    return float(alpha * squares / n**2 + beta)
