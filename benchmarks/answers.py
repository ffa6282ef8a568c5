"""How often a summary holds the answer, and says so when it does not: results/answers.md.

`python -m benchmarks.answers` needs the question sets under LSALAB_DATA that docs/measurement.md
describes. `semantic` is scored on the English ones, and its model is downloaded if need be.
"""

import warnings
from collections.abc import Iterator

import pandas as pd

import lsalab
from benchmarks.timing import Row
from lsalab import bundled
from lsalab.datasets.locations import data_home
from lsalab.evaluation.formatting import to_markdown
from lsalab.support.output import opens_with, write_atomically
from training import scoring
from training.ablation import feature_costs
from training.documents import SUMMARIZED
from training.questions import LONG_SETS, SHORT_SETS, holding, letters, listing

_UPDATE_WORDS = 200
_TRANSLATED = tuple(f"xquad/{code}" for code in ("de", "zh", "ar", "th"))
_METHODS: dict[str, scoring.ByFold] = {
    "coverage": scoring.held_out(lsalab.Coverage),
    "bm25": lambda _: lsalab.BM25(),
    "semantic": scoring.held_out(lsalab.Semantic),
}
_HEAD = """# Answers

Written by `make answers`; do not edit. [docs/measurement.md](../docs/measurement.md)
defines each figure. No question is scored by weights that were fitted on its folder.
"""


def short_answers() -> Iterator[Row]:
    for name in (*SHORT_SETS, *_TRANSLATED):
        for label, method in _METHODS.items():
            if label != "semantic" or name in SHORT_SETS:
                figures = scoring.figures(name, method).items()
                yield {"set": name, "method": label} | {f: f"{value:.2f}" for f, value in figures}


def long_answers(name: str) -> Row:
    recall = {label: f"{scoring.rouge_2(name, method):.4f}" for label, method in _METHODS.items()}
    return {"set": name} | recall


def updates(method: str) -> Row:
    folder, reported = data_home() / "field", []
    for pair in listing("field")["updates"]:
        new, known = folder / pair["new"], folder / pair["known"]
        picks = lsalab.summarize(new, known=known, words=_UPDATE_WORDS, method=method).sentences
        texts = [letters(pick.text) for pick in picks]
        reported += [holding(texts, change).any() for change in pair["changes"]]
    return {"method": method, "changes reported": f"{sum(reported)} of {len(reported)}"}


def single_documents(label: str, method: scoring.ByFold) -> Row:
    shares = {
        f"gist: {name}": f"{share:.2f}" for name, share in scoring.main_points(method).items()
    }
    recall = {f"{name}: ROUGE-2": f"{scoring.rouge_2(name, method):.4f}" for name in SUMMARIZED}
    return {"method": label} | shares | recall


def main() -> None:
    warnings.simplefilter("ignore", lsalab.Notice)
    tables = {
        "Short answers": short_answers(),
        "Long answers: ROUGE-2 recall": map(long_answers, LONG_SETS),
        "New versions of a document": map(updates, ("coverage", "sutler", "lead")),
        "Single documents": [
            single_documents("coverage", _METHODS["coverage"]),
            single_documents("lead", lambda _: lsalab.Lead()),
        ],
    }
    for kind in (lsalab.Coverage, lsalab.Semantic):
        for decision, costs in feature_costs(kind).items():
            if (kind, decision) == (lsalab.Semantic, "main point"):
                continue  # it has no features of its own
            title = f"{kind.name}, {decision}: the rise in log loss without each feature"
            tables[title] = costs.map("{:+.3f}".format).reset_index(names="feature")
    parts = [_HEAD]
    for title, rows in tables.items():
        table = pd.DataFrame(rows)
        parts.append(f"## {title}\n\n{to_markdown(table.set_index(table.columns[0]))}")
    write_atomically(bundled.RESULTS / "answers.md", "\n".join(parts), opens_with("# Answers"))
    print(*parts[1:], sep="\n")


if __name__ == "__main__":
    main()
