"""Running, tabulating and storing experiments."""

import json
import os
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from nist_files import write_nist
from support import ROOT, corpus, write

import lsalab
from lsalab import InputError, Notice, Results, registry
from lsalab.evaluation import experiments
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
        assert "failed: topics with an error" in shown
    for shown in (repr(results.table()), results.table()._repr_html_()):
        assert "failed: topics with an error" in shown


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


def test_saving_and_loading_keeps_everything_and_writes_no_formula(sample, tmp_path):
    texts = ["=1+1", "'=x", "'quoted", "NA", " lead\r\nline,\rtwo", "@café", "end \n"]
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
    with pytest.raises(InputError, match=r"no row for \+6 on blight-later"):
        Results.load(tmp_path / "d.csv")


def test_a_version_1_file_opens_whole_and_is_saved_as_version_2(tmp_path):
    results = Results.load(ROOT / "tests" / "data" / "scores-1.csv")
    assert results.scores().to_dict("list") == {"lead": [0.25, 0.5], "=mine": [0.125, 0.0]}
    assert results.failures.to_numpy().tolist() == [["=mine", "b", "KeyError: 'boat'"]]
    assert results.updates().summaries["text"].tolist() == ["Snow fell, at last.", ""]
    results.save(tmp_path / "new.csv")
    assert set(pd.read_csv(tmp_path / "new.csv")["format"]) == {"lsalab-scores-2"}
    pd.testing.assert_frame_equal(Results.load(tmp_path / "new.csv").rows, results.rows)
    # This one is as release 0.1.0 wrote it.
    stored = ROOT / "tests" / "data" / "scores-0.1.0.csv"
    written = pd.read_csv(stored, keep_default_na=False, dtype={"method": str})
    assert set(written.pop("format")) == {"lsalab-scores-1"}
    pd.testing.assert_frame_equal(Results.load(stored).rows[written.columns], written)


def wordy(topic):
    return " ".join(topic.sentences.texts[:20])


def over_budget(topic):
    return lsalab.summarize(topic, method="lead", sentences=20)


@pytest.mark.parametrize("method", [wordy, over_budget])
def test_what_a_method_returns_is_cut_and_the_table_says_so(sample, method):
    in_words = lsalab.evaluate(method, sample[:2], words=30)
    assert in_words.rows["words"].tolist() == [30, 30]
    assert "|limit:30|" in in_words.signature
    assert f"were cut: 2 of {method.__name__}" in repr(in_words)
    in_sentences = lsalab.evaluate(method, sample[:2], sentences=2)
    assert "|limit:2-sentences|" in in_sentences.signature
    for topic, text in zip(sample, in_sentences.rows["text"], strict=False):
        whole = lsalab.read_topic(text=str(method(topic))).sentences.texts
        assert text == " ".join(whole[:2])


def test_a_limit_in_sentences_by_every_route(run, sample):
    expected = [lsalab.summarize(topic, method="lsi", sentences=3).text for topic in sample]
    for results in (
        lsalab.evaluate("lsi", lsalab.load("sample", sentences=3)),
        lsalab.evaluate("lsi", sample, sentences=3),
        lsalab.sweep("lsi", sample, sentences=3, fraction=[0.6]),
    ):
        assert results.rows["text"].tolist() == expected
        assert "cut" not in repr(results)
    out = run("evaluate", "sample", "--method", "lsi", "--sentences", 3, "--measure", "f1")[1]
    assert f"{results.scores(measure='f1').mean().item():.4f}" in out
    with pytest.raises(InputError, match="not both"):
        lsalab.evaluate("lsi", sample, words=50, sentences=3)


def test_the_signature_has_the_tightest_limit_the_version_and_the_seed(sample):
    results = lsalab.evaluate("lead", sample, scorer=lsalab.Rouge(words=60))
    assert "|limit:60|" in results.signature
    assert results.signature.endswith(f"|lsalab:{lsalab.__version__}|seed:0")
    assert results.table(seed=7).attrs["caption"].endswith("|seed:7")


def test_saved_summaries_keep_their_question_and_notices(run, tmp_path):
    files = {"documents/a.txt": "Snow shut the pass for two days.", "documents/b.pdf": "damaged"}
    files |= {"references/1.txt": "The pass shut.", "query.txt": "What shut the pass?"}
    folder = write(tmp_path / "pass", files)
    run("evaluate", folder, "--method", "lead", "--summaries", tmp_path / "a.jsonl")
    lsalab.evaluate("lead", folder).save(tmp_path / "a.csv")
    in_csv = Results.load(tmp_path / "a.csv").summaries.iloc[0]
    for saved in (json.loads((tmp_path / "a.jsonl").read_text()), in_csv):
        assert saved["query"] == "What shut the pass?"
        assert "b.pdf" in str(saved["notices"])
        assert "does not use the query" in str(saved["notices"])


def test_the_command_line(run, results, tmp_path):
    files = ("--output", tmp_path / "a.csv", "--summaries", tmp_path / "a.jsonl")
    status, out, _ = run("evaluate", "sample", *(f"--method={name}" for name in METHODS), *files)
    assert (status, out) == (0, f"{results!r}\n")
    pd.testing.assert_frame_equal(
        Results.load(tmp_path / "a.csv").rows, results.rows.assign(text="", query="", notices="")
    )
    lines = (tmp_path / "a.jsonl").read_text().splitlines()
    assert [json.loads(line)["text"] for line in lines] == results.summaries["text"].tolist()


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


def test_a_change_compares_the_topics_that_both_variants_finished(sample, monkeypatch):
    whole = lsalab.evaluate([lsalab.QueryLSI(bag_query=False), "lsi"], sample).scores(measure="f1")
    original = lsalab.QueryLSI.summarize

    def fussy(self, topic):
        if topic.id == ("dam-later" if self.bag_query else "ferry-later"):
            raise InputError("no sentence fits")
        return original(self, topic)

    monkeypatch.setattr(lsalab.QueryLSI, "summarize", fussy)
    table = experiments.table(experiments.run(sample, "bagging", jobs=1), "bagging")
    separate, bagged = whole.drop(["dam-later", "ferry-later"]).sum()
    assert table.loc["one bag", "rouge-2 change"] == pytest.approx(100 * (bagged / separate - 1))
    assert "both rows finished" in repr(table)


def test_results_on_nist_files_stand_beside_the_papers(run, tmp_path, monkeypatch):
    monkeypatch.setitem(registry.METHODS, "semantic", lambda topic: pytest.fail("a download"))
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
    status, out, _ = run(
        "results", tmp_path / "out", "--nist", write_nist(tmp_path / "nist"), "--jobs", 1
    )
    assert status == 0
    for published in ("0.08591", "0.09988", "0.3874", "update rank", "skipped squality"):
        assert published in out
    table = Results.load(tmp_path / "out/duc2006/scores.csv").table()
    assert ("bm25" in table.index, "semantic" in table.index) == (True, False)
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
