"""The same paragraphs in every format that lsalab reads."""

import html
import io
import zipfile
from collections.abc import Callable

import docx
import fpdf
import pandas as pd
import pptx
from odf.opendocument import OpenDocumentText
from odf.text import P

_CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0">
<rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>"""
_PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/><manifest>
<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>
<spine><itemref idref="a"/></spine></package>"""
_PARAGRAPHS_A_SLIDE = 10


def _saved(save: Callable[[io.BytesIO], object]) -> bytes:
    save(file := io.BytesIO())
    return file.getvalue()


def _epub(file: io.BytesIO, page: str) -> None:
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", _CONTAINER)
        book.writestr("book.opf", _PACKAGE)
        book.writestr(
            "a.xhtml", f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{page}</body></html>'
        )


def _cues(paragraphs: list[str], decimal_mark: str) -> str:
    def time(n: int) -> str:
        return f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}{decimal_mark}000"

    return "".join(
        f"{n + 1}\n{time(n)} --> {time(n + 1)}\n{p}\n\n" for n, p in enumerate(paragraphs)
    )


def every_format(paragraphs: list[str]) -> dict[str, bytes]:
    """By each format's suffix."""
    paragraphs = [" ".join(each.encode("ascii", "ignore").decode().split()) for each in paragraphs]
    word, pdf, odt, slides = docx.Document(), fpdf.FPDF(), OpenDocumentText(), pptx.Presentation()
    pdf.add_page()
    pdf.set_font("Times")
    for number, text in enumerate(paragraphs):
        word.add_paragraph(text)
        odt.text.addElement(P(text=text))
        pdf.multi_cell(0, 5, text, align="L")
        pdf.ln(3)
        if number % _PARAGRAPHS_A_SLIDE == 0:
            frame = slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text_frame
        frame.add_paragraph().text = text
    page = "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs)
    table = pd.DataFrame({"text": paragraphs})
    rich = (each.translate(str.maketrans("", "", "\\{}")) + "\\par\n" for each in paragraphs)
    texts = {
        "txt": "\n\n".join(paragraphs),
        "md": "\n\n".join(paragraphs),
        "html": page,
        "sgml": f"<DOC><TEXT>{page}</TEXT></DOC>",
        "rtf": "{\\rtf1\\ansi " + "".join(rich) + "}",
        "srt": _cues(paragraphs, ","),
        "vtt": "WEBVTT\n\n" + _cues(paragraphs, "."),
        "csv": table.to_csv(index=False),
        "jsonl": table.to_json(orient="records", lines=True),
    }
    return {kind: text.encode() for kind, text in texts.items()} | {
        "xlsx": _saved(lambda file: table.to_excel(file, index=False, engine="openpyxl")),
        "ods": _saved(lambda file: table.to_excel(file, index=False, engine="odf")),
        "parquet": table.to_parquet(),
        "docx": _saved(word.save),
        "odt": _saved(odt.write),
        "pptx": _saved(slides.save),
        "epub": _saved(lambda file: _epub(file, page)),
        "pdf": bytes(pdf.output()),
    }
