"""Workbooks, Parquet, books, slides, ODT and RTF."""

import datetime
import io
import sys
import zipfile

import openpyxl
import pandas as pd
import pptx
import pytest
from odf import office, opendocument, style
from odf import text as odt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from support import write

from lsalab import InputError
from lsalab.readers import TextColumnError, read, table_records
from lsalab.support import limits

A, B = "The gate was left open.", "Rain fell, and then snow."
SILT = "The lake holds 10⁶ tonnes of silt."
FRAME = pd.DataFrame(
    {
        "id": [101, 102],
        "Sent": [datetime.datetime(2031, 3, 14, 17, 5), datetime.datetime(2031, 3, 2)],
        "Said": [A, B],
        "stars": [4.5, None],
    }
)


def saved(save, *arguments, **options):
    file = io.BytesIO()
    save(file, *arguments, **options)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def epub(body, css=""):
    container = (
        '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
        '<rootfile full-path="book.opf"/></rootfiles></container>'
    )
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><metadata/><manifest>'
        '<item id="c" href="c.html_split_0" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="c"/></spine></package>'
    )
    namespaces = 'xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": container,
            "book.opf": package,
            "book.css": css,
            "c.html_split_0": f"<html {namespaces}><body>{body}</body></html>",
        }
    )


def as_epub():
    return epub(
        "<h1>Damage</h1><p><span>The lake holds 10<sup>6</sup> tonnes</span> of silt.</p>"
        f"<ul><li><del>Not so. </del>{A}<sup><a href='#n'>1</a></sup></li></ul>"
    )


def as_odt():
    document = opendocument.OpenDocumentText()
    for name, look in {
        "Up": {"textposition": "super 58%"},
        "Hidden": {"display": "none"},
        "Struck": {"textlinethroughstyle": "solid"},
    }.items():
        each = style.Style(name=name, family="text")
        each.addElement(style.TextProperties(**look))
        document.automaticstyles.addElement(each)
    first, second = odt.P(text="The lake holds 10"), odt.P()
    first.addElement(odt.Span(stylename="Up", text="6"))
    first.addText(" tonnes of silt.")
    for name in ("Hidden", "Struck"):
        second.addElement(odt.Span(stylename=name, text="Not so. "))
    comment = office.Annotation()
    comment.addElement(odt.P(text="Is it so?"))
    second.addElement(comment)
    second.addText(A)
    for block in (odt.H(outlinelevel=1, text="Damage"), first, second):
        document.text.addElement(block)
    return saved(document.save)


def as_rtf(raised=r"{\loch\super\loch 6}"):
    return (
        rf"{{\rtf1\ansi{{\b Damage}}\par The lake holds 10{raised} tonnes of silt.\par "
        rf"{{\v Not so. }}{{\strike Nor so. }}{{\deleted\revauthdel1 Nor so. }}{A}\par}}"
    ).encode()


def slides():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Damage"
    paragraph = slide.placeholders[1].text_frame.paragraphs[0]
    for text in ("The lake holds 10", "6", " tonnes of silt."):
        paragraph.add_run().text = text
    paragraph.runs[1].font._element.set("baseline", "30000")
    slide.notes_slide.notes_text_frame.text = A
    return deck


PROSE = {
    "a.epub": as_epub,
    "a.odt": as_odt,
    "a.rtf": as_rtf,
    "b.rtf": lambda: as_rtf(r"\super 6\nosupersub "),
    "a.pptx": lambda: saved(slides().save),
}
TABLES = {
    "a.xlsx": lambda: saved(FRAME.to_excel, index=False, startrow=2, startcol=1),
    "a.ods": lambda: saved(FRAME.to_excel, index=False, engine="odf"),
    "a.parquet": lambda: saved(FRAME.set_index("id").to_parquet),
}


def blocks(data):
    """Read with no name, as from standard input."""
    (document,) = read(io.BytesIO(data)).documents
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


