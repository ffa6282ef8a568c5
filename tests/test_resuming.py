"""An interrupted run goes on only where that is safe, and a full cache does not stop one."""

import os
import sqlite3
import subprocess
import sys
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pytest
from support import write

import lsalab
from lsalab import Notice
from lsalab.evaluation.journal import Journal

SCRIPT = """
import os, lsalab
def dying(self, topic, original=lsalab.Lead.summarize):
    print(topic.id, flush=True)
    if topic.id == os.environ["DIE_AT"]:
        os.kill(os.getpid(), 9)
    return original(self, topic)
lsalab.Lead.summarize = dying
lsalab.evaluate(["lead", "lsi"], "sample", jobs=1).save(os.environ["OUTPUT"])
"""


def test_a_killed_run_resumes_and_says_so(tmp_path):
    def attempt(output, die_at=""):
        environment = os.environ | {"DIE_AT": die_at, "OUTPUT": str(tmp_path / output)}
        done = subprocess.run([sys.executable, "-c", SCRIPT], env=environment, capture_output=True)
        return len(done.stdout.split()), b"resuming: 8 of 12 summaries" in done.stderr

    assert attempt("killed.csv", die_at="blight-earlier") == (5, False)
    assert attempt("resumed.csv") == (2, True)
    assert attempt("whole.csv") == (6, False)
    assert (tmp_path / "resumed.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def mine(topic):
    if topic.id == os.environ["STOP_AT"]:
        raise KeyboardInterrupt
    return os.environ["VERSION"]


@dataclass(frozen=True)
class Mine(lsalab.Lead):
    def __call__(self, topic):
        return mine(topic)


@pytest.mark.parametrize("method", [mine, Mine()])
def test_a_users_method_resumes_only_when_asked(sample, monkeypatch, method):
    def attempt(version, stop_at="", **options):
        monkeypatch.setenv("VERSION", version)
        monkeypatch.setenv("STOP_AT", stop_at and sample[stop_at].id)
        try:
            return "".join(lsalab.evaluate(method, sample, jobs=1, **options).rows["text"])
        except KeyboardInterrupt:
            return None

    assert attempt("a", stop_at=4) is None
    assert attempt("b") == "bbbbbb"
    attempt("a", stop_at=4)
    attempt("b", stop_at=2)
    with pytest.warns(Notice, match="resuming: 2 of 6"):
        assert attempt("c", resume=True) == "bbcccc"


def test_saved_work_is_not_reused_for_other_data_or_another_scorer(sample, monkeypatch):
    original = lsalab.Lead.summarize

    def interrupted(self, topic):
        if topic.id == "ferry-earlier":
            raise KeyboardInterrupt
        return original(self, topic)

    undated = [
        replace(t, documents=[replace(d, date=None) for d in t.documents[::-1]]) for t in sample
    ]
    others = (
        sample.limited(words=40),
        sample.limited(sentences=1),
        replace(sample, topics=undated),
    )
    for data, stem in (*((each, True) for each in others), (sample, False)):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(lsalab.Lead, "summarize", interrupted)
            lsalab.evaluate("lead", sample)
        scorer = lsalab.Rouge(stem=stem)
        fresh = lsalab.evaluate("lead", data, scorer=scorer, resume=False)
        pd.testing.assert_frame_equal(lsalab.evaluate("lead", data, scorer=scorer).rows, fresh.rows)


def test_sharing_summaries_within_one_run_is_not_called_resuming(sample):
    with warnings.catch_warnings(), Journal() as journal:
        warnings.simplefilter("error", Notice)
        first, second = (lsalab.evaluate("lead", sample, resume=journal) for _ in range(2))
    pd.testing.assert_frame_equal(first.rows, second.rows)


@pytest.mark.parametrize("fault", ["full", "a file"])
def test_a_run_outlives_its_cache(sample, monkeypatch, fault):
    runs, connect = Path(os.environ["LSALAB_CACHE"], "runs"), sqlite3.connect

    def small(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 4")
        return database

    if fault == "full":
        monkeypatch.setattr(sqlite3, "connect", small)
    else:
        runs.touch()
    methods = ["lead", "lsi", "random"]
    with pytest.warns(Notice, match="cannot be resumed") as said:
        rows = lsalab.evaluate(methods, sample).rows
    assert len(said) == 1
    pd.testing.assert_frame_equal(rows, lsalab.evaluate(methods, sample, resume=False).rows)


def test_a_damaged_journal_is_rebuilt(sample):
    write(Path(os.environ["LSALAB_CACHE"]), {"runs/unfinished.sqlite": "not a database" * 100})
    with warnings.catch_warnings(action="error"), pytest.raises(ZeroDivisionError):
        lsalab.evaluate("lead", sample, scorer=lambda summary, references: 1 / 0)
    with pytest.warns(Notice, match="resuming: 1 of 6"):
        lsalab.evaluate("lead", sample)
