"""What can score a run: ROUGE-1.5.5, the `rouge-score` package, and a user's own function."""

import inspect
import itertools
import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsalab.errors import InputError, unknown
from lsalab.evaluation.rouge import MEASURES, Rouge, checked_texts, signed
from lsalab.language.words import first_words
from lsalab.text.budget import Budget
from lsalab.text.topic import Topic

# The measure of a metric that is one number, with no recall or precision.
PLAIN = "score"

_PACKAGE_NAMES = {"rouge-1": "rouge1", "rouge-2": "rouge2", "rouge-l": "rougeL"}
_PACKAGE_NAMES["rouge-lsum"] = "rougeLsum"


@dataclass(frozen=True, kw_only=True)
class RougeScorePackage:
    """The convention of recent papers, from `rouge-score`: ROUGE-L, and the reference with the
    best F. Its numbers are not comparable with ROUGE-1.5.5's."""

    stem: bool = True
    words: int | None = None

    def __post_init__(self) -> None:
        if self.words is not None:
            Budget(self.words)

    def signature(self, language: str, budget: Budget | None = None) -> str:
        from importlib import metadata

        name = f"rouge-score-{metadata.version('rouge-score')}"
        before = f"{name}|stem:{'en' if self.stem else 'no'}|references:best-f1"
        return signed(before, budget, self.words, "letters:ascii")

    def score(
        self, candidates: Sequence[str], references: Sequence[str], language: str = "en"
    ) -> dict[str, np.ndarray]:
        from rouge_score.rouge_scorer import RougeScorer

        def in_lines(text: str) -> str:
            """ROUGE-Lsum wants a sentence a line. Nothing may be dropped on the way."""
            cuts = [0, *sentence_ends(text, language), len(text)]
            pieces = (text[start:end] for start, end in itertools.pairwise(cuts))
            return "\n".join(" ".join(piece.split()) for piece in pieces)

        candidates, references = checked_texts(candidates, references, ascii_only=True)
        scorer = RougeScorer(list(_PACKAGE_NAMES.values()), use_stemmer=self.stem)
        targets = [in_lines(text) for text in references]
        cut = (first_words(text, self.words) if self.words else text for text in candidates)
        found = [scorer.score_multi(targets, in_lines(text)) for text in cut]
        return {
            metric: np.array([(s[key].recall, s[key].precision, s[key].fmeasure) for s in found])
            for metric, key in _PACKAGE_NAMES.items()
        }


def sentence_ends(text: str, language: str) -> list[int]:
    """Where each sentence of a summary ends."""
    from lsalab.document import Document

    try:
        sentences = Topic((Document("summary", text),), language=language).sentences
    except InputError:
        return []
    return [sentence.end for sentence in sentences]


@dataclass(frozen=True)
class OwnScorer:
    """A function of a summary and its references, which gives a number or a dict of numbers."""

    function: Callable[..., Any]

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", type(self.function).__name__)
        return name if name.isidentifier() else PLAIN

    def signature(self, language: str, budget: Budget | None = None) -> str:
        return signed(f"function-{self.name}", budget, None)

    @property
    def takes_topic(self) -> bool:
        try:
            return "topic" in inspect.signature(self.function).parameters
        except ValueError:  # Compiled functions may have no signature.
            return False

    def score(
        self, candidates: Sequence[str], references: Sequence[str], topic: Topic
    ) -> dict[str, np.ndarray]:
        """For each metric, candidates × 1. An empty summary scores 0 without being asked about."""
        extra = {"topic": topic} if self.takes_topic else {}
        found = [
            self._values(text, references, **extra) if text.strip() else {} for text in candidates
        ]
        metrics = dict.fromkeys(metric for values in found for metric in values)
        if any(values and values.keys() != metrics.keys() for values in found):
            raise InputError(f"the scorer {self.name} must give the same names for every summary")
        return {m: np.array([[values.get(m, 0.0)] for values in found]) for m in metrics}

    def _values(self, text: str, references: Sequence[str], **extra: Topic) -> dict[str, float]:
        given = self.function(text, list(references), **extra)
        values = given if isinstance(given, Mapping) else {self.name: given}
        if not values or not all(map(_is_number, values.values())):
            raise InputError(
                f"the scorer {self.name} must give a finite number or a dict of them, "
                f"not {given!r:.80}"
            )
        return {str(metric): float(value) for metric, value in values.items()}


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real | np.bool_) and math.isfinite(value)


Scorer = Rouge | RougeScorePackage | OwnScorer
SCORERS: dict[str, type[Rouge | RougeScorePackage]] = {
    "rouge-1.5.5": Rouge,
    "rouge-score": RougeScorePackage,
}


def resolve_rouge(scorer: Any, **settings: Any) -> Rouge | RougeScorePackage:
    """One of the two ROUGEs, from its name or itself, with `settings` applied."""
    kind = SCORERS.get(scorer) if isinstance(scorer, str) else type(scorer)
    if kind is None or kind not in SCORERS.values():
        raise unknown("scorer", scorer, SCORERS)
    if strange := settings.keys() - kind.__dataclass_fields__.keys():
        raise unknown("scorer setting", min(strange), kind.__dataclass_fields__)
    return kind(**({} if isinstance(scorer, str) else vars(scorer)) | settings)


def resolve_scorers(given: Any) -> list[Scorer]:
    """The `scorer` of `evaluate`: a ROUGE, a function, or a list of those."""
    listed = given if isinstance(given, list | tuple) and given else [given]
    return [OwnScorer(each) if callable(each) else resolve_rouge(each) for each in listed]


def score_columns(
    scorers: Sequence[Scorer], texts: Sequence[str], references: Sequence[str], topic: Topic
) -> dict[str, list[float]]:
    """The texts' scores, under names such as "rouge-2 recall"."""
    columns: dict[str, list[float]] = {}
    for scorer in scorers:
        if isinstance(scorer, OwnScorer):
            found, measures = scorer.score(texts, references, topic), [PLAIN]
        else:
            found, measures = scorer.score(texts, references, topic.language), list(MEASURES)
        for metric, table in found.items():
            if metric in map(metric_of, columns):
                raise InputError(f"two scorers both give {metric}; evaluate once with each")
            columns |= {f"{metric} {m}": table[:, i].tolist() for i, m in enumerate(measures)}
    return columns


def metric_of(column: str) -> str | None:
    """For "rouge-2 recall", "rouge-2"; None where the column is not a score."""
    metric, _, measure = column.rpartition(" ")
    return metric if measure in (*MEASURES, PLAIN) else None
