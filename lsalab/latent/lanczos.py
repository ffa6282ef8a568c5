"""The largest eigenpairs of a Gram matrix M that is known only by its product with a vector.

Lanczos's iteration, here or in ARPACK, sees one eigenvector for each distinct eigenvalue, so it
misses the repeats that copied text brings. A second run, at right angles to what the first one
found, looks for them.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

import numpy as np
from scipy.linalg import eigh_tridiagonal
from scipy.linalg.blas import daxpy, ddot
from threadpoolctl import ThreadpoolController

Product = Callable[[np.ndarray], np.ndarray]

# Squaring costs half the digits: an eigenvalue below this share of the largest is noise.
NOISE = 1e-11
TOLERANCE = 1e-8  # of an eigenpair's residual, as a share of its value
_MOST_DRIFT = 1e-8  # of the basis from right angles
_ROUNDING = np.finfo(float).eps
_CHANCE_OF_A_MISS = 1e-4
# More steps than this could only tell apart values that agree to five digits.
_SPARE_STEPS, _STEPS_FOR_EACH_PAIR = 600, 10


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Sparse iterations are faster on one BLAS thread, and round alike in any process."""
    return _thread_pools().limit(limits=1, user_api="blas")


class _Krylov:
    """The space of start, M·start, M²·start and so on, kept at right angles to the rows `found`.

    Among the orthonormal rows of `basis`, M is tridiagonal. The last of `beside` is the length of
    `onward`, which leads out of the basis, or 0 when there is no further step.
    """

    def __init__(
        self, multiply: Product, start: np.ndarray, found: np.ndarray, k: int, scale: float
    ) -> None:
        self._multiply, self._found = multiply, found
        self._most = min(len(start) - len(found), _SPARE_STEPS + _STEPS_FOR_EACH_PAIR * k)
        self._rows = np.empty((min(4 * k + 64, self._most), len(start)))
        self._scale, self._drift = scale, _ROUNDING
        self.onward = _without(start, found)
        self._length = math.sqrt(ddot(start, start))
        self.diagonal: list[float] = []
        self.beside: list[float] = []

    @property
    def basis(self) -> np.ndarray:
        return self._rows[: len(self.diagonal)]

    def grow(self) -> bool:
        """Take one step, and say whether another can follow."""
        step = len(self.diagonal)
        if step == len(self._rows):
            self._rows = np.vstack([self._rows, np.empty_like(self._rows)])
        v = np.multiply(self.onward, 1 / self._length, out=self._rows[step])
        w = self._multiply(v)
        if step:
            w = daxpy(self._rows[step - 1], w, len(w), -self._length)
        self.diagonal.append(ddot(v, w))
        w = _without(daxpy(v, w, len(w), -self.diagonal[-1]), self._found)
        length = math.sqrt(ddot(w, w))
        self._scale = max(self._scale, self.diagonal[-1] + length)
        least = NOISE * self._scale
        if length > least:
            # Rounding errors grow by about this factor, so most steps need no repair (Grcar 1981).
            self._drift *= 2 * self._scale / length
            while self._drift > _MOST_DRIFT:
                _without(v, self._rows[:step])
                length = math.sqrt(ddot(_without(w, self.basis), w))
                self._drift = max(self._drift * _MOST_DRIFT, _ROUNDING)
        can_go_on = length > least and step + 1 < self._most
        self.onward, self._length = w, length
        self.beside.append(length if can_go_on else 0)
        return can_go_on


