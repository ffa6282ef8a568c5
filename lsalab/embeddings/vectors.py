"""Vectors on disk, by text and model, so that a second question embeds nothing but itself."""

import contextlib
import hashlib
from collections.abc import Callable, Sequence

import numpy as np

from lsalab.errors import InputError
from lsalab.support.output import cache_folder
from lsalab.support.progress import progress
from lsalab.support.store import Store

BUDGET_BYTES = 512 * 2**20
# Fresh vectors are rounded as stored ones are, so that no result depends on what was cached.
_STORED = np.dtype("<f2")
_KEY_BYTES = 16
# Texts are embedded and saved this many at a time, so an interruption loses little.
_BATCH = 256

Encode = Callable[[list[str]], np.ndarray]


def embed(encode: Encode, texts: Sequence[str], model_key: str | None) -> np.ndarray:
    """A row of length 1 for each text. With no `model_key`, nothing is read from disk or kept.

    The store holds a digest of each text, never the text. When it is full, the oldest vectors go.
    """
    keys = [_key(model_key, text) for text in texts]
    text_of = dict(zip(keys, texts, strict=True))
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(contextlib.closing(_store())) if model_key else None
        found = store.get(text_of) if store else {}
        if missing := [key for key in text_of if key not in found]:
            bar = stack.enter_context(progress(total=len(missing), desc="embedding", unit="text"))
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            rows = _unit_rows(encode([text_of[key] for key in batch]), len(batch))
            fresh = {key: row.tobytes() for key, row in zip(batch, rows, strict=True)}
            if store:
                store.put(fresh)
                store.shrink(BUDGET_BYTES, _BATCH)
            found |= fresh
            bar.update(len(batch))
    if len(set(map(len, found.values()))) > 1:
        raise InputError("the model gave vectors of different lengths")
    stored = np.frombuffer(b"".join(found[key] for key in keys), _STORED)
    return stored.reshape(len(keys), -1 if keys else 0).astype(np.float32)


def _store() -> Store:
    return Store(cache_folder() / "vectors" / "vectors.sqlite", "vectors are not kept this time")


def _key(model_key: str | None, text: str) -> bytes:
    both = f"{model_key}\0{text}".encode(errors="surrogatepass")
    return hashlib.blake2b(both, digest_size=_KEY_BYTES).digest()


def _unit_rows(given: object, count: int) -> np.ndarray:
    vectors = np.asarray(given, dtype=float)
    if vectors.ndim != 2 or len(vectors) != count or not vectors.size:
        raise InputError(f"the model gave shape {vectors.shape} for {count} texts")
    if not np.isfinite(vectors).all():
        raise InputError("the model gave vectors that are not finite")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths, lengths, 1)).astype(_STORED)
