"""lsalab replaces only what it wrote itself, and a failed write loses nothing."""

import io
import json
import os
import shutil

import matplotlib.pyplot as plt
import pytest
from support import ROOT, write

import lsalab
from lsalab import InputError, Results
from lsalab.cli import results_folder as report

needs_links = pytest.mark.skipif(
    os.name == "nt", reason="makes symbolic links or read-only folders"
)
DATASET = {"pass/documents/a.txt": "Snow shut the pass.", "pass/references/1.txt": "It shut."}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def results(sample):
    return lsalab.evaluate("lead", sample[:2], resume=False)


@pytest.fixture
def no_run(monkeypatch):
    def started(*_, **__):
        pytest.fail("the run started")

    monkeypatch.setattr(lsalab, "evaluate", started)
    monkeypatch.setattr(report, "evaluate", started)


@pytest.mark.parametrize("content", ["notes", "format,dataset,method,my notes\n", b"\xff\0"])
def test_save_keeps_a_users_file(results, tmp_path, content):
    before = contents(write(tmp_path, {"a.csv": content}))
    with pytest.raises(InputError, match="would be overwritten"):
        results.save(tmp_path / "a.csv")
    assert contents(tmp_path) == before


def test_save_replaces_its_own_file_of_any_release_or_an_empty_one(results, tmp_path):
    shutil.copyfile(ROOT / "results" / "duc2006" / "scores.csv", tmp_path / "old.csv")
    (tmp_path / "empty.csv").touch()
    accented = Results(results.rows.assign(dataset="café"))
    for name in ("old.csv", "empty.csv"):
        accented.save(tmp_path / name)
        results.save(tmp_path / name)
        assert Results.load(tmp_path / name).rows.equals(results.rows)


def test_a_read_only_file_is_kept(results, tmp_path):
    results.save(tmp_path / "a.csv")
    (tmp_path / "a.csv").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        results.save(tmp_path / "a.csv")


@needs_links
def test_a_link_is_judged_by_its_target_and_stays_a_link(results, tmp_path):
    write(tmp_path, {"thesis.txt": "Mine."})
    results.save(tmp_path / "scores.csv", summaries=False)
    for name, target in {"a": "thesis.txt", "b": "scores.csv", "loop": "loop"}.items():
        (tmp_path / name).symlink_to(target)
    for name in ("a", "loop"):
        with pytest.raises(InputError):
            results.save(tmp_path / name)
    results.save(tmp_path / "b")
    assert (tmp_path / "b").is_symlink()
    assert (tmp_path / "thesis.txt").read_text() == "Mine."
    assert Results.load(tmp_path / "scores.csv").rows.equals(results.rows)


@pytest.mark.parametrize("option", ["--output", "--summaries"])
@pytest.mark.parametrize("target", [*DATASET, "pass/references/new.txt", "pass"])
def test_a_dataset_is_kept(refused, tmp_path, no_run, option, target):
    before = contents(write(tmp_path, DATASET))
    assert target in refused("evaluate", tmp_path, option, tmp_path / target).replace("\\", "/")
    assert contents(tmp_path) == before


def test_evaluate_reruns_over_its_own_files_but_not_over_an_input(run, refused, tmp_path):
    write(tmp_path, DATASET)
    old = json.dumps({"method": "lead", "topic": "pass", "text": "Snow."})
    summaries = write(tmp_path, {"a.jsonl": old + "\n"}) / "a.jsonl"
    files = ("--output", tmp_path / "a.csv", "--summaries", summaries)
    assert "overwritten" in refused("evaluate", tmp_path, "--system", summaries, *files)
    assert [run("evaluate", tmp_path, *files)[0] for _ in range(2)] == [0, 0]


@needs_links
def test_a_read_only_folder_is_refused_before_the_run(refused, tmp_path, no_run):
    tmp_path.chmod(0o555)
    try:
        assert "read-only" in refused("evaluate", "sample", "--output", tmp_path / "a.csv")
        assert "read-only" in refused("results", tmp_path / "new")
    finally:
        tmp_path.chmod(0o755)


def test_a_full_disk_loses_neither_the_old_file_nor_the_run(run, results, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    results.save(tmp_path / "a.csv")
    before, command = contents(tmp_path), ("evaluate", "sample", "--output", tmp_path / "a.csv")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        status, table, error = run(*command)
    assert (status, "No space" in error, "coverage" in table) == (2, True, True)
    assert contents(tmp_path) == before
    status, again, said = run(*command)
    assert (status, again, "resuming: 12 of 12" in said) == (0, table, True)


def users_plot():
    png = io.BytesIO()
    plt.figure().savefig(png, format="png", dpi=90)
    plt.close()
    return png.getvalue()


@pytest.mark.parametrize(
    "name",
    [
        *("README.md", "figures", "figures/comparison.png", "figures/bell-figure-1.png"),
        *("duc2006/README.md", "duc2006/scores.csv", "duc2006/experiments.csv"),
    ],
)
def test_results_keeps_a_users_file(refused, run, tmp_path, monkeypatch, no_run, name):
    monkeypatch.setattr(report, "load", lambda *_, **__: lsalab.load("sample"))
    content = users_plot() if "comparison" in name else "# Results\n\nMy own.\n"
    before = contents(write(tmp_path, {name: content}))
    assert name.split("/")[-1] in refused("results", tmp_path)
    assert contents(tmp_path) == before


def test_results_reruns_over_its_own_and_leaves_the_duc_scores_alone(run, tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path / "none"))
    folder = tmp_path / "results"
    for name in ("duc2006", "duc2007-update"):
        shutil.copytree(ROOT / "results" / name, folder / name)
    before = contents(write(folder, {"mine/scores.csv": "a,b\n", "mine/README.md": "Mine."}))
    # As release 0.1.0 left them.
    write(folder, {"README.md": "# Results\n\nWritten by `lsalab results`; do not edit. Brackets"})
    (folder / "figures").mkdir()
    plt.figure().savefig(folder / "figures/bell-figure-1.png", dpi=90, metadata={"Software": None})
    plt.close()
    assert [run("results", folder)[0] for _ in range(2)] == [0, 0]
    assert before.items() <= contents(folder).items()
    page = (folder / "README.md").read_text("utf-8")
    assert all(said in page for said in ("no agreement with NIST", "0.2.0", "did not hold"))
