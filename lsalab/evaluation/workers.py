"""Running methods on topics: here, on every core, or on a Dask cluster."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import joblib

from lsalab.errors import InputError
from lsalab.evaluation.scorers import sentence_ends
from lsalab.evaluation.systems import budget_of
from lsalab.language.words import first_words
from lsalab.latent.lanczos import one_thread
from lsalab.methods.oracle import Oracle
from lsalab.selection import Summary
from lsalab.selection.method import Summarizer
from lsalab.support import cache
from lsalab.text.budget import Budget
from lsalab.text.topic import Topic

CUT = "cut to the limit of"

# Starting worker processes takes a second or two, which a shorter run would not win back.
_WORTH_WORKERS_SECONDS = 5
_TRIAL_SECONDS = 0.5
_CONNECT_SECONDS = 10
_WORKER_CACHE_BYTES = 32 * 2**20


class Task(NamedTuple):
    """One topic with all its methods, so that they share its cached stages."""

    topic: Topic
    references: list[str]
    methods: dict[str, Summarizer]


class Outcome(NamedTuple):
    """`notices` are one a line."""

    text: str
    error: str = ""
    notices: str = ""


Finished = tuple[str, dict[str, Outcome]]


def _attempt(method: Summarizer, task: Task) -> Outcome:
    if isinstance(method, Oracle):
        method = dataclasses.replace(method, references=tuple(task.references))
    try:
        summary = method(task.topic)
        if not isinstance(summary, Summary | str):
            raise InputError(f"the method returned {type(summary).__name__}, not a Summary")
        budget = budget_of(method, task.topic)
        text = _within(summary, budget, task.topic.language)
    except InputError as error:
        return Outcome("", str(error))
    except Exception as error:
        return Outcome("", f"{type(error).__name__}: {error}")
    notices = [*task.topic.notices, *getattr(summary, "notices", ())]
    if text != str(summary):
        notices.append(f"{CUT} {budget}")
    return Outcome(text, notices="\n".join(dict.fromkeys(notices)))


def _within(summary: Summary | str, budget: Budget, language: str) -> str:
    """As much of the summary's start as the budget allows."""
    if budget.unit == "words":
        return first_words(str(summary), budget.size)
    if isinstance(summary, Summary):
        return dataclasses.replace(summary, sentences=summary.sentences[: budget.size]).text
    ends = sentence_ends(summary, language)
    return summary[: ends[budget.size - 1]] if len(ends) > budget.size else summary


def _run(task: Task) -> Finished:
    # One thread rounds alike everywhere.
    with one_thread():
        return task.topic.id, {name: _attempt(each, task) for name, each in task.methods.items()}


def _run_in_worker(task: Task) -> Finished:
    finished = _run(task)
    # joblib takes a worker that keeps growing for a leak, and restarts it.
    cache.clear(keep_bytes=_WORKER_CACHE_BYTES)
    return finished


def run_tasks(tasks: Sequence[Task], jobs: int | None, scheduler: str | None) -> Iterator[Finished]:
    """Each task's outcomes as it finishes. With no `jobs`, a long run moves to every core."""
    # A fresh topic is quick to send, and lets go of its sentences afterwards.
    waiting = (task._replace(topic=dataclasses.replace(task.topic)) for task in tasks)
    left, spent = len(tasks), 0.0
    if scheduler is None and jobs in (None, 1):
        for done, task in enumerate(waiting, 1):
            started = time.perf_counter()
            finished = _run(task)
            spent += time.perf_counter() - started
            left -= 1
            yield finished
            is_long = spent > _TRIAL_SECONDS and spent / done * left > _WORTH_WORKERS_SECONDS
            if jobs is None and is_long:
                break
    if left:
        with _cluster(scheduler) if scheduler else contextlib.nullcontext():
            parallel = joblib.Parallel(jobs or -1, return_as="generator_unordered", batch_size=1)
            yield from parallel(map(joblib.delayed(_run_in_worker), waiting))


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from dask.distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler {address}: {error}") from None
    with client, joblib.parallel_config(backend="dask"):
        yield
