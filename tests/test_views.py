"""Widgets update in place, and users' text stays text."""

import io
import os
from dataclasses import dataclass, replace

import matplotlib.pyplot as plt
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from support import SUMMARIZERS, topic_of, write

import lsalab
from lsalab import Document
from lsalab.views import Question, explore_map, frames, plots, render
from lsalab.views.workbench import side_by_side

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


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no ESC in the name of a file")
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


@pytest.mark.parametrize("method", ["coverage", "lsi", "sutler"])
def test_a_step_either_way_on_any_slider_gives_a_summary(sample, method):
    panel = lsalab.explore(method, sample["dam-later"])
    sliders = {n: each.handle for n, each in panel.controls.items() if hasattr(each, "handle")}
    assert len(sliders) > 3
    for name, slider in sliders.items():
        for value in (slider.value - slider.step, slider.value + slider.step, slider.value):
            slider.value = value
            assert 'role="alert"' not in panel.output.value, (name, value)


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


def test_a_typed_number_is_taken_as_it_is_or_refused_aloud(sample):
    panel = lsalab.explore("lsi", sample[0])
    panel.controls["words"].box.value = 1000
    panel.controls["fraction"].box.value = 0.123
    assert "lsi(fraction=0.123)" in panel.output.value
    assert "of 1000 words" in panel.output.value
    panel.controls["fraction"].box.value = 3
    assert shown(panel.output.value) == "fraction must be a number from 0.01 to 1, not 3.0"


def test_a_limit_in_sentences_has_its_own_slider(sample):
    panel = lsalab.explore("coverage", lsalab.read_topic(sample[0], sentences=2), "query")
    panel.controls["sentences"].handle.value += 1
    assert "3 of 3 sentences" in panel.output.value


def test_one_end_of_a_range_pushes_the_other(sample):
    panel = lsalab.explore("lsi", sample[0])
    low, high = panel.controls["ngram_min"], panel.controls["ngram_max"]
    low.handle.value += 1
    assert (low.value, high.value) == (6, 6)
    high.handle.value -= 2
    assert "lsi(ngram_min=4, ngram_max=4)" in panel.output.value


def wordy(topic):
    return "A summary."


def broken(topic):
    return lsalab.select(topic, topic.scores)


def test_a_users_faulty_method_is_named_with_its_line_and_spares_the_others(sample):
    columns = LexborHTMLParser(side_by_side(sample[0], wordy, broken, "lead")).css(".lsalab-column")
    first, second, third = (column.text() for column in columns)
    assert f"wordy, from line {wordy.__code__.co_firstlineno}) returned a str" in first
    assert second.startswith("broken: AttributeError")
    assert f"line {broken.__code__.co_firstlineno + 1}: return lsalab.select(" in second
    assert lsalab.Lead()(sample[0]).sentences[0].text in third


def test_sutler_finds_figures_that_changed_places():
    old, new = (f"Tea costs {a} crowns and cake costs {b} crowns." for a, b in ((3, 5), (5, 3)))
    same = "The shop opens at noon."
    topic = topic_of(f"{same} {new}", known=topic_of(f"{same} {old}").documents)
    assert lsalab.Sutler()(topic).text == new
    assert not lsalab.Sutler()(replace(topic, known=topic.documents)).sentences


def test_selected_dots_are_cited_by_their_source(tmp_path):
    said = ["The soup was cold.", "Parking is free here.", "Cold soup again.", "Parking is easy."]
    write(tmp_path, {"stays.csv": "\n".join(["text", *said])})
    topic = lsalab.read_topic(tmp_path / "stays.csv")
    for subject in (lsalab.themes(topic, 2), topic.sentences, topic.documents):
        panel = explore_map([[1, 0], [0, 1], [1, 1], [0, 2]], subject)
        panel.chart.selected = [2]
        assert f"{said[2]} {topic.documents[2].citation}" in shown(panel.output.value)
        assert "row" in topic.documents[2].citation


def test_views_of_one_question_follow_it(sample):
    question = Question(sample[0])
    answer, chart = lsalab.explore("coverage", question), explore_map("coverage", question)
    echo, before = question.show(lambda topic: topic.query), chart.chart.figure
    answer.controls["query"].value = "xylophones"
    assert "never mention" in shown(chart.output.value)
    assert chart.chart.layout.display == "none"
    answer.controls["query"].value = asked = "What happened to the farmers?"
    assert shown(echo.output.value) == asked
    wanted = lsalab.summarize(sample[0], asked)
    assert chart.points.chosen == [pick.index for pick in wanted.sentences]
    assert chart.chart.figure != before
    assert chart.chart.layout.display is None
