"""Word files are written here as XML, since python-docx cannot make most of what Word does."""

import io
import zipfile

import pytest

import lsalab
from lsalab.readers.word import read_docx

USUAL = "http://schemas.openxmlformats.org/{}/2006/{}"
STRICT = "http://purl.oclc.org/ooxml/{}/{}"
TEXT = "The ferry will run again from Monday."


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*parts, style="", settings=""):
    inner = "".join(part if part.startswith("<") else run(part) for part in parts)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{settings}</w:pPr>{inner}</w:p>"


def style(key, name, look="", base=""):
    based = f'<w:basedOn w:val="{base}"/>' if base else ""
    return (
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{based}<w:rPr>{look}</w:rPr></w:style>'
    )


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def read(*paragraphs, namespace=USUAL, **parts):
    words = namespace.format("wordprocessingml", "main")
    declared = f'xmlns:w="{words}" xmlns:m="{namespace.format("officeDocument", "math")}"'
    parts["document"] = f"<w:body>{''.join(paragraphs)}</w:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, inner in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {declared}>{inner}</w:{name}>")
    return read_docx(file.getvalue(), pytest.fail)


def blocks(*paragraphs, **parts):
    document = read(*paragraphs, **parts)
    return [(each.kind, document.text[each.start : each.end]) for each in document.blocks]


@pytest.mark.parametrize("namespace", [USUAL, STRICT])
def test_styles_give_kinds_in_any_language(namespace):
    names = {
        "Titel": "Title",
        "U1": "heading 1",
        "V1": "toc 1",
        "B": "caption",
        "L": "Bibliography",
    }
    styles = "".join(style(*each) for each in names.items()) + style("Own", "Own", base="U1")
    paragraphs = [para(f"Line {key}", style=key) for key in [*names, "Own"]] + [para(TEXT)]
    document = read(*paragraphs, styles=styles, namespace=namespace)
    kinds = ["heading", "heading", "contents", "caption", "reference", "heading", "body"]
    assert [each.kind for each in document.blocks] == kinds
    assert (document.title, document.blocks[-1].section) == ("Line Titel", "Line Own")


def test_hidden_text_is_nowhere():
    styles = style("Secret", "Secret", "<w:vanish/>") + style("Aside", "Aside", base="Secret")
    assert blocks(
        para(
            "Open", run(" direct", "<w:vanish/>"), run(" styled", '<w:rStyle w:val="Aside"/>'), "."
        ),
        para("A hidden paragraph.", run("Shown.", '<w:vanish w:val="0"/>'), style="Aside"),
        styles=styles,
    ) == [("body", "Open."), ("body", "Shown.")]


def test_struck_text_is_not_joined_to_its_replacement():
    assert blocks(para("It costs ", run("5", "<w:strike/>"), "7 pounds.")) == [
        ("body", "It costs 7 pounds."),
        ("struck out", "5"),
    ]


def test_tracked_changes_are_accepted():
    first = para(
        "The gate is ", f"<w:del>{run('open')}</w:del>", settings="<w:rPr><w:del/></w:rPr>"
    )
    second = para(f"<w:ins>{run('shut.')}</w:ins><w:moveFrom>{run('Moved.')}</w:moveFrom>")
    assert blocks(first, second) == [("body", "The gate is shut.")]


def test_raised_and_lowered_text_and_symbols():
    up, down = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
    micro = '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>'
    parts = ["In 1987", run("2", up), " it held 10", run("-", up), run("5", up), " ", micro]
    assert blocks(para(*parts, "g of CO", run("2", down), ".", run("3,4", up))) == [
        ("body", "In 1987 it held 10⁻⁵ μg of CO2.")
    ]


