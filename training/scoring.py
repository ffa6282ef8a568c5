"""How well questions are answered, each by weights that were fitted without its folder."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

import lsalab
from lsalab.coverage import Coverage
from lsalab.selection.method import Summarizer
from training.decisions import fit_weights, with_weights
from training.documents import SUMMARIZED, marked_documents, summarized_documents
from training.questions import Question, long_dataset, long_questions, short_questions

ByFold = Callable[[int], Summarizer]

_WORDS = 100


@functools.cache
def held_out(kind: type[Coverage]) -> ByFold:
    return functools.cache(lambda fold: with_weights(kind, fit_weights(kind, without_fold=fold)))


def figures(name: str, method: ByFold) -> dict[str, float]:
    """Those that docs/measurement.md defines, for one set of short questions."""
    marks, stated = defaultdict(list), []
    for question in short_questions(name):
        summary = _summary(method(question.fold), replace(question.topic, words=_WORDS))
        for figure, mark in _marks(question, summary):
            marks[figure].append(mark)
        if not question.kind.startswith("absent"):
            marks["sentences"].append(
                len(_summary(method(question.fold), question.topic).sentences)
            )
            if summary.confidence is not None:
                stated.append((summary.confidence, question.answers[summary.ranked[0].index]))
    means = {figure: float(np.mean(values)) for figure, values in marks.items()}
    return means | (calibration(*np.array(stated).T) if stated else {})


def _summary(method: Summarizer, topic: lsalab.Topic) -> lsalab.Summary:
    try:
        return method(topic)
    except lsalab.InputError:
        return lsalab.Summary(topic, (), match="weak")


def _marks(question: Question, summary: lsalab.Summary) -> Iterator[tuple[str, bool]]:
    if question.kind.startswith("absent"):
        yield f"{question.kind} flagged", summary.match == "weak"
        return
    holds = [question.answers[pick.index] for pick in summary.ranked]
    yield "answered" if question.kind == "literal" else "reworded answered", any(holds)
    yield "answer first", any(holds[:1])
    yield "silent misses", not any(holds) and summary.match != "weak"
    if any(holds) and question.kind == "literal":
        yield "false alarms", summary.match == "weak"
    yield "confidence given", summary.confidence is not None


def calibration(stated: np.ndarray, is_right: np.ndarray) -> dict[str, float]:
    from sklearn.metrics import roc_auc_score

    excess = np.bincount(np.minimum(5 * stated, 4).astype(int), stated - is_right)
    return {"gap": np.abs(excess).sum() / len(stated), "AUC": roc_auc_score(is_right, stated)}


def main_points(method: ByFold) -> dict[str, float]:
    """The share of `gist`'s five-sentence summaries, and of first picks, with a main point."""
    holds = [
        [each.answers[pick.index] for pick in method(each.fold)(each.topic).ranked]
        for each in marked_documents()
    ]
    return {"main point": np.mean([*map(any, holds)]), "first": np.mean([h[0] for h in holds])}


def rouge_2(name: str, method: ByFold) -> float:
    """Recall on one set of long answers, or of single documents."""
    cases = summarized_documents(name) if name in SUMMARIZED else long_questions(name)
    folds = {each.topic.id: each.fold for each in cases}

    def summarize(topic: lsalab.Topic) -> lsalab.Summary:
        return method(folds[topic.id])(topic)

    results = lsalab.evaluate(summarize, long_dataset(name), jobs=1, resume=False)
    return float(results.scores("rouge-2", "recall").mean().iloc[0])
