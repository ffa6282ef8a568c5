"""PDFs are drawn here line by line, so that each test says where its text stands."""

import io
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fpdf
import matplotlib
import pypdfium2
import pytest

import lsalab
from lsalab.readers.pdf import read_pdf

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
FERRY = [
    "The island ferry will run again from Monday, eleven weeks after",
    "a winter storm tore the loading ramp from the north pier of the",
    "harbour. Engineers replaced forty timber piles with steel ones.",
]
OPEN = [FERRY[0], FERRY[1]]
WHOLE = " ".join(FERRY).partition(". ")[0] + "."


class Sheet:
    """Positions are in points from the top left corner."""

    def __init__(self, producer=None, *, unicode=False):
        self.pdf, self.family = fpdf.FPDF(unit="pt", format=(600, 800)), "Times"
        if unicode:
            self.pdf.add_font("DejaVu", fname=FONTS / "DejaVuSans.ttf")
            self.family = "DejaVu"
        if producer:
            self.pdf.set_producer(producer)
        self.page()

    def page(self):
        self.pdf.add_page()
        self.y = 200
        return self

    def put(self, *lines, x=60, y=None, size=10, style="", family=None):
        """A paragraph. Within a line, text between carets is raised."""
        self.y = y or self.y
        for line in lines:
            left = x
            for place, part in enumerate(line.split("^")):
                self.pdf.set_font(family or self.family, style, size * (0.6 if place % 2 else 1))
                self.pdf.text(left, self.y - (0.35 * size if place % 2 else 0), part)
                left += self.pdf.get_string_width(part)
            self.y += 1.2 * size
        self.y += size
        return self

    def row(self, *cells, size=10):
        y = self.y
        for place, cell in enumerate(cells):
            self.put(cell, x=60 + 130 * place, y=y, size=size)
        return self

    def rule(self):
        self.pdf.line(60, self.y - 12, 400, self.y - 12)
        return self

    def data(self):
        return bytes(self.pdf.output())


def read(sheet):
    return read_pdf(sheet if isinstance(sheet, bytes) else sheet.data(), lambda notice: None)


def blocks(sheet, *kinds):
    document = read(sheet)
    found = [(each.kind, document.text[each.start : each.end]) for each in document.blocks]
    return [text for kind, text in found if kind in kinds] if kinds else found


def sentences(sheet):
    return [each for each in lsalab.Topic([read(sheet)]).sentences if each.kind == "body"]


def test_a_sentence_crosses_a_note_a_page_and_a_table_and_keeps_its_first_page():
    sheet = Sheet().put(*FERRY).put(*OPEN, y=690).put("^1^By the minutes of the board.", size=8)
    sheet.page().put("Table 1: Sailings in each month").rule().row("Month", "Sailings")
    sheet.row("May", "No boat sailed at all.").rule().put(FERRY[2], y=320)
    assert [(each.text, each.page) for each in sentences(sheet)[2:]] == [
        (WHOLE, 1),
        ("Engineers replaced forty timber piles with steel ones.", 2),
    ]
    assert [kind for kind, _ in blocks(sheet)[3:]] == ["footnote", "caption", "table", "table"]


def test_a_sentence_crosses_a_column_and_a_broken_word_a_page():
    sheet = Sheet().put("The island ferry will run again", "from Monday, after a storm near")
    sheet.put("Port Ellen tore the loading ramp", "from the north pier of the har-", x=320, y=200)
    sheet.page().put("bour. Fares stay level.")
    assert [(each.text, each.page) for each in sentences(sheet)] == [
        (
            "The island ferry will run again from Monday, after a storm near Port Ellen tore the "
            "loading ramp from the north pier of the harbour.",
            1,
        ),
        ("Fares stay level.", 2),
    ]


def test_columns_that_are_drawn_row_by_row_are_read_one_by_one():
    left = ["The ferry will run again from", "next Monday, the board said."]
    right = ["Fares will stay level until the", "review in the late autumn."]
    sheet = Sheet()
    for place, (first, second) in enumerate(zip(left, right, strict=True)):
        sheet.put(first, y=200 + 12 * place).put(second, x=320, y=200 + 12 * place)
    assert blocks(sheet, "body") == [" ".join(left), " ".join(right)]