@pytest.mark.parametrize("name", PROSE)
def test_prose_has_typed_blocks_its_exponents_and_nothing_hidden(name):
    assert blocks(PROSE[name]()) == [("heading", "Damage"), ("body", SILT), ("body", A)]


def test_a_books_contents_notes_and_tables_are_set_aside():
    body = (
        '<p><a href="#one">The first chapter</a></p>'
        '<p id="one">The lake holds 10<span class="s3">6</span> tonnes of silt.'
        '<a epub:type="noteref" href="#n">12</a></p>'
        f"<table><tr><td>Leeds</td><td>{A}</td></tr><tr><td>York</td><td>4</td></tr></table>"
        f'<aside id="n" epub:type="footnote"><p>{B}</p></aside>'
    )
    assert blocks(epub(body, ".s3 { vertical-align: super }")) == [
        ("contents", "The first chapter"),
        ("body", SILT),
        *[("table", "Leeds"), ("body", A), ("table", "York; 4")],
        ("footnote", B),
    ]


@pytest.mark.parametrize("mark", ['epub:type="{}"', 'role="doc-{}"'])
def test_what_a_book_declares_is_believed(mark):
    body = (
        f"<p><b>Damage</b></p><p>It cost <span {mark.format('pagebreak')}>47</span>300 pounds.</p>"
        '<p><ruby>本<rt>ほん</rt></ruby>です。</p><p class="x">Not so.</p>'
        f"<section {mark.format('colophon')}><p>{A}</p></section>"
        f"<section {mark.format('endnotes')}><ol><li>{B}</li></ol></section>"
    )
    assert blocks(epub(body, ".x { display: none }")) == [
        *[("heading", "Damage"), ("body", "It cost 300 pounds."), ("body", "本です。")],
        *[("imprint", A), ("footnote", B)],
    ]


def test_a_lost_chapter_is_not_passed_over():
    book = altered(as_epub(), "book.opf", lambda part: part.replace(b"split_0", b"split_1"))
    with pytest.raises(InputError, match=r"damaged EPUB.*split_1"):
        read({"a.epub": book})


def test_a_backslash_written_in_rtf_is_text():
    assert blocks(rb"{\rtf1 Look in C:\\v and D:\\sub 2 today.}") == [
        ("body", r"Look in C:\v and D:\sub 2 today.")
    ]


def test_a_slide_is_a_page_in_the_order_shown():
    deck = slides()
    for text in ("", "A hidden slide.", B):
        slide = deck.slides.add_slide(deck.slide_layouts[6])
        slide.shapes.add_textbox(0, 0, 9, 9).text = text
    deck.slides[2]._element.set("show", "0")
    deck.slides._sldIdLst.insert(0, deck.slides._sldIdLst[-1])
    (document,) = read({"a.pptx": saved(deck.save)}).documents
    assert [(block.page, block.kind) for block in document.blocks] == [
        *[(1, "body"), (2, "heading"), (2, "body"), (2, "body"), (4, "hidden slide")]
    ]
    assert document.text.startswith(B)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_keeps_whole_numbers_dates_and_gaps(name):
    first, second = read(io.BytesIO(TABLES[name]())).documents
    assert (first.id, first.text, first.time) == ("101", A, datetime.time(17, 5))
    assert (second.id, second.text, second.date) == ("102", B, datetime.date(2031, 3, 2))
    assert [first.metadata["stars"], second.metadata["stars"]] == [4.5, None]
    assert [row["said"] for _, row in table_records({name: TABLES[name]()})] == [A, B]


def test_every_visible_sheet_is_read():
    data = workbook(
        May=[["Survey"], [], ["who", "said"], ["Ann", A]],
        Totals=[["town", "count"], ["Leeds", 4]],
        Hidden=[["text"], ["Not so."]],
        June=[["text"], [B]],
    )
    reading = read({"a.xlsx": data})
    found = [(d.id, d.metadata["sheet"], d.text) for d in reading.documents]
    assert found == [("a.xlsx#May#1", "May", A), ("a.xlsx#June#1", "June", B)]
    assert len(reading.notices) == 1
    assert "skipped sheet Totals: has no column of prose" in reading.notices[0]


