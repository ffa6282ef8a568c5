"""PDF: from characters at positions to paragraphs, each with its kind and page."""

import re
from collections.abc import Callable

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers.pdf.breaks import find_paragraphs
from lsalab.readers.pdf.flow import passages
from lsalab.readers.pdf.furniture import mark_furniture
from lsalab.readers.pdf.headings import set_levels
from lsalab.readers.pdf.hyphens import Hyphens
from lsalab.readers.pdf.kinds import keep_tabled_prose, mark_kinds
from lsalab.readers.pdf.lines import Page, measure_body
from lsalab.readers.pdf.matter import mark_front_and_back
from lsalab.readers.pdf.pages import read_pages

_MOST_LISTED, _SAMPLE_PAGES, _SAMPLE_LINES = 20, 20, 10
_GARBLED = 0.3
# What PDFium gives for the letters of a font that has no map to Unicode.
_NO_LETTER = re.compile("[\u2700-\u27bf\ue000-\uf8ff\ufffd]")
# In a word: the same, less symbol fonts' bullets, and what Calibri's "ti" and "tt" come out as.
_LOST_LETTERS = re.compile("[\ue000-\uefff\uf100-\uf8ff\ufffdƟƩƫ](?:(?<=[a-z].)|(?=[a-z]))")
_LOSSES: dict[str, Callable[[Page], bool]] = {
    "no text on page {}, perhaps scanned": lambda page: page.is_scan,
    "no text on page {}, which is blank or damaged": lambda page: not (page.lines or page.is_scan),
    "comments typed onto page {} are left out": lambda page: page.has_comment,
    'words on page {} lack letters that their font does not name, such as a joined "ti" or "fi"': (
        lambda page: bool(_LOST_LETTERS.search(" ".join([line.text for line in page.lines])))
    ),
}


def read_pdf(data: bytes, notify: Callable[[str], None]) -> Document:
    pages, producer, is_damaged = read_pages(data)
    if not any(page.lines for page in pages):
        if is_damaged and not any(page.is_scan for page in pages):
            raise InputError("is a damaged PDF with no text that can be read")
        raise InputError("is a PDF with no text, perhaps scanned; run OCR on it first")
    sample = "".join(
        line.text for page in pages[:_SAMPLE_PAGES] for line in page.lines[:_SAMPLE_LINES]
    )
    if len(_NO_LETTER.findall(sample)) > _GARBLED * len(sample):
        raise InputError(
            "is a PDF whose fonts do not say what their letters are; run OCR on it first"
        )
    if is_damaged:
        notify("the PDF is damaged, so some of its text or pages may be missing")
    _point_out_losses(pages, notify)
    body = measure_body(pages)
    mark_furniture(pages, body)
    by_page = [find_paragraphs(page, body) for page in pages]
    for page, found in zip(pages, by_page, strict=True):
        mark_kinds(found, page, body)
    paragraphs = [paragraph for found in by_page for paragraph in found]
    title = mark_front_and_back(paragraphs, body)
    keep_tabled_prose(paragraphs)
    set_levels(paragraphs)
    hyphens = Hyphens([paragraph.text for paragraph in paragraphs], producer)
    return Document.from_passages(passages(paragraphs, hyphens), title=hyphens.mend(title))


def _point_out_losses(pages: list[Page], notify: Callable[[str], None]) -> None:
    for notice, applies in _LOSSES.items():
        if numbers := [str(page.number) for page in pages if applies(page)]:
            more = len(numbers) - _MOST_LISTED
            listed = ", ".join(numbers[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
            notify(notice.format(listed))
