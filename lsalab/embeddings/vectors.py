"""Vectors on disk, by text and model, so that a second question embeds nothing but itself."""

import contextlib
import hashlib
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from lsalab.errors import InputError
from lsalab.support.output import cache_folder
from lsalab.support.progress import progress
from lsalab.support.store import Store

BUDGET_BYTES = 512 * 2**20
# Fresh vectors are rounded as stored ones are, so that no result depends on what was cached.
_STORED = np.dtype("<f2")
_KEY_BYTES = 16
# So many batches are embedded between saves, so that an interruption loses little.
_STEP = 256

Batch = tuple[str, ...]


def embed(
    encode: Callable[[list[str]], Any], texts: Sequence[str], model_key: str | None
) -> np.ndarray:
    """A row of length 1 for each text. With no `model_key`, nothing is read from disk or kept."""
    return embed_batches(lambda some: encode([*chain(*some)]), list(zip(texts)), model_key)


def embed_batches(
    encode: Callable[[list[Batch]], Any], batches: list[Batch], model_key: str | None
) -> np.ndarray:
    """The rows of each batch in turn. A batch is stored whole, under a digest of its texts."""
    keys = [_key(model_key, batch) for batch in batches]
    batch_of = dict(zip(keys, batches, strict=True))
    with contextlib.closing(_store()) if model_key else contextlib.nullcontext() as store:
        found = store.get(batch_of) if store else {}
        missing = [key for key in batch_of if key not in found]
        for start in progress(range(0, len(missing), _STEP), desc="embedding", unit="step"):
            step = missing[start : start + _STEP]
            ends = np.cumsum([len(batch_of[key]) for key in step])
            rows = _unit_rows(encode([batch_of[key] for key in step]), ends[-1])
            fresh = dict(zip(step, map(np.ndarray.tobytes, np.split(rows, ends[:-1])), strict=True))
            if store:
                store.put(fresh)
                store.shrink(BUDGET_BYTES, _STEP)
            found |= fresh
    if len({len(found[key]) / len(batch) for key, batch in batch_of.items()}) > 1:
        raise InputError("the model gave vectors of different lengths")
    stored = np.frombuffer(b"".join(found[key] for key in keys), _STORED)
    return stored.reshape(sum(map(len, batches)), -1 if keys else 0).astype(np.float32)


def _store() -> Store:
    return Store(cache_folder() / "vectors" / "vectors.sqlite", "vectors are not kept this time")


def _key(model_key: str | None, batch: Batch) -> bytes:
    texts = b"\xff".join(text.encode(errors="surrogatepass") for text in batch)
    return hashlib.blake2b(f"{model_key}\0".encode() + texts, digest_size=_KEY_BYTES).digest()


def _unit_rows(given: object, count: int) -> np.ndarray:
    vectors = np.asarray(given, dtype=float)
    if vectors.ndim != 2 or len(vectors) != count or not vectors.size:
        raise InputError(f"the model gave shape {vectors.shape} for {count} texts")
    if not np.isfinite(vectors).all():
        raise InputError("the model gave vectors that are not finite")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths, lengths, 1)).astype(_STORED)