def test_a_cover_sheet_does_not_stand_in_for_the_answers():
    data = workbook(Cover=[[A]], Answers=[["liked", "disliked"], [A, B], [B, A]])
    with pytest.raises(TextColumnError, match="sheet Answers"):
        read({"a.xlsx": data})
    assert [d.text for d in read({"a.xlsx": data}, text_column="liked").documents] == [A, B]


def test_an_exponent_in_a_cell():
    raised = TextBlock(InlineFont(vertAlign="superscript"), "6")
    data = workbook(A=[["text"], [CellRichText("The lake holds 10", raised, " tonnes of silt.")]])
    assert read({"a.xlsx": data}).documents[0].text == SILT


def test_parquet_without_its_extra(monkeypatch):
    data = TABLES["a.parquet"]()
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        read({"a.parquet": data})


@pytest.mark.parametrize("name", [*TABLES, "a.epub", "a.odt", "a.pptx"])
def test_a_file_cut_short_is_an_error_alone_and_a_notice_in_a_folder(tmp_path, name):
    data = (PROSE | TABLES)[name]()
    write(tmp_path, {name: data[: len(data) // 2], f"whole-{name}": data})
    with pytest.raises(InputError, match=f"{name}: is a damaged") as caught:
        read(tmp_path / name)
    assert read(tmp_path).notices == [f"skipped {caught.value}"]


@pytest.mark.parametrize("name", [*TABLES, *PROSE])
def test_each_format_has_a_limit(monkeypatch, name):
    data = (PROSE | TABLES)[name]()
    for limit in ("UNPACKED_BYTES", "WORKBOOK_BYTES", "TABLE_CELLS"):
        monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match="past the limit of 5"):
        read({name: data})


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["CA1000000"] = A, "x"
    with pytest.raises(InputError, match=r"79,000,000 cells is past the limit.*stray"):
        read({"a.xlsx": saved(book.save)})


def altered(data, name, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    return zipped(parts | {name: change(parts.get(name, b""))})


@pytest.mark.parametrize(
    ("value", "is_refused"), [(' office:value-type="float"', True), ("", False)]
)
def test_repeats_in_an_ods_file_count_unless_they_are_empty_and_last(value, is_refused):
    rows = (
        '<table:table-row table:number-rows-repeated="90000">'
        f'<table:table-cell table:number-columns-repeated="1000"{value}/></table:table-row>'
    )
    end = b"</table:table>"
    data = altered(TABLES["a.ods"](), "content.xml", lambda x: x.replace(end, rows.encode() + end))
    if is_refused:
        with pytest.raises(InputError, match="90,003,000 cells is past the limit"):
            read({"a.ods": data})
    else:
        assert len(read({"a.ods": data}).documents) == 2


def test_a_text_that_cells_share_counts_for_each(monkeypatch):
    data = workbook(A=[[A * 1000]] * 100)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1_000_000)
    with pytest.raises(InputError, match="past the limit"):
        read({"a.xlsx": data})


def test_a_lost_slide_or_locked_chapter_is_not_passed_over():
    deck = altered(saved(slides().save), "ppt/slides/slide1.xml", lambda part: part[:300])
    with pytest.raises(InputError, match="damaged PPTX"):
        read({"a.pptx": deck})
    lock = b'<encryption><CipherReference URI="c.xhtml"/></encryption>'
    with pytest.raises(InputError, match="encrypted EPUB"):
        read({"a.epub": altered(as_epub(), "META-INF/encryption.xml", lambda _: lock)})


def test_a_list_in_parquet_is_a_list():
    data = saved(pd.DataFrame({"text": [A], "tags": [["gate", "roof"]]}).to_parquet)
    assert table_records({"a.parquet": data}) == [(1, {"text": A, "tags": ["gate", "roof"]})]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"5 {\f1 m}g {\f1\'b1} 2", "5 μg ± 2"),
        (r"5 \f1\u-3987\'6d\plain g {\f2 m}", "5 μg m"),
        (r'5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f1}}g', "5 μg"),
        (r"10{\super \endash {\b 5}} g", "10⁻⁵ g"),
        (r"2{\up6 1}/{\dn6 2} g", "2 1/2 g"),
        (r"5\v 0{\b 0}\u233?\par 0\v0  g", "5 g"),
    ],
)
def test_rtf_is_read_as_it_is_printed(written, shown):
    fonts = r"{\fonttbl{\f0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2 Segoe UI Symbol;}}"
    data = rf"{{\rtf1\ansi{fonts}Add {written} now.\par}}".encode()
    assert blocks(data) == [("body", f"Add {shown} now.")]


