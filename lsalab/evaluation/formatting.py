"""A score table as text, Markdown, LaTeX or HTML. Each mean is shown with its interval."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from lsalab.evaluation.significance import SIGNIFICANT
from lsalab.support import escaping

_FAILED = "failed: topics with an error in place of a summary. Each scores 0 in the means."
_SMALLEST_P = 0.001
_DECIMALS = 4


class Table(pd.DataFrame):
    """A DataFrame that shows its caption and notes. What is computed from it is a plain one."""

    def __repr__(self) -> str:
        notes = map(escaping.terminal, _notes(self, "failed" in self))
        return "\n".join([super().__repr__(), *notes])

    def _repr_html_(self) -> str | None:
        markup = super()._repr_html_()
        return markup and markup + escaping.html_block(_html_notes(self, "failed" in self))


def noted(table: pd.DataFrame, notices: Iterable[str], caption: str = "") -> Table:
    shown = Table(table)
    shown.attrs = {"caption": caption, "notices": list(notices)}
    return shown


def without_intervals(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(**{name: float("nan") for name in table if name.endswith(" low")})


def _shown(value: Any, column: str, is_score: bool) -> str:
    if pd.isna(value):
        return ""
    if column == "p":
        return f"<{_SMALLEST_P}" if value < _SMALLEST_P else f"{value:.3f}"
    if not isinstance(value, float):
        return str(value)
    if column.endswith(" change"):
        return f"{value:+.2f}%"
    return f"{value:.{_DECIMALS}f}" if is_score else f"{value:g}"


def _has_failures(table: pd.DataFrame) -> bool:
    return "failed" in table and bool(table["failed"].any())


def _column(table: pd.DataFrame, name: str) -> list[tuple[str, str]]:
    """Each cell's value, and its interval if it has one."""
    if f"{name} low" not in table:
        return [(_shown(value, name, "rouge-" in name), "") for value in table[name]]
    return [
        (_shown(value, name, True), "" if pd.isna(low) else f"[{low:.3f}, {high:.3f}]")
        for value, low, high in table[[name, f"{name} low", f"{name} high"]].to_numpy()
    ]


def _plain_column(table: pd.DataFrame, name: str) -> list[str]:
    return [" ".join(filter(None, cell)) for cell in _column(table, name)]


def _cells(
    table: pd.DataFrame, column: Callable[[pd.DataFrame, str], list[str]] = _plain_column
) -> list[tuple[str, ...]]:
    """The heading row, then the others."""
    columns = [[str(table.index.name or ""), *map(str, table.index)]]
    for name in table.columns:
        if not name.endswith((" low", " high")) and (name != "failed" or _has_failures(table)):
            columns.append([name, *column(table, name)])
    return list(zip(*columns, strict=True))


def _notes(table: pd.DataFrame, shows_failed: bool) -> list[str]:
    notes = [table.attrs.get("caption"), _FAILED if shows_failed else None]
    return [note for note in (*notes, *table.attrs.get("notices", ())) if note]


def _html_notes(table: pd.DataFrame, shows_failed: bool) -> str:
    notes = map(escaping.html, _notes(table, shows_failed))
    return "".join(f"<div><small>{note}</small></div>" for note in notes)


def to_text(table: pd.DataFrame) -> str:
    rows = [[escaping.terminal(cell) for cell in row] for row in _cells(table)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, *map(escaping.terminal, _notes(table, _has_failures(table)))])


def to_markdown(table: pd.DataFrame) -> str:
    cells = _cells(table)
    head, *body = (f"| {' | '.join(map(escaping.markdown, row))} |" for row in cells)
    notes = [f"\n{escaping.markdown(note)}" for note in _notes(table, _has_failures(table))]
    return "\n".join([head, "|" + "---|" * len(cells[0]), *body, *notes]) + "\n"


def to_html(table: pd.DataFrame) -> str:
    head, *body = _cells(table)
    notes = _html_notes(table, _has_failures(table))
    return escaping.html_block(escaping.html_table(head, body) + notes)


def to_latex(table: pd.DataFrame) -> str:
    """A `booktabs` tabular with a key to its marks. The signature and the notes are comments."""
    head, *body = _cells(table, _latex_column)
    rows = [map(escaping.latex, head), *([escaping.latex(name), *rest] for name, *rest in body)]
    # The braces keep a row that starts with [ or * from being read as an argument of \\.
    heading, *lines = ("{}" + " & ".join(row) + r" \\" for row in rows)
    key = [escaping.latex(_FAILED)] if _has_failures(table) else []
    if baseline := table.attrs.get("baseline"):
        test = f"$p < {SIGNIFICANT}$, paired test with Holm's correction"
        key.insert(0, rf"$^\dagger$Differs from {escaping.latex(baseline)} ({test}).")
    return "\n".join(
        [
            *(f"% {escaping.one_line(note)}" for note in _notes(table, False)),
            rf"\begin{{tabular}}{{l{'r' * len(head[1:])}}}",
            *(r"\toprule", heading, r"\midrule", *lines, r"\bottomrule"),
            *(rf"\multicolumn{{{len(head)}}}{{l}}{{\footnotesize {line}}} \\" for line in key),
            "\\end{tabular}\n",
        ]
    )


def _latex_column(table: pd.DataFrame, name: str) -> list[str]:
    """A row that saw the references is a ceiling, and is never the best."""
    best: list[str] = []
    if f"{name} low" in table:
        rivals = table[name].drop(table.attrs.get("saw references", []), errors="ignore")
        rounded = rivals.map(lambda value: round(value, _DECIMALS))
        best = list(rivals.index[rounded == rounded.max()])
    significant = table.attrs.get("significant", {}).get(name, ())
    marked = []
    for row, (value, interval) in zip(table.index, _column(table, name), strict=True):
        cell = rf"\textbf{{{value}}}" if row in best else escaping.latex(value)
        if row in significant:
            cell += r"$^\dagger$"
        marked.append(rf"{cell} {{\scriptsize {interval}}}" if interval else cell)
    return marked