def test_equations():
    def maths(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    power = f"<m:sSup><m:e>{maths('10')}</m:e><m:sup>{maths('3')}</m:sup></m:sSup>"
    fraction = f"<m:f><m:num>{maths('1+')}{power}</m:num><m:den>{maths('2')}</m:den></m:f>"
    equation = f"<m:oMath>{maths('F=')}{fraction}</m:oMath>"
    assert blocks(
        para("The load is ", equation, " in all."), para(f"<m:oMathPara>{equation}</m:oMathPara>")
    ) == [
        ("body", "The load is F=(1+10³)/2 in all."),
        ("formula", "F=(1+10³)/2"),
    ]


def test_notes_and_headers_are_set_aside():
    note = f"<w:footnote>{para('By the minutes.')}</w:footnote>"
    assert blocks(para(TEXT), footnotes=note, header1=para("Draft"), header2=para("Draft")) == [
        ("body", TEXT),
        ("footnote", "By the minutes."),
        ("running head", "Draft"),
    ]


def test_prose_in_a_cell_is_body():
    cells = [para(run("Stage", "<w:b/>")), para("400"), para(TEXT)]
    row = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    assert blocks(para("Table 1. Costs"), f"<w:tbl><w:tr>{row}</w:tr></w:tbl>") == [
        ("caption", "Table 1. Costs"),
        ("table", "Stage; 400"),
        ("body", TEXT),
    ]


def test_a_generated_list_of_contents_ends_with_its_field():
    opening = [field("begin"), "<w:r><w:instrText> TOC \\o</w:instrText></w:r>", field("separate")]
    found = blocks(para(*opening, "Works 1"), para("Costs 2", field("end")), para(TEXT))
    assert found == [("contents", "Works 1"), ("contents", "Costs 2"), ("body", TEXT)]


def test_a_bold_line_is_a_heading_and_a_bold_sentence_is_not():
    def bold(text):
        return run(text, "<w:b/>")

    assert blocks(
        para(bold("Repairs")),
        para(TEXT),
        para(bold("Do not use the ramp.")),
        para(bold("Fares"), "<w:r><w:br/></w:r>", TEXT),
    ) == [
        ("heading", "Repairs"),
        ("body", TEXT),
        ("body", "Do not use the ramp."),
        ("heading", "Fares"),
        ("body", TEXT),
    ]


def test_a_paper_without_styles():
    lines = [
        "Piers",
        "Jane Orr",
        f"Abstract. {TEXT}",
        "Literatur",
        "Orr, J. (2001). Piers.",
        "Anhang",
        TEXT,
    ]
    kinds = [kind for kind, _ in blocks(*map(para, lines))][1:]
    assert kinds == ["author block", "heading", "body", "heading", "reference", "heading", "body"]


def test_a_text_box_is_read_once_and_an_empty_field_not_at_all():
    box = f"<w:txbxContent>{para('Boxed words.')}</w:txbxContent>"
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click here.')}</w:sdt>"
    both = f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>"
    assert blocks(para(TEXT, both, prompt)) == [("body", TEXT), ("body", "Boxed words.")]


def test_broken_xml_is_refused():
    with pytest.raises(lsalab.InputError, match="damaged"):
        read("<w:p>")


def test_a_font_or_position_may_come_from_a_style():
    styles = style("g", "Greek", '<w:rFonts w:ascii="Symbol"/>')
    greek, up = '<w:rStyle w:val="g"/><w:rFonts w:cs="Arial"/>', '<w:position w:val="3pt"/>'
    parts = [
        "It held 10",
        run("6", up),
        " ",
        run("m", greek),
        "g in 1",
        run("2", up.replace("3pt", "1")),
    ]
    assert blocks(para(*parts, " days."), styles=styles) == [("body", "It held 10⁶ μg in 12 days.")]


def test_digits_that_are_printed_apart_stay_apart():
    up, down = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
    arrow = '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>'
    micro = r'<w:r><w:instrText>SYMBOL 109 \f "Symbol" \s 12</w:instrText></w:r>'
    parts = ["Add 2", run("1", up), "/", run("2", down), " ", field("begin"), micro, field("end")]
    assert blocks(para(*parts, "g on days 3", arrow, "4.")) == [
        ("body", "Add 2 1/2 μg on days 3 4.")
    ]


def test_a_heading_has_the_level_of_its_outline_or_style():
    outlined = para("Fares", settings='<w:outlineLvl w:val="2"/>')
    document = read(para("Ferry", style="h"), outlined, para(TEXT), styles=style("h", "heading 2"))
    assert [block.level for block in document.blocks] == [2, 3, 0]


def package(body, name="none", content=b""):
    words = USUAL.format("wordprocessingml", "main")
    links = f'<Relationships><Relationship Id="a" Target="/word/{name}"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{words}">{body}</w:document>')
        archive.writestr("word/_rels/document.xml.rels", links)
        archive.writestr(f"word/{name}", content)
    return file.getvalue()


EMBEDDED = {
    "a.docx": package(para(TEXT)),
    "a.rtf": rf"{{\rtf1 {TEXT}}}",
    "a.txt": TEXT,
    "a.mht": f"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>{TEXT}</p>",
}


@pytest.mark.parametrize("name", EMBEDDED)
def test_an_embedded_part_is_read_in_its_place(name):
    data = package(para("It sank.") + '<w:altChunk id="a"/>' + para("Go."), name, EMBEDDED[name])
    assert read_docx(data, pytest.fail).text == f"It sank.\n\n{TEXT}\n\nGo."


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ('<w:altChunk id="a"/>', "a.bin"),
        (para('<w:r><relIds dm="a"/></w:r>'), "SmartArt"),
        (para('<w:r><w:object><OLEObject ProgID="Equation.3"/></w:object></w:r>'), "Equation.3"),
    ],
)
def test_a_part_that_cannot_be_read_is_named(link, named):
    notices = []
    assert read_docx(package(para(TEXT) + link, "a.bin", b"?"), notices.append).text == TEXT
    assert len(notices) == 1 and named in notices[0]
