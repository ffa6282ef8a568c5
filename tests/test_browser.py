"""The notebooks in a real JupyterLab."""

import re
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from jupyter_driver import (
    CHROMIUM,
    PATIENCE_MS,
    drag,
    kernel,
    open_notebook,
    reload,
    run_all,
    run_notebook,
    saved_text,
    serve,
    wait_for_kernel,
    write_notebook,
)
from playwright.sync_api import expect
from support import need, write

expect.set_options(timeout=PATIENCE_MS)
# One worker runs them all, so that there is one server and one browser.
pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as found:
        yield found


def test_the_server_is_on_loopback_and_wants_its_token(server):
    assert server["hostname"] == "127.0.0.1"
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server['url']}api/contents")
    assert (
        urllib.request.urlopen(f"{server['url']}api/contents?token={server['token']}").status == 200
    )


@pytest.mark.parametrize(
    ("name", "part"),
    [("05-choosing-k.ipynb", "p"), ("09-rouge-comparison.ipynb", "tbody tr:last-child")],
)
def test_dragging_a_slider_changes_the_summary_and_the_table(server, name, part):
    need(CHROMIUM, "Chromium")
    with run_notebook(server, name) as page:
        view = page.locator(f".widget-html-content {part}")
        before = view.all_text_contents()
        assert before
        drag(page, "fraction", -400)
        expect(view).not_to_have_text(before)
        expect(view.first).to_be_visible()
        expect(page.locator(".widget-html-content [role=alert]")).to_have_count(0)


def upload(page, kind, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=f"Upload {kind}").click()
    chooser.value.set_files(path)


def type_in(page, label, text):
    box = page.get_by_label(label, exact=True).first
    box.fill(text)
    box.press("Enter")


def test_the_tour_answers_and_plots_in_two_screens_before_and_after_it_is_run(server):
    need(CHROMIUM, "Chromium")
    with open_notebook(server, "01-tour.ipynb", height=800) as page:
        saved = page.locator(".jp-OutputArea-child", has_text="Saved view")
        expect(saved.first).to_contain_text("spillway")
        expect(saved.locator("img").first).to_be_visible()
        assert saved.locator("img").first.evaluate("image => image.naturalWidth") > 500
        run_all(page)
        type_in(page, "query", "What happened to the farmers?")
        answer = page.locator(".lsalab-live").first
        expect(answer.locator("p").first).to_contain_text("armers")
        for view in page.locator(".lsalab-live").all():
            expect(view.get_by_label("query", exact=True)).to_have_value(re.compile("farmers"))
        expect(page.locator(".lsalab-live mark").first).to_contain_text("armers")
        parts = (".jp-Notebook h1", ".jp-RenderedImage")
        top, plot = (page.locator(part).first.bounding_box() for part in parts)
        assert plot["y"] + plot["height"] - top["y"] < 2 * 700


def test_files_on_the_bench_are_replaced_and_columns_stay_under_their_controls(server, tmp_path):
    need(CHROMIUM, "Chromium")
    files = {"old/a.txt": "Trams run late. Bats roost in the depot.", "read.txt": "Trams run late."}
    write(tmp_path, files | {"owls.txt": f"Owls nest in the t{'o' * 300}wer."})
    with run_notebook(server, "10-your-own-documents.ipynb") as page:
        listed = page.get_by_label("loaded", exact=True).locator("option")
        columns = page.locator(".lsalab-live .lsalab-column")
        type_in(page, "documents", str(tmp_path / "old"))
        expect(listed).to_have_text(["a.txt (English)"])
        upload(page, "known", tmp_path / "read.txt")
        expect(listed).to_have_text(["a.txt (English)", "[known] read.txt (English)"])
        type_in(page, "query", "bats")
        expect(columns.locator("b").first).to_have_text("bats")
        expect(columns.locator("p")).to_have_text(["Bats roost in the depot. a.txt"])

        upload(page, "documents", tmp_path / "owls.txt")
        expect(listed).to_have_text([re.compile("^owls.txt"), "[known] read.txt (English)"])
        expect(page.locator(".lsalab-live")).to_contain_text("This replaces a.txt")
        expect(page.get_by_label("query", exact=True)).to_have_value("")
        page.get_by_label("compare with").select_option("lead")
        expect(columns).to_contain_text(["Owls nest", "Owls nest"])
        for label, column in zip(("method", "compare with"), columns.all(), strict=True):
            control, box = (
                page.get_by_label(label, exact=True).bounding_box(),
                column.bounding_box(),
            )
            assert box["x"] < control["x"] + control["width"] / 2 < box["x"] + box["width"] < 1280
            assert column.evaluate("node => node.scrollWidth <= node.clientWidth")

        page.get_by_role("button", name="Clear", exact=True).click()
        expect(listed).to_have_count(0)
        expect(page.locator(".lsalab-live")).to_contain_text("No documents are loaded")


