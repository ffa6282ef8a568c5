"""A package imports only from those above it in docs/architecture.md."""

import ast
import re

from support import ROOT

TABLE = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("## ")[0]
LAYERS = {
    name: level
    for level, row in enumerate(re.findall(r"^\| (`.*?) \|", TABLE, re.MULTILINE))
    for name in re.findall(r"`(\w+)", row)
}


def imports(node):
    """Of lsalab's packages, but for those that only the type checker follows."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.startswith("lsalab"):
        yield from node.module.split(".")[1:2] or [alias.name for alias in node.names]
    for child in ast.iter_child_nodes(node):
        yield from imports(child)


def test_no_package_imports_from_a_later_one():
    upward = [
        (path.name, name)
        for path in (ROOT / "lsalab").rglob("*.py")
        for own in [path.relative_to(ROOT / "lsalab").parts[0].removesuffix(".py")]
        for name in imports(ast.parse(path.read_text("utf-8")))
        if LAYERS.get(name, -1) > LAYERS.get(own, -1) and own != "__main__"
    ]
    assert len(LAYERS) > 10
    assert upward == []
