"""How much input lsalab takes. docs/limits.md gives the reasons."""

from lsalab.errors import InputError

FILE_BYTES = 400_000_000
CHARACTERS = 250_000_000
BREAKS = 6_000_000
MARKUP_CHARACTERS = 30_000_000
MARKDOWN_CHARACTERS = 10_000_000
SUBTITLE_CHARACTERS = 20_000_000
NESTED_TAGS = 10_000
TABLE_LINES = 3_000_000
TABLE_COLUMNS = 100_000
TABLE_CELLS = 50_000_000
UNPACKED_BYTES = 60_000_000
WORKBOOK_BYTES = 800_000_000
GROWTH, SMALL_FILE_GROWS_TO = 1_000, 5_000_000
CELLS_PER_FILLED, SPARSE_CELLS = 20, 3_000_000
PDF_PAGES = 10_000
QUERY_CHARACTERS = 100_000
FULL_SVD_SENTENCES = 8_000
PAIRWISE_SENTENCES = 20_000
EMBEDDED_SENTENCES = 200_000
DENSE_CELLS = 100_000_000


def check(amount: int, limit: int, what: str, advice: str = "split the input") -> None:
    """Refuse `amount` of `what` if it is past `limit`."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is past the limit of {limit:,}; {advice}")


def check_growth(size: int, file_size: int) -> None:
    """Refuse a table whose repeated values, written out, are out of all proportion to its file."""
    limit = min(max(GROWTH * file_size, SMALL_FILE_GROWS_TO), WORKBOOK_BYTES)
    check(size, limit, "bytes of unpacked text", "drop the repeated rows, or save it as CSV")
