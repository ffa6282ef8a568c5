"""Every notebook runs on anyone's files, and what is committed reads well without a kernel."""

import ast
import functools
import os
import re

import fpdf
import matplotlib.pyplot as plt
import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbclient.util import run_sync
from nbformat.v4 import new_code_cell
from support import CORPORA, ROOT, corpus, write

import lsalab
import lsalab.views
from lsalab import bundled
from lsalab.views.live import Live

NOTEBOOKS = sorted(bundled.NOTEBOOKS.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
ERROR = 'role="alert"'

# Run in a notebook's kernel. `semantic` is left to its own tests, since it fetches a model.
MOVE_EVERY_CONTROL = f"""
import gc, ipywidgets
from lsalab.views.live import Live

def places(control, is_plotted):
    if isinstance(control, ipywidgets.Checkbox):
        return "value", [not control.value]
    if isinstance(control, ipywidgets.Dropdown | ipywidgets.SelectionSlider):
        usable = [at for at, option in enumerate(control.options) if option != "semantic"]
        return "index", [usable[0], usable[-1]]
    if hasattr(control, "max"):
        steps = [] if is_plotted else [control.value - control.step, control.value + control.step]
        return "value", [control.min, *steps, control.max]
    return "value", []

def once_for_each_setting(view):
    seen = []

    def call(**values):
        seen.append(values)
        return view(**values) if seen.count(values) == 1 else "Drawn before."

    return call

panels = [each for each in gc.get_objects() if isinstance(each, Live)]
gc.freeze()  # Walking the imported modules took a tenth of the time of each plot.
# A plot is slow, so it is drawn only at a control's ends, and not again for its way back.
plotted = [each for each in panels if "<img" in each.output.value]
for panel in plotted:
    panel.view = once_for_each_setting(panel.view)
for panel in panels:
    for name, control in panel.controls.items():
        control = getattr(control, "handle", control)
        trait, values = places(control, panel in plotted)
        for value in [*values, getattr(control, trait)] if values else []:
            setattr(control, trait, value)
            # A control may be shared, so any view may have changed.
            for shown in (each.output.value for each in panels):
                assert {ERROR!r} not in shown, (name, value, shown[:999])
"""
NO_VIEW_FAILS = f"""
import gc
from lsalab.views.live import Live
for panel in [each for each in gc.get_objects() if isinstance(each, Live)]:
    assert {ERROR!r} not in panel.output.value, panel.output.value[:999]
"""
# Frozen, the views of earlier notebooks are out of sight of `gc.get_objects`.
AFRESH = """
%reset -f
import gc, os
from lsalab.support import cache
cache.clear()
gc.freeze()
os.chdir({folder!r})
os.environ.update(LSALAB_DATA={folder!r}, LSALAB_CACHE={cache!r})
del cache, gc, os
"""


@pytest.fixture(scope="module")
def kernel():
    """One for every notebook, since its imports take longer than most of them do."""
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(extra_arguments=["--HistoryManager.enabled=False"])
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


def execute(kernel, path, folder, then=""):
    """In a kernel, as Jupyter runs it."""
    notebook = nbformat.read(path, as_version=4)
    afresh = AFRESH.format(folder=str(folder), cache=os.environ["LSALAB_CACHE"])
    notebook.cells.insert(0, new_code_cell(afresh))
    notebook.cells += [new_code_cell(NO_VIEW_FAILS), new_code_cell(then)]
    client = NotebookClient(notebook, kernel, timeout=900, store_widget_state=False)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    # A view shows an error as a message, where nbclient would not notice it.
    views = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert not [view[view.find(ERROR) :][:400] for view in views if ERROR in view]


def run_here(source):
    """In this process, which is quicker. No view may show an error."""
    names = {}
    for statement in ast.parse(source).body:
        code = ast.unparse(statement)
        shown = eval(code, names) if isinstance(statement, ast.Expr) else exec(code, names)
        assert ERROR not in (shown.output.value if isinstance(shown, Live) else str(shown)), code
        plt.close("all")


def code_for(path, dataset):
    cells = nbformat.read(path, as_version=4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    source, found = re.subn("(?m)^DATASET = .*", f"DATASET = {dataset!r}", source)
    assert found == 1
    return source


@pytest.fixture(autouse=True)
def no_corpora(private_folders, tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))


def test_an_error_that_a_view_shows_is_noticed(kernel, tmp_path):
    source = (
        'import lsalab\nlsalab.explore("lsi", lsalab.read_topic(text="Rain fell hard.", words=1))'
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[new_code_cell(source)]), tmp_path / "a.ipynb")
    with pytest.raises(CellExecutionError, match=r"AssertionError.*alert"):
        execute(kernel, tmp_path / "a.ipynb", tmp_path)
    with pytest.raises(AssertionError, match="explore"):
        run_here(source)


