"""Vectors on disk, by text and model, so that a second question embeds nothing but itself."""

import contextlib
import hashlib
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from lsalab.errors import InputError, Notice
from lsalab.support.output import cache_folder
from lsalab.support.progress import progress

BUDGET_BYTES = 512 * 2**20
# Fresh vectors are rounded as stored ones are, so that no result depends on what was cached.
_STORED = np.dtype("<f2")
_KEY_BYTES = 16
# Texts are looked up, embedded and saved this many at a time, so an interruption loses little.
_BATCH = 256
_PATIENCE_SECONDS = 10
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

Encode = Callable[[list[str]], np.ndarray]


class Store:
    """Holds a digest of each text, never the text. When it is full, the oldest vectors go.

    A store that cannot be used says so once, and the work goes on without it.
    """

    def __init__(self) -> None:
        self.file = cache_folder() / "vectors" / "vectors.sqlite"
        self._database: sqlite3.Connection | None = None
        self._is_writable = True
        with self._at_worst_unsaved():
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.file, timeout=_PATIENCE_SECONDS)
            self._database.executescript(
                "PRAGMA synchronous = OFF; "
                "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)"
            )

    @contextlib.contextmanager
    def _at_worst_unsaved(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGED:
                self.close()
                with contextlib.suppress(OSError):
                    self.file.unlink()
            if self._is_writable:
                place = f"{self.file} (LSALAB_CACHE)"
                warnings.warn(f"vectors are not kept this time: {place}: {error}", Notice, 2)
            self._is_writable = False

    def get(self, keys: list[bytes]) -> dict[bytes, bytes]:
        with self._at_worst_unsaved():
            if self._database:
                asked = (
                    f"SELECT key, vector FROM vectors WHERE key IN ({','.join('?' * len(keys))})"
                )
                return dict(self._database.execute(asked, keys))
        return {}

    def put(self, vectors: dict[bytes, bytes]) -> None:
        if not (self._database and self._is_writable):
            return
        with self._at_worst_unsaved(), self._database as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
            in_use = (
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
            oldest = "DELETE FROM vectors WHERE rowid < (SELECT min(rowid) FROM vectors) + ?"
            while database.execute(in_use).fetchone()[0] > BUDGET_BYTES:
                database.execute(oldest, [_BATCH])

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None


def embed(encode: Encode, texts: Sequence[str], model_key: str | None) -> np.ndarray:
    """A row of length 1 for each text. With no `model_key`, nothing is read from disk or kept."""
    keys = [_key(model_key, text) for text in texts]
    text_of = dict(zip(keys, texts, strict=True))
    found: dict[bytes, bytes] = {}
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(contextlib.closing(Store())) if model_key else None
        for batch in _batches(list(text_of)) if store else ():
            found |= store.get(batch)  # type: ignore[union-attr]
        if missing := [key for key in text_of if key not in found]:
            bar = stack.enter_context(progress(total=len(missing), desc="embedding", unit="text"))
        for batch in _batches(missing):
            rows = _unit_rows(encode([text_of[key] for key in batch]), len(batch))
            fresh = {key: row.tobytes() for key, row in zip(batch, rows, strict=True)}
            if store:
                store.put(fresh)
            found |= fresh
            bar.update(len(batch))
    if len(set(map(len, found.values()))) > 1:
        raise InputError("the model gave vectors of different lengths")
    stored = np.frombuffer(b"".join(found[key] for key in keys), _STORED)
    return stored.reshape(len(keys), -1 if keys else 0).astype(np.float32)


def _key(model_key: str | None, text: str) -> bytes:
    both = f"{model_key}\0{text}".encode(errors="surrogatepass")
    return hashlib.blake2b(both, digest_size=_KEY_BYTES).digest()


def _batches(keys: list[bytes]) -> Iterator[list[bytes]]:
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))


def _unit_rows(given: object, count: int) -> np.ndarray:
    vectors = np.asarray(given, dtype=float)
    if vectors.ndim != 2 or len(vectors) != count or not vectors.size:
        raise InputError(f"the model gave shape {vectors.shape} for {count} texts")
    if not np.isfinite(vectors).all():
        raise InputError("the model gave vectors that are not finite")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths, lengths, 1)).astype(_STORED)
