"""PPTX, ODT and RTF, by anydoc's `to_document`, which never uses its hosted OCR."""

from collections.abc import Iterable, Iterator

import anydoc

from lsalab.document import BODY, CODE, CONTENTS, FOOTNOTE, FORMULA, HEADING, TABLE, Passage
from lsalab.errors import InputError
from lsalab.language.punctuation import has_end_mark
from lsalab.readers import marks, rtf
from lsalab.readers.archives import repacked, unpacked
from lsalab.readers.read_options import Notify
from lsalab.readers.slides import HIDDEN_SLIDE, SLIDE, mark_slides
from lsalab.readers.tables.cells import is_data_cell
from lsalab.support import limits

_HEADING_CHARACTERS = 80


def office_passages(data: bytes, kind: str, notify: Notify) -> list[Passage]:
    if kind == "rtf":
        data = rtf.marked(data, notify)
    else:
        parts = unpacked(data, limits.UNPACKED_BYTES)
        (mark_slides if kind == "pptx" else marks.mark_open_document)(parts)
        data = repacked(parts)
    try:
        found = anydoc.to_document(data, kind)  # type: ignore[arg-type]
    except anydoc.EncryptedError:
        raise InputError(f"is an encrypted {kind.upper()} file") from None
    except anydoc.ResourceLimitError as error:
        raise InputError(f"is past the limit of its reader ({error.limit})") from None
    except anydoc.ConvertError:
        raise InputError(f"is a damaged {kind.upper()} file") from None
    notes = [block for note in found.notes for block in note.blocks]
    return [*_paged(_passages(found.blocks, BODY)), *_passages(notes, FOOTNOTE)]


def _passages(blocks: Iterable[anydoc.Block], kind: str) -> Iterator[Passage]:
    for block in blocks:
        if block.kind in ("heading", "paragraph"):
            named, text = marks.split_kind(_text(block.content or []))
            found = named or (_kind(block, text) if kind == BODY else kind)
            yield Passage(text, found, level=(block.level or 0) if found == HEADING else 0)
        elif block.list:
            for item in block.list.items:
                for passage in _passages(item.blocks, kind):
                    yield passage._replace(depth=passage.depth + 1)
        elif block.table:
            yield from _cells(block.table, kind)
        elif block.blocks:
            yield from _passages(block.blocks, kind)
        elif block.text:
            yield Passage(
                marks.unmarked(block.text), CODE if block.kind == "code_block" else FORMULA
            )


def _kind(block: anydoc.Block, text: str) -> str:
    """Many files have no heading styles, only a short line in bold."""
    if block.kind == "heading":
        return HEADING
    if has_end_mark(text.strip()):
        return BODY
    shown = [each for each in block.content or [] if _text([each]).strip()]
    if all(each.target and each.target.kind == "anchor" for each in shown):
        return CONTENTS
    is_bold = all(each.style and each.style.bold for each in shown)
    return HEADING if is_bold and len(text) <= _HEADING_CHARACTERS else BODY


def _cells(table: anydoc.Table, kind: str) -> Iterator[Passage]:
    for slots in table.grid:
        blocks, row = (block for slot in slots if slot.cell for block in slot.cell.blocks), object()
        for passage in _passages(blocks, kind):
            is_text = table.kind == "layout" or not is_data_cell(passage.text.strip())
            is_kept = is_text or passage.kind != BODY
            yield passage if is_kept else passage._replace(kind=TABLE, row=row)


def _text(inlines: Iterable[anydoc.Inline]) -> str:
    parts = []
    for inline in inlines:
        text = inline.text or ""
        if inline.kind == "line_break":
            parts.append("\n")
        elif inline.kind == "link":
            parts.append(_text(inline.content or []))
        elif not (inline.style and inline.style.strike):
            parts.append(text)
    return "".join(parts)


def _paged(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A slide is a page, and its title is a heading of the highest level."""
    page, is_hidden = 0, False
    for passage in passages:
        if passage.kind in (SLIDE, HIDDEN_SLIDE):
            page, is_hidden = page + 1, passage.kind == HIDDEN_SLIDE
        else:
            kind = HIDDEN_SLIDE if is_hidden else passage.kind
            level = int(kind == HEADING and passage.level > 0) if page else passage.level
            yield passage._replace(page=page or None, kind=kind, level=level)