def test_a_large_upload_is_summarized_literally_and_can_be_saved(server, tmp_path):
    need(CHROMIUM, "Chromium")
    text = r"Tickets cost $2 and <b>cakes</b> cost $3 at the \(spring\) fair."
    (tmp_path / "fair.txt").write_text(text + " " * 12_000_000)
    with run_notebook(server, "10-your-own-documents.ipynb") as page:
        upload(page, "documents", tmp_path / "fair.txt")
        summary = page.locator(".widget-html-content p").first
        expect(summary).to_have_text(f"{text} fair.txt")
        with page.expect_download() as download:
            page.locator("a[download='summary.txt']").first.click()
        assert download.value.path().read_text().splitlines()[0] == text
        expect(page.locator(".widget-html-content mjx-container")).to_have_count(0)


GRID = r"""
import numpy as np
from lsalab.views import explore_map
places = np.array([(x, y, -x) for x in range(1, 6) for y in range(1, 5)])
texts = [f"Gate {x}{y} costs $2 <b>or</b> $3 &amp; %{{x}}." for x, y, _ in places]
sides = [f"$<b>{y % 2}$" for _, y, _ in places]
explore_map(places, texts, colours={"side": sides}, x=1, y=2)
"""


def dots(page):
    """The middle of each dot, column by column from the left, and upwards."""
    corner = page.locator(".lsalab-chart svg").bounding_box()
    paths = page.locator(".lsalab-chart .dot").evaluate_all("a => a.map(p => p.getAttribute('d'))")
    places = re.findall(r"M(\S+) (\S+?)h0", "".join(paths))
    middles = [(corner["x"] + float(x), corner["y"] + float(y)) for x, y in places]
    return sorted(middles, key=lambda middle: (round(middle[0]), -middle[1]))


def trace(page, first, *rest):
    page.mouse.move(*first)
    page.mouse.down()
    for place in rest:
        page.mouse.move(*place, steps=3)
    page.mouse.up()


def drag_round_left_column(page):
    (left, bottom), (_, top) = dots(page)[0], dots(page)[3]
    trace(page, (left - 12, top - 12), (left + 40, bottom + 12))


def test_the_map_reads_out_every_dot_and_summarizes_a_selection_offline(server):
    need(CHROMIUM, "Chromium")
    with run_notebook(server, write_notebook(server, "map.ipynb", GRID)) as page:
        chart, summary = page.locator(".lsalab-chart"), page.locator(".widget-html-content p")

        def press(name):
            chart.get_by_role("button", name=name, exact=True).click()

        expect(chart.locator(".entry bdi")).to_have_text(["$<b>1$", "$<b>0$"])
        expect(chart.locator(".x-title")).to_have_text("dimension 1")
        chart.scroll_into_view_if_needed()
        names = [f"{x}{y}" for x in range(1, 6) for y in range(1, 5)]
        for name, middle in zip(names, dots(page), strict=True):
            page.mouse.move(*middle)
            text = f"Gate {name} costs $2 <b>or</b> $3 &amp; %{{x}}."
            expect(chart.get_by_role("tooltip")).to_contain_text(text)

        drag_round_left_column(page)
        expect(page.locator(".lsalab-live")).to_contain_text("Selected: 4 of 20 texts")
        expect(summary.first).to_contain_text("Gate 1")
        page.get_by_label("x", exact=True).select_option("3")
        expect(chart.locator(".x-title")).to_have_text("dimension 3")
        expect(summary).to_have_count(0)
        drag_round_left_column(page)
        expect(summary.first).to_contain_text("Gate 5")

        press("Lasso")
        (left, bottom), (_, top), (right, _) = (dots(page)[at] for at in (0, 1, 4))
        corners = [(left - 9, top - 40), (right + 80, bottom + 9), (left - 9, bottom + 9)]
        trace(page, *corners)
        expect(page.locator(".lsalab-live")).to_contain_text("Selected: 3 of 20 texts")

        press("Zoom")
        drag_round_left_column(page)
        assert len(dots(page)) == 4
        press("Show all")
        press("Zoom out")
        expect(chart.locator(".x-tick", has_text="-6")).to_have_count(1)
        press("Pan")
        x, y = dots(page)[0]
        trace(page, (x, y), (x + 30, y - 20))
        assert dots(page)[0] == pytest.approx((x + 30, y - 20), abs=1)
        chart.locator(".entry").first.click()
        assert len(dots(page)) == 10

        fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        assert all(server["url"] in address for address in fetched)