def test_running_heads_page_numbers_and_stamps_are_listed_and_set_aside():
    sheet = Sheet()
    for number, text in enumerate((OPEN, FERRY[2:], FERRY), 1):
        sheet.put(f"Harbour Review, part {number}", y=40, size=8).put(*text, y=200)
        sheet.put("Registered in Scotland", y=750, size=8).put(str(number), y=765, size=8)
        for angle, x, y, stamp in ((90, 30, 500, "Preprint of 9 April"), (45, 200, 600, "DRAFT")):
            with sheet.pdf.rotation(angle, x, y):
                sheet.put(stamp, x=x, y=y)
        if number < 3:
            sheet.page()
    assert [each.text for each in sentences(sheet)][::2] == [WHOLE, WHOLE]
    assert len(blocks(sheet, "running head")) == 6
    assert blocks(sheet, "page number") == ["1", "2", "3"]
    assert set(blocks(sheet, "stamp", "sideways")) == {"Preprint of 9 April", "DRAFT"}


def test_a_running_head_that_is_new_on_each_page():
    sheet = Sheet().put("STORM DAMAGE", y=40).put(*OPEN, y=200).page()
    sheet.put("FURTHER WORK", y=40).put(FERRY[2], y=200)
    assert blocks(sheet, "running head") == ["STORM DAMAGE", "FURTHER WORK"]


def test_a_sentence_crosses_a_figure_that_is_only_words():
    sheet = Sheet().put(*OPEN).page().put("Passengers must wait behind the line.")
    sheet.put("Figure 1: The sign at the gate").put(FERRY[2])
    assert sentences(sheet)[0].text == WHOLE


def test_the_blanks_of_a_form_and_the_first_of_some_slides_are_set_aside():
    sheet = Sheet().put("Repairs", size=30).put("Alan Reid").page().put("- Board paid most")
    sheet.page().put("- Fares stay level").put("Signature __________")
    assert blocks(sheet, "title page", "form field") == ["Alan Reid", "Signature __________"]


def test_text_that_decodes_as_ornaments_is_refused():
    with pytest.raises(lsalab.InputError, match="run OCR"):
        read(Sheet(unicode=True).put("❚❤❡ ❢❡❡ ❤❡❧❞"))


def test_a_line_that_two_slides_share_is_not_a_running_head():
    sheet = Sheet().put("Repairs cost a million", y=300, size=20).page()
    sheet.put("Repairs cost a million", y=300, size=20)
    assert blocks(sheet, "body") == ["Repairs cost a million"] * 2


def test_line_numbers_in_either_margin():
    for x in (30, 380):
        sheet = Sheet()
        for place, line in enumerate(FERRY * 2):
            sheet.put(line, y=200 + 24 * place).put(str(place + 1), x=x, y=200 + 24 * place)
        assert " ".join(blocks(sheet, "body")) == " ".join(FERRY * 2)


def test_a_page_that_is_turned_reads_as_one_that_is_not():
    sheet = Sheet()
    with sheet.pdf.rotation(90, 300, 400):
        sheet.put("Repairs", size=16).put(*FERRY)
    assert blocks(sheet) == [("heading", "Repairs"), ("body", " ".join(FERRY))]


def test_a_paper_has_a_title_authors_and_sections():
    sheet = Sheet().put("Steel Piles for", "Small Harbours", size=18).put("Jane Orr", style="B")
    sheet.put("Harbour Institute, Port Ellen").put("Abstract: We show that steel outlasts timber.")
    sheet.put("Keywords: piers, steel").put("1 Works", style="B").put(*FERRY)
    sheet.put("Closing remarks", style="I").put("Abstract Expressionism had no part in it.")
    assert read(sheet).title == "Steel Piles for Small Harbours"
    assert blocks(sheet, "author block") == ["Jane Orr", "Harbour Institute, Port Ellen"]
    assert [(each.section, each.text[:12]) for each in sentences(sheet)] == [
        ("Abstract", "We show that"),
        ("1 Works", "The island f"),
        ("1 Works", "Engineers re"),
        ("Closing remarks", "Abstract Exp"),
    ]


