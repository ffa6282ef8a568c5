"""The notebooks in a real JupyterLab."""

import urllib.error
import urllib.request

import pytest
from jupyter_driver import CHROMIUM, drag, run_notebook, serve
from playwright.sync_api import expect
from support import need

expect.set_options(timeout=60_000)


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
    ("name", "part"), [("01-tour.ipynb", "p"), ("09-rouge-comparison.ipynb", "tbody tr:last-child")]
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
        expect(page.locator(".widget-html-content [role=status]")).to_have_count(0)


def test_a_large_upload_is_summarized_literally_and_can_be_saved(server, tmp_path):
    need(CHROMIUM, "Chromium")
    text = r"Tickets cost $2 and <b>cakes</b> cost $3 at the \(spring\) fair."
    (tmp_path / "fair.txt").write_text(text + " " * 12_000_000)
    with run_notebook(server, "10-your-own-documents.ipynb") as page:
        with page.expect_file_chooser() as chooser:
            page.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / "fair.txt")
        summary = page.locator(".widget-html-content p").first
        expect(summary).to_have_text(f"{text} fair.txt")
        with page.expect_download() as download:
            page.locator("a[download='summary.txt']").first.click()
        assert download.value.path().read_text() == f"{text}\n"
        expect(page.locator(".widget-html-content mjx-container")).to_have_count(0)
