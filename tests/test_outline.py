"""`by="section"` gives an outline. The texts are model-written."""

import pytest

import lsalab
from lsalab import Document, InputError
from lsalab.document import Passage
from lsalab.grouping import has_outline

REPORT = [
    Passage("Harbour report", "heading", level=1),
    Passage("This report covers the year."),
    Passage("Piers", "heading", page=2, level=2),
    Passage("The north pier was rebuilt in oak.", page=2),
    Passage("Lamps", "heading", page=3, level=3),
    Passage("Its lamps now run on the sun.", page=3),
    Passage("Figures", "heading", level=2),
    Passage("Boats 12", "table"),
    Passage("Piers", "heading", level=2),
    Passage("The south pier is next."),
]


def texts(each):
    return {name: summary.text for name, summary in each.items()}


def test_each_top_level_section_with_prose_gets_a_summary():
    each = lsalab.summarize(Document.from_passages(REPORT, "a.pdf"), by="section")
    assert texts(each) == {
        "Harbour report": "This report covers the year.",
        "Piers": "The north pier was rebuilt in oak. Its lamps now run on the sun.",
        "Piers (2)": "The south pier is next.",
    }
    assert each["Piers"].sentences[1].citation == "a.pdf, p. 3, Lamps"


def test_plain_text_and_several_documents():
    text = "Rain fell all year.\n\nPiers\n\nThe pier was rebuilt.\n\nFees\n\nFees stay as they are."
    each = lsalab.summarize(text=[text, "Gulls nest here."], by="section")
    assert texts(each) == {
        "text-1: (opening)": "Rain fell all year.",
        "text-1: Piers": "The pier was rebuilt.",
        "text-1: Fees": "Fees stay as they are.",
        "text-2: (opening)": "Gulls nest here.",
    }


def test_a_column_of_that_name_comes_first_and_no_headings_is_an_error():
    table = b"section,text\nA,The pier was rebuilt in oak.\nB,The fees stay as they are.\n"
    assert list(lsalab.summarize({"a.csv": table}, by="section")) == ["A", "B"]
    with pytest.raises(InputError, match="no document has headings"):
        lsalab.summarize(text="Gulls nest here.", by="section")


def test_only_a_long_document_has_an_outline_to_offer():
    topics = (lsalab.Topic([Document.from_passages(REPORT * n, "a")]) for n in (1, 30))
    assert list(map(has_outline, topics)) == [False, True]


def test_each_group_of_an_update_is_compared_with_its_own_known_rows():
    rows = [f"Berth {n} was dredged by crew c{n} in week w{n}." for n in range(40)]
    known = [Document(f"old{n}", text) for n, text in enumerate(rows)]
    new = [*rows[:-1], rows[-1].replace("was", "was not")]
    each = lsalab.summarize(text=new, known=known, by="document")
    assert [summary.text for summary in each.values() if summary.text] == new[-1:]
    assert {len(summary.topic.known) for summary in each.values()} == {1}
