"""A latent space, as the SVD and IRR both give it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np
from scipy import sparse

from lsalab.errors import InputError
from lsalab.support.cache import weigh
from lsalab.support.readonly import SharesMatrices

# A length below this share of the largest is rounding error.
NEGLIGIBLE = 1e-9


class Axes(Protocol):
    """What the rows and columns of a matrix are. A `TermMatrix` is one, and `Labels` another."""

    @property
    def labels(self) -> Sequence[str]:
        """Each row's term."""

    @property
    def is_content(self) -> np.ndarray:
        """For each row, whether its term could name a dimension: no stop word or bare number."""

    @property
    def unit(self) -> str:
        """What a column is: "sentence" or "document"."""

    @property
    def column_labels(self) -> Sequence[str]:
        """Each column's text or name."""

    @property
    def groups(self) -> np.ndarray:
        """For each column, the number of its document."""


@dataclass(frozen=True, eq=False)
class Labels:
    """`Axes` as plain values."""

    labels: Sequence[str]
    is_content: np.ndarray
    unit: str
    column_labels: Sequence[str]
    groups: np.ndarray


@dataclass(frozen=True, eq=False)
class Space(SharesMatrices):
    """A ≈ U·diag(S)·Vt, for A of m terms × n columns, in k latent dimensions.

    U (m × k) has orthonormal columns. From IRR, S is not sorted and Vt's rows are not
    orthogonal. `basis` is U where that is already known, and `axes` names A's rows and columns.

    Queries are never among the columns. `queries` (k × q) is what their columns of Vt would be;
    `appended` (m × q) holds their weights if they were factorized together with A.
    """

    A: sparse.csc_array
    S: np.ndarray
    Vt: np.ndarray
    basis: np.ndarray | None = None
    axes: Axes | None = field(default=None, repr=False)
    queries: np.ndarray | None = None
    appended: sparse.csc_array | None = None

    def __post_init__(self) -> None:
        # A space is shared through the cache, and its truncations share its arrays.
        for array in (self.S, self.Vt, self.basis, self.queries):
            if array is not None:
                array.setflags(write=False)

    def __len__(self) -> int:
        return len(self.S)

    @property
    def nbytes(self) -> int:
        return weigh(self.A, self.Vt, self.basis)

    @property
    def in_use(self) -> np.ndarray:
        """For each column, whether it counts. One that its `axes` set aside is empty."""
        return getattr(self.axes, "in_use", np.ones(self.A.shape[1], bool))

    @property
    def full_rank(self) -> int:
        """Bell's d: the shorter side of all that was factorized."""
        m, n = self.A.shape[0], np.count_nonzero(self.in_use)
        return int(min(m, n if self.appended is None else n + self.appended.shape[1]))

    @functools.cached_property
    def U(self) -> np.ndarray:
        """The dimensions as combinations of terms. Computed on demand: `lsi` never needs it."""
        if self.basis is not None:
            return self.basis
        US = self.A @ self.Vt.T
        if self.appended is not None and self.queries is not None:
            US += self.appended @ self.queries.T
        US /= self.S
        US.setflags(write=False)
        return US

    @property
    def labelled(self) -> Axes:
        """`axes`, for what cannot be done without them."""
        if self.axes is None:
            raise InputError("this space has no labels; take one from a method, or from LSA")
        return self.axes

    def truncate(self, k: int) -> "Space":
        """The first k dimensions, or all if there are fewer. A slice: nothing is factorized."""
        basis = None if self.basis is None else self.basis[:, :k]
        queries = None if self.queries is None else self.queries[:k]
        return replace(self, S=self.S[:k], Vt=self.Vt[:k], basis=basis, queries=queries)

    def coordinates(self, power: float = 1) -> np.ndarray:
        """The columns as S^power·Vt (k × n): SUTLER's B at 1, Bell's V at 0."""
        return self.S[:, None] ** power * self.Vt

    def query_coordinates(self, power: float = 1) -> np.ndarray:
        """The same for the queries (k × q)."""
        queries = np.zeros((len(self), 0)) if self.queries is None else self.queries
        return self.S[:, None] ** power * queries

    def fold_in(self, columns: sparse.csc_array) -> np.ndarray:
        """Bell's eq. 3: the columns of Vt that new columns of A would have."""
        if self.basis is None and self.appended is None:
            return self.Vt @ (self.A.T @ columns) / self.S[:, None] ** 2
        return (columns.T @ self.U / self.S).T

    def residuals(self) -> np.ndarray:
        """‖R‖², what is left of A, after 0, 1, … k dimensions."""
        whole = sum(np.sum(M.data**2) for M in (self.A, self.appended) if M is not None)
        return np.maximum(whole - np.cumsum(np.append(0, self.S**2)), 0)

    def words(self, count: int = 3) -> list[list[str]]:
        """Each dimension's heaviest content words."""
        labels, U = self.labelled.labels, np.abs(self.U) * self.labelled.is_content[:, None]
        heaviest = np.argsort(-U, axis=0, kind="stable")[:count].T
        return [
            [labels[row] for row in rows if u[row] > NEGLIGIBLE]
            for rows, u in zip(heaviest, U.T, strict=True)
        ]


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
        return 1 / np.where(lengths > NEGLIGIBLE * lengths.max(initial=0), lengths, np.inf)

    return (queries * inverse_lengths(queries)).T @ B * inverse_lengths(B)
