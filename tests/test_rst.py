"""reStructuredText, on model-written samples."""

import pytest

from lsalab import InputError
from lsalab.readers.rst import read_rst

TEXT = "The ferry will run again from Monday."


def body(text, notify=pytest.fail):
    document = read_rst(text, notify)
    return [document.text[b.start : b.end] for b in document.blocks if b.kind == "body"]


@pytest.mark.parametrize(
    "written",
    [
        f".. seealso:: {TEXT}",
        ".. todo:: The ferry will run\n   again from Monday.",
        f".. versionadded:: 3.2\n   {TEXT}",
        f".. deprecated:: 3.2 {TEXT}",
        f".. py:function:: sail(a,\n      b)\n   :async:\n\n   {TEXT}",
        f".. tabs::\n\n   .. tab:: Boats\n\n      {TEXT}",
        f".. note::\n   :unknown: 1\n\n   {TEXT}",
        f"{TEXT}\n\n.. code-block:: c\n   :caption: A\n\n   Go now.\n\n.. toctree::\n\n   a/b",
        "The :term:`ferry` will :func:`~a.b.run` :ref:`again <x>` from `Monday`_.",
        "The |boat| will run again [#]_ from Monday.\n\n.. |boat| replace:: ferry\n.. [#] Or not.",
        f"PEP: 1\nTitle: Boats\nStatus: Draft\n\n{TEXT}\n\n.. A comment.",
        f"===== {'=' * 40}\nFerry {TEXT}\n===== {'=' * 40}",
    ],
)
def test_markup_neither_loses_nor_garbles_prose(written):
    assert body(written) == [TEXT]


def test_sections_have_levels_and_powers_stay_raised():
    document = read_rst("Lake\n====\n\nSilt\n----\n\nIt holds 10\\ :sup:`6` t.", pytest.fail)
    assert [block.level for block in document.blocks] == [1, 2, 0]
    assert (document.title, document.text[-15:]) == ("Lake", "It holds 10⁶ t.")


@pytest.mark.parametrize(
    "directive",
    ["include:: ", "literalinclude:: ", "raw:: html\n   :file: ", "csv-table::\n   :file: "],
)
def test_no_other_file_is_read(directive, tmp_path):
    (other := tmp_path / "other.txt").write_text("The code is swordfish.")
    notices = []
    assert "swordfish" not in read_rst(f"{TEXT}\n\n.. {directive}{other}", notices.append).text
    assert directive.partition(":")[0] in notices[0]


def test_a_malformed_table_is_named():
    notices = []
    assert body(f"{TEXT}\n\n+---+\n| a   |\n+---+", notices.append) == [TEXT]
    assert "malformed table" in notices[0]


def test_substitutions_cannot_grow_without_end():
    steps = (f".. |a{n + 1}| replace:: {f'|a{n}| ' * 10}" for n in range(12))
    with pytest.raises(InputError, match="past the limit"):
        body("\n".join(steps))
