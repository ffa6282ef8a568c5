"""Tables: which row is the header, which column the text, and when each row was written."""

import csv
import datetime
import io
import pickle
import tracemalloc

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lsalab
from lsalab import InputError
from lsalab.readers import TextColumnError, read, table_records

A, B, C = "The gate was left open.", "Rain fell, and then snow.", "Nobody came to mend the roof."


def documents(content, name="a.csv", **options):
    return read({name: content.encode()}, **options).documents


def texts(content, name="a.csv", **options):
    return [document.text for document in documents(content, name, **options)]


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (f"id,channel,comment\n1,email,{A}\n2,Text,{C}\n", [A, C]),
        (f"channel,said\nText,{A}\nemail,{C}\n", [A, C]),
        (f"who,said\nAnn,Text\nBob,{A}\n", ["Text", A]),
        (f"who,said\n\nAnn,Text\n\nBob,{A}\n", ["Text", A]),
        (f"who,said\nBob,{A}\nAnn,Body\nCy,{C}\n", [A, "Body", C]),
        (f"Survey, March\nid,text\n1,{A}\n2,{C}\n", [A, C]),
        (f"Exported,2031-03-04\nBy,Ann Lee\n\nid,text\n1,{A}\n2,{C}\n", [A, C]),
        (f"Survey, as it was sent out on the first of May.\nname,text\nAnn,{A}\n", [A]),
        (f"Comments\n\nwho;said\nAnn;{A}\nBob;{B}\n", [A, B]),
        (f"sep=;\nwho;said\nAnn;{A}\n", [A]),
        (f",said\n0,{A}\n1,{C}\n", [A, C]),
        (f"no, said\n1, {A}\n2, {C}\n", [A, C]),
        (f"town,said,2030,2031\nLeeds,{A},4,5\nYork,{C},6,7\n", [A, C]),
        (f"Timestamp,What did you think of the course this year?\n3/14/2031 9:00,{A}\n", [A]),
        (f"1,{A}\n2,{C}\n", [A, C]),
        (f"Ann,{A}\nBob,{C}\n", [A, C]),
        (f"```csv\nid,text\n1,{A}\n```\n", [A]),
        (f"# Exported on Monday\nfeedback\n{A}\n", [A]),
        ("text\nRain,snow\nHail,sleet\nFog,ice\n", ["Rain,snow", "Hail,sleet", "Fog,ice"]),
        (f"{A}\n\nText\n\n{C}\n", [A, "Text", C]),
        (f"id,text\n1,{A}\nid,text\n2,{C}\n", [A, C]),
    ],
)
def test_the_header_is_found_and_no_row_is_lost(content, wanted):
    assert texts(content) == wanted


@pytest.mark.parametrize("header", ["", "text\n", "Feedback\n", "Q1\n", "Survey\n\nComments\n"])
@pytest.mark.parametrize(
    "rows",
    [
        ["The fee is 1,000 pounds.", "It was 2,500 before."],
        [B, "Snow fell, and then rain."],
        ["Great", "Text", A],
        ["Why was it late?", A],
        ["Time, as they all say, is money.", B],
        ['"We will rebuild," the mayor said.', 'He said,"no"; they left.', A],
    ],
)
def test_one_column_is_read_line_for_line(header, rows):
    assert texts(header + "\n".join(rows)) == rows


