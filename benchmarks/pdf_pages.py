"""CPU time for a PDF page, beside PDFium's bare text: python -m benchmarks.pdf_pages FILE..."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import pypdfium2

from lsalab.readers.pdf import read_pdf

_ROUNDS = 5


def _bare_text(data: bytes) -> int:
    with pypdfium2.PdfDocument(data) as pdf:
        return len([page.get_textpage().get_text_range() for page in pdf])


def main(paths: list[str]) -> None:
    files = [Path(path).read_bytes() for path in paths]
    pages = sum(map(_bare_text, files))
    readers: dict[str, Callable[[bytes], object]] = {
        "PDFium's text": _bare_text,
        "lsalab": lambda data: read_pdf(data, lambda notice: None),
    }
    times: dict[str, list[float]] = {name: [] for name in readers}
    for _ in range(_ROUNDS):
        for name, read in readers.items():
            start = time.process_time()
            for data in files:
                read(data)
            times[name].append(time.process_time() - start)
    for name, taken in times.items():
        print(f"{name:14} {1000 * min(taken) / pages:.2f} ms a page, over {pages} pages")


if __name__ == "__main__":
    main(sys.argv[1:])