REDRAWN = """
panel = explore_map(places, texts, x=1, y=2)
display(panel)
for number in (3, 1, 3):
    panel.controls["x"].value = number
"""


def test_a_narrow_map_has_its_dots_however_late_the_browser_draws_it(server):
    need(CHROMIUM, "Chromium")
    name = write_notebook(server, "late.ipynb", GRID, *[REDRAWN] * 3)
    with open_notebook(server, name, width=700) as page:
        browser = page.context.new_cdp_session(page)
        browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        run_all(page)
        charts = page.locator(".lsalab-chart")
        expect(charts.locator(".x-title")).to_have_text(["dimension 1", *["dimension 3"] * 3])
        for chart in charts.all():
            drawn = chart.locator(".dot").evaluate_all("a => a.map(p => p.getAttribute('d'))")
            assert "".join(drawn).count("M") == 20
            assert chart.locator(".axis").first.bounding_box()["width"] > 200
        browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})


WAITING = """
import time
from pathlib import Path
from lsalab.views.live import live

def view(mode="quick"):
    Path(f"{mode}.started").touch()
    while mode == "endless":
        time.sleep(0.05)
    return f"Scores for {mode}"

live(view, mode=["quick", "endless", "brief"])
"""


def test_an_outdated_view_is_marked_while_it_is_redone_and_after_an_interrupt(server):
    need(CHROMIUM, "Chromium")
    with run_notebook(server, write_notebook(server, "stale.ipynb", WAITING)) as page:
        mark, view = page.locator(".lsalab-stale"), page.locator(".lsalab-status + .widget-html")
        expect(mark).to_have_count(0)
        page.get_by_label("mode", exact=True).select_option("endless")
        expect(mark).to_contain_text("Working")
        expect(view).to_have_css("opacity", "0.35")
        while not Path(server["root_dir"], "endless.started").exists():
            page.wait_for_timeout(50)
        kernel(page, "interrupt")
        expect(mark).to_contain_text("Interrupted")
        expect(mark).to_be_visible()
        expect(view).to_have_text("Scores for quick")
        page.get_by_label("mode", exact=True).select_option("brief")
        expect(view).to_have_text("Scores for brief")
        expect(mark).to_have_count(0)
        expect(view).to_have_css("opacity", "1")


BENCH = "from lsalab.views import Workbench\nWorkbench()"


def test_a_saved_notebook_keeps_no_text_of_a_live_view(server, tmp_path):
    need(CHROMIUM, "Chromium")
    write(tmp_path, {"notes.txt": "Zebras graze by the depot. Trams run late."})
    name = write_notebook(server, "saved.ipynb", BENCH)
    with run_notebook(server, name) as page:
        view = page.locator(".lsalab-live")
        upload(page, "documents", tmp_path / "notes.txt")
        expect(view).to_contain_text("Zebras")
        before = saved_text(server, page, name)
        reload(server, page, name)
        expect(view).to_contain_text("Zebras")
        page.get_by_role("button", name="Clear", exact=True).click()
        expect(view).to_contain_text("No documents are loaded")
        for text in (before, saved_text(server, page, name)):
            assert "widget-view" in text
            assert "Zebras" not in text
            assert "notes.txt" not in text


ASKED = 'import lsalab\nlsalab.explore("coverage", lsalab.load("sample")[0], "query")'


@pytest.mark.parametrize("end", ["restart", "shutdown"])
def test_a_view_whose_kernel_has_gone_says_so_and_comes_back_to_life(server, end):
    need(CHROMIUM, "Chromium")
    name = write_notebook(server, f"{end}.ipynb", ASKED)
    with run_notebook(server, name) as page:
        hint = page.get_by_text("Choose Run ▸ Run All Cells").filter(visible=True)
        answer = page.locator(".lsalab-status + .widget-html")
        expect(answer).to_be_visible()
        expect(hint).to_have_count(0)
        saved_text(server, page, name)
        kernel(page, end)
        type_in(page, "query", "What happened to the farmers?")
        expect(hint).to_be_visible()
        expect(answer).to_have_css("opacity", "0.35")

        reload(server, page, name)
        wait_for_kernel(page)
        error = page.get_by_text("model not found")
        expect(error).to_have_count(1)
        expect(error).to_be_hidden()
        expect(hint).to_be_visible()

        run_all(page)
        expect(answer).to_have_css("opacity", "1")
        expect(hint).to_have_count(0)
