"""The bench says what it holds, and holds nothing else."""

import base64
import csv
import datetime

import pytest
from selectolax.lexbor import LexborHTMLParser
from support import write

from lsalab.registry import ALL_METHODS
from lsalab.views.workbench import Workbench

GERMAN = "Die Straßenbahn fährt heute nicht, weil die Brücke über den Fluss gesperrt ist."
FILES = {
    "new/a.txt": "Bats roost in the depot. Trams run late.",
    "new/b.txt": "",
    "new/de/c.txt": GERMAN,
    "old.txt": "Trams run late.",
}


@pytest.fixture
def bench(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, FILES))
    return Workbench(sample[1])


def upload(bench, files, control="upload"):
    about = {"type": "", "size": 0, "last_modified": datetime.datetime.now()}
    bench.controls[control].value = [
        {"name": name, "content": memoryview(text.encode()), **about}
        for name, text in files.items()
    ]


def listed(bench):
    return list(bench.controls["loaded"].options)


def text(bench):
    return LexborHTMLParser(bench.output.value).text()


def picks(bench):
    left = LexborHTMLParser(bench.output.value).css_first(".lsalab-column")
    return sorted(mark.text().split(" ", 1)[1] for mark in left.css("mark"))


def saved_table(bench, name):
    link = LexborHTMLParser(bench.output.value).css_first(f"a[download='{name}.csv']")
    data = base64.b64decode(link.attributes["href"].split(",")[1])
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def test_the_example_is_labelled_and_goes_whole(bench):
    assert all(line.startswith("[example]") for line in listed(bench))
    assert text(bench).startswith("The example")
    bench.controls["folder"].value = '"new"'
    assert listed(bench) == ["a.txt (English)", "b.txt (not read)", "de/c.txt (German)"]
    assert "b.txt: is empty" in text(bench)
    assert (bench.topic.query, bench.topic.title, bench.topic.known) == ("", "", ())


def test_new_documents_replace_the_old_aloud_and_leave_the_known(bench):
    bench.controls["folder"].value = "new"
    bench.controls["known"].value = "old.txt"
    bench.controls["query"].value = "bats"
    upload(bench, {"d.txt": "Owls nest in the tower."})
    assert listed(bench) == ["d.txt (English)", "[known] old.txt (English)"]
    assert (picks(bench), bench.topic.query) == (["Owls nest in the tower."], "")
    assert "This replaces a.txt and 2 more" in text(bench)


def test_a_second_file_of_one_name_is_kept_beside_the_first(bench):
    bench.controls["keep"].value = True
    for said in ("Owls nest in the tower.", "The bell is cracked.", "The bell is cracked."):
        upload(bench, {"report.txt": said})
    assert listed(bench) == ["report.txt (English)", "report (2).txt (English)"]
    assert picks(bench) == ["Owls nest in the tower.", "The bell is cracked."]
    assert "so this is report (2).txt" in text(bench)


@pytest.mark.parametrize("folder", ["", "new"])
def test_a_file_with_no_text_replaces_nothing(bench, folder):
    bench.controls["folder"].value = folder
    before = listed(bench), picks(bench), bench.topic.query
    upload(bench, {"photo.png": "\0PNG\0\0"})
    assert (listed(bench), picks(bench), bench.topic.query) == before
    assert "Not loaded: photo.png" in text(bench)


def test_the_advice_on_a_table_can_be_followed(bench):
    table = "| Item | Cost |\n|---|---|\n| Scaffolding | 900 crowns |"
    upload(bench, {"plan.md": f"The roof needs work before the winter.\n\n{table}\n"})
    bench.controls["query"].value = "scaffolding"
    assert "set “include” to table" in text(bench)
    bench.controls["include"].label = "table"
    assert any("Scaffolding" in pick for pick in picks(bench))


