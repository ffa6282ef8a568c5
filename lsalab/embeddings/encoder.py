"""A sentence model that runs on this computer, through ONNX Runtime."""

import functools
import os
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from lsalab.embeddings import files
from lsalab.embeddings.pooling import POOLINGS
from lsalab.embeddings.vectors import Batch, embed, embed_batches
from lsalab.errors import InputError
from lsalab.language.languages import NAMES, detect_language
from lsalab.support.escaping import one_line

# The model's own limit, and more characters than that many tokens can hold.
_MOST_TOKENS, _MOST_CHARACTERS = 256, 4000
_MOST_TEXTS = 16  # in a batch; more run no faster
_MOST_THREADS = 8
_ONLY_FATAL_LOGS = 4
SHOWN_DIGITS = 8


class SentenceEncoder:
    """Gives each text a vector, such that texts of like meaning lie close together.

    The built-in model is all-MiniLM-L6-v2, for English. It is downloaded (24 MB) when first used.
    No text leaves the computer, and vectors are cached on disk.

    Parameters
    ----------
    folder : path, optional
        A model of your own, or a copy of the built-in one: `tokenizer.json` and `onnx/model.onnx`.

    Examples
    --------
    >>> encoder = SentenceEncoder()
    >>> encoder
    all-MiniLM-L6-v2@751bff3
    >>> encoder.encode(["The boss quit.", "The chief resigned."]).shape  # doctest: +SKIP
    (2, 384)
    >>> lsalab.themes("reviews.csv", model=encoder)  # doctest: +SKIP
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = None if folder is None else Path(folder).expanduser().absolute()
        self.cache_key = files.in_folder(self.folder).digest() if self.folder else files.DIGEST

    def __repr__(self) -> str:
        named = self.folder and f"{self.folder.name}@{self.cache_key[:SHOWN_DIGITS]}"
        return named or files.BUILT_IN

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SentenceEncoder) and self.cache_key == other.cache_key

    def __hash__(self) -> int:
        return hash(self.cache_key)

    @property
    def only_english(self) -> bool:
        return self.cache_key == files.DIGEST

    @property
    def is_ready(self) -> bool:
        """Whether it can be used with nothing to install or download."""
        try:
            files.library("onnxruntime")
            files.library("tokenizers")
            return bool(self.folder or files.downloaded())
        except InputError:
            return False

    def load(self) -> "_Network":
        """Make it ready, downloading it if need be."""
        return _load(self.folder, self.cache_key)

    def encode(self, texts: Iterable[str]) -> np.ndarray:
        """An array with a row of length 1 for each text. Only its first 200 words or so count."""
        if isinstance(texts, str):
            raise InputError("encode takes a list of texts, not one text")
        texts = list(texts)
        if not all(isinstance(text, str) for text in texts):
            raise InputError("every text to encode must be a string")
        if self.only_english and (language := detect_language(texts, "en")) != "en":
            raise not_english("the text", language)
        return embed(self.run, texts, self.cache_key)

    def run(self, texts: list[str]) -> np.ndarray:
        """The model's own output, with no cache and no checks."""
        return self._run_batches(list(zip(texts)))

    run_queries = run

    def _run_batches(self, batches: list[Batch]) -> np.ndarray:
        with ThreadPoolExecutor(_threads()) as pool:
            return np.concatenate(list(pool.map(self.load().vectors, batches)))

    def embed_sentences(self, texts: list[str], documents: np.ndarray) -> np.ndarray:
        """Batches run faster, but a quantized model scales each as a whole, which shifts its
        vectors a little. So a batch is of one document's sentences with as many tokens each, and
        no vector depends on the other documents or on what was cached."""
        tokens, alike = self.load().tokens, defaultdict(list)
        for place, document in enumerate(documents.tolist()):
            alike[document, len(tokens(texts[place]))].append(place)
        groups = [
            places[start : start + _MOST_TEXTS]
            for places in alike.values()
            for start in range(0, len(places), _MOST_TEXTS)
        ]
        batches = [tuple(texts[place] for place in group) for group in groups]
        rows = embed_batches(self._run_batches, batches, self.cache_key)
        return rows[np.argsort(np.concatenate(groups))]


def not_english(what: str, language: str) -> InputError:
    return InputError(
        f"the built-in model reads only English, and {what} is in {NAMES[language].title()}; "
        "give a multilingual model, or do without one, as the coverage method does"
    )


class _Network:
    def __init__(self, found: files.Files) -> None:
        runtime = files.library("onnxruntime")
        runtime.disable_telemetry_events()
        options = runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, _ONLY_FATAL_LOGS
        self._session = runtime.InferenceSession(found.weights, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer, self._pool = _tokenizer(found.tokenizer), POOLINGS[found.pooling]
        # A model of another kind fails here, where the message can name its folder.
        self.vectors(("", ""))

    def tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="replace").decode()).ids

    def vectors(self, batch: Batch) -> np.ndarray:
        """Of texts with as many tokens each, which need no padding."""
        ids = np.array([self.tokens(text) for text in batch], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        outputs = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return np.array([self._pool(np.atleast_2d(tokens)) for tokens in outputs])


def _tokenizer(path: Path) -> Any:
    """sentence-transformers holds `tokenizers` below release 1, which changed the interface."""
    tokenizers = files.library("tokenizers")
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    if tokenizers.__version__.startswith("0."):
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer
    tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(_MOST_TOKENS)
    return tokenizer.compile()


@functools.lru_cache(maxsize=2)
def _load(folder: Path | None, digest: str) -> _Network:
    files.library("onnxruntime")  # before a download that could not be used
    found = files.in_folder(folder) if folder else files.downloaded() or files.download()
    place = folder or found.tokenizer.parents[2]
    if found.digest() != digest:
        advice = "name it again" if folder else "delete this folder, and it is downloaded again"
        raise InputError(f"{place}: the model's files have changed; {advice}")
    try:
        return _Network(found)
    except InputError:
        raise
    # Both libraries raise plain exceptions.
    except Exception as error:
        raise InputError(f"{place}: cannot be run as a model: {one_line(str(error))}") from error


def _threads() -> int:
    """joblib's workers, like users of a shared computer, are held back by OMP_NUM_THREADS."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return (int(asked) if asked.isdecimal() else 0) or min(os.cpu_count() or 1, _MOST_THREADS)