def _without(x: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`x`, with its part along the orthonormal `rows` taken out in place."""
    if len(rows):
        x -= rows.dot(x).dot(rows)
    return x


def _converge(
    space: _Krylov, k: int, floor: float, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """Grow the space until it holds the top eigenpair, and those of the first k above `floor`.
    Returns their values, descending, and every estimated eigenvector as weights on the basis."""
    # Looking is dear. On text, fewer steps than these are seldom enough.
    next_look = max(3 * k, 2 * k + min(k + 2, 12) * (1.5 + math.log(1 / tolerance) / 8))
    while True:
        if space.grow() and len(space.diagonal) < next_look:
            continue
        values, mixes = eigh_tridiagonal(space.diagonal, space.beside[:-1], check_finite=False)
        wanted = min(max(np.count_nonzero(values > floor), 1), k)
        values, mixes = values[::-1][:wanted], mixes.T[::-1]
        errors = space.beside[-1] * np.abs(mixes[:wanted, -1])
        allowed = tolerance * np.abs(values) + NOISE * abs(values[0])
        if np.all(errors <= allowed):
            return values, np.ascontiguousarray(mixes)
        # Near the end, a step divides the error by about e.
        to_go = min(k, 3) + math.log(np.max(errors / allowed))
        next_look = len(space.diagonal) + max(to_go, len(space.diagonal) // 12)


def _pivots(space: _Krylov, value: float) -> Iterator[float]:
    """The pivots of value·I − M in this space. Each basis vector is p(M)·start for a polynomial
    p, and a step multiplies p(value) by its pivot over its length."""
    pivot, length = 1.0, 0.0
    for step in itertools.count():
        pivot = value - space.diagonal[step] - length**2 / pivot
        length = space.beside[step]
        yield pivot


def _has_missed(
    multiply: Product, space: _Krylov, found: np.ndarray, value: float, start: np.ndarray
) -> bool:
    """Whether M has an eigenvalue above `value` that is in neither `space` nor `found`.

    By Haynsworth's inertia formula it has one just if the operator `beyond` has. All the rest of
    that one's eigenvalues are far lower, so a dozen steps can tell.
    """
    seen = np.vstack([found, space.basis]) if len(found) else space.basis
    if len(seen) >= len(start):
        return False
    *_, last_pivot = itertools.islice(_pivots(space, value), len(space.diagonal))

    def beyond(x: np.ndarray) -> np.ndarray:
        return daxpy(space.onward, multiply(x), len(x), ddot(space.onward, x) / last_pivot)

    probe, p = _Krylov(beyond, start, seen, 0, value), 1.0
    pivots = _pivots(probe, value)
    while True:
        can_go_on, pivot = probe.grow(), next(pivots)
        if pivot <= 0 or not can_go_on:
            return pivot <= 0
        # p(M)·start has length 1, so the random start holds at most 1 / p of such an eigenvector.
        p *= pivot / probe.beside[-1]
        if p * _CHANCE_OF_A_MISS > math.sqrt(len(start)):
            return False


def top_two(
    multiply: Product, start: np.ndarray, found: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """The top eigenvector at right angles to the rows `found`, and a rough one of the next."""
    space = _Krylov(multiply, start, found, 1, 0)
    best = _converge(space, 1, 0, tolerance)[1][:2] @ space.basis
    top = _without(best[0], found)
    return top / np.linalg.norm(top), best[-1]


def top_eigenpairs(
    multiply: Product, size: int, k: int, tolerance: float = TOLERANCE
) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues, descending, and their eigenvectors as rows. Fewer may come back
    if the rest are zero."""
    rng = np.random.default_rng(0)
    values, vectors = np.zeros(0), np.zeros((0, size))
    with one_thread():
        for _ in range(k):
            found, floor = vectors, values[-1] if len(values) == k else 0
            space = _Krylov(multiply, rng.uniform(-1, 1, size), found, k, values.max(initial=0))
            more, mixes = _converge(space, k, floor, tolerance)
            values = np.append(values, more)
            best = np.argsort(-values, kind="stable")[:k]
            values = values[best]
            vectors = np.vstack([found, mixes[: len(more)] @ space.basis])[best]
            if more[0] <= NOISE * values[0]:
                break
            if len(values) < k:
                continue
            # What was missed repeats one of these. A repeat of the last would change nothing.
            above = more[more > values[-1] * (1 + tolerance) + NOISE * values[0]]
            if not len(above):
                break
            between = (above[-1] + values[-1]) / 2
            if not _has_missed(multiply, space, found, between, rng.uniform(-1, 1, size)):
                break
    return values, vectors
