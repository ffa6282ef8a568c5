"""The labelled cases of each decision, and the weights that they give."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import lsalab
from lsalab.coverage import Coverage, breadth, main_point
from lsalab.coverage.answers import FirstPick
from lsalab.coverage.candidates import Candidates
from lsalab.coverage.fitted import Weights
from lsalab.text.matching import Match
from training.documents import SUMMARIZED, marked_documents, news_articles, summarized_documents
from training.questions import LONG_SETS, SHORT_SETS, Question, long_questions, short_questions
from training.regression import Choice, fit, yes_or_no
from training.variants import variants

C = TypeVar("C", bound=Coverage)

# There are fewer sets of long answers, and to cut a summary short loses more than to pad an answer.
_LONG_WEIGHT = 5
# A set counts for less if it is small, or its questions were written with the answer in view.
_WEIGHTS = {
    "xquad/en": 0.5,
    "field": 0.25,
    "single/gum": 0.25,
    "single/scitldr": 0.5,
    "pages": 0.75,
}


def with_weights(kind: type[C], weights: dict[str, Weights]) -> C:
    return type(kind.__name__, (kind,), {"weights": weights})()


def _matched(kind: type[Coverage], questions: Iterable[Question]) -> list[tuple[Question, Match]]:
    """Less the questions that the method refuses, or takes as asking for an overview."""
    found, method = [], kind()
    for question in questions:
        try:
            if (match := method.match(question.topic)) is not None:
                found.append((question, match))
        except lsalab.InputError:
            continue
    return found


@functools.cache
def _short(kind: type[Coverage]) -> list[tuple[Question, Match]]:
    return _matched(kind, (each for name in SHORT_SETS for each in short_questions(name)))


@functools.cache
def _long(kind: type[Coverage]) -> list[tuple[Question, Match]]:
    return _matched(kind, (each for name in LONG_SETS for each in long_questions(name)))


@functools.cache
def _varied(kind: type[Coverage]) -> list[tuple[Question, Match]]:
    return _matched(kind, variants())


@functools.cache
def _answer_choices(kind: type[Coverage]) -> list[Choice]:
    return [
        Choice(
            question.set,
            question.fold,
            kind().measure("answer", candidates),
            is_right,
            _WEIGHTS.get(question.set, 1),
        )
        for question, match in _short(kind)
        for candidates in [Candidates.shortlist(match)]
        if (is_right := question.answers[candidates.rows]).any()
    ]


@functools.cache
def _main_point_choices() -> list[Choice]:
    found, method = [], Coverage()
    documents = [
        *marked_documents(),
        *news_articles(),
        *(d for name in SUMMARIZED for d in summarized_documents(name)),
    ]
    for each in documents:
        used = each.topic.sentences.used
        columns = method.measure("main point", main_point.Text(method.matrix(each.topic)))
        if each.answers[used].any():
            columns = {name: column[used] for name, column in columns.items()}
            found.append(
                Choice(each.set, each.fold, columns, each.answers[used], _WEIGHTS.get(each.set, 1))
            )
    return found


def _narrow_choices(kind: type[Coverage], method: Coverage) -> Iterator[Choice]:
    for question, match in _short(kind) + _varied(kind) + _long(kind):
        if breadth.may_be_narrow(question.topic):
            columns = method.measure("narrow", method.answers(match))
            is_short = question.kind != "long"
            weight = 1 if is_short else _LONG_WEIGHT
            name = "absent" if question.kind.startswith("absent") else question.set
            yield yes_or_no(name, question.fold, columns, is_short, weight)


def _confidence_choices(kind: type[Coverage], method: Coverage) -> Iterator[Choice]:
    for question, match in _short(kind) + _varied(kind):
        answers = method.answers(match)
        first = int(answers.chances.argmax())
        columns = method.measure("confidence", FirstPick(answers, first))
        yield yes_or_no(
            question.set,
            question.fold,
            columns,
            question.answers[first],
            _WEIGHTS.get(question.set, 1),
        )


def choices(kind: type[Coverage], keeps: Callable[[Choice], bool]) -> dict[str, list[Choice]]:
    """For each decision. The later two look at the answers, so those are fitted first."""
    answer = [*filter(keeps, _answer_choices(kind))]
    method = with_weights(kind, {"answer": fit(answer)})
    return {
        "answer": answer,
        "narrow": [*filter(keeps, _narrow_choices(kind, method))],
        "confidence": [*filter(keeps, _confidence_choices(kind, method))],
        "main point": [*filter(keeps, _main_point_choices())],
    }


def fit_weights(kind: type[Coverage], without_fold: int | None = None) -> dict[str, Weights]:
    found = choices(kind, lambda choice: choice.fold != without_fold)
    return {decision: fit(cases) for decision, cases in found.items()}
