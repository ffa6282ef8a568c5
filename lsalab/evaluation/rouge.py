"""ROUGE-1.5.5 as NIST ran it, for any script, on integer arrays."""

import functools
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

import lsalab
from lsalab.errors import InputError, Notice, unknown
from lsalab.evaluation.stemmer import rouge_stem
from lsalab.language.languages import detect_language, language_code, stem
from lsalab.language.words import HAS_WORD, first_words, number, numbering, tokenize
from lsalab.text.budget import Budget

METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-su4")
MEASURES = ("recall", "precision", "f1")
REFERENCE_RULES = ("pooled", "best", "jackknife")
_SKIP = 4
# Candidates at a time, so that memory stays flat however many there are.
_BATCH = 2048
# What PEGASUS, and the files of CNN/Daily Mail's systems, put between sentences.
_SENTENCE_MARK = re.compile(r"</?[tnqs]>")
_PRINTED_DECIMALS = 5
_NEARLY_HALF = 0.4999 * 10**-_PRINTED_DECIMALS


@dataclass(frozen=True, kw_only=True)
class Rouge:
    """ROUGE-1.5.5. The defaults are NIST's `-n 4 -m -2 4 -u -f A -p 0.5`.

    Parameters
    ----------
    stem : bool
    references : {"pooled", "best", "jackknife"}
        Count matches over all references, take the one with the best recall, or average over
        leaving each one out, as NIST's tables do.
    words : int, optional
        Cut candidates to this length. References are never cut.
    ascii_only : bool
        The script's own rule, which drops all other letters.
    last_unigram : bool
        Make SU4 count the last word, which the script leaves out.
    metrics : sequence of str
        Fewer are faster.

    Examples
    --------
    >>> scorer = lsalab.Rouge(metrics=["rouge-1"])
    >>> scorer.score(["The bridge shut.", "Rain."], ["The old bridge shut."])["rouge-1"][:, 0]
    array([0.75, 0.  ])
    """

    stem: bool = True
    references: str = "pooled"
    words: int | None = None
    ascii_only: bool = False
    last_unigram: bool = False
    metrics: tuple[str, ...] = METRICS

    def __post_init__(self) -> None:
        object.__setattr__(self, "metrics", tuple(self.metrics))
        if self.references not in REFERENCE_RULES:
            raise unknown("reference rule", self.references, REFERENCE_RULES)
        if strange := set(self.metrics) - set(METRICS):
            raise unknown("metric", min(strange), METRICS)
        if self.words is not None:
            Budget(self.words)

    def signature(self, language: str, budget: Budget | None = None) -> str:
        """The settings behind a score. `budget` is what the summaries were held to beforehand."""
        return signed(
            f"ROUGE-1.5.5|stem:{language if self.stem else 'no'}|references:{self.references}",
            budget,
            self.words,
            f"letters:{'ascii' if self.ascii_only else 'all'}",
            f"su4-unigrams:{'all' if self.last_unigram else 'all-but-last'}",
        )

    def score(
        self, candidates: Iterable[str], references: Iterable[str], language: str | None = None
    ) -> dict[str, np.ndarray]:
        """For each metric, candidates × (recall, precision, F).

        Every candidate is scored against all the references, whose `language` is detected
        unless it is given.
        """
        candidates, references = checked_texts(candidates, references, self.ascii_only)
        language = language_of(references, language, self.stem)
        if self.words:
            candidates = [first_words(text, self.words) for text in candidates]
        prepared = _prepare(self, tuple(references), language)
        starts = range(0, max(len(candidates), 1), _BATCH)
        batches = [prepared.score(candidates[start : start + _BATCH]) for start in starts]
        return {m: np.concatenate([batch[m] for batch in batches]) for m in self.metrics}


