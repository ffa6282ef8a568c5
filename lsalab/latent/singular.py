"""The singular value decomposition by way of the smaller Gram matrix."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh
from threadpoolctl import ThreadpoolController

from lsalab import limits
from lsalab.latent.space import Space, signs

# Squaring costs half the digits: an eigenvalue below this share of the largest is noise.
NOISE = 1e-11
_DENSE_SIZE = 100


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Sparse iterations are faster on one BLAS thread, and round alike in any process."""
    return _thread_pools().limit(limits=1, user_api="blas")


def top_eigenpairs(
    multiply: Callable[[np.ndarray], np.ndarray], size: int, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues, descending, and eigenvectors (as columns) of a symmetric matrix
    that is known only by its product with a vector or a block of vectors."""
    if size <= max(_DENSE_SIZE, 3 * k):
        values, vectors = np.linalg.eigh(multiply(np.eye(size)))
    else:
        operator = LinearOperator((size, size), multiply, dtype=float)
        with one_thread():
            values, vectors = eigsh(operator, k, which="LA", tol=1e-8, rng=0)
    return values[::-1][:k], vectors[:, ::-1][:, :k]


def svd(A: sparse.csc_array, k: int | None = None) -> Space:
    """The k strongest dimensions of A, or all of them. Fewer come back if A's rank is lower."""
    A = sparse.csc_array(A, dtype=float)
    m, n = A.shape
    if not A.data.any():
        return Space(A, np.zeros(0), np.zeros((0, n)))
    k = min(m, n) if k is None else min(k, m, n)
    limits.check(k * n, limits.DENSE_CELLS, "dimensions × sentences", "ask for fewer dimensions")
    tall = A if n <= m else A.T
    wide = tall.T
    if 8 * k >= min(m, n):
        values, vectors = np.linalg.eigh((wide @ tall).toarray())
        values, vectors = values[::-1][:k], vectors[:, ::-1][:, :k]
    else:
        values, vectors = top_eigenpairs(lambda x: wide @ (tall @ x), min(m, n), k)

    rank = np.count_nonzero(values > NOISE * values[0])
    S, vectors = np.sqrt(values[:rank]), vectors[:, :rank]
    Vt = np.ascontiguousarray((vectors if n <= m else tall @ vectors / S).T)
    Vt *= signs(Vt)[:, None]
    return Space(A, S, Vt)
