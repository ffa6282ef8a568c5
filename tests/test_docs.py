"""Every example in the README and the docs runs, and every link leads somewhere."""

import re
import shlex
import shutil

import matplotlib.pyplot as plt
import pytest
from support import ROOT

from lsalab.support import limits

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def pages(chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def examples():
    """Today's pages, and then those of release 0.2.0."""
    texts = {page.name: page.read_text("utf-8") for page in PAGES}
    frozen = (ROOT / "tests" / "data" / "docs-0.2.0.txt").read_text("utf-8")
    _, *parts = re.split(r"(?m)^# (\S+\.md)$", frozen)
    texts |= {f"0.2.0-{name}": text for name, text in zip(parts[::2], parts[1::2], strict=True)}
    return [pytest.param(text, id=name) for name, text in texts.items() if EXAMPLE.search(text)]


@pytest.mark.parametrize("text", examples())
def test_examples_run(text, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data" / "sample", tmp_path / "data" / "sample")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, code in EXAMPLE.findall(text):
        if language == "python":
            exec(code, namespace)
            continue
        for line in code.splitlines():
            program, *arguments = shlex.split(line)
            status, out, _ = run(*arguments)
            assert (program, status, bool(out)) == ("lsalab", 0, True)
    plt.close("all")


@pages([*PAGES, ROOT / "data" / "README.md", ROOT / "results" / "README.md"])
def test_links_resolve(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_limit_is_documented():
    page = (ROOT / "docs" / "files.md").read_text("utf-8")
    _, table = page.split("## What is refused")
    assert [
        n for n, value in vars(limits).items() if n.isupper() and f" {value:,} " not in table
    ] == []
