"""Factorizations of a `TermMatrix`, cached so that changing k or a threshold only slices."""

from dataclasses import replace

from scipy import sparse

from lsalab.latent import ResidualRescaling, Space, auto_scale, svd
from lsalab.matrix import TermMatrix, unit_columns
from lsalab.support import limits
from lsalab.support.cache import stage

_SMALL = 1200
_FEW_DIMENSIONS = 32


def singular_space(matrix: TermMatrix, k: int | None, *, append_queries: bool = False) -> Space:
    """The SVD in k dimensions, or in all. More than k are computed, ready for the next k."""
    if k is None or (k > _FEW_DIMENSIONS and min(matrix.weights.shape) <= _SMALL):
        computed = None
    else:
        computed = max(_FEW_DIMENSIONS, 2 ** (k - 1).bit_length())
    if k is not None and (computed or _SMALL) * matrix.weights.shape[1] > limits.DENSE_CELLS / 4:
        computed = k
    space = _svd(matrix, computed, append_queries)
    return space if k is None else space.truncate(k)


@stage
def _svd(matrix: TermMatrix, k: int | None, append_queries: bool) -> Space:
    A, asked = matrix.weights, matrix.queries
    if asked is None or not append_queries:
        space = svd(A, k)
        return replace(space, axes=matrix, queries=None if asked is None else space.fold_in(asked))
    both, n = svd(sparse.hstack([A, asked], format="csc"), k), A.shape[1]
    return Space(A, both.S, both.Vt[:, :n], None, matrix, both.Vt[:, n:], asked)


@stage
def rescaling(matrix: TermMatrix, alpha: float, beta: float) -> ResidualRescaling:
    """IRR on unit columns, with q from eq. 5."""
    A = unit_columns(matrix.weights)
    return ResidualRescaling(A, auto_scale(A, alpha, beta, columns=int(matrix.in_use.sum())))
