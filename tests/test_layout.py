"""What plain text shows of its structure: headings, speakers, quoted mail and back matter."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsalab.document import Document, Passage
from lsalab.readers.plain.mail import unquoted
from lsalab.text.segment import sentence_spans

PROSE = "The gate is shut."
TALK = [("Ana Ruy", "We should buy it."), ("Jan", "It costs too much."), ("Ana Ruy", "Fine.")]


def read(source, fact="kind"):
    """Each sentence of a text or of passages, with one fact of its block."""
    document = Document("", source) if isinstance(source, str) else Document.from_passages(source)
    text = unquoted(document.text)
    spans = sentence_spans(document.text, "en", document.blocks)
    return [
        (getattr(block, fact), " ".join(text[start:end].split())) for start, end, block in spans
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{who}: {said}",
        "{who}:\n{said}\n",
        "[00:01:0{n}] {who}: {said}",
        "00:01:0{n} {who}: {said}",
        "{who} (00:0{n}): {said}",
        "{who} (00:0{n})\n{said}",
        "{who}   0:0{n}\n{said}\n",
        "[{who}] 10:02:0{n}\n{said}\n",
        "10:02:0{n} From {who} to Everyone:\n\t{said}",
        "0:0:{n}.0 --> 0:0:{n}.90\n{who}\n{said}",
        "00:05:0{n}\n\n{who}: {said}\n",
        "[3/14/31, 9:0{n} AM] {who}: {said}",
        "3/14/31, 09:0{n} - {who}: {said}",
    ],
)
def test_a_label_is_the_speaker(form):
    text = "\n".join(form.format(who=who, said=said, n=n) for n, (who, said) in enumerate(TALK))
    assert read(text, "speaker") == TALK
    assert read(text.replace("\n", "\r\n"), "speaker") == TALK
    assert read(map(Passage, text.split("\n")), "speaker") == TALK


def test_a_turn_lasts_until_the_next_and_the_particulars_are_no_turns():
    text = "Date: 3 May\nRoom: B2\n\nAna: Hello.\n\nWe are late\n\nSit down.\nJan: Yes.\nAna: Good."
    speakers = [None, None, "Ana", "Ana", "Ana", "Jan", "Ana"]
    assert [speaker for speaker, _ in read(text, "speaker")] == speakers
    assert {kind for kind, _ in read(text)} == {"body"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Note: It is hot.", "Warning: Do not touch it.", "Note: It cools.", "Warning: Wait."],
        ["From: Ana Ruy", "To: Jan", "Subject: Boxes", "From: Jan", "To: Ana Ruy", "Subject: Ink"],
        ["Colour: Red", "Weight: 4 kg", "Maker: Vesk", "Colour: Blue", "Weight: 2 kg"],
        ["Owner: Ana", "Fault: The pump leaks.", "Owner: Jan", "Fault: The fan is loud."],
        ["Speed: It is fast.", "Price: It is cheap.", "Size: It is small."],
        ["Hinweis: Es ist heiß.", "Hinweis: Es kühlt ab.", "Hinweis: Bitte warten."],
        ["Step 1: Open it.", "Step 2: Shut it.", "Step 1: Fill it.", "Step 2: Drain it."],
    ],
)
def test_other_labels_stay(lines):
    assert read("\n".join(lines), "speaker") == [(None, line) for line in lines]


def test_quoted_mail_loses_its_marks_and_keeps_its_voices_apart():
    text = "Jan wrote:\n> > can you send the\n> > boxes\n"
    text += "> We cannot send them before the\n> sixth.\nfine"
    assert [sentence for _, sentence in read(text)] == [
        "Jan wrote:",
        "can you send the boxes",
        "We cannot send them before the sixth.",
        "fine",
    ]


def test_a_greater_than_sign_is_no_quotation_mark():
    text = "The dose is unsafe for all of those who weigh\n> 90 kg, as the trial showed."
    assert unquoted(text) == text


def test_a_books_licence_is_set_aside():
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK\nGATES ***"
    text = "\n\n".join(["Copy it.", mark.format("START"), PROSE, mark.format("END"), "Donate."])
    assert [sentence for kind, sentence in read(text) if kind != "licence"] == [PROSE]


@pytest.mark.parametrize("line", ["Repairs", "What it costs", "Plans for the north pier", "Cost:"])
def test_headings(line):
    assert read(f"{PROSE}\n\n{line}\n\n{PROSE}", "section")[1:] == [(line, line), (line, PROSE)]
    assert read(f"{line}\n{'=' * len(line)}\n{PROSE}")[0] == ("heading", line)


@pytest.mark.parametrize(
    "lines",
    [
        "The pump is broken again",
        "we left early",
        "Status: rejected",
        "The board gave three reasons:",
        '"But the key—"',
        "Fever\n\nDry cough\n\nLoss of smell",
    ],
)
def test_what_may_be_a_statement_is_no_heading(lines):
    assert {kind for kind, _ in read(f"{PROSE}\n\n{lines}\n\n{PROSE}")} == {"body"}


@pytest.mark.parametrize("title", ["References", "7. REFERENCES", "Works cited:"])
def test_a_reference_list_is_set_aside(title):
    entries = "Ruy, A. (2011). Piers. Orla Press.\n\nVesk, J. Tides. Sea Letters, 2016."
    found = read(f"{PROSE}\n\n{title}\n\n{entries}\n\nAppendix\n\nThe pier was built in 1911.")
    assert [kind for kind, _ in itertools.groupby(kind for kind, _ in found)] == [
        *("body", "heading", "reference", "heading", "body")
    ]


def test_prose_about_references_is_kept():
    assert read("References\n\nA reference names another variable.")[1][0] == "body"


def test_lines_and_markers_within_a_readers_block():
    passages = [
        "Frost killed two colonies\nHoney sold well",
        "• Buy jars",
        "2) Mend the\nold shed.",
    ]
    assert read(map(Passage, passages)) == [
        ("body", text)
        for text in (
            "Frost killed two colonies",
            "Honey sold well",
            "Buy jars",
            "Mend the old shed.",
        )
    ]


def test_a_sentence_runs_on_over_a_page():
    passages = [Passage("It fell by", page=1), Passage("12. Then it rose.", page=2, runs_on=True)]
    assert read(passages, "page") == [(1, "It fell by 12."), (2, "Then it rose.")]


PIECES = [
    "Ana: ",
    "Jan: ",
    "\n",
    "\n\n",
    "> ",
    "0:01",
    " ",
    "é!",
    "- ",
    "•",
    "É",
    "References",
    "---",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4), st.data())
def test_spans_are_in_order_and_lose_no_sentence(texts, data):
    passages = [Passage(text, runs_on=data.draw(st.booleans())) for text in texts]
    document = Document.from_passages(passages)
    for blocks in (document.blocks, ()):
        spans = list(sentence_spans(document.text, "en", blocks))
        assert all(one[0] < one[1] <= other[0] for one, other in itertools.pairwise(spans))
        kept = [document.text[start:end] for start, end, _ in spans]
        assert "".join(kept).count("é!") == document.text.count("é!")


@pytest.mark.parametrize(
    ("headings", "levels"),
    [
        (["# Gates", "### Hinges", "## Locks"], [1, 3, 2]),
        (["Gates\n=====", "Hinges\n------", "Locks\n====="], [1, 2, 1]),
        (["1 Gates", "1.2 Hinges", "Locks"], [1, 2, 0]),
    ],
)
def test_levels_of_headings(headings, levels):
    text = "".join(f"{heading}\n\n{PROSE}\n\n" for heading in headings)
    assert [level for level, sentence in read(text, "level") if sentence != PROSE] == levels


def test_labels_that_recur_only_far_apart_are_no_speakers():
    notice = "By Post: Send it to the clerk.\n\nBy Hand: Bring it to the desk.\n\n"
    text = (notice + "Online Form: Fill it in.\n\n" + f"{PROSE}\n\n" * 700) * 3
    assert {speaker for speaker, _ in read(text, "speaker")} == {None}


def test_labels_in_one_part_of_a_report_are_no_speakers():
    rows = [Passage("Threat: The dam may leak."), Passage("Control: Check it weekly.")] * 4
    report = [*rows, Passage("Costs", "heading"), *[Passage(PROSE)] * 20]
    assert read(report, "speaker") == [(None, passage.text) for passage in report]
    assert read(rows, "speaker")[0] == ("Threat", "The dam may leak.")


def test_numbered_speakers_are_speakers_even_if_they_mostly_take_turns_in_order():
    labels = "S1 S2 S1 S2 S3 S1 S2 S1 S2 S3 S4 S1".split()  # noqa: SIM905
    found = read("\n".join(f"{label}: {PROSE}" for label in labels), "speaker")
    assert [who for who, _ in found] == labels