@pytest.mark.parametrize("heading", ["References", "Literaturverzeichnis", "Bibliografia", None])
def test_a_bibliography_ends_at_an_appendix(heading):
    entries = [
        f"Orr, J. ({year}). Piers and their piles. Harbour Press." for year in range(2001, 2005)
    ]
    sheet = Sheet().put(*FERRY)
    for line in filter(None, [heading, *entries]):
        sheet.put(line)
    sheet.put("Appendix A").put("The survey of 2019, by Orr, found rot in every pile.")
    assert blocks(sheet, "reference") == entries
    assert blocks(sheet, "body")[1:] == ["The survey of 2019, by Orr, found rot in every pile."]


def test_a_caption_is_told_from_a_sentence_about_a_figure():
    sheet = Sheet().put(*FERRY)
    sheet.pdf.rect(60, 260, 300, 100)
    sheet.put("Depth at low water", x=100, y=300).put("Figure 2. The pier in May.", y=380)
    sheet.put("Figure 2 shows the new ramp.")
    assert blocks(sheet)[1:] == [
        ("figure label", "Depth at low water"),
        ("caption", "Figure 2. The pier in May."),
        ("body", "Figure 2 shows the new ramp."),
    ]


def test_a_caption_over_its_figure_leaves_the_list_above_alone():
    sheet = Sheet().rule().put("- Piles replaced", "- Deck raised").put("Figure 1: The pier")
    sheet.pdf.rect(60, sheet.y, 300, 100)
    sheet.put("Depth at low water", x=100, y=sheet.y + 40)
    assert blocks(sheet, "body") == ["Piles replaced", "Deck raised"]


def test_a_table_in_a_page_that_another_tool_has_wrapped():
    sheet = Sheet().put(*FERRY, y=60).rule().row("May", "No boat sailed at all.").rule()
    sheet.put("Table 1: Sailings").put(*FERRY, y=700)
    source, wrapped = pypdfium2.PdfDocument(sheet.data()), pypdfium2.PdfDocument.new()
    page = wrapped.new_page(600, 800)
    page.insert_obj(source.page_as_xobject(0, wrapped).as_pageobject())
    page.gen_content()
    wrapped.save(file := io.BytesIO())
    assert blocks(file.getvalue(), "table") == ["May No boat sailed at all."]


def test_contents_code_and_formulas():
    sheet = Sheet().put("Contents", size=14)
    for number, name in enumerate(["Works", "Costs", "Fares"], 1):
        sheet.put(f"{name} {'.' * 40} {number}")
    sheet.put(*FERRY).put("load = weigh(pile, deck)", family="Courier").put("F = m a + 2 k")
    assert [kind for kind, _ in blocks(sheet)] == [
        "heading", "contents", "contents", "contents", "body", "code", "formula",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        (
            "The pier was rebuilt in 1987^2^ at great cost.",
            "The pier was rebuilt in 1987 at great cost.",
        ),
        ("It fell.^3,4^ Then it rose.", "It fell. Then it rose."),
        ("We counted 3 x 10^5^ cells in 2 m^3^ of it.", "We counted 3 x 10⁵ cells in 2 m³ of it."),
        ("The rate was 10^-3^ on the 4^th^ day.", "The rate was 10⁻³ on the 4th day."),
    ],
)
def test_raised_text_never_changes_a_number(printed, wanted):
    assert blocks(Sheet().put(printed)) == [("body", wanted)]


def test_a_number_keeps_its_value_before_a_note_mark():
    sheet = Sheet().put("The crew of the ferry numbered 14^2^ in all.", *FERRY)
    sheet.put("^2^Counting the cook.", y=740, size=8)
    assert sentences(sheet)[0].text == "The crew of the ferry numbered 14 in all."


