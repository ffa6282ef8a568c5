"""What a plot or a map shows is true."""

import io
import warnings
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy import sparse
from support import topic_of

import lsalab
from lsalab.latent import Space
from lsalab.latent.space import Labels
from lsalab.views import plots
from lsalab.views.explorer import explore_map
from lsalab.views.plots import fonts


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    plt.close("all")


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def traces(panel):
    return {trace["name"]: trace for trace in panel.chart.figure["series"]}


def rows(ax):
    return [text.get_text() for text in ax.get_yticklabels()]


def space_of(Vt, words=("gate", "flood")):
    k, n = Vt.shape
    texts = [f"Text number {column}." for column in range(n)]
    axes = Labels(words, np.ones(len(words), bool), "document", texts, np.zeros(n, int))
    return Space(sparse.csc_array((len(words), n)), np.ones(k), Vt, np.eye(len(words), k), axes)


@pytest.mark.parametrize("n", [90, 1349, 20_001])
def test_the_heat_map_shows_every_strong_column(n):
    Vt, strong = np.zeros((1, n)), np.linspace(0, n - 1, 23).astype(int)[1:-1]
    Vt[0, strong] = -1
    ax = plots.heat_map(space_of(Vt))
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    box, pixels = ax.bbox, np.asarray(canvas.buffer_rgba())[::-1]
    line = pixels[int(box.y0 + box.height / 2), int(box.x0) + 2 : int(box.x1) - 2]
    assert np.count_nonzero(np.diff((line[:, 1] < 30).astype(int)) == 1) == len(strong)


def test_the_bars_are_the_heaviest_terms_whatever_they_are():
    topic = topic_of(
        "The U.S. paid 3,000 dollars. The U.S. owes 5,000 dollars. The U.S. has 9,000."
    )
    space = lsalab.QueryLSI(entity_boost=0).space(topic)
    assert set(rows(plots.loadings(space))) == set(space.labelled.labels) > {"dollars", "the"}


def test_a_dimensions_name_keeps_its_ends_apart():
    U = np.array([[0.8, 0.6], [0.6, -0.8]])
    space = replace(space_of(np.eye(2), words=("dam", "cattle")), basis=U)
    assert rows(plots.heat_map(space)) == ["1: dam, cattle", "2: +dam / −cattle"]


def test_a_query_is_drawn_only_where_there_is_one(sample):
    lsi = lsalab.QueryLSI()
    for topic, asked in ((sample[0], True), (replace(sample[0], query="", title=""), False)):
        assert ("query" in legend(plots.sentence_map(lsi.vectors(topic), lsi(topic)))) == asked
        assert ("query" in traces(explore_map(lsi, topic))) == asked


@pytest.mark.parametrize(
    "settings",
    [{}, {"fraction": 1}, {"rank_rule": "mass"}, {"rank_rule": "energy"}, {"dimensions": 500}],
)
def test_the_k_in_use_is_the_summarys(sample, settings):
    lsi = lsalab.QueryLSI(**settings)
    space, rule = lsi.space(sample[0], whole=True), lsi.dimensions or lsi.rank_rule
    entries = legend(plots.rank_rules(space, lsi.fraction, lsi.mass, in_use=rule))
    assert entries[-1].startswith("in use")
    assert entries[-1].endswith(f"k = {lsi(sample[0]).dimensions}")
    assert all(int(entry.split()[-1]) <= len(space) for entry in entries)


def test_a_share_is_shown_as_reached_only_once_it_is():
    space = replace(space_of(np.eye(2)), S=np.array([84.97, 15.03]))
    assert legend(plots.cumulative(space, 1))[1].endswith("84.9%")
    assert "85% of the mass: k = 2" in legend(plots.rank_rules(space))


def test_deflation_says_when_it_starts_again(sample):
    sutler = lsalab.Sutler(dimensions=2)
    topic = replace(sample[1], words=200)
    titles = [plots.deflation(sutler, topic, pick).get_title("left") for pick in (1, 2, 3, 4)]
    assert ["starts again" in title for title in titles] == [False, False, True, False]
    for pick, scores, _ in sutler.rounds(topic):
        assert scores[pick.index] == pytest.approx(pick.score)


