"""`rouge`: the scores of one text."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from lsalab.errors import InputError
from lsalab.evaluation.rouge import language_of
from lsalab.evaluation.scorers import resolve_rouge
from lsalab.language.words import HAS_WORD

_TEXT_FILE_NAME = re.compile(r"[!-~]+\.(?:txt|md)", re.IGNORECASE)


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float


class Scores(dict[str, Score]):
    """`scores["rouge-2"].recall`, with the `signature` of the settings that gave it."""

    signature: str

    def __repr__(self) -> str:
        lines = [f"{'':10} {'recall':>9} {'precision':>9} {'f1':>9}"]
        lines += [f"{name:10} {r:9.5f} {p:9.5f} {f:9.5f}" for name, (r, p, f) in self.items()]
        return "\n".join([*lines, self.signature])

    def to_dict(self) -> dict[str, Any]:
        scores = {metric: score._asdict() for metric, score in self.items()}
        return {**scores, "signature": self.signature}


def rouge(
    candidate: Any,
    references: Any,
    /,
    *,
    language: str | None = None,
    scorer: Any = "rouge-1.5.5",
    **settings: Any,
) -> Scores:
    """Score a summary by the words and phrases that it shares with reference summaries.

    Parameters
    ----------
    candidate : str, Summary or pathlib.Path
        A `str` is the text itself. One that names a file is refused; pass a `Path` to read it.
    references : the same, or a list of them
    language : str, optional
        Whose stems to use. Detected from the references by default.
    scorer : "rouge-1.5.5", "rouge-score" or Rouge
        The default is NIST's script. The two give numbers that cannot be compared.
    **settings
        Fields of the scorer, such as ``stem=False``; see `Rouge`.

    Returns
    -------
    Scores
        Recall, precision and F for each metric, and the `signature` to quote with them.

    Examples
    --------
    >>> scores = lsalab.rouge("The bridge closed.", ["The old bridge closes."])
    >>> scores["rouge-1"].recall, scores["rouge-1"].precision
    (0.75, 1.0)
    """
    single = isinstance(references, str | bytes) or not hasattr(references, "__iter__")
    texts = [_text(each, "reference") for each in ([references] if single else references)]
    scorer = resolve_rouge(scorer, **settings)
    return score_text(_text(candidate, "candidate"), texts, scorer, language)


def score_text(candidate: str, references: list[str], scorer: Any, language: str | None) -> Scores:
    language = language_of(references, language, scorer.stem)
    found = scorer.score([candidate], references, language)
    scores = Scores({metric: Score(*values[0].tolist()) for metric, values in found.items()})
    scores.signature = scorer.signature(language)
    return scores


def read_summary(path: Path, role: str, encoding: str | None = None) -> str:
    from lsalab.readers import read_whole

    text = "\n\n".join(read_whole(path, encoding))
    if role == "reference" and not HAS_WORD.search(text):
        raise InputError(f"{path}: the reference holds no words")
    return text


def _text(given: Any, role: str) -> str:
    if isinstance(given, os.PathLike):
        return read_summary(Path(given).expanduser(), role)
    if not isinstance(given, str):
        if not isinstance(text := getattr(given, "text", None), str):
            raise InputError(f"the {role} is {type(given).__name__}, not a text, Summary or Path")
        return text
    # Unlike Path's methods, these take a text that is too long to be a name.
    if os.path.isfile(os.path.expanduser(given)) or _TEXT_FILE_NAME.fullmatch(given):  # noqa: PTH111, PTH113
        raise InputError(
            f"the {role} {given!r} names a file, and rouge takes a str as the text itself; "
            f"to read the file, pass pathlib.Path({given!r})"
        )
    return given