@pytest.mark.parametrize(
    "rows",
    [
        ['"We will rebuild," the mayor said.', A],
        ['"We will rebuild, the mayor said.', A, 'The pipe is 12"'],
        ['"Never closed, the quotation ran on.', A],
    ],
)
def test_an_unquoted_tsv_cell_may_open_with_a_quotation_mark(rows):
    assert texts("id\ttext\n" + "".join(f"{n}\t{r}\n" for n, r in enumerate(rows)), "a.tsv") == rows


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.text('ab ,;|"\n\x1f1é', max_size=12), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(cells, separator, quoting):
    rows = [[str(place), cell, "x"] for place, cell in enumerate(cells)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([["id", "text", "tag"], *rows])
    records = table_records({"a.csv": file.getvalue().encode()}, encoding="utf-8")
    assert [list(record.values()) for _, record in records] == [
        [cell.strip() or None for cell in row] for row in rows
    ]


@pytest.mark.parametrize(
    ("columns", "wanted"),
    [
        ({"document": ["scan1.pdf", "scan 2.pdf"], "Description": [A, B]}, "Description"),
        ({"content": ["video", "image"], "said": [A, B]}, "said"),
        ({"address": ["12 High Street, Leeds", "4 Mill Lane, York"], "said": [A, B]}, "said"),
        ({"title": [C, C + C], "story": [A, B]}, "story"),
        ({"summary": [C, C + C], "text": [A, B]}, "text"),
        ({"post": [C, C * 9], "comment": [A, B]}, "comment"),
        ({"article": [C, C * 9], "highlights": [A, B]}, "article"),
        ({"town": ["Leeds", "York"], "comment": ["Good", "Slow"]}, "comment"),
        ({"城市": ["北京", "上海"], "意见": ["河水在夜里涨了两米", "路已封闭。"]}, "意见"),
        ({"scale": ["Neither agree nor disagree"] * 8, "why": [A, B, C, "ok"] * 2}, "why"),
    ],
)
def test_the_one_column_of_prose_is_the_text(columns, wanted):
    frame = pd.DataFrame(columns)
    assert texts(frame.to_csv(index=False)) == columns[wanted]
    assert [document.text for document in read(frame).documents] == columns[wanted]


@pytest.mark.parametrize("first", ["Liked", "Article"])
def test_several_columns_of_prose_are_offered(first):
    content = f"id,{first},Disliked\n1,{A},{C}\n"
    with pytest.raises(TextColumnError, match=f"a.csv: .*{first.lower()}, disliked") as caught:
        texts(content)
    assert pickle.loads(pickle.dumps(caught.value)).candidates == (first.lower(), "disliked")
    assert texts(content, text_column=" DISLIKED") == [C]
    with pytest.raises(InputError, match=r"no column named 'said' \(found: id, "):
        texts(content, text_column="said")


def test_a_row_keeps_its_number_and_its_other_columns():
    first, last = documents(f"ID,Text,Star  Rating,Title\nx,{A},5,Gate\ny,,4,\n,{C},,\n")
    assert (first.citation, last.citation) == ("a.csv, row 2 (x)", "a.csv, row 4")
    assert first.metadata == {"id": "x", "star rating": "5", "title": "Gate"}
    assert pickle.loads(pickle.dumps(last)).metadata == dict.fromkeys(first.metadata)


def test_empty_rows_can_be_kept_in_their_places():
    content = f"id,text\n1,{A}\n2,\n\n,\n3,--\n4,{C}\n"
    reading = read({"a.csv": content.encode()}, keep_empty=True)
    assert [d.text for d in reading.documents] == list(
        pd.read_csv(io.StringIO(content)).text.fillna("")
    )
    assert reading.notices == []


def test_records_inside_one_json_object():
    content = f'{{"count": 2, "results": [{{"Said": "{A}"}}, {{"Said": "{C}"}}]}}'
    assert texts(content, "a.json") == [A, C]


@pytest.mark.parametrize("name", ["<stdin>", "export.txt"])
def test_a_table_with_no_telling_name_is_known_by_the_column_asked_for(name):
    assert texts(f"id\tsaid\n1\t{A}\n", name, text_column="said") == [A]
    assert texts(f"{A}\n", name, text_column="said") == [f"{A}\n"]


def test_json_lines_on_standard_input():
    assert texts(f'{{"text": "{A}"}}\n{{"text": "{C}"}}\n', "<stdin>") == [A, C]


def test_records_have_their_lines():
    content = f'Notes\n\nid,text\n1,"{A}\n{B}"\n2,\n'
    assert table_records({"a.csv": content.encode()}) == [
        (4, {"id": "1", "text": f"{A}\n{B}"}),
        (6, {"id": "2", "text": None}),
    ]
    with pytest.raises(InputError, match=r"a\.txt: is not a table"):
        table_records({"a.txt": A.encode()})


def test_other_columns_cost_about_their_size_in_the_file():
    header = ",".join(["text", *(f"v{n}" for n in range(300))])
    rows = (",".join([A, *(str(row * n % 997) for n in range(300))]) for row in range(2000))
    data = "\n".join([header, *rows]).encode()
    tracemalloc.start()
    kept = read({"a.csv": data}).documents
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept[7].metadata["v299"] == str(7 * 299 % 997)
    assert held < 3 * len(data)


def moments(**columns):
    frame = pd.DataFrame({**columns, "text": A})
    reading = read({"a.csv": frame.to_csv(index=False).encode()})
    return [d.moment and d.moment.astimezone(datetime.UTC) for d in reading.documents], reading


@pytest.mark.parametrize(
    "columns",
    [
        {"date": ["2031-03-14T17:05"]},
        {"date": ["2031-03-14 18:05:00+01:00"]},
        {"Date": ["14/03/2031 17:05"]},
        {"Timestamp": ["3/14/2031 5:05:00 PM"]},
        {"Timestamp": ["2031/03/14 12:05:00 PM GMT-5"]},
        {"created_at": ["Fri Mar 14 17:05:00 +0000 2031"]},
        {"pubDate": ["Fri, 14 Mar 2031 12:05:00 EST"]},
        {"Review date": ["March 14th, 2031 at 5:05 p.m."]},
        {"date": [47921.711806]},
        {"created_utc": [1931274300]},
        {"time": ["17:05"], "date": ["14.03.2031"]},
        {"date of birth": ["1990-01-01"], "Start Date": ["2031-03-14"], "Start Time": ["5:05 pm"]},
    ],
)
def test_times_of_day_and_zones(columns):
    assert moments(**columns)[0] == [datetime.datetime(2031, 3, 14, 17, 5, tzinfo=datetime.UTC)]


@pytest.mark.parametrize(
    "dates", [["24-01-13"], ["24-01-13", "24-02-15"], ["24/01/13", "24/01/20"]]
)
def test_a_short_year_is_not_guessed(dates):
    found, reading = moments(date=dates)
    assert found == [None] * len(dates)
    assert "day-first or year-first" in reading.notices[0]


def test_a_short_year_last_and_a_missing_date():
    found, reading = moments(date=["13/01/24", "n/a", "20/01/24"])
    assert [moment and moment.day for moment in found] == [13, None, 20]
    assert reading.notices == []


@pytest.mark.parametrize(
    "pattern", ["%Y-%m-%dT%H-%M", "%Y%m%d_%H%M%S", "%Y%m%d%H%M", "%Y-%m-%d at %I.%M.%S %p"]
)
def test_files_of_one_day_are_in_the_order_of_the_times_in_their_names(pattern):
    late, early = (datetime.datetime(2031, 3, 14, hour).strftime(pattern) for hour in (17, 9))
    summary = lsalab.summarize({f"a {late}.txt": A.encode(), f"b {early}.txt": C.encode()})
    assert [sentence.text for sentence in summary.sentences] == [C, A]


def test_serial_numbers_in_names_are_not_times():
    files = {f"2031-03-14_{number}.txt": A.encode() for number in ("0159", "0160")}
    assert [(d.date.day, d.time) for d in read(files).documents] == [(14, None)] * 2


def test_each_table_uses_the_text_column_that_it_has():
    files = {"a.csv": b"id,liked,why\n1,Rain.,Wet.\n", "b.csv": b"id,why\n2,Snow.\n"}
    reading = read(files, text_column=["Liked", "why"])
    assert [each.text for each in reading.documents] == ["Rain.", "Snow."]
    assert reading.notices == [
        "a.csv: read liked and not why, since a table has one column of text"
    ]


def test_rows_are_numbered_as_a_spreadsheet_shows_them_and_ids_are_not():
    reading = read({"a.csv": f'Survey\n\nn,text\n1,"{A}\n{B}"\n\n2,\n3,{C}\n'.encode()})
    assert [(d.id, d.row) for d in reading.documents] == [("a.csv#1", 4), ("a.csv#3", 7)]
    assert reading.notices == ["a.csv: skipped 1 row(s) with no text, the first at row 6"]


def test_the_wording_of_questions_is_no_answer_and_still_counts_in_ids():
    rows = f"2031-03-10,40,{A}\n2031-03-11,n/a,{C}\n"
    header = "StartDate,Duration,Q2\n"
    reading = read({"a.csv": f"{header}Start Date,Seconds,What went wrong?\n{rows}".encode()})
    assert [(d.id, d.row) for d in reading.documents] == [("a.csv#2", 3), ("a.csv#3", 4)]
    assert "1 more row(s) of the header, from row 2" in reading.notices[0]
    assert texts(f"{header}n/a,n/a,{C}\n{rows}") == [C, A, C]


@pytest.mark.parametrize("header", ["who,said", "Name,Said", "Who,Q1", "Who,What happened?"])
def test_a_plain_header_needs_no_notice(header):
    assert read({"a.csv": f"{header}\nAnn,{A}\nBob,{C}\n".encode()}).notices == []


def test_files_of_one_name_are_cited_apart(tmp_path):
    for folder in ("north", "south"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.csv").write_text(f"text\n{A}\n")
        (tmp_path / folder / "b.txt").write_text(C)
    wanted = ["north/a.csv, row 2", "north/b.txt", "south/a.csv, row 2", "south/b.txt"]
    for source in (tmp_path, [tmp_path / "north", tmp_path / "south"]):
        assert [each.citation for each in lsalab.read_topic(source).documents] == wanted
    frames = read([pd.DataFrame({"text": [A]})] * 2).documents
    assert [each.citation for each in frames] == ["DataFrame-1, row 1", "DataFrame-2, row 1"]


def test_a_fault_in_one_file_does_not_stop_the_others(monkeypatch):
    monkeypatch.setattr("lsalab.readers.formats.csv_table", lambda *_: 1 / 0)
    reading = read({"a.csv": b"text", "b.txt": A.encode()})
    assert [each.text for each in reading.documents] == [A]
    assert reading.notices[0].startswith("skipped a.csv: could not be read (ZeroDivisionError")
