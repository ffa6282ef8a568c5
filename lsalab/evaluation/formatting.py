"""A score table as text, Markdown, LaTeX or HTML. Each mean is shown with its interval."""

from typing import Any

import pandas as pd

from lsalab import escaping


def _shown(value: Any, column: str) -> str:
    if pd.isna(value):
        return ""
    if column == "p":
        return "<0.001" if value < 0.001 else f"{value:.3f}"
    if column.endswith("change"):
        return f"{value:+.2f}%"
    if isinstance(value, float):
        return f"{value:.4f}" if "rouge-" in column else f"{value:g}"
    return str(value)


def _cells(table: pd.DataFrame) -> list[list[str]]:
    """The heading row, then the others."""
    columns = [[str(table.index.name or ""), *map(str, table.index)]]
    for name in table.columns:
        if name.endswith((" low", " high")) or (name == "failed" and not table[name].any()):
            continue
        cells = [_shown(value, name) for value in table[name]]
        if f"{name} low" in table:
            bounds = zip(cells, table[f"{name} low"], table[f"{name} high"], strict=True)
            cells = [
                c if pd.isna(low) else f"{c} [{low:.3f}, {high:.3f}]" for c, low, high in bounds
            ]
        columns.append([name, *cells])
    return [list(row) for row in zip(*columns, strict=True)]


def _notes(table: pd.DataFrame) -> list[str]:
    return [note for note in (table.attrs.get("caption"), *table.attrs.get("notices", ())) if note]


def to_text(table: pd.DataFrame) -> str:
    rows = [[escaping.terminal(cell) for cell in row] for row in _cells(table)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, *map(escaping.terminal, _notes(table))])


def to_markdown(table: pd.DataFrame) -> str:
    head, *body = (f"| {' | '.join(map(escaping.markdown, row))} |" for row in _cells(table))
    rule = "|" + "---|" * (head.count(" | ") + 1)
    notes = [f"\n{escaping.markdown(note)}" for note in _notes(table)]
    return "\n".join([head, rule, *body, *notes]) + "\n"


def to_latex(table: pd.DataFrame) -> str:
    """A `booktabs` tabular, with the signature and any failures as comments."""
    cells = _cells(table)
    # The braces keep a row that starts with [ or * from being read as an argument of \\.
    head, *body = ("{}" + " & ".join(map(escaping.latex, row)) + r" \\" for row in cells)
    comments = [f"% {' '.join(note.split())}" for note in _notes(table)]
    begin = rf"\begin{{tabular}}{{l{'r' * (len(cells[0]) - 1)}}}"
    lines = [*comments, begin, r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}"]) + "\n"


def to_html(table: pd.DataFrame) -> str:
    head, *body = _cells(table)
    notes = "".join(f"<div><small>{escaping.html(note)}</small></div>" for note in _notes(table))
    return escaping.html_block(escaping.html_table(head, body) + notes)
