"""Every notebook runs, and what is committed reads well without a kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from support import corpus

from lsalab import bundled

NOTEBOOKS = sorted(bundled.NOTEBOOKS.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def execute(notebook, folder):
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}})
    state = client.execute().metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    # A widget shows an error as a message, where nbclient would not notice it.
    views = [each["state"]["value"] for each in state.values() if each["model_name"] == "HTMLModel"]
    assert views
    assert not [view for view in views if 'role="alert"' in view]


@each_notebook
def test_a_notebook_runs_on_the_sample_alone(path, tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
    execute(nbformat.read(path, as_version=4), tmp_path)


@each_notebook
def test_one_variable_switches_the_dataset(path, tmp_path):
    corpus("multiling2011")
    notebook = nbformat.read(path, as_version=4)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    assert 'DATASET = "sample"' in first.source
    first.source = first.source.replace('DATASET = "sample"', 'DATASET = "multiling2011"')
    execute(notebook, tmp_path)


@each_notebook
def test_it_is_committed_executed_small_and_clean(path):
    text = path.read_text("utf-8")
    cells = [cell for cell in nbformat.reads(text, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "image/png" in text
    assert len(text) < 600_000
    for debris in (
        "vnd.jupyter.widget",
        '"stderr"',
        "site-packages",
        "/home/",
        "/tmp/",
        "/data/sample/",
        str(bundled.ROOT),
    ):
        assert debris not in text