def signed(before: str, budget: Budget | None, words: int | None, *after: str) -> str:
    """A scorer's signature, with every limit that the summaries were held to."""
    limits = [f"{budget.size}-sentences"] if budget and budget.unit == "sentences" else []
    if in_words := [n for n in (words, budget.size if budget and not limits else None) if n]:
        limits.append(str(min(in_words)))
    limit = "+".join(limits) or "none"
    return "|".join([before, f"limit:{limit}", *after, f"lsalab:{lsalab.__version__}"])


def language_of(references: Sequence[str], given: str | None, stems: bool) -> str:
    if given:
        return language_code(given)
    return detect_language(references) if stems else "und"


def checked_texts(
    candidates: Iterable[str], references: Iterable[str], ascii_only: bool
) -> tuple[list[str], list[str]]:
    """Both as lists, whether they came as those, as arrays or as columns."""
    if any(isinstance(each, str) or hasattr(each, "columns") for each in (candidates, references)):
        raise InputError("score takes lists of texts; for one text, use lsalab.rouge")
    candidates, references = list(candidates), list(references)
    for role, texts in (("candidate", candidates), ("reference", references)):
        for place, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise InputError(f"{role} {place} is {type(text).__name__}, not text")
        if any("<" in text and _SENTENCE_MARK.search(text) for text in texts):
            message = (
                f"sentence marks such as <t>, <n> or <q> in a {role} are scored as words, as in "
                "other ROUGE programs; replace them with spaces to score the text alone"
            )
            warnings.warn(message, Notice, stacklevel=3)
    if not references:
        raise InputError("there is no reference to score against")
    for place, text in enumerate(references, 1):
        if not HAS_WORD.search(text):
            raise InputError(f"reference {place} holds no words")
    foreign = (set(text) for text in candidates + references if ascii_only and not text.isascii())
    if any(char.isalpha() and not char.isascii() for chars in foreign for char in chars):
        warnings.warn("this scorer keeps only a-z and 0-9, and dropped other letters", Notice, 3)
    return candidates, references


class _Grams(NamedTuple):
    """A key for each gram of known words, with the text that it is in."""

    keys: np.ndarray
    rows: np.ndarray


