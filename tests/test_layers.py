"""A package imports only from those above it in docs/architecture.md, for types too."""

import ast
import graphlib
import re

import pytest
from support import ROOT

PACKAGE = ROOT / "lsalab"
TABLE = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("## ")[0]
ROWS = re.findall(r"^\| (`.*?) \|", TABLE, re.MULTILINE)
LAYERS = [name for row in ROWS for name in re.findall(r"`(\w+)", row)]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """lsalab's modules that it imports anywhere: in a function or for the type checker too."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in FILES)
        elif isinstance(node, ast.ImportFrom) and node.module in FILES:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


def package(module):
    return "".join(module.split(".")[1:2])


IMPORTS = {module: set(imports(module)) for module in FILES}
ACROSS = [
    (module, other)
    for module, others in IMPORTS.items()
    for other in others
    if package(module) in LAYERS and package(other) not in ("", package(module))
]


def test_the_table_lists_every_package():
    assert set(LAYERS) == set(map(package, FILES)) - {"", "__main__"}


def test_no_package_imports_from_a_later_one():
    rank = {name: place for place, name in enumerate(LAYERS)}
    assert [(a, b) for a, b in ACROSS if rank[package(b)] > rank[package(a)]] == []


def test_no_modules_import_each_other():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(FILES)


def test_the_readers_have_one_door():
    assert {other for _, other in ACROSS if package(other) == "readers"} == {"lsalab.readers"}


@pytest.mark.parametrize("core", ["matrix", "latent", "selection", "methods"])
def test_the_core_knows_nothing_of_files_views_or_progress_bars(core):
    foreign = re.compile(r"readers|views|coverage|embeddings|support\.(?:progress|output|store)")
    used = {other for module, other in ACROSS if package(module) == core}
    assert used
    assert list(filter(foreign.search, used)) == []
