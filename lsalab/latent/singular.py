"""The singular value decomposition by way of the smaller Gram matrix."""

import numpy as np
from scipy import sparse

from lsalab.latent.lanczos import NOISE, TOLERANCE, Product, top_eigenpairs
from lsalab.latent.space import Space, signs
from lsalab.support import limits

# LAPACK is faster than iteration on a matrix this small, or no more than so many times k.
_DENSE_SIZE, _DENSE_SHARE = 100, 4
_ENTRIES_WORTH_SORTING = 20_000


def by_length(A: sparse.csc_array) -> np.ndarray:
    """An order of the columns, by their number of entries. A product with A in this order can be
    twice as fast, because the processor foresees where each column ends."""
    return np.argsort(np.minimum(np.diff(A.indptr), 255).astype(np.uint8), kind="stable")


def _gram_product(wide: sparse.csc_array | sparse.csr_array) -> Product:
    wide = wide.tocsc()
    if wide.nnz > _ENTRIES_WORTH_SORTING:
        wide = wide[:, by_length(wide)]
    tall = wide.T
    return lambda x: wide @ (tall @ x)


def _every_eigenpair(wide: sparse.csc_array | sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Of wide·wideᵀ, by LAPACK: the values descending, and the vectors as rows."""
    values, vectors = np.linalg.eigh((wide @ wide.T).toarray())
    return values[::-1], vectors.T[::-1]


def svd(A: sparse.csc_array, k: int | None = None, tolerance: float = TOLERANCE) -> Space:
    """The k strongest dimensions of A, or all of them. Fewer come back if A's rank is lower.

    Where few are wanted they are found by iteration, to within `tolerance`.
    """
    A = sparse.csc_array(A, dtype=float)
    m, n = A.shape
    if not A.data.any():
        return Space(A, np.zeros(0), np.zeros((0, n)))
    # The time can grow with the cube of the size, so empty columns are left out.
    filled = np.flatnonzero(np.diff(A.indptr))
    size = min(m, len(filled))
    k = size if k is None else min(k, size)
    limits.check(k * n, limits.DENSE_CELLS, "dimensions × texts", "ask for fewer dimensions")
    wide = A if size < len(filled) else (A if len(filled) == n else A[:, filled]).T
    if size <= max(_DENSE_SHARE * k, _DENSE_SIZE):
        values, vectors = _every_eigenpair(wide)
    else:
        values, vectors = top_eigenpairs(_gram_product(wide), size, k, tolerance)
    rank = np.count_nonzero(values[:k] > NOISE * values[0])
    S, vectors = np.sqrt(values[:rank]), vectors[:rank]
    if wide is A:
        Vt = np.ascontiguousarray((A.T @ np.divide(vectors.T, S, order="C")).T)
    elif len(filled) == n:
        Vt = np.ascontiguousarray(vectors)
    else:
        Vt = np.zeros((rank, n))
        Vt[:, filled] = vectors
    Vt *= signs(Vt)[:, None]
    return Space(A, S, Vt)