@pytest.mark.parametrize(
    ("producer", "lines", "wanted"),
    [
        (None, ["It met at the old har-", "bour."], "It met at the old harbour."),
        ("Microsoft Word", ["It is a long- ", "term plan."], "It is a long-term plan."),
        (
            None,
            ["A well-known pilot met a well-", "known cook."],
            "A well-known pilot met a well-known cook.",
        ),
        (None, ["It covers pre-", "and post-war piers."], "It covers pre- and post-war piers."),
        (
            None,
            ["It ran from 1990-", "1995 without a stop."],
            "It ran from 1990-1995 without a stop.",
        ),
    ],
)
def test_hyphens_at_the_end_of_a_line(producer, lines, wanted):
    assert blocks(Sheet(producer).put(*lines), "body") == [wanted]


def test_a_drop_capital_joins_its_word():
    sheet = Sheet().put("T", y=212, size=26).put(FERRY[0][1:], FERRY[1], x=78, y=200)
    assert blocks(sheet.put(FERRY[2], y=224)) == [("body", " ".join(FERRY))]


def test_a_loose_accent_joins_its_letter():
    sheet = Sheet().put("Die Fahre legt ab.")
    sheet.put("¨", x=60.5 + sheet.pdf.get_string_width("Die F"), y=200)
    assert blocks(sheet, "body") == ["Die Fähre legt ab."]


def test_right_to_left_text_is_in_reading_order_and_its_numbers_are_not_reversed():
    wanted = "המחיר הוא 12.50 שקלים עד הסתיו."
    shown = wanted[::-1].replace("05.21", "12.50")
    assert blocks(Sheet(unicode=True).put(shown), "body") == [wanted]


def test_slides_lose_their_bullets_and_none_of_their_lines():
    sheet = Sheet().put("Repairs", size=40).page().put("Costs", size=30)
    sheet.put("- Board paid most", "- County paid the rest", size=18).page()
    sheet.put("Keep a spare ramp on the island", size=30)
    assert blocks(sheet, "body") == [
        "Board paid most",
        "County paid the rest",
        "Keep a spare ramp on the island",
    ]


def test_drawn_bullets_part_the_items_of_a_list():
    items = ["Replace the timber piles of the pier", "Raise the deck by half of a metre or so"]
    sheet = Sheet().put(*items)
    for y in (195, 207):
        sheet.pdf.ellipse(50, y, 4, 4, style="F")
    assert blocks(sheet, "body") == items


def test_a_letter_is_its_paragraphs():
    sheet = Sheet().put("Harbour Board", "1 Quay Street").put("Dear Ms Orr,").put(*FERRY)
    sheet.put("Yours sincerely,").put("Alan Reid")
    assert blocks(sheet, "body") == [" ".join(FERRY)]
    assert blocks(sheet, "signature") == ["Yours sincerely,", "Alan Reid"]


def test_one_line_is_body_however_it_is_set():
    assert blocks(Sheet().put("The gate is shut", size=30, style="B")) == [
        ("body", "The gate is shut")
    ]


def written(*objects):
    """A PDF of these objects, of which the first is the catalog."""
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % each
    size = len(objects) + 1
    trailer = b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (size, len(data))
    return data + b"xref\n0 %d\n" % size + table + trailer


def drawn(*contents):
    """A page for each content stream, with Helvetica as /F."""
    kids = b" ".join(b"%d 0 R" % (3 + 2 * place) for place in range(len(contents)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<</Font<</F"
        b"<</Subtype/Type1/Type/Font/BaseFont/Helvetica>>>>>>>>" % (kids, len(contents)),
    ]
    for content in contents:
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(content), content))
    return written(*objects)


def notices(data):
    found = []
    read_pdf(data, found.append)
    return found


def test_a_form_value_that_the_file_does_not_draw_is_read_unless_it_is_secret():
    value = "Причал стоит на мели."
    data = written(
        b"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R 6 0 R 7 0 R]>>>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Annots[5 0 R 6 0 R 7 0 R]>>",
        b"<</FT/Tx/T(why)/Kids[5 0 R]/V<FEFF%s>>>" % value.encode("utf-16-be").hex().encode(),
        b"<</Subtype/Widget/Parent 4 0 R/F 4/Rect[60 400 260 420]>>",
        b"<</Subtype/Widget/FT/Tx/T(pin)/V(A password.)/Ff 8192/F 4/Rect[60 300 260 320]>>",
        b"<</Subtype/Widget/FT/Tx/T(id)/V(A hidden value.)/F 2/Rect[60 200 260 220]>>",
    )
    assert blocks(data) == [("body", value)]