@each_notebook
def test_it_runs_on_the_sample_with_every_control_at_both_ends(kernel, path, tmp_path):
    execute(kernel, path, tmp_path, then=MOVE_EVERY_CONTROL)


@each_notebook
def test_one_variable_switches_the_dataset(path, monkeypatch):
    corpus("multiling2011")
    monkeypatch.setenv("LSALAB_DATA", str(CORPORA))
    run_here(code_for(path, "multiling2011"))


@pytest.mark.parametrize("path", NOTEBOOKS[1:9] + NOTEBOOKS[10:], ids=lambda path: path.stem)
def test_a_view_keeps_its_dataset_when_only_the_first_cell_is_run_again(path, tmp_path, sample):
    own_files(tmp_path, sample)
    names, views = {}, []
    for statement in ast.parse(code_for(path, "sample")).body:
        run = eval if isinstance(statement, ast.Expr) else exec
        views.append(run(ast.unparse(statement), names))
        plt.close("all")
    first = next(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    exec(re.sub("(?m)^DATASET = .*", f"DATASET = {str(tmp_path / 'articles')!r}", first), names)
    for view in (each for each in views if isinstance(each, Live)):
        before = view.output.value
        view.refresh()
        assert view.output.value == before


def test_the_code_under_try_this_runs():
    path = bundled.NOTEBOOKS / "08-ablations.ipynb"
    (code,) = re.findall(r"(?s)```python(.*?)```", nbformat.read(path, 4).cells[-1].source)
    run_here(code_for(path, "sample") + code)


@functools.cache
def as_pdf(text):
    pdf = fpdf.FPDF()
    pdf.add_page()
    pdf.set_font("Times")
    pdf.multi_cell(0, 5, text, align="L")
    return bytes(pdf.output())


def own_files(folder, sample):
    """A folder of articles, a table of sentences and a PDF, from the sample's text."""
    topic = sample["ferry-earlier"]
    write(folder, {f"articles/{each.id}": each.text for each in topic.documents})
    cells = (topic.sentences.texts[index].replace('"', "") for index in topic.sentences.used)
    rows = "".join(f'"{text}",{place % 5}\n' for place, text in enumerate(cells))
    write(folder, {"reviews.csv": f"review,rating\n{rows}"})
    write(folder, {"report.pdf": as_pdf("\n\n".join(each.text for each in topic.documents))})


@each_notebook
@pytest.mark.parametrize("name", ["articles", "reviews.csv", "report.pdf"])
def test_it_runs_on_a_folder_a_table_and_a_pdf(path, name, tmp_path, sample, capsys):
    own_files(tmp_path, sample)
    source = code_for(path, str(tmp_path / name))
    run_here(source)
    said = capsys.readouterr().out
    assert ("need reference summaries" in said) == ("open_dataset(" in source)
    assert "shows the sample instead" not in said


def test_the_calls_in_the_notebooks_of_0_1_0_still_work():
    run_here((ROOT / "tests" / "data" / "notebooks-0.1.0.txt").read_text("utf-8"))


def notebooks_of_0_2_0():
    frozen = (ROOT / "tests" / "data" / "notebooks-0.2.0.txt").read_text("utf-8")
    _, *parts = re.split(r"(?m)^# (\S+)\.ipynb$", frozen)
    return [pytest.param(code, id=name) for name, code in zip(parts[::2], parts[1::2], strict=True)]


@pytest.mark.parametrize("source", notebooks_of_0_2_0())
def test_the_notebooks_of_0_2_0_still_run(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_here(source)


@each_notebook
def test_it_imports_from_lsalab_and_its_views_alone(path):
    public = {"lsalab": lsalab.__all__, "lsalab.views": lsalab.views.__all__}
    for node in ast.walk(ast.parse(code_for(path, "sample"))):
        if isinstance(node, ast.Import):
            assert not [each.name for each in node.names if each.name.startswith("lsalab.")]
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("lsalab"):
            assert {each.name for each in node.names} <= set(public.get(node.module, ()))


def test_the_tour_links_every_notebook():
    tour, *others = NOTEBOOKS
    links = re.findall(r"\(([\w-]+\.ipynb)\)", tour.read_text("utf-8"))
    assert set(links) >= {path.name for path in others}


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
