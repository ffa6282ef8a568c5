"""Iterative Residual Rescaling (Ando and Lee 2001; SUTLER §2.2), without forming a residual.

With B = UᵀA, the residual is R = A − UB, so RᵀR = AᵀA − BᵀB. Each step needs only the top
eigenvector of D(AᵀA − BᵀB)D, where D holds the residuals' lengths to the power q.
"""

import threading

import numpy as np
from scipy import sparse

from lsalab import limits
from lsalab.latent.singular import NOISE, top_eigenpairs
from lsalab.latent.space import Space, signs

STOPPING_RULES = ("matrix", "first-residual")
_BLOCK_CELLS = 20_000_000


class ResidualRescaling:
    """IRR on A, whose columns should have unit length. Dimensions are computed when first
    asked for and then kept, so another threshold never starts again."""

    def __init__(self, A: sparse.csc_array, q: float) -> None:
        self._A, self._q = sparse.csc_array(A, dtype=float), q
        m, n = A.shape
        self._Ut, self._B = np.zeros((0, m)), np.zeros((0, n))
        self._left = self._A.power(2).sum(axis=0)
        self._noise = NOISE * self._left.max(initial=0)
        self._residuals = [float(self._left.sum())]
        self._lock = threading.Lock()
        # For the cache, which weighs a stage once: room for the dimensions to come.
        self.nbytes = 8 * 50 * (m + n)

    def space(self, dimensions: int, threshold: float = 0, rule: str = "matrix") -> Space:
        """At most `dimensions`, going on while eq. 10's ratio is above `threshold`.

        The ratio is ‖R‖² over ‖A‖² for the rule "matrix" (run 25), or over ‖R⁽¹⁾‖² for
        "first-residual" (run 51).
        """
        cells = min(dimensions, *self._A.shape) * self._A.shape[1] * (threshold == 0)
        limits.check(cells, limits.DENSE_CELLS, "dimensions × sentences", "ask for fewer")
        r = 0
        with self._lock:
            while r < dimensions and (r < len(self._B) or self._extend()):
                r += 1
                whole = self._residuals[STOPPING_RULES.index(rule)]
                if threshold and self._residuals[r] <= threshold * whole:
                    break
            B, Ut = self._B[:r], self._Ut[:r]
        S = np.linalg.norm(B, axis=1)
        return Space(self._A, S, B / S[:, None], Ut.T)

    def _extend(self) -> bool:
        """Add one dimension, unless nothing is left of A."""
        A, At, B, Ut = self._A, self._A.T, self._B, self._Ut
        left = np.where(self._left > self._noise, self._left, 0)
        if not left.any():
            return False
        D = np.where(left > 0, (left / left.max()) ** (self._q / 2), 0)

        AD = sparse.csc_array(
            (A.data * np.repeat(D, np.diff(A.indptr)), A.indices, A.indptr), A.shape
        )
        DAt = AD.T

        # The same product either way; the dense factor with the shorter rows is cheaper.
        BD = B * D if A.shape[0] > A.shape[1] else None

        def multiply(x: np.ndarray) -> np.ndarray:
            y = AD @ x
            return DAt @ (y - Ut.T @ (Ut @ y)) if BD is None else DAt @ y - BD.T @ (BD @ x)

        u = AD @ top_eigenpairs(multiply, len(D), 1)[1][:, 0]
        # Once for R·D·v, and again to remove what rounding left.
        for _ in range(2):
            u -= Ut.T @ (Ut @ u)
        u /= np.linalg.norm(u)
        b = At @ u
        sign = signs(b[None])[0]
        self._Ut, self._B = np.vstack([Ut, sign * u]), np.vstack([B, sign * b])
        self._left = left - b**2
        self._residuals.append(max(self._residuals[-1] - b @ b, 0))
        return True


def irr(A: sparse.csc_array, q: float, dimensions: int) -> Space:
    """The first `dimensions` of IRR with scaling factor q. At q = 0 this is the SVD."""
    return ResidualRescaling(A, q).space(dimensions)


def auto_scale(A: sparse.csc_array, alpha: float = 3.5, beta: float = 0) -> float:
    """Eq. 5: q = α(‖AᵀA‖/n)² + β, which grows as one topic dominates."""
    if not alpha:
        return beta
    # ‖AᵀA‖ = ‖AAᵀ‖, and terms meet far fewer other terms than sentences meet sentences.
    rows = sparse.csr_array(A)
    m, n = A.shape
    step = max(_BLOCK_CELLS // max(m, 1), 1)
    squares = sum(np.sum((rows[at : at + step] @ A.T).data ** 2) for at in range(0, m, step))
    return float(alpha * squares / n**2 + beta)