def test_pages_that_damage_took_and_letters_with_no_name_get_a_notice():
    page = b"BT /F 10 Tf 60 500 Td (The ferry will run again.) Tj ET"
    whole = drawn(page, page)
    assert notices(whole) == []
    damaged, lost = notices(whole[: whole.index(b"6 0 obj")] + whole[whole.index(b"xref") :])
    assert "is damaged" in damaged and "page 2" in lost
    (unnamed,) = notices(drawn(page, page.replace(b"ferry", b"of\\034ce")))
    assert "page 2 lack letters" in unnamed


def test_damage_within_a_page_gets_a_notice():
    data = Sheet().put(*FERRY).page().put(*FERRY).data()
    end = data.index(b"endstream")
    assert notices(data) == []
    assert "is damaged" in notices(data[: end - 30] + bytes(10) + data[end - 20 :])[0]


@pytest.mark.parametrize(("after", "offset"), [(b"/Length1", 500), (b"/Type /Font", 0)])
def test_a_zeroed_font_gets_a_notice(after, offset):
    data = Sheet(unicode=True).put(*FERRY).page().put("Repairs.", family="Courier").data()
    start = data.index(after) + offset
    assert notices(data + bytes(100)) == []
    assert "is damaged" in notices(data[:start] + bytes(40) + data[start + 40 :])[0]


def test_zeros_in_a_string_are_no_damage():
    catalog = b"<</Type/Catalog/Pages 2 0 R/Palette(%s)>>" % bytes(48)
    page = b"BT /F 10 Tf 60 500 Td (The ferry will run again.) Tj ET"
    pages = b"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 600 800]>>"
    content = b"<</Length %d>>stream\n%s\nendstream" % (len(page), page)
    assert notices(written(catalog, pages, b"<</Type/Page/Contents 4 0 R>>", content)) == []


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_turned_page_reads_the_same(angle, shown):
    sheet = Sheet()
    with sheet.pdf.rotation(angle, 300, 400):
        sheet.put(*FERRY, x=150, y=300)
    pdf, turned = pypdfium2.PdfDocument(sheet.data()), io.BytesIO()
    pdf[0].set_rotation(shown)
    pdf.save(turned)
    assert blocks(turned.getvalue()) == [("body", " ".join(FERRY))]


@pytest.mark.parametrize("y", [200, 212, 215, 300])
@pytest.mark.parametrize("cut", [0, 9, 30])
def test_a_watermark_drawn_in_mid_paragraph_stays_out_of_it(cut, y):
    sheet = Sheet().put(FERRY[0]).put(FERRY[1][:cut], y=212)
    x = 60 + sheet.pdf.get_string_width(FERRY[1][:cut])
    with sheet.pdf.rotation(30, x, y):
        sheet.put("DRAFT", x=x, y=y, size=40)
    sheet.put(FERRY[1][cut:], x=x, y=212).put(FERRY[2], y=224)
    assert blocks(sheet) == [("body", " ".join(FERRY)), ("stamp", "DRAFT")]


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        (b"(2) Tj /F 6 Tf 4 Ts (3) Tj /F 10 Tf 0 Ts (/) Tj /F 6 Tf (16) Tj", "2 3/16"),
        (b"(2) Tj /F 6 Tf 4 Ts (1) Tj -3 Ts [556 (4)] TJ", "2 1/4"),
        (b"/F 6 Tf 4 Ts (1) Tj -3 Ts [556 (4)] TJ", "1/4"),
        (b"(10) Tj /F 6 Tf 4 Ts (3) Tj /F 10 Tf 0 Ts (/2) Tj", "10³/2"),
    ],
)
def test_fractions(printed, wanted):
    line = b"BT /F 10 Tf 60 500 Td (Cut each board to ) Tj %s /F 10 Tf 0 Ts ( inches.) Tj ET"
    assert blocks(drawn(line % printed), "body") == [f"Cut each board to {wanted} inches."]