def test_a_missing_font_is_one_line_and_no_warning(monkeypatch):
    monkeypatch.setattr(fonts, "_family_with", lambda c: None if c in "水门洪" else "sans-serif")
    ax = plots.heat_map(space_of(np.eye(2), words=("水门", "洪水")))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ax.figure.savefig(io.BytesIO())
    assert ax.figure.get_supxlabel().startswith("No font here")
    assert rows(ax)[0].startswith("1: □□")


def test_a_letter_is_taken_from_any_font_that_has_it():
    # Matplotlib ships a font of mathematical letters, which its default font lacks.
    ax = plots.heat_map(space_of(np.eye(2), words=("\U0001d49c", "flood")))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ax.figure.savefig(io.BytesIO())
    assert "\U0001d49c" in rows(ax)[0]
    assert not ax.figure.get_supxlabel()


def hovers(panel):
    return {
        tuple(point): text
        for trace in traces(panel).values()
        for point, text in zip(trace["points"], trace["texts"], strict=True)
    }


def test_the_map_takes_a_space_or_vectors():
    Vt = np.array([[1.0, 5, 2], [3, 6, 4]])
    space = space_of(Vt)
    for panel in (explore_map(space), explore_map(Vt.T, space.axes.column_labels)):
        assert hovers(panel) == {
            (1, 3): "Text number 0.",
            (5, 6): "Text number 1.",
            (2, 4): "Text number 2.",
        }
    with pytest.raises(lsalab.InputError, match="a row for each text"):
        explore_map(Vt, space.axes.column_labels)


def test_the_map_turns_wide_vectors_onto_their_strongest_axes():
    vectors = np.zeros((2, 100))
    vectors[0, 90], vectors[1, 70] = 2, 5
    places = sorted(hovers(explore_map(vectors, ["Weak.", "Strong."])))
    assert np.allclose(places, [(0, 2), (5, 0)])


def test_the_map_colours_by_theme_and_leaves_out_what_is_set_aside(sample):
    panel = explore_map("coverage", sample[0])
    assert next(iter(traces(panel))) == sample[0].documents[0].id
    panel.controls["colour"].value = "theme"
    groups = {name: trace.get("numbers", []) for name, trace in traces(panel).items()}
    assert sorted(np.concatenate([*groups.values()])) == sample[0].sentences.used.tolist()
    assert any("spillway" in name for name in groups)


def test_the_evidence_has_a_row_for_each_factor_that_plays_a_part(sample):
    coverage = lsalab.Coverage()
    plain, update = (plots.evidence(coverage.evidence(t), coverage(t)) for t in sample[:2])
    assert {"match", "latent", "relevance"} <= set(rows(plain))
    assert set(rows(update)) - set(rows(plain)) == {"novelty"}
    relevance = coverage.evidence(sample[0])["relevance"]
    assert plain.images[0].get_array()[-1].argmax() == relevance.idxmax()


def test_the_map_has_a_colour_for_the_largest_groups_and_one_for_the_rest():
    groups = [*"abcdefghij", "j"]
    panel = explore_map(np.arange(1, 23).reshape(11, 2), groups, colours={"letter": groups})
    sizes = {name: len(trace["points"]) for name, trace in traces(panel).items()}
    assert sizes == dict.fromkeys("abcdef", 1) | {"j": 2, "all others": 3}


def test_the_contributions_of_the_likeliest_answer_add_up_to_most(sample):
    topic = lsalab.read_topic(sample[0], query="When did the sirens sound?")
    table = lsalab.Coverage().contributions(topic)
    ax = plots.contributions(table, topic)
    totals = ax.images[0].get_array()[:, -1]
    scores = table.sum(axis=1)
    np.testing.assert_allclose(totals, (scores - scores.mean())[: len(totals)])
    assert lsalab.Coverage()(topic).ranked[0].text.startswith(rows(ax)[0][:20])
