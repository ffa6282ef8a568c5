"""Running, resuming, tabulating and storing experiments."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from nist_files import write_nist
from support import ROOT, corpus, write

import lsalab
from lsalab import InputError, Notice, Results
from lsalab.evaluation import experiments
from lsalab.evaluation.fingerprint import method_fingerprint
from lsalab.evaluation.significance import bootstrap_interval, holm, paired_p

METHODS = ["lead", "lsi", "sutler", "coverage", "oracle"]


@pytest.fixture(scope="module")
def results(sample):
    return lsalab.evaluate(METHODS, sample, jobs=1, resume=False)


def test_the_table(results, sample):
    table = results.table(baseline="lead")
    for name in ("lead", "coverage"):
        scores = [
            lsalab.rouge(lsalab.summarize(t, method=name), sample.references[t.id]) for t in sample
        ]
        assert table.loc[name, "rouge-2"] == pytest.approx(
            np.mean([s["rouge-2"].recall for s in scores])
        )
    assert table.loc["oracle", ["wins", "losses", "p"]].tolist() == [6, 0, 4 * 2 / 2**6]
    assert results.updates().table()["topics"].tolist() == [3] * 5
    assert results.to_markdown("lead").splitlines()[2].startswith("| lead | 0.")
    assert results.to_latex().count(r"\\") == 6


def test_statistics_against_scipy():
    rng = np.random.default_rng(1)
    for n, tolerance in ((10, 1e-12), (40, 0.02)):
        differences = rng.normal(0.25, 1, n)
        theirs = scipy.stats.permutation_test(
            [differences], np.mean, permutation_type="samples", rng=0
        )
        assert paired_p(differences[:, None])[0] == pytest.approx(theirs.pvalue, abs=tolerance)
    theirs = scipy.stats.bootstrap([differences], np.mean, method="percentile", rng=0)
    np.testing.assert_allclose(
        bootstrap_interval(differences), theirs.confidence_interval, atol=0.02
    )
    np.testing.assert_allclose(holm(np.array([0.04, 0.01, 0.03, 0.9])), [0.09, 0.04, 0.09, 0.9])


def test_a_sweep_equals_separate_runs(sample):
    table = lsalab.sweep("lsi", sample, entity_boost=[1, 4], fraction=[0.2, 0.6]).table()
    assert table[["entity_boost", "fraction"]].to_numpy().tolist() == [
        [1, 0.2],
        [1, 0.6],
        [4, 0.2],
        [4, 0.6],
    ]
    lsalab.cache.clear()
    alone = lsalab.evaluate(lsalab.QueryLSI(fraction=0.2), sample).table()
    assert table["rouge-2"].iloc[2] == alone["rouge-2"].iloc[0]


def test_a_failed_topic_is_named_and_scores_zero(sample):
    def fussy(topic):
        if topic.id == "ferry-later":
            raise KeyError("boat")
        return topic.documents[0].text

    with pytest.warns(Notice, match="fussy failed on ferry-later.*KeyError"):
        results = lsalab.evaluate([fussy, lambda topic: "one", lambda topic: "two"], sample)
    assert results.table()["failed"].tolist() == [1, 0, 0]
    assert results.scores().loc["ferry-later", "fussy"] == 0
    assert results.rows["words"].max() == 100
    for shown in (repr(results), results.to_markdown(), results.to_latex(), results._repr_html_()):
        assert "ferry-later" in shown


def test_parallel_and_dask_runs_equal_the_serial_one(results, sample):
    distributed = pytest.importorskip("dask.distributed", reason="needs the dask extra")
    pd.testing.assert_frame_equal(lsalab.evaluate(METHODS, sample, jobs=2).rows, results.rows)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        methods = [*METHODS, lambda topic: str(os.getpid())]
        rows = lsalab.evaluate(methods, sample, scheduler=cluster.scheduler_address).rows
    pd.testing.assert_frame_equal(rows[:30], results.rows)
    assert str(os.getpid()) not in set(rows["text"])


SCRIPT = """
import os, sys, lsalab
def mine(topic):
    print(topic.id, flush=True)
    if topic.id == os.environ["DIE_AT"]:
        os.kill(os.getpid(), 9)
    return lsalab.Random(seed=SEED)(topic)
