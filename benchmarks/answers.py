"""How often a summary holds the answer, and says so when it does not: results/answers.md.

`python -m benchmarks.answers` needs the question sets under LSALAB_DATA that docs/coverage.md
describes. `semantic` is scored on the English ones, and its model is downloaded if need be.
"""

import json
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

import pandas as pd

import lsalab
from benchmarks.timing import Row
from lsalab import bundled
from lsalab.datasets.locations import data_home
from lsalab.evaluation.formatting import to_markdown
from lsalab.output import opens_with, write_atomically
from lsalab.text.sentences import Sentence

_QUESTION_WORDS, _UPDATE_WORDS = 100, 200
_SETS = ("field", *(f"xquad/{code}" for code in ("en", "de", "zh", "ar", "th")))
_ENGLISH = ("field", "xquad/en")
_WITH_REFERENCES = ("single/gum", "single/scitldr", "questions/qmsum", "questions/mediqa")
_HEAD = """# Answers

Written by `make answers`; do not edit. [docs/coverage.md](../docs/coverage.md#how-it-is-measured)
defines each figure, and says what was tuned on which part.
"""


def _holds(sentences: Iterable[Sentence], phrases: list[str]) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())

    return any(letters(phrase) in letters(each.text) for each in sentences for phrase in phrases)


def _marks(question: dict, topic: lsalab.Topic, method: str) -> Iterator[tuple[str, float]]:
    try:
        summary = lsalab.summarize(topic, question["query"], words=_QUESTION_WORDS, method=method)
        picks, is_flagged = summary.ranked, summary.match == "weak"
    except lsalab.InputError:
        picks, is_flagged = [], True
    kind = question["type"]
    if kind.startswith("absent"):
        yield f"{kind} flagged", is_flagged
        return
    is_answered = _holds(picks, question["evidence"])
    yield f"{kind} answered", is_answered
    yield "answer first", _holds(picks[:1], question["evidence"])
    yield "silent misses", not (is_answered or is_flagged)
    if is_answered and kind == "literal":
        yield "false alarms", is_flagged


def _listed(folder: Path) -> dict:
    return json.loads((folder / "set.json").read_text("utf-8"))


def questions(name: str, method: str) -> Row:
    folder, marks = data_home() / name, defaultdict(list)
    for collection in _listed(folder)["collections"]:
        topic = lsalab.read_topic(folder / collection["path"])
        for question in collection["questions"]:
            for figure, mark in _marks(question, topic, method):
                marks[figure].append(mark)
    return {"set": name, "method": method} | {f: f"{mean(m):.2f}" for f, m in marks.items()}


def updates(method: str) -> Row:
    folder, reported = data_home() / "field", []
    for pair in _listed(folder)["updates"]:
        new, known = folder / pair["new"], folder / pair["known"]
        picks = lsalab.summarize(new, known=known, words=_UPDATE_WORDS, method=method).sentences
        reported += [_holds(picks, change) for change in pair["changes"]]
    return {"method": method, "changes reported": f"{sum(reported)} of {len(reported)}"}


def with_references(name: str) -> Row:
    results = lsalab.evaluate(["coverage", "bm25", "lead"], data_home() / f"{name}.jsonl")
    recall, f1 = (results.scores("rouge-2", measure).mean() for measure in ("recall", "f1"))
    return {"set": name} | {
        method: f"{recall[method]:.4f} / {f1[method]:.4f}" for method in f1.index
    }


def main() -> None:
    warnings.simplefilter("ignore", lsalab.Notice)
    asked = [(name, method) for name in _SETS for method in ("coverage", "bm25", "semantic")]
    tables = {
        "Questions": [questions(n, m) for n, m in asked if m != "semantic" or n in _ENGLISH],
        "New versions of a document": [
            updates(method) for method in ("coverage", "sutler", "lead")
        ],
        "ROUGE-2 recall / F on single documents and on questions": map(
            with_references, _WITH_REFERENCES
        ),
    }
    parts = [_HEAD]
    for title, rows in tables.items():
        table = pd.DataFrame(rows)
        parts.append(f"## {title}\n\n{to_markdown(table.set_index(table.columns[0]))}")
    write_atomically(bundled.RESULTS / "answers.md", "\n".join(parts), opens_with("# Answers"))
    print(*parts[1:], sep="\n")


if __name__ == "__main__":
    main()
