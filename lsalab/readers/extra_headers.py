"""The rows under a survey's header that go on naming its columns."""

from lsalab.readers.cells import as_text, column_key, is_number
from lsalab.readers.header import TOP_ROWS
from lsalab.readers.records import Table

_MOST_ROWS = 2
# Older exports call the columns V1, V2 and so on, and have the names in the second row.
_OLD_QUALTRICS_NAME = "startdate"


def count_extra_headers(table: Table) -> int:
    """Qualtrics adds each question's wording and id, and SurveyMonkey each answer's kind."""
    top = Table(table.columns, (), table.cells[:TOP_ROWS]).rows()
    rows = [[column_key(as_text(cell)) for cell in row.values()] for row in top]
    for count in range(min(_MOST_ROWS, len(rows)), 0, -1):
        if any(cell.startswith(('{"importid"', "{'importid'")) for cell in rows[count - 1]):
            return count
    first, *below = rows
    has_kinds = not first[0] and not {"response", "open-ended response"}.isdisjoint(first)
    # On top of a column of numbers or dates, its own name in other spacing is nobody's answer.
    has_wording = any(
        cell.replace(" ", "") in (name.replace(" ", ""), _OLD_QUALTRICS_NAME)
        and any(map(is_number, others))
        and not is_number(cell)
        for name, cell, *others in zip(table.columns, first, *below, strict=True)
    )
    return int(has_kinds or has_wording)
