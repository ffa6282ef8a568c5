"""A latent space, as the SVD and IRR both give it."""

import functools
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsalab.cache import weigh


@dataclass(frozen=True, eq=False)
class Space:
    """A ≈ U·diag(S)·Vt, for A of m terms × n sentences, in k dimensions or "topics".

    U (m × k) has orthonormal columns and Vt (k × n) has rows of unit length. From IRR, S is
    not sorted and Vt's rows are not orthogonal. `basis` is U where that is already known.
    """

    A: sparse.csc_array
    S: np.ndarray
    Vt: np.ndarray
    basis: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.S)

    @property
    def nbytes(self) -> int:
        return weigh(self.A, self.Vt, self.basis)

    @functools.cached_property
    def U(self) -> np.ndarray:
        """The topics as combinations of terms. Computed on demand: `lsi` never needs it."""
        return self.A @ self.Vt.T / self.S if self.basis is None else self.basis

    def truncate(self, k: int) -> "Space":
        """The first k dimensions, or all if there are fewer. A slice: nothing is factorized."""
        basis = None if self.basis is None else self.basis[:, :k]
        return Space(self.A, self.S[:k], self.Vt[:k], basis)

    def coordinates(self, power: float = 1) -> np.ndarray:
        """The sentences as columns of S^power·Vt (k × n): SUTLER's B at 1, Bell's V at 0."""
        return self.S[:, None] ** power * self.Vt

    def fold_in(self, columns: sparse.csc_array) -> np.ndarray:
        """Bell's eq. 3: the columns of Vt that new columns of A would have."""
        return (columns.T @ self.U / self.S).T

    def residuals(self) -> np.ndarray:
        """‖R‖², what is left of A, after 0, 1, … k dimensions."""
        return np.maximum(np.sum(self.A.data**2) - np.cumsum(np.append(0, self.S**2)), 0)


def signs(Vt: np.ndarray) -> np.ndarray:
    """The one sign rule: multiplied by these, each row's largest entry is positive."""
    if not Vt.size:
        return np.ones(len(Vt))
    # Single precision makes equal entries tie, and the first of them wins.
    largest = np.abs(Vt, dtype=np.float32).argmax(axis=1)
    return np.sign(Vt[np.arange(len(Vt)), largest])


def column_lengths(B: np.ndarray) -> np.ndarray:
    """SUTLER's eq. 6."""
    return np.sqrt(np.einsum("ij,ij->j", B, B))


def cosines(queries: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The cosine of each column of `queries` with each column of B; 0 for a zero column."""

    def inverse_lengths(M: np.ndarray) -> np.ndarray:
        lengths = column_lengths(M)
        return 1 / np.where(lengths > 1e-9 * lengths.max(initial=0), lengths, np.inf)

    return (queries * inverse_lengths(queries)).T @ B * inverse_lengths(B)