SEED = int(sys.argv[1])
lsalab.evaluate([mine, "lsi"], "sample", jobs=1).save(sys.argv[2])
"""


def test_a_killed_run_resumes_unless_the_method_changed(tmp_path):
    def topics_run(seed, output, die_at=""):
        command = [sys.executable, "-c", SCRIPT, str(seed), tmp_path / output]
        environment = os.environ | {"DIE_AT": die_at}
        return len(subprocess.run(command, env=environment, capture_output=True).stdout.split())

    assert topics_run(1, "killed.csv", die_at="blight-earlier") == 5
    assert not (tmp_path / "killed.csv").exists()
    assert topics_run(2, "changed.csv") == 6
    assert topics_run(1, "resumed.csv") == 2
    assert topics_run(1, "whole.csv") == 6
    assert (tmp_path / "resumed.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_saved_work_is_not_reused_for_other_data_or_another_scorer(sample, monkeypatch):
    original = lsalab.Lead.summarize

    def interrupted(self, topic):
        if topic.id == "ferry-earlier":
            raise KeyboardInterrupt
        return original(self, topic)

    shorter = replace(sample, topics=[replace(topic, words=40) for topic in sample])
    for data, scorer in ((shorter, lsalab.Rouge()), (sample, lsalab.Rouge(stem=False))):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(lsalab.Lead, "summarize", interrupted)
            lsalab.evaluate("lead", sample)
        fresh = lsalab.evaluate("lead", data, scorer=scorer, resume=False)
        pd.testing.assert_frame_equal(lsalab.evaluate("lead", data, scorer=scorer).rows, fresh.rows)


@pytest.mark.parametrize(
    "source",
    [
        "def helper(): return {}\ndef method(t): return helper()",
        "def make(n): return lambda t: n\nmethod = make({})",
        "import numpy\nW = numpy.full(5000, {})\ndef method(t): return [W for _ in t]",
        "import functools\nmethod = functools.partial(max, {})",
        "import functools\n@functools.cache\ndef h(): return {}\ndef method(t): return h()",
        "import lsalab\nclass M(lsalab.Lead):\n  def summarize(self, t): return {}\nmethod = M()",
        "import lsalab\nmethod = lsalab.Random(seed={})",
    ],
)
def test_a_fingerprint_follows_all_that_a_method_depends_on(source):
    def fingerprint(value):
        namespace = {"__name__": "__main__"}
        exec(source.format(value), namespace)
        return method_fingerprint(namespace["method"])

    assert fingerprint(1) == fingerprint(1) != fingerprint(2)


def test_saving_and_loading_keeps_everything_and_writes_no_formula(sample, tmp_path):
    texts = ["=1+1", "'=x", "'quoted", "NA", " lead\r\nline,\rtwo", "@café"]
    data = replace(sample, name="-data")
    results = lsalab.evaluate(
        {f"+{n}": (lambda topic, text=text: text) for n, text in enumerate(texts)}, data
    )
    results.save(tmp_path / "a.csv")
    pd.testing.assert_frame_equal(Results.load(tmp_path / "a.csv").rows, results.rows)
    table = pd.read_csv(tmp_path / "a.csv", keep_default_na=False)
    assert not any(str(cell).startswith(tuple("=+-@")) for cell in table.to_numpy().ravel())
    table.to_csv(tmp_path / "b.csv", sep=";", decimal=",", index=False)
    pd.testing.assert_frame_equal(Results.load(tmp_path / "b.csv").rows, results.rows)
    table.assign(format="lsalab-scores-9").to_csv(tmp_path / "c.csv", index=False)
    with pytest.raises(InputError, match="lsalab-scores-9"):
        Results.load(tmp_path / "c.csv")
    table[:-1].to_csv(tmp_path / "d.csv", index=False)
    with pytest.raises(InputError, match=r"no row for \+5 on blight-later"):
        Results.load(tmp_path / "d.csv")


def test_a_version_1_file_still_opens():
    results = Results.load(ROOT / "tests" / "data" / "scores-1.csv")
    assert results.scores().to_dict("list") == {"lead": [0.25, 0.5], "=mine": [0.125, 0.0]}
    assert results.failures.to_numpy().tolist() == [["=mine", "b", "KeyError: 'boat'"]]
    assert results.updates().summaries["text"].tolist() == ["Snow fell, at last.", ""]


def test_a_failed_write_leaves_the_old_file(results, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write(tmp_path, {"a.csv": "old"})
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space"):
        results.save(tmp_path / "a.csv")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.csv", "old")]


def test_the_command_line(run, results, tmp_path):
    files = ("--output", tmp_path / "a.csv", "--summaries", tmp_path / "a.jsonl")
    status, out, _ = run("evaluate", "sample", *(f"--method={name}" for name in METHODS), *files)
    assert (status, out) == (0, f"{results!r}\n")
    pd.testing.assert_frame_equal(
        Results.load(tmp_path / "a.csv").rows, results.rows.assign(text="")
    )
    lines = (tmp_path / "a.jsonl").read_text().splitlines()
    assert [json.loads(line) for line in lines] == results.summaries.to_dict("records")


def test_every_experiment_runs_on_any_dataset(sample):
    found = experiments.run(sample[:2])
    assert set(found["experiment"]) == set(experiments.EXPERIMENTS)
    assert set(found["view"]) == {"all", "update"}
    assert not found["failed"].any()
    table = experiments.table(found, "entities")
    alone = lsalab.evaluate(lsalab.QueryLSI(entity_boost=2), sample[:2]).table(measure="f1")
    assert table.loc["x2", ["rouge-2", "paper rouge-2"]].tolist() == [
        alone["rouge-2"].iloc[0],
        0.08351,
    ]


def test_results_on_nist_files_stand_beside_the_papers(run, tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
    status, out, _ = run(
        "results", tmp_path / "out", "--nist", write_nist(tmp_path / "nist"), "--jobs", 1
    )
    assert status == 0
    for published in ("0.08591", "0.09988", "0.3874", "update rank", "skipped squality"):
        assert published in out
    table = Results.load(tmp_path / "out/duc2006/scores.csv").table()
    assert table.loc[["1", "coverage", "2"], "rank"].tolist() == [1, 2, 2]
    assert not any(
        "mountain" in path.read_text("utf-8") for path in (tmp_path / "out").glob("*/*.[cm]*")
    )


@pytest.mark.parametrize(
    ("name", "method", "expected", "tolerance"),
    [
        ("squality", lsalab.QueryLSI(entity_boost=0), 0.053, 0.005),
        ("tdqfs", lsalab.QueryLSI(entity_boost=0), 0.157, 0.015),
        ("multiling2011", "sutler", 0.133, 0.02),
    ],
)
def test_the_papers_methods_score_as_independent_trials_did(name, method, expected, tolerance):
    scores = lsalab.evaluate(method, corpus(name), jobs=1).scores()
    assert scores.mean().item() == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("name", "rouge_2", "su4"),
    [
        ("squality", 0.062, 0.123),
        ("tdqfs", 0.215, 0.255),
        ("multiling2011", 0.18, 0.21),
        ("timeline17", 0.068, 0.107),
    ],
)
def test_the_default_keeps_its_quality(name, rouge_2, su4):
    scorer = lsalab.Rouge(stem=name != "multiling2011")
    row = lsalab.evaluate("coverage", corpus(name), scorer=scorer, jobs=1).table().iloc[0]
    assert row["rouge-2"] >= rouge_2
    assert row["rouge-su4"] >= su4
