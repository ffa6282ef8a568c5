"""`lsalab.themes`: planted groups, awkward tables, long files, and what is shown."""

import csv
import io
import json
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import entropy
from sklearn.metrics import normalized_mutual_info_score as nmi
from support import CORPORA, need

import lsalab
from lsalab import Document, InputError, Notice, bundled
from lsalab.analysis import clustering
from lsalab.cli import main
from lsalab.document import Passage
from lsalab.matrix import unit_columns
from lsalab.views import plots

REVIEWS = bundled.SAMPLE / "reviews.csv"
SUBJECTS = [
    "harbour ferry anchor sailor mast tide cargo buoy",
    "orchard apple cider blossom bee graft harvest prune",
    "violin cello choir tempo chord organ flute melody",
    "glacier summit rope crevasse avalanche ridge tent sherpa",
]


def planted(*sizes, seed=0):
    """Texts of five words on one subject each, with one word that any may have."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    draws = (rng.choice([*SUBJECTS[at].split(), "today"], 5, replace=False) for at in truth)
    return [" ".join(words).capitalize() + "." for words in draws], truth


@pytest.mark.parametrize(
    "sizes", [(40, 20), (4, 3, 2), (200, 50, 30, 8), (9000, 3000, 900), (120, 8, 6)]
)
def test_planted_themes_and_their_number_are_found(sizes):
    texts, truth = planted(*sizes)
    for count in (None, len(sizes)):
        found = lsalab.themes(text=texts, count=count)
        assert found.labels.tolist() == truth.tolist()
    assert [theme.size for theme in found] == list(sizes)
    for theme, subject in zip(found, SUBJECTS, strict=False):
        assert theme.share == pytest.approx(theme.size / len(texts))
        assert set(theme.words[:3]) <= set(subject.split())
        for quotation in theme.quotations:
            assert texts[quotation.row - 1] == quotation.text
            assert truth[quotation.row - 1] == theme.label


def test_rescaling_finds_a_small_theme_that_the_svd_drowns():
    texts, truth = planted(400, 6)
    assert lsalab.themes(text=texts, count=2).labels.tolist() == truth.tolist()
    assert nmi(truth, lsalab.themes(text=texts, count=2, q=0).labels) < 0.2


def test_the_order_of_the_rows_changes_nothing():
    table = pd.read_csv(REVIEWS)
    shuffled = table.sample(frac=1, random_state=1)
    found, again = lsalab.themes(REVIEWS), lsalab.themes(shuffled)
    assert again.names == found.names
    assert again.labels.tolist() == found.labels[shuffled.index].tolist()


def test_surprise_equals_its_definition():
    A = unit_columns(sparse.random_array((12, 30), density=0.5, rng=0, format="csc"))
    labels = clustering.cluster(A, 3, 0)
    likeness = (A.T @ A).toarray() * (1 - np.eye(30))
    weights = (likeness.sum(axis=0) + likeness.sum() / 300) ** -0.25
    likeness *= np.outer(weights, weights)
    likeness /= likeness.sum()
    within = [likeness[labels == group][:, labels == group].sum() for group in range(3)]
    chance = [likeness[labels == group].sum() ** 2 for group in range(3)]
    each = entropy([*within, 1 - sum(within)], [*chance, 1 - sum(chance)])
    pooled = entropy([sum(within), 1 - sum(within)], [sum(chance), 1 - sum(chance)])
    assert clustering.surprise(A, labels) == pytest.approx((each + pooled) / 2)


def test_labels_line_up_with_rows_that_are_empty_or_say_nothing(tmp_path):
    texts, truth = planted(8, 5)
    said = [None, "???", "It is.", "Xylophones.", *texts]
    table = pd.DataFrame({"n": range(len(said)), "text": said})
    table.to_csv(tmp_path / "a.csv", index=False)
    sources = [{"source": s} for s in (table, table["text"], tmp_path / "a.csv")]
    for source in [*sources, {"text": said}]:
        found = lsalab.themes(**source)
        assert found.labels.tolist() == [-1, -1, -1, -1, *truth]
        assert "4 with too few words" in str(found)
        assert found.to_frame(texts=True)["label"].tolist() == found.labels.tolist()


def test_copies_count_but_are_quoted_once():
    texts = ["Far too expensive."] * 50 + planted(10)[0]
    found = lsalab.themes(text=texts)
    assert [theme.size for theme in found] == [50, 10]
    assert [each.text for each in found[0].quotations] == ["Far too expensive."]
    with pytest.warns(Notice, match="too alike for 3 themes; found 1"):
        lsalab.themes(text=texts[:50], count=3)


@pytest.mark.parametrize("texts", [["Otters."], ["Otters.", "Herons."], "Otters fish at dawn."])
def test_a_tiny_input_is_one_theme(texts):
    [theme] = lsalab.themes(text=texts)
    assert "otters" in theme.words
    assert theme.share == 1


@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["oak", "elm", "ash", "fir", "the"]), max_size=3), max_size=9
    ),
    st.sampled_from([None, 1, 2, 3]),
)
def test_any_small_input_gives_consistent_themes(rows, count):
    found = lsalab.themes(text=["yew", "box", "bay", *map(" ".join, rows)], count=count)
    sizes = [theme.size for theme in found]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes == np.bincount(found.labels[found.labels >= 0]).tolist()
    assert len(found.labels) == 3 + len(rows)
    assert len(set(found.names)) == len(found) <= (count or len(found))
    assert all(theme.quotations for theme in found)


def long_document(name, *subjects):
    passages = []
    for page, subject in enumerate(subjects, 1):
        texts, _ = planted(*[0] * subject, 60, seed=page)
        passages.append(Passage(f"Part {page}", "heading", page))
        passages += [Passage(" ".join(texts[at : at + 3]), page=page) for at in range(0, 60, 3)]
    passages += [Passage("Zebra and Zebra, Zebra Press.", "reference")] * 30
    return Document.from_passages(passages, name)


def test_one_long_file_is_grouped_by_its_passages():
    topic = lsalab.Topic([long_document("book.pdf", 0, 1, 0, 2)])
    found = lsalab.themes(topic)
    assert (len(found), len(found.labels)) == (3, sum(theme.size for theme in found))
    assert "zebra" not in str(found).lower()
    assert found.by("page").idxmax(axis=1).tolist()[::2] == [found.names[0]] * 2
    assert found.by("section").max(axis=1).tolist() == [1, 1, 1, 1]
    assert found[0].quotations[0].citation.startswith("book.pdf, p. ")
    assert (found.sentence_labels >= 0).tolist() == topic.sentences.in_use.tolist()


def test_a_few_long_files_each_get_their_commonest_theme():
    documents = [long_document("a", 0, 0, 1), long_document("b", 1, 1), long_document("c", 0, 0)]
    found = lsalab.themes(documents, count=2)
    assert found.labels.tolist() == [0, 1, 0]
    assert found.by("document").loc["a"].tolist() == pytest.approx([2 / 3, 1 / 3])
    assert sum(theme.size for theme in lsalab.themes(documents, 2, unit="document")) == 3


def test_by_equals_a_cross_table():
    table, found = pd.read_csv(REVIEWS), lsalab.themes(REVIEWS, 5)
    placed = found.labels >= 0
    expected = pd.crosstab(table["rating"][placed], found.labels[placed])
    assert found.by("Rating").index.tolist() == [1, 2, 3, 4, 5]
    np.testing.assert_array_equal(found.by("rating", counts=True), expected)
    np.testing.assert_allclose(found.by("rating"), expected.div(expected.sum(axis=1), axis=0))
    with pytest.raises(InputError, match="choose from rating, subject"):
        found.by("stars")
    with pytest.raises(InputError, match="none of these texts has a date"):
        found.by("date")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["10", "9", None, "9.0"], [9, 10, "(blank)"]),
        (["007", "7", "b", "a"], ["007", "7", "a", "b"]),
        (["007", "7", "7", "7"], ["007", "7"]),
    ],
)
def test_values_are_sorted_as_numbers_only_if_they_all_are(cells, values):
    table = pd.DataFrame({"text": ["Cold soup."] * 4, "shop": cells})
    assert lsalab.themes(table).by("shop").index.tolist() == values


@pytest.mark.parametrize(
    ("one", "other", "word"),
    [
        ("Die Suppe war leider schon wieder ganz kalt.", "Der Parkplatz für die Gäste.", "suppe"),
        ("酒店的早餐很好吃。", "停车场太远了。", "早餐"),
    ],
)
def test_other_languages(one, other, word):
    found = lsalab.themes(text=[one] * 4 + [other] * 3)
    assert found.labels.tolist() == [0, 0, 0, 0, 1, 1, 1]
    assert word in found[0].words
    assert not {"die", "der", "的"} & {word for theme in found for word in theme.words}


class Synonyms:
    def encode(self, texts):
        return [[1, 0.1] if text[0] in "SB" else [0.1, 1] for text in texts]


def test_a_models_vectors_group_texts_that_share_no_word():
    texts = ["Soup cold.", "Parking dear.", "", "Broth tepid.", "Garage costly.", "Stew icy."]
    for count in (2, None):
        found = lsalab.themes(text=texts, count=count, model=Synonyms())
        assert found.labels.tolist() == [0, 1, -1, 0, 1, 0]
        assert set(found[1].words) == {"parking", "dear", "garage", "costly"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "from 1 to 200"),
        ({"count": True}, "whole number"),
        ({"count": 4}, "there are 3"),
        ({"q": -1}, "q must"),
        ({"unit": "word"}, "passage"),
        ({"model": "minilm"}, "encode"),
        ({"model": type("Short", (), {"encode": lambda _, texts: [[1]]})()}, "shape"),
        ({"model": type("Nan", (), {"encode": lambda _, t: [[np.nan]] * 3})()}, "finite"),
        ({"text": ["It is.", "12", ""]}, "no words"),
        ({"text": []}, "no texts"),
        ({"text": None}, "give a path"),
        ({"text": None, "source": "The soup was cold."}, "text="),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        lsalab.themes(**{"text": ["Cold soup.", "Hot soup.", "No soup."]} | options)


def test_text_stays_text():
    said = "=SUM(1) <script>soup</script> *soup* $x$ \x1b[2J"
    found = lsalab.themes(pd.DataFrame({"text": [said] * 2, "theme": ["=1+1", "<i>$\\a$"]}))
    assert "<script>" not in found._repr_html_()
    assert "<i>" not in found.export("html", by="theme")
    assert "\\*soup\\*" in found.export("markdown")
    assert "\x1b" not in found.export("text") + found.export("csv")
    row = next(csv.DictReader(io.StringIO(found.export("csv"))))
    assert (row["text"][:2], row["theme (given)"]) == ("'=", "'=1+1")
    plots.theme_shares(found, "theme").figure.canvas.draw()
    plt.close("all")


def test_plots_show_what_was_found():
    found = lsalab.themes(REVIEWS)
    assert [bar.get_width() for bar in plots.theme_sizes(found).patches] == [t.size for t in found]
    cells = plots.theme_shares(found, "rating").images[0].get_array()
    np.testing.assert_allclose(cells, found.by("rating").T)
    assert list(plots.theme_counts(found).lines[0].get_ydata()) == [*found.count_scores.values()]
    space = lsalab.LSA(3).fit(planted(30, 20, 10)[0]).space_
    for label in plots.term_map(space).texts:
        row = space.axes.labels.index(label.get_text())
        np.testing.assert_allclose(label.xy, (space.U[row] * space.S)[1:])
    with pytest.raises(InputError, match="among this space's 3"):
        plots.term_map(space, 1, 4)
    plt.close("all")


def test_the_command(capsys):
    found = lsalab.themes(REVIEWS, 4)
    assert main(["themes", str(REVIEWS), "--count", "4", "--by", "rating"]) == 0
    assert capsys.readouterr().out == found.export(by="rating")
    assert main(["themes", str(REVIEWS), "--count=4", "--by=rating", "--format=json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["labels"] == found.labels.tolist()
    assert [theme["size"] for theme in data["themes"]] == found.to_frame()["size"].tolist()
    assert data["by"]["values"][0]["shares"] == found.by("rating").loc[1].tolist()
    assert main(["themes", str(REVIEWS), "--by", "stars"]) == 2
    assert "unknown column 'stars'" in capsys.readouterr().err


def test_only_lsa_loads_scikit_learn():
    script = (
        "import lsalab, sys; lsalab.summarize(text='The gate is shut.');"
        "print(lsalab.themes(text=['Cold soup.', 'Hot soup.']));"
        "assert not {'sklearn', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_agreement_with_labelled_corpora():
    paths = sorted((CORPORA / "themes").glob("*.csv"))
    need(paths, "the themes corpus under LSALAB_DATA")
    truths = [pd.read_csv(path)["label"] for path in paths]
    found = (lsalab.themes(p, t.nunique()).labels for p, t in zip(paths, truths, strict=True))
    assert np.mean(list(map(nmi, truths, found))) >= 0.76


@pytest.mark.parametrize(
    "debris",
    [
        "@acme_help",
        "https://t.co/abc?utm_source=share",
        "www.acme.example/help bit.ly/acme help@acme.example",
        '<p class="note">&nbsp;&amp;amp;</p><br />',
        "&lt;br&gt;&quot;",
    ],
)
def test_links_handles_and_markup_change_nothing(debris):
    texts, _ = planted(12, 12, 12)
    plain = lsalab.themes(text=texts, count=3)
    found = lsalab.themes(text=[f"{t} {debris * (at % 2)}" for at, t in enumerate(texts)], count=3)
    assert nmi(found.labels, plain.labels) == pytest.approx(1)
    assert {w for theme in found for w in theme.words} <= set(" ".join(texts).split())


def test_a_non_answer_has_no_theme_and_a_short_complaint_has_one():
    blanks = ["No comment.", "Nothing to add", "N/A", "I don’t know", "None at this time, thanks"]
    found = lsalab.themes(text=[*blanks, "No parking", "Not on time"] * 2)
    assert (found.labels >= 0).tolist() == ([False] * 5 + [True] * 2) * 2


def test_ignored_words_neither_group_nor_name(tmp_path, capsys):
    texts = [f"{brand} {subject}" for brand in ("Acme hotels", "Zénith") for subject in SUBJECTS]
    found = lsalab.themes(text=texts, count=4, ignore=["acme hotel", "ZÉNITH"])
    assert found.labels[:4].tolist() == found.labels[4:].tolist()
    assert lsalab.themes(text=["acme", "acme", "soup", "soup"], ignore="acme").names == ["soup"]
    pd.DataFrame({"text": texts}).to_csv(tmp_path / "rows.csv", index=False)
    ignored = ["--ignore", "acme,hotel", "--ignore", "zénith"]
    main(["themes", str(tmp_path / "rows.csv"), "--count", "1", "--format", "json", *ignored])
    words = json.loads(capsys.readouterr().out)["themes"][0]["words"]
    assert set(words) <= set(" ".join(SUBJECTS).split())
    with pytest.raises(InputError, match="list of words"):
        lsalab.themes(text=texts, ignore=[3])