@pytest.mark.parametrize("last", [r"{\b\i ", r"\trowd\cellx900\intbl ", r"{\field{\fldrslt "])
def test_a_truncated_rtf_file_keeps_its_last_words_and_says_so(last):
    reading = read({"a.rtf": rf"{{\rtf1 {A}\par {last}It ends he".encode()})
    assert reading.documents[0].text.endswith("It ends he")
    assert "cut short" in reading.notices[0]


def test_a_slide_is_read_as_it_is_shown():
    deck = slides()
    slide = deck.slides[0]
    for text, top in (("Below.", 6_500_000), ("Hidden.", 0), ("Above.", 1_400_000)):
        box = slide.shapes.add_textbox(500_000, top, 4_000_000, 100_000)
        box.text = text
        box.element.nvSpPr.cNvPr.set("hidden", str(int(text == "Hidden.")))
    notes = slide.notes_slide.notes_text_frame
    notes.text = "Say 10"
    power, micro = (notes.paragraphs[0].add_run() for _ in range(2))
    power.text, micro.text, micro.font.name = "3", " m", "Symbol"
    power.font._element.set("baseline", "30000")
    texts = [text for _, text in blocks(saved(deck.save))]
    assert texts == ["Damage", "Above.", SILT, "Below.", "Say 10³ μ"]


def test_two_columns_of_a_slide_are_not_mixed():
    deck = pptx.Presentation()
    comparison = deck.slides.add_slide(deck.slide_layouts[4])
    texts = ["Boats", "Ferry", A, "Barge", B]
    for shape, text in zip(comparison.placeholders, texts, strict=True):
        shape.text = text
    assert [text for _, text in blocks(saved(deck.save))] == texts


def test_smartart_on_a_slide_is_read():
    schemas = "http://schemas.openxmlformats.org"
    diagram = f"{schemas}/drawingml/2006/diagram"
    frame = (
        f'<p:graphicFrame><a:graphic><a:graphicData uri="{diagram}"><relIds xmlns="{diagram}"'
        ' r:dm="d"/></a:graphicData></a:graphic></p:graphicFrame></p:spTree>'
    )
    link = (
        f'<Relationship Id="d" Type="{schemas}/officeDocument/2006/relationships/diagramData"'
        ' Target="../diagrams/data1.xml"/></Relationships>'
    )
    model = (
        f'<dataModel xmlns="{diagram}" xmlns:a="{schemas}/drawingml/2006/main"><ptLst><pt><t><a:p>'
        '<a:r><a:t>Take 10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>3</a:t></a:r></a:p></t>'
        "</pt></ptLst></dataModel>"
    )
    data = saved(slides().save)
    for name, old, new in (
        ("slides/slide1.xml", b"</p:spTree>", frame),
        ("slides/_rels/slide1.xml.rels", b"</Relationships>", link),
        ("diagrams/data1.xml", b"", model),
    ):
        data = altered(data, f"ppt/{name}", lambda x, a=old, b=new: x.replace(a, b.encode()))
    assert ("body", "Take 10³") in blocks(data)


@pytest.mark.parametrize("name", ["a.pptx", "a.epub"])
def test_a_heading_has_its_level(name):
    (document,) = read({name: PROSE[name]()}).documents
    assert [block.level for block in document.blocks] == [1, 0, 0]
