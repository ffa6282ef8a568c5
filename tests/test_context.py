"""A pick brings what it cannot be read without. The texts are model-written."""

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write

import lsalab
from lsalab import InputError
from lsalab.views import render

ITEMS = [
    "Leave the lathe running while it is unattended.",
    "Remove the guard from the circular saw.",
    "Lend the key to anyone who is not a member.",
]
INTRO = "The workshop is open on weekdays. Visitors sign the book at the door."
BULLETS = "".join(f"- {item}\n" for item in ITEMS)
LISTS = {
    "a.md": f"{INTRO}\n\nMembers must never:\n\n{BULLETS}",
    "b.txt": f"{INTRO}\n\nMembers must never:\n{BULLETS}",
    "c.txt": f"{INTRO}\n\nMembers must never:\n" + "\n".join(ITEMS),
    "d.md": f"{INTRO}\n\n## DO NOT\n\n{BULLETS}",
    "e.txt": f"{INTRO}\n\nDO NOT\n\n{BULLETS}",
    "g.txt": f"{INTRO}\n\nMembers must never:\n\n" + "\n\n".join(ITEMS),
    "h.txt": f"{INTRO}\n\nDO NOT\n" + "\n".join(ITEMS),
    "i.md": f"{INTRO}\n\n## DO NOT\n\n" + " ".join(ITEMS),
    "j.md": f"{INTRO}\n\nMembers must never:\n\n1. " + " ".join(ITEMS),
    "f.html": f"<p>{INTRO}<h2>DO NOT</h2><ol>" + "".join(f"<li>{item}" for item in ITEMS),
}


def texts(summary):
    return [pick.text for pick in summary.sentences]


@pytest.mark.parametrize("limit", [{}, {"sentences": 1}, {"words": 12}])
@pytest.mark.parametrize("name", LISTS)
def test_an_item_comes_with_its_lead_in_or_heading(name, limit):
    summary = lsalab.summarize({name: LISTS[name].encode()}, "circular saw guard", **limit)
    lead = "DO NOT" if "DO NOT" in LISTS[name] else "Members must never:"
    assert summary.ranked[0].text == ITEMS[1]
    for view in (str, render.report_text, render.summary_html, render.summary_markdown):
        assert 0 <= view(summary).find(lead) < view(summary).find("Remove the guard")


def test_prose_after_the_list_is_free_of_its_lead_in():
    text = f"Members must never:\n\n{BULLETS}\nThe kettle is in the hall."
    assert (
        lsalab.summarize(text=text, query="kettle", sentences=1).text
        == "The kettle is in the hall."
    )


def test_so_it_does_in_word(tmp_path):
    document = docx.Document()
    document.add_paragraph(INTRO)
    document.add_paragraph("The following are forbidden.")
    for item in ITEMS:
        document.add_paragraph(item, "List Bullet")
    document.save(tmp_path / "a.docx")
    summary = lsalab.summarize(tmp_path / "a.docx", "circular saw guard", sentences=2)
    assert texts(summary) == ["The following are forbidden.", ITEMS[1]]


@given(st.sampled_from(list(LISTS)), st.integers(1, 50), st.sampled_from([None, "key", "lathe"]))
def test_no_limit_leaves_an_item_bare(name, words, query):
    try:
        summary = lsalab.summarize({name: LISTS[name].encode()}, query, words=words)
    except InputError as error:
        assert "fits" in str(error)
        return
    assert summary.words <= words
    if set(ITEMS) & set(texts(summary)):
        assert {"DO NOT", "Members must never:"} & set(texts(summary))


def test_a_nested_item_brings_each_level_and_not_its_uncles():
    text = (
        "Rules:\n\n- Allowed:\n  - Keeping hens.\n- Forbidden:\n  - Keeping goats.\n  - Bonfires.\n"
    )
    summary = lsalab.summarize({"a.md": text.encode()}, "bonfires", words=4)
    assert texts(summary) == ["Rules:", "Forbidden:", "Bonfires."]


def test_a_lead_in_brings_its_command(tmp_path):
    text = (
        f"{INTRO}\n\nTo reset the kiln, run:\n\n```\nkiln stop\nkiln --fresh. Now\n```\n\nIt hums."
    )
    summary = lsalab.summarize(write(tmp_path, {"a.md": text}), "How do I reset the kiln?")
    assert texts(summary)[:3] == ["To reset the kiln, run:", "kiln stop", "kiln --fresh. Now"]


def test_a_pronoun_in_a_summary_brings_the_sentence_before():
    text = "Tom Orla piloted the ferry that night. He saw the harbour beacon go dark at midnight."
    retold = "Crews said the harbour beacon did go dark at midnight, for an hour or more."
    assert text in lsalab.summarize(text=[text, retold], words=35).text
    assert "He saw" not in lsalab.summarize(text=[text, retold], words=15).text


def test_a_thai_clause_brings_those_beside_it():
    clauses = ["เรือข้ามฟากออกจากท่าทุกเช้าเวลาเจ็ดโมงตรง", "ค่าโดยสารสำหรับผู้ใหญ่คือยี่สิบบาทต่อเที่ยว"]
    summary = lsalab.summarize(text=" ".join(clauses), query="เรือข้ามฟาก", language="th")
    assert texts(summary) == clauses


def test_an_item_that_is_referred_back_to_is_not_left_bare():
    text = "Members must never:\n\n- Open the kiln.\n\nIt cracks the glaze."
    assert (
        lsalab.summarize(text=text, query="What cracks the glaze?", words=7).text
        == "It cracks the glaze."
    )


def test_an_article_that_denies_its_opening_question_is_not_summarized_as_a_yes():
    text = (
        "Did Tarn set a heat record on Sunday? Not yet, since the reading must still be checked. "
        "The record heat in Tarn reached 44 degrees on Sunday, a heat record for the whole island. "
        "Tarn's record heat shut the island's schools, and the heat kept people indoors."
    )
    for limit in ({"sentences": 2}, {"words": 25}):
        assert "Not yet" in lsalab.summarize(text=text, **limit).text
