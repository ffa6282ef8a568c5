"""What a table's cell holds, as far as its look tells: a number, a name or prose."""

import re
from typing import Any

from lsalab.language.punctuation import has_end_mark
from lsalab.language.words import count_words

# In order of preference. A column of prose by one of these names is the text without asking.
TEXT_NAMES = ("text", "body", "content", "article", "document", "abstract", "comment")
OTHER_TEXT_NAMES = (
    *("answer", "complaint", "description", "feedback", "message", "note", "post", "remark"),
    *("reply", "response", "review", "sentence", "summary", "transcript", "tweet"),
)

_PROSE_WORDS = 3
_FEWEST_SENTENCE_WORDS, _LONGEST_VALUE = 4, 100
_SAMPLE_CHARACTERS = 200
_WORD = re.compile(r"(?<!\S)[\"'“‘(«¿¡]?([^\W\d_]\S*)")
# A clause of Thai, Lao, Burmese, Khmer, Japanese or Chinese, which put no spaces between words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{8}|\w[。！？]")
_FILE_NAME = re.compile(r"(?i)[^.]*\.(?:pdf|docx?|txt|html?|xlsx?|pptx?|jpe?g|png)")
_NUMBER = re.compile(r"(?i)[-+$€£#(]?\.?\d[-+\d\s.,:/%$€£)TZ]*(?:[ap]m|utc)?")


def column_key(name: object) -> str:
    """Column names match whatever their case and spacing."""
    return " ".join(str(name).replace("\ufeff", "").split()).casefold()


def as_text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def is_text_name(key: str) -> bool:
    return key.removesuffix("s") in TEXT_NAMES + OTHER_TEXT_NAMES


def is_number(cell: str) -> bool:
    """Dates and times in figures count too."""
    return _NUMBER.fullmatch(cell) is not None


def is_free_text(cell: str) -> bool:
    """Whether it reads as running words. The capitalized words of a name or address do not."""
    start = cell[:_SAMPLE_CHARACTERS]
    plain = sum(not word.istitle() for word in _WORD.findall(start))
    if plain >= _PROSE_WORDS:
        return not _FILE_NAME.fullmatch(cell)
    return (plain > 0 and " " in start and has_end_mark(cell)) or bool(_UNSPACED.search(start))


def holds_prose(cells: list[str]) -> bool:
    """Whether a column's filled cells are prose. Among answers, most may be "ok" or "none"."""
    prose = sum(len(cell) for cell in cells if is_free_text(cell))
    return 2 * prose > sum(map(len, cells))


def is_data_cell(cell: str) -> bool:
    """In a document, tables also lay out pages, letters and forms, so a sentence is no data."""
    is_sentence = has_end_mark(cell) and count_words(cell) >= _FEWEST_SENTENCE_WORDS
    return not is_sentence and len(cell) <= _LONGEST_VALUE
