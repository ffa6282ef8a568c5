"""Which of a table's columns is its text."""

import statistics
from collections.abc import Sequence

from lsalab.errors import InputError
from lsalab.readers.tables.cells import (
    TEXT_NAMES,
    holds_prose,
    is_free_text,
    is_number,
    is_text_name,
)
from lsalab.readers.tables.table import Table, listed

_SAMPLED_ROWS, _SAMPLED_CELLS = 5_000, 500_000
_TELLING_CELLS = 200
# As often as not, a column by one of these names says which article or document a row is about.
_ALSO_LABELS = ("article", "document")
# A column whose values recur this often on average holds categories, however wordy.
_CATEGORY_REPEATS = 4


class TextColumnError(InputError):
    """A table has several columns of prose. `candidates` are the ones to choose from."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def find_text_column(table: Table) -> str:
    """The one column of prose, or among several the one with a usual name."""
    samples = _samples(table)
    prose = [name for name, cells in samples.items() if holds_prose(cells)]
    varied = [
        name
        for name in prose
        if name != "title" and len(set(samples[name])) * _CATEGORY_REPEATS > len(samples[name])
    ]

    def length(name: str) -> float:
        return statistics.fmean(map(len, samples[name]))

    for name in TEXT_NAMES:
        is_outdone = name in _ALSO_LABELS and varied and max(varied, key=length) != name
        if any(map(is_free_text, samples.get(name, ()))) and not is_outdone:
            return name
    named = [name for name in TEXT_NAMES if name in table.columns and name not in _ALSO_LABELS]
    found = varied or named[:1] or prose or [name for name in samples if is_text_name(name)]
    if len(table.columns) == 1:
        found = table.columns
    if len(found) == 1:
        return found[0]
    advice = "name one with text_column= or --text-column"
    if found:
        raise TextColumnError(f"has several columns of text ({listed(found)}); {advice}", found)
    raise InputError(f"has no column of prose (found: {listed(table.columns)}); {advice}")


def _samples(table: Table) -> dict[str, list[str]]:
    """Some cells of each column that has words, from all the way down the table."""
    wanted = min(_SAMPLED_ROWS, _SAMPLED_CELLS // len(table.columns))
    step = len(table.cells) // wanted + 1
    samples = {}
    for name, cells in table.sample(slice(None, None, step)).items():
        if is_text_name(name) and not any(cells):
            cells = table.column(name)  # few may have answered, and the sample missed them all
        filled = [cell for cell in cells if isinstance(cell, str)]
        filled = filled[:: len(filled) // _TELLING_CELLS + 1]
        if not all(map(is_number, filled)):
            samples[name] = filled
    return samples