def test_a_long_document_with_sections_is_offered_an_outline(bench):
    assert bench.controls["outline"].layout.display == "none"
    parts = (
        f"# {name}\n\n" + " ".join(f"The {name} gave {n} crates that day." for n in range(60))
        for name in ("Orchard", "Vineyard")
    )
    upload(bench, {"farm.md": "\n\n".join(parts)})
    assert bench.controls["outline"].layout.display is None
    bench.controls["outline"].value = True
    assert [row[0] for row in saved_table(bench, "summary")] == ["section", "Orchard", "Vineyard"]


def test_two_tables_with_different_text_columns_are_both_read(bench):
    rows = "".join(f"We liked room {n} a great deal.,Lift {n} was out of order.\n" for n in (1, 2))
    upload(bench, {"a.csv": f"pros,cons\n{rows}", "b.csv": f"praise,blame\n{rows}"})
    bench.controls["text_column"].value = ("cons",)
    assert "Ctrl-click one more “text column”" in text(bench)
    bench.controls["text_column"].value = ("cons", "praise")
    assert [each.text[:4] for each in bench.topic.documents] == ["Lift", "Lift", "We l", "We l"]


def test_known_documents_can_be_uploaded_first(bench):
    upload(bench, {"old.txt": FILES["old.txt"]}, "upload_known")
    bench.controls["folder"].value = "new/a.txt"
    assert listed(bench) == ["a.txt (English)", "[known] old.txt (English)"]
    assert picks(bench) == ["Bats roost in the depot."]


def test_files_can_be_removed_read_again_and_cleared(bench, tmp_path):
    bench.controls["folder"].value = "new"
    bench.controls["loaded"].index = (1, 2)
    bench.loader.buttons["Remove selected"].click()
    write(tmp_path, {"new/a.txt": "The depot is sold."})
    bench.loader.buttons["Read again"].click()
    assert (listed(bench), picks(bench)) == (["a.txt (English)"], ["The depot is sold."])
    assert "b.txt" not in text(bench)
    bench.loader.buttons["Clear"].click()
    assert not listed(bench)
    assert text(bench).startswith("No documents are loaded. Upload")


def test_a_wrong_path_changes_nothing(bench):
    bench.controls["folder"].value = "new"
    before = listed(bench), picks(bench)
    bench.controls["folder"].value = "no such place"
    assert "no such file or folder" in text(bench)
    assert (listed(bench), picks(bench)) == before


def test_the_text_column_and_the_language_can_be_chosen(bench):
    rows = "".join(f"We liked room {n} a great deal.,Lift {n} was out of order.\n" for n in (1, 2))
    upload(bench, {"stays.csv": f"pros,cons\n{rows}"})
    assert "“text column” above" in text(bench)
    assert "--" not in text(bench)
    bench.controls["text_column"].value = ("cons",)
    assert listed(bench) == ["stays.csv (English, 2 documents)"]
    assert picks(bench)[0].startswith("Lift")
    bench.controls["language"].value = "de"
    assert (listed(bench), bench.topic.language) == (["stays.csv (German, 2 documents)"], "de")


def test_themes_can_be_compared_by_a_column_and_saved(bench):
    said = ["The soup was cold,1", "Parking is free here,5", "Cold soup again,1", "Easy parking,5"]
    upload(bench, {"reviews.csv": "\n".join(["text,rating", *said])})
    bench.controls["themes"].value = 2
    bench.tabs.selected_index = 1
    bench.controls["by"].value = "rating"
    page = LexborHTMLParser(bench.output.value)
    shares = [sorted(cell.text() for cell in row.css("td")[2:]) for row in page.css("tbody tr")]
    assert shares == [["0%", "100%"]] * 2
    head, *rows = saved_table(bench, "themes")
    assert (head[:2], [row[:2] for row in rows]) == (["rating", "size"], [["1", "2"], ["5", "2"]])
    assert len(saved_table(bench, "labels")) == 1 + len(said)


def test_a_method_is_not_made_until_it_is_picked(sample, monkeypatch):
    made = []
    monkeypatch.setitem(
        ALL_METHODS, "dear", lambda topic: made.append(1) or ALL_METHODS["lead"]()(topic)
    )
    bench = Workbench(sample[0])
    assert not made
    bench.controls["right"].value = "dear"
    assert made
