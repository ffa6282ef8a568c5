"""Users' files, as they are saved."""

import datetime
import html
import io
import json
import os
import zipfile
from dataclasses import replace

import docx
import fpdf
import pandas as pd
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from support import sentences_of, topic_of, write

import lsalab
from lsalab import InputError
from lsalab.readers import read, read_texts
from lsalab.support import limits

ITEMS = ["Move cattle to high ground", "Boil all drinking water"]


def contents(source):
    return [replace(document, source="", row=None) for document in read(source).documents]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def as_docx(title, paragraphs):
    document = docx.Document()
    document.add_heading(title)
    for text in paragraphs:
        document.add_paragraph(text)
    for text in ITEMS:
        document.add_paragraph(text, "List Bullet")
    return saved(document)


def as_pdf(title, paragraphs, password=None):
    class Paged(fpdf.FPDF):
        def footer(self):
            self.set_y(-15)
            self.cell(text=f"The Courier, page {self.page_no()}")

    pdf = Paged(format=(130, 110))
    if password:
        pdf.set_encryption("owner", password)
    pdf.add_page()
    for size, text in [
        (16, title),
        *((11, each) for each in [*paragraphs, *(f"- {i}" for i in ITEMS)]),
    ]:
        pdf.set_font("Times", size=size)
        pdf.multi_cell(0, size / 2, text, align="L")
        pdf.ln(3)
    return bytes(pdf.output())


@pytest.mark.parametrize("number", range(6))
def test_five_formats_give_the_same_sentences(sample, number):
    for document in sample[number].documents:
        title, *paragraphs = document.text.strip().split("\n\n")
        body = "\n\n".join([*paragraphs, "\n".join(f"- {item}" for item in ITEMS)])
        page = "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs)
        page += "<ul>" + "".join(f"<li><p>{item}</p></li>" for item in ITEMS)
        files = {
            "a.md": f"# {title}\n\n{body}".encode(),
            "a.html": f"<h1>{title}</h1>{page}".encode(),
            "a.docx": as_docx(title, paragraphs),
            "a.pdf": as_pdf(title, paragraphs),
        }
        wanted = sentences_of(None, text=f"{title}\n\n{body}")
        for name, data in files.items():
            found = lsalab.read_topic({name: data}).sentences
            assert [s.text for s in found if s.kind in ("body", "heading")] == wanted, name


def test_docx_tables_and_tracked_changes():
    document = docx.Document()
    document.add_table(1, 1).cell(0, 0).text = "The cell holds prose."
    paragraph = document.add_paragraph("The gate is ")._p
    for change in (
        "<w:del {}><w:r><w:delText>open.</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>shut.</w:t></w:r></w:ins>",
    ):
        paragraph.append(parse_xml(change.format(nsdecls("w"))))
    assert sentences_of({"a.docx": saved(document)}) == [
        "The cell holds prose.",
        "The gate is shut.",
    ]


def test_pdf_line_end_hyphens():
    pdf = fpdf.FPDF()
    pdf.add_page()
    pdf.set_font("Times")
    pdf.multi_cell(
        0,
        5,
        "The well-known board met at the old har-\nbour on Monday "
        "and heard from a well-\nknown pilot.",
    )
    wanted = (
        "The well-known board met at the old harbour on Monday and heard from a well-known pilot."
    )
    assert sentences_of({"a.pdf": bytes(pdf.output())}) == [wanted]


def scanned_pdf():
    file = io.BytesIO()
    Image.new("L", (20, 20)).save(file, "PDF")
    return file.getvalue()


def docx_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * (limits.UNPACKED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("locked.pdf", lambda: as_pdf("Title", ["Secret."], "password"), "encrypted"),
        ("scan.pdf", scanned_pdf, "scanned"),
        ("cut.pdf", lambda: as_pdf("Title", ["Text."])[:200], "damaged"),
        ("locked.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        ("cut.docx", lambda: as_docx("Title", [])[:900], "damaged"),
        ("bomb.docx", docx_bomb, "past the limit"),
        ("note.tex", lambda: rb"\section{Hello.}", "not a format"),
        ("deep.html", lambda: b"<div>" * 20_000, "unclosed tags"),
        (
            "a.csv",
            lambda: b"town,rain\nLeeds,12\n",
            "no column of prose (found: town, rain)",
        ),
        ("b.csv", lambda: b"id,text\n1,Rain fell, and fell.\n", "line 2 has 3 fields"),
        ("c.csv", lambda: b'id,text\n1,"Rain fell.\n2,Snow fell.\n', "line 2 has a stray"),
        ("a.jsonl", lambda: b'{"text": "Rain fell."}\n{"text": \n', "is not JSON"),
    ],
)
def test_a_bad_file_is_an_error_alone_and_a_notice_in_a_folder(
    tmp_path, refused, name, make, cause
):
    write(tmp_path, {name: make(), "good.txt": "The gate is shut."})
    message = refused("summarize", tmp_path / name)
    assert name in message
    assert cause in message
    reading = read(tmp_path)
    assert [document.id for document in reading.documents] == ["good.txt"]
    assert reading.notices == [message.replace("lsalab:", "skipped").strip()]