@pytest.mark.parametrize(
    "headings",
    [
        [("1 Works", 12, 1), ("1.1 Piles", 12, 2), ("2 Costs", 12, 1), ("Thanks", 12, 1)],
        [("Works", 16, 1), ("Piles", 13, 2), ("Costs", 16, 1), ("Fuel", 13, 2)],
        [("Works", 16, 1), ("Costs", 16, 1), ("1. Fuel", 12, 2), ("2. Pay", 12, 2), ("End", 16, 1)],
    ],
)
def test_a_heading_has_the_level_of_its_number_or_its_size(headings):
    sheet = Sheet().put("Harbour Review", size=24).put(*FERRY)
    for text, size, _ in headings:
        sheet.put(text, size=size, style="B").put(*FERRY)
    levels = [each.level for each in read(sheet).blocks if each.kind == "heading"]
    assert levels == [1, *(level for _, _, level in headings)]


def test_prose_in_larger_type_than_a_long_table_is_no_heading():
    lead_in = "The board asks that all who use the north pier keep these rules:"
    sheet = Sheet().put(*FERRY, size=12).put(lead_in, size=12).page()
    sheet.put(*["moor with two lines at", "the bow and the stern"] * 12)
    assert blocks(sheet, "heading") == []
    assert lead_in in blocks(sheet, "body")


def test_what_was_typed_into_a_form_is_read():
    shown = b"BT /F 10 Tf 2 5 Td (My mooring dries out.) Tj ET"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]>>>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Annots[4 0 R]>>",
        b"<</Subtype/Widget/FT/Tx/T(why)/F 4/Rect[60 400 260 420]/AP<</N 5 0 R>>>>",
        b"<</Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F<</Subtype/Type1/Type/Font"
        b"/BaseFont/Helvetica>>>>>>/Length %d>>stream\n%s\nendstream" % (len(shown), shown),
    ]
    assert blocks(written(*objects), "body") == ["My mooring dries out."]


@pytest.mark.parametrize("seed", range(40))
def test_no_word_vanishes_wherever_it_stands(seed):
    chance, sheet, words = random.Random(seed), Sheet(), []
    openings = ["", "", "", "Table 1: ", "Abstract: ", "1. ", "- ", "References ", "[1] ", "^1^"]
    for _ in range(chance.randrange(1, 40)):
        lines = []
        for _ in range(chance.randrange(1, 4)):
            fresh = [
                "".join(chance.choices("bcdfghklm", k=7)) for _ in range(chance.randrange(1, 5))
            ]
            lines.append(
                chance.choice(openings) + " ".join(fresh) + chance.choice(["", ".", " 12"])
            )
            words += fresh
        if sheet.y > 680:
            sheet.page().y = 40
        style, size = chance.choice(["", "", "B"]), chance.choice([7, 10, 10, 10, 16])
        sheet.put(*lines, x=chance.choice([60, 60, 250]), size=size, style=style)
        if chance.random() < 0.2:
            sheet.rule()
    text = read(sheet).text
    assert [word for word in words if text.count(word) != 1] == []


def test_threads_take_turns_at_pdfium(monkeypatch):
    """Two threads in PDFium crash the process only now and then, so the overlap is what is seen."""
    inside, most = set(), []
    load, close = pypdfium2.raw.FPDF_LoadMemDocument64, pypdfium2.raw.FPDF_CloseDocument

    def loading(*arguments):
        inside.add(threading.get_ident())
        time.sleep(0.005)  # lets any other thread in
        most.append(len(inside))
        return load(*arguments)

    def closing(handle):
        close(handle)
        inside.remove(threading.get_ident())

    monkeypatch.setattr(pypdfium2.raw, "FPDF_LoadMemDocument64", loading)
    monkeypatch.setattr(pypdfium2.raw, "FPDF_CloseDocument", closing)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(blocks, [Sheet().put(*FERRY).data()] * 12))
    assert found == [[("body", " ".join(FERRY))]] * 12
    assert (most, inside) == ([1] * 12, set())
