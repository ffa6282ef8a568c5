"""Workbooks and Parquet: merged and struck-out cells, and small files that unpack to gigabytes."""

import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from odf import opendocument, style, table
from odf.text import P

from lsalab import InputError, Notice
from lsalab.readers import read, table_records

A, B = "The gate was left open.", "Nobody came to mend the roof."


def workbook(cells, merges=(), change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    for cells in merges:
        book.active.merge_cells(cells)
    change(book.active)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_merges_in_a_table_away_from_the_corner_change_no_id_and_repeat_no_text():
    cells = {"C3": "id", "D3": "site", "E3": "text", "C4": "x", "D4": "North", "E4": A, "E5": B}
    reading = read({"a.xlsx": workbook(cells | {"D6": "South"}, ["C4:C5", "D4:D5", "E5:E6"])})
    assert [(d.id, d.citation, d.metadata["site"]) for d in reading.documents] == [
        ("x", "a.xlsx, row 4 (x)", "North"),
        ("a.xlsx#2", "a.xlsx, row 5", "North"),
    ]
    assert reading.notices == ["a.xlsx: skipped 1 row(s) with no text, the first at row 6"]


def test_merged_and_struck_out_cells_in_ods():
    def cell(text, more=""):
        start = f'<table:table-cell office:value-type="string"{more}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("site") + cell("text"),
        cell("North", ' table:number-rows-spanned="2"') + cell(A),
        "<table:covered-table-cell/>" + cell('Pay <text:span text:style-name="T">5</text:span>7.'),
    ]
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = (
        f"<office:document-content {' '.join(spaces)}><office:automatic-styles>"
        '<style:style style:name="T"><style:text-properties style:text-line-through-style="solid"/>'
        "</style:style></office:automatic-styles><office:body><office:spreadsheet>"
        '<table:table table:name="S">'
        + "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        + "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})
    last = read({"a.ods": data}).documents[-1]
    assert (last.text, last.row, last.metadata["site"]) == ("Pay 7.", 3, "North")


def test_a_first_run_is_struck_out_by_its_cells_font():
    def strike(sheet):
        sheet["A2"].font = openpyxl.styles.Font(strike=True)

    with zipfile.ZipFile(io.BytesIO(workbook({"A1": "text", "A2": "X"}, change=strike))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace('"inlineStr"><is><t>X</t></is>', '"s"><v>0</v>')
    runs = "<r><t>5</t></r><r><rPr><b/></rPr><t>7 pounds</t></r>"
    parts["xl/sharedStrings.xml"] = f"<sst><si>{runs}</si></sst>"
    assert read({"a.xlsx": zipped(parts)}).documents[0].text == "7 pounds"


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_cell_that_is_struck_out_as_a_whole_is_left_out_with_a_notice(is_shared):
    def strike(sheet):
        for place in ("A2", "B3", "C3"):
            sheet[place].font = openpyxl.styles.Font(strike=True)

    cells = {"A1": "text", "B1": "fee", "A2": A, "B2": 4, "A3": A, "B3": 5, "A4": B, "B4": 6}
    with zipfile.ZipFile(io.BytesIO(workbook(cells, change=strike))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    if is_shared:
        sheet = "xl/worksheets/sheet1.xml"
        parts[sheet] = parts[sheet].replace(f'"inlineStr"><is><t>{A}</t></is>', '"s"><v>0</v>')
        parts["xl/sharedStrings.xml"] = f"<sst><si><t>{A}</t></si></sst>"
    reading = read({"a.xlsx": zipped(parts)})
    assert [(d.row, d.text, d.metadata["fee"]) for d in reading.documents] == [
        (3, A, None),
        (4, B, 6),
    ]
    assert reading.notices[0] == "a.xlsx: left out 2 cell(s) that are struck out"
    with pytest.warns(Notice, match="struck out"):
        assert table_records({"a.xlsx": zipped(parts)})[0][1]["text"] is None


@pytest.mark.parametrize("usual", ["Struck", "Plain"])
def test_in_ods_a_cell_is_struck_out_by_its_own_style_or_its_columns(usual):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="S"), io.BytesIO()
    for name, line in (("Struck", "solid"), ("Plain", "none")):
        book.automaticstyles.addElement(look := style.Style(name=name, family="table-cell"))
        look.addElement(style.TextProperties(textlinethroughstyle=line))
    sheet.addElement(table.TableColumn(defaultcellstylename=usual))
    for said, name in (("text", "Plain"), (A, "Struck"), (B, "Plain")):
        cell = table.TableCell(valuetype="string", **({} if name == usual else {"stylename": name}))
        cell.addElement(P(text=said))
        sheet.addElement(row := table.TableRow())
        row.addElement(cell)
    book.spreadsheet.addElement(sheet)
    book.write(file)
    reading = read({"a.ods": file.getvalue()})
    assert [(d.row, d.text) for d in reading.documents] == [(3, B)]
    assert reading.notices == ["a.ods: left out 1 cell(s) that are struck out"]


def test_a_cell_that_cannot_be_read_is_named_by_its_row():
    def as_duration(sheet):
        sheet["B4"].number_format = "[h]:mm"

    data = workbook({"A2": "text", "A3": A, "A4": B, "B4": 1.9e9}, change=as_duration)
    with pytest.raises(InputError, match="sheet Sheet: row 4 has a date or duration"):
        read({"a.xlsx": data})


@pytest.mark.parametrize("place", ["Z1048576", "AU1000000", "XFD3000"])
def test_one_far_cell_is_refused(place):
    with pytest.raises(InputError, match="stray cells"):
        read({"a.xlsx": workbook({"A1": "text", "A2": A, place: "x"})})


@pytest.mark.parametrize("shape", ["long", "many", "listed"])
def test_parquet_that_repeats_itself_is_refused(shape):
    text, count = (A, 2_000_000) if shape == "many" else (A * 2000, 1000)
    column = pa.DictionaryArray.from_arrays(pa.repeat(0, count), [text])
    if shape == "listed":
        column = pa.ListArray.from_arrays([0, count], column)
    file = io.BytesIO()
    pq.write_table(pa.table({"text": column}), file, store_schema=False)
    with pytest.raises(InputError, match="bytes of unpacked text is past the limit"):
        read({"a.parquet": file.getvalue()})


def test_parquet_that_stores_only_how_texts_differ_is_read_within_the_limit():
    def saved(texts):
        file, options = io.BytesIO(), {"column_encoding": "DELTA_BYTE_ARRAY"}
        pq.write_table(pa.table({"text": texts}), file, use_dictionary=False, **options)
        return {"a.parquet": file.getvalue()}

    assert [each.text for each in read(saved([A, B])).documents] == [A, B]
    with pytest.raises(InputError, match="past the limit"):
        read(saved([A * 1000] * 1500))
