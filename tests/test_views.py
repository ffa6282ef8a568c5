"""Widgets update in place, and users' text stays text."""

import io
from dataclasses import dataclass, replace

import matplotlib.pyplot as plt
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from support import SUMMARIZERS, write

import lsalab
from lsalab import Document
from lsalab.views import frames, plots, render
from lsalab.views.workbench import Workbench

ODD = r"<img src=x> **b** [a](b) $\frac{1$ 50% & a_b | `c` &amp;"


def shown(markup):
    tree = LexborHTMLParser(markup)
    assert not tree.css('img[src="x"], code, a[href="b"]')
    return tree.body.text()


def test_text_is_literal_in_html_and_markdown():
    summary = lsalab.summarize([Document(f"name {ODD}", f"Text {ODD} ends.")], f"text {ODD}")
    markdown = MarkdownIt().render(render.summary_markdown(summary))
    for markup in (summary._repr_html_(), render.summary_page(summary), markdown):
        assert all(f"{part} {ODD}" in shown(markup) for part in ("name", "Text", "text"))
    for markup in (frames.sources(summary), frames.show(summary.to_frame())):
        assert f"Text {ODD}" in shown(markup)


def test_text_is_literal_in_tables_and_plots(sample):
    results = lsalab.evaluate({ODD: "lead"}, sample)
    assert ODD in shown(results._repr_html_())
    assert ODD in shown(MarkdownIt().enable("table").render(results.to_markdown()))
    assert r"\$\textbackslash{}frac\{1\$ 50\% \& a\_b \textbar{}" in results.to_latex()
    ax = plots.intervals(results.table(), title=ODD)
    ax.figure.savefig(io.BytesIO())
    assert r"\$\frac{1\$" in ax.get_title("left")
    plt.close(ax.figure)


def test_a_file_cannot_drive_the_terminal(run, tmp_path):
    write(
        tmp_path,
        {"a\x1b[2J.txt": "The gate \x1b[31m fell down in the night. " * 9, "b\x1b[2J.txt": ""},
    )
    for arguments in (["summarize"], ["sentences"], ["summarize", "--format=json"]):
        _, out, err = run(*arguments, tmp_path, "--encoding", "utf-8")
        assert "[31m" in out
        assert "[2J" in err
        assert "\x1b" not in out + err


@pytest.mark.parametrize("method", SUMMARIZERS)
def test_explore_follows_its_controls(sample, method):
    panel = lsalab.explore(method, sample[1])
    assert shown(panel.output.value) == shown(
        lsalab.summarize(sample[1], method=method)._repr_html_()
    )
    panel.controls["words"].value = 45
    assert "of 45 words" in panel.output.value


def test_an_impossible_setting_shows_a_message_and_leaves_no_figure(sample):
    def draw(method, topic):
        plots.panels()
        return plots.loadings(method.space(topic), method.matrix(topic), 5)

    panel = lsalab.explore("lsi", sample[0], "dimensions", plot=draw)
    before = panel.output.value
    panel.controls["dimensions"].value = 2
    assert shown(panel.output.value) == "there is no dimension 5: this space has 2"
    panel.controls["dimensions"].value = 0
    assert panel.output.value == before
    assert not plt.get_fignums()


def test_explore_takes_a_users_dataclass_and_a_dataset(sample, tmp_path, monkeypatch):
    @dataclass(frozen=True)
    class Skipping:
        skip: int = 2

        def __call__(self, topic):
            return lsalab.Lead()(replace(topic, documents=topic.documents[: self.skip + 1]))

    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
    panel = lsalab.explore(Skipping(), [sample, "tdqfs"])
    panel.controls["skip"].value = 0
    wanted = lsalab.evaluate(Skipping(0), sample).table()["rouge-2"].item()
    assert f"{wanted:.4f}" in shown(panel.output.value).split("Skipping(skip=0), as set")[1]
    panel.controls["dataset"].value = "tdqfs"
    assert "download=True" in shown(panel.output.value)


def test_the_workbench_reads_a_folder(sample, tmp_path):
    write(
        tmp_path,
        {
            "new/a.txt": "Bats roost in the depot. Trams run late.",
            "new/b.txt": "",
            "old.txt": "Trams run late.",
        },
    )
    bench = Workbench(sample[0])
    bench.controls["folder"].value = f'"{tmp_path / "new"}"'
    assert "b.txt: is empty" in shown(bench.output.value)
    bench.controls["known"].value = str(tmp_path / "old.txt")
    left = LexborHTMLParser(bench.output.value).css_first(".lsalab-column")
    assert [mark.text() for mark in left.css("mark")] == ["1 Bats roost in the depot."]
    bench.controls["folder"].value = "no such place"
    assert "no such file or folder" in bench.output.value
