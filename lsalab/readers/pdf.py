"""PDF: lines from PDFium, grouped by their spacing, less running heads and page numbers."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsalab import limits
from lsalab.document import Document
from lsalab.errors import InputError

# PDFium puts U+FFFE where a line ended in a hyphen, and no line end after it.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_BROKEN_WORD = re.compile(r"\b(\w{0,40})\ufffe\s*(\w*)(\S*) ?")
# With digits as #: a page number, or the time and address that a browser prints.
_MARGIN_NOTE = re.compile(
    r"(?i)[-–\s]*(page )?#( ?(of|/) ?#)?[-–\s]*|#[/.]#[/.]#,? #:#.*|(https?|file)://\S+ #/#"
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# Unless told to, these break a line only at a hyphen that the writer typed.
_UNHYPHENATING = re.compile("Skia|Word|Office|WeasyPrint|Google")


class _Line(NamedTuple):
    text: str
    bottom: float
    height: float


def read_pdf(data: bytes, notify: Callable[[str], None]) -> Document:
    try:
        with pdfium.PdfDocument(data) as pdf:
            limits.check(len(pdf), limits.PDF_PAGES, "pages")
            pages = [_lines(page) for page in pdf]
            producer = pdf.get_metadata_value("Producer")
            images = [n for n, lines in enumerate(pages, 1) if not lines and _has_image(pdf[n - 1])]
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError("is an encrypted PDF" if locked else "is a damaged PDF") from None
    if not any(pages):
        raise InputError("is a PDF with no text, perhaps scanned; run OCR on it first")
    if images:
        notify(f"no text on page {', '.join(map(str, images[:20]))}, perhaps scanned")
    text = _join(_without_running_heads(pages)).translate(_LIGATURES)
    return Document("", _mend_hyphens(text, typed=_UNHYPHENATING.search(producer) is not None))


def _has_image(page: pdfium.PdfPage) -> bool:
    return any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(page: pdfium.PdfPage) -> list[_Line]:
    text_page = page.get_textpage()
    text = text_page.get_text_range()
    lines, position, units = [], 0, 0
    for found in _LINE.finditer(text):
        # The middle of a line is in its main font. PDFium counts UTF-16 units.
        middle = found.start() + len(found[0][: len(found[0]) // 2 + 1].rstrip()) - 1
        units += len(text[position:middle].encode("utf-16-le")) // 2
        position = middle
        index = max(raw.FPDFText_GetCharIndexFromTextIndex(text_page, units), 0)
        _, bottom, _, top = text_page.get_charbox(index, loose=True)
        lines.append(_Line(found[0].strip(), bottom, top - bottom))
    text_page.close()
    page.close()
    return lines


def _without_running_heads(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drop a top or bottom line that is a page number, or recurs there on many pages."""

    def key(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.bottom / 4)

    def edges(lines: list[_Line]) -> list[_Line]:
        heights = sorted(line.bottom for line in lines)
        return [line for line in lines if not heights[0] + 3 < line.bottom < heights[-1] - 3]

    seen = Counter(found for lines in pages for found in set(map(key, edges(lines))))
    often = max(2, len(pages) // 3)

    def kept(lines: list[_Line]) -> list[_Line]:
        running = {
            line
            for line in edges(lines)
            if seen[key(line)] >= often or _MARGIN_NOTE.fullmatch(key(line)[0])
        }
        return [line for line in lines if line not in running]

    return [kept(lines) for lines in pages]


def _join(pages: list[list[_Line]]) -> str:
    """A blank line where the spacing or type size changes. `layout` judges the other breaks."""
    lines = [line for page in pages for line in page]
    pairs = list(itertools.pairwise(lines))
    spacings = [(above.bottom - line.bottom) / (line.height or 1) for above, line in pairs]
    downward = [spacing for spacing in spacings if spacing > 0.5]
    usual = statistics.quantiles(downward, n=5, method="inclusive")[0] if len(downward) > 1 else 1.3
    body_height = statistics.median(line.height for line in lines) if lines else 0
    parts = [line.text for line in lines[:1]]
    for (above, line), spacing in zip(pairs, spacings, strict=True):
        is_resized = abs(above.height - line.height) > 0.15 * line.height
        is_title = line.height > 1.15 * body_height
        parts += [
            "\n\n" if is_resized or spacing > 1.25 * usual else " " if is_title else "\n",
            line.text,
        ]
    return "".join(parts)


def _mend_hyphens(text: str, *, typed: bool) -> str:
    """Rejoin broken words. The rest of the document shows whether the hyphen belongs."""
    words = set(re.findall(r"\w+(?:-\w+)?", _BROKEN_WORD.sub(" ", text).lower()))

    def mend(match: re.Match[str]) -> str:
        start, end, rest = match.groups()
        compound = f"{start}-{end}".lower() in words or {start.lower(), end.lower()} <= words
        keep = (start + end).lower() not in words and (typed or compound or not end.islower())
        return f"{start}{'-' * keep}{end}{rest}" + "\n" * match[0].endswith(" ")

    return _BROKEN_WORD.sub(mend, text).replace("\ufffe", "-")
