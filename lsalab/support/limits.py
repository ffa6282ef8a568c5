"""How much input lsalab takes. docs/files.md lists these for users."""

from lsalab.errors import InputError

FILE_BYTES = 400_000_000  # a file is read whole
CHARACTERS = 250_000_000  # about two million sentences, and each million takes over 2 GB
BREAKS = 6_000_000  # each may start a sentence, and memory goes by sentences
MARKUP_CHARACTERS = 30_000_000  # a page is parsed into a tree
MARKDOWN_CHARACTERS = 10_000_000  # its parser is slow
RST_CHARACTERS, RST_LINE = 2_000_000, 10_000  # docutils is slower still
SUBTITLE_CHARACTERS = 20_000_000  # a film has about 100,000
NESTED_TAGS = 10_000  # parsing time grows with the square of the depth
TABLE_LINES = 3_000_000  # each row becomes a document
TABLE_COLUMNS = 100_000
TABLE_CELLS = 50_000_000  # not for a CSV, whose rows stay packed
UNPACKED_BYTES = 60_000_000  # a small archive can unpack to any size
WORKBOOK_BYTES = 800_000_000  # a cell takes 30 bytes or more of XML
GROWTH, SMALL_FILE_GROWS_TO = 1_000, 5_000_000  # a text that rows share is stored once
CELLS_PER_FILLED, SPARSE_CELLS = 20, 3_000_000  # every cell up to a stray one takes memory
PDF_PAGES = 10_000
QUERY_CHARACTERS = 100_000
FULL_SVD_SENTENCES = 8_000  # the whole spectrum takes cubic time
PAIRWISE_SENTENCES = 20_000  # LexRank compares every pair
# Their vectors take 300 MB. A shortlist by words would drop just what the model is there to find.
EMBEDDED_SENTENCES = 200_000
DENSE_CELLS = 100_000_000  # latent vectors are dense


def check(amount: int, limit: int, what: str, advice: str = "split the input") -> None:
    """Refuse `amount` of `what` if it is past `limit`."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is past the limit of {limit:,}; {advice}")


def check_growth(size: int, file_size: int) -> None:
    """Refuse a table whose repeated values, written out, are out of all proportion to its file."""
    limit = min(max(GROWTH * file_size, SMALL_FILE_GROWS_TO), WORKBOOK_BYTES)
    check(size, limit, "bytes of unpacked text", "drop the repeated rows, or save it as CSV")