ROWS = ["The café’s roof fell, and nobody was hurt.", 'She said "close it"; so they did.']
TABLE = pd.DataFrame({"id": ["a", "b"], "date": ["2031-03-14", "2031-03-02"], "text": ROWS})


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("above", "line_end"), [("", "\n"), ("Field notes;;\n\n", "\r\n")])
def test_csv_as_spreadsheets_save_it(separator, encoding, above, line_end):
    table = TABLE.rename(columns={"text": "Text "}).to_csv(
        index=False, sep=separator, lineterminator="\n"
    )
    data = f"{above}{table}\n{separator * 2}\n".replace("\n", line_end).encode(encoding)
    assert contents({"a.csv": data}) == contents(TABLE)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac-roman", "The café’s roof fell.\rThe owner’s reason was “a poor harvest”."),
        ("iso8859-2", "Řeka se v květnu vylila z břehů a škody hlásí mlýn i čistírna."),
        ("cp1251", "Река поднялась за ночь, и мосты были закрыты."),
        ("gb18030", "河水在夜里涨了两米。村民把粮食搬到了山上！"),
        ("shift-jis", "連日の雨で川の水位が上がった。明日は晴れる見込みだ。"),
        ("utf-16-le", "The river rose in the night, and the bridges were shut."),
    ],
)
def test_other_encodings(encoding, text):
    assert read({"a.txt": text.encode(encoding)}).documents[0].text == text


def test_tables_from_json_and_dataframes():
    documents = read(TABLE).documents
    assert [(d.id, d.text, d.date.day) for d in documents] == [
        ("a", ROWS[0], 14),
        ("b", ROWS[1], 2),
    ]
    for text in (
        TABLE.to_json(orient="records", lines=True),
        "# Field notes\r\n\r\n" + TABLE.to_json(orient="records", lines=True),
        TABLE.to_json(orient="records", indent=2),
    ):
        assert contents({"a.jsonl": text.encode()}) == contents(TABLE)
    reading = read(pd.DataFrame({"Story": [None, ROWS[0]]}), text_column="story")
    assert [document.text for document in reading.documents] == ROWS[:1]
    assert "skipped 1 row" in reading.notices[0]


def test_json_cut_in_mid_emoji(run, tmp_path):
    write(tmp_path, {"a.jsonl": r'{"text": "Most byl zavřen \ud83d. Prší."}'})
    assert run("summarize", tmp_path)[:2] == (0, "Most byl zavřen \\ud83d.\nPrší.\n")


def test_dates_are_read_only_where_the_column_has_one_reading():
    documents = read(TABLE.assign(date=["14/03/2031", "02/03/2031"])).documents
    assert [document.date.isoformat() for document in documents] == list(TABLE.date)
    reading = read(TABLE.assign(date=["01/03/2031", "02/03/2031"]))
    assert reading.documents[0].date is None
    assert "day-first or month-first" in reading.notices[0]


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_folders_are_read_in_a_fixed_order_without_hidden_files(tmp_path):
    names = ["2.txt", "10.txt", "a/2031-03-04.md", "B.txt"]
    write(
        tmp_path, dict.fromkeys([*names[::-1], ".git/x", "~$draft.docx", "Thumbs.db"], "Rain fell.")
    )
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    reading = read(tmp_path)
    assert ([d.id for d in reading.documents], reading.notices) == (names, [])
    assert reading.documents[2].date == datetime.date(2031, 3, 4)


def test_a_late_accent_in_a_long_file_is_still_utf8():
    assert (
        sentences_of({"a.txt": ("Rain fell. " * 30_000 + "The café shut.").encode()})[-1]
        == "The café shut."
    )


@pytest.mark.parametrize(
    "name", ["reports", "my reports/", "notes/last week", "minutes of may.docx"]
)
def test_a_mistyped_path_is_not_summarized_as_text(name):
    with pytest.raises(InputError, match="no such file or folder"):
        lsalab.summarize(name)


def test_standard_input_and_a_named_encoding(run, refused, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Řeka stoupla.".encode("cp852"))))
    _, out, _ = run("sentences", "-", "--encoding", "cp852", "--format", "json")
    assert json.loads(out)["sentences"][0]["text"] == "Řeka stoupla."
    write(tmp_path, {"a.txt": b"caf\xe9 au lait."})
    assert "is not valid utf-8" in refused("sentences", tmp_path / "a.txt", "--encoding", "utf-8")


def test_a_huge_file_is_refused_unread(tmp_path, refused):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "past the limit" in refused("summarize", tmp_path / "huge.txt")


@pytest.mark.parametrize(
    ("method", "count", "advice"),
    [
        ("lsi", limits.FULL_SVD_SENTENCES, "set dimensions=100"),
        ("lexrank", limits.PAIRWISE_SENTENCES, "coverage"),
        ("coverage", limits.BREAKS, "split"),
    ],
)
def test_limits_name_a_way_out(method, count, advice):
    with pytest.raises(InputError, match=advice):
        lsalab.summarize(text="Rain fell. " * (count + 1), method=method)


def test_lsi_with_a_fixed_k_works_past_its_limit():
    text = " ".join(
        f"Gate {n % 997} fell on day {n % 89}." for n in range(limits.FULL_SVD_SENTENCES + 1)
    )
    assert lsalab.QueryLSI(dimensions=100)(topic_of(text, query="gate 12")).dimensions == 100


def test_among_texts_nothing_is_opened_by_chance():
    answers = ["The road was shut for a week.", ".", "N/A", "tests"]
    for reading in (read_texts(answers), read(pd.Series(answers))):
        assert [d.text for d in reading.documents] == [answers[0], *answers[2:]]


def test_the_same_text_in_two_folders_is_traced_to_each(tmp_path):
    write(tmp_path, {"one/a.txt": "Rain fell.", "two/a.txt": "Rain fell."})
    for folder in (tmp_path / "one", tmp_path / "two"):
        assert lsalab.summarize(folder).sentences[0].source == str(folder / "a.txt")
