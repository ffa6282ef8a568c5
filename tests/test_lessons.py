"""The views that single lessons use: word pairs, shares of themes, rankings and stability."""

import base64
import re

import pandas as pd
import pytest

import lsalab
from lsalab import Dataset, Document, InputError, Topic, bundled
from lsalab.document import Passage
from lsalab.views import explore_differences, explore_shares, include_box, rankings, stability
from lsalab.views.small_cuts import small_cuts


def test_shared_word_pairs_are_marked_and_text_stays_text():
    topics = [Topic([Document("a", "Rain fell.")], id=name) for name in ("one", "two")]
    data = Dataset("mine", topics, {"one": ["Old bridges closed. Buses ran."], "two": ["No rain."]})
    outputs = {"a": ["The bridge closes <script>", "Sun."], "b": ["Buses ran late.", "No rain."]}
    results = lsalab.evaluate(outputs, data)
    view = explore_differences(results, data, "a", "b")
    marked = re.findall(r'<span style="(background|border)[^"]*">([^<]*)', view.output.value)
    assert marked == [
        ("background", "bridge closes"),
        ("background", "bridges closed"),
        ("border", "Buses ran"),
        ("border", "Buses ran"),
    ]
    assert "<script>" not in view.output.value
    view.controls["place"].value = 2
    assert "2 of 2: two, margin -1.000" in view.output.value
    with pytest.raises(InputError, match="dataset that was scored"):
        explore_differences(results, data[:1], "a", "b")


def test_themes_are_compared_by_a_column_that_groups_and_saved_as_shown():
    reviews = pd.read_csv(bundled.SAMPLE / "reviews.csv")
    reviews.insert(0, "ticket", range(len(reviews)))
    found = lsalab.themes(reviews, 3)
    view = explore_shares(found)
    assert view.controls["by"].options == ("rating", "subject")
    view.controls["by"].value = "subject"
    saved = re.search(r'octet-stream;base64,([^"]+)', view.output.value)[1]
    assert base64.b64decode(saved).decode("utf-8-sig") == found.export("csv", "subject")
    assert "No column" in explore_shares(lsalab.themes(reviews[["ticket", "text"]], 3))


def test_a_table_is_ranked_once_it_is_included():
    passages = [Passage("The gate is shut."), Passage("The road is open.")]
    document = Document.from_passages([*passages, Passage("Toll: 4 pounds", "table")], "fees.docx")
    topic = Topic([document], query="toll")
    assert include_box(topic).options == ("table",)
    assert "4 pounds" not in rankings(topic, 3)
    ranked = rankings(lsalab.read_topic(topic, include="table"), 3)
    assert re.search('<ol><li dir="auto">Toll: 4 pounds .*?fees.docx', ranked)


def test_a_small_cut_loses_only_a_documents_end(sample):
    topic = sample[0]
    cuts = small_cuts(topic)
    lost = [set(topic.sentences.texts) - set(cut.sentences.texts) for cut in cuts]
    assert [len(each) for each in lost] == [1] * len(topic.documents) + [2]


def test_rescaling_is_what_makes_sutler_unstable(sample):
    table = stability(sample.first_update(), "sutler", lsalab.Sutler(beta=0))
    assert (table.iloc[0] < table.iloc[1]).all()
