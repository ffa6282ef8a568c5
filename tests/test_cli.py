"""The command line's contract, and what importing costs."""

import json
import subprocess
import sys

import pytest
from support import SUMMARIZERS, write

import lsalab
import lsalab.views
from lsalab import bundled
from lsalab.cli import lab

DAM = bundled.SAMPLE / "dam"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--method", "best"], "unknown method 'best'; choose from coverage, lsi"),
        (
            ["--method", "lsi", "--set", "fraction=2"],
            "fraction must be a number from 0.01 to 1, not 2",
        ),
        (["--set", "dimensions=2.5"], "dimensions must be a whole number"),
        (["--set", "decay=nan"], "decay must be a number"),
        (["--set", "readable=maybe"], "readable must be true or false"),
        (["--set", "stemmer=latin"], "unknown stemmer 'latin'"),
        (["--set", "words=3"], "unknown coverage setting 'words'"),
        (["--set", "decay"], "NAME=VALUE"),
        (["--words", "many"], "--words"),
        (["--language", "xx"], "unknown language 'xx'"),
        (["--encoding", "xx"], "unknown encoding 'xx'"),
        (["--known", "no-such-folder"], "no-such-folder: no such file or folder"),
        (["--colour"], "unrecognized arguments: --colour"),
    ],
)
def test_a_bad_option_gets_one_line(refused, arguments, named):
    assert named in refused("summarize", DAM / "later", *arguments)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["nothing"], "unknown dataset 'nothing'"),
        (["squality", "--split", "all"], "choose from dev, train, test"),
        (["sample", "--language", "cs"], "English only"),
        (["sample", "--jobs", "0"], "jobs"),
        (["sample", "--set", "fraction=0.5"], "no chosen method has this setting"),
        (["sample", "--baseline", "lsi"], "unknown baseline 'lsi'"),
        (["sample", "--output", "no-such-folder/a.csv"], "cannot be written"),
        (["sample", "--scorer", "rouge-score", "--ascii"], "unknown scorer setting"),
    ],
)
def test_a_bad_evaluation_gets_one_line(refused, arguments, named):
    assert named in refused("evaluate", *arguments)


def test_a_dataset_is_not_overwritten_by_its_own_summaries(refused, tmp_path):
    path = write(tmp_path, {"a.jsonl": "{}"}) / "a.jsonl"
    assert "would be overwritten" in refused("evaluate", path, "--summaries", path)


@pytest.mark.parametrize("method", SUMMARIZERS)
def test_the_command_line_gives_what_python_gives(run, method):
    options = ["--known", DAM / "earlier", "--query", "inquiry", "--words", 60, "--method", method]
    status, out, _ = run("summarize", DAM / "later", *options, "--format", "json")
    summary = lsalab.summarize(
        DAM / "later", "inquiry", known=DAM / "earlier", words=60, method=method
    )
    assert (status, json.loads(out)) == (0, summary.to_dict())
    assert method in run("methods")[1]
    assert method in subprocess.check_output(
        [sys.executable, "-m", "lsalab", "summarize", "-h"], text=True
    ).replace("-\n" + " " * 24, "-")


def test_paths_may_follow_options(run):
    first, second = sorted((DAM / "later").iterdir())[:2]
    assert run("summarize", first, "--words", 40, second) == run(
        "summarize", first, second, "--words", 40
    )


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import lsalab.cli; lsalab.cli.build_parser()", "numpy"),
        (
            "import lsalab; lsalab.summarize(text='The dam held all night.')",
            "matplotlib pandas nltk ipywidgets py3langid",
        ),
        (
            "import lsalab; lsalab.summarize(text='The dam held all night.')._repr_html_()",
            "matplotlib pandas nltk ipywidgets sklearn lsalab.analysis",
        ),
        (
            "import lsalab; lsalab.themes(text=['Cold soup.', 'Hot soup.'])._repr_html_()",
            "matplotlib pandas nltk ipywidgets sklearn",
        ),
    ],
)
def test_nothing_heavy_is_imported_until_it_is_needed(code, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert not set(unwanted.split()) & set(loaded.split())


def test_every_public_name_resolves():
    assert all(getattr(lsalab, name) for name in lsalab.__all__)
    assert all(getattr(lsalab.views, name) for name in lsalab.views.__all__)


def test_lab_overwrites_no_notebook(tmp_path):
    write(tmp_path, {lab.TOUR: "mine"})
    lab.copy_notebooks(tmp_path)
    assert (tmp_path / lab.TOUR).read_text() == "mine"
    assert len(list(tmp_path.glob("*.ipynb"))) == len(list(bundled.NOTEBOOKS.glob("*.ipynb")))
