"""The singular value decomposition by way of the smaller Gram matrix."""

import numpy as np
from scipy import sparse

from lsalab import limits
from lsalab.latent.lanczos import NOISE, TOLERANCE, Product, one_thread, top_eigenpairs
from lsalab.latent.space import Space, signs

__all__ = ["one_thread", "svd"]

_DENSE_SIZE = 100
_ENTRIES_WORTH_SORTING = 20_000


def by_length(A: sparse.csc_array) -> np.ndarray:
    """An order of the columns, by their number of entries. A product with A in this order can be
    twice as fast, because the processor foresees where each column ends."""
    return np.argsort(np.minimum(np.diff(A.indptr), 255).astype(np.uint8), kind="stable")


def _gram_product(A: sparse.csc_array) -> Product:
    """Multiplication by the smaller of AAᵀ and AᵀA."""
    wide = A if A.shape[0] < A.shape[1] else A.T
    if A.nnz > _ENTRIES_WORTH_SORTING:
        wide = wide.tocsc()
        wide = wide[:, by_length(wide)]
    tall = wide.T
    return lambda x: wide @ (tall @ x)


def svd(A: sparse.csc_array, k: int | None = None, tolerance: float = TOLERANCE) -> Space:
    """The k strongest dimensions of A, or all of them. Fewer come back if A's rank is lower.

    Where few are wanted they are found by iteration, to within `tolerance`.
    """
    A = sparse.csc_array(A, dtype=float)
    m, n = A.shape
    if not A.data.any():
        return Space(A, np.zeros(0), np.zeros((0, n)))
    k = min(m, n) if k is None else min(k, m, n)
    limits.check(k * n, limits.DENSE_CELLS, "dimensions × sentences", "ask for fewer dimensions")
    tall = A if n <= m else A.T
    if min(m, n) <= max(8 * k, _DENSE_SIZE):
        values, vectors = np.linalg.eigh((tall.T @ tall).toarray())
        values, vectors = values[::-1][:k], vectors.T[::-1][:k]
    else:
        values, vectors = top_eigenpairs(_gram_product(A), min(m, n), k, tolerance)

    rank = np.count_nonzero(values > NOISE * values[0])
    S, vectors = np.sqrt(values[:rank]), vectors[:rank]
    Vt = np.ascontiguousarray(vectors if n <= m else (tall @ (vectors.T / S)).T)
    Vt *= signs(Vt)[:, None]
    return Space(A, S, Vt)