class _References:
    """The references' stems and gram counts. A candidate's other words can match nothing."""

    def __init__(self, scorer: Rouge, texts: tuple[str, ...], language: str) -> None:
        self.scorer, self.language = scorer, language
        tokens = tokenize(texts, ascii_only=scorer.ascii_only)
        numbers = numbering([""])
        ids = number(self._stems(tokens.words), numbers)[tokens.ids]
        self.numbers = dict(numbers)
        if len(numbers) ** 4 >= 2**63 and "rouge-4" in scorer.metrics:
            raise InputError("the references hold over 55,000 distinct words; are they summaries?")
        self.tables = {}
        for metric in scorer.metrics:
            grams = self._grams(metric, ids, tokens.owners)
            keys, key_of = np.unique(grams.keys, return_inverse=True)
            counts = np.zeros((len(texts), len(keys)), np.int32)
            np.add.at(counts, (grams.rows, key_of), 1)
            # The last key is above all others, so a search always lands on one.
            self.tables[metric] = (np.append(keys, np.iinfo(np.int64).max), counts)

    def _stems(self, words: list[str]) -> list[str]:
        if not self.scorer.stem:
            return words
        if self.language != "en":
            return stem(words, self.language)
        return list(map(rouge_stem, words))

    def _grams(self, metric: str, ids: np.ndarray, rows: np.ndarray) -> _Grams:
        """Grams cross sentence ends, as in the script. Word number 0 is any unknown word."""
        at = np.flatnonzero(ids)
        keys, rows_at = ids[at].astype(np.int64), rows[at]
        size = len(self.numbers)
        ids = np.append(ids, np.zeros(_SKIP + 1, ids.dtype))
        rows = np.append(rows, np.full(_SKIP + 1, -1, rows.dtype))

        def extended(gap: int) -> tuple[np.ndarray, _Grams]:
            following = ids[at + gap]
            kept = np.flatnonzero((following > 0) & (rows[at + gap] == rows_at))
            return at[kept], _Grams(keys[kept] * size + following[kept], rows_at[kept])

        if metric != "rouge-su4":
            for gap in range(1, int(metric[-1])):
                at, (keys, rows_at) = extended(gap)
            return _Grams(keys, rows_at)
        counted = (rows[at + 1] == rows_at) | self.scorer.last_unigram
        parts = [_Grams(keys[counted], rows_at[counted])]
        parts += [extended(gap)[1] for gap in range(1, _SKIP + 2)]
        return _Grams(*map(np.concatenate, zip(*parts, strict=True)))

    def _gram_total(self, metric: str, lengths: np.ndarray) -> np.ndarray:
        if metric != "rouge-su4":
            return np.maximum(lengths - int(metric[-1]) + 1, 0)
        gaps = [0 if self.scorer.last_unigram else 1, *range(1, _SKIP + 2)]
        return np.maximum(lengths[:, None] - gaps, 0).sum(axis=1)

    def _hits(self, metric: str, grams: _Grams, size: int) -> np.ndarray:
        """Matches clipped to each reference's count: candidates × references."""
        keys, counts = self.tables[metric]
        # Unigram keys are the word numbers themselves.
        found = grams.keys - 1 if metric == "rouge-1" else np.searchsorted(keys, grams.keys)
        matched = keys[found] == grams.keys
        pairs = grams.rows[matched].astype(np.int64) * len(keys) + found[matched]
        pairs, times = np.unique(pairs, return_counts=True)
        rows, found = np.divmod(pairs, len(keys))
        hits = [np.bincount(rows, np.minimum(times, own[found]), size) for own in counts]
        return np.stack(hits, axis=1)

    def score(self, candidates: Sequence[str]) -> dict[str, np.ndarray]:
        tokens = tokenize(candidates, ascii_only=self.scorer.ascii_only)
        known = [self.numbers.get(word, 0) for word in self._stems(tokens.words)]
        ids = np.array(known, np.int32)[tokens.ids]
        scores = {}
        for metric, (_, counts) in self.tables.items():
            hits = self._hits(metric, self._grams(metric, ids, tokens.owners), len(tokens))
            own = self._gram_total(metric, tokens.lengths)
            scores[metric] = _combine(hits, own, counts.sum(axis=1), self.scorer.references)
        return scores


_prepare = functools.lru_cache(maxsize=64)(_References)


def _combine(hits: np.ndarray, own: np.ndarray, theirs: np.ndarray, rule: str) -> np.ndarray:
    """Scores from `hits` (candidates × references) and the gram totals of both sides."""
    r = len(theirs)
    if rule == "best":
        best = (hits / np.maximum(theirs, 1)).argmax(axis=1)
        return _measures(hits[np.arange(len(hits)), best], own, theirs[best])
    total = hits.sum(axis=1)
    if rule == "pooled" or r == 1:
        return _measures(total, r * own, theirs.sum())
    folds = [
        _measures(total - hits[:, i], (r - 1) * own, theirs.sum() - theirs[i]) for i in range(r)
    ]
    return np.mean(folds, axis=0)


def _measures(hits: np.ndarray, own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    recall, precision = hits / np.maximum(theirs, 1), hits / np.maximum(own, 1)
    R, P = _as_printed(recall), _as_printed(precision)
    return np.stack([recall, precision, 2 * R * P / np.maximum(R + P, 1e-12)], axis=1)


def _as_printed(values: np.ndarray) -> np.ndarray:
    """The script takes F from R and P as it prints them. NumPy rounds near-halves differently."""
    rounded = np.round(values, _PRINTED_DECIMALS)
    for index in np.flatnonzero(np.abs(values - rounded) > _NEARLY_HALF):
        rounded[index] = round(float(values[index]), _PRINTED_DECIMALS)
    return rounded
