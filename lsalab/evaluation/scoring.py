"""Scoring one text, and the choice between the two named scorers."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from typing import Any, NamedTuple

import numpy as np

from lsalab.errors import InputError, unknown
from lsalab.evaluation.rouge import Rouge, check_references, warn_of_dropped_letters
from lsalab.text.budget import Budget
from lsalab.text.language import detect_language, language_code
from lsalab.text.segment import sentence_spans
from lsalab.text.words import first_words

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

    @property
    def metrics(self) -> tuple[str, ...]:
        return tuple(_PACKAGE_NAMES)

    def signature(self, language: str) -> str:
        return (
            f"rouge-score-{metadata.version('rouge-score')}|stem:{'en' if self.stem else 'no'}"
            f"|references:best-f1|limit:{self.words or 'none'}|letters:ascii"
        )

    def score(
        self, candidates: Sequence[str], references: Sequence[str], language: str = "en"
    ) -> dict[str, np.ndarray]:
        from rouge_score.rouge_scorer import RougeScorer

        def in_lines(text: str) -> str:
            """ROUGE-Lsum wants a sentence a line. Nothing may be dropped on the way."""
            cuts = [0, *(end for _, end, _ in sentence_spans(text, language)), len(text)]
            pieces = (text[start:end] for start, end in itertools.pairwise(cuts))
            return "\n".join(" ".join(piece.split()) for piece in pieces)

        check_references(references)
        warn_of_dropped_letters([*candidates, *references])
        scorer = RougeScorer(list(_PACKAGE_NAMES.values()), use_stemmer=self.stem)
        targets = [in_lines(text) for text in references]
        cut = (first_words(text, self.words) if self.words else text for text in candidates)
        found = [scorer.score_multi(targets, in_lines(text)) for text in cut]
        return {
            metric: np.array([(s[key].recall, s[key].precision, s[key].fmeasure) for s in found])
            for metric, key in _PACKAGE_NAMES.items()
        }


Scorer = Rouge | RougeScorePackage
SCORERS: dict[str, type[Scorer]] = {"rouge-1.5.5": Rouge, "rouge-score": RougeScorePackage}


def resolve_scorer(scorer: str | Scorer, **settings: Any) -> Scorer:
    if isinstance(scorer, str) and scorer not in SCORERS:
        raise unknown("scorer", scorer, SCORERS)
    kind = SCORERS[scorer] if isinstance(scorer, str) else type(scorer)
    for name in settings.keys() - kind.__dataclass_fields__.keys():
        raise unknown("scorer setting", name, kind.__dataclass_fields__)
    return kind(**({} if isinstance(scorer, str) else vars(scorer)) | settings)


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float


@dataclass(frozen=True)
class Scores(Mapping[str, Score]):
    """`scores["rouge-2"].recall`, with the `signature` of the settings that gave it."""

    by_metric: dict[str, Score]
    signature: str

    def __getitem__(self, metric: str) -> Score:
        return self.by_metric[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_metric)

    def __len__(self) -> int:
        return len(self.by_metric)

    def __repr__(self) -> str:
        lines = [f"{'':10} {'recall':>9} {'precision':>9} {'f1':>9}"]
        lines += [f"{name:10} {r:9.5f} {p:9.5f} {f:9.5f}" for name, (r, p, f) in self.items()]
        return "\n".join([*lines, self.signature])

    def to_dict(self) -> dict[str, Any]:
        scores = {metric: score._asdict() for metric, score in self.items()}
        return {**scores, "signature": self.signature}


def rouge(
    candidate: Any,
    references: str | Sequence[str],
    /,
    *,
    language: str | None = None,
    scorer: str | Scorer = "rouge-1.5.5",
    **settings: Any,
) -> Scores:
    """Score a text or `Summary` against references. `settings` are the scorer's fields."""
    texts = [references] if isinstance(references, str) else list(references)
    candidate = getattr(candidate, "text", candidate)
    if not all(isinstance(text, str) for text in (candidate, *texts)):
        raise InputError("rouge takes a text or Summary, and one or more reference texts")
    chosen = resolve_scorer(scorer, **settings)
    if language:
        language = language_code(language)
    else:
        language = detect_language(texts) if chosen.stem else "und"
    scores = chosen.score([candidate], texts, language)
    by_metric = {metric: Score(*values[0].tolist()) for metric, values in scores.items()}
    return Scores(by_metric, chosen.signature(language))
